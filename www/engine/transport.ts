/** Step, Back, Play and the rest, with the slow mode's beats. */

import { batch, signal } from "@preact/signals";
import type { Command } from "../../build/page/smolab";
import { BEATS, beat, midStep, notice, picked, presenting, slow } from "../state";
import { t } from "../text";
import { changeNextFrame } from "./frames";
import { change, lab, send, snapshot } from "./lab";

/** In place of a speed: Play paces itself. */
export const OWN_PACE = 0;
/** Steps a second. */
export const SPEEDS = [OWN_PACE, 0.5, 1, 2, 4, 8, 16, 60, 240, 1000, Number.POSITIVE_INFINITY];

/** The part of a frame that Play may spend on steps. */
const STEP_MS = 4;
/** Steps that come faster than this, a second, are not eased. */
const EASED_RATE = 16;

export const playing = signal(false);
export const speed = signal(0);

/** Whether the latest change was a step, which eases, and not a drag or a scrub, which tracks the hand. */
export const easing = signal(true);

export const stepsPerSecond = (): number => SPEEDS[speed.value] ?? OWN_PACE;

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

/** Present turns the beats on for the clicker's sake, and Play goes past them there. */
const isInBeats = (): boolean => slow.value && !(presenting.value && playing.value);

/** Moves to the neighbouring beat of this step, if there is one. */
function shiftBeat(by: 1 | -1): boolean {
  const { position, jump } = snapshot.value;
  const next = isInBeats() && position > 0 && !jump && BEATS[BEATS.indexOf(beat.value ?? "bias") + by];
  if (next) beat.value = next;
  return Boolean(next);
}

/** Runs `advance`, and in slow mode opens the step that it took at its first beat. */
function beginStep(advance: () => void): boolean {
  const before = snapshot.value.revision;
  advance();
  const moved = snapshot.value.revision !== before;
  if (moved) beat.value = isInBeats() && !snapshot.value.jump ? "choose" : undefined;
  return moved;
}

export function step(): void {
  batch(() => {
    playing.value = false;
    // A clicker has no Reset, so a solved scene starts over.
    const { following, finished, state } = snapshot.value;
    if (presenting.value && following && finished && state.status === "optimal" && !midStep.value) return void reset();
    if (shiftBeat(1) || beginStep(() => control({ type: "step" }))) return;
    if (snapshot.value.state.status === "optimal") notice.value = { text: () => t("noStepLeft") };
  });
}

export function back(): void {
  playing.value = false;
  if (!beat.value || !shiftBeat(-1)) control({ type: "back" });
}

export function stepPair(i: number, j: number): void {
  batch(() => beginStep(() => control({ type: "pair", i, j })));
}

export const reset = (): boolean => control({ type: "reset" });
export const solve = (): boolean => control({ type: "solve" });

let owed = 0;
let lastFrame: number | undefined;

/** Calls `play` until it takes no more steps, or the frame's share of time is spent. */
function playWithinFrame(play: () => number): void {
  const deadline = performance.now() + STEP_MS;
  while (play() > 0 && performance.now() < deadline);
}

function playAtOwnPace(elapsed: number): void {
  // Most frames have no step, and must not redraw anything.
  if (lab.playFor(elapsed) === 0) return;
  change(() => playWithinFrame(() => lab.playFor(0)));
  easing.value = lab.dwell() >= 1 / EASED_RATE;
  beat.value = undefined;
}

function playAtRate(elapsed: number, rate: number): void {
  const isFlatOut = !Number.isFinite(rate);
  owed += isFlatOut ? 0 : elapsed * rate;
  let due = isFlatOut ? 1e9 : Math.floor(owed);
  owed %= 1;
  if (due === 0 || shiftBeat(1)) return;
  easing.value = rate <= EASED_RATE;
  if (isInBeats()) due = 1;
  const playDue = (): number => {
    const taken = lab.play(due);
    due -= taken;
    return taken;
  };
  beginStep(() => change(() => playWithinFrame(playDue)));
}

function tick(now: number): void {
  if (!playing.value) return;
  const elapsed = Math.min(now - (lastFrame ?? now), 250) / 1000;
  lastFrame = now;
  // Beats are for reading, so they never speed up by themselves.
  const rate = isInBeats() && stepsPerSecond() === OWN_PACE ? 1 : stepsPerSecond();
  if (rate === OWN_PACE) playAtOwnPace(elapsed);
  else playAtRate(elapsed, rate);

  if (snapshot.value.finished && !midStep.value) playing.value = false;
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
