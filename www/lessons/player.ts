/** Playing a lesson: which card is open, what the page shows for it, and when its goal is met. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Marks } from "../../build/page/smolab";
import { bringBack, setAside, showScene } from "../engine/aside";
import { forgetPoints } from "../engine/editing";
import { lab, snapshot } from "../engine/lab";
import { openImported } from "../engine/open";
import { calmRevision } from "../engine/pace";
import { back, control, playing, step } from "../engine/transport";
import { concealed, controlsShown, markSources, midStep, panel, selected, type Tool, tool, tryStorage } from "../state";
import { savedView } from "../view";
import { type Attempt, amend, attemptAt } from "./answers";
import { type Card, isQuestion, type Lesson, type Part, partsShown } from "./format";
import { AnswerKey, hasAnswer, isAboutOptimum, isReached, markAnswer } from "./marking";

/** A clicker takes this many of a card's steps before it goes on, so that a long run does not trap the lecturer. */
const CLICKER_STEPS = 8;
/** The scene of the open card as the student has left it, for a reload. */
const TAB_CARD = "smolab.card";

export interface Playing {
  /** Names the lesson's answers in the storage. */
  id: string;
  lesson: Lesson;
  /** The card, from 0. One past the last is the summary. */
  place: number;
  card: Card | undefined;
  key: AnswerKey | undefined;
  /** The step that the card opened on. */
  firstStep: number;
}

export const now = signal<Playing | undefined>(undefined);
export const attempt = computed(() => now.value && attemptAt(now.value.id, now.value.place));

export function record(change: Partial<Attempt>): void {
  const open = now.peek();
  if (open) amend(open.id, open.place, change);
}

/** A goal that the solver cannot answer holds nothing back. */
export const isAnswerable = computed(() => {
  const { card, key } = now.value ?? {};
  return !card?.goal || !key || hasAnswer(card.goal, key);
});
export const isSettled = computed(
  () => !now.value?.card?.goal || !isAnswerable.value || attempt.value?.outcome !== undefined,
);
const parts = computed(() => {
  const card = now.value?.card;
  return card ? partsShown(card, isSettled.value) : new Set<Part>(["boundary", "margins"]);
});
const isChoosingPoints = computed(() => now.value?.card?.goal?.type === "points" && !isSettled.value);

function cardMarks(): Partial<Marks> {
  const card = now.value?.card;
  const ringed = isChoosingPoints.value ? attempt.value?.chosen : card?.points?.map((point) => point - 1);
  const paired = card?.goal?.type === "step" ? card.goal.pair.map((point) => point - 1) : [];
  return {
    hide_answer: !parts.value.has("boundary") && !parts.value.has("panel"),
    boundary_only: !parts.value.has("margins"),
    hide_dual: !(["step", "play", "pick", "history"] as const).some((part) => parts.value.has(part)),
    // Fresh test points are drawn while the Test panel is open, and a card can speak of them before it is.
    test: panel.value === "test",
    ringed: ringed ?? paired,
  };
}

function toolFor(shown: Set<Part>): Tool {
  if (shown.has("add") || shown.has("move")) return "positive";
  return shown.has("pick") ? "pick" : shown.has("erase") ? "erase" : "pan";
}

/** A tap or Enter on a point would open its card. Here it chooses the point instead. */
function chooseTappedPoint(): void {
  const point = selected.value;
  if (point === undefined || !isChoosingPoints.value) return;
  const chosen = attempt.peek()?.chosen ?? [];
  selected.value = undefined;
  record({
    chosen: chosen.includes(point) ? chosen.filter((other) => other !== point) : [...chosen, point],
    isChecked: false,
  });
}

function noticeGoal(): void {
  const goal = now.value?.card?.goal;
  if (!goal || isQuestion(goal) || isSettled.value) return;
  calmRevision();
  savedView();
  if (!midStep.value && untracked(() => isReached(goal))) record({ outcome: "right" });
}

/** An answer about the optimum is shown on the optimum. */
function solveWhenSettled(): void {
  if (isSettled.value && isAboutOptimum(now.value?.card?.goal)) untracked(() => control({ type: "solve" }));
}

function keepCard(): void {
  const open = now.peek();
  const kept = open?.card && JSON.stringify([open.id, open.place, lab.scene(savedView())]);
  tryStorage(() => (kept ? sessionStorage.setItem(TAB_CARD, kept) : sessionStorage.removeItem(TAB_CARD)));
}

function keptScene(id: string, place: number): string | undefined {
  const kept = tryStorage(() => JSON.parse(sessionStorage.getItem(TAB_CARD) ?? "[]"));
  tryStorage(() => sessionStorage.removeItem(TAB_CARD));
  return kept?.[0] === id && kept[1] === place ? kept[2] : undefined;
}

let stopEffects: (() => void)[] = [];

function takeOver(onEvicted: () => void): void {
  setAside(onEvicted);
  markSources.value = [...markSources.peek(), cardMarks];
  addEventListener("pagehide", keepCard);
  stopEffects = [
    effect(() => {
      controlsShown.value = parts.value;
      tool.value = toolFor(parts.value);
      concealed.value = !isSettled.value && now.value?.card?.goal?.type !== "reach";
    }),
    ...[chooseTappedPoint, noticeGoal, solveWhenSettled].map((task) => effect(task)),
  ];
}

/** Opens a card. `onEvicted` is called if the user then opens a scene of their own, which ends the lesson. */
export function play(id: string, lesson: Lesson, place: number, onEvicted: () => void): void {
  batch(() => {
    const [before, card] = [now.peek(), lesson.cards[place]];
    if (!before) takeOver(onEvicted);
    const shown = card ?? lesson.cards.at(-1);
    // The summary stands beside the last card's points.
    if (shown) showScene(keptScene(id, place) ?? JSON.stringify(shown.scene));
    const key = card && new AnswerKey(card);
    now.value = { id, lesson, place, card, key, firstStep: key?.given.snapshot(false).step ?? 0 };
    if (card && !card.goal) record({ outcome: "read" });
    // Components that are on their way out may still read it.
    setTimeout(() => before?.key?.free());
  });
}

/** Returns to the user's own scene. */
export function stop(): void {
  const before = now.peek();
  if (!before) return;
  batch(() => {
    for (const end of stopEffects) end();
    removeEventListener("pagehide", keepCard);
    markSources.value = markSources.peek().filter((source) => source !== cardMarks);
    [now.value, controlsShown.value, concealed.value] = [undefined, undefined, false];
    bringBack();
  });
  setTimeout(() => before.key?.free());
}

export function check(): void {
  const [{ card, key } = {}, mine] = [now.peek(), attempt.peek()];
  const scene = key?.about(card?.goal);
  if (!card?.goal || !scene || !mine) return;
  const { isRight, counts } = markAnswer(card.goal, mine, scene);
  record({ isChecked: true, tries: mine.tries + Number(counts), outcome: isRight ? "right" : undefined });
}

export function showAnswer(): void {
  forgetPoints();
  record({ outcome: "shown" });
}

/** Makes the card's scene the user's own. While the answer is hidden it goes unsolved. */
export function takeToLab(): void {
  if (concealed.peek()) control({ type: "reset" });
  openImported(lab.scene(savedView()));
}

/** One click of a clicker within the card: its answer, then its steps. False once there is nothing left. */
export function clickOn(): boolean {
  const open = now.peek();
  if (!open?.card) return false;
  if (!isSettled.peek() && isQuestion(open.card.goal)) {
    showAnswer();
    return true;
  }
  const { state, step: at } = snapshot.peek();
  const hasSteps = parts.peek().has("step") && state.status === "running" && at - open.firstStep < CLICKER_STEPS;
  if (!hasSteps && !midStep.peek()) return false;
  step();
  return true;
}

/** The reverse of the steps of `clickOn`. */
export function clickBack(): boolean {
  const { step: at, following } = snapshot.peek();
  playing.value = false;
  if (!parts.peek().has("step") || following || at <= (now.peek()?.firstStep ?? at)) return false;
  back();
  return true;
}
