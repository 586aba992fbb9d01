/** Hands each solve, and each test of separability, that is too long for a frame to a worker. */

import { computed, effect, signal } from "@preact/signals";
import type { Progress } from "../../build/worker/smolab";
import { Assistant, fetchWorkerModule } from "./assistant";
import { change, lab, report, send, snapshot } from "./lab";

/** A drag restarts the solve in every frame, so the worker waits for a pause. */
const PAUSE_MS = 40;
/** When the worker's module is fetched ahead of need, so that the page then works offline. */
const PREFETCH_MS = 4000;

export const progress = signal<Progress | undefined>(undefined);

/** Runs `task` in a worker for as long as `key` is a number and stays the same. */
function delegate(key: () => number | false, task: (assistant: Assistant) => Promise<void>): void {
  const wanted = computed(key);
  effect(() => {
    if (wanted.value === false) return;
    let assistant: Assistant | undefined;
    const timer = setTimeout(() => {
      assistant = new Assistant((latest) => {
        progress.value = latest;
      });
      task(assistant).catch((error) => {
        send({ type: "cancel" });
        report(error);
      });
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      assistant?.stop();
      progress.value = undefined;
    };
  });
}

export function startSolving(): void {
  // Whoever needs the module later tries again, and reports a failure then.
  setTimeout(() => fetchWorkerModule().catch(() => {}), PREFETCH_MS);
  delegate(
    () => snapshot.value.undecided && snapshot.value.run,
    async (assistant) => {
      const decision = await assistant.run("decide", lab.job());
      change(() => lab.decide(decision));
    },
  );
  delegate(
    () => snapshot.value.pending && !snapshot.value.undecided && snapshot.value.revision,
    async (assistant) => {
      const landing = await assistant.run("solve", lab.job());
      change(() => lab.land(landing));
    },
  );
}
