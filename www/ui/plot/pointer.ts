/** Mouse, pen and touch on the plot. Moves are applied once a frame. */

import type { Xy } from "../../../build/page/smolab";
import { edit, newGesture } from "../../engine/editing";
import { changeNextFrame, flushChanges } from "../../engine/frames";
import { lab, pointCount, send } from "../../engine/lab";
import { editingTest } from "../../engine/testing";
import { cursor, dragging, hovered, options, selected, snap, spray, tool } from "../../state";
import { figurePlace } from "../Figure";
import { addAt, applyTool, eraseAlong, isAdding, pan, pointOn, zoom } from "./actions";
import { distance, type Grip, gripAt, offset } from "./handles";

/** Among this many points every press is on one, so dragging pans unless the point was tapped first. */
const CROWD = 10_000;

type Press = PointerEvent & { currentTarget: HTMLCanvasElement };

interface Stroke extends Grip {
  start: Xy;
  /** Where the drag has been applied up to, and the places passed since. */
  last: Xy;
  ahead: Xy[];
  isDrag: boolean;
  /** Whether it holds nothing but the picture. */
  isPan: boolean;
  /** Whether every place passed counts, and not only the newest. */
  isSweep: boolean;
}

const fingers = new Map<number, Xy>();
let stroke: Stroke | undefined;
let pinch: [Xy, Xy] | undefined;

const middle = ([a, b]: [Xy, Xy]): Xy => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const reach = (event: PointerEvent): number => (event.pointerType === "touch" ? 20 : 11);
/** How far a press may slip and still be a tap. What is held starts to move sooner than the picture does. */
const slop = (event: PointerEvent, { isPan }: Stroke): number => reach(event) * (isPan ? 0.75 : 0.45);
const panning: Grip["drag"] = (to, from) => pan(offset(to, from));

function twoFingers(): [Xy, Xy] | undefined {
  const [a, b] = fingers.values();
  return a && b && [a, b];
}

/** What dragging from here does with the chosen tool. */
function toolDrag(event: Press, at: Xy, point: number | undefined, gesture: number): Grip["drag"] {
  if (event.button !== 0) return panning;
  if (tool.value === "erase") return (to, from) => eraseAlong(from, to, reach(event), gesture);
  if (isAdding() && spray.value) return (to) => addAt(to, event.shiftKey, gesture);
  const row = point === undefined ? undefined : lab.row(point, false);
  if (!row || !isAdding() || (pointCount.value > CROWD && selected.value !== point)) return panning;
  const grip = offset(at, lab.project(row.at));
  return (to) => {
    const place = lab.locate(offset(to, grip), snap.value);
    hovered.value = undefined;
    if (!snap.value || pointOn(place) === undefined) edit({ type: "move", point: row.point, to: place }, gesture);
  };
}

function beginStroke(event: Press, at: Xy): Stroke {
  const gesture = newGesture();
  const point =
    event.altKey || (isAdding() && (spray.value || editingTest.value)) ? undefined : lab.hit(at, reach(event));
  const tap = (): void => {
    if (event.button === 2 && point !== undefined) edit({ type: "relabel", point });
    else if (point === undefined && selected.value !== undefined) selected.value = undefined;
    else if (event.button !== 1) applyTool(at, point, event.shiftKey || event.button === 2, event.altKey);
  };
  const held = event.button === 0 && !event.altKey ? gripAt(at, reach(event), gesture) : undefined;
  const grip = held ?? { drag: toolDrag(event, at, point, gesture) };
  const [isPan, isSweep] = [grip.drag === panning, !held && tool.value === "erase"];
  return { tap, ...grip, start: at, last: at, ahead: [], isDrag: false, isPan, isSweep };
}

function onPointerDown(event: Press): void {
  const at = figurePlace(event.currentTarget, event);
  event.currentTarget.setPointerCapture(event.pointerId);
  if (event.isPrimary) fingers.clear();
  fingers.set(event.pointerId, at);
  cursor.value = undefined;
  endStroke();
  if (!pinch) stroke = beginStroke(event, at);
}

function followStroke(moving: Stroke): void {
  for (const place of moving.ahead.splice(0).slice(moving.isSweep ? 0 : -1)) {
    moving.drag(place, moving.last);
    moving.last = place;
  }
}

function endStroke(): void {
  flushChanges();
  if (stroke?.isDrag) stroke.release?.();
  dragging.value = false;
  [stroke, pinch] = [undefined, twoFingers()];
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
    moving.isDrag ||= distance(at, moving.start) > slop(event, moving);
    dragging.value = moving.isDrag;
    if (!moving.isDrag) return;
    moving.ahead.push(at);
    changeNextFrame("pointer", () => followStroke(moving));
  } else if (event.pointerType !== "touch") {
    const canvas = event.currentTarget;
    changeNextFrame("pointer", () => {
      const isOverHandle = gripAt(at, reach(event), 0) !== undefined;
      canvas.style.cursor = isOverHandle ? "grab" : "";
      hovered.value = isOverHandle ? undefined : lab.hit(at, reach(event));
    });
  }
}

function onPointerUp(event: Press): void {
  const tap = event.type === "pointerup" && !stroke?.isDrag ? stroke?.tap : undefined;
  fingers.delete(event.pointerId);
  endStroke();
  tap?.();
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
  // In a course page a swipe up or down scrolls that page, unless it has taken hold of something.
  style: options.embed ? { touchAction: "pan-y" } : undefined,
  onTouchMove(event: Event): void {
    if (event.cancelable && (pinch || (stroke && !stroke.isPan))) event.preventDefault();
  },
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
