import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Drawing, limits, type View, type Xy } from "../../../build/page/smolab";
import { download } from "../../engine/download";
import { lab } from "../../engine/lab";
import { completeFigure } from "../../engine/tuning";
import { concealed, fractions, language, notice } from "../../state";
import { t } from "../../text";
import { savedView } from "../../view";
import { Button, Checkbox, Table } from "../controls";
import { drawing, figureSize } from "../Figure";
import { plotCanvas } from "../plot/actions";
import { refusalText } from "../test/words";
import { Dialog } from "./Dialog";
import { worksheetPage } from "./worksheet";

/** The plot is exported at the size that it has on screen. */
const SIZES: Record<View, Xy | undefined> = {
  plot: undefined,
  box: [400, 380],
  parabola: [440, 320],
  progress: [560, 280],
  bars: [560, 260],
  sum: [520, 380],
  race: [560, 380],
  map: [560, 440],
  grid: [720, 620],
  errors: [420, 300],
  score: [520, 380],
  fan: [520, 380],
  scale: [520, 400],
  loss: [560, 440],
  hulls: [520, 340],
  lift: [640, 520],
  trick: [520, 380],
  gram: [560, 480],
  sigmoid: [600, 380],
  votes: [520, 400],
};
const PNG_SCALE = 3;

export const saveScene = (): void => download("scene.json", lab.scene(savedView()), "application/json");

/** A figure with all its work done, unless this scene has no such figure, which is then said. */
async function finished(view: View): Promise<Drawing | undefined> {
  while (view === "race" && lab.advanceRace()) await new Promise((resume) => setTimeout(resume));
  const refusal = await completeFigure(view);
  if (refusal) {
    notice.value = { text: () => refusalText(refusal), error: true };
    return undefined;
  }
  const plot = plotCanvas();
  return drawing(view, SIZES[view] ?? (plot ? figureSize(plot) : [800, 560]));
}

export async function savePng(view: View): Promise<void> {
  const wanted = await finished(view);
  if (!wanted) return;
  const [width, height] = wanted.look.size.map((side) => Math.round(side * PNG_SCALE));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  lab.draw(wanted, canvas);
  canvas.toBlob((blob) => blob && download(`${view}.png`, blob, "image/png"));
}

export async function saveSvg(view: View): Promise<void> {
  const wanted = await finished(view);
  if (wanted) download(`${view}.svg`, lab.svg(wanted), "image/svg+xml");
}

function Sheets(): JSX.Element {
  const resume = useSignal(false);
  const sheet = useMemo(() => lab.worksheet(fractions.value, language.value, resume.value), [resume.value]);
  if (!sheet) return <p class="muted">{t("worksheetLimit", limits().worksheet)}</p>;
  const savePage = async (name: string, isKey: boolean): Promise<void> =>
    download(name, await worksheetPage(sheet, isKey), "text/html");
  const saveLatex = (): void =>
    download("worksheet.tex", lab.latex(fractions.value, language.value, resume.value) ?? "", "application/x-tex");
  return (
    <div class="row wrap">
      <Button kind="framed" label={t("saveWorksheet")} onClick={() => savePage("worksheet.html", false)} />
      <Button kind="framed" label={t("saveKey")} onClick={() => savePage("answer-key.html", true)} />
      <Button kind="framed" label={t("saveLatex")} onClick={saveLatex} />
      {lab.canResume() && <Checkbox state={resume} label={t("resumeSheet")} />}
    </div>
  );
}

export function ExportDialog(): JSX.Element {
  if (concealed.value) {
    return (
      <Dialog title={t("export")}>
        <p>{t("exportLater")}</p>
      </Dialog>
    );
  }
  const rows = (Object.keys(SIZES) as View[]).map((view) => [
    t(`view.${view}`),
    <div key={view} class="row">
      <Button kind="framed" label="PNG" onClick={() => savePng(view)} />
      <Button kind="framed" label="SVG" onClick={() => saveSvg(view)} />
    </div>,
  ]);
  return (
    <Dialog title={t("export")}>
      <h3>{t("data")}</h3>
      <div class="row wrap">
        <Button kind="framed" label={t("saveScene")} onClick={saveScene} />
        <Button kind="framed" label={t("saveCsv")} onClick={() => download("points.csv", lab.csv(), "text/csv")} />
        <Button
          kind="framed"
          label={t("savePython")}
          onClick={() => download("svm.py", lab.python(), "text/x-python")}
        />
      </div>
      <h3>{t("byHand")}</h3>
      <Sheets />
      <h3>{t("figures")}</h3>
      <Table head={[t("figure"), t("format")]} rows={rows} />
    </Dialog>
  );
}
