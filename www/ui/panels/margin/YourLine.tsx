import { useComputed, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { LineReading, LineScore, Xy } from "../../../../build/page/smolab";
import { lab, snapshot, version } from "../../../engine/lab";
import { playing, reset, togglePlay } from "../../../engine/transport";
import { t } from "../../../text";
import { Button, Facts } from "../../controls";
import { addHandle, distance, type Grip, offset } from "../../plot/handles";
import { Frame } from "../Frame";
import { KernelButton, Linked, line, now, number, pairFact, replayMotion, revealed, useOverlay } from "../study";

/** A nudge's turn in radians, and its slide in pixels. With Shift they are five times as much. */
const NUDGE = { turn: Math.PI / 360, slide: 1.5 };
const GROW_MS = 700;

/** The reader's line against SMO's and the best. `yours.share` runs from 0 to 1. Undefined without two classes. */
export const readLine = (): LineReading | undefined => lab.readLine({ line: line.value });

/** The pixels of the line's pivot and knobs, while it is on the plot. */
function gripsOfLine(): [Xy, Xy, Xy] | undefined {
  const [pivot, first, second] = line.value && snapshot.peek().classes.length > 1 ? lab.lineGrips(...line.value) : [];
  return pivot && first && second && [pivot, first, second];
}

/** Puts the line through a pixel, along a direction on the screen. */
function lay(pivot: Xy, [across, down]: Xy): void {
  // Places are rounded to about a pixel, so the direction is taken from far along the line.
  const far = 1e6 / Math.hypot(across, down);
  if (!Number.isFinite(far)) return;
  const [x, y] = lab.locate(pivot, false);
  const [dx, dy] = offset(lab.locate([pivot[0] + far * across, pivot[1] + far * down], false), [x, y]);
  line.value = [x, y, Number(Math.atan2(dy, dx).toPrecision(6))];
}

/** A knob turns the line about its pivot. The rest of the line slides it, except where a point is nearer to hand. */
function grip(at: Xy, reach: number): Grip | undefined {
  const grips = gripsOfLine();
  if (!grips) return undefined;
  const [pivot, ...knobs] = grips;
  const [along, arm] = [offset(knobs[1], pivot), offset(at, pivot)];
  if (knobs.some((knob) => distance(knob, at) <= 1.6 * reach)) {
    return { drag: (to) => lay(pivot, offset(to, pivot)), tap: () => {} };
  }
  const drag = (to: Xy): void => lay(offset(to, arm), along);
  if (distance(pivot, at) <= 1.2 * reach) return { drag, tap: () => {} };
  const isOnLine = Math.abs(along[0] * arm[1] - along[1] * arm[0]) <= 0.8 * reach * Math.hypot(...along);
  return isOnLine && lab.hit(at, reach) === undefined ? { drag } : undefined;
}

function nudge(turns: number, slides: number): void {
  const grips = gripsOfLine();
  if (!grips) return;
  const [pivot, knob] = grips;
  const [across, down] = offset(knob, pivot);
  const angle = Math.atan2(down, across) + turns * NUDGE.turn;
  const step = slides * NUDGE.slide;
  const slid: Xy = Math.abs(across) > Math.abs(down) ? [pivot[0], pivot[1] + step] : [pivot[0] + step, pivot[1]];
  lay(slid, [Math.cos(angle), Math.sin(angle)]);
}

const NUDGES = [
  ["ArrowLeft", "↺", "line.anticlockwise", -1, 0],
  ["ArrowRight", "↻", "line.clockwise", 1, 0],
  ["ArrowUp", "↖", "line.up", 0, -1],
  ["ArrowDown", "↘", "line.down", 0, 1],
] as const;

function Nudges(): JSX.Element {
  const onKeyDown = (event: KeyboardEvent): void => {
    const [found, size] = [NUDGES.find(([key]) => key === event.key), event.shiftKey ? 5 : 1];
    if (!found) return;
    event.preventDefault();
    nudge(size * found[3], size * found[4]);
  };
  return (
    <fieldset class="nudges" aria-label={t("line.nudge")} onKeyDown={onKeyDown}>
      {NUDGES.map(([key, sign, name, turns, slides]) => (
        <button
          key={key}
          type="button"
          class="framed"
          aria-label={t(name)}
          title={t(name)}
          onClick={() => nudge(2 * turns, 2 * slides)}
        >
          {`${sign}\ufe0e`}
        </button>
      ))}
    </fieldset>
  );
}

/** Rounded down, so that only the optimum scores 100. */
const percent = (score: LineScore): number => Math.floor(1000 * (score.share ?? 0) + 1e-3) / 10;

function sentence({ contest, yours, smo, best }: LineReading, isRunning: boolean): string {
  if (!best && contest === "width") return t(yours.wrong > 0 ? "line.impossible" : "line.wrong");
  if (percent(yours) >= 99.5) return t("line.found");
  if (revealed.value && best && smo && percent(smo) > percent(yours)) {
    return t("line.beaten", percent(smo), percent(yours));
  }
  if (revealed.value && isRunning && percent(yours) > 0) return t("line.ahead");
  if (contest === "cost") return t("line.cost");
  return yours.wrong > 0 ? t("line.wrong") : t("line.width", yours.nearest + 1, percent(yours));
}

function Turn({ isLinear, isLost }: { isLinear: boolean; isLost: boolean }): JSX.Element {
  const bringBack = (): void => {
    line.value = undefined;
  };
  const takeTurns = (): void => {
    const isSmos = !revealed.value;
    if (isSmos ? reset() : playing.value) togglePlay();
    revealed.value = isSmos;
  };
  if (isLost) return <Button kind="framed" label={t("line.bringBack")} onClick={bringBack} />;
  if (!isLinear) return <KernelButton like={{ type: "linear" }} label={t("margin.useLinear")} />;
  return <Button kind="framed" label={t(revealed.value ? "line.hideSmo" : "line.letSmo")} onClick={takeTurns} />;
}

export function YourLine(): JSX.Element {
  useOverlay("line");
  useLayoutEffect(() => {
    replayMotion(GROW_MS);
    return addHandle(grip);
  }, []);
  const isLost = useComputed(() => {
    version.value;
    return line.value !== undefined && !gripsOfLine();
  });
  const seen = useRef(snapshot.peek());
  useSignalEffect(() => {
    version.value;
    // The first line depends on the points, and would wander as they are dragged unless it were pinned.
    if (!line.value) line.value = readLine()?.line;
    // Whoever steps or plays wants to see SMO's line. An edit begins another run, and leaves it hidden.
    const [before, after] = [seen.current, snapshot.value];
    if (playing.value || (before.run === after.run && !after.following && before.position !== after.position)) {
      revealed.value = true;
    }
    seen.current = after;
  });

  const [scene, reading] = [now(), readLine()];
  if (!reading) return <Frame figure={<Linked view="score" />} sentence={t("margin.needsClasses")} />;
  const { contest, yours, best } = reading;
  const value = (score: LineScore): string => number(contest === "width" ? score.width : score.cost[0] + score.cost[1]);
  return (
    <Frame
      figure={<Linked view="score" />}
      sentence={<span class="steady">{sentence(reading, !scene.finished)}</span>}
      controls={
        <>
          {(best || isLost.value) && <Turn isLinear={scene.kernel.type === "linear"} isLost={isLost.value} />}
          <Nudges />
        </>
      }
      numbers={
        <Facts
          facts={[
            [t("line.score"), best && `${percent(yours)}%`, "score"],
            [t(contest === "width" ? "line.yourWidth" : "line.yourCost"), value(yours)],
            [t("line.best"), best && value(best)],
            pairFact(scene),
          ]}
        />
      }
    />
  );
}
