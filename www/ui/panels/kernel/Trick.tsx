import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import type { Kernel, TrickReading } from "../../../../build/page/smolab";
import { lab, pointCount } from "../../../engine/lab";
import { selected } from "../../../state";
import { t } from "../../../text";
import { NumberField, Table } from "../../controls";
import { Frame } from "../Frame";
import { Linked, now, number, trick, tuple, useOverlay } from "../study";

/** A feature vector is written out if it has at most this many components. */
const WRITTEN = 6;

function sentence({ count, product, kernel }: TrickReading, { type }: Kernel): string {
  if (Math.abs(product - kernel) > 1e-4 * Math.abs(kernel) && product !== 0) return t("trick.rounding");
  if (type === "linear") return t("trick.linear");
  return count === undefined ? t("trick.infinite") : t("trick.finite", count);
}

/** The kernel's formula, in the two points' numbers. */
function shortWay(kernel: Kernel, { places: [x, z] }: TrickReading): string {
  const factor = (value: number): string => (value < 0 ? `(${number(value)})` : number(value));
  const dot = x[0] * z[0] + x[1] * z[1];
  switch (kernel.type) {
    case "linear":
      return `x·z = ${factor(x[0])} × ${factor(z[0])} + ${factor(x[1])} × ${factor(z[1])}`;
    case "polynomial": {
      const power = String(kernel.degree).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
      return `(γ x·z + ${kernel.coef0})${power} = (${number(kernel.gamma)} × ${factor(dot)} + ${kernel.coef0})${power}`;
    }
    case "map": {
      const [dotted, length] = [factor(dot), (at: number[]): string => number(Math.hypot(...at) ** 2)];
      if (kernel.map === "cone") return `(x·z)² = ${dotted}²`;
      return kernel.map === "paraboloid"
        ? `x·z + ‖x‖²‖z‖² = ${dotted} + ${length(x)} × ${length(z)}`
        : `x·z + x₁z₁·x₂z₂ = ${dotted} + ${factor(x[0] * z[0])} × ${factor(x[1] * z[1])}`;
    }
    case "rbf":
      return `exp(−γ‖x − z‖²) = exp(−${number(kernel.gamma)} × ${number((x[0] - z[0]) ** 2 + (x[1] - z[1]) ** 2)})`;
  }
}

function Features({ features, count, centre }: TrickReading): JSX.Element {
  return (
    <>
      {centre && <p class="muted">{t("trick.gaussian", tuple(centre))}</p>}
      <Table
        head={[t("trick.feature"), "φ(x)", "φ(z)", t("trick.product")]}
        rows={features.map(({ name, values }) => [name, ...values.map(number)])}
      />
      {count !== features.length && <p class="muted">{t("trick.more", features.length)}</p>}
    </>
  );
}

export function Trick(): JSX.Element {
  useOverlay("trick");
  useSignalEffect(() => {
    const [tapped, points] = [selected.value, lab.readTrick({ trick: trick.peek() })?.points];
    if (tapped === undefined || !points) return;
    trick.value = [points[1], tapped];
    selected.value = undefined;
  });
  const [{ kernel }, reading] = [now(), lab.readTrick({ trick: trick.value })];
  if (!reading) return <Frame figure={<Linked view="trick" />} sentence={t("kernel.needsPoints")} />;
  const { points, features, count } = reading;
  const choose = (side: number, typed: number): void => {
    const point = Math.min(Math.max(Math.round(typed), 1), pointCount.peek()) - 1;
    trick.value = side === 0 ? [point, points[1]] : [points[0], point];
  };
  const lifted = (side: number): string => {
    const first = tuple(features.slice(0, count === undefined ? 3 : WRITTEN).map(({ values }) => values[side] ?? 0));
    return count !== undefined && count <= WRITTEN ? first : first.replace(")", ", …)");
  };
  return (
    <Frame
      figure={<Linked view="trick" />}
      sentence={sentence(reading, kernel)}
      controls={
        <>
          <span class="muted">{t("trick.pick")}</span>
          {(["x", "z"] as const).map((name, side) => (
            <span key={name} class="field">
              {name}
              <NumberField
                label={t("trick.point", name)}
                value={(points[side] ?? 0) + 1}
                onCommit={(typed) => choose(side, typed)}
              />
            </span>
          ))}
        </>
      }
      numbers={
        <div class="long-hand">
          <div>
            φ(x)·φ(z) = {lifted(0)}·{lifted(1)} = <b>{number(reading.product)}</b>
          </div>
          <div>
            K(x, z) = {shortWay(kernel, reading)} = <b>{number(reading.kernel)}</b>
          </div>
        </div>
      }
      working={() => <Features {...reading} />}
    />
  );
}
