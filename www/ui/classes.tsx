/** How a class is named and marked outside the plot. */

import type { JSX } from "preact";
import { watch } from "../engine/watch";
import { t } from "../text";

/** Every label, in the order of the colours and shapes of src/plot/glyph.rs. */
export const LABELS = [1, -1, 2, 3, 4, 5, 6, 7, 8, 9];

const SHAPES = [
  "M-5 0a5 5 0 1010 0 5 5 0 10-10 0",
  "M-4.5-4.5h9v9h-9z",
  "M0-5.5l6 10h-12z",
  "M0-6l6 6-6 6-6-6z",
  "M0 5.5l6-10h-12z",
  "M-2-5.5h4V-2h3.5v4H2v3.5h-4V2h-3.5v-4H-2z",
  "M0-6l1.8 3.9 4.2.5-3.1 2.9.8 4.2L0 3.4l-3.7 2.1.8-4.2L-6-1.6l4.2-.5z",
  "M0-5.5l5.5 4-2.1 6.5h-6.8l-2.1-6.5z",
  "M-5-5H5L1.4 0 5 5H-5l3.6-5z",
  "M5.5 0l-10 6v-12z",
];

export const taskType = watch((now) => now.task.type);
/** The classes that have points. Their counts are left out, so that adding a point redraws no control. */
export const classes = watch((now) => now.classes.map(({ y, name }) => ({ y, name })));

export const labelText = (y: number): string => (y === 1 ? "+1" : String(y).replace("-", "−"));

/** What the user's file calls a class, or else its label. */
export const className = (y: number): string => classes.value.find((each) => each.y === y)?.name || labelText(y);

/** A class's name for screen readers, which is the same in every scene. */
export function spokenClass(y: number): string {
  return y === 1 ? t("tool.positive") : y === -1 ? t("tool.negative") : t("classNumber", y);
}

export function ClassMark({ y }: { y: number }): JSX.Element {
  const place = LABELS.includes(y) ? LABELS.indexOf(y) : LABELS.length - 1;
  return (
    <svg class="mark" viewBox="-6 -6 12 12" aria-hidden="true" style={{ fill: `var(--class-${place})` }}>
      <path d={SHAPES[place]} />
    </svg>
  );
}
