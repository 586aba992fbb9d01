import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { decimal, type Snapshot } from "../../build/page/smolab";
import { edit, standardise } from "../engine/editing";
import { lab, snapshot } from "../engine/lab";
import { debounce } from "../engine/pace";
import { progress } from "../engine/solving";
import { control, playing, solve } from "../engine/transport";
import { byHand, hulls, language, midStep, options, tool } from "../state";
import { t } from "../text";
import { Button, Facts } from "./controls";

function stateName({ state, pending }: Snapshot): string {
  if (pending) return t("solving");
  if (midStep.value) return t(playing.value ? "status.running" : "paused");
  return state.status === "running" && !playing.value ? t("paused") : t(`status.${state.status}`);
}

/** The one thing most worth saying now, and the one click that deals with it. */
function advice(now: Snapshot): [text: string, action?: string, onClick?: () => void] {
  const { state, bRange } = now;
  if (now.pending) {
    const text = progress.value ? t("hintProgress", progress.value.moves, decimal(progress.value.violation, 2)) : "";
    return [text, t("cancel"), () => control({ type: "cancel" })];
  }
  if (state.status === "needs_both_classes") return [t(now.points > 0 ? "hintOneClass" : "hintEmpty")];
  if (state.status === "not_separable") {
    const text = t(now.kernel.type === "linear" ? "hintNoLine" : "hintNoBoundary");
    return [text, t("useSoftMargin"), () => edit({ type: "set_c", c: 1 })];
  }
  if (state.status === "stopped") {
    const text = t(`stop.${state.reason}`);
    if (state.reason !== "precision") return [text, t("solveNow"), solve];
    return options.locked ? [text] : [text, t("standardise"), standardise];
  }
  if (midStep.value) return [""];
  if (tool.value === "pick" && state.status === "running") {
    const toggle = (): void => {
      byHand.value = !byHand.value;
    };
    return [t("hintPick"), t(byHand.value ? "justMove" : "workItOut"), toggle];
  }
  if (now.zigzagging) return [t("hintZigzag"), t("solveNow"), solve];
  const open = [bRange && t("hintBiasRange", ...bRange), now.alphaNotUnique && t("hintAlphaNotUnique")].filter(Boolean);
  if (now.unequalScales && !options.locked)
    return [[...open, t("hintScales")].join(" "), t("standardise"), standardise];
  if (open.length > 0) return [open.join(" ")];
  if (hulls.value && now.kernel.type === "linear") return [t("hintHulls")];
  if (now.summary.rough) return [t("hintRough")];
  if (!now.following) return [options.locked ? "" : t("hintManual")];
  return [state.status === "optimal" ? t(options.locked ? "hintLocked" : "hintFollowing") : ""];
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

export function Status(): JSX.Element {
  const now = snapshot.value;
  const { w, b, margin, support, gap } = now.summary;
  const [text, action, onClick] = advice(now);
  const hasNumbers =
    !midStep.value && now.state.status !== "needs_both_classes" && now.state.status !== "not_separable";
  return (
    <>
      <div class="status" role="status" aria-label={t("solver")} aria-live="off">
        <div class="numbers">
          <b>{t("stepNumber", now.step)}</b> {now.jump && <span class="muted">{t("jump")} </span>}
          <span class={`pill ${now.pending || midStep.value ? "" : now.state.status}`}>{stateName(now)}</span>{" "}
          {hasNumbers && (
            <Facts
              facts={[
                ["w =", w],
                ["b =", b],
                [t("margin"), margin],
                [t("supportVectors"), support],
                [t("gap"), gap ?? "—"],
              ]}
            />
          )}
        </div>
        <div class={action ? "advice urgent" : "advice"}>
          {now.pending && <progress aria-label={t("solving")} />}
          {text} {action && onClick && <Button kind="link" label={action} onClick={onClick} />}
        </div>
      </div>
      <Announcer />
    </>
  );
}
