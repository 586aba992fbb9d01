import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isShown, light, openTopic, PANELS, panel, probe } from "../../state";
import { t } from "../../text";
import { Select } from "../controls";
import { useMarks } from "./marks";
import { openTopicOf, topicsOf } from "./topics";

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
            panel.value = name;
          }}
        >
          {t(`panel.${name}`)}
        </button>
      ))}
    </div>
  );
}

/** The panel's question, and the choice among the topics that answer it. */
function TopicChoice({ open }: { open: string | undefined }): JSX.Element {
  const choices = topicsOf(panel.value).map(({ name }) => [name, t(`topic.${name}`)] as const);
  return (
    <div class="topics">
      <h2>{t(`asks.${panel.value}`)}</h2>
      {open && choices.length > 1 && (
        <Select label={t("topic")} value={open} choices={choices} onChange={(name) => openTopic(panel.value, name)} />
      )}
    </div>
  );
}

export function Panels(): JSX.Element {
  const topic = useComputed(() => openTopicOf(panel.value));
  const [open, body] = [topic.value, useRef<HTMLDivElement>(null)];
  useMarks(() => ({
    rival: topic.value?.name === "qp",
    probe: topic.value?.name === "derivation" ? probe.value : undefined,
  }));
  useLayoutEffect(() => {
    body.current?.scrollTo(0, 0);
    light.value = undefined;
  }, [open]);
  return (
    <section class="panels">
      {isShown("tabs") && <Tabs />}
      {isShown("tabs") && <TopicChoice open={open?.name} />}
      <div
        ref={body}
        class={`panel topic-${open?.name}`}
        role="tabpanel"
        aria-label={t(`panel.${panel.value}`)}
        tabIndex={0}
      >
        {open ? <open.View key={open.name} /> : <p class="muted">{t("noTopic")}</p>}
      </div>
    </section>
  );
}
