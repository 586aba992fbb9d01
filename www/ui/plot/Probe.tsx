/** The probe: a place in the plot at which f is taken apart into the support vectors' votes. */

import { computed } from "@preact/signals";
import type { JSX } from "preact";
import type { Xy } from "../../../build/page/smolab";
import { lab, version } from "../../engine/lab";
import { markSources, marks } from "../../state";
import { isBoolean, isNumbers, viewSignal } from "../../view";
import { NumberField } from "../controls";
import { ownMarks } from "../Figure";
import { useMarks } from "../panels/marks";
import { addHandle, knob } from "./handles";

const probe = viewSignal<Xy | undefined>("probe", undefined, isNumbers(2));
/** Whether the probe is on the plot whatever topic is open. */
export const probeKept = viewSignal("probeKept", false, isBoolean);

/** As text, so that what reads it is left alone until the view moves. */
const firstPlace = computed(() => {
  version.value;
  return lab.firstProbe().join(" ");
});

/** Where the probe is. Until it is moved, that is a little off the middle of the view. */
export function probePlace(): Xy {
  if (probe.value) return probe.value;
  return firstPlace.value.split(" ").map(Number) as Xy;
}

function place(to: Xy): void {
  probe.value = to;
}

markSources.value = [...markSources.peek(), () => (probeKept.value ? { probe: probePlace() } : {})];
ownMarks.votes = () => ({ probe: probePlace() });
addHandle(knob(() => marks.value.probe, place));

/** Shows the probe while a component is on screen. */
export function useProbe(): Xy {
  useMarks(() => ({ probe: probePlace() }));
  return probePlace();
}

export function ProbeFields(): JSX.Element {
  const [x1, x2] = probePlace();
  return (
    <>
      {["x₁", "x₂"].map((name, axis) => (
        <span key={name} class="field">
          {name}
          <NumberField
            label={name}
            value={axis === 0 ? x1 : x2}
            onCommit={(typed) => Number.isFinite(typed) && place(axis === 0 ? [typed, x2] : [x1, typed])}
          />
        </span>
      ))}
    </>
  );
}
