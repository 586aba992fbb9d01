import { signal, useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Account, Formula, Passage } from "../../../build/page/smolab";
import { lab, snapshot } from "../../engine/lab";
import { calmRevision } from "../../engine/pace";

import { beat, fractions, language, midStep, options, slow, tool } from "../../state";
import { t } from "../../text";
import { Button, Table, Toggle } from "../controls";
import { Figure } from "../Figure";
import { Equation } from "../Tex";
import { Bars } from "./Bars";
import { Hand } from "./Hand";
import { lighting } from "./lighting";

/** A formula in the pieces between which it may break, without any that only repeats its neighbour. */
export function pieces({ name, symbolic, substituted, relation, value }: Formula): string[] {
  const working = substituted === value ? [] : [`= ${substituted}`];
  return [`${name} = ${symbolic}`, ...working, `${relation} \\mathbf{${value}}`];
}

/** The reader's choice of whether the working is shown. Until then it is, once they step for themselves. */
const workingChosen = signal<boolean | undefined>(undefined);

function BeatView({ passage, number, isWorked }: { passage: Passage; number: number; isWorked: boolean }): JSX.Element {
  const results = passage.formulas.map(({ name, relation, value }) => `${name} ${relation} ${value}\\enspace`);
  return (
    <li class={isWorked ? "beat" : "beat brief"} value={number} {...lighting({ light: "pair" })}>
      <p>
        <b>{passage.title}</b> {isWorked ? <span class="muted">{passage.remark}</span> : <Equation pieces={results} />}
      </p>
      {isWorked && passage.formulas.map((formula, place) => <Equation key={place} pieces={pieces(formula)} />)}
    </li>
  );
}

function Beats({ passages, closing }: Account): JSX.Element {
  const isManual = useComputed(() => !snapshot.value.following).value;
  const isWorked = beat.value !== undefined || (workingChosen.value ?? isManual);
  const list = useRef<HTMLOListElement>(null);
  // A clicker cannot scroll, so the panel brings each beat into view.
  useEffect(() => {
    const [told, panel] = [list.current, list.current?.closest(".panel")];
    if (!beat.value || !told || !panel) return;
    const growth = new ResizeObserver(() =>
      panel.scrollTo(0, told.offsetTop + told.offsetHeight - panel.clientHeight + 8),
    );
    growth.observe(told);
    return () => growth.disconnect();
  }, [beat.value]);
  const toggle = (): void => {
    workingChosen.value = !isWorked;
  };
  // In slow mode only the present beat is told, so that it stays beside the figures.
  const isTold = (passage: Passage): boolean => !beat.value || passage.beat === beat.value;
  return (
    <>
      {!isWorked && <p class="muted small">{passages[0]?.remark}</p>}
      <ol ref={list} class="beats">
        {passages.map(
          (passage, index) =>
            isTold(passage) && <BeatView key={passage.beat} passage={passage} number={index + 1} isWorked={isWorked} />,
        )}
      </ol>
      {closing && !midStep.value && <p class="muted small">{closing}</p>}
      {!beat.value && <Button kind="link small" label={t(isWorked ? "hideWorking" : "showWorking")} onClick={toggle} />}
    </>
  );
}

/** The textbook's answer beside the solver's, while the points are a textbook's. */
function Published(): JSX.Element | null {
  const [published, { summary, state }] = [lab.published(), snapshot.value];
  // It would give an exercise away.
  const isSecret = midStep.value || ((options.locked || tool.value === "pick") && state.status !== "optimal");
  if (!published || isSecret) return null;
  const rows = [
    ["α", published.alpha, summary.alpha],
    ["w", published.w, summary.w],
    ["b", published.b, summary.b],
  ];
  return (
    <Table
      head={[t("quantity"), t(published.in_print ? "published" : "known"), t("computed")]}
      rows={rows.filter((row) => row[1])}
    />
  );
}

export function ThisStep(): JSX.Element {
  calmRevision();
  const { jump, step, state, summary } = snapshot.peek();
  const account = lab.account(fractions.value, language.value);
  const toggleSlow = (): void => {
    slow.value = !slow.value;
    beat.value = slow.value && account ? "choose" : undefined;
  };
  return (
    <>
      {tool.value === "pick" && <Hand />}
      <div class="heading">
        <h2>{account?.title ?? t("stepNumber", step)}</h2>
        <Button label={t("slow")} pressed={slow.value} onClick={toggleSlow} />
        <Toggle state={fractions} label={t("fractions")} />
      </div>
      <Published />
      {account ? (
        <>
          <div class="twins">
            <Figure view="box" />
            <Figure view="parabola" />
          </div>
          <Beats {...account} />
        </>
      ) : (
        <>
          <p class="muted">
            {jump ? t(`jump.${jump[0]}`, jump[1]) : step > 0 ? t("historyCut", step) : t(`atStart.${state.status}`)}
          </p>
          {summary.support > 0 && <Bars />}
        </>
      )}
    </>
  );
}
