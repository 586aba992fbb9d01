import type { Light } from "../../../build/page/smolab";
import { hovered, light } from "../../state";

type Handlers = Record<"onPointerEnter" | "onPointerLeave" | "onFocusIn" | "onFocusOut", (event: Event) => void>;

/** Handlers that light something up in every view while an element is touched or focused. */
export function lighting(what: { light?: Light; point?: number }): Handlers {
  const on = (): void => {
    light.value = what.light;
    hovered.value = what.point;
  };
  // A finger leaves as soon as it lifts, so what it touched stays lit until it touches something else.
  const off = (event: Event): void => {
    if (event instanceof PointerEvent && event.pointerType === "touch") return;
    light.value = undefined;
    hovered.value = undefined;
  };
  return { onPointerEnter: on, onPointerLeave: off, onFocusIn: on, onFocusOut: off };
}
