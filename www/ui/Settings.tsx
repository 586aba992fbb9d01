import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Kernel, Rule } from "../../build/page/smolab";
import { edit, newGesture } from "../engine/editing";
import { changeNextFrame, flushChanges } from "../engine/frames";
import { lab, send, snapshot } from "../engine/lab";
import { t } from "../text";
import { NumberField, Select, Slider } from "./controls";

/** The slider's stops. Any other C can be typed. */
const C_STOPS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, Number.POSITIVE_INFINITY];
const RULES: Rule[] = ["second_order", "max_violating", "platt", "simplified"];
const KERNELS: Record<Kernel["type"], Kernel> = {
  linear: { type: "linear" },
  polynomial: { type: "polynomial", gamma: 1, degree: 2, coef0: 1 },
  rbf: { type: "rbf", gamma: 1 },
};

function CSetting(): JSX.Element {
  const c = useComputed(() => snapshot.value.c).value;
  const gesture = useRef(newGesture());
  const slide = (stop: number): void =>
    changeNextFrame("c", () => edit({ type: "set_c", c: C_STOPS[stop] ?? c }, gesture.current));
  const release = (): void => {
    flushChanges();
    gesture.current = newGesture();
  };
  const isHard = !Number.isFinite(c);
  return (
    <div class="field c">
      <b aria-hidden="true">C</b>
      <NumberField label={t("cValue")} value={c} onCommit={(typed) => edit({ type: "set_c", c: typed })} />
      <Slider
        label={t("cSlider")}
        value={C_STOPS.findIndex((stop) => stop >= (isHard ? c : Math.min(c, 1000)))}
        max={C_STOPS.length - 1}
        spoken={isHard ? t("hardMargin") : String(c)}
        onInput={slide}
        onChange={release}
      />
      <span aria-hidden="true">∞ {t("hardMargin")}</span>
    </div>
  );
}

function KernelSetting(): JSX.Element {
  // As text, so that it compares equal from one snapshot to the next.
  const kernel: Kernel = JSON.parse(useComputed(() => JSON.stringify(snapshot.value.kernel)).value);
  const { type, ...parameters } = kernel;
  const names: Record<string, string> = { gamma: "γ", degree: t("degree"), coef0: "coef0" };
  return (
    <>
      <Select
        label={t("kernel")}
        value={type}
        choices={Object.values(KERNELS).map((choice) => [choice.type, t(`kernel.${choice.type}`)] as const)}
        onChange={(chosen) => edit({ type: "set_kernel", kernel: lab.suitableKernel(KERNELS[chosen]) })}
      />
      {Object.entries<number>(parameters).map(([key, value]) => (
        <div class="field" key={key}>
          <span aria-hidden="true">{names[key]}</span>
          <NumberField
            label={names[key] ?? key}
            value={value}
            onCommit={(typed) => edit({ type: "set_kernel", kernel: { ...kernel, [key]: typed } })}
          />
        </div>
      ))}
    </>
  );
}

export function Settings(): JSX.Element {
  const rule = useComputed(() => snapshot.value.rule).value;
  return (
    <div class="settings">
      <CSetting />
      <KernelSetting />
      <Select
        label={t("rule")}
        value={rule}
        choices={RULES.map((choice) => [choice, t(`rule.${choice}`)] as const)}
        onChange={(chosen) => send({ type: "rule", rule: chosen })}
      />
    </div>
  );
}
