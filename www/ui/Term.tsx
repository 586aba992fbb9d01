/** Words and symbols that explain themselves on hover, focus or tap. */

import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Key, t } from "../text";

/** Any text table can define a term, as `term.NAME`. */
export type TermName = Key extends infer Each ? (Each extends `term.${infer Name}` ? Name : never) : never;

const DEFINITION_ID = "definition";
/** Pixels between a definition and its term or the window's edge. */
const CLEARANCE = 8;
/** Long enough to move the pointer from a term onto its definition. */
const LINGER_MS = 150;

const asked = signal<{ name: TermName; anchor: Element } | undefined>(undefined);
let leaving: ReturnType<typeof setTimeout> | undefined;

function close(): void {
  asked.value = undefined;
}

const stay = (): void => clearTimeout(leaving);

function leave(event: PointerEvent): void {
  // A finger leaves as soon as it lifts, so its definition stays until it touches something else.
  if (event.pointerType !== "touch") leaving = setTimeout(close, LINGER_MS);
}

export function Term({ name, children }: { name: TermName; children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLElement>(null);
  const open = (): void => {
    stay();
    if (element.current) asked.value = { name, anchor: element.current };
  };
  useLayoutEffect(() => {
    const anchor = element.current;
    return () => {
      if (asked.peek()?.anchor === anchor) close();
    };
  }, []);
  return (
    <dfn
      ref={element}
      class="term"
      tabIndex={0}
      aria-describedby={asked.value?.anchor === element.current ? DEFINITION_ID : undefined}
      onPointerEnter={open}
      onPointerUp={open}
      onPointerLeave={leave}
      onFocus={open}
      onBlur={close}
    >
      {children}
    </dfn>
  );
}

/** The one definition on show. It lies outside the panels, which would clip it. */
export function Definition(): JSX.Element | null {
  const [shown, element] = [asked.value, useRef<HTMLDivElement>(null)];
  useLayoutEffect(() => {
    const box = element.current;
    if (!shown || !box) return;
    const term = shown.anchor.getBoundingClientRect();
    const left = Math.min(term.left + (term.width - box.offsetWidth) / 2, innerWidth - box.offsetWidth - CLEARANCE);
    const above = term.top - box.offsetHeight - CLEARANCE;
    box.style.left = `${Math.max(left, CLEARANCE)}px`;
    box.style.top = `${above > CLEARANCE ? above : term.bottom + CLEARANCE}px`;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener("keydown", (event) => event.key === "Escape" && close(), options);
    addEventListener("pointerdown", (event) => event.target !== shown.anchor && close(), options);
    addEventListener("wheel", close, { ...options, passive: true });
    return () => listening.abort();
  }, [shown]);
  if (!shown) return null;
  return (
    <div ref={element} id={DEFINITION_ID} role="tooltip" onPointerEnter={stay} onPointerLeave={leave}>
      {t(`term.${shown.name}`)}
    </div>
  );
}
