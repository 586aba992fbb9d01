/** The Rust session, and the signals through which the page watches it. */

import { batch, computed, signal } from "@preact/signals";
import moduleUrl from "../../build/page/first.wasm?url";
import load, { type Command, Lab, type Snapshot } from "../../build/page/smolab";
import { beat, fractions, notice } from "../state";
import { inWords, isRefusal } from "../text/errors";
import { expectRest } from "./rest";

export let lab: Lab;

export async function loadLab(): Promise<void> {
  const exports = await load({ module_or_path: fetch(moduleUrl).then((response) => response.arrayBuffer()) });
  expectRest({ ...exports });
  lab = new Lab();
}

/** Puts another session on screen, and returns the one that was. Call it within `change`. */
export function swapLab(other: Lab): Lab {
  const before = lab;
  lab = other;
  return before;
}

/** Counts changes to anything in Rust, the camera included. */
export const version = signal(0);

/** Read lazily, so that many commands in one frame cost one snapshot. */
export const snapshot = computed<Snapshot>(() => {
  version.value;
  return lab.snapshot(fractions.value);
});

export const runId = computed(() => snapshot.value.run);
export const revision = computed(() => snapshot.value.revision);
export const pointCount = computed(() => snapshot.value.points);

/** Shows an error from Rust in words. Anything else is a fault, and is thrown on. */
export function report(error: unknown): void {
  if (!isRefusal(error)) throw error;
  notice.value = { text: () => inWords(error), error: true };
}

/** Runs a change to the session, and says whether it was accepted. */
export function change(action: () => void): boolean {
  return batch(() => {
    try {
      action();
    } catch (error) {
      report(error);
      return false;
    }
    version.value++;
    return true;
  });
}

/** Whether the plot has ever been zoomed or panned. */
export const hasLooked = signal(false);

export function send(command: Command): boolean {
  return change(() => {
    lab.send(command);
    if (command.type === "look") hasLooked.value = true;
    if (command.type !== "look" && command.type !== "fit") beat.value = undefined;
  });
}
