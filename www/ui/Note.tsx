import { computed, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { snapshot } from "../engine/lab";
import { lessonView } from "../engine/learn";
import { playing } from "../engine/transport";
import { presenting } from "../state";
import { inLanguage, t } from "../text";
import { sources, whatToNotice } from "../text/gallery";
import { noted } from "../view";

type Name = keyof typeof whatToNotice;

const isWatchingSmo = computed(() => !snapshot.value.following || playing.value);

const shownName = computed(() => {
  if (isWatchingSmo.value || presenting.value || lessonView.value) return undefined;
  return (Object.keys(whatToNotice) as Name[]).find((name) => name === noted.value);
});

export const isNoteShown = computed(() => shownName.value !== undefined);

/** What to notice in an example, with the credit if its data are real. */
export function Noticed({ name }: { name: Name }): JSX.Element {
  const source = Object.entries(sources).find(([example]) => name === `example.${example}`)?.[1];
  return (
    <>
      {inLanguage(whatToNotice[name])} {source && <small class="credit">{inLanguage(source.credit)}</small>}
    </>
  );
}

/** The note on the example that was just opened. It goes for good once SMO is being watched. */
export function Note(): JSX.Element | null {
  useSignalEffect(() => {
    if (isWatchingSmo.value) noted.value = undefined;
  });
  if (!shownName.value) return null;
  return (
    <p class="note">
      <b>{t("whatToNotice")}</b> <Noticed name={shownName.value} />
    </p>
  );
}
