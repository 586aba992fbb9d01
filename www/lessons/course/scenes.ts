/** The scenes of the built-in lessons, and ways to set them up. */

import {
  type Command,
  type Edit,
  type Kernel,
  Lab,
  type Pick,
  type SavedView,
  type Xy,
} from "../../../build/page/smolab";
import type { Card, Part } from "../format";
import { sceneForCard } from "../scene";

/** A scene is made only when its lesson opens, since that can take a solve. */
type Scene = () => Card["scene"];
export type Cards = (Omit<Card, "scene"> & { scene: Scene })[];

/** The boundary with its margins. */
export const BAND: Part[] = ["boundary", "margins"];

function classes(positive: Xy[], negative: Xy[], c: number | "inf" = "inf"): Scene {
  const points = [...positive, ...negative];
  const y = points.map((_, k) => (k < positive.length ? 1 : -1));
  return () => ({ version: 1, x1: points.map(([x]) => x), x2: points.map(([, x]) => x), y, c });
}

/** w = (1/2, 1/2) and b = −3, held by points 1, 5 and 6. */
// biome-ignore format: a row for each class
export const melons = classes(
  [[4, 4], [6, 4], [4, 7], [7, 6]],
  [[1, 3], [3, 1], [1, 1], [-1, 2]],
);

/** w = (0.3, 0.4), whose length can be found without a calculator. */
// biome-ignore format: a row for each class
export const threeFourFive = classes(
  [[3.4, 4.2], [6, 4], [4, 6]],
  [[1, 1], [0, 0], [2, -1], [-1, 2]],
);

/** The melons' line again, with points 1, 2 and 6 free, and 4 and 9 at C: one on its own side, one not. */
// biome-ignore format: a row for each class
export const untidy = classes(
  [[2, 6], [7, 1], [6, 5], [3, 4], [5, 7]],
  [[2, 2], [0, 2], [2, 0], [4, 3]],
  0.5,
);

/** Whole coordinates, for working K(x, z) out by hand. */
// biome-ignore format: a row for each class
export const ring = classes(
  [[1, 0], [-1, 1], [0, -1], [0, 0]],
  [[3, 0], [1, 3], [-3, 1], [-2, 2], [-3, -1], [-1, -3], [1, -3], [3, -2], [3, 2]],
  10,
);

interface Setting {
  edits?: Edit[];
  /** Given after the edits. */
  commands?: Command[];
  /** The panel, and its topic. */
  at?: [panel: string, topic: string];
  view?: SavedView;
  /** The topic's own saved state. */
  features?: Record<string, unknown>;
}

export const withC = (c: number): Edit => ({ type: "set_c", c });
export const withKernel = (kernel: Kernel): Edit => ({ type: "set_kernel", kernel });
export const RESET: Command = { type: "reset" };
/** A step on two points, counted from 1. */
export const pair = (i: number, j: number): Command => ({ type: "pair", i: i - 1, j: j - 1 });

/** A scene or a gallery item, set up as a lecturer would in the page and then saved. */
export function staged(source: Scene | Pick, { edits = [], commands = [], at, view, features }: Setting = {}): Scene {
  return () => {
    const lab = new Lab();
    if (typeof source === "function") lab.openScene(JSON.stringify(source()));
    else lab.openPick(source);
    for (const edit of edits) lab.send({ type: "edit", edit, playing: false });
    for (const command of commands) lab.send(command);
    const [panel, topic] = at ?? ["step", "pair"];
    const scene = sceneForCard(lab, { panel, topic, features: features && JSON.stringify(features), ...view });
    lab.free();
    return scene;
  };
}
