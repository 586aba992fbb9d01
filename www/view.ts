/** What the page shows, as scene files, links and autosaves hold it. */

import { batch, type Signal, signal } from "@preact/signals";
import type { SavedView } from "../build/page/smolab";
import { BEATS, beat, chosenTopics, fractions, hulls, openTopic, PANELS, type Panel, panel, slow } from "./state";

/** Where the panels of the first release are now. */
const FORMER_PANELS = new Map<string | undefined, [Panel, string]>([
  ["points", ["step", "points"]],
  ["derivation", ["theory", "derivation"]],
  ["compare", ["step", "rules"]],
]);

interface Feature {
  /** Undefined while the value is the initial one, which keeps links short. */
  save(): unknown;
  restore(saved: unknown): void;
}

const features = new Map<string, Feature>();

/**
 * A signal that is saved with the scene under `key`, and returns to `initial` when another scene opens.
 * Its values are plain JSON. Anyone can write a link, so `isValid` must check all that the feature relies on.
 */
export function viewSignal<T>(key: string, initial: T, isValid: (saved: unknown) => boolean): Signal<T> {
  const state = signal(initial);
  features.set(key, {
    save: () => (JSON.stringify(state.value) === JSON.stringify(initial) ? undefined : state.value),
    restore(saved) {
      state.value = saved !== undefined && isValid(saved) ? (saved as T) : initial;
    },
  });
  return state;
}

export const isBoolean = (saved: unknown): boolean => typeof saved === "boolean";

export const isNumbers =
  (count: number) =>
  (saved: unknown): boolean =>
    Array.isArray(saved) && saved.length === count && saved.every(Number.isFinite);

/** The example whose points are on screen untouched, so that the page can say what to notice in it. */
export const noted = viewSignal<string | undefined>("example", undefined, (saved) => typeof saved === "string");
// The page starts on this one, and whatever is opened next sets it anew.
noted.value = "example.welcome";

export function savedView(): SavedView {
  const remembered = JSON.stringify(Object.fromEntries([...features].map(([key, { save }]) => [key, save()])));
  return {
    panel: panel.value,
    topic: chosenTopics.value[panel.value],
    features: remembered === "{}" ? undefined : remembered,
    hulls: hulls.value,
    decimals: !fractions.value,
    beat: slow.value ? (beat.value ?? "bias") : undefined,
  };
}

function parseFeatures(text: string | undefined): Record<string, unknown> {
  try {
    return Object(JSON.parse(text ?? "{}"));
  } catch {
    // The scene matters more than how it was being looked at.
    return {};
  }
}

/** Shows a scene as it was saved. One that has no view keeps the open panel, with every feature as new. */
export function restoreView(view: SavedView | undefined): void {
  batch(() => {
    const remembered = parseFeatures(view?.features);
    for (const [key, { restore }] of features) restore(remembered[key]);
    beat.value = BEATS.find((name) => name === view?.beat);
    if (!view) return;
    const known = PANELS.find((name) => name === view.panel);
    const [name, topic] = known ? [known, view.topic] : (FORMER_PANELS.get(view.panel) ?? ["step" as const]);
    openTopic(name, topic);
    hulls.value = Boolean(view.hulls);
    fractions.value = !view.decimals;
    slow.value = Boolean(view.beat);
  });
}
