import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { FeatureMap, Kernel } from "../../../build/page/smolab";
import { edit } from "../../engine/editing";
import { lab, pointCount } from "../../engine/lab";
import { watch } from "../../engine/watch";
import { t } from "../../text";
import { NumberField, Select } from "../controls";
import { Dial, decadeOf } from "./Dial";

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

const chosen = watch((now) => now.kernel);
/** Changes when the data's scale may have, by another scene or by Standardise. */
const scaleChanges = watch((now) => [lab.sceneNumber(), now.unequalScales]);

export function GammaDial(): JSX.Element | null {
  const kernel = chosen.value;
  const range = useMemo((): [number, number] => {
    const suitable = lab.suitableKernel(KERNELS[nameOf(kernel)]);
    const middle = "gamma" in suitable ? decadeOf(suitable.gamma) : 1;
    return [middle / GAMMA_SPAN, middle * GAMMA_SPAN];
  }, [kernel.type, pointCount.value, scaleChanges.value]);
  if (!("gamma" in kernel)) return null;
  return (
    <Dial
      symbol="γ"
      term="gamma"
      labels={[t("gammaSlider"), "γ"]}
      value={kernel.gamma}
      range={range}
      onChange={(gamma, gesture) => edit({ type: "set_kernel", kernel: { ...kernel, gamma } }, gesture)}
    />
  );
}

export function KernelChoice(): JSX.Element {
  const kernel = chosen.value;
  const names = { degree: t("degree"), coef0: "coef0" };
  return (
    <>
      <Select
        label={t("kernel")}
        term="kernel"
        value={nameOf(kernel)}
        choices={(Object.keys(KERNELS) as KernelName[]).map((name) => [name, t(`kernel.${name}`)] as const)}
        onChange={(name) => edit({ type: "set_kernel", kernel: lab.suitableKernel(KERNELS[name]) })}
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
