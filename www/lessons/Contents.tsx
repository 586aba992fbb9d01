/** The list of lessons, with the student's progress and the lecturer's drafts. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { discardWork, listWorks, readWork, type Work } from "../engine/shelf";
import { language } from "../state";
import { Button } from "../ui/controls";
import { show } from "./address";
import { attemptAt } from "./answers";
import { type BuiltIn, COURSE, EXTRAS, lessonOf } from "./course";
import { beginDraft, DRAFT_KIND } from "./draft";
import { type Lesson, parseLesson } from "./format";
import { Heading } from "./Heading";
import { inOwnLanguage, say } from "./words";

/** The first card that is not done, or -1. */
const firstOpen = ({ name, cards }: BuiltIn): number => cards.findIndex((_, card) => !attemptAt(name, card).outcome);

const resume = (entry: BuiltIn): void => show(entry.name, Math.max(firstOpen(entry), 0));

function Entry({ entry }: { entry: BuiltIn }): JSX.Element {
  const isDone = firstOpen(entry) < 0;
  return (
    <li>
      <Button kind="entry" label={inOwnLanguage(entry.title)} onClick={() => resume(entry)} />
      {isDone && (
        <span class="right" role="img" aria-label={say("done")}>
          ✓
        </span>
      )}
    </li>
  );
}

function edit(lesson: Lesson, work?: Work): void {
  beginDraft(lesson, work);
  show("edit");
}

async function readDrafts(): Promise<{ work: Work; lesson: Lesson }[]> {
  const drafts = (await listWorks(DRAFT_KIND)).map(async (work) => {
    const lesson = parseLesson((await readWork(work.id)) ?? "");
    return "code" in lesson ? [] : [{ work, lesson }];
  });
  return (await Promise.all(drafts)).flat();
}

function Drafts(): JSX.Element {
  const [drafts, setDrafts] = useState<{ work: Work; lesson: Lesson }[]>([]);
  // Without a database there are none, and the editor says so.
  const refresh = (): void => void readDrafts().then(setDrafts, () => {});
  useEffect(refresh, []);
  return (
    <ul class="lesson-list">
      {drafts.map(({ work, lesson }) => {
        const title = inOwnLanguage(lesson.title) || say("untitled");
        const discard = (): void => void (confirm(say("deleteDraft", title)) && discardWork(work).then(refresh));
        return (
          <li key={work.id}>
            <Button kind="entry" label={title} onClick={() => edit(lesson, work)} />
            <span class="muted small">
              {say("cards", lesson.cards.length)} · {new Date(work.time).toLocaleDateString(language.value)}
            </span>
            <Button bare icon="close" label={say("delete", title)} onClick={discard} />
          </li>
        );
      })}
    </ul>
  );
}

function CopyOfOurs(): JSX.Element {
  const copy = ({ currentTarget: { value } }: { currentTarget: HTMLSelectElement }): void => {
    const lesson = lessonOf(value);
    if (lesson) edit(lesson);
  };
  return (
    <select aria-label={say("copyOurs")} onChange={copy}>
      <option value="">{say("copyOurs")}</option>
      {[...EXTRAS, ...COURSE].map(({ name, title }) => (
        <option key={name} value={name}>
          {inOwnLanguage(title)}
        </option>
      ))}
    </select>
  );
}

export function Contents(): JSX.Element {
  const next = COURSE.find((entry) => firstOpen(entry) >= 0);
  const isNew = next === COURSE[0] && next !== undefined && firstOpen(next) === 0;
  return (
    <div class="lesson-card lesson-contents">
      <Heading title={say("course")} />
      <p>{say("courseIntro")}</p>
      {next && <Button kind="primary" label={say(isNew ? "start" : "continue")} onClick={() => resume(next)} />}
      <ul class="lesson-list">
        {COURSE.map((entry) => (
          <Entry key={entry.name} entry={entry} />
        ))}
      </ul>
      <h3>{say("further")}</h3>
      <ul class="lesson-list">
        {EXTRAS.map((entry) => (
          <Entry key={entry.name} entry={entry} />
        ))}
      </ul>
      <h3>{say("ownLessons")}</h3>
      <Drafts />
      <div class="row wrap">
        <Button kind="framed" label={say("newLesson")} onClick={() => edit({ lesson: 1, title: "", cards: [] })} />
        <CopyOfOurs />
      </div>
    </div>
  );
}
