/** Keeps each scene of this tab on the shelf, and finds the last one again after a reload. */

import { effect } from "@preact/signals";
import { notice, options, tryStorage } from "../state";
import { t } from "../text";
import { savedView } from "../view";
import { lab, pointCount, version } from "./lab";
import { migrateShelf } from "./migrate";
import { debounce } from "./pace";
import { allWorks, type Draft, deleteWorks, readWork, refreshWork, saveDraft, type Work } from "./shelf";

/** This tab's draft, and a copy of its scene that is written at once where the database takes a moment. */
const TAB_DRAFT = "smolab.work";
const TAB_SCENE = "smolab.scene";
/** From this size, saving takes too long to do in the middle of a drag or Play. */
const LARGE = 5000;
/** How many scenes that were only looked at are kept, for a reload and the browser's Back. */
const SPARE_RECORDS = 12;

/** A scene that has been on screen, and the fingerprint that it had when it was last opened or saved. */
interface Held {
  draft: Draft;
  fingerprint?: string;
}

/** By the scene's number, which Undo and Redo bring back with it. */
const held = new Map<number, Held>();
let isDirty = false;
let pauses = 0;
let hasWarned = false;

/** Notes that the scene on screen has just been opened: from the shelf, or as new work if it `isImported`. */
export function noteOpened(draft: Draft = {}, isImported = false): void {
  held.set(lab.sceneNumber(), { draft, fingerprint: isImported ? undefined : lab.fingerprint() });
  isDirty = true;
}

export const workOnScreen = (): Work | undefined => (pauses > 0 ? undefined : held.get(lab.sceneNumber())?.draft.work);
export const isAutosavePaused = (): boolean => pauses > 0;

function keepInTab(draft: Draft, text: string): void {
  tryStorage(() => {
    sessionStorage.removeItem(TAB_SCENE);
    sessionStorage.setItem(TAB_DRAFT, JSON.stringify(draft));
    sessionStorage.setItem(TAB_SCENE, text);
  });
}

/** Must be called before the scene on screen gives way to another. */
export function save(): void {
  if (!isDirty || pauses > 0 || options.embed) return;
  isDirty = false;
  const scene = held.get(lab.sceneNumber()) ?? { draft: {} };
  held.set(lab.sceneNumber(), scene);
  const [text, fingerprint, points] = [lab.scene(savedView()), lab.fingerprint(), pointCount.peek()];
  const isChanged = scene.fingerprint !== fingerprint;
  scene.fingerprint = fingerprint;
  const { draft } = scene;
  const kind = isChanged ? "scene" : (draft.work?.kind ?? "viewed");
  const stored =
    draft.work && !isChanged && !draft.replaces
      ? refreshWork(draft.work, text)
      : saveDraft(draft, text, { kind, fingerprint, points });
  keepInTab(draft, text);
  stored.then(
    () => draft.work === workOnScreen() && tryStorage(() => sessionStorage.setItem(TAB_DRAFT, JSON.stringify(draft))),
    () => {
      if (hasWarned || kind !== "scene" || points === 0) return;
      hasWarned = true;
      notice.value = { text: () => t("cannotAutosave"), error: true };
    },
  );
}

/** Saves, and then saves nothing until the result is called. By then the same `Lab` must be back. */
export function pauseAutosave(): () => void {
  save();
  pauses++;
  let isOver = false;
  return () => {
    if (!isOver) pauses--;
    isOver = true;
  };
}

/** Stops saving for good, because the session can no longer be trusted. */
export function abandonUnsaved(): void {
  pauses = Number.POSITIVE_INFINITY;
}

export interface Saved {
  draft: Draft;
  text: string;
}

/** A record, or what has become of it since. */
export async function findLatest({ id, line }: Pick<Work, "id" | "line">): Promise<Saved | undefined> {
  const works = await allWorks();
  const work = works.find((each) => each.id === id) ?? works.find((each) => each.line === line);
  const text = work && (await readWork(work.id));
  return text ? { draft: { work }, text } : undefined;
}

/** This tab's scene from before a reload, or else the newest of any tab. */
export async function findSaved(): Promise<Saved | undefined> {
  if (options.embed) return undefined;
  // The first release kept the record's id here.
  const own: (Draft & { id?: string }) | null = tryStorage(() =>
    JSON.parse(sessionStorage.getItem(TAB_DRAFT) ?? "null"),
  );
  const text = tryStorage(() => sessionStorage.getItem(TAB_SCENE));
  // Without a database there is nothing to move or restore; saving says so when there is something to lose.
  await migrateShelf().catch(() => {});
  if (own?.work && text) return { draft: own, text };
  const fromShelf = async (): Promise<Saved | undefined> => {
    const former = own?.id ? { id: own.id, line: own.id } : undefined;
    const work = own ? (own.work ?? former) : (await allWorks()).find(({ points }) => points !== undefined);
    return work && findLatest(work);
  };
  return fromShelf().catch(() => undefined);
}

/** Makes the next load start from the welcome scene. What was saved stays on the shelf. */
export function forgetTab(): void {
  keepInTab({}, "");
}

/** Deletes the oldest of the records that hold nothing to lose. */
async function tidy(): Promise<void> {
  const spare = (await allWorks()).filter(({ kind, points }) => kind === "viewed" || points === 0);
  await deleteWorks(spare.slice(SPARE_RECORDS));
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
    isDirty = true;
    soon();
  });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  new Promise((resolve) => setTimeout(resolve, 5000)).then(tidy).catch(() => {});
}
