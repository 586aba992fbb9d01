/** Hands each solve, and each test of separability, that is too long for a frame to a worker. */

import { computed, effect, signal } from "@preact/signals";
import type { Progress } from "../../build/worker/smolab";
import { keepDone } from "./jobs";
import { change, lab, send, snapshot } from "./lab";
import { workerModule } from "./module";

/** A drag restarts the solve in every frame, so the worker waits for a pause. */
const PAUSE_MS = 40;
/** When the worker's module is fetched ahead of need, so that the page then works offline. */
const PREFETCH_MS = 4000;

export const progress = signal<Progress | undefined>(undefined);
/** After a stop for precision, the largest C that can be proved: "seeking" at first, and undefined if there is none. */
export const provableC = signal<number | "seeking" | undefined>(undefined);

export function startSolving(): void {
  // Whoever needs the module later tries again, and reports a failure then.
  setTimeout(() => workerModule().catch(() => {}), PREFETCH_MS);
  const recovery = {
    pauseMs: PAUSE_MS,
    onFailure: () => send({ type: "cancel" }),
    onRetry: () => send({ type: "solve" }),
  };
  const deciding = keepDone({
    ...recovery,
    key: () => snapshot.value.undecided && snapshot.value.run,
    async work(job) {
      const decision = await job.run("decide", [lab.job()]);
      change(() => lab.decide(decision));
    },
  });
  const solving = computed(() => snapshot.value.pending && snapshot.value.revision);
  keepDone({
    ...recovery,
    key: () => !snapshot.value.undecided && solving.value,
    async work(job) {
      const solutions = await job.run("solve", [lab.job()], (latest) => {
        progress.value = latest;
      });
      change(() => lab.receive(solutions));
    },
  });
  const stopped = computed(() => {
    const { state, run, task } = snapshot.value;
    return state.status === "stopped" && state.reason === "precision" && task.type !== "one_class" && run;
  });
  effect(() => {
    provableC.value = stopped.value === false ? undefined : "seeking";
  });
  keepDone({
    key: () => stopped.value,
    pauseMs: PAUSE_MS,
    async work(job) {
      provableC.value = await job.run("largestC", [lab.trainingText()]);
    },
    onFailure() {
      provableC.value = undefined;
    },
  });
  effect(() => {
    progress.value = undefined;
    // A solve waits for the test of separability, so asking for one repeats a test that failed.
    if (solving.value !== false) deciding.retry();
  });
}
