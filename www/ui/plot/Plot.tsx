import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { decimal } from "../../../build/page/smolab";
import { edit } from "../../engine/editing";
import { lab, runId, version } from "../../engine/lab";
import { calmRevision } from "../../engine/pace";
import {
  cursor,
  focus,
  fractions,
  hovered,
  isShown,
  magnification,
  midStep,
  options,
  selected,
  tool,
} from "../../state";
import { t } from "../../text";
import { ClassMark } from "../classes";
import { Button, Facts } from "../controls";
import { Figure } from "../Figure";
import { alphaName, caseName, hasLabels, marginName } from "../pointWords";
import { plotCentre } from "./actions";
import { addHandle } from "./handles";
import { keyboardHandlers } from "./keyboard";
import { pointerHandlers } from "./pointer";
import { tubeHandle } from "./tube";

/** The numbers of the point being touched, beside it. A tapped point's card also edits it. */
function PointCard({ point }: { point: number }): JSX.Element | null {
  version.value;
  // One point's margin costs the whole certificate, which is too slow for every frame of Play.
  const row = useMemo(() => lab.row(point, fractions.value), [point, fractions.value, runId.value, calmRevision()]);
  const [[x, y], [centreX, centreY]] = [row ? lab.project(row.at) : [-1, -1], plotCentre()];
  if (!row || x < 0 || y < 0 || x > 2 * centreX || y > 2 * centreY) return null;
  const style = {
    left: `${x * magnification.value}px`,
    top: `${y * magnification.value}px`,
    // It slides along with the point, so that it never leaves the plot.
    translate: `${(-50 * x) / centreX}% ${y > centreY ? "calc(-100% - 1.6rem)" : "1.6rem"}`,
  };
  return (
    <div class="card" style={style} aria-live={cursor.value ? "polite" : "off"}>
      {hasLabels.value && <ClassMark y={row.y} />} <b>{t("pointNumber", point + 1)}</b>{" "}
      {!isShown("numbers") ? (
        <span class="muted">({row.at.map((x) => decimal(x, 4)).join(", ")})</span>
      ) : midStep.value ? (
        <span class="muted">{t("afterLastBeat")}</span>
      ) : (
        <>
          <span class={row.kkt === "violating" ? "warning" : "muted"}>{caseName(row.kkt)}</span>
          <Facts
            facts={[
              [`${alphaName()} =`, row.alpha || undefined],
              [`${marginName()} =`, row.margin || undefined],
            ]}
          />
        </>
      )}
      {selected.value === point && !options.locked && isShown("add") && isShown("erase") && (
        <div class="row">
          {hasLabels.value && (
            <Button kind="framed" label={t("relabel")} onClick={() => edit({ type: "relabel", point })} />
          )}
          <Button kind="framed" label={t("delete")} onClick={() => edit({ type: "remove", point })} />
        </div>
      )}
    </div>
  );
}

export function Plot(): JSX.Element {
  useEffect(() => addHandle(tubeHandle), []);
  return (
    <div class="stage" data-tool={tool.value} data-over={hovered.value !== undefined}>
      <Figure
        view="plot"
        role="application"
        tabIndex={0}
        aria-describedby="canvas-keys"
        {...pointerHandlers}
        {...keyboardHandlers}
      />
      <p id="canvas-keys">{t("canvasKeys")}</p>
      {focus.value !== undefined && <PointCard point={focus.value} />}
    </div>
  );
}
