/** Where the course joins the page. */

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { dialog } from "../state";

/** What fills the region named Lesson, above the panel. Without it there is no such region. */
export const lessonView = signal<ComponentType | undefined>(undefined);

/** Whether the Learn button calls attention to itself, as on a first visit. */
export const invitesToLearn = signal(false);

/** What the Learn button does. */
export function learn(): void {
  dialog.value = "help";
}

/** What Share opens instead of the scene's own dialog. */
export const lessonShare = signal<ComponentType | undefined>(undefined);
/** What a clicker's two buttons do instead of Step and Back. */
export const clicker = signal<((by: 1 | -1) => void) | undefined>(undefined);
