/** The built-in lessons. They are in the same format as anyone's. */

import type { Lesson, Text } from "../format";
import { kkt, prices } from "./dual";
import { homework } from "./homework";
import { family, kernels, tuning } from "./kernels";
import { lecture } from "./lecture";
import { classifier, support, widest } from "./margin";
import { questions } from "./questions";
import type { Cards } from "./scenes";
import { hinge, slack } from "./slack";
import { byHand, pairs } from "./smo";

export interface BuiltIn {
  /** What follows `#lesson=`. */
  name: string;
  title: Text;
  cards: Cards;
}

const numbered = (lessons: [en: string, zh: string, cards: Cards][]): BuiltIn[] =>
  lessons.map(([en, zh, cards], k) => ({ name: String(k + 1), title: [`${k + 1}. ${en}`, `${k + 1}. ${zh}`], cards }));

export const COURSE = numbered([
  ["What a classifier is for", "分类器是做什么的", classifier],
  ["The widest band", "间隔最大化", widest],
  ["Support vectors", "支持向量", support],
  ["Slack and C", "松弛变量与 C", slack],
  ["The hinge", "合页损失", hinge],
  ["Prices and the dual", "乘子与对偶问题", prices],
  ["Knowing when to stop: KKT", "何时停止：KKT 条件", kkt],
  ["Why two at a time", "为什么一次动两个", pairs],
  ["One step by hand", "手算一步", byHand],
  ["Kernels", "核函数", kernels],
  ["Overfitting and tuning", "过拟合与调参", tuning],
  ["More classes, and regression", "多分类与回归", family],
]);

export const EXTRAS: BuiltIn[] = [
  { name: "questions", title: ["Six questions that students ask", "六个常见问题"], cards: questions },
  { name: "lecture", title: ["A 50-minute lecture", "一堂 50 分钟的课"], cards: lecture },
  { name: "homework", title: ["A homework", "课后作业"], cards: homework },
];

const find = (name: string): BuiltIn | undefined => [...COURSE, ...EXTRAS].find((entry) => entry.name === name);

export const isBuiltIn = (name: string): boolean => find(name) !== undefined;

export function lessonOf(name: string): Lesson | undefined {
  const entry = find(name);
  return (
    entry && { lesson: 1, title: entry.title, cards: entry.cards.map((card) => ({ ...card, scene: card.scene() })) }
  );
}

/** The course's next lesson. */
export const following = (name: string): string | undefined =>
  isBuiltIn(name) ? find(String(Number(name) + 1))?.name : undefined;
