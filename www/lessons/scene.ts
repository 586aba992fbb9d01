import type { Lab, SavedView } from "../../build/page/smolab";
import type { Card } from "./format";

/** A lab's scene as a card keeps it. One that the solver follows is solved again when opened, so it needs no run. */
export function sceneForCard(lab: Lab, view: SavedView): Card["scene"] {
  const { run, ...scene } = JSON.parse(lab.scene(view));
  const { following, state, rule, classPair } = lab.snapshot(false);
  const isPlain = following && state.status !== "running" && rule === "second_order" && classPair === 0;
  return isPlain ? scene : { ...scene, run };
}
