/** What each term means, for someone who has not met it. */

import type { Row } from ".";

export const termText = {
  "term.alpha": [
    "α (alpha) is how hard a point pushes on the boundary. Most points have α = 0, and do not matter.",
    "α 是一个点对决策边界的“推力”（拉格朗日乘子）。多数点的 α = 0，对结果没有影响。",
  ],
  "term.error": [
    "E is a point's signed error: the score f(x) that it gets now, minus the score that it should get.",
    "E 是一个点的带符号误差：它现在的得分 f(x) 减去它应有的得分。",
  ],
  "term.eta": [
    "η (eta) is the squared distance between the pair's two points, as the kernel sees them. The larger it is, the sharper the parabola and the shorter the step.",
    "η 是这一对点在特征空间中距离的平方。η 越大，抛物线越陡，这一步就越短。",
  ],
  "term.bounds": [
    "L and H are the lowest and highest values that this α can take while both α of the pair stay within their bounds.",
    "L 和 H 是在两个 α 都不越界的前提下，这个 α 能取的最小值和最大值。",
  ],
  "term.gap": [
    "The gap is primal minus dual: the most that could still be gained. At the optimum it is 0.",
    "对偶间隙是原始目标减去对偶目标，即最多还能改进多少。达到最优时它为 0。",
  ],
  "term.primal": [
    "The primal objective is the cost of a boundary: more for a narrow band, and C for each unit of slack. Lower is better.",
    "原始目标是一条决策边界的代价：间隔越窄代价越高，每单位松弛再加 C。越小越好。",
  ],
  "term.dual": [
    "The dual objective is the score of the α, which every SMO step raises. It never exceeds the primal, and meets it at the optimum.",
    "对偶目标是这组 α 的得分，SMO 每一步都使它增大。它永远不超过原始目标，最优时两者相等。",
  ],
  "term.kkt": [
    "The KKT conditions say that each point's α suits its place: 0 outside the band, C inside it, anything between on its edge. They hold only at the optimum.",
    "KKT 条件要求每个点的 α 与它的位置相符：间隔之外为 0，间隔之内为 C，间隔边界上可介于两者之间。只有最优解满足它们。",
  ],
  "term.c": [
    "C is the price of letting a point into the band. A small C gives a wide, forgiving band; ∞ allows no point in (a hard margin).",
    "C 是允许一个点进入间隔的代价（惩罚参数）。C 小则间隔宽而宽容；C = ∞ 时不允许任何点进入（硬间隔）。",
  ],
  "term.gamma": [
    "γ (gamma) sets how far one point's influence reaches. A small γ gives smooth boundaries; a large one draws islands round single points.",
    "γ 决定一个点的影响范围。γ 小则决策边界平滑；γ 大则会围着单个点画出“孤岛”。",
  ],
  "term.kernel": [
    "The kernel measures how alike two points are. The linear one gives a straight boundary, and the others let it curve.",
    "核函数衡量两个点有多相似。线性核给出直线边界，其他核可以让边界弯曲。",
  ],
  "term.margin": [
    "The margin is the width of the band between the classes, 2/‖w‖. A support vector machine makes it as wide as it can.",
    "间隔是两类之间那条带子的宽度，即 2/‖w‖。支持向量机追求间隔最大化。",
  ],
  "term.support": [
    "Support vectors are the points with α above 0. They alone hold the boundary in place: delete any other point and nothing moves.",
    "支持向量是 α 大于 0 的点。决策边界只由它们决定：删去其他任何点，边界都不会动。",
  ],
  "term.slack": [
    "A point's slack is how far it falls short of its own edge of the band. Above 1, it is on the wrong side of the boundary.",
    "松弛变量表示一个点离本类的间隔边界还差多少。大于 1 时，它就落在了决策边界错误的一侧。",
  ],
  "term.w": [
    "w points across the boundary, towards class +1. A point's score is f(x) = w·x + b.",
    "w 是决策边界的法向量，指向正类。一个点的得分是 f(x) = w·x + b。",
  ],
  "term.b": ["b, the bias, slides the boundary without turning it.", "b 是偏置，它使决策边界平移而不转动。"],
} satisfies Record<string, Row>;
