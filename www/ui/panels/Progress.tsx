import type { JSX } from "preact";
import { lab, snapshot } from "../../engine/lab";
import { midStep } from "../../state";
import { t } from "../../text";
import { Facts } from "../controls";
import { Figure, figurePlace, figureSize } from "../Figure";
import { scrub } from "../Transport";
import { Frame } from "./Frame";

function seek(event: PointerEvent & { currentTarget: HTMLCanvasElement }): void {
  const canvas = event.currentTarget;
  if (event.buttons === 1) scrub(lab.positionAt(figureSize(canvas), figurePlace(canvas, event)[0]));
}

function Objectives(): JSX.Element {
  const { summary, c } = snapshot.value;
  if (midStep.value) return <p class="muted">{t("afterLastBeat")}</p>;
  return (
    <Facts
      facts={[
        [t(Number.isFinite(c) ? "primal" : "primalBound"), summary.primal ?? t("noPrimal"), "primal"],
        [t("dual"), summary.dual, "dual"],
        [t("gap"), summary.gap, "gap"],
        [t("violation"), summary.violation, "kkt"],
      ]}
    />
  );
}

/** The two objectives closing in on each other, step by step. */
export function Progress(): JSX.Element {
  return (
    <Frame
      figure={<Figure view="progress" onPointerDown={seek} onPointerMove={seek} />}
      sentence={t("progressSentence")}
      numbers={<Objectives />}
    />
  );
}
