/** One card: its words, what it asks, and the way on. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Lab } from "../../build/page/smolab";
import { lab } from "../engine/lab";
import { fractions, options } from "../state";
import { Button } from "../ui/controls";
import { Equation } from "../ui/Tex";
import { goToCard, show } from "./address";
import type { Attempt } from "./answers";
import { Caption, following } from "./Caption";
import { type Card, isQuestion } from "./format";
import { Heading } from "./Heading";
import { type AnswerKey, markAnswer } from "./marking";
import { attempt, isAnswerable, isSettled, now, record, showAnswer, takeToLab } from "./player";
import { Nudge, Question, rightAnswer } from "./Question";
import { inOwnLanguage, say } from "./words";

function Formulas({ names, scene }: { names: NonNullable<Card["formulas"]>; scene: Lab }): JSX.Element {
  const lines = following(scene).derivation(fractions.value, [0, 0], false);
  return (
    <>
      {names.map((name) => (
        <div key={name} class="live">
          <Equation pieces={lines[name]} />
        </div>
      ))}
    </>
  );
}

/** What is said in reply: a reason, praise, or the answer. */
function Reply({ card, mine, answers }: { card: Card; mine: Attempt; answers: AnswerKey }): JSX.Element | null {
  const { goal, after } = card;
  if (!goal) return null;
  if (!isAnswerable.value) return <p class="reason">{say("noAnswer")}</p>;
  const scene = isQuestion(goal) ? answers.about(goal) : lab;
  if (mine.outcome) {
    const opening =
      mine.outcome === "right" ? `**${say("right")}**` : `**${say("answer")}** ${rightAnswer(goal, answers)}`;
    return (
      <div class={mine.outcome === "right" ? "reply is-right" : "reply"}>
        <Caption
          text={after && mine.outcome === "right" ? `${opening} ${inOwnLanguage(after)}` : opening}
          scene={scene}
        />
        {after && mine.outcome !== "right" && <Caption text={inOwnLanguage(after)} scene={scene} />}
      </div>
    );
  }
  if (!isQuestion(goal)) return <Nudge goal={goal} />;
  if (!mine.isChecked || !scene) return null;
  return <Caption kind="reason" text={markAnswer(goal, mine, scene).reasons.join(" ")} scene={scene} />;
}

function Dots({ count, place }: { count: number; place: number }): JSX.Element {
  return <progress max={count} value={place + 1} aria-label={say("cardOf", place + 1, count)} />;
}

export function CardView(): JSX.Element | null {
  const top = useRef<HTMLDivElement>(null);
  const [open, mine] = [now.value, attempt.value];
  useLayoutEffect(() => {
    top.current?.closest(".lesson")?.scrollTo(0, 0);
    top.current?.closest(".side")?.scrollTo(0, 0);
  }, [open]);
  if (!open?.card || !open.key || !mine) return null;
  const { card, key, lesson, place } = open;
  const { goal, hints = [] } = card;
  // A question's numbers stay as they were asked. Other cards follow the scene on screen.
  const scene = isQuestion(goal) ? key.given : lab;
  const about = goal && isQuestion(goal) && isAnswerable.value ? key.about(goal) : undefined;
  const hasTried = goal?.type === "optimum" ? (following(lab).quantity("step")?.value ?? 0) > 0 : mine.tries > 0;
  return (
    <div ref={top} class="lesson-card">
      <Heading title={inOwnLanguage(lesson.title)} onBack={options.embed ? undefined : () => show("contents")}>
        <span class="muted">{`${place + 1}/${lesson.cards.length}`}</span>
      </Heading>
      <Dots count={lesson.cards.length} place={place} />
      <div aria-live="polite">
        <Caption text={inOwnLanguage(card.text)} scene={scene} />
      </div>
      {card.formulas && <Formulas names={card.formulas} scene={scene} />}
      {goal && about && <Question key={place} goal={goal} mine={mine} scene={about} />}
      <div aria-live="polite">
        {!isSettled.value &&
          hints
            .slice(0, mine.hints)
            .map((hint, k) => <Caption key={k} kind="hint" text={inOwnLanguage(hint)} scene={about ?? scene} />)}
        <Reply card={card} mine={mine} answers={key} />
      </div>
      <div class="lesson-foot">
        {place > 0 && <Button label={say("previous")} onClick={() => goToCard(place - 1)} />}
        {!isSettled.value && mine.hints < hints.length && (
          <Button label={say("hint")} onClick={() => record({ hints: mine.hints + 1 })} />
        )}
        {!isSettled.value && hasTried && <Button label={say("showAnswer")} onClick={showAnswer} />}
        {!options.embed && !options.locked && <Button kind="link small" label={say("toLab")} onClick={takeToLab} />}
        <Button
          kind={isSettled.value ? "primary onward" : "onward"}
          label={say(isSettled.value ? "next" : "skip")}
          onClick={() => goToCard(place + 1)}
        />
      </div>
    </div>
  );
}
