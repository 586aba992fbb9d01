import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { chooseTool, edit, fit, undo } from "../engine/editing";
import { snapshot } from "../engine/lab";
import { hulls, options, snap, spray, type Tool, tool } from "../state";
import { t } from "../text";
import { Button, Toggle } from "./controls";
import { Icon } from "./Icon";
import { zoom } from "./plot/actions";

export const TOOLS: Tool[] = options.locked ? ["pick", "pan"] : ["positive", "negative", "erase", "pick", "pan"];

function Tools(): JSX.Element {
  return (
    <div class="tools" role="radiogroup" aria-label={t("tool")}>
      {TOOLS.map((name) => (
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

export function Toolbar(): JSX.Element {
  const canUndo = useComputed(() => snapshot.value.canUndo[0]).value;
  const canRedo = useComputed(() => snapshot.value.canUndo[1]).value;
  const stretched = useComputed(() => snapshot.value.stretched).value;
  const isLinear = useComputed(() => snapshot.value.kernel.type === "linear").value;
  return (
    <div class="toolbar">
      <Tools />
      <div class="row">
        {!options.locked && <Toggle state={spray} label={t("spray")} />}
        {!options.locked && <Toggle state={snap} label={t("snap")} />}
        <Toggle state={hulls} label={t("hulls")} hint={t("hullsHint")} disabled={!isLinear} />
      </div>
      <div class="row push">
        <Button bare icon="undo" label={t("undo")} disabled={!canUndo} onClick={() => undo("undo")} />
        <Button bare icon="redo" label={t("redo")} disabled={!canRedo} onClick={() => undo("redo")} />
        {!options.locked && <Button bare icon="clear" label={t("clear")} onClick={() => edit({ type: "clear" })} />}
      </div>
      <div class="row">
        <Button bare kind="wide-only" icon="zoomOut" label={t("zoomOut")} onClick={() => zoom(1 / 1.4)} />
        <Button bare kind="wide-only" icon="zoomIn" label={t("zoomIn")} onClick={() => zoom(1.4)} />
        <Button bare icon="fit" label={t("fit")} onClick={fit} />
        <Button bare icon="stretch" label={t("stretch")} pressed={stretched} onClick={() => fit(!stretched)} />
      </div>
    </div>
  );
}
