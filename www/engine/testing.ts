/** Test points, and what they say of the fit on screen. */

import { batch, computed, signal } from "@preact/signals";
import type { TestEdit } from "../../build/page/smolab";
import { limits } from "../../build/page/smolab";
import { notice, options } from "../state";
import { t } from "../text";
import { describeSkipped } from "../text/errors";
import { forgetPoints } from "./editing";
import { likeTraining } from "./importing";
import { Job, reportFailure } from "./jobs";
import { change, lab, report, runId, snapshot } from "./lab";
import { calmRevision } from "./pace";

/** Counts changes to what is judged besides the run: the test points, a finished map and the pinned fit. */
export const testRevision = signal(0);
/** Whether the tools act on the test points, and not on the training points. */
export const editingTest = signal(false);

// Undo can change the test points alone, and then it too starts a new run.
export const testFacts = computed(() => {
  testRevision.value;
  runId.value;
  return lab.testFacts();
});

const status = computed(() => snapshot.value.state.status);

/** Of the fit on screen, if there is one. It costs a prediction of every point, so it follows as slow views do. */
export const assessment = computed(() => {
  testRevision.value;
  status.value;
  calmRevision();
  return lab.assessment();
});

export function editTest(edit: TestEdit, gesture?: number): boolean {
  if (options.locked && edit.type !== "draw") return false;
  return batch(() => {
    forgetPoints();
    notice.value = undefined;
    testRevision.value++;
    return change(() => lab.editTest(edit, gesture));
  });
}

let reading: Job | undefined;

/** Takes a second table's rows as the test points. */
export async function openTestFile(file: Blob): Promise<void> {
  if (file.size > limits().bytes) return report({ code: "too_large", limit: limits().bytes });
  reading?.end();
  const [job, scene, { task, classes }] = [new Job(), lab.sceneNumber(), snapshot.value];
  const labels = task.type === "classify" ? classes.map(({ y }) => y) : [];
  const { opening, ...table } = likeTraining();
  const training = { ...table, names: lab.testFacts().names, classes: labels, regression: task.type === "regress" };
  reading = job;
  notice.value = { text: () => t("reading") };
  try {
    const { x1, x2, y, skipped } = await job.run("readTest", [file, opening, training]);
    notice.value = undefined;
    if (scene !== lab.sceneNumber() || !editTest({ type: "load", x1, x2, y })) return;
    notice.value = { text: () => `${t("test.read", x1.length)} ${describeSkipped(skipped)}` };
  } catch (error) {
    reportFailure(error, () => openTestFile(file));
  } finally {
    job.end();
  }
}
