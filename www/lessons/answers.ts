/** What the student has answered, kept in the browser with a key for each card, so that two tabs lose nothing. */

import { signal } from "@preact/signals";
import { tryStorage } from "../state";

export interface Attempt {
  /** The numbers as typed. */
  typed: string[];
  /** The option or the points chosen, from 0. */
  chosen: number[];
  /** Whether the answer has been checked since it last changed. */
  isChecked: boolean;
  tries: number;
  hints: number;
  /** `read` is for a card that asks nothing. */
  outcome?: "right" | "shown" | "read";
}

const PREFIX = "smolab.answers.";
const FRESH: Attempt = { typed: [], chosen: [], isChecked: false, tries: 0, hints: 0 };

/** Stands in for the storage where that is forbidden or full. */
const known = new Map<string, Attempt>();
const changes = signal(0);

addEventListener("storage", ({ key }) => {
  if (key !== null && !key.startsWith(PREFIX)) return;
  if (key === null) known.clear();
  else known.delete(key);
  changes.value++;
});

const keyOf = (lesson: string, card: number): string => `${PREFIX}${lesson}.${card}`;

export function attemptAt(lesson: string, card: number): Attempt {
  changes.value;
  const key = keyOf(lesson, card);
  const attempt = known.get(key) ?? { ...FRESH, ...tryStorage(() => JSON.parse(localStorage.getItem(key) ?? "{}")) };
  known.set(key, attempt);
  return attempt;
}

export function amend(lesson: string, card: number, change: Partial<Attempt>): void {
  const [key, attempt] = [keyOf(lesson, card), { ...attemptAt(lesson, card), ...change }];
  known.set(key, attempt);
  tryStorage(() => localStorage.setItem(key, JSON.stringify(attempt)));
  changes.value++;
}

export function forgetAnswers(lesson: string, cards: number): void {
  for (let card = 0; card < cards; card++) amend(lesson, card, { ...FRESH, outcome: undefined });
}
