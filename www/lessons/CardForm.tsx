/** One card's caption, question and hint, as a form. */

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Button, NumberField, Select } from "../ui/controls";
import { Caption } from "./Caption";
import { type Card, type Goal, type GoalOf, LIMITS, PARTS, type Part, partsShown, type Text } from "./format";
import { AnswerKey, hasAnswer } from "./marking";
import { rightAnswer } from "./Question";
import { inOwnLanguage, say } from "./words";

const KINDS = ["none", "support", "line", "step", "optimum", "choice"] as const;
type Kind = (typeof KINDS)[number] | "other";
/** The most steps that the form looks for a way to the optimum in. */
const LONGEST_ROUTE = 200;

interface Props {
  card: Card;
  onChange: (change: Partial<Card>) => void;
}

function kindOf(goal: Goal | undefined): Kind {
  if (!goal) return "none";
  if (goal.type === "points") return goal.which === "support" ? "support" : "other";
  if (goal.type === "numbers") return goal.atOptimum && goal.ask.join() === "w1,w2,b" ? "line" : "other";
  return goal.type === "reach" ? "other" : goal.type;
}

/** A goal of one kind, with the solver's own pair or number of steps to start from. */
function goalOf(kind: Kind, key: AnswerKey): Goal | undefined {
  const route = (): [number, number][] => key.given.route(LONGEST_ROUTE)?.pairs ?? [];
  if (kind === "support") return { type: "points", which: "support" };
  if (kind === "line") return { type: "numbers", ask: ["w1", "w2", "b"], atOptimum: true };
  if (kind === "optimum") return { type: "optimum", steps: Math.max(route().length, 1) };
  if (kind === "choice") return { type: "choice", options: [{ text: "", right: true }, { text: "" }] };
  if (kind !== "step") return undefined;
  const [i, j] = route()[0] ?? [0, 1];
  return { type: "step", pair: [i + 1, j + 1] };
}

/** An edited text replaces both languages, so that no reader gets a translation that is out of date. */
function TextBox({
  label,
  text,
  onInput,
}: {
  label: string;
  text: Text | undefined;
  onInput: (text: string) => void;
}): JSX.Element {
  return (
    <textarea
      aria-label={label}
      placeholder={label}
      rows={1}
      maxLength={LIMITS.characters}
      value={inOwnLanguage(text ?? "")}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}

function Count({
  label,
  value,
  onCommit,
}: {
  label: string;
  value: number;
  onCommit: (value: number) => void;
}): JSX.Element {
  const commit = (typed: number): void => {
    if (Number.isSafeInteger(typed) && typed >= 1) onCommit(typed);
  };
  return (
    <span class="field">
      <span aria-hidden="true">{label}</span>
      <NumberField label={label} value={value} onCommit={commit} />
    </span>
  );
}

function Options({ goal, onChange }: { goal: GoalOf<"choice">; onChange: (goal: Goal) => void }): JSX.Element {
  const { options } = goal;
  const set = (changed: typeof options): void => onChange({ ...goal, options: changed });
  return (
    <>
      {options.map((option, place) => (
        <div key={place} class="row">
          <input
            type="radio"
            name="right-option"
            aria-label={say("isRightOption", place + 1)}
            checked={Boolean(option.right)}
            onChange={() => set(options.map((each) => ({ ...each, right: each === option || undefined })))}
          />
          <TextBox
            label={say("option", place + 1)}
            text={option.text}
            onInput={(text) => set(options.map((each) => (each === option ? { ...each, text } : each)))}
          />
          {options.length > 2 && !option.right && (
            <Button
              bare
              icon="close"
              label={say("delete", say("option", place + 1))}
              onClick={() => set(options.filter((each) => each !== option))}
            />
          )}
        </div>
      ))}
      {options.length < LIMITS.options && (
        <Button kind="link small" label={say("addOption")} onClick={() => set([...options, { text: "" }])} />
      )}
    </>
  );
}

function GoalDetails({ goal, onChange }: { goal: Goal; onChange: (goal: Goal) => void }): JSX.Element | null {
  if (goal.type === "choice") return <Options goal={goal} onChange={onChange} />;
  if (goal.type === "optimum")
    return <Count label={say("withinSteps")} value={goal.steps} onCommit={(steps) => onChange({ ...goal, steps })} />;
  if (goal.type !== "step") return null;
  const [i, j] = goal.pair;
  return (
    <div class="row">
      <Count label="i" value={i} onCommit={(first) => onChange({ ...goal, pair: [first, j] })} />
      <Count label="j" value={j} onCommit={(second) => onChange({ ...goal, pair: [i, second] })} />
    </div>
  );
}

function Parts({ card, onChange }: Props): JSX.Element {
  const shown = partsShown(card, false);
  const flip = (part: Part): void =>
    onChange({
      show: PARTS.filter((each) => shown.has(each) !== (each === part)),
      reveal: card.reveal ?? (card.goal && !card.show ? [...PARTS] : undefined),
    });
  return (
    <details>
      <summary>{say("partsShown")}</summary>
      <div class="row wrap">
        {PARTS.map((part) => (
          <label key={part} class="field">
            <input type="checkbox" checked={shown.has(part)} onChange={() => flip(part)} />
            {say(`part.${part}`)}
          </label>
        ))}
      </div>
    </details>
  );
}

export function CardForm({ card, onChange }: Props): JSX.Element {
  const key = useMemo(() => new AnswerKey(card), [card.scene]);
  useEffect(() => () => key.free(), [key]);
  const { goal, hints = [] } = card;
  const answer = useMemo(
    () =>
      goal &&
      goal.type !== "reach" &&
      goal.type !== "choice" &&
      (hasAnswer(goal, key) ? `${say("answer")} ${rightAnswer(goal, key)}` : say("noAnswer")),
    [goal, key, say("answer")],
  );
  const kind = kindOf(goal);
  const kinds: Kind[] = kind === "other" ? [...KINDS, kind] : [...KINDS];
  const caption = inOwnLanguage(card.text);
  const setHint = (place: number, text: string): void =>
    onChange({ hints: [...hints.slice(0, place), text, ...hints.slice(place + 1)].filter((hint) => hint !== "") });
  return (
    <>
      <TextBox label={say("caption")} text={card.text} onInput={(text) => onChange({ text })} />
      {/[$*[]/.test(caption) ? (
        <Caption text={caption} scene={key.given} />
      ) : (
        <p class="muted small">{say("captionHelp")}</p>
      )}
      <Select
        label={say("asks")}
        value={kind}
        choices={kinds.map((each) => [each, say(`kind.${each}`)] as const)}
        // What the old goal showed could give the new one away.
        onChange={(chosen) =>
          onChange({ goal: goalOf(chosen, key), show: undefined, reveal: undefined, formulas: undefined })
        }
      />
      {goal && <GoalDetails goal={goal} onChange={(changed) => onChange({ goal: changed })} />}
      {answer && <Caption kind="hint" text={answer} scene={key.about(goal)} />}
      {goal &&
        [...hints, ""]
          .slice(0, LIMITS.hints)
          .map((hint, place) => (
            <TextBox
              key={place}
              label={say("hintNumber", place + 1)}
              text={hint}
              onInput={(text) => setHint(place, text)}
            />
          ))}
      {goal && (
        <TextBox
          label={say("afterwards")}
          text={card.after}
          onInput={(after) => onChange({ after: after || undefined })}
        />
      )}
      <Parts card={card} onChange={onChange} />
    </>
  );
}
