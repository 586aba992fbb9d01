/** What the Test panel's topics say alike. */

import { errorText, type Score } from "../../../build/page/smolab";
import type { TuneError } from "../../../build/worker/smolab";
import { assessment } from "../../engine/testing";
import { midStep } from "../../state";
import { t } from "../../text";
import { inWords } from "../../text/errors";
import { className, taskType } from "../classes";

export const shown = (error: number): string => errorText(error, taskType.value === "regress");
export const scoreText = (score: Score | undefined): string => (score ? shown(score.error) : "—");

/** What the errors of the fit on screen show. It names a fault only where the assessment does. */
export function verdictText(): string {
  const judged = assessment.value;
  if (midStep.value) return t("afterLastBeat");
  if (!judged) return t("test.noFit");
  const { training, test, verdict, yardstick, optimal } = judged;
  const [own, unseen] = [scoreText(training), scoreText(test)];
  if (!optimal) return t("test.unfinished");
  if (verdict === "underfitting") return t("test.underfitting", own, shown(yardstick ?? 0));
  if (verdict === "overfitting") return test ? t("test.overfitting", own, unseen) : t("test.overfittingFolds", own);
  return test ? t(`test.plain.${taskType.value}`, own, unseen) : t("test.untested");
}

export function refusalText(error: TuneError): string {
  if (error.code === "class_in_one_fold" || (error.code === "class_too_small" && error.count < 2))
    return t("test.classAlone", className(error.class));
  if (error.code === "class_too_small")
    return t("test.classTooSmall", className(error.class), error.count, error.folds);
  if (error.code === "one_class") return t("test.oneClass");
  if (error.code === "problem") return inWords(error.error);
  return t(error.code === "too_many_fits" ? "test.tooManyFits" : "test.tooFewPoints");
}
