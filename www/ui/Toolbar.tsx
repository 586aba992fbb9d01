import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { chooseTool, edit, fit, undo } from "../engine/editing";
import { hasLooked, snapshot } from "../engine/lab";
import { watch } from "../engine/watch";
import { hulls, isPhone, isShown, options, snap, spray } from "../state";
import { t } from "../text";
import { classes, taskType } from "./classes";
import { Button, Toggle } from "./controls";
import { Menu } from "./Menu";
import { zoom } from "./plot/actions";
import { probeKept } from "./plot/Probe";
import { PairChoice } from "./settings/Task";
import { weightsMatter, weightsWanted } from "./settings/Weights";
import { chooseClass, controlOf, isInRow, nextClass, TOOLS, Tools } from "./Tools";

export { controlOf, TOOLS };

const ZOOM = 1.4;

const undoable = watch((now) => now.canUndo);

function Redo({ bare }: { bare?: boolean }): JSX.Element {
  return (
    <Button bare={bare} icon="redo" label={t("redo")} disabled={!undoable.value[1]} onClick={() => undo("redo")} />
  );
}

function AddClass({ bare }: { bare?: boolean }): JSX.Element | null {
  const y = nextClass();
  return y ? <Button bare={bare} icon="zoomIn" label={t("addClass")} onClick={() => chooseClass(y)} /> : null;
}

function RareTools(): JSX.Element {
  const stretched = useComputed(() => snapshot.value.stretched).value;
  const isLinear = useComputed(() => snapshot.value.kernel.type === "linear").value;
  const hasClasses = taskType.value === "classify";
  return (
    <>
      {isPhone.value && <Redo />}
      <AddClass />
      {(["pick", "pan"] as const)
        .filter((name) => TOOLS.includes(name) && !isInRow(name))
        .map((name) => (
          <Button key={name} icon={name} label={t(`tool.${name}`)} onClick={() => chooseTool(name)} />
        ))}
      {!options.locked && <Toggle state={spray} icon="spray" label={t("spray")} />}
      {!options.locked && <Toggle state={snap} icon="snap" label={t("snap")} />}
      <Toggle state={probeKept} icon="probe" label={t("votes.probe")} hint={t("votes.probeHint")} />
      <Toggle state={hulls} icon="hulls" label={t("hulls")} hint={t("hullsHint")} disabled={!isLinear || !hasClasses} />
      {hasClasses && options.settings && !weightsMatter.value && (
        <Toggle state={weightsWanted} icon="weights" label={t("classWeights")} />
      )}
      <Button icon="stretch" label={t("stretch")} pressed={stretched} onClick={() => fit(!stretched)} />
      <div class="row stays">
        <Button bare icon="zoomOut" label={t("zoomOut")} onClick={() => zoom(1 / ZOOM)} />
        <Button bare icon="zoomIn" label={t("zoomIn")} onClick={() => zoom(ZOOM)} />
        <Button icon="fit" label={t("fit")} onClick={fit} />
      </div>
    </>
  );
}

/** Undo and Redo, from the first edit on. A phone has Redo in the menu. */
function Undoing(): JSX.Element | null {
  const [canUndo, canRedo] = undoable.value;
  if (!canUndo && !canRedo) return null;
  return (
    <>
      <Button bare icon="undo" label={t("undo")} disabled={!canUndo} onClick={() => undo("undo")} />
      {!isPhone.value && <Redo bare />}
    </>
  );
}

export function Toolbar(): JSX.Element {
  const modes = [spray.value && t("spray"), snap.value && t("snap")].filter(Boolean);
  return (
    <div class="toolbar">
      <Tools />
      {isShown("more") && !isPhone.value && classes.value.length > 2 && <AddClass bare />}
      {isShown("more") && (
        <Menu label={t("moreTools")} icon="more" from="bottom-left" isInUse={modes.length > 0}>
          <RareTools />
        </Menu>
      )}
      <span class="modes">{modes.join(" · ")}</span>
      {isShown("step") && !isPhone.value && <PairChoice />}
      {isShown("more") && !isPhone.value && hasLooked.value && (
        <Button bare icon="fit" label={t("fit")} onClick={fit} />
      )}
      {isShown("undo") && <Undoing />}
      {isShown("clear") && !options.locked && (
        <Button bare={isPhone.value} icon="clear" label={t("clear")} onClick={() => edit({ type: "clear" })} />
      )}
    </div>
  );
}
