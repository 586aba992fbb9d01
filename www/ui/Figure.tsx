import { effect, signal } from "@preact/signals";
import type { CanvasHTMLAttributes, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Drawing, Look, Marks, View, Xy } from "../../build/page/smolab";
import { drawNextFrame } from "../engine/frames";
import { lab, revision, snapshot, version } from "../engine/lab";
import { calmRevision } from "../engine/pace";
import { easing, playing } from "../engine/transport";
import { beat, dark, dragging, language, magnification, marks, reducedMotion } from "../state";
import { t } from "../text";

/** How long a change takes to show. A step takes longer: first its dot climbs, then the boundary follows. */
const EASE_MS = 380;
const STEP_MS = 1000;
/** The views that move after a change. The others are drawn once. */
const MOVING: View[] = ["plot", "box", "parabola", "bars", "score", "loss", "lift", "votes"];

/** Counts the typefaces that have arrived, since a canvas does not redraw its text by itself. */
const typefaces = signal(0);
document.fonts.addEventListener("loadingdone", () => typefaces.value++);

/** The size of a canvas in the units of its figure. */
export function figureSize(canvas: Element): Xy {
  const { width, height } = canvas.getBoundingClientRect();
  return [width / magnification.value, height / magnification.value];
}

/** Where a pointer is, in the units of the figure under it. */
export function figurePlace(canvas: Element, event: MouseEvent): Xy {
  const { left, top } = canvas.getBoundingClientRect();
  return [(event.clientX - left) / magnification.value, (event.clientY - top) / magnification.value];
}

export const look = (size: Xy): Look => ({ size, dark: dark.value, language: language.value });

/** Marks that only one view reads, so that changing them redraws no other. */
export const ownMarks: Partial<Record<View, () => Partial<Marks>>> = {};

export function drawing(view: View, size: Xy, ease = 1): Drawing {
  return { view, look: look(size), marks: { ...marks.value, ...ownMarks[view]?.(), stepping: playing.value }, ease };
}

/** Keeps a canvas showing a view, at the screen's own resolution. */
function keepDrawn(canvas: HTMLCanvasElement, view: View, follow?: () => void): () => void {
  // An opaque canvas is cheaper to composite. Rust then gets this same context.
  canvas.getContext("2d", { alpha: false });
  const box = signal<Xy>([0, 0]);
  const inSight = signal(true);
  let [changedAt, duration, isStopped] = [0, 0, false];

  const draw = (): void => {
    const [width, height] = box.value;
    if (isStopped || width < 1 || height < 1) return;
    const pixels = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)] as const;
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
    const elapsed = duration > 0 ? Math.min((performance.now() - changedAt) / duration, 1) : 1;
    const size: Xy = [width / magnification.value, height / magnification.value];
    lab.draw(drawing(view, size, elapsed), canvas);
    if (elapsed < 1) drawNextFrame(draw);
  };

  const resizes = new ResizeObserver(([entry]) => {
    if (entry) box.value = [entry.contentRect.width, entry.contentRect.height];
    // At once, so that pointers are never read against a size that has gone.
    draw();
  });
  const sightings = new IntersectionObserver((entries) => {
    inSight.value = entries.at(-1)?.isIntersecting ?? true;
  });
  resizes.observe(canvas);
  sightings.observe(canvas);
  let shownStep = Number.POSITIVE_INFINITY;
  const stopEasing = effect(() => {
    revision.value;
    const { step, jump } = snapshot.peek();
    const isStep = beat.value !== undefined || (step === shownStep + 1 && !jump);
    const eases = MOVING.includes(view) && box.peek()[0] > 0 && easing.peek() && !reducedMotion.peek();
    // In a stream of changes, as under Play or a held key, each must be over before the next comes.
    duration = eases ? Math.min(isStep ? STEP_MS : EASE_MS, 0.85 * (performance.now() - changedAt)) : 0;
    [changedAt, shownStep] = [performance.now(), step];
  });
  const stopDrawing = effect(() => {
    typefaces.value;
    drawing(view, [magnification.value, 0]);
    // Out of sight, or beside a point that is being dragged, a figure can catch up later.
    if (inSight.value && follow) follow();
    else if (inSight.value && (view === "plot" || !dragging.value)) version.value;
    else calmRevision();
    drawNextFrame(draw);
  });
  return () => {
    isStopped = true;
    for (const stop of [stopEasing, stopDrawing]) stop();
    resizes.disconnect();
    sightings.disconnect();
  };
}

interface FigureProps extends CanvasHTMLAttributes<HTMLCanvasElement> {
  view: View;
  /** Reads the signal that says when to redraw, for a view that keeps a pace of its own. */
  follow?: () => void;
}

export function Figure({ view, follow, ...rest }: FigureProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => (canvas.current ? keepDrawn(canvas.current, view, follow) : undefined), [view]);
  return <canvas ref={canvas} class={`figure ${view}`} role="img" aria-label={t(`view.${view}`)} {...rest} />;
}
