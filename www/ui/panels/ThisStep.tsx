import type { JSX } from "preact";
import type { Account, Beat, Formula, Passage } from "../../../build/page/smolab";
import { lab, snapshot } from "../../engine/lab";
import { calmRevision } from "../../engine/pace";
import { BEATS, beat, fractions, language, midStep, options, presenting, tool } from "../../state";
import { t } from "../../text";
import { Table } from "../controls";
import { Figure } from "../Figure";
import { isNoteShown } from "../Note";
import { Term, type TermName } from "../Term";
import { Tex } from "../Tex";
import { Bars } from "./Bars";
import { Frame, useIsWorked } from "./Frame";
import { Hand } from "./Hand";
import { lighting } from "./lighting";
import { inPairColours } from "./pairColours";

/** The figure in which each part of a step happens. */
const FIGURES = { choose: "box", bound: "box", optimise: "parabola", clip: "parabola", bias: "box" } as const;
/** The term that each quantity is, by how its LaTeX reads. */
const TERMS: [RegExp, TermName][] = [
  [/\\eta/, "eta"],
  [/\\alpha/, "alpha"],
  [/E_/, "error"],
  [/^[LH]$/, "bounds"],
  [/\bb(?![a-z])/, "b"],
];

/** A formula in the pieces between which it may break, without any that only repeats its neighbour. */
export function pieces({ name, symbolic, substituted, relation, value }: Formula): string[] {
  const working = substituted === value ? [] : [`= ${substituted}`];
  return [`${name} = ${symbolic}`, ...working, `${relation} \\mathbf{${value}}`];
}

/** A formula's name, which explains itself, and the start of what it equals. */
function Named({ formula: { name }, equals }: { formula: Formula; equals: string }): JSX.Element {
  const term = TERMS.find(([pattern]) => pattern.test(name))?.[1];
  const typeset = <Tex source={name} />;
  return (
    <span class="named">
      {term ? <Term name={term}>{typeset}</Term> : typeset}
      <Tex source={equals} />
    </span>
  );
}

function Worked({ formula }: { formula: Formula }): JSX.Element {
  const [, ...rest] = pieces(formula);
  return (
    <span class="equation">
      <Named formula={formula} equals={`= ${formula.symbolic}`} />
      {rest.map((piece, place) => (
        <Tex key={place} source={piece} />
      ))}
    </span>
  );
}

function Results({ formulas }: { formulas: Formula[] }): JSX.Element {
  return (
    <span class="equation results">
      {formulas.map((formula, place) => (
        <Named key={place} formula={formula} equals={`${formula.relation} ${formula.value}`} />
      ))}
    </span>
  );
}

function Beats({ passages, isWorked }: { passages: Passage[]; isWorked?: boolean }): JSX.Element {
  return (
    <ol class="beats" {...lighting({ light: "pair" })}>
      {passages.map(({ beat: name, title, remark, formulas }) => (
        <li key={name} class={isWorked ? "beat" : "beat brief"}>
          <p>
            <b>{title}</b> {isWorked ? <span class="muted">{remark}</span> : <Results formulas={formulas} />}
          </p>
          {isWorked && formulas.map((formula, place) => <Worked key={place} formula={formula} />)}
        </li>
      ))}
    </ol>
  );
}

/** One of a step's five parts. Present has room to work out one formula, so it gives the others' results. */
function Part({ passage: { beat: name, title, remark, formulas } }: { passage: Passage }): JSX.Element {
  const firstWorked = presenting.value ? Math.max(formulas.length - 1, 0) : 0;
  const place = BEATS.indexOf(name) + 1;
  return (
    <div class="beat part">
      <Frame
        figure={<Figure view={FIGURES[name]} />}
        sentence={
          <>
            <span class="count" title={t("partOf", place, BEATS.length)}>
              {place}/{BEATS.length}
            </span>{" "}
            <b>{title}</b> {remark}
          </>
        }
        formula={
          <>
            {firstWorked > 0 && <Results formulas={formulas.slice(0, firstWorked)} />}
            {formulas.slice(firstWorked).map((formula, index) => (
              <Worked key={index} formula={formula} />
            ))}
          </>
        }
      />
    </div>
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

function WholeStep({ passages, closing }: Account): JSX.Element {
  const isWorked = useIsWorked();
  const formulasOf = (name: Beat): Formula[] => passages.find((passage) => passage.beat === name)?.formulas ?? [];
  const twins = (
    <div class="twins">
      <Figure view="box" />
      <Figure view="parabola" />
    </div>
  );
  return (
    <Frame
      figure={presenting.value ? <Figure view="parabola" /> : twins}
      sentence={t("pairSentence")}
      formula={presenting.value && <Results formulas={formulasOf("clip")} />}
      numbers={
        <>
          {!isWorked && <Beats passages={passages} />}
          <Published />
        </>
      }
      working={() => (
        <>
          <Beats passages={passages} isWorked />
          {closing && <p class="muted small">{closing}</p>}
        </>
      )}
    />
  );
}

/** Every α, where no one pair is the story: in an example just opened, before the first step, and after a jump. */
function Overview(): JSX.Element {
  calmRevision();
  const { jump, step, state, summary, task, position } = snapshot.peek();
  const atStart = step > 0 ? t("historyCut", step) : t(`atStart.${state.status}`);
  const history = jump ? t(`jump.${jump[0]}`, jump[1]) : position === 0 && atStart;
  const hasSupport = summary.support > 0;
  return (
    <Frame
      figure={<Bars />}
      sentence={
        hasSupport ? t(task.type === "regress" ? "barsOfRegression" : "barsSentence", summary.support) : history
      }
      numbers={
        <>
          <Published />
          {hasSupport && !isNoteShown.value && <p class="muted small history">{history}</p>}
        </>
      }
    />
  );
}

export function ThisStep(): JSX.Element {
  calmRevision();
  const told = isNoteShown.value ? undefined : lab.account(fractions.value, language.value);
  const account = told && inPairColours(told);
  const passage = account?.passages.find((each) => each.beat === beat.value);
  return (
    <>
      {tool.value === "pick" && <Hand />}
      {passage ? <Part passage={passage} /> : account ? <WholeStep {...account} /> : <Overview />}
    </>
  );
}
