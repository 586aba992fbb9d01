import type { JSX } from "preact";
import type { Status } from "../../../build/page/smolab";
import { t } from "../../text";
import { Table } from "../controls";
import { Figure } from "../Figure";
import { Frame } from "./Frame";
import { useRace } from "./race";

function outcome(state: Status): string {
  if (state.status !== "stopped" || state.reason === "precision") return t(`status.${state.status}`);
  return t(state.reason === "budget" ? "cutOff" : "gaveUp");
}

/** The selection rules, raced on the points on screen. */
export function Rules(): JSX.Element {
  const rows = useRace().map(({ rule, steps, state }) => [t(`rule.${rule}`), steps, outcome(state)]);
  return (
    <Frame
      figure={<Figure view="race" />}
      sentence={t("raceSentence")}
      numbers={<Table head={[t("rule"), t("steps"), t("outcome")]} rows={rows} />}
    />
  );
}
