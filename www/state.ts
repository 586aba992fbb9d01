/** What the reader has chosen in the page. The scene and the run live in Rust. */

import { batch, computed, effect, signal } from "@preact/signals";
import type { Beat, Language, Light, Marks, Xy } from "../build/page/smolab";

/** Options in the address, after `#` or `?`. */
export function addressOptions(): URLSearchParams {
  return new URLSearchParams(`${location.hash.slice(1)}&${location.search.slice(1)}`);
}

const given = addressOptions();
export const options = {
  embed: given.get("embed") === "1",
  locked: given.get("lock") === "1",
  panels: given.get("panels") !== "0",
  settings: given.get("settings") !== "0",
};

/** Runs a use of the browser's storage, which throws where it is forbidden or full. */
export function tryStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** A choice that the address can force, and that is otherwise remembered once the reader makes it. */
function preference<T extends string>(name: string, values: readonly T[]) {
  const key = `smolab.${name}`;
  const wanted = given.get(name) ?? tryStorage(() => localStorage.getItem(key));
  const chosen = signal(values.find((value) => value === wanted));
  const choose = (value: T): void => {
    chosen.value = value;
    tryStorage(() => localStorage.setItem(key, value));
  };
  return [chosen, choose] as const;
}

function media(query: string) {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

const [chosenLanguage, chooseLanguage] = preference<Language>("lang", ["en", "zh"]);
const [chosenTheme, chooseTheme] = preference("theme", ["light", "dark"]);
const systemDark = media("(prefers-color-scheme: dark)");
const browserLanguage = navigator.languages.find((tag) => /^(en|zh)/i.test(tag))?.startsWith("zh") ? "zh" : "en";

export { chooseLanguage, chooseTheme };
export const language = computed<Language>(() => chosenLanguage.value ?? browserLanguage);
export const dark = computed(() => (chosenTheme.value ? chosenTheme.value === "dark" : systemDark.value));
export const reducedMotion = media("(prefers-reduced-motion: reduce)");
/** Whether the plot is pinned and the rest scrolls in a sheet. www/style/narrow.css has the same query. */
export const isPhone = media("(max-width: 900px), (max-height: 520px)");
/** Whether that sheet has been given most of the screen. */
export const sheetRaised = signal(false);

export const PANELS = ["step", "margin", "kernel", "test", "theory"] as const;
export type Panel = (typeof PANELS)[number];
/** `further` adds points of `furtherClass`. */
export type Tool = "positive" | "negative" | "further" | "erase" | "pick" | "pan";
export type DialogName = "gallery" | "share" | "export" | "help";

export const panel = signal<Panel>("step");
/** The topic last chosen in each panel. A panel without one opens on its first. */
export const chosenTopics = signal<Partial<Record<Panel, string>>>({});

export function openTopic(name: Panel, topic?: string): void {
  batch(() => {
    panel.value = name;
    if (chosenTopics.value[name] !== topic) chosenTopics.value = { ...chosenTopics.value, [name]: topic };
  });
}

/** The parts of the page that a lesson can hide. `more` is the menus of rare tools and options. */
export type Control =
  | ("boundary" | "margins" | "add" | "move" | "erase" | "pick" | "undo" | "clear" | "more")
  | ("reset" | "back" | "play" | "step" | "solve" | "history")
  | ("sentence" | "numbers" | "task" | "c" | "kernel" | "gamma" | "panel" | "tabs");

/** The controls on show, or undefined for all of them. */
export const controlsShown = signal<ReadonlySet<Control> | undefined>(undefined);
export const isShown = (name: Control): boolean => controlsShown.value?.has(name) ?? true;
/** Whether a lesson's question is open, so that nothing may give its answer away. */
export const concealed = signal(false);

export const dialog = signal<DialogName | undefined>(undefined);
export const tool = signal<Tool>(options.locked ? "pan" : "positive");
export const furtherClass = signal(2);
export const spray = signal(false);
export const snap = signal(false);
export const hulls = signal(false);
export const fractions = signal(true);
export const presenting = signal(false);
/** Whether Present has a figure beside the plot. */
export const panelsPresented = signal(options.panels);
export const panelsShown = computed(() => (presenting.value ? panelsPresented.value : options.panels));
/** Present looks the same on every projector: 1.4 times the usual size at 1366×768, and in proportion beyond. */
const fitProjector = (): number => Math.max(1, Math.floor(14 * Math.min(innerWidth / 1366, innerHeight / 768)) / 10);
const projected = signal(fitProjector());
addEventListener("resize", () => {
  projected.value = fitProjector();
});
/** How much larger than usual figures are drawn. */
export const magnification = computed(() => (presenting.value && !isPhone.value ? projected.value : 1));

/** The point under the pointer, in any view. */
export const hovered = signal<number | undefined>(undefined);
/** The point that was tapped, whose card stays open. */
export const selected = signal<number | undefined>(undefined);
export const focus = computed(() => hovered.value ?? selected.value);
export const light = signal<Light | undefined>(undefined);
/** The points picked by hand so far. */
export const picked = signal<number[]>([]);
/** Whether the student works out a picked pair's numbers before it moves. */
export const byHand = signal(false);
export const dragging = signal(false);
export const cursor = signal<Xy | undefined>(undefined);
export const BEATS: Beat[] = ["choose", "bound", "optimise", "clip", "bias"];
/** Whether a step is shown one beat at a time. */
export const slow = signal(false);
export const beat = signal<Beat | undefined>(undefined);

/** Whether the slow mode has yet to show how the step ends. */
export const midStep = computed(() => beat.value !== undefined && beat.value !== "bias");

// Every edit sets `picked` anew, and that alone must not redraw every figure.
const first = computed(() => picked.value[0]);
const second = computed(() => picked.value[1]);

/** What the topics on screen add to the figures. See `useMarks`. */
export const markSources = signal<(() => Partial<Marks>)[]>([]);

export const marks = computed<Marks>(() => {
  const always: Marks = {
    focus: focus.value,
    light: light.value,
    hulls: hulls.value,
    rival: false,
    first: first.value,
    second: second.value,
    cursor: cursor.value,
    beat: beat.value,
  };
  return Object.assign(always, ...markSources.value.map((source) => source()));
});

/** A message at the foot of the page. Its words are functions, so that they follow the language. */
export interface Notice {
  text: () => string;
  error?: boolean;
  action?: { label: () => string; run: () => void };
}

export const notice = signal<Notice | undefined>(undefined);

effect(() => {
  const root = document.documentElement;
  root.lang = language.value === "zh" ? "zh-Hans" : "en";
  root.dataset.theme = dark.value ? "dark" : "light";
  root.classList.toggle("presenting", presenting.value);
  root.style.setProperty("--magnification", String(magnification.value));
});
