/** Step, Back, Play and the rest, with the slow mode's beats. */

import { batch, signal } from "@preact/signals";
import type { Command } from "../../build/page/smolab";
import { BEATS, beat, midStep, notice, picked, slow } from "../state";
import { t } from "../text";
import { changeNextFrame } from "./frames";
import { change, lab, send, snapshot } from "./lab";

/** Steps a second. */
export const SPEEDS = [0.5, 1, 2, 4, 8, 16, 60, 240, 1000, Number.POSITIVE_INFINITY];

/** The part of a frame that Play may spend on steps. */
const STEP_MS = 4;

export const playing = signal(false);
export const speed = signal(1);

/** Whether the latest change was a step, which eases, and not a drag or a scrub, which tracks the hand. */
export const easing = signal(true);

export const stepsPerSecond = (): number => SPEEDS[speed.value] ?? 1;

/** A command that takes over from Play. */
export function control(command: Command, eased = true): boolean {
  return batch(() => {
    playing.value = false;
    easing.value = eased;
    picked.value = [];
    notice.value = undefined;
    return send(command);
  });
}

/** Moves to the neighbouring beat of this step, if there is one. */
function shiftBeat(by: 1 | -1): boolean {
  const { position, jump } = snapshot.value;
  const next = slow.value && position > 0 && !jump && BEATS[BEATS.indexOf(beat.value ?? "bias") + by];
  if (next) beat.value = next;
  return Boolean(next);
}

/** Runs `advance`, and in slow mode opens the step that it took at its first beat. */
function beginStep(advance: () => void): boolean {
  const before = snapshot.value.revision;
  advance();
  const moved = snapshot.value.revision !== before;
  if (moved) beat.value = slow.value && !snapshot.value.jump ? "choose" : undefined;
  return moved;
}

export function step(): void {
  batch(() => {
    playing.value = false;
    if (shiftBeat(1) || beginStep(() => control({ type: "step" }))) return;
    if (snapshot.value.state.status === "optimal") notice.value = { text: () => t("noStepLeft") };
  });
}

export function back(): void {
  playing.value = false;
  if (!shiftBeat(-1)) control({ type: "back" });
}

export function stepPair(i: number, j: number): void {
  batch(() => beginStep(() => control({ type: "pair", i, j })));
}

export const reset = (): boolean => control({ type: "reset" });
export const solve = (): boolean => control({ type: "solve" });

let owed = 0;
let lastFrame: number | undefined;

function tick(now: number): void {
  if (!playing.value) return;
  const elapsed = Math.min(now - (lastFrame ?? now), 250) / 1000;
  lastFrame = now;
  const isFlatOut = !Number.isFinite(stepsPerSecond());
  owed += isFlatOut ? 0 : elapsed * stepsPerSecond();
  let due = isFlatOut ? 1e9 : Math.floor(owed);
  owed %= 1;
  if (due > 0 && !shiftBeat(1)) {
    easing.value = stepsPerSecond() <= 16;
    if (slow.value) due = 1;
    const deadline = performance.now() + STEP_MS;
    const run = (): void => {
      for (let taken = 1; due > 0 && taken > 0 && performance.now() < deadline; due -= taken) taken = lab.play(due);
    };
    beginStep(() => change(run));
  }

  if (snapshot.value.state.status !== "running" && !midStep.value) playing.value = false;
  else changeNextFrame("play", tick);
}

export function togglePlay(): void {
  if (playing.value) {
    playing.value = false;
    return;
  }
  // A finished run starts over, and its first picture deserves a look before the first step.
  owed = snapshot.value.state.status === "running" ? 1 : 0.3;
  lastFrame = undefined;
  batch(() => {
    control({ type: "begin_play" });
    playing.value = true;
  });
  changeNextFrame("play", tick);
}
