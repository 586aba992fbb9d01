/** What the tools do at a place in the plot, whether a pointer or the keyboard's cursor is there. */

import type { Xy } from "../../../build/page/smolab";
import { edit, pick } from "../../engine/editing";
import { lab, send, snapshot } from "../../engine/lab";
import { editingTest, editTest } from "../../engine/testing";
import { furtherClass, selected, snap, spray, tool } from "../../state";
import { figureSize } from "../Figure";

const SPRAY_RADIUS = 36;
/** How near a click must be to a test point to erase it. */
const TEST_REACH = 12;

export const isAdding = (): boolean => ["positive", "negative", "further"].includes(tool.value);

/** The label that a new point gets. Tasks without classes show none, and keep +1 for when they are left. */
export function labelInHand(other = false): number {
  if (snapshot.peek().task.type !== "classify") return 1;
  const chosen = tool.value === "further" ? furtherClass.value : tool.value === "negative" ? -1 : 1;
  return other ? (chosen === 1 ? -1 : 1) : chosen;
}

/** The point that stands at a place in the data. */
export const pointOn = (place: Xy): number | undefined => lab.hit(lab.project(place), 0.01);

/** Adds a point, or a puff of them, on places that are free. With `other`, they are of the class that is not chosen. */
export function addAt(at: Xy, other = false, gesture?: number, mayStack = false): void {
  const y = labelInHand(other);
  const wanted = spray.value ? lab.spray(at, SPRAY_RADIUS, 3, snap.value) : [lab.locate(at, snap.value)];
  const distinct = [...new Map(wanted.map((place) => [place.join(), place])).values()];
  const places = distinct.filter((place) => mayStack || pointOn(place) === undefined);
  if (editingTest.value) editTest({ type: "add_test", at: distinct, y }, gesture);
  else if (places.length > 0) edit({ type: "add", at: places, y }, gesture);
  else if (!spray.value) selected.value = wanted[0] && pointOn(wanted[0]);
}

/** Removes every point within `radius` of a stretch of the pointer's path. */
export function eraseAlong(from: Xy, to: Xy, radius: number, gesture?: number): void {
  const points = [...(editingTest.value ? lab.sweptTest(from, to, radius) : lab.swept(from, to, radius))];
  if (points.length === 0) return;
  if (editingTest.value) editTest({ type: "remove_test", points }, gesture);
  else edit({ type: "remove_all", points }, gesture);
}

/** A click or Enter at a place, with the point that is there if any. */
export function applyTool(at: Xy, point: number | undefined, other = false, mayStack = false): void {
  if (editingTest.value && tool.value === "erase") eraseAlong(at, at, TEST_REACH);
  else if (point === undefined) {
    selected.value = undefined;
    if (isAdding()) addAt(at, other, undefined, mayStack);
  } else if (tool.value === "pick") pick(point);
  else if (tool.value === "erase") edit({ type: "remove", point });
  else selected.value = selected.value === point ? undefined : point;
}

export const plotCanvas = (): HTMLCanvasElement | null => document.querySelector("canvas.plot");

export function plotCentre(): Xy {
  const canvas = plotCanvas();
  const [width, height] = canvas ? figureSize(canvas) : [0, 0];
  return [width / 2, height / 2];
}

export function zoom(factor: number, about = plotCentre()): void {
  send({ type: "look", about, factor, shift: [0, 0] });
}

export function pan(shift: Xy): void {
  send({ type: "look", about: [0, 0], factor: 1, shift });
}
