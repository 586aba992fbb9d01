import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { edit } from "../../engine/editing";
import { watch } from "../../engine/watch";
import { t } from "../../text";
import { className, taskType } from "../classes";
import { Button, Select } from "../controls";
import { Dial } from "./Dial";

const WEIGHT_RANGE: [number, number] = [0.05, 20];
/** From this ratio of the largest class to the smallest, among this many points, weights are offered unasked. */
const IMBALANCE = 4;
const ENOUGH_POINTS = 30;

const weights = watch((now) => now.classes.map(({ y, weight }) => ({ y, weight })));
const isBalanced = watch(({ task }) => task.type === "classify" && Boolean(task.balanced));
const rarest = watch((now) => [...now.classes].sort((a, b) => a.count - b.count || b.y - a.y)[0]?.y ?? 1);
const isImbalanced = watch(({ classes, points }) => {
  const counts = classes.map(({ count }) => count);
  return points >= ENOUGH_POINTS && Math.max(...counts) >= IMBALANCE * Math.min(...counts);
});

/** Whether the reader has asked for the weights' slider. */
export const weightsWanted = signal(false);
/** A weight that is in force is never out of sight. */
export const weightsMatter = computed(
  () => isImbalanced.value || isBalanced.value || weights.value.some(({ weight }) => weight !== 1),
);
const chosenClass = signal<number | undefined>(undefined);

export function WeightDial(): JSX.Element | null {
  const all = weights.value;
  const shown =
    all.find(({ y }) => y === chosenClass.value) ??
    all.find(({ weight }) => weight !== 1 && !isBalanced.value) ??
    all.find(({ y }) => y === rarest.value);
  if (taskType.value !== "classify" || !shown || !(weightsWanted.value || weightsMatter.value)) return null;
  const choose = (y: string): void => {
    chosenClass.value = Number(y);
  };
  // The dial stays, on the same class, when a weight passes through 1.
  const pin = (): void => {
    [weightsWanted.value, chosenClass.value] = [true, shown.y];
  };
  const setWeight = (weight: number, gesture?: number): void => {
    pin();
    edit({ type: "set_weight", y: shown.y, weight }, gesture);
  };
  const flipBalance = (): void => {
    pin();
    edit({ type: "set_balanced", balanced: !isBalanced.value });
  };
  const choices = all.map(({ y }) => [String(y), className(y)] as const);
  return (
    <Dial
      symbol={t("weight")}
      term="weight"
      labels={[t("weightSlider"), t("weightValue")]}
      value={shown.weight}
      range={WEIGHT_RANGE}
      onChange={setWeight}
      before={<Select label={t("weightedClass")} value={String(shown.y)} choices={choices} onChange={choose} />}
      after={
        <Button
          kind="framed"
          label={t("balance")}
          hint={t("balanceHint")}
          pressed={isBalanced.value}
          onClick={flipBalance}
        />
      }
    />
  );
}
