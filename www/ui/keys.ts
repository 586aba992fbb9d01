/** Keys, drops and pastes that work anywhere in the page. */

import { chooseTool, fit, forgetPoints, undo } from "../engine/editing";
import { openFile } from "../engine/importing";
import { clicker } from "../engine/learn";
import { back, reset, solve, step, togglePlay } from "../engine/transport";
import { type Control, isShown, notice, presenting } from "../state";
import { catchStrayClicks, isDialogOpen } from "./clicks";
import { present, show } from "./Header";
import { zoom } from "./plot/actions";
import { controlOf, TOOLS } from "./Toolbar";

function dismiss(): void {
  forgetPoints();
  notice.value = undefined;
  present(false);
}

/** A key does nothing while a lesson hides its control. */
const ifShown = (control: Control, action: () => void) => (): void => {
  if (isShown(control)) action();
};

const KEYS: Record<string, () => void> = {
  arrowright: ifShown("step", step),
  arrowleft: ifShown("back", back),
  ".": ifShown("step", step),
  ",": ifShown("back", back),
  " ": ifShown("play", togglePlay),
  s: ifShown("solve", solve),
  r: ifShown("reset", reset),
  f: () => fit(),
  "+": () => zoom(1.4),
  "=": () => zoom(1.4),
  "-": () => zoom(1 / 1.4),
  "?": show("help"),
  escape: dismiss,
  ...Object.fromEntries(
    TOOLS.map((name, index) => [String(index + 1), ifShown(controlOf(name), () => chooseTool(name))]),
  ),
};

const isWithin = (event: Event, selector: string): boolean =>
  event.target instanceof Element && event.target.closest(selector) !== null;

const TYPING = "input[type=text], input[type=search], input[type=number], textarea";
/** The controls that use Space, and those that use the arrows, when the keyboard has reached them. */
const USES_SPACE = "button, summary, select, input:not([type=range])";
const USES_ARROWS = "input, select";

/** The control that was last pressed with a pointer. It has the focus, but does not take the keys over. */
let clicked: Element | null | undefined;

function actionFor(event: KeyboardEvent): (() => void) | undefined {
  const key = event.key.toLowerCase();
  if (isDialogOpen()) return undefined;
  // A clicker works whichever control was touched last.
  if (presenting.value && key === "pagedown") return () => (clicker.value ?? step)(1);
  if (presenting.value && key === "pageup") return () => (clicker.value ?? back)(-1);
  if (event.defaultPrevented || event.altKey || isWithin(event, TYPING)) return undefined;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return undefined;
    return () => undo(key === "y" || event.shiftKey ? "redo" : "undo");
  }
  const isTaken = key === " " ? isWithin(event, USES_SPACE) : key.startsWith("arrow") && isWithin(event, USES_ARROWS);
  return isTaken && event.target !== clicked ? undefined : KEYS[key];
}

function openTransfer(event: Event, transfer: DataTransfer | null): void {
  // Spreadsheets put a picture of the cells beside their text.
  const text = transfer?.getData("text/plain");
  const file = event.type === "paste" && text ? new Blob([text]) : transfer?.files[0];
  if (!file) return;
  event.preventDefault();
  openFile(file);
}

export function listenForKeys(): void {
  catchStrayClicks();
  addEventListener("pointerdown", ({ target }) => {
    const pressed = target instanceof Element ? (target.closest("label")?.control ?? target) : undefined;
    clicked = pressed?.closest("button, summary, select, [type=radio], [type=checkbox]");
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") clicked = undefined;
    const action = actionFor(event);
    if (action) event.preventDefault();
    action?.();
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => openTransfer(event, event.dataTransfer));
  document.addEventListener("paste", (event) => {
    if (!isWithin(event, TYPING) && !isDialogOpen()) openTransfer(event, event.clipboardData);
  });
}
