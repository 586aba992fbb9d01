/** Ways of doing things less often than they are asked for. */

import { effect, type ReadonlySignal, signal } from "@preact/signals";
import { revision } from "./lab";

/** Calls `action` once the calls have paused for `quiet` ms, and at least every `longest` ms. */
export function debounce(action: () => void, quiet: () => number, longest: () => number): () => void {
  let timer: number | undefined;
  let since: number | undefined;
  return () => {
    since ??= performance.now();
    clearTimeout(timer);
    const run = (): void => {
      since = undefined;
      action();
    };
    timer = window.setTimeout(run, Math.min(quiet(), since + longest() - performance.now()));
  };
}

const QUIET_MS = 120;
let calm: ReadonlySignal<number> | undefined;

/**
 * The iterate's revision, for views too slow to redo in every frame. It follows single changes at once,
 * and a stream of them once a second and at its end.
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
      () => 1000,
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
