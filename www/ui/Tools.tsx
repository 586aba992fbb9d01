/** The row of tools: a class to add for each that there is, the eraser, and any rare tool in hand. */

import { batch } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { chooseTool } from "../engine/editing";
import { type Control, controlsShown, furtherClass, isPhone, isShown, options, type Tool, tool } from "../state";
import { t } from "../text";
import { ClassMark, classes, className, LABELS, spokenClass, taskType } from "./classes";
import { Icon } from "./Icon";
import { isAdding, labelInHand } from "./plot/actions";

/** In the order of their keys, from 1. */
export const TOOLS: Tool[] = options.locked ? ["pick", "pan"] : ["positive", "negative", "erase", "pick", "pan"];
/** How many letters of the classes' names the row has room for. Beyond that, the marks stand alone. */
const ROOM = { twoClasses: 34, more: 10, phone: 5 };

/** The name under which a lesson shows or hides a tool. */
export const controlOf = (name: Tool): Control =>
  name === "erase" || name === "pick" ? name : name === "pan" ? "more" : "add";

/** A rare tool joins the row while it is in hand, or when a lesson asks for it. */
export function isInRow(name: Tool): boolean {
  if (!TOOLS.includes(name) || !isShown(controlOf(name))) return false;
  const isRare = name === "pan" || (name === "pick" && !controlsShown.value);
  return !isRare || options.locked || tool.value === name;
}

export function chooseClass(y: number): void {
  batch(() => {
    if (Math.abs(y) !== 1) furtherClass.value = y;
    chooseTool(y === 1 ? "positive" : y === -1 ? "negative" : "further");
  });
}

const hasPoints = (y: number): boolean => classes.value.some((each) => each.y === y);

/** The label that Add a class would take, if the task has classes and one is left. */
export function nextClass(): number | undefined {
  if (taskType.value !== "classify" || !isInRow("positive")) return undefined;
  return LABELS.find((y) => Math.abs(y) !== 1 && !hasPoints(y));
}

interface ToolProps {
  label: string;
  isChosen: boolean;
  onChoose: () => void;
  hint?: string;
  kind?: string;
  children: ComponentChildren;
}

function ToolButton({ label, isChosen, onChoose, hint, kind, children }: ToolProps): JSX.Element {
  return (
    <label class={kind} title={hint ?? label}>
      <input type="radio" name="tool" aria-label={label} checked={isChosen} onChange={onChoose} />
      {children}
    </label>
  );
}

function Adders(): JSX.Element {
  if (taskType.value !== "classify") {
    return (
      <ToolButton label={t("toolAdd")} isChosen={isAdding()} onChoose={() => chooseTool("positive")}>
        <Icon name="zoomIn" />
        <span>{t("toolAdd")}</span>
      </ToolButton>
    );
  }
  const inHand = isAdding() ? labelInHand() : undefined;
  const labels = LABELS.filter((y) => Math.abs(y) === 1 || y === inHand || hasPoints(y));
  const isNamed =
    labels.map(className).join("").length <=
    (isPhone.value ? ROOM.phone : labels.length > 2 ? ROOM.more : ROOM.twoClasses);
  return (
    <>
      {labels.map((y) => (
        <ToolButton
          key={y}
          label={spokenClass(y)}
          hint={className(y)}
          isChosen={y === inHand}
          onChoose={() => chooseClass(y)}
        >
          <ClassMark y={y} />
          {isNamed && <span>{className(y)}</span>}
        </ToolButton>
      ))}
    </>
  );
}

export function Tools(): JSX.Element | null {
  if (!TOOLS.some(isInRow)) return null;
  return (
    <div class="tools" role="radiogroup" aria-label={t("tool")}>
      {isInRow("positive") && <Adders />}
      {(["erase", "pick", "pan"] as const).filter(isInRow).map((name) => (
        <ToolButton
          key={name}
          kind="tool-other"
          label={t(`tool.${name}`)}
          isChosen={tool.value === name}
          onChoose={() => chooseTool(name)}
        >
          <Icon name={name} />
          <span>{t(`tool.${name}`)}</span>
        </ToolButton>
      ))}
    </div>
  );
}
