/** Keys, drops and pastes that work anywhere in the page. */

import { chooseTool, fit, forgetPoints, undo } from "../engine/editing";
import { openFile } from "../engine/open";
import { back, reset, solve, step, togglePlay } from "../engine/transport";
import { notice, presenting } from "../state";
import { present, show } from "./Header";
import { zoom } from "./plot/actions";
import { TOOLS } from "./Toolbar";

function dismiss(): void {
  forgetPoints();
  notice.value = undefined;
  present(false);
}

const KEYS: Record<string, () => void> = {
  arrowright: step,
  arrowleft: back,
  ".": step,
  ",": back,
  " ": togglePlay,
  s: solve,
  r: reset,
  f: () => fit(),
  "+": () => zoom(1.4),
  "=": () => zoom(1.4),
  "-": () => zoom(1 / 1.4),
  "?": show("help"),
  escape: dismiss,
  ...Object.fromEntries(TOOLS.map((name, index) => [String(index + 1), () => chooseTool(name)])),
};

const isWithin = (event: Event, selector: string): boolean =>
  event.target instanceof Element && event.target.closest(selector) !== null;

const TYPING = "input[type=text], textarea, dialog";

let clicked: Element | null | undefined;

function actionFor(event: KeyboardEvent): (() => void) | undefined {
  const key = event.key.toLowerCase();
  // A clicker works whichever control was touched last.
  if (presenting.value && !isWithin(event, "dialog") && (key === "pagedown" || key === "pageup")) {
    return key === "pagedown" ? step : back;
  }
  if (event.defaultPrevented || event.altKey || isWithin(event, TYPING)) return undefined;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return undefined;
    return () => undo(key === "y" || event.shiftKey ? "redo" : "undo");
  }
  // A button or radio that was only clicked does not take the keys over.
  if (event.target === clicked) return KEYS[key];
  const hasOwnUse =
    key === " " ? "button, input, select, summary" : key.startsWith("arrow") ? "input, select" : "select";
  return isWithin(event, hasOwnUse) ? undefined : KEYS[key];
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
  addEventListener("pointerdown", ({ target }) => {
    clicked = target instanceof Element ? target.closest("button:not([role=tab]), [type=radio]") : undefined;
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
    if (!isWithin(event, TYPING)) openTransfer(event, event.clipboardData);
  });
}
