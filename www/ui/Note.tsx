import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { snapshot } from "../engine/lab";
import { lessonView } from "../engine/learn";
import { playing } from "../engine/transport";
import { presenting } from "../state";
import { inLanguage, t } from "../text";
import { whatToNotice } from "../text/gallery";
import { noted } from "../view";

/** The note gives way to a lesson, and once SMO is being watched. */
const note = computed(() => {
  const isWatching = !snapshot.value.following || playing.value || presenting.value || lessonView.value;
  return isWatching ? undefined : Object.entries(whatToNotice).find(([name]) => name === noted.value)?.[1];
});

export const isNoteShown = computed(() => note.value !== undefined);

/** What to notice in the example that was just opened. */
export function Note(): JSX.Element | null {
  if (!note.value) return null;
  return (
    <p class="note">
      <b>{t("whatToNotice")}</b> {inLanguage(note.value)}
    </p>
  );
}
