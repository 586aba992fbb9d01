import { computed } from "@preact/signals";
import { type ComponentChildren, Fragment, h, type JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Light } from "../../../build/page/smolab";
import { lab, snapshot } from "../../engine/lab";
import { learn } from "../../engine/learn";
import { calmRevision } from "../../engine/pace";
import { fractions, midStep, openTopic, options } from "../../state";
import { type Key, t } from "../../text";
import { Button, Toggle } from "../controls";
import { Figure } from "../Figure";
import { ProbeFields, probeKept, probePlace } from "../plot/Probe";
import { Equation, loadKatex, Prose } from "../Tex";
import { lighting } from "./lighting";

function Probe(): JSX.Element {
  return (
    <div class="row wrap">
      <Toggle kind="framed" label={t("showProbe")} state={probeKept} />
      <ProbeFields />
    </div>
  );
}

interface Part {
  title: Key;
  number?: string;
  body: ComponentChildren[];
}

/** How many of `total` parts to show. Typesetting them all would hold up the first paint, so they come one a frame. */
function useGradually(total: number): number {
  const [count, setCount] = useState(1);
  useEffect(() => {
    if (count >= total) return;
    let isCurrent = true;
    void loadKatex().then(() => isCurrent && setCount(count + 1));
    return () => {
      isCurrent = false;
    };
  }, [count, total]);
  return count;
}

const task = computed(() => snapshot.value.task.type);

export function Derivation(): JSX.Element {
  const revision = calmRevision();
  const at = probePlace();
  const { family, tightest, ...core } = useMemo(
    () => lab.derivation(fractions.value, at, midStep.value),
    [revision, fractions.value, ...at, midStep.value],
  );
  const lines = { ...core, ...family };
  const live = (name: keyof typeof lines, light?: Light, point?: number): JSX.Element => (
    <div class="live" tabIndex={0} {...lighting({ light, point })}>
      <Equation pieces={lines[name]} />
    </div>
  );
  const say = (key: Key): JSX.Element => <Prose text={t(key)} />;
  const hasClasses = task.value === "classify";
  const part = (title: Key, ...body: ComponentChildren[]): Part => ({ title, body });
  const others = {
    regress: part(
      "tubeTitle",
      say("tubeText"),
      live("tube_primal", "slack"),
      say("tubeDualText"),
      live("tube_dual", "support"),
      say("tubeFitText"),
      live("tube_fit", "support"),
    ),
    one_class: part(
      "outlierTitle",
      say("outlierText"),
      live("outlier_primal", "slack"),
      say("outlierDualText"),
      live("outlier_dual", "support"),
      live("outlier_total", "support"),
      say("outlierShareText"),
      live("outlier_share", "at_c"),
    ),
  };
  const numbered = [
    part(
      "primalTitle",
      say("primalText"),
      live("objective", "w"),
      say("primalConstraint"),
      live("constraint", "margins", tightest),
      <p>
        {t("primalQp")} <Button kind="link" label={t("seeQp")} onClick={() => openTopic("theory", "qp")} />
      </p>,
    ),
    part("lagrangianTitle", say("lagrangianText"), live("lagrangian", "support")),
    part("dualityTitle", say("dualityText"), live("duality", "margins")),
    part(
      "stationaryTitle",
      say("stationaryW"),
      live("weights", "w"),
      hasClasses && !midStep.value && <Figure view="sum" />,
      say("stationaryB"),
      live("balance", "support"),
    ),
    part("dualTitle", say("dualText"), live("dual", "support"), say("dualFlip"), live("minimised", "support")),
    part("decisionTitle", say("decisionText"), <Probe />, live("decision", "support")),
    part(
      "kktTitle",
      say("kktText"),
      ...(["outside", "on_margin", "at_c", "violating"] as const).map((kkt) => live(kkt, kkt)),
      say("pairText"),
      live("pair", "pair"),
      say("softText"),
      live("soft", "slack"),
      say("kernelText"),
      live("kernel", "pair"),
    ),
    part(
      "classesTitle",
      say("capsText"),
      live("caps", "at_c"),
      say("nuText"),
      live("nu", "support"),
      say("pairsText"),
      live("pairs"),
    ),
    others.regress,
    others.one_class,
  ].map((each, place) => ({ ...each, number: `${place + 1}. ` }));
  // The part about the task on screen is the one with values, so it comes first.
  const own = task.value === "classify" ? undefined : others[task.value].title;
  const parts: Part[] = [
    ...numbered.filter(({ title }) => title === own),
    ...numbered.filter(({ title }) => title !== own),
    ...(options.locked
      ? []
      : [
          part("questionsTitle", <Button kind="framed" label={t("askQuestions")} onClick={() => learn("questions")} />),
        ]),
    part("notationTitle", say("notationText")),
  ];
  const count = useGradually(parts.length);
  return (
    <>
      <p class="muted">{t(hasClasses ? "lessonIntro" : "lessonIntroOther")}</p>
      {parts.slice(0, count).map(({ title, number, body }) =>
        h(
          Fragment,
          { key: title },
          <h2>
            {number}
            {t(title)}
          </h2>,
          ...body,
        ),
      )}
    </>
  );
}
