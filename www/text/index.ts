import { language } from "../state";
import { interfaceText } from "./interface";
import { jobText } from "./jobs";
import { kernelText } from "./kernel";
import { layoutText } from "./layout";
import { lessonText } from "./lesson";
import { marginText } from "./margin";
import { nameText } from "./names";
import { tableText } from "./tables";
import { taskText } from "./tasks";
import { termText } from "./terms";
import { testText } from "./test";

/** English, then Simplified Chinese. A row that lacks either is a type error, and fails the build. */
export type Row = readonly [en: string, zh: string];

/** Each feature has a table of its own. */
const table = {
  ...interfaceText,
  ...jobText,
  ...layoutText,
  ...lessonText,
  ...kernelText,
  ...marginText,
  ...nameText,
  ...taskText,
  ...tableText,
  ...testText,
  ...termText,
};

export type Key = keyof typeof table;

export function inLanguage(row: Row): string {
  return row[language.value === "zh" ? 1 : 0];
}

export const t = (key: Key, ...values: (string | number)[]): string => fill(table[key], values);

/** A row's text, with `{0}`, `{1}` and so on filled in. */
export function fill(row: Row, values: (string | number)[]): string {
  return inLanguage(row).replace(/\{(\d)\}/g, (slot, index: string) => String(values[Number(index)] ?? slot));
}
