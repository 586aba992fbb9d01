import type { ComponentChildren, JSX } from "preact";
import { NumberField } from "../controls";
import { LogSlider } from "../LogSlider";
import { Term, type TermName } from "../Term";

/** A number that the solver chose is shown to this many digits; one that was typed is never as long. */
const TYPED_DIGITS = 10;
const COMPUTED_DIGITS = 4;

interface DialProps {
  symbol: string;
  term: TermName;
  /** The names of the slider and of the box, for screen readers. */
  labels: [slider: string, box: string];
  value: number;
  range: [low: number, high: number];
  infinity?: string;
  onChange: (value: number, gesture?: number) => void;
  before?: ComponentChildren;
  after?: ComponentChildren;
}

/** One setting: a symbol that explains itself, a log slider, and a box for any exact value. */
export function Dial({
  symbol,
  term,
  labels,
  value,
  range,
  infinity,
  onChange,
  before,
  after,
}: DialProps): JSX.Element {
  const isComputed = Number(value.toPrecision(TYPED_DIGITS)) !== value;
  return (
    <div class="dial">
      <b class={`dial-${term}`}>
        <Term name={term}>{symbol}</Term>
      </b>
      {before}
      <LogSlider label={labels[0]} value={value} range={range} infinity={infinity} onInput={onChange} />
      <NumberField
        label={labels[1]}
        value={value}
        digits={isComputed ? COMPUTED_DIGITS : undefined}
        onCommit={onChange}
      />
      {after}
    </div>
  );
}

/** The power of ten nearest to a value. */
export const decadeOf = (value: number): number => 10 ** Math.round(Math.log10(value));
