import type { JSX } from "preact";
import type { Status } from "../../../build/page/smolab";
import { t } from "../../text";
import { Table } from "../controls";
import { Figure } from "../Figure";
import { CrossCheck } from "./CrossCheck";
import { useRace } from "./race";

function outcome(state: Status): string {
  if (state.status !== "stopped" || state.reason === "precision") return t(`status.${state.status}`);
  return t(state.reason === "budget" ? "cutOff" : "gaveUp");
}

function Race(): JSX.Element {
  const rows = useRace().map(({ rule, steps, state }) => [t(`rule.${rule}`), steps, outcome(state)]);
  return (
    <>
      <h2>{t("raceTitle")}</h2>
      <Figure view="race" />
      <Table head={[t("rule"), t("steps"), t("outcome")]} rows={rows} />
    </>
  );
}

export function Compare(): JSX.Element {
  return (
    <>
      <Race />
      <CrossCheck />
    </>
  );
}
