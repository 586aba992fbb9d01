import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Snapshot } from "../../build/page/smolab";
import { lab, snapshot } from "../engine/lab";
import { debounce } from "../engine/pace";
import { playing } from "../engine/transport";
import { isShown, language, midStep } from "../state";
import { inLanguage, t } from "../text";
import { advice } from "./advice";
import { Button, Facts } from "./controls";
import { isNoteShown } from "./Note";

function stateName({ state, pending, task }: Snapshot): string {
  if (pending) return t("solving");
  if (state.status === "needs_both_classes" && task.type !== "classify") return t("needsPoints");
  if (midStep.value) return t(playing.value ? "status.running" : "paused");
  return state.status === "running" && !playing.value ? t("paused") : t(`status.${state.status}`);
}

/** Tells screen readers of each step once things are still, and of a long Play every few seconds. */
function Announcer(): JSX.Element {
  const spoken = useSignal("");
  const announce = useMemo(() => {
    const speak = (): void => {
      const now = snapshot.value;
      const title = lab.account(false, language.value)?.title ?? t("stepNumber", now.step);
      spoken.value = `${title}. ${stateName(now)}.`;
    };
    return debounce(
      speak,
      () => (playing.peek() ? 5000 : 500),
      () => 5000,
    );
  }, [spoken]);
  useSignalEffect(() => {
    snapshot.value;
    playing.value;
    announce();
  });
  return (
    <p class="unseen" aria-live="polite" aria-atomic="true">
      {spoken}
    </p>
  );
}

/** What is happening, in plain words, then anything to do about it. */
function Sentence({ now }: { now: Snapshot }): JSX.Element {
  const [text, action, onClick] = advice(now);
  return (
    <p class="sentence">
      {inLanguage((midStep.value && now.sentenceMidStep) || now.sentence)}{" "}
      <span class={action ? "advice urgent" : "advice"}>
        {now.pending && <progress aria-label={t("solving")} />}
        {text} {action && onClick && <Button kind="link" label={action} onClick={onClick} />}
      </span>
    </p>
  );
}

function Numbers({ now }: { now: Snapshot }): JSX.Element {
  const { w, b, margin, support, wrong } = now.summary;
  const hasNumbers = !midStep.value && (now.state.status === "running" || now.state.status === "optimal");
  // The last move to exact digits changes nothing that can be seen.
  const isJump = now.jump && now.jump[0] !== "polish" && !isNoteShown.value;
  return (
    <div class="numbers">
      <b>{t("stepNumber", now.step)}</b> {isJump && <span class="muted">{t("jump")} </span>}
      <span class={`pill ${now.pending || midStep.value ? "" : now.state.status}`}>{stateName(now)}</span>{" "}
      {hasNumbers && (
        <Facts
          facts={[
            [t("margin"), margin, "margin"],
            [t("supportVectors"), support, "support"],
            [t(`wrong.${now.task.type}`), wrong],
            ["w =", w, "w"],
            ["b =", b, "b"],
          ]}
        />
      )}
    </div>
  );
}

export function Status(): JSX.Element {
  const now = snapshot.value;
  return (
    <>
      <div class="status" role="status" aria-label={t("solver")} aria-live="off">
        {isShown("sentence") && <Sentence now={now} />}
        {isShown("numbers") && <Numbers now={now} />}
      </div>
      <Announcer />
    </>
  );
}
