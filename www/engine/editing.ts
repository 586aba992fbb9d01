/** Changes to the points and settings, from any control. */

import { batch } from "@preact/signals";
import type { Edit } from "../../build/page/smolab";
import {
  byHand,
  type Control,
  hovered,
  isShown,
  notice,
  openTopic,
  options,
  picked,
  selected,
  type Tool,
  tool,
} from "../state";
import { t } from "../text";
import { inWords } from "../text/errors";
import { noted } from "../view";
import { save } from "./autosave";
import { lab, send, snapshot } from "./lab";
import { control, easing, playing, reset, stepPair } from "./transport";

let gestures = 0;

/** Edits that share a gesture are undone together. */
export const newGesture = (): number => ++gestures;

/** Lets go of points whose numbers may be about to change. */
export function forgetPoints(): void {
  hovered.value = undefined;
  selected.value = undefined;
  picked.value = [];
}

/** The control that a lesson must show for an edit to be made, by any means. The settings have only their controls. */
const NEEDS: Partial<Record<Edit["type"], Control>> = {
  add: "add",
  relabel: "add",
  move: "move",
  remove: "erase",
  remove_all: "erase",
  clear: "clear",
};

export function edit(edit: Edit, gesture?: number): boolean {
  const isSetting = edit.type.startsWith("set_");
  const control = NEEDS[edit.type];
  if ((options.locked && !isSetting) || (control && !isShown(control))) return false;
  return batch(() => {
    if (!isSetting) noted.value = undefined;
    if (edit.type === "clear") save();
    if (edit.type === "clear" || edit.type === "remove" || edit.type === "remove_all") forgetPoints();
    picked.value = [];
    notice.value = undefined;
    easing.value = gesture === undefined;
    return send({ type: "edit", edit, gesture, playing: playing.value });
  });
}

export function undo(type: "undo" | "redo"): void {
  // It may lead to another scene.
  save();
  batch(() => {
    forgetPoints();
    noted.value = undefined;
    control({ type });
  });
}

export function fit(stretch = snapshot.value.stretched): void {
  send({ type: "fit", stretch });
}

export function standardise(): void {
  if (edit({ type: "standardise" })) fit(false);
  notice.value = { text: () => t("standardised") };
}

export function chooseTool(chosen: Tool): void {
  if (options.locked && chosen !== "pick" && chosen !== "pan") return;
  batch(() => {
    tool.value = chosen;
    forgetPoints();
    if (chosen !== "pick") return;
    openTopic("step", "pair");
    playing.value = false;
    // At the optimum no pair is worth picking.
    if (snapshot.value.state.status === "optimal") reset();
  });
}

/** Takes a point as one of a pair. The second one makes the step, unless the student is to work it out. */
export function pick(point: number): void {
  const [first] = picked.value;
  if (first === undefined || first === point) {
    picked.value = first === point ? [] : [point];
    return;
  }
  const { stuck } = lab.trial(first, point, ["", "", "", "", ""]);
  notice.value = stuck && { text: () => t("cannotMove", first + 1, point + 1, inWords(stuck)), error: true };
  if (stuck) picked.value = [];
  else if (!byHand.value) stepPair(first, point);
  else {
    picked.value = [first, point];
    openTopic("step", "pair");
  }
}
