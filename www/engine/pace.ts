/** Ways of doing things less often than they are asked for. */

import { effect, type ReadonlySignal, signal } from "@preact/signals";
import { dragging } from "../state";
import { revision } from "./lab";

/** `quiet` may shrink while a timer waits, as when Play ends. */
const LONGEST_NAP_MS = 500;

/** Calls `action` once the calls have paused for `quiet` ms, and at least every `longest` ms. */
export function debounce(action: () => void, quiet: () => number, longest: () => number): () => void {
  let [first, last, isWaiting] = [0, 0, false];
  // The timer checks when it fires, because setting it anew in every frame shows in the frame's time.
  const check = (): void => {
    const left = Math.min(last + quiet(), first + longest()) - performance.now();
    isWaiting = left > 1;
    if (isWaiting) setTimeout(check, Math.min(left, LONGEST_NAP_MS));
    else action();
  };
  return () => {
    last = performance.now();
    if (isWaiting) return;
    [first, isWaiting] = [last, true];
    setTimeout(check, Math.min(quiet(), LONGEST_NAP_MS));
  };
}

const QUIET_MS = 120;
let calm: ReadonlySignal<number> | undefined;

/**
 * The iterate's revision, for views too slow to redo in every frame. It follows single changes at once,
 * and a stream of them at its end, and meanwhile once a second unless that would jolt a drag.
 */
export function calmRevision(): number {
  if (!calm) {
    const shown = signal(0);
    const catchUp = (): void => {
      shown.value = revision.peek();
    };
    const later = debounce(
      catchUp,
      () => QUIET_MS,
      () => (dragging.peek() ? Number.POSITIVE_INFINITY : 1000),
    );
    let last = Number.NEGATIVE_INFINITY;
    effect(() => {
      revision.value;
      if (performance.now() - last > QUIET_MS) catchUp();
      else later();
      last = performance.now();
    });
    calm = shown;
  }
  return calm.value;
}
