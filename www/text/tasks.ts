/** What a point's numbers are called under each task, and the cross-check's remarks. */

import type { Row } from ".";

export const taskText = {
  "alphaOf.classify": ["α", "α"],
  "alphaOf.regress": ["α − α*", "α − α*"],
  "alphaOf.one_class": ["α", "α"],
  "marginOf.classify": ["y·f(x)", "y·f(x)"],
  "marginOf.regress": ["residual", "残差"],
  "marginOf.one_class": ["f(x)", "f(x)"],
  "case.regress.outside": ["in the tube", "管道内"],
  "case.regress.on_margin": ["on the edge", "管道边缘"],
  "case.one_class.outside": ["inside", "区域内"],
  "case.one_class.on_margin": ["on the edge", "决策边界"],
  "case.one_class.at_c": ["α = 1", "α = 1"],
  otherPair: ["not in this pair of classes", "不属于当前这对类别"],
  searchingC: ["Searching for the C that gives this ν…", "正在搜索与这个 ν 对应的 C…"],
  resumeSheet: ["Start from the α that the last edit left", "从上次修改后留下的 α 开始"],

  "qp.unbounded": ["unbounded", "无界"],
  qpOverLimit: ["This scene's {0} points are over the limit of {1}.", "这个场景有 {0} 个点，超过了 {1} 个的上限。"],
  qpNeedsPoints: ["There is nothing to solve yet.", "现在还没有可求解的问题。"],
  qpBiasRange: [
    "Every b from {0} to {1} is optimal, so the rows may differ in b and all be right. SMO takes the middle.",
    "{0} 到 {1} 之间的 b 都是最优的，所以各行的 b 可以不同，却都正确。SMO 取的是中点。",
  ],
  qpInseparable: [
    "The rows agree: no boundary meets every constraint of the primal, so the dual can rise without end.",
    "各行说的是同一件事：没有决策边界能满足原始问题的全部约束，所以对偶目标可以无限增大。",
  ],
  qpOnePair: ["This checks the pair of classes being stepped.", "这里验证的是当前正在迭代的这对类别。"],
} satisfies Record<string, Row>;
