import type { JSX } from "preact";
import { t } from "../../text";
import { Table } from "../controls";
import { Dialog } from "./Dialog";

export function Help(): JSX.Element {
  const keys = [
    ["→  ←", `${t("step")} / ${t("back")}`],
    [t("spaceKey"), `${t("play")} / ${t("pause")}`],
    ["S  R", `${t("solve")} / ${t("reset")}`],
    ["1 … 5", t("tools")],
    ["+  −  F", `${t("zoomIn")} / ${t("zoomOut")} / ${t("fit")}`],
    ["Ctrl+Z  Ctrl+Y", `${t("undo")} / ${t("redo")}`],
    ["Page Down  Page Up", `${t("step")} / ${t("back")} (${t("present")})`],
  ];
  return (
    <Dialog title={t("help")}>
      <p>{t("helpIntro")}</p>
      <p>{t("helpPointer")}</p>
      <Table head={[t("keys"), t("action")]} rows={keys.map(([key, action]) => [<kbd key={key}>{key}</kbd>, action])} />
      <p>
        {t("inThePlot")} {t("canvasKeys")}
      </p>
    </Dialog>
  );
}
