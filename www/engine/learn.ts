/** Where the lessons join the page. They are loaded when first wanted, and then fill these signals. */

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { addressOptions, notice, options, tryStorage } from "../state";
import { t } from "../text";

/** Set once the reader has opened a lesson or been invited to, so that only a first visit invites. */
const INVITED = "smolab.invited";

/** What fills the region named Lesson, above the panel. Without it there is no such region. */
export const lessonView = signal<ComponentType | undefined>(undefined);
/** What Share opens instead of the scene's own dialog. */
export const lessonShare = signal<ComponentType | undefined>(undefined);
/** What a clicker's two buttons do instead of Step and Back. */
export const clicker = signal<((by: 1 | -1) => void) | undefined>(undefined);
/** Whether the Learn button calls attention to itself. */
export const invitesToLearn = signal(false);

type Lessons = typeof import("../lessons");

async function withLessons(use: (lessons: Lessons) => void): Promise<void> {
  invitesToLearn.value = false;
  const lessons = await import("../lessons").catch(() => {
    // A browser does not fetch a module again once that has failed.
    const action = { label: () => t("reloadPage"), run: () => location.reload() };
    notice.value = { text: () => t("cannotLoadLessons"), error: true, action };
  });
  if (lessons) use(lessons);
}

/** Opens the list of lessons, or a built-in one by its name. */
export const learn = (name = "contents"): Promise<void> => withLessons(({ show }) => show(name));

/** Opens the text of a lesson file. */
export const openLesson = (text: string): Promise<void> => withLessons(({ openText }) => openText(text));

/** Opens the lesson in the address, now and whenever that changes. */
export async function followLessons(): Promise<void> {
  const follow = async (): Promise<void> => {
    if (lessonView.peek() || addressOptions().has("lesson")) await withLessons((lessons) => lessons.follow());
  };
  if (!options.embed && !options.locked) {
    invitesToLearn.value = !tryStorage(() => localStorage.getItem(INVITED));
    tryStorage(() => localStorage.setItem(INVITED, "1"));
  }
  addEventListener("hashchange", follow);
  await follow();
}
