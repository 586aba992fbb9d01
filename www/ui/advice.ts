import { decimal, type Snapshot } from "../../build/page/smolab";
import { edit, standardise } from "../engine/editing";
import { progress, provableC } from "../engine/solving";
import { assessment, testFacts } from "../engine/testing";
import { control, solve } from "../engine/transport";
import { byHand, controlsShown, hulls, isPhone, midStep, openTopic, options, panel, panelsShown, tool } from "../state";
import { t } from "../text";
import { scoreText } from "./test/words";

/** Up to this size, judging a fit costs too little to show in a frame. */
const MAX_JUDGED = 1000;

/** The test error of a fit that overfits, where the Test panel is there to explain it and is not open. */
function overfitError(): string | undefined {
  if (controlsShown.value || !panelsShown.value || panel.value === "test" || testFacts.value.points === 0)
    return undefined;
  const judged = assessment.value;
  return judged?.verdict === "overfitting" && judged.test ? scoreText(judged.test) : undefined;
}

/** What is most worth adding to the status's sentence, and the one click that deals with it. */
export function advice(now: Snapshot): [text: string, action?: string, onClick?: () => void] {
  const { state, bRange } = now;
  if (now.pending) {
    const text = progress.value ? t("hintProgress", progress.value.moves, decimal(progress.value.violation, 2)) : "";
    return [text, t("cancel"), () => control({ type: "cancel" })];
  }
  if (state.status === "needs_both_classes") return [""];
  if (state.status === "not_separable") return ["", t("useSoftMargin"), () => edit({ type: "set_c", c: 1 })];
  if (state.status === "stopped") {
    if (state.reason !== "precision") return ["", t("solveNow"), solve];
    const c = provableC.value;
    if (typeof c !== "number") return [t(c ? "seekingC" : "noProvableC")];
    return ["", t("useProvableC", decimal(c, 3)), () => edit({ type: "set_c", c })];
  }
  if (midStep.value) return [""];
  if (tool.value === "pick" && state.status === "running") {
    const toggle = (): void => {
      byHand.value = !byHand.value;
    };
    return [t("hintPick"), t(byHand.value ? "justMove" : "workItOut"), toggle];
  }
  if (now.zigzagging) return [t("hintZigzag"), t("solveNow"), solve];
  const overfit = state.status === "optimal" && now.points <= MAX_JUDGED ? overfitError() : undefined;
  if (overfit) return [t("test.hint", overfit), t("test.see"), () => openTopic("test")];
  const open = [bRange && t("hintBiasRange", ...bRange), now.alphaNotUnique && t("hintAlphaNotUnique")].filter(Boolean);
  if (now.unequalScales && !options.locked)
    return [[...open, t("hintScales")].join(" "), t("standardise"), standardise];
  if (open.length > 0) return [open.join(" ")];
  if (hulls.value && now.kernel.type === "linear") return [t("hintHulls")];
  if (now.summary.rough) return [t("hintRough")];
  // A lesson gives its own directions.
  if (controlsShown.value) return [""];
  if (!now.following) return [options.locked || now.position > 0 ? "" : t("hintManual")];
  return [state.status === "optimal" && !isPhone.value ? t(options.locked ? "hintLocked" : "hintFollowing") : ""];
}
