/** Goals against the solver's numbers: the right answer, and the reason why another is wrong. */

import { Lab, mark, parseNumber } from "../../build/page/smolab";
import { lab } from "../engine/lab";
import { readLine } from "../ui/panels/margin/YourLine";
import { savedView } from "../view";
import type { Attempt } from "./answers";
import { type Card, CONDITION, type Goal, type GoalOf } from "./format";
import { inOwnLanguage, isWord, say } from "./words";

/** A question is solved while the page waits, so its scene must be small. Nobody works a larger one by hand. */
export const MAX_QUESTION_POINTS = 500;

/** A card's scene as it was saved, and solved. The student's edits and steps change neither. */
export class AnswerKey {
  readonly given = new Lab();
  readonly #scene: string;
  #solved: Lab | undefined;

  constructor(card: Card) {
    this.#scene = JSON.stringify(card.scene);
    this.given.openScene(this.#scene);
  }

  /** Undefined if the scene is too large or has no optimum. */
  get solved(): Lab | undefined {
    if (this.given.snapshot(false).points > MAX_QUESTION_POINTS) return undefined;
    if (!this.#solved) {
      this.#solved = new Lab();
      this.#solved.openScene(this.#scene);
      this.#solved.solveNow();
    }
    return this.#solved.snapshot(false).state.status === "optimal" ? this.#solved : undefined;
  }

  /** The scene that a goal asks about. */
  about(goal: Goal | undefined): Lab | undefined {
    return isAboutOptimum(goal) ? this.solved : this.given;
  }

  free(): void {
    this.given.free();
    this.#solved?.free();
  }
}

export const isAboutOptimum = (goal: Goal | undefined): boolean =>
  goal?.type === "points" ? goal.which !== "violating" : goal?.type === "numbers" && Boolean(goal.atOptimum);

/** The quantities that a goal asks to have typed. */
export function asked(goal: Goal): string[] {
  if (goal.type === "step")
    return ["eta", "low", "high", "new", "partner"].map((name) => `${name} ${goal.pair.join(" ")}`);
  return goal.type === "numbers" ? goal.ask : [];
}

/** Whether the solver can supply the answer. */
export function hasAnswer(goal: Goal, key: AnswerKey): boolean {
  if (goal.type === "optimum") return key.solved !== undefined;
  const scene = key.about(goal);
  return scene !== undefined && asked(goal).every((name) => !Number.isNaN(scene.quantity(name)?.value ?? Number.NaN));
}

export interface Marking {
  isRight: boolean;
  /** Whether it was an answer at all. A blank or a slip of the keys costs no try. */
  counts: boolean;
  /** Captions that say what is wrong. */
  reasons: string[];
  /** For typed numbers, which are right. */
  fields?: boolean[];
}

function markChoice({ options }: GoalOf<"choice">, [chosen]: number[]): Marking {
  const option = chosen === undefined ? undefined : options[chosen];
  const isRight = Boolean(option?.right);
  const reasons = isRight ? [] : [option?.why ? inOwnLanguage(option.why) : say("notThat")];
  return { isRight, counts: option !== undefined, reasons };
}

function markPoints({ which }: GoalOf<"points">, chosen: number[], scene: Lab): Marking {
  const { certain, possible } = scene.pointsThatAre(which);
  const stray = chosen.find((point) => !certain.includes(point) && !possible.includes(point));
  // Where α is not unique, other points on the margin may hold the same band.
  const isOtherOptimum = which === "support" && possible.length > 0 && scene.suffices(Uint32Array.from(chosen));
  const needed = which === "support" ? certain : certain.filter((point) => !possible.includes(point));
  const missing = isOtherOptimum ? 0 : needed.filter((point) => !chosen.includes(point)).length;
  const reasons: string[] = [];
  if (stray !== undefined) {
    const margin = scene.quantity(`yf ${stray + 1}`)?.value ?? 1;
    const place = margin > 1 ? "beyond" : margin < 1 ? "within" : "upon";
    reasons.push(say(scene.quantity("classes")?.value === 2 ? `stray.${place}` : "stray.any", stray + 1));
  } else if (missing > 0) reasons.push(chosen.length > 0 ? say("missing", missing) : say("clickPoints"));
  return { isRight: reasons.length === 0, counts: chosen.length > 0 || missing === 0, reasons };
}

/** What is wrong with a typed line, on the scene's own points. */
function objectToLine(names: string[], typed: string[], scene: Lab): string | undefined {
  const [w1, w2, b] = ["w1", "w2", "b"].map((name) => parseNumber(typed[names.indexOf(name)] ?? ""));
  const objection = w1 !== undefined && w2 !== undefined && b !== undefined && scene.objection(w1, w2, b);
  if (!objection) return undefined;
  return objection.point === undefined
    ? say("lineCostsMore", objection.value)
    : say("lineBreaksRule", objection.point + 1, objection.value);
}

function markNumbers(goal: Goal, typed: string[], scene: Lab): Marking {
  const names = asked(goal);
  const verdicts = names.map((name, place) => scene.markQuantity(name, typed[place] ?? ""));
  const place = verdicts.findIndex((verdict) => verdict !== "right");
  const [verdict, [kind, ...points]] = [verdicts[place], names[place]?.split(" ") ?? []];
  const reasons: string[] = [];
  if (verdict === "wrong" || verdict === "wrong_sign") {
    const top = kind === "new" ? scene.quantity(`top ${points.join(" ")}`)?.value : undefined;
    const how = `how.${kind}`;
    if (top !== undefined && mark(typed[place] ?? "", top) === "right") reasons.push(say("unclipped"));
    else if (verdict === "wrong_sign") reasons.push(say("wrongSign"));
    const objection = isAboutOptimum(goal) ? objectToLine(names, typed, scene) : undefined;
    // The working would spell out an optimum that is still hidden.
    const working = isWord(how) && !isAboutOptimum(goal) ? say(how, ...points) : undefined;
    reasons.push(objection ?? working ?? say("notThat"));
  } else if (verdict && verdict !== "right") reasons.push(say(`slip.${verdict}`));
  return {
    isRight: place < 0,
    counts: verdicts.every((each) => each !== "blank" && each !== "unreadable"),
    reasons,
    fields: verdicts.map((each) => each === "right"),
  };
}

/** Marks the answer to a question. */
export function markAnswer(goal: Goal, { typed, chosen }: Attempt, scene: Lab): Marking {
  if (goal.type === "choice") return markChoice(goal, chosen);
  return goal.type === "points" ? markPoints(goal, chosen, scene) : markNumbers(goal, typed, scene);
}

/** A quantity of the scene on screen, the score of the student's own line, or with `view` a number that a topic saves. */
function measure(name: string): number {
  const [kind, key = ""] = name.split(" ");
  if (kind === "view") return Number(JSON.parse(savedView().features ?? "{}")[key] ?? 0);
  if (kind === "line") return readLine()?.yours.share ?? 0;
  return lab.quantity(name)?.value ?? Number.NaN;
}

function holds(condition: string): boolean {
  const [, name = "", relation = "", number] = condition.match(CONDITION) ?? [];
  const [value, target] = [measure(name), Number(number)];
  // The solver's numbers are good to about twelve digits.
  const isEqual = Math.abs(value - target) <= 1e-9 * Math.abs(target);
  return isEqual
    ? relation.includes("=")
    : value < target
      ? relation.includes("<")
      : value > target && relation.includes(">");
}

/** Whether the scene on screen meets a goal that is something to do. */
export function isReached(goal: Goal): boolean {
  if (goal.type === "reach") return goal.when.every(holds);
  return goal.type === "optimum" && holds("optimal = 1") && holds("by_hand = 1") && holds(`step <= ${goal.steps}`);
}
