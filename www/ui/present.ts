/** Present: full screen, large type, and controls that show only while the pointer moves. */

import { batch, effect } from "@preact/signals";
import { beat, presenting, slow } from "../state";

/** How long the controls stay after the pointer rests. */
const REST_MS = 2500;

let wasSlow = false;

export function present(on: boolean): void {
  if (on === presenting.value) return;
  batch(() => {
    presenting.value = on;
    // One figure and one formula hold one part of a step, so a clicker goes a part at a time.
    if (on) wasSlow = slow.value;
    slow.value = on || (wasSlow && slow.value);
    if (!slow.value) beat.value = undefined;
  });
  // Large type serves even where full screen is refused.
  if (on) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
}

document.addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement) present(false);
});

effect(() => {
  if (!presenting.value) return;
  const { classList } = document.documentElement;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const wake = (event?: Event): void => {
    // A clicker's keys must leave the screen clean.
    if (event instanceof KeyboardEvent && event.key !== "Tab") return;
    classList.remove("resting");
    clearTimeout(timer);
    timer = setTimeout(() => classList.add("resting"), REST_MS);
  };
  const listening = new AbortController();
  for (const type of ["pointermove", "pointerdown", "keydown"])
    addEventListener(type, wake, { signal: listening.signal });
  wake();
  return () => {
    listening.abort();
    clearTimeout(timer);
    classList.remove("resting");
  };
});
