/** Writing a lesson: the lab stays as it is, and each card is a scene taken from it. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { lab } from "../engine/lab";
import { openViewed } from "../engine/open";
import { dialog } from "../state";
import { Button } from "../ui/controls";
import { savedView } from "../view";
import { openText, show } from "./address";
import { CardForm } from "./CardForm";
import { draft, earlier, revise, reviseCard, saveNow, undoRevision } from "./draft";
import { type Card, type Lesson, LIMITS } from "./format";
import { Heading } from "./Heading";
import { sceneForCard } from "./scene";
import { inOwnLanguage, say } from "./words";

/** The card whose form is open. */
const opened = signal<number | undefined>(undefined);

const sceneOnScreen = (): Card["scene"] => sceneForCard(lab, savedView());

function addCard({ cards }: Lesson): void {
  if (revise({ cards: [...cards, { scene: sceneOnScreen(), text: "" }] }, true)) opened.value = cards.length;
}

function move({ cards }: Lesson, from: number, to: number): void {
  const moved = cards.map((card, place) => cards[place === from ? to : place === to ? from : place] ?? card);
  if (revise({ cards: moved }, true)) opened.value = to;
}

function remove({ cards }: Lesson, place: number): void {
  if (revise({ cards: cards.filter((_, other) => other !== place) }, true)) opened.value = undefined;
}

function Entry({ lesson, card, place }: { lesson: Lesson; card: Card; place: number }): JSX.Element {
  const isOpen = opened.value === place;
  const toggle = (): void => {
    opened.value = isOpen ? undefined : place;
    if (!isOpen) openViewed(JSON.stringify(card.scene));
  };
  return (
    <li>
      <button type="button" class="entry" aria-expanded={isOpen} onClick={toggle}>
        {inOwnLanguage(card.text).replace(/\*\*|\$/g, "") || say("emptyCard")}
      </button>
      {isOpen && (
        <div class="card-form">
          <CardForm card={card} onChange={(change) => reviseCard(place, change)} />
          <div class="row wrap">
            <Button
              kind="framed"
              label={say("useScene")}
              onClick={() => reviseCard(place, { scene: sceneOnScreen() }, true)}
            />
            <Button label={say("moveUp")} disabled={place === 0} onClick={() => move(lesson, place, place - 1)} />
            <Button
              label={say("moveDown")}
              disabled={place === lesson.cards.length - 1}
              onClick={() => move(lesson, place, place + 1)}
            />
            <Button label={say("deleteCard")} onClick={() => remove(lesson, place)} />
          </div>
        </div>
      )}
    </li>
  );
}

export function Editor(): JSX.Element | null {
  const lesson = draft.value;
  if (!lesson) return null;
  const isEmpty = lesson.cards.length === 0;
  const tryIt = (): void => {
    saveNow();
    openText(JSON.stringify(lesson), "draft");
  };
  const share = (): void => {
    dialog.value = "share";
  };
  return (
    <div class="lesson-card lesson-editor">
      <Heading title={say("editor")} onBack={() => show("contents")} />
      <input
        type="text"
        aria-label={say("title")}
        placeholder={say("title")}
        maxLength={LIMITS.characters}
        value={inOwnLanguage(lesson.title)}
        onInput={(event) => revise({ title: event.currentTarget.value })}
      />
      {isEmpty && <p class="muted">{say("editorIntro")}</p>}
      <ol class="lesson-list">
        {lesson.cards.map((card, place) => (
          <Entry key={place} lesson={lesson} card={card} place={place} />
        ))}
      </ol>
      <div class="lesson-foot">
        <Button kind="primary" label={say("addCard")} onClick={() => addCard(lesson)} />
        {earlier.value.length > 0 && <Button label={say("undoCards")} onClick={undoRevision} />}
        <Button kind="framed" label={say("tryIt")} disabled={isEmpty} onClick={tryIt} />
        <Button kind="framed" label={say("shareLesson")} disabled={isEmpty} onClick={share} />
      </div>
    </div>
  );
}
