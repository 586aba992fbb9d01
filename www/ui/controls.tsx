/** The small controls that the rest is built from. */

import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { parseNumber } from "../../build/page/smolab";
import { notice } from "../state";
import { t } from "../text";
import { Icon, type IconName } from "./Icon";
import { Term, type TermName } from "./Term";

interface ButtonProps {
  label: string;
  onClick: () => void;
  icon?: IconName;
  /** Shows only the icon; the label stays as its name. */
  bare?: boolean;
  /** A tooltip beyond the label. */
  hint?: string;
  pressed?: boolean;
  disabled?: boolean;
  kind?: string;
}

export function Button({ label, onClick, icon, bare, hint, pressed, disabled, kind }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={kind}
      title={hint ?? (bare ? label : undefined)}
      aria-label={bare ? label : undefined}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={() => onClick()}
    >
      {icon && <Icon name={icon} />}
      {!bare && <span>{label}</span>}
    </button>
  );
}

/** A button that stays down while `state` is true. */
export function Toggle({ state, ...rest }: { state: Signal<boolean> } & Omit<ButtonProps, "onClick">): JSX.Element {
  const flip = (): void => {
    state.value = !state.value;
  };
  return <Button {...rest} pressed={state.value} onClick={flip} />;
}

interface CheckboxProps {
  state: Signal<boolean>;
  label: string;
  disabled?: boolean;
}

export function Checkbox({ state, label, disabled }: CheckboxProps): JSX.Element {
  const store = (event: { currentTarget: HTMLInputElement }): void => {
    state.value = event.currentTarget.checked;
  };
  return (
    <label class="field">
      <input type="checkbox" checked={state.value} disabled={disabled} onChange={store} />
      {label}
    </label>
  );
}

interface SelectProps<T> {
  label: string;
  value: T;
  choices: readonly (readonly [value: T, name: string])[];
  onChange: (value: T) => void;
  /** Makes the label explain itself. */
  term?: TermName;
}

export function Select<T extends string>({ label, value, choices, onChange, term }: SelectProps<T>): JSX.Element {
  return (
    <div class="field">
      <span aria-hidden={!term}>{term ? <Term name={term}>{label}</Term> : label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {choices.map(([choice, name]) => (
          <option key={choice} value={choice}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

interface SliderProps {
  label: string;
  value: number;
  max: number;
  /** The value in words, for screen readers. */
  spoken: string;
  onInput: (value: number) => void;
  onChange?: () => void;
}

/** A slider over the whole numbers from 0 to `max`. */
export function Slider({ label, value, max, spoken, onInput, onChange }: SliderProps): JSX.Element {
  return (
    <input
      type="range"
      aria-label={label}
      aria-valuetext={spoken}
      style={{ "--filled": max > 0 ? value / max : 0 }}
      min={0}
      max={max}
      value={value}
      onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      onChange={onChange}
    />
  );
}

interface NumberFieldProps {
  label: string;
  /** NaN leaves the box blank. */
  value: number;
  onCommit: (value: number) => void;
  /** Rounds a value that was computed, not chosen, to this many significant digits. */
  digits?: number;
  readOnly?: boolean;
}

/** A number typed as a decimal or a fraction. It grows to show every digit, and goes back if what is typed is refused. */
export function NumberField({ label, value, onCommit, digits, readOnly }: NumberFieldProps): JSX.Element {
  const [draft, setDraft] = useState<string | undefined>(undefined);
  const commit = (text: string): void => {
    const typed = parseNumber(text);
    setDraft(undefined);
    notice.value = typed === undefined ? { text: () => t("notANumber", label, text), error: true } : undefined;
    if (typed !== undefined && typed !== value) onCommit(typed);
  };
  const rounded = digits ? Number(value.toPrecision(digits)) : value;
  const text = draft ?? (Number.isNaN(value) ? "" : Number.isFinite(value) ? String(rounded) : "∞");
  return (
    <input
      type="text"
      class="number"
      style={{ "--characters": text.length }}
      aria-label={label}
      autocomplete="off"
      spellcheck={false}
      readOnly={readOnly}
      placeholder="—"
      value={text}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={(event) => commit(event.currentTarget.value)}
    />
  );
}

export type Fact = [name: string, value: ComponentChildren, term?: TermName];

/** Names with their values, in a wrapping line. Those without a value are left out. */
export function Facts({ facts }: { facts: Fact[] }): JSX.Element {
  const known = facts.filter(([, value]) => value !== undefined);
  return (
    <span class="facts">
      {known.map(([name, value, term]) => (
        <span key={name}>
          <span class="muted">{term ? <Term name={term}>{name}</Term> : name}</span> <b>{value}</b>{" "}
        </span>
      ))}
    </span>
  );
}

/** A small table whose first column names its rows. A short row's last cell spans the rest. */
export function Table({ head, rows }: { head: string[]; rows: ComponentChildren[][] }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          {head.map((name, column) => (
            <th key={column} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells], row) => (
          <tr key={row}>
            <th scope="row">{name}</th>
            {cells.map((cell, column) => (
              <td key={column} colSpan={column === cells.length - 1 ? head.length - cells.length : 1}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
