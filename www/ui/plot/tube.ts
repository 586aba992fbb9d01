import type { Xy } from "../../../build/page/smolab";
import { edit } from "../../engine/editing";
import { lab, snapshot } from "../../engine/lab";
import { isShown, options, tool } from "../../state";
import { distance, type Handle } from "./handles";

/** Dragging a regression's tube, by its knob or anywhere along its edges, sets ε. */
export const tubeHandle: Handle = (at, reach, gesture) => {
  const [{ task }, knob] = [snapshot.peek(), lab.tubeKnob()];
  if (task.type !== "regress" || !knob || !options.settings || !isShown("c")) return undefined;
  const epsilon = task.epsilon ?? 0;
  const isOnKnob = distance(at, lab.project(knob)) <= 1.5 * reach;
  // Support vectors lie on the edges, and a press on one is meant for the point.
  if (!isOnKnob && (tool.value === "erase" || tool.value === "pan" || lab.hit(at, reach) !== undefined))
    return undefined;

  const height = (pixel: Xy): number => lab.locate(pixel, false)[1];
  const [x, y] = isOnKnob ? knob : lab.locate(at, false);
  const near = Math.abs(height([at[0], at[1] + reach / 2]) - height(at));
  if (!isOnKnob && Math.abs(lab.epsilonAt([x, y]) - epsilon) > near) return undefined;
  const outward = lab.epsilonAt([x, y + epsilon]) >= lab.epsilonAt([x, y - epsilon]) ? 1 : -1;
  // The curve moves as ε changes, so ε follows the hand's travel and not its distance from the curve.
  const start = height(at);
  return {
    drag(to) {
      const wanted = Math.max(epsilon + outward * (height(to) - start), 0);
      edit({ type: "set_epsilon", epsilon: Number(wanted.toPrecision(2)) }, gesture);
    },
    ...(isOnKnob && { tap: () => {} }),
  };
};
