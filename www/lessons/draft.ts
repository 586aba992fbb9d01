/** The lesson being written. It is saved on the shelf like any other work. */

import { signal } from "@preact/signals";
import { debounce } from "../engine/pace";
import { type Draft, saveDraft, type Work } from "../engine/shelf";
import { notice, tryStorage } from "../state";
import { type Card, fingerprintOf, type Lesson, LIMITS, parseLesson } from "./format";
import { say } from "./words";

export const DRAFT_KIND = "lesson";
/** This tab's draft and its text, which are written at once where the database takes a moment. */
const TAB_DRAFT = "smolab.draft";
/** Typing is saved when it pauses this long, and at least this often. */
const [QUIET_MS, LONGEST_MS] = [200, 2000];
/** How many changes of the cards can be undone. */
const UNDO_DEPTH = 50;

export const draft = signal<Lesson | undefined>(undefined);
/** The lesson before each addition, deletion or move of a card. Text boxes have an undo of their own. */
export const earlier = signal<Lesson[]>([]);
let stored: Draft = {};
let isDirty = false;

function keepInTab(): void {
  tryStorage(() => {
    sessionStorage.removeItem(TAB_DRAFT);
    sessionStorage.setItem(TAB_DRAFT, JSON.stringify({ stored, text: JSON.stringify(draft.peek()) }));
  });
}

export function saveNow(): void {
  if (!isDirty) return;
  isDirty = false;
  const text = JSON.stringify(draft.peek());
  saveDraft(stored, text, { kind: DRAFT_KIND, fingerprint: fingerprintOf(text) }).catch(() => {
    notice.value = { text: () => say("cannotSave"), error: true };
  });
  keepInTab();
}

const saveSoon = debounce(
  saveNow,
  () => QUIET_MS,
  () => LONGEST_MS,
);
addEventListener("pagehide", saveNow);
document.addEventListener("visibilitychange", saveNow);

/** Nothing goes on the shelf until it is changed. */
export function beginDraft(lesson: Lesson, work?: Work): void {
  saveNow();
  [stored, draft.value, earlier.value] = [{ work }, lesson, []];
  keepInTab();
}

/** Finds this tab's draft again after a reload, and says whether there is one. */
export function resumeDraft(): boolean {
  const kept = draft.peek() ? undefined : tryStorage(() => JSON.parse(sessionStorage.getItem(TAB_DRAFT) ?? "null"));
  const lesson = kept && parseLesson(kept.text);
  if (lesson && !("code" in lesson)) [stored, draft.value] = [kept.stored, lesson];
  return draft.peek() !== undefined;
}

/** Makes a change unless it would take the lesson past its limits, and says whether it did. */
export function revise(change: Partial<Lesson>, isUndoable = false): boolean {
  const before = draft.peek();
  if (!before) return false;
  const lesson = { ...before, ...change };
  if (lesson.cards.length > LIMITS.cards || JSON.stringify(lesson).length > LIMITS.bytes) {
    notice.value = { text: () => say("flaw.too_large", LIMITS.cards, LIMITS.bytes / 1e6), error: true };
    return false;
  }
  // Undoing across later typing would lose it.
  earlier.value = isUndoable ? [...earlier.peek(), before].slice(-UNDO_DEPTH) : [];
  [draft.value, isDirty] = [lesson, true];
  saveSoon();
  return true;
}

export function reviseCard(place: number, change: Partial<Card>, isUndoable = false): boolean {
  const cards = draft.peek()?.cards ?? [];
  return revise({ cards: cards.map((card, other) => (other === place ? { ...card, ...change } : card)) }, isUndoable);
}

export function undoRevision(): void {
  const history = earlier.peek();
  const last = history.at(-1);
  if (last && revise(last)) earlier.value = history.slice(0, -1);
}
