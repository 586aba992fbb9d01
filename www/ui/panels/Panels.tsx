import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { lab } from "../../engine/lab";
import { light, PANELS, type Panel, panel } from "../../state";
import { t } from "../../text";
import { Figure, figurePlace, figureSize } from "../Figure";
import { scrub } from "../Transport";
import { Compare } from "./Compare";
import { Derivation } from "./Derivation";
import { Points } from "./Points";
import { ThisStep } from "./ThisStep";

const CONTENT: Record<Panel, () => JSX.Element> = {
  step: ThisStep,
  points: Points,
  derivation: Derivation,
  compare: Compare,
};

function moveTab(event: KeyboardEvent): void {
  const by = { ArrowRight: 1, ArrowLeft: PANELS.length - 1 }[event.key];
  if (!by) return;
  event.preventDefault();
  panel.value = PANELS[(PANELS.indexOf(panel.value) + by) % PANELS.length] ?? "step";
  document.getElementById(`tab-${panel.value}`)?.focus();
}

function seek(event: PointerEvent & { currentTarget: HTMLCanvasElement }): void {
  const canvas = event.currentTarget;
  if (event.buttons === 1) scrub(lab.positionAt(figureSize(canvas), figurePlace(canvas, event)[0]));
}

export function Panels(): JSX.Element {
  const [open, body] = [panel.value, useRef<HTMLDivElement>(null)];
  const Content = CONTENT[open];
  useLayoutEffect(() => {
    body.current?.scrollTo(0, 0);
    light.value = undefined;
  }, [open]);
  return (
    <section class="panels">
      <div role="tablist" aria-label={t("panels")} onKeyDown={moveTab}>
        {PANELS.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            id={`tab-${name}`}
            aria-selected={name === open}
            tabIndex={name === open ? 0 : -1}
            onClick={() => {
              panel.value = name;
            }}
          >
            {t(`panel.${name}`)}
          </button>
        ))}
      </div>
      <div ref={body} class={`panel panel-${open}`} role="tabpanel" aria-label={t(`panel.${open}`)} tabIndex={0}>
        <Content />
        {open === "step" && <Figure view="progress" onPointerDown={seek} onPointerMove={seek} />}
      </div>
    </section>
  );
}
