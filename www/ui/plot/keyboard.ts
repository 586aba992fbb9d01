/** Editing by keyboard, with a cursor in the focused plot. */

import { batch, effect } from "@preact/signals";
import type { Xy } from "../../../build/page/smolab";
import { edit, newGesture } from "../../engine/editing";
import { lab, pointCount, version } from "../../engine/lab";
import { cursor, hovered, snap } from "../../state";
import { applyTool, pan, plotCentre, pointOn } from "./actions";
import { distance } from "./handles";

const ARROWS: Record<string, Xy> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 12;
/** Far enough to reach the next grid line, wherever the zoom has put it. */
const SNAPPED_STRIDE = 62;
/** How near the cursor must be to a point to be on it. */
const REACH = 0.7 * STRIDE;

let gesture = newGesture();
let visited = -1;

/** Puts the cursor at a place, sliding the picture if that is out of sight. */
function goTo(at: Xy, point = lab.hit(at, REACH)): void {
  const [x, y] = plotCentre();
  const inside: Xy = [Math.max(20, Math.min(2 * x - 20, at[0])), Math.max(20, Math.min(2 * y - 20, at[1]))];
  if (inside[0] !== at[0] || inside[1] !== at[1]) pan([inside[0] - at[0], inside[1] - at[1]]);
  batch(() => {
    cursor.value = inside;
    hovered.value = point;
  });
}

// Whatever changes the points or the view, the point in hand is the one under the cursor.
effect(() => {
  const [at, point] = [cursor.value, hovered.value];
  if (!at) return;
  version.value;
  const row = point === undefined ? undefined : lab.row(point, false);
  if (!row || distance(lab.project(row.at), at) > REACH) hovered.value = lab.hit(at, REACH);
});

function visit(point: number): void {
  const row = lab.row(point, false);
  if (row) goTo(lab.project(row.at), point);
}

/** Says whether the key was one of the plot's. */
function press({ key, shiftKey }: KeyboardEvent): boolean {
  const [at, point, arrow, letter] = [cursor.value ?? plotCentre(), hovered.value, ARROWS[key], key.toLowerCase()];
  if (arrow) {
    const stride = snap.value ? SNAPPED_STRIDE : STRIDE;
    const place = lab.locate([at[0] + arrow[0] * stride, at[1] + arrow[1] * stride], snap.value);
    if (shiftKey && point !== undefined) {
      batch(() => {
        if (!snap.value || pointOn(place) === undefined) edit({ type: "move", point, to: place }, gesture);
        visit(point);
      });
      return true;
    }
    goTo(lab.project(place));
  } else if (key === "Enter") {
    applyTool(at, point, shiftKey);
    goTo(at);
  } else if ((letter === "n" || letter === "p") && pointCount.value > 0) {
    visited =
      (Math.max(point ?? visited, letter === "n" ? -1 : 0) + (letter === "n" ? 1 : pointCount.value - 1)) %
      pointCount.value;
    visit(visited);
  } else if (letter === "x" && point !== undefined) edit({ type: "relabel", point });
  else if ((key === "Delete" || key === "Backspace") && point !== undefined) edit({ type: "remove", point });
  else return false;
  gesture = newGesture();
  return true;
}

export const keyboardHandlers = {
  onFocus: (): void => goTo(plotCentre()),
  onBlur(): void {
    cursor.value = undefined;
    hovered.value = undefined;
  },
  onKeyDown(event: KeyboardEvent): void {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && press(event)) event.preventDefault();
  },
};
