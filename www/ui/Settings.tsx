import type { JSX } from "preact";
import { isPhone, isShown } from "../state";
import { GammaDial, KernelChoice } from "./settings/Kernel";
import { PairChoice, TaskChoice, TaskDials } from "./settings/Task";
import { WeightDial } from "./settings/Weights";

/** The lists come last, so that on a laptop they keep their place as the dials above them come and go. */
export function Settings(): JSX.Element {
  return (
    <div class="settings">
      {isShown("c") && <TaskDials />}
      {isShown("gamma") && <GammaDial />}
      {isShown("more") && <WeightDial />}
      {isShown("task") && <TaskChoice />}
      {isShown("kernel") && <KernelChoice />}
      {isShown("step") && isPhone.value && <PairChoice />}
    </div>
  );
}
