import type { JSX } from "preact";
import { lab } from "../../engine/lab";
import { hovered } from "../../state";
import { Figure, figurePlace, figureSize } from "../Figure";
import { lighting } from "./lighting";

function touchBar(event: PointerEvent & { currentTarget: HTMLCanvasElement }): void {
  const canvas = event.currentTarget;
  hovered.value = lab.pointAtBar(figureSize(canvas), figurePlace(canvas, event)[0]);
}

export function Bars(): JSX.Element {
  return (
    <Figure
      view="bars"
      onPointerMove={touchBar}
      onPointerDown={touchBar}
      onPointerLeave={lighting({}).onPointerLeave}
    />
  );
}
