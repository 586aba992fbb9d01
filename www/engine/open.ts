/** Opening examples, links, files and saved work. What was on screen stays on the shelf and can be undone. */

import { batch, signal } from "@preact/signals";
import { limits, type Pick, type SavedView } from "../../build/page/smolab";
import type { Choice, Import } from "../../build/worker/smolab";
import { addressOptions, dialog, notice, options, probe, tool, tryStorage } from "../state";
import { t } from "../text";
import { describeSkipped } from "../text/errors";
import { restoreView } from "../view";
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
      notice.value = undefined;
      playing.value = false;
      easing.value = false;
      probe.value = undefined;
      dialog.value = undefined;
      if (tool.value === "pick") tool.value = options.locked ? "pan" : "positive";
      restoreView(view);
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

/** The link that this tab last opened. */
const TAB_LINK = "smolab.link";

function openAddress(): void {
  const link = addressOptions().get("scene");
  if (link !== null && open(() => lab.openLink(link))) tryStorage(() => sessionStorage.setItem(TAB_LINK, link));
}

/** Whether the tab is coming back to a link that it has worked on since, and not being sent there. */
function isReturning(): boolean {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return (
    arrival?.type !== "navigate" && addressOptions().get("scene") === tryStorage(() => sessionStorage.getItem(TAB_LINK))
  );
}

export async function openAtStart(): Promise<void> {
  const saved = await findSaved();
  const isRestored = saved !== undefined && open(() => lab.openScene(saved.scene), saved.work);
  lab.forgetUndo();
  if (!isRestored || !isReturning()) openAddress();
  if (!isRestored || options.locked) lab.forgetUndo();
  const pageOptions = (): string =>
    ["embed", "lock", "panels", "settings", "lang", "theme"].map((name) => addressOptions().get(name)).join();
  const atStart = pageOptions();
  addEventListener("popstate", () => {
    if (pageOptions() === atStart) return openAddress();
    tryStorage(() => sessionStorage.removeItem(TAB_LINK));
    location.reload();
  });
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
