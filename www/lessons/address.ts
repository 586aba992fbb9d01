/**
 * What `#lesson=` opens: the number or name of one of ours, a packed lesson, `contents`, `edit`, or `file` and
 * `draft` for a lesson that this tab holds. `card=` counts from 1. The address is the only record of where the
 * reader is, so a reload and the browser's Back need nothing more.
 */

import { batch, signal } from "@preact/signals";
import { sceneFault, unpackLink } from "../../build/page/smolab";
import { addressOptions, notice, tryStorage } from "../state";
import { inWords, isRefusal } from "../text/errors";
import { lessonOf } from "./course";
import { resumeDraft } from "./draft";
import { fingerprintOf, type Lesson, LIMITS, parseLesson, VERSION } from "./format";
import { now, play, stop } from "./player";
import { say } from "./words";

/** The text of the lesson that was opened from a file or is being tried out. */
const TAB_LESSON = "smolab.lesson";

export type Screen = "contents" | "edit" | "play";
export const screen = signal<Screen | undefined>(undefined);

interface Found {
  id: string;
  lesson: Lesson;
}

/** The lesson last read, which the next card need not read again. */
let last: (Found & { source: string }) | undefined;
/** Stands in for the tab's storage where that is forbidden or full. */
let heldText: string | undefined;

function refuse(text: () => string): undefined {
  notice.value = { text, error: true };
}

/** Reads a lesson and every scene in it, or says what is wrong. */
function read(json: string): Found | undefined {
  const lesson = parseLesson(json);
  if ("code" in lesson) {
    const values =
      lesson.code === "malformed"
        ? [lesson.place, lesson.detail]
        : lesson.code === "newer"
          ? [lesson.version]
          : [LIMITS.cards, LIMITS.bytes / 1e6];
    return refuse(() => say(`flaw.${lesson.code}`, ...values));
  }
  for (const [place, { scene }] of lesson.cards.entries()) {
    const fault = sceneFault(JSON.stringify(scene));
    if (isRefusal(fault)) return refuse(() => say("flaw.scene", place + 1, inWords(fault)));
  }
  return { id: fingerprintOf(JSON.stringify(lesson)), lesson };
}

function unpack(text: string): Found | undefined {
  try {
    return read(unpackLink(text, VERSION));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return refuse(() => inWords(error));
  }
}

function find(source: string): Found | undefined {
  if (/^\d+\../.test(source)) return unpack(source);
  if (source === "file" || source === "draft") {
    const text = heldText ?? tryStorage(() => sessionStorage.getItem(TAB_LESSON));
    return text ? read(text) : refuse(() => say("flaw.gone"));
  }
  const lesson = lessonOf(source);
  return lesson ? { id: source, lesson } : refuse(() => say("flaw.unknown", source.slice(0, 20)));
}

/** Shows what the address asks for. */
export function follow(): void {
  const source = addressOptions().get("lesson");
  const isPlayed = source !== null && source !== "contents" && source !== "edit";
  const found = isPlayed ? (last?.source === source ? last : find(source)) : undefined;
  batch(() => {
    if (!found || source === null) {
      stop();
      screen.value = source === null ? undefined : source === "edit" && resumeDraft() ? "edit" : "contents";
      return;
    }
    last = { ...found, source };
    const wanted = Math.trunc(Number(addressOptions().get("card"))) || 1;
    const place = Math.min(Math.max(wanted - 1, 0), found.lesson.cards.length);
    screen.value = "play";
    if (now.peek()?.id !== found.id || now.peek()?.place !== place)
      play(found.id, found.lesson, place, () => show(undefined));
  });
}

/** Changes the address and follows it. Entering the lessons is one entry of the browser's history, however many cards follow. */
export function show(source: string | undefined, card = 0): void {
  const given = new URLSearchParams(location.hash.slice(1));
  const isEntering = !given.has("lesson");
  for (const name of ["scene", "lesson", "card"]) given.delete(name);
  if (source !== undefined) given.set("lesson", source);
  if (card > 0) given.set("card", String(card + 1));
  const address = Object.assign(new URL(location.href), { hash: String(given) });
  history[isEntering ? "pushState" : "replaceState"](history.state, "", address);
  follow();
}

export const goToCard = (place: number): void => show(addressOptions().get("lesson") ?? undefined, place);

/** Whether the lesson being played is the editor's draft. */
export const isRehearsal = (): boolean => addressOptions().get("lesson") === "draft";

export const leave = (): void => show(isRehearsal() ? "edit" : undefined);

/** Plays a lesson that has no address of its own. One that cannot be read changes nothing. */
export function openText(text: string, source: "file" | "draft" = "file"): void {
  const found = read(text);
  if (!found) return;
  [heldText, last] = [text, { ...found, source }];
  tryStorage(() => {
    sessionStorage.removeItem(TAB_LESSON);
    sessionStorage.setItem(TAB_LESSON, text);
  });
  show(source);
}
