import type { JSX } from "preact";
import type { Light, Derivation as Lines, Pick, Xy } from "../../../build/page/smolab";
import { lab, send } from "../../engine/lab";
import { openPick } from "../../engine/open";
import { calmRevision } from "../../engine/pace";
import { control, reset } from "../../engine/transport";
import { fractions, midStep, options, panel, probe, selected } from "../../state";
import { type Key, t } from "../../text";
import { Button, NumberField } from "../controls";
import { Figure } from "../Figure";
import { plotCentre } from "../plot/actions";
import { Equation, Prose } from "../Tex";
import { lighting } from "./lighting";

/** Each question's scene, and how it is then set up. */
const QUESTIONS = {
  zero: [{ shape: "blobs", size: 60, noise: 0.3, seed: 1 }, () => {}],
  idle: [
    { example: "idle_on_margin" },
    () => {
      selected.value = 1;
    },
  ],
  tolerance: [
    { example: "li_hang_exercise" },
    () => {
      send({ type: "rule", rule: "max_violating" });
      reset();
      panel.value = "points";
    },
  ],
  dual: [{ example: "xor" }, () => {}],
  bias: [{ example: "bias_range" }, () => {}],
  eta: [
    { example: "coincident" },
    () => {
      reset();
      control({ type: "pair", i: 0, j: 2 });
      panel.value = "step";
    },
  ],
} satisfies Record<string, [Pick, () => void]>;

function Questions(): JSX.Element {
  return (
    <>
      {(Object.keys(QUESTIONS) as (keyof typeof QUESTIONS)[]).map((name) => (
        <details key={name}>
          <summary>{t(`question.${name}`)}</summary>
          <Prose text={t(`answer.${name}`)} />
          {!options.locked && (
            <Button
              kind="framed"
              label={t("showMe")}
              onClick={() => openPick(QUESTIONS[name][0]) && QUESTIONS[name][1]()}
            />
          )}
        </details>
      ))}
    </>
  );
}

function Probe({ at }: { at: Xy }): JSX.Element {
  const place = (to: Xy | undefined): void => {
    probe.value = to;
  };
  return (
    <div class="row wrap">
      <Button
        kind="framed"
        label={t("showProbe")}
        pressed={Boolean(probe.value)}
        onClick={() => place(probe.value ? undefined : at)}
      />
      {["x₁", "x₂"].map((name, axis) => (
        <NumberField
          key={name}
          label={name}
          value={at[axis] ?? 0}
          onCommit={(typed) => Number.isFinite(typed) && place(axis === 0 ? [typed, at[1]] : [at[0], typed])}
        />
      ))}
    </div>
  );
}

function openCrossCheck(): void {
  panel.value = "compare";
  requestAnimationFrame(() => document.getElementById("cross-check")?.scrollIntoView({ block: "start" }));
}

export function Derivation(): JSX.Element {
  calmRevision();
  const at = probe.value ?? lab.locate([1.3 * plotCentre()[0], 0.6 * plotCentre()[1]], true);
  const lines = lab.derivation(fractions.value, at, midStep.value);
  const live = (name: Exclude<keyof Lines, "tightest">, light?: Light, point?: number): JSX.Element => (
    <div class="live" tabIndex={0} {...lighting({ light, point })}>
      <Equation pieces={lines[name]} />
    </div>
  );
  const say = (key: Key): JSX.Element => <Prose text={t(key)} />;
  return (
    <>
      <p class="muted">{t("lessonIntro")}</p>
      <h2>1. {t("primalTitle")}</h2>
      {say("primalText")}
      {live("objective", "w")}
      {say("primalConstraint")}
      {live("constraint", "margins", lines.tightest)}
      <p>
        {t("primalQp")} <Button kind="link" label={t("seeQp")} onClick={openCrossCheck} />
      </p>
      <h2>2. {t("lagrangianTitle")}</h2>
      {say("lagrangianText")}
      {live("lagrangian", "support")}
      <h2>3. {t("dualityTitle")}</h2>
      {say("dualityText")}
      {live("duality", "margins")}
      <h2>4. {t("stationaryTitle")}</h2>
      {say("stationaryW")}
      {live("weights", "w")}
      {!midStep.value && <Figure view="sum" />}
      {say("stationaryB")}
      {live("balance", "support")}
      <h2>5. {t("dualTitle")}</h2>
      {say("dualText")}
      {live("dual", "support")}
      {say("dualFlip")}
      {live("minimised", "support")}
      <h2>6. {t("decisionTitle")}</h2>
      {say("decisionText")}
      <Probe at={at} />
      {live("decision", "support")}
      <h2>7. {t("kktTitle")}</h2>
      {say("kktText")}
      {live("outside", "outside")}
      {live("on_margin", "on_margin")}
      {live("at_c", "at_c")}
      {live("violating", "violating")}
      {say("pairText")}
      {live("pair", "pair")}
      {say("softText")}
      {live("soft", "slack")}
      {say("kernelText")}
      {live("kernel", "pair")}
      <h2>{t("questionsTitle")}</h2>
      <Questions />
      <h2>{t("notationTitle")}</h2>
      {say("notationText")}
    </>
  );
}
