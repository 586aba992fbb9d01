/** Reading a file in a worker. Its sheet, encoding, columns and classes can be chosen first, and again afterwards. */

import { batch, signal } from "@preact/signals";
import { limits } from "../../build/page/smolab";
import type { Choice, Columns, Imported, Opening, Request } from "../../build/worker/smolab";
import { language, notice, options } from "../state";
import { t } from "../text";
import { describeSkipped, inWords } from "../text/errors";
import { Job, reportFailure } from "./jobs";
import { lab, report } from "./lab";
import { openLesson } from "./learn";
import { openImported } from "./open";

/** How many unused columns are named. */
const MAX_NAMED = 6;

/** What the dialog shows. It is out of date while `awaited` is set. */
export const importing = signal<Imported | undefined>(undefined);
/** The request that the pickers show: the newest, as completed by the reader once it has answered. */
export const request = signal<Request>({ opening: {}, choice: {} });
export const awaited = signal(false);
/** The last table that was opened, and how. */
export const lastTable = signal<{ file: Blob; request: Request } | undefined>(undefined);
let reading: { job: Job; file: Blob } | undefined;

/** The user's locale with its likeliest region, which says what legacy encoding to expect. */
function userLocale(): string {
  const tag = language.value === "zh" && !navigator.language.startsWith("zh") ? "zh" : navigator.language;
  try {
    return new Intl.Locale(tag).maximize().toString();
  } catch {
    // Some browsers pass on a system locale that is no language tag, such as `en-US@posix`.
    return tag;
  }
}

/** The last import: the scene that it made, and the columns and encoding that it was read by. */
let trained: { scene: number; columns: Columns; encoding: string | undefined } | undefined;

/** How to read a table of test points for the scene on screen: like its own table, if it came from one. */
export function likeTraining(): { opening: Opening; columns?: Columns } {
  const own = trained?.scene === lab.sceneNumber() ? trained : undefined;
  return { opening: { locale: userLocale(), encoding: own?.encoding }, ...(own && { columns: own.columns }) };
}

export function endImport(): void {
  reading?.job.end();
  reading = undefined;
  importing.value = undefined;
  awaited.value = false;
}

/** What was read, and everything that was left out or guessed. */
export function describeImport({ points, skipped, origin, lone, columns: { unused } }: Imported): string {
  const named = unused.slice(0, MAX_NAMED).join(", ");
  const parts = [
    t("readPoints", points),
    describeSkipped(skipped),
    lone && t("loneClass", ...lone),
    unused.length > 0 &&
      t("unusedColumns", unused.length > MAX_NAMED ? t("andMore", named, unused.length - MAX_NAMED) : named),
    origin.sheets.length > 1 && t("readSheet", origin.sheet ?? "", origin.sheets.length),
    origin.encoding && !origin.encoding.startsWith("UTF") && t("readEncoding", origin.encoding),
  ];
  return parts.filter(Boolean).join(" ");
}

export function acceptImport(result: Imported): void {
  const { scene, error, preview } = result;
  const table = preview && reading && { file: reading.file, request: request.value };
  endImport();
  const action = table && { label: () => t("changeImport"), run: () => read(table.file, table.request, true) };
  if (error) notice.value = { text: () => inWords(error), error: true, action };
  if (!scene || !openImported(scene)) return;
  lastTable.value = table;
  trained = table && { scene: lab.sceneNumber(), columns: result.columns, encoding: table.request.opening.encoding };
  notice.value = table && { text: () => describeImport(result), action };
}

/** Sends the present request. Only the answer to the newest one counts. */
function send(task: "open" | "choose", wantsDialog: boolean): void {
  if (!reading) return;
  const [{ job, file }, asked] = [reading, request.value];
  const receive = (result: Imported): void => {
    if (request.value !== asked) return;
    if (result.error?.code === "lesson") {
      endImport();
      void openLesson(result.error.text);
      return;
    }
    if (result.error?.code === "choose_header") {
      changeOpening({ header: true });
      return;
    }
    batch(() => {
      notice.value = undefined;
      awaited.value = false;
      if (result.preview) request.value = { ...asked, choice: result.preview.choice };
      if (!wantsDialog && !result.guessed) return acceptImport(result);
      // A sheet or an encoding that gives no table must leave the pickers that lead back from it.
      importing.value = result.preview ? result : { ...result, origin: importing.value?.origin ?? result.origin };
    });
  };
  const fail = (error: unknown): void => {
    endImport();
    reportFailure(error, () => read(file, asked, wantsDialog));
  };
  awaited.value = true;
  (task === "open" ? job.run(task, [file, asked]) : job.run(task, [asked])).then(receive, fail);
}

function read(file: Blob, how: Request, wantsDialog: boolean): void {
  if (options.locked) return;
  endImport();
  notice.value = { text: () => t("reading") };
  reading = { job: new Job(), file };
  request.value = { ...how };
  send("open", wantsDialog);
}

export function openFile(file: Blob): void {
  if (file.size <= limits().bytes) read(file, { opening: { locale: userLocale() }, choice: {} }, false);
  else if (!options.locked) report({ code: "too_large", limit: limits().bytes });
}

/** Brings the dialog back for the last table. */
export function reopenTable(): void {
  if (lastTable.value) read(lastTable.value.file, lastTable.value.request, true);
}

/** Changes part of the request, on top of any change that is still being read. */
export function changeRequest(part: Partial<Request>): void {
  request.value = { ...request.value, ...part };
  send("choose", true);
}

export function changeChoice(part: Choice): void {
  changeRequest({ choice: { ...request.value.choice, ...part } });
}

/** Another sheet, encoding or header has other names, so the columns are chosen afresh. */
export function changeOpening(part: Opening): void {
  changeRequest({ opening: { ...request.value.opening, ...part }, choice: {} });
}
