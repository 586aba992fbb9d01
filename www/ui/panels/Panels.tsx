import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { lab } from "../../engine/lab";
import { lessonView } from "../../engine/learn";
import { watch } from "../../engine/watch";
import { chosenTopics, isPhone, isShown, light, openTopic, PANELS, type Panel, panel, sheetRaised } from "../../state";
import { t } from "../../text";
import { noted } from "../../view";
import { Button, Select } from "../controls";
import { isNoteShown, Note } from "../Note";
import { TopicName } from "./Frame";
import { useMarks } from "./marks";
import { openTopicOf, topicsOf } from "./topics";

const sceneNumber = watch(() => lab.sceneNumber());

/** Whoever goes to a topic has read the example's note, and needs its room. */
function choose(name: Panel, topic: string | undefined): void {
  noted.value = undefined;
  openTopic(name, topic);
}

/** On a phone the tabs wait at the foot of the drawer, with the panel out of sight below them. */
function bringIntoView(): void {
  if (isPhone.value) requestAnimationFrame(() => document.querySelector(".topics")?.scrollIntoView({ block: "start" }));
}

function moveTab(event: KeyboardEvent): void {
  const by = { ArrowRight: 1, ArrowLeft: PANELS.length - 1 }[event.key];
  if (!by) return;
  event.preventDefault();
  panel.value = PANELS[(PANELS.indexOf(panel.value) + by) % PANELS.length] ?? "step";
  document.getElementById(`tab-${panel.value}`)?.focus();
}

function Tabs(): JSX.Element {
  return (
    <div role="tablist" aria-label={t("panels")} onKeyDown={moveTab}>
      {PANELS.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          id={`tab-${name}`}
          aria-selected={name === panel.value}
          tabIndex={name === panel.value ? 0 : -1}
          onClick={() => {
            choose(name, chosenTopics.value[name]);
            bringIntoView();
          }}
        >
          {t(`panel.${name}`)}
        </button>
      ))}
    </div>
  );
}

function SheetHandle(): JSX.Element {
  const [icon, label] = sheetRaised.value ? (["lower", "lowerSheet"] as const) : (["raise", "raiseSheet"] as const);
  const flip = (): void => {
    sheetRaised.value = !sheetRaised.value;
    bringIntoView();
  };
  return <Button bare kind="sheet-handle" icon={icon} label={t(label)} onClick={flip} />;
}

/** The panel's question, and the choice among the topics that answer it. */
function TopicChoice({ open }: { open: string | undefined }): JSX.Element {
  const choices = topicsOf(panel.value).map(({ name }) => [name, t(`topic.${name}`)] as const);
  const place = choices.findIndex(([name]) => name === open);
  const [next, nextTitle = ""] = choices[(place + 1) % choices.length] ?? [];
  return (
    <div class="topics">
      <h2>{t(`asks.${panel.value}`)}</h2>
      {open && choices.length > 1 && (
        <div class="row">
          <Select label={t("topic")} value={open} choices={choices} onChange={(name) => choose(panel.value, name)} />
          {!isNoteShown.value && (
            <Button
              bare
              kind="next-topic"
              icon="step"
              label={t("nextTopic", nextTitle)}
              onClick={() => choose(panel.value, next)}
            />
          )}
        </div>
      )}
    </div>
  );
}

export function Panels(): JSX.Element {
  const topic = useComputed(() => openTopicOf(panel.value));
  const [open, body] = [topic.value, useRef<HTMLDivElement>(null)];
  useMarks(() => ({
    rival: topic.value?.name === "qp",
  }));
  useLayoutEffect(() => {
    body.current?.scrollTo(0, 0);
    light.value = undefined;
  }, [open]);
  // A link to another panel is a link to what is in it. A lesson keeps the drawer for its own words.
  const scene = sceneNumber.value;
  useLayoutEffect(() => {
    if (panel.peek() !== "step" && !isNoteShown.peek() && !lessonView.peek()) bringIntoView();
  }, [scene]);
  return (
    <section class="panels">
      {isShown("tabs") && (
        <div class="tabs">
          <Tabs />
          {isPhone.value && <SheetHandle />}
        </div>
      )}
      {!isPhone.value && <Note />}
      {isShown("tabs") && <TopicChoice open={open?.name} />}
      <div
        ref={body}
        class={`panel topic-${open?.name}`}
        role="tabpanel"
        aria-label={t(`panel.${panel.value}`)}
        tabIndex={0}
      >
        <TopicName.Provider value={open?.name ?? ""}>
          {open ? <open.View key={open.name} /> : <p class="muted">{t("noTopic")}</p>}
        </TopicName.Provider>
      </div>
    </section>
  );
}
