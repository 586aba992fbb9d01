/** Keeps this tab's scene on the shelf, and finds it again after a reload. */

import { effect } from "@preact/signals";
import { notice, options, tryStorage } from "../state";
import { t } from "../text";
import { savedView } from "../view";
import { lab, pointCount, version } from "./lab";
import { debounce } from "./pace";
import { allWorks, getScene, putWork, tidy, type Work } from "./shelf";

/** This tab's record, and a copy of its scene that is written at once where the database takes a moment. */
const TAB_WORK = "smolab.work";
const TAB_SCENE = "smolab.scene";
/** From this size, saving takes too long to do in the middle of a drag or Play. */
const LARGE = 5000;

let id: string | undefined;
let parent: string | undefined;
let edited = false;
let dirty = false;
let hasWarned = false;

export function save(): void {
  if (!dirty) return;
  dirty = false;
  id ??= `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
  const [scene, points] = [lab.scene(savedView()), pointCount.peek()];
  const work: Work = { id, parent, time: Date.now(), points, edited };
  tryStorage(() => {
    sessionStorage.removeItem(TAB_SCENE);
    sessionStorage.setItem(TAB_WORK, JSON.stringify(work));
    sessionStorage.setItem(TAB_SCENE, scene);
  });
  putWork(work, scene).catch(() => {
    if (!hasWarned && edited) notice.value = { text: () => t("cannotAutosave"), error: true };
    hasWarned ||= edited;
  });
}

/** Stops saving, because the session can no longer be trusted. */
export function abandonUnsaved(): void {
  dirty = false;
}

/** Leaves the last record as it is, and goes on in a new one: a continuation if `from` is given. */
export function beginWork(from?: Work): void {
  save();
  [id, parent, edited] = [undefined, from?.id, from?.edited ?? false];
}

export function markEdited(): void {
  edited = true;
}

/** This tab's scene from before a reload, or else the newest of any tab. */
export async function findSaved(): Promise<{ work: Work; scene: string } | undefined> {
  if (options.embed) return undefined;
  const own = tryStorage(() => JSON.parse(sessionStorage.getItem(TAB_WORK) ?? "null") as Work | null);
  try {
    const work = own ?? (await allWorks())[0];
    const scene = work && (tryStorage(() => sessionStorage.getItem(TAB_SCENE)) ?? (await getScene(work.id)));
    return work && scene ? { work, scene } : undefined;
  } catch {
    // Without a database there is nothing to restore; saving says so when there is something to lose.
    return undefined;
  }
}

/** Makes the next load start from the welcome scene. What was saved stays on the shelf. */
export function forgetTab(): void {
  tryStorage(() => {
    sessionStorage.removeItem(TAB_SCENE);
    sessionStorage.setItem(TAB_WORK, JSON.stringify({ id: "" }));
  });
}

export function startAutosave(): void {
  if (options.embed) return;
  const isLarge = (): boolean => pointCount.peek() >= LARGE;
  const soon = debounce(
    save,
    () => (isLarge() ? 700 : 150),
    () => (isLarge() ? 30_000 : 2000),
  );
  effect(() => {
    version.value;
    savedView();
    dirty = true;
    soon();
  });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  new Promise((resolve) => setTimeout(resolve, 5000)).then(tidy).catch(() => {});
}
