/** The end of a lesson: the student's answers, to keep or print. */

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { language, options } from "../state";
import { Button } from "../ui/controls";
import { goToCard, show } from "./address";
import { type Attempt, attemptAt, forgetAnswers } from "./answers";
import { Caption, Words } from "./Caption";
import { following } from "./course";
import { type Card, type Goal, isQuestion } from "./format";
import { Heading } from "./Heading";
import { AnswerKey } from "./marking";
import type { Playing } from "./player";
import { ownAnswer, rightAnswer } from "./Question";
import { inOwnLanguage, say } from "./words";

function verdict(goal: Goal, { outcome, tries, hints }: Attempt): string {
  const done = isQuestion(goal) ? (tries > 1 ? say("rightOnTry", tries) : say("rightFirstTime")) : say("done");
  const result =
    outcome === "right" ? done : outcome === "shown" ? say("wasShown") : say(tries > 0 ? "notRight" : "skipped");
  return hints > 0 ? `${result} · ${say("hintsUsed", hints)}` : result;
}

function Entry({ card, goal, mine, place }: { card: Card; goal: Goal; mine: Attempt; place: number }): JSX.Element {
  const key = useMemo(() => new AnswerKey(card), [card]);
  useEffect(() => () => key.free(), [key]);
  const own = ownAnswer(goal, mine);
  return (
    <li value={place + 1}>
      <Caption text={inOwnLanguage(card.text)} scene={key.given} />
      {(own.caption || own.typed) && (
        <p>
          <span class="muted">{say("yourAnswer")}</span> <Words text={own.caption} scene={key.given} />
          {own.typed}
        </p>
      )}
      {mine.outcome === "shown" && (
        <Caption text={`${say("answer")} ${rightAnswer(goal, key)}`} scene={key.about(goal)} />
      )}
      <p class={mine.outcome === "right" ? "right" : "muted"}>
        {verdict(goal, mine)}{" "}
        {!mine.outcome && <Button kind="link small" label={say("goBack")} onClick={() => goToCard(place)} />}
      </p>
    </li>
  );
}

export function Summary({ open: { id, lesson } }: { open: Playing }): JSX.Element {
  const tasks = lesson.cards.flatMap((card, place) =>
    card.goal ? [{ card, goal: card.goal, place, mine: attemptAt(id, place) }] : [],
  );
  const next = following(id);
  const again = (): void => {
    forgetAnswers(id, lesson.cards.length);
    goToCard(0);
  };
  return (
    <div class="lesson-card lesson-summary">
      <Heading title={inOwnLanguage(lesson.title)} onBack={options.embed ? undefined : () => show("contents")} />
      <p class="printed">
        {say("name")} ____________________ · {new Date().toLocaleDateString(language.value)}
      </p>
      <p>
        {tasks.length > 0
          ? say("score", tasks.filter(({ mine }) => mine.outcome === "right").length, tasks.length)
          : say("theEnd")}
      </p>
      <div class="lesson-foot">
        {lesson.cards.length > 0 && (
          <Button label={say("previous")} onClick={() => goToCard(lesson.cards.length - 1)} />
        )}
        {tasks.length > 0 && <Button label={say("print")} onClick={() => print()} />}
        {lesson.cards.length > 0 && <Button label={say("again")} onClick={again} />}
        {next && <Button kind="primary onward" label={say("nextLesson")} onClick={() => show(next)} />}
      </div>
      <ol>
        {tasks.map((task) => (
          <Entry key={task.place} {...task} />
        ))}
      </ol>
    </div>
  );
}
