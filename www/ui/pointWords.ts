/** What the table and a point's card call its numbers, under the task on screen. */

import { computed } from "@preact/signals";
import type { Kkt } from "../../build/page/smolab";
import { t } from "../text";
import { taskType } from "./classes";

export const hasLabels = computed(() => taskType.value === "classify");
export const alphaName = (): string => t(`alphaOf.${taskType.value}`);
export const marginName = (): string => t(`marginOf.${taskType.value}`);

/** Without a case, the point is in neither of the classes being stepped. */
export function caseName(kkt: Kkt | undefined, isShort = false): string {
  if (!kkt) return isShort ? "" : t("otherPair");
  if (taskType.value === "one_class" && kkt !== "violating") return t(`case.one_class.${kkt}`);
  if (taskType.value === "regress" && (kkt === "outside" || kkt === "on_margin")) return t(`case.regress.${kkt}`);
  return t(isShort ? `kktShort.${kkt}` : `kkt.${kkt}`);
}
