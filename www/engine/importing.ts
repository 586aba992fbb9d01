/** Reading a file in a worker, with a preview where its columns or classes must be chosen. */

import { signal } from "@preact/signals";
import { limits } from "../../build/page/smolab";
import type { Choice, Import } from "../../build/worker/smolab";
import { notice, options } from "../state";
import { t } from "../text";
import { describeSkipped } from "../text/errors";
import { Job, reportFailure } from "./jobs";
import { report } from "./lab";
import { openImported } from "./open";

/** A table that waits for its columns and classes to be chosen. */
export const importing = signal<Import | undefined>(undefined);
/** The choice that has been asked for and not yet read. The preview on show is then out of date. */
export const awaitedChoice = signal<Choice | undefined>(undefined);
let reading: { job: Job; file: Blob } | undefined;

export function endImport(): void {
  reading?.job.end();
  reading = undefined;
  importing.value = undefined;
  awaitedChoice.value = undefined;
}

export function acceptImport({ scene, points, skipped, error }: Import): void {
  endImport();
  if (!scene) report(error);
  if (!scene || !openImported(scene)) return;
  notice.value = skipped && { text: () => `${t("readPoints", points)} ${describeSkipped(skipped)}` };
}

function show(result: Import | undefined): void {
  notice.value = undefined;
  if (result?.preview) importing.value = result;
  else if (result) acceptImport(result);
}

function fail(error: unknown): void {
  const file = reading?.file;
  endImport();
  reportFailure(error, () => file && openFile(file));
}

export function openFile(file: Blob): void {
  if (options.locked) return;
  endImport();
  if (file.size > limits().bytes) {
    report({ code: "too_large", limit: limits().bytes });
    return;
  }
  notice.value = { text: () => t("reading") };
  reading = { job: new Job(), file };
  reading.job.run("open", [file]).then(show, fail);
}

/** Changes part of the choice, on top of any change that is still being read. */
export function chooseColumns(part: Partial<Choice>): void {
  const before = awaitedChoice.value ?? importing.value?.preview?.choice;
  if (!before) return;
  const choice = { ...before, ...part };
  awaitedChoice.value = choice;
  reading?.job.run("choose", [choice]).then((result) => {
    if (awaitedChoice.value !== choice) return;
    awaitedChoice.value = undefined;
    show(result);
  }, fail);
}
