import type { JSX } from "preact";
import type { Formula, Passage } from "../../../build/page/smolab";
import { lab, snapshot } from "../../engine/lab";
import { calmRevision } from "../../engine/pace";
import { slow } from "../../engine/transport";
import { beat, fractions, language, tool } from "../../state";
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

function BeatView({ passage, number }: { passage: Passage; number: number }): JSX.Element {
  return (
    <li class="beat" value={number} {...lighting({ light: "pair" })}>
      <p>
        <b>{passage.title}</b> <span class="muted">{passage.remark}</span>
      </p>
      {passage.formulas.map((formula, place) => (
        <Equation key={place} pieces={pieces(formula)} />
      ))}
    </li>
  );
}

/** The textbook's answer beside the solver's, while the points are a textbook's. */
function Published(): JSX.Element | null {
  const [published, { summary }] = [lab.published(), snapshot.value];
  if (!published) return null;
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
  const { jump, step, state } = snapshot.peek();
  const account = lab.account(fractions.value, language.value);
  // In slow mode only the present beat is told, so that it stays beside the figures.
  const passages = account?.passages.map((passage, index) => ({ passage, number: index + 1 })) ?? [];
  const excuse = jump ? t(`jump.${jump[0]}`, jump[1]) : state.status === "optimal" ? t("nothingToDo") : t("atStart");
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
          <ol class="beats">
            {passages.map(
              (told) => (!beat.value || told.passage.beat === beat.value) && <BeatView key={told.number} {...told} />,
            )}
          </ol>
        </>
      ) : (
        <>
          {(jump || state.status === "optimal" || state.status === "running") && <p class="muted">{excuse}</p>}
          {state.status !== "needs_both_classes" && <Bars />}
        </>
      )}
    </>
  );
}
