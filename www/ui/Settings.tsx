import { useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { FeatureMap, Kernel } from "../../build/page/smolab";
import { edit } from "../engine/editing";
import { lab, pointCount, snapshot } from "../engine/lab";
import { isShown } from "../state";
import { t } from "../text";
import { NumberField, Select } from "./controls";
import { LogSlider } from "./LogSlider";
import { Term } from "./Term";

/** The slider's usual ends. Any other C can be typed. */
const C_RANGE: [number, number] = [0.01, 1000];
/** γ's slider reaches this factor either way from the γ that suits the data's scale. */
const GAMMA_SPAN = 100;

type KernelName = Exclude<Kernel["type"], "map"> | FeatureMap;

const nameOf = (kernel: Kernel): KernelName => (kernel.type === "map" ? kernel.map : kernel.type);

const KERNELS: Record<KernelName, Kernel> = {
  linear: { type: "linear" },
  polynomial: { type: "polynomial", gamma: 1, degree: 2, coef0: 1 },
  rbf: { type: "rbf", gamma: 1 },
  paraboloid: { type: "map", map: "paraboloid" },
  saddle: { type: "map", map: "saddle" },
  cone: { type: "map", map: "cone" },
};

/** A name, its slider and its value, in line with the other dials. */
function Dial({ name, children }: { name: ComponentChildren; children: ComponentChildren }): JSX.Element {
  return (
    <div class="dial">
      <b>{name}</b>
      {children}
    </div>
  );
}

function CDial(): JSX.Element {
  const c = useComputed(() => snapshot.value.c).value;
  const set = (chosen: number, gesture?: number): boolean => edit({ type: "set_c", c: chosen }, gesture);
  return (
    <Dial name={<Term name="c">C</Term>}>
      <LogSlider label={t("cSlider")} value={c} range={C_RANGE} infinity={t("hardMargin")} onInput={set} />
      <NumberField label={t("cValue")} value={c} onCommit={set} />
    </Dial>
  );
}

function GammaDial({ kernel }: { kernel: Extract<Kernel, { gamma: number }> }): JSX.Element {
  const set = (gamma: number, gesture?: number): boolean =>
    edit({ type: "set_kernel", kernel: { ...kernel, gamma } }, gesture);
  const axes = useComputed(() => snapshot.value.unequalScales).value;
  const range = useMemo((): [number, number] => {
    const suitable = lab.suitableKernel(KERNELS[kernel.type]);
    const decade = "gamma" in suitable ? 10 ** Math.round(Math.log10(suitable.gamma)) : 1;
    return [decade / GAMMA_SPAN, decade * GAMMA_SPAN];
  }, [kernel.type, pointCount.value, axes]);
  return (
    <Dial name={<Term name="gamma">γ</Term>}>
      <LogSlider label={t("gammaSlider")} value={kernel.gamma} range={range} onInput={set} />
      <NumberField label="γ" value={kernel.gamma} onCommit={set} />
    </Dial>
  );
}

function KernelChoice({ kernel }: { kernel: Kernel }): JSX.Element {
  const names = { degree: t("degree"), coef0: "coef0" };
  return (
    <>
      <Select
        label={t("kernel")}
        term="kernel"
        value={nameOf(kernel)}
        choices={(Object.keys(KERNELS) as KernelName[]).map((name) => [name, t(`kernel.${name}`)] as const)}
        onChange={(chosen) => edit({ type: "set_kernel", kernel: lab.suitableKernel(KERNELS[chosen]) })}
      />
      {kernel.type === "polynomial" &&
        (["degree", "coef0"] as const).map((key) => (
          <div class="field" key={key}>
            <span aria-hidden="true">{names[key]}</span>
            <NumberField
              label={names[key]}
              value={kernel[key]}
              onCommit={(typed) => edit({ type: "set_kernel", kernel: { ...kernel, [key]: typed } })}
            />
          </div>
        ))}
    </>
  );
}

export function Settings(): JSX.Element {
  // As text, so that it compares equal from one snapshot to the next.
  const kernel: Kernel = JSON.parse(useComputed(() => JSON.stringify(snapshot.value.kernel)).value);
  return (
    <div class="settings">
      {isShown("c") && <CDial />}
      {isShown("gamma") && "gamma" in kernel && <GammaDial kernel={kernel} />}
      {isShown("kernel") && <KernelChoice kernel={kernel} />}
    </div>
  );
}
