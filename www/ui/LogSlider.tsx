import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { newGesture } from "../engine/editing";
import { changeNextFrame, flushChanges } from "../engine/frames";
import { Slider } from "./controls";

/** Round numbers that lie about evenly along one decade. */
const DECADE = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];

/** The value at a stop, where stop 0 is 1. It is read from text, so that 0.3 is not 0.30000000000000004. */
function valueAt(stop: number): number {
  const exponent = Math.floor(stop / DECADE.length);
  return Number(`${DECADE[stop - exponent * DECADE.length]}e${exponent}`);
}

const nearestStop = (value: number): number => Math.round(Math.log10(value) * DECADE.length);

interface LogSliderProps {
  label: string;
  value: number;
  /** The usual ends. They widen to take in a value beyond them. */
  range: [low: number, high: number];
  /** What to call ∞, if one more stop at the right is to stand for it. */
  infinity?: string;
  /** Called at most once a frame. One drag is one `gesture`, and so one entry in Undo. */
  onInput: (value: number, gesture: number) => void;
}

/** A slider on which equal distances are equal ratios. */
export function LogSlider({ label, value, range, infinity, onInput }: LogSliderProps): JSX.Element {
  const drag = useRef<{ gesture: number; ends: [number, number] } | undefined>(undefined);
  const [isBounded, stop] = [Number.isFinite(value), nearestStop(value)];
  const stops = [...range, ...(isBounded && value > 0 ? [value] : [])].map(nearestStop);
  // The ends hold still under the hand.
  const [low, high] = drag.current?.ends ?? [Math.min(...stops), Math.max(...stops)];
  const slide = (place: number): void => {
    drag.current ??= { gesture: newGesture(), ends: [low, high] };
    const { gesture } = drag.current;
    const chosen = low + place > high ? Number.POSITIVE_INFINITY : valueAt(low + place);
    changeNextFrame(label, () => onInput(chosen, gesture));
  };
  const release = (): void => {
    drag.current = undefined;
    flushChanges();
  };
  return (
    <Slider
      label={label}
      value={isBounded ? Math.max(stop - low, 0) : high - low + 1}
      max={high - low + (infinity ? 1 : 0)}
      spoken={isBounded ? String(value) : (infinity ?? "∞")}
      onInput={slide}
      onChange={release}
    />
  );
}
