/** What the Margin and Kernel panels share: the reader's choices, their figures, and their animations. */

import { type Signal, signal } from "@preact/signals";
import type { CanvasHTMLAttributes, JSX } from "preact";
import {
  type Choices,
  decimal,
  type Kernel,
  type Overlay,
  type Snapshot,
  type View,
  type Xy,
} from "../../../build/page/smolab";
import { edit } from "../../engine/editing";
import { changeNextFrame } from "../../engine/frames";
import { lab, pointCount, snapshot, version } from "../../engine/lab";
import { calmRevision } from "../../engine/pace";
import { chosenTopics, dragging, hovered, options, panel, reducedMotion } from "../../state";
import { t } from "../../text";
import { isBoolean, isNumbers, viewSignal } from "../../view";
import { className } from "../classes";
import { Button, type Fact } from "../controls";
import { Figure, figurePlace, ownMarks } from "../Figure";
import { lighting } from "./lighting";
import { useMarks } from "./marks";
import "./study.css";

const isWithin = (low: number, high: number) => (saved: unknown) =>
  typeof saved === "number" && saved >= low && saved <= high;
const isPair = (saved: unknown): boolean =>
  isNumbers(2)(saved) && (saved as number[]).every((point) => Number.isInteger(point) && isWithin(0, 1e6)(point));

export const MAX_JIGGLE = 1.2;
export const SCALES: Xy = [0.4, 3.25];

// The keys and the initial values are those of `Choices` in src/study, which `smo plot` reads them into.
export const line = viewSignal<[x: number, y: number, angle: number] | undefined>("line", undefined, isNumbers(3));
export const revealed = viewSignal("revealed", false, isBoolean);
export const jiggle = viewSignal("jiggle", 0, isWithin(0, MAX_JIGGLE));
export const scale = viewSignal("scale", 2.5, isWithin(...SCALES));
export const ownLine = viewSignal("ownLine", false, isBoolean);
export const logistic = viewSignal("logistic", false, isBoolean);
export const orbit = viewSignal<Xy>("orbit", [0.5, 0.36], isNumbers(2));
export const trick = viewSignal<Xy | undefined>("trick", undefined, isPair);
/** The page starts flat, to be lifted by hand, where `smo plot` starts lifted. */
export const lift = viewSignal("lift", 0, isWithin(0, 1));
const motion = signal(1);

/** All but the 3D view's, so that turning it leaves the plot alone. */
export const choices = (): Choices => ({
  line: line.value,
  revealed: revealed.value,
  jiggle: jiggle.value,
  scale: scale.value,
  ownLine: ownLine.value,
  logistic: logistic.value,
  trick: trick.value,
});

for (const view of ["score", "fan", "scale", "trick"] as const) ownMarks[view] = () => ({ study: choices() });
// Exported from under another topic, a lift that nobody has raised would be only the plot again.
ownMarks.lift = () => {
  const isOpen = panel.value === "kernel" && (chosenTopics.value.kernel ?? "lift") === "lift";
  return { study: { lift: lift.value || (isOpen ? 0 : 1), orbit: orbit.value } };
};

/** Draws a topic's layer on the plot while the topic is open. */
export function useOverlay(overlay: Overlay): void {
  useMarks(() => ({ study: { ...choices(), overlay, motion: motion.value } }));
}

const glides = new Map<Signal<number>, string>();

/** Moves a signal evenly to a value. It stops if anything else sets the signal meanwhile. */
export function glide(state: Signal<number>, to: number, milliseconds: number): void {
  const [from, start] = [state.peek(), performance.now()];
  const name = glides.get(state) ?? `glide ${glides.size}`;
  glides.set(state, name);
  let expected = from;
  const advance = (): void => {
    if (state.peek() !== expected) return;
    const share = reducedMotion.peek() ? 1 : (performance.now() - start) / milliseconds;
    expected = share < 1 ? from + share * (to - from) : to;
    state.value = expected;
    if (share < 1) changeNextFrame(name, advance);
  };
  changeNextFrame(name, advance);
}

/** Plays the open topic's animation on the plot. */
export function replayMotion(milliseconds: number): void {
  motion.value = 0;
  glide(motion, 1, milliseconds);
}

/** Up to this many points, a topic keeps up with every frame of a drag, and with every frame of Play. */
const LIVE = { drag: 500, play: 3000 };

/** Subscribes to the session: to every change, or in a large scene to the pauses between them. */
export function follow(): void {
  if (pointCount.value <= (dragging.value ? LIVE.drag : LIVE.play)) version.value;
  else calmRevision();
}

/** The snapshot, as often as `follow` says. */
export function now(): Snapshot {
  follow();
  return snapshot.peek();
}

/** Among more than two classes, which two the topic is about. */
export function pairFact({ classPairs, classPair }: Snapshot): Fact {
  const pair = classPairs[classPair];
  return [t("margin.between"), pair && t("versus", className(pair[1]), className(pair[0]))];
}

export const number = (value: number): string => decimal(value, 4);

/** Components in brackets, with what is only rounding beside the others shown as 0. */
export function tuple(values: number[]): string {
  const noise = 1e-12 * Math.max(...values.map(Math.abs));
  return `(${values.map((value) => number(Math.abs(value) < noise ? 0 : value)).join(", ")})`;
}

export function touchPoint(event: PointerEvent & { currentTarget: HTMLCanvasElement }): void {
  hovered.value = lab.pointInFigure(figurePlace(event.currentTarget, event), event.pointerType === "touch" ? 22 : 12);
}

/** A figure whose points light up in the plot when they are touched. */
export function Linked({ view, ...rest }: { view: View } & CanvasHTMLAttributes<HTMLCanvasElement>): JSX.Element {
  const touches = { onPointerMove: touchPoint, onPointerDown: touchPoint, onPointerLeave: lighting({}).onPointerLeave };
  return <Figure view={view} follow={follow} {...touches} {...rest} />;
}

export function chooseKernel(like: Kernel): void {
  edit({ type: "set_kernel", kernel: lab.suitableKernel(like) });
}

export function KernelButton({ like, label }: { like: Kernel; label: string }): JSX.Element | null {
  return options.locked ? null : <Button kind="framed" label={label} onClick={() => chooseKernel(like)} />;
}
