/** The lesson file. Links and drafts hold the same JSON, and docs/lessons.md describes it. */

import * as v from "valibot";

export const VERSION = 1;
/** A week's lectures take about 60 cards, and a card with a classroom scene about 2 KB. */
export const LIMITS = { cards: 100, options: 6, hints: 5, characters: 2000, bytes: 5_000_000 };

/** The parts of the page that a card can show. */
export const PARTS = [
  ...(["boundary", "margins", "sentence", "numbers", "panel", "tabs"] as const),
  ...(["add", "move", "erase", "undo", "clear", "more", "task", "c", "kernel", "gamma"] as const),
  ...(["pick", "reset", "back", "step", "play", "solve", "history"] as const),
] as const;

/** The derivation's equations, which a card shows with the scene's own numbers. */
export const FORMULAS = [
  ...(["objective", "constraint", "lagrangian", "duality", "weights", "balance", "dual"] as const),
  ...(["outside", "on_margin", "at_c", "violating", "pair", "soft", "kernel"] as const),
] as const;

/** A quantity, a comparison and a number, as in `margin < 2`. */
export const CONDITION = /^([\w ]+?) (<=|>=|<|>|=) (-?[\d.]+)$/;

const list = <Item extends v.GenericSchema>(item: Item, least: number, most: number) =>
  v.pipe(v.array(item), v.minLength(least), v.maxLength(most));
const words = v.pipe(v.string(), v.maxLength(LIMITS.characters));
const count = v.pipe(v.number(), v.integer(), v.minValue(1));
const parts = v.optional(list(v.picklist(PARTS), 0, PARTS.length));

/** One text for every reader, or English and then Chinese. */
const text = v.union([words, v.strictTuple([words, words])]);

const goal = v.variant("type", [
  v.object({
    type: v.literal("choice"),
    options: list(v.object({ text, right: v.optional(v.boolean()), why: v.optional(text) }), 2, LIMITS.options),
  }),
  v.object({ type: v.literal("points"), which: v.picklist(["support", "outside", "at_c", "violating"]) }),
  v.object({ type: v.literal("numbers"), ask: list(words, 1, 8), atOptimum: v.optional(v.boolean()) }),
  v.object({ type: v.literal("step"), pair: v.strictTuple([count, count]) }),
  v.object({ type: v.literal("optimum"), steps: count }),
  v.object({ type: v.literal("reach"), when: list(v.pipe(words, v.regex(CONDITION)), 1, 8), nudge: v.optional(text) }),
]);

const card = v.object({
  /** A scene file, with its run and view. Rust checks it. */
  scene: v.looseObject({}),
  text,
  formulas: v.optional(list(v.picklist(FORMULAS), 0, 4)),
  /** The points that the plot numbers, from 1. */
  points: v.optional(list(count, 0, 40)),
  show: parts,
  reveal: parts,
  goal: v.optional(goal),
  hints: v.optional(list(text, 0, LIMITS.hints)),
  after: v.optional(text),
});

const lesson = v.object({ lesson: v.literal(VERSION), title: text, cards: list(card, 0, LIMITS.cards) });

export type Text = v.InferOutput<typeof text>;
export type Goal = v.InferOutput<typeof goal>;
export type Card = v.InferOutput<typeof card>;
export type Lesson = v.InferOutput<typeof lesson>;
export type Part = (typeof PARTS)[number];
export type GoalOf<Type extends Goal["type"]> = Extract<Goal, { type: Type }>;

/** Why a text is not a lesson. `card` counts from 1. */
export type Flaw =
  { code: "too_large" } | { code: "newer"; version: number } | { code: "malformed"; place: string; detail: string };

/** Keys that the format does not know are dropped. */
export function parseLesson(json: string): Lesson | Flaw {
  if (json.length > LIMITS.bytes) return { code: "too_large" };
  let data: { lesson?: unknown } | null;
  try {
    data = JSON.parse(json);
  } catch (error) {
    return { code: "malformed", place: "JSON", detail: (error as SyntaxError).message };
  }
  if (typeof data?.lesson === "number" && data.lesson > VERSION) return { code: "newer", version: data.lesson };
  const read = v.safeParse(lesson, data, { abortEarly: true });
  if (read.success) return read.output;
  const [issue] = read.issues;
  return { code: "malformed", place: v.getDotPath(issue) ?? "JSON", detail: issue.message.slice(0, 200) };
}

/** Whether a goal is a question with an answer to give, and not something to do in the lab. */
export const isQuestion = (goal: Goal | undefined): boolean =>
  goal !== undefined && goal.type !== "reach" && goal.type !== "optimum";

/** What a card shows when it does not say: nothing that gives its answer away. */
function safeParts(goal: Goal | undefined): readonly Part[] {
  if (goal?.type === "step") return ["boundary", "margins"];
  if (goal?.type === "optimum") return ["boundary", "margins", "pick", "back", "reset", "numbers"];
  return isQuestion(goal) ? [] : PARTS;
}

/** The parts of the page on show, before and after the card's goal is met or its answer shown. */
export function partsShown({ show, reveal, goal }: Card, isSettled: boolean): Set<Part> {
  const later = reveal ?? (show ? [] : PARTS);
  return new Set([...(show ?? safeParts(goal)), ...(isSettled ? later : [])]);
}

/** A short name for a lesson's content: its length and its FNV-1a hash. */
export function fingerprintOf(json: string): string {
  let hash = 0x811c9dc5;
  for (let k = 0; k < json.length; k++) hash = Math.imul(hash ^ json.charCodeAt(k), 0x01000193);
  return `${json.length.toString(36)}-${(hash >>> 0).toString(36)}`;
}
