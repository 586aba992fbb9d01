/** The choice of task, and the settings that belong to one. */

import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Task } from "../../../build/page/smolab";
import { edit } from "../../engine/editing";
import { lab, pointCount, snapshot } from "../../engine/lab";
import { setNu } from "../../engine/nu";
import { control } from "../../engine/transport";
import { watch } from "../../engine/watch";
import { controlsShown } from "../../state";
import { t } from "../../text";
import { className, taskType } from "../classes";
import { NumberField, Select } from "../controls";
import { plotCentre } from "../plot/actions";
import { Term } from "../Term";
import { Dial, decadeOf } from "./Dial";

const TASKS: Task["type"][] = ["classify", "regress", "one_class"];
/** The slider's usual ends. Any other C can be typed. */
const C_RANGE: [number, number] = [0.01, 1000];
const NU_RANGE: [number, number] = [0.01, 1];
/** Outliers are meant to be few, so the page starts below scikit-learn's 0.5. */
const FIRST_NU = 0.2;
/** A new tube's ε as a share of the plot's height: wide enough to see and to drag. */
const FIRST_EPSILON = 0.05;

const task = watch((now) => now.task);
const classPairs = watch((now) => now.classPairs);

/** The height of the plot, in the data's units. */
function plotHeight(): number {
  const [top = 0, middle = 0] = [0, plotCentre()[1]].map((y) => lab.locate([0, y], false)[1]);
  return 2 * Math.abs(top - middle) || 10;
}

function newTask(type: Task["type"]): Task {
  if (type === "regress") return { type, epsilon: Number((FIRST_EPSILON * plotHeight()).toPrecision(1)) };
  return type === "one_class" ? { type, nu: FIRST_NU } : { type };
}

export function TaskChoice(): JSX.Element {
  return (
    <Select
      label={t("task")}
      value={taskType.value}
      choices={TASKS.map((type) => [type, t(`task.${type}`)] as const)}
      onChange={(type) => edit({ type: "set_task", task: newTask(type) })}
    />
  );
}

/** Which two of several classes the transport steps. */
export function PairChoice(): JSX.Element | null {
  const index = useComputed(() => snapshot.value.classPair).value;
  if (classPairs.value.length === 0) return null;
  return (
    <Select
      label={t("steppedPair")}
      value={String(index)}
      choices={classPairs.value.map(([a, b], k) => [String(k), t("versus", className(b), className(a))] as const)}
      onChange={(chosen) => control({ type: "class_pair", index: Number(chosen) }, false)}
    />
  );
}

/** The ν that C amounts to. It is blank until the optimum says what it is, and can be typed at any time. */
function NuBox(): JSX.Element {
  const nu = useComputed(() => snapshot.value.nu).value;
  return (
    <>
      <b class="dial-nu">
        <Term name="nu">ν</Term>
      </b>
      <NumberField label={t("nuValue")} value={nu ?? Number.NaN} digits={3} onCommit={setNu} />
    </>
  );
}

function CDial(): JSX.Element {
  const c = useComputed(() => snapshot.value.c).value;
  const hasClasses = taskType.value === "classify";
  return (
    <Dial
      symbol="C"
      term="c"
      labels={[t(hasClasses ? "cSlider" : "softCSlider"), t("cValue")]}
      value={c}
      range={C_RANGE}
      infinity={hasClasses ? t("hardMargin") : undefined}
      onChange={(chosen, gesture) => edit({ type: "set_c", c: chosen }, gesture)}
      after={hasClasses && !controlsShown.value && <NuBox />}
    />
  );
}

function EpsilonDial({ epsilon }: { epsilon: number }): JSX.Element {
  const height = useMemo(() => decadeOf(plotHeight()), [pointCount.value]);
  return (
    <Dial
      symbol="ε"
      term="epsilon"
      labels={[t("epsilonSlider"), t("epsilonValue")]}
      value={epsilon}
      range={[height / 1000, height / 2]}
      onChange={(chosen, gesture) => edit({ type: "set_epsilon", epsilon: chosen }, gesture)}
    />
  );
}

/** What the task trades its errors against: C, with ε in regression, or ν alone for outliers. */
export function TaskDials(): JSX.Element {
  const now = task.value;
  if (now.type === "one_class") {
    const labels: [string, string] = [t("nuSlider"), t("nuValue")];
    return (
      <Dial symbol="ν" term="outlierShare" labels={labels} value={now.nu ?? 0} range={NU_RANGE} onChange={setNu} />
    );
  }
  return (
    <>
      <CDial />
      {now.type === "regress" && <EpsilonDial epsilon={now.epsilon ?? 0} />}
    </>
  );
}
