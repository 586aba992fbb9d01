import { decimal, type Snapshot } from "../../build/page/smolab";
import { edit, standardise } from "../engine/editing";
import { progress, provableC } from "../engine/solving";
import { control, solve } from "../engine/transport";
import { byHand, controlsShown, hulls, midStep, options, tool } from "../state";
import { t } from "../text";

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
  const open = [bRange && t("hintBiasRange", ...bRange), now.alphaNotUnique && t("hintAlphaNotUnique")].filter(Boolean);
  if (now.unequalScales && !options.locked)
    return [[...open, t("hintScales")].join(" "), t("standardise"), standardise];
  if (open.length > 0) return [open.join(" ")];
  if (hulls.value && now.kernel.type === "linear") return [t("hintHulls")];
  if (now.summary.rough) return [t("hintRough")];
  // A lesson gives its own directions.
  if (controlsShown.value) return [""];
  if (!now.following) return [options.locked || now.position > 0 ? "" : t("hintManual")];
  return [state.status === "optimal" ? t(options.locked ? "hintLocked" : "hintFollowing") : ""];
}
