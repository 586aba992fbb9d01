/** The words for every code that Rust can refuse with. A code without a row is a type error. */

import type { DataError, ProblemError, Skipped, Stuck, TableError } from "../../build/page/smolab";
import { inLanguage, type Row, t } from ".";
import { tableErrors } from "./tables";

export type Refusal =
  DataError | TableError | ProblemError | Stuck | { code: "worker"; detail: string } | { code: "worker_silent" };

const count = (limit: number): string => limit.toLocaleString("en");

const words: { [Code in Refusal["code"]]: (error: Extract<Refusal, { code: Code }>) => Row } = {
  lengths: (e) => [
    `x1, x2 and y must be equally long, but have ${e.x1}, ${e.x2} and ${e.y} values.`,
    `x1、x2 和 y 的长度必须相同，现在分别是 ${e.x1}、${e.x2} 和 ${e.y}。`,
  ],
  too_many: (e) => [`The limit is ${count(e.limit)} points.`, `最多只能有 ${count(e.limit)} 个点。`],
  coordinate: (e) => [
    `${e.axis} of point ${e.point} is not a finite number.`,
    `点 ${e.point} 的 ${e.axis} 不是有限的数。`,
  ],
  label: (e) => [`y of point ${e.point} must be 1 or −1.`, `点 ${e.point} 的 y 必须是 1 或 −1。`],
  c: () => ["C must be a positive number, or ∞ for a hard margin.", "C 必须是正数；硬间隔请用 ∞。"],
  gamma: () => ["γ (gamma) must be a positive, finite number.", "γ（gamma）必须是有限的正数。"],
  coef0: () => [
    "coef0 must be finite and not negative: a negative coef0 makes the problem non-convex.",
    "coef0 必须是有限的非负数：负的 coef0 会使问题非凸。",
  ],
  degree: (e) => [`The degree must be a whole number from 1 to ${e.limit}.`, `次数必须是 1 到 ${e.limit} 的整数。`],
  overflow: (e) => [
    `Kernel overflow at point ${e.point}. Rescale the data, or lower γ or the degree.`,
    `核函数在点 ${e.point} 处溢出。请缩放数据，或减小 γ 或次数。`,
  ],
  alpha: () => ["The saved α do not fit these points and this C.", "保存的 α 与这些点和 C 不匹配。"],
  too_many_classes: (e) => [`The limit is ${e.limit} classes.`, `最多只能有 ${e.limit} 个类别。`],
  weight: () => ["Each class's weight must be one positive, finite number.", "每个类别的权重必须是一个有限的正数。"],
  weights_and_balanced: () => ["Choose either class weights or balanced.", "类别权重和自动平衡只能选其一。"],
  nu_and_weights: () => ["ν cannot be used together with class weights.", "ν 不能与类别权重同时使用。"],
  nu: () => ["ν (nu) must be above 0 and at most 1.", "ν（nu）必须大于 0 且不超过 1。"],
  nu_range: (e) => [
    `For these points and this kernel, ν must be above ${e.least} and at most ${e.greatest}.`,
    `对于这些点和这个核，ν 必须大于 ${e.least} 且不超过 ${e.greatest}。`,
  ],
  no_valid_nu: () => [
    "No ν gives a boundary for these points and this kernel. Use C, or another kernel.",
    "对于这些点和这个核，任何 ν 都得不到决策边界。请改用 C，或换一个核。",
  ],
  epsilon: () => ["ε (epsilon) must be finite and not negative.", "ε（epsilon）必须是有限的非负数。"],
  hard_regression: () => ["Regression needs a finite C.", "回归需要有限的 C。"],
  answer_mismatch: () => ["The answer does not belong to this problem.", "这个解不属于当前问题。"],

  bad_scene: (e) => [
    `The scene file is not valid at ${e.place}: ${e.detail}.`,
    `场景文件在 ${e.place} 处有误（${e.detail}）。`,
  ],
  not_finite: (e) => [`${e.place} in the scene file is not a finite number.`, `场景文件中的 ${e.place} 不是有限的数。`],
  newer: (e) => [
    `This was made by a newer SMO Lab (format version ${e.version}). Open it there.`,
    `这是由更新版本的 SMO Lab 生成的（格式版本 ${e.version}），请用新版本打开。`,
  ],
  lesson: () => ["This is a lesson, not a table.", "这是一节课，不是表格。"],
  damaged_link: () => [
    "The link is damaged, perhaps cut short when it was copied.",
    "链接已损坏，可能在复制时被截断了。",
  ],
  link_too_large: () => [
    "This scene is too large for a link. Share it as a scene file.",
    "这个场景太大，无法放进链接。请用场景文件分享。",
  ],
  worker_silent: () => [
    "The background task did not answer; the connection may be down. Nothing was changed.",
    "后台任务没有响应，可能是网络断开了。当前内容未受影响。",
  ],
  worker: (e) => [
    `The background task failed (${e.detail}). Nothing was changed.`,
    `后台任务失败（${e.detail}），当前内容未受影响。`,
  ],

  ...tableErrors,

  not_a_pair: () => [
    "A pair is two different points, both in the classes being stepped.",
    "点对必须是两个不同的点，且都属于正在迭代的类别。",
  ],
  unsolvable: () => ["This problem has no solution to step towards.", "这个问题没有解，无法迭代。"],
  level: () => [
    "Their errors are equal, so the pair is already at its best.",
    "两点的误差相等，这一对已经是最优的了。",
  ],
  at_zero: (e) => [
    `To gain, the α of point ${e.point} would have to fall below 0.`,
    `要使目标增大，点 ${e.point} 的 α 就得小于 0。`,
  ],
  at_c: (e) => [
    `To gain, the α of point ${e.point} would have to rise above its upper bound.`,
    `要使目标增大，点 ${e.point} 的 α 就得超过它的上界。`,
  ],
  beyond_precision: () => ["The move is too small for f64 to hold.", "这一步太小，超出了 f64 的精度。"],
};

export function isRefusal(error: unknown): error is Refusal {
  return typeof error === "object" && error !== null && "code" in error && String(error.code) in words;
}

export function inWords(error: Refusal): string {
  return inLanguage((words[error.code] as (error: Refusal) => Row)(error));
}

export function describeSkipped({ missing, otherClass, notes, lines }: Skipped): string {
  const where = lines.join(", ") + (missing > lines.length ? ", …" : "");
  const parts = [
    missing > 0 && t("skippedMissing", missing, where),
    otherClass > 0 && t("skippedOtherClass", otherClass),
    notes > 0 && t("skippedNotes", notes),
  ];
  return parts.filter(Boolean).join(" ");
}
