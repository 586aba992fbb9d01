import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { chooseTool, edit, fit, undo } from "../engine/editing";
import { snapshot } from "../engine/lab";
import { type Control, controlsShown, hulls, isPhone, isShown, options, snap, spray, type Tool, tool } from "../state";
import { t } from "../text";
import { Button, Toggle } from "./controls";
import { Icon } from "./Icon";
import { Menu } from "./Menu";
import { zoom } from "./plot/actions";

export const TOOLS: Tool[] = options.locked ? ["pick", "pan"] : ["positive", "negative", "erase", "pick", "pan"];
const RARE_TOOLS = ["pick", "pan"] as const;
const ZOOM = 1.4;

/** The name under which a lesson shows or hides a tool. */
export const controlOf = (name: Tool): Control =>
  name === "erase" || name === "pick" ? name : name === "pan" ? "more" : "add";

/** A rare tool joins the row while it is in hand, or when a lesson asks for it. */
function isInRow(name: Tool): boolean {
  if (!isShown(controlOf(name))) return false;
  const isRare = name === "pan" || (name === "pick" && !controlsShown.value);
  return !isRare || options.locked || tool.value === name;
}

function Tools(): JSX.Element | null {
  const names = TOOLS.filter(isInRow);
  if (names.length === 0) return null;
  return (
    <div class="tools" role="radiogroup" aria-label={t("tool")}>
      {names.map((name) => (
        <label key={name} class={`tool-${name}`} title={t(`tool.${name}`)}>
          <input
            type="radio"
            name="tool"
            aria-label={t(`tool.${name}`)}
            checked={tool.value === name}
            onChange={() => chooseTool(name)}
          />
          {name === "positive" || name === "negative" ? <i class={`mark ${name}`} /> : <Icon name={name} />}
          <span>{name === "positive" ? "+1" : name === "negative" ? "−1" : t(`tool.${name}`)}</span>
        </label>
      ))}
    </div>
  );
}

function RareTools(): JSX.Element {
  const stretched = useComputed(() => snapshot.value.stretched).value;
  const isLinear = useComputed(() => snapshot.value.kernel.type === "linear").value;
  return (
    <>
      {RARE_TOOLS.filter((name) => TOOLS.includes(name) && !isInRow(name)).map((name) => (
        <Button key={name} icon={name} label={t(`tool.${name}`)} onClick={() => chooseTool(name)} />
      ))}
      {!options.locked && <Toggle state={spray} icon="spray" label={t("spray")} />}
      {!options.locked && <Toggle state={snap} icon="snap" label={t("snap")} />}
      <Toggle state={hulls} icon="hulls" label={t("hulls")} hint={t("hullsHint")} disabled={!isLinear} />
      <Button icon="stretch" label={t("stretch")} pressed={stretched} onClick={() => fit(!stretched)} />
      <div class="row stays">
        <Button bare icon="zoomOut" label={t("zoomOut")} onClick={() => zoom(1 / ZOOM)} />
        <Button bare icon="zoomIn" label={t("zoomIn")} onClick={() => zoom(ZOOM)} />
        <Button icon="fit" label={t("fit")} onClick={fit} />
      </div>
    </>
  );
}

/** Undo and Redo, from the first edit on. */
function Undoing(): JSX.Element | null {
  const canUndo = useComputed(() => snapshot.value.canUndo[0]).value;
  const canRedo = useComputed(() => snapshot.value.canUndo[1]).value;
  if (!canUndo && !canRedo) return null;
  return (
    <>
      <Button bare icon="undo" label={t("undo")} disabled={!canUndo} onClick={() => undo("undo")} />
      <Button bare icon="redo" label={t("redo")} disabled={!canRedo} onClick={() => undo("redo")} />
    </>
  );
}

export function Toolbar(): JSX.Element {
  const modes = [spray.value && t("spray"), snap.value && t("snap")].filter(Boolean);
  return (
    <div class="toolbar">
      <Tools />
      {isShown("more") && (
        <Menu label={t("moreTools")} icon="more" from="bottom-left" isInUse={modes.length > 0}>
          <RareTools />
        </Menu>
      )}
      <span class="modes">{modes.join(" · ")}</span>
      {isShown("undo") && <Undoing />}
      {isShown("clear") && !options.locked && (
        <Button bare={isPhone.value} icon="clear" label={t("clear")} onClick={() => edit({ type: "clear" })} />
      )}
    </div>
  );
}
