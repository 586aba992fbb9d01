/** Keeps the second half of a double click from landing on whatever the first half uncovered. */

/** Systems count two clicks as double within half a second and a few pixels; fingers are less exact. */
const DOUBLE_MS = 500;
const DOUBLE_PIXELS = { fine: 6, touch: 24 };

export const isDialogOpen = (): boolean => document.querySelector("dialog[open]") !== null;

/** The surface that a press falls on. Within one surface a quick second press is meant, as on Step. */
function surfaceOf({ target }: PointerEvent): Element | null {
  return target instanceof Element ? target.closest("dialog, canvas.plot") : null;
}

export function catchStrayClicks(): void {
  let first: { press: PointerEvent; surface: Element | null } | undefined;
  let isStray = false;
  const swallow = (event: Event): void => {
    // A click made by a key has no count.
    if (!isStray || (event instanceof MouseEvent && event.type === "click" && event.detail === 0)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  const judge = (press: PointerEvent): void => {
    const surface = surfaceOf(press);
    isStray =
      first !== undefined &&
      first.surface !== surface &&
      // A tap on the plot may open a card under the pointer, and its buttons are meant.
      !first.surface?.matches("canvas") &&
      press.timeStamp - first.press.timeStamp < DOUBLE_MS &&
      Math.hypot(press.clientX - first.press.clientX, press.clientY - first.press.clientY) <
        DOUBLE_PIXELS[press.pointerType === "touch" ? "touch" : "fine"];
    if (!isStray) first = { press, surface };
    swallow(press);
  };
  addEventListener("pointerdown", judge, { capture: true });
  for (const type of ["mousedown", "click"]) addEventListener(type, swallow, { capture: true });
}
