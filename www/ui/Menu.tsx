import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

interface MenuProps {
  label: string;
  icon: IconName;
  /** The corner of the button from which it unfolds. */
  from: "bottom-left" | "bottom-right" | "top-right";
  /** Marks the button while something in the menu is switched on. */
  isInUse?: boolean;
  children: ComponentChildren;
}

/** Controls that are one click away. Pressing a button closes it, unless that is in an element of class `stays`. */
export function Menu({ label, icon, from, isInUse, children }: MenuProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const [menu, opener] = [useRef<HTMLDivElement>(null), useRef<HTMLButtonElement>(null)];
  useLayoutEffect(() => {
    if (!isOpen) return;
    const closeFromOutside = (event: Event): void => {
      if (!(event.target instanceof Node) || menu.current?.contains(event.target)) return;
      setOpen(false);
      // The press that closes a menu must not also add a point.
      if (event.type === "pointerdown" && event.target instanceof HTMLCanvasElement) event.stopPropagation();
    };
    const closeByEscape = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      if (menu.current?.contains(document.activeElement)) opener.current?.focus();
      setOpen(false);
    };
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener("pointerdown", closeFromOutside, options);
    addEventListener("focusin", closeFromOutside, options);
    addEventListener("keydown", closeByEscape, options);
    return () => listening.abort();
  }, [isOpen]);
  const closeAfterChoice = ({ target, detail }: MouseEvent): void => {
    if (!(target instanceof Element) || !target.closest("button") || target.closest(".stays")) return;
    // The keyboard keeps its place. After a click the keys stay with the transport.
    if (detail === 0) opener.current?.focus();
    setOpen(false);
  };
  return (
    <div ref={menu} class="menu">
      <button
        ref={opener}
        type="button"
        class={isInUse ? "in-use" : undefined}
        title={label}
        aria-label={label}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <Icon name={icon} />
      </button>
      {isOpen && (
        // biome-ignore lint/a11y/useKeyWithClickEvents: it only hears the clicks of its buttons, which keys make too
        <fieldset class={`menu-items ${from}`} aria-label={label} onClick={closeAfterChoice}>
          {children}
        </fieldset>
      )}
    </div>
  );
}
