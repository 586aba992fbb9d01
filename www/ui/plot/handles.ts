/** Things on the plot, other than the points, that can be dragged. Places are in the plot's pixels. */

import type { Xy } from "../../../build/page/smolab";
import { lab } from "../../engine/lab";
import { snap } from "../../state";

/** What a press has taken hold of. */
export interface Grip {
  /** Called once a frame while the pointer moves. */
  drag: (to: Xy, from: Xy) => void;
  /** Called instead if the pointer is lifted where it was pressed. Without it, the tool acts there as usual. */
  tap?: () => void;
  /** Called after a drag. */
  release?: () => void;
}

/**
 * Says whether a press at `at` takes hold, and must change nothing itself: it is also asked on hover. `reach` is how
 * near counts for this kind of pointer. Edits that pass on `gesture` are undone together.
 */
export type Handle = (at: Xy, reach: number, gesture: number) => Grip | undefined;

const handles = new Set<Handle>();

/** Offers presses to `handle`, before the points and earlier handles, until the result is called. */
export function addHandle(handle: Handle): () => void {
  handles.add(handle);
  return () => handles.delete(handle);
}

export function gripAt(at: Xy, reach: number, gesture: number): Grip | undefined {
  for (const handle of [...handles].reverse()) {
    const grip = handle(at, reach, gesture);
    if (grip) return grip;
  }
  return undefined;
}

export const distance = (a: Xy, b: Xy): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const offset = (to: Xy, from: Xy): Xy => [to[0] - from[0], to[1] - from[1]];

/** A handle at a place in the data, for as long as `place` gives one. It follows Snap. */
export function knob(place: () => Xy | undefined, move: (to: Xy, gesture: number) => void): Handle {
  return (at, reach, gesture) => {
    const here = place();
    const centre = here && lab.project(here);
    if (!centre || distance(at, centre) > 1.5 * reach) return undefined;
    return { drag: (to) => move(lab.locate(offset(to, offset(at, centre)), snap.value), gesture), tap: () => {} };
  };
}
