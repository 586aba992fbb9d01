/** The ways of answering a card, and what is said about an answer. */

import type { JSX } from "preact";
import type { Lab } from "../../build/page/smolab";
import { lab } from "../engine/lab";
import { Button } from "../ui/controls";
import type { Attempt } from "./answers";
import { Caption, following, Words } from "./Caption";
import { type Goal, type GoalOf, isQuestion } from "./format";
import { type AnswerKey, asked, markAnswer } from "./marking";
import { check, record } from "./player";
import { inOwnLanguage, say, symbolOf } from "./words";

interface Props<Asked = Goal> {
  goal: Asked;
  mine: Attempt;
  /** The scene that the question is about. */
  scene: Lab;
}

function Choices({ goal, mine, scene }: Props<GoalOf<"choice">>): JSX.Element {
  const choose = (place: number): void => {
    record({ chosen: [place] });
    check();
  };
  return (
    <div class="choices">
      {goal.options.map(({ text, right }, place) => (
        <button
          key={place}
          type="button"
          class={right && mine.outcome ? "framed is-right" : mine.chosen[0] === place ? "framed is-wrong" : "framed"}
          aria-pressed={mine.chosen[0] === place}
          aria-disabled={mine.outcome !== undefined}
          onClick={() => mine.outcome ?? choose(place)}
        >
          <Words text={inOwnLanguage(text)} scene={scene} />
        </button>
      ))}
    </div>
  );
}

const listed = (points: number[]): string =>
  [...points]
    .sort((a, b) => a - b)
    .map((point) => point + 1)
    .join(", ");

/** All that a step needs, for a pair that the caption may not describe. */
function Givens({ goal, scene }: Omit<Props<GoalOf<"step">>, "mine">): JSX.Element {
  const [i, j] = goal.pair;
  const isLinear = scene.snapshot(false).kernel.type === "linear";
  return (
    <div class="givens">
      <Caption text={say("givenPoint", "$i$", i)} scene={scene} />
      <Caption text={say("givenPoint", "$j$", j)} scene={scene} />
      <Caption text={isLinear ? "$C = [[c]]$" : say("givenKernel", i, j)} scene={scene} />
    </div>
  );
}

function Fields({ goal, mine, scene }: Props): JSX.Element {
  const names = asked(goal);
  const fields = mine.isChecked ? markAnswer(goal, mine, scene).fields : undefined;
  const type = (place: number, text: string): void =>
    record({ typed: names.map((_, other) => (other === place ? text : (mine.typed[other] ?? ""))), isChecked: false });
  return (
    <>
      {names.map((name, place) => (
        <label key={name} class="blank">
          <span aria-hidden="true">
            <Words text={symbolOf(name).caption} /> =
          </span>
          <input
            type="text"
            class={fields?.[place] ? "is-right" : undefined}
            aria-label={symbolOf(name).spoken}
            aria-invalid={fields?.[place] === false}
            autocomplete="off"
            spellcheck={false}
            maxLength={40}
            readOnly={mine.outcome !== undefined}
            value={mine.typed[place] ?? ""}
            onInput={(event) => type(place, event.currentTarget.value)}
          />
        </label>
      ))}
    </>
  );
}

export function Question({ goal, mine, scene }: Props): JSX.Element | null {
  if (goal.type === "choice") return <Choices goal={goal} mine={mine} scene={scene} />;
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!mine.outcome) check();
  };
  return (
    <>
      {goal.type === "step" && <Givens goal={goal} scene={scene} />}
      <form class="blanks" onSubmit={submit}>
        {goal.type === "points" ? (
          <span>{mine.chosen.length > 0 ? say("chosenPoints", listed(mine.chosen)) : say("clickPoints")}</span>
        ) : (
          <Fields goal={goal} mine={mine} scene={scene} />
        )}
        {!mine.outcome && <Button kind="primary" label={say("check")} onClick={check} />}
        {/* Enter submits a form of several fields only if it has such a button. */}
        <button type="submit" hidden />
      </form>
    </>
  );
}

/** How the student stands on a goal that is something to do. */
export function Nudge({ goal }: { goal: Goal }): JSX.Element | null {
  if (goal.type === "reach")
    return goal.nudge ? <Caption kind="muted" text={inOwnLanguage(goal.nudge)} scene={lab} /> : null;
  if (goal.type !== "optimum") return null;
  const [taken, isOptimal] = [following(lab).quantity("step")?.value ?? 0, lab.quantity("optimal")?.value === 1];
  const word = taken < goal.steps ? "stepsSoFar" : isOptimal ? "tooManySteps" : "outOfSteps";
  return <Caption kind={taken < goal.steps ? "muted" : "reason"} text={say(word, goal.steps)} scene={lab} />;
}

/** The right answer as a caption, about the scene that the goal asks about. */
export function rightAnswer(goal: Goal, key: AnswerKey): string {
  if (goal.type === "choice") return inOwnLanguage(goal.options.find(({ right }) => right)?.text ?? "");
  if (goal.type === "points") return say("thePoints", listed(key.about(goal)?.pointsThatAre(goal.which).certain ?? []));
  if (goal.type === "optimum") {
    const route = key.given.route(goal.steps);
    return route ? say("theRoute", route.pairs.map(([i, j]) => `(${i + 1}, ${j + 1})`).join(" → ")) : say("noRoute");
  }
  return asked(goal)
    .map((name) => `${symbolOf(name).caption} = $[[${name}]]$`)
    .join(", ");
}

/** What the student answered, as a caption. Typed text is kept out of it, and returned beside it. */
export function ownAnswer(goal: Goal, { chosen, typed }: Attempt): { caption: string; typed: string } {
  const option = goal.type === "choice" ? goal.options[chosen[0] ?? -1] : undefined;
  if (option) return { caption: inOwnLanguage(option.text), typed: "" };
  return { caption: "", typed: goal.type === "points" ? listed(chosen) : isQuestion(goal) ? typed.join("; ") : "" };
}
