/** Opening examples, links, files and saved work. What was on screen stays on the shelf and can be undone. */

import { batch, signal } from "@preact/signals";
import { limits, type Pick, type SavedView } from "../../build/page/smolab";
import type { Choice, Import } from "../../build/worker/smolab";
import { addressOptions, beat, dialog, fractions, hulls, notice, options, PANELS, panel, probe, tool } from "../state";
import { t } from "../text";
import { describeSkipped } from "../text/errors";
import { Assistant } from "./assistant";
import { beginWork, findSaved, markEdited, save } from "./autosave";
import { forgetPoints } from "./editing";
import { change, lab, report } from "./lab";
import { getScene, type Work } from "./shelf";
import { easing, playing } from "./transport";

function open(load: () => SavedView | undefined, from?: Work): boolean {
  save();
  return batch(() =>
    change(() => {
      const view = load();
      beginWork(from);
      forgetPoints();
      if (!notice.value?.error) notice.value = undefined;
      playing.value = false;
      easing.value = false;
      beat.value = undefined;
      probe.value = undefined;
      dialog.value = undefined;
      if (tool.value === "pick") tool.value = options.locked ? "pan" : "positive";
      if (!view) return;
      panel.value = PANELS.find((name) => name === view.panel) ?? "step";
      hulls.value = Boolean(view.hulls);
      fractions.value = !view.decimals;
    }),
  );
}

export function openPick(pick: Pick): boolean {
  return !options.locked && open(() => lab.openPick(pick));
}

export async function openWork(work: Work): Promise<void> {
  const scene = await getScene(work.id);
  if (scene) open(() => lab.openScene(scene), work);
}

function openAddress(): void {
  const given = addressOptions();
  const link = given.get("scene");
  if (link === null || !open(() => lab.openLink(link)) || options.embed) return;
  // From here the autosave has the scene, and a reload must not go back to the link.
  const rest = new URLSearchParams(location.hash.slice(1));
  rest.delete("scene");
  history.replaceState(null, "", `${location.pathname}${location.search}${rest.size > 0 ? `#${rest}` : ""}`);
}

export async function openAtStart(): Promise<void> {
  const saved = await findSaved();
  if (saved) open(() => lab.openScene(saved.scene), saved.work);
  lab.forgetUndo();
  openAddress();
  if (!saved || options.locked) lab.forgetUndo();
  const pageOptions = (): string =>
    ["embed", "lock", "panels", "settings", "lang"].map((name) => addressOptions().get(name)).join();
  const atStart = pageOptions();
  addEventListener("hashchange", () => (pageOptions() === atStart ? openAddress() : location.reload()));
}

/** A table that waits for its columns and classes to be chosen. */
export const importing = signal<Import | undefined>(undefined);
let reader: Assistant | undefined;

export function endImport(): void {
  reader?.stop();
  reader = undefined;
  importing.value = undefined;
}

export function acceptImport({ scene, points, skipped, error }: Import): void {
  endImport();
  if (!scene) report(error);
  if (!scene || !open(() => lab.openScene(scene))) return;
  markEdited();
  save();
  notice.value = skipped && { text: () => `${t("readPoints", points)} ${describeSkipped(skipped)}` };
}

async function read(task: (reader: Assistant) => Promise<Import | undefined>): Promise<void> {
  reader ??= new Assistant();
  try {
    const result = await task(reader);
    notice.value = undefined;
    if (result?.preview) importing.value = result;
    else if (result) acceptImport(result);
  } catch (error) {
    endImport();
    report(error);
  }
}

export function openFile(file: Blob): void {
  if (options.locked) return;
  endImport();
  notice.value = { text: () => t("reading") };
  if (file.size > limits().bytes) report({ code: "too_large", limit: limits().bytes });
  else void read((reader) => reader.run("open", file));
}

export function chooseColumns(choice: Choice): void {
  void read((reader) => reader.run("choose", choice));
}
