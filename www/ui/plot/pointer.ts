/** Mouse, pen and touch on the plot. Moves are applied once a frame. */

import type { Xy } from "../../../build/page/smolab";
import { edit, newGesture } from "../../engine/editing";
import { changeNextFrame, flushChanges } from "../../engine/frames";
import { lab, pointCount, send } from "../../engine/lab";
import { cursor, dragging, hovered, marks, options, probe, selected, snap, spray, tool } from "../../state";
import { figurePlace } from "../Figure";
import { addAt, applyTool, isAdding, pan, zoom } from "./actions";

/** Among this many points every press is on one, so dragging pans unless the point was tapped first. */
const CROWD = 10_000;

type Press = PointerEvent & { currentTarget: HTMLCanvasElement };

interface Stroke {
  start: Xy;
  last: Xy;
  isDrag: boolean;
  drag: (to: Xy, from: Xy) => void;
  tap: () => void;
}

const fingers = new Map<number, Xy>();
let stroke: Stroke | undefined;
let pinch: [Xy, Xy] | undefined;

const distance = (a: Xy, b: Xy): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
const offset = (to: Xy, from: Xy): Xy => [to[0] - from[0], to[1] - from[1]];
const middle = ([a, b]: [Xy, Xy]): Xy => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const reach = (event: PointerEvent): number => (event.pointerType === "touch" ? 20 : 11);

function twoFingers(): [Xy, Xy] | undefined {
  const [a, b] = fingers.values();
  return a && b && [a, b];
}

/** What dragging from here will do. */
function chooseDrag(event: Press, at: Xy, point: number | undefined): Stroke["drag"] {
  const gesture = newGesture();
  const panning: Stroke["drag"] = (to, from) => pan(offset(to, from));
  if (event.button !== 0) return panning;
  if (marks.value.probe && distance(lab.project(marks.value.probe), at) <= 2 * reach(event)) {
    return (to) => {
      probe.value = lab.locate(to, snap.value);
    };
  }
  if (tool.value === "erase") {
    return (to) => {
      const under = lab.hit(to, reach(event));
      if (under !== undefined) edit({ type: "remove", point: under }, gesture);
    };
  }
  if (isAdding() && spray.value) return (to) => addAt(to, event.shiftKey, gesture);
  const row = point === undefined ? undefined : lab.row(point, false);
  if (!row || !isAdding() || (pointCount.value > CROWD && selected.value !== point)) return panning;
  const grip = offset(at, lab.project(row.at));
  return (to) => {
    hovered.value = undefined;
    edit({ type: "move", point: row.point, to: lab.locate(offset(to, grip), snap.value) }, gesture);
  };
}

function onPointerDown(event: Press): void {
  const at = figurePlace(event.currentTarget, event);
  event.currentTarget.setPointerCapture(event.pointerId);
  if (event.isPrimary) fingers.clear();
  fingers.set(event.pointerId, at);
  cursor.value = undefined;
  pinch = twoFingers();
  const point = event.altKey || (isAdding() && spray.value) ? undefined : lab.hit(at, reach(event));
  const tap = (): void => {
    if (event.button === 2 && point !== undefined) edit({ type: "relabel", point });
    else if (event.button !== 1) applyTool(at, point, event.shiftKey || event.button === 2);
  };
  stroke = pinch ? undefined : { start: at, last: at, isDrag: false, drag: chooseDrag(event, at, point), tap };
}

function followPinch(): void {
  const [before, now] = [pinch, twoFingers()];
  if (!before || !now) return;
  const factor = Math.max(distance(...now), 1) / Math.max(distance(...before), 1);
  send({ type: "look", about: middle(before), factor, shift: offset(middle(now), middle(before)) });
  pinch = now;
}

function onPointerMove(event: Press): void {
  const [at, moving] = [figurePlace(event.currentTarget, event), stroke];
  if (fingers.has(event.pointerId)) fingers.set(event.pointerId, at);
  if (pinch) changeNextFrame("pointer", followPinch);
  else if (moving) {
    moving.isDrag ||= distance(at, moving.start) > reach(event) / 3;
    dragging.value = moving.isDrag;
    if (!moving.isDrag) return;
    changeNextFrame("pointer", () => {
      moving.drag(at, moving.last);
      moving.last = at;
    });
  } else if (event.pointerType !== "touch") {
    changeNextFrame("pointer", () => {
      hovered.value = lab.hit(at, reach(event));
    });
  }
}

function onPointerUp(event: Press): void {
  flushChanges();
  if (event.type === "pointerup" && stroke && !stroke.isDrag) stroke.tap();
  fingers.delete(event.pointerId);
  dragging.value = false;
  [stroke, pinch] = [undefined, twoFingers()];
}

function onWheel(event: WheelEvent & { currentTarget: HTMLCanvasElement }): void {
  // In a course page the wheel belongs to the page, unless it is a pinch.
  if (options.embed && !event.ctrlKey) return;
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  const rate = event.ctrlKey ? 0.01 : 0.002;
  zoom(Math.exp(Math.max(-0.7, Math.min(0.7, -pixels * rate))), figurePlace(event.currentTarget, event));
}

export const pointerHandlers = {
  onPointerDown,
  onPointerMove,
  onPointerUp,
  onPointerCancel: onPointerUp,
  onWheel,
  onPointerLeave(): void {
    changeNextFrame("leave", () => {
      hovered.value = undefined;
    });
  },
  onContextMenu: (event: Event): void => event.preventDefault(),
  /** A click leaves the keys to the transport; only Tab gives them to the plot. */
  onMouseDown(event: Event): void {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  },
};
