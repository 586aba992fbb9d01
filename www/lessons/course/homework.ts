/** A homework that can be done on a phone. */

import { BAND, type Cards, RESET, staged, withKernel } from "./scenes";

export const homework: Cards = [
  {
    scene: staged({ example: "li_hang_example" }),
    points: [1, 2, 3],
    text: [
      "Points 1 and 2, at $[[x 1]]$ and $[[x 2]]$, have $y = +1$, and point 3, at $[[x 3]]$, has $y = −1$. Give the $w$ and $b$ of the hard-margin SVM.",
      "正例点 1 和点 2 位于 $[[x 1]]$ 和 $[[x 2]]$，负例点 3 位于 $[[x 3]]$。求硬间隔支持向量机的 $w$ 和 $b$。",
    ],
    goal: { type: "numbers", ask: ["w1", "w2", "b"], atOptimum: true },
    hints: [
      [
        "$w$ points from the nearest orange point to the nearest blue one.",
        "$w$ 的方向是从最近的负例点指向最近的正例点。",
      ],
      ["Scale it so that those two score $−1$ and $+1$.", "再缩放它，使这两点的 $f(x)$ 分别为 $−1$ 和 $+1$。"],
    ],
  },
  {
    scene: staged({ example: "clipping" }, { commands: [RESET] }),
    text: [
      "Work the first step of SMO on points $i = 1$ and $j = 3$.",
      "对 $i = 1$、$j = 3$ 这一对点，手算 SMO 的第一步。",
    ],
    goal: { type: "step", pair: [1, 3] },
    hints: [["The top of the parabola may lie beyond $H$.", "抛物线的顶点可能超出 $H$。"]],
  },
  {
    scene: staged({ example: "li_hang_exercise" }, { commands: [RESET] }),
    points: [1, 2, 3, 4, 5],
    text: [
      "Reach the optimum in two steps. Click two points to make a step on them.",
      "用两步到达最优解。依次点击两个点，就对它们走一步。",
    ],
    goal: { type: "optimum", steps: 2 },
    hints: [["Only points that end as support vectors need move.", "只有最终成为支持向量的点才需要调整。"]],
  },
  {
    scene: staged({ example: "idle_on_margin" }),
    text: [
      "Click the support vectors of the hard margin. Take care: to touch the margin is not enough.",
      "点出硬间隔下的支持向量。注意：仅仅挨着间隔边界还不够。",
    ],
    goal: { type: "points", which: "support" },
    hints: [["Which points could be erased without changing the band?", "擦掉哪些点，间隔不会改变？"]],
    after: [
      "$α = 0$ asks only that $y·f(x) ≥ 1$, and equality is allowed.",
      "$α = 0$ 只要求 $y·f(x) ≥ 1$，取等号也是允许的。",
    ],
  },
  {
    scene: staged({ example: "bias_range" }),
    show: [...BAND, "c", "sentence"],
    text: ["Here $b$ is not unique. Find a $C$ at which it is.", "这里的 $b$ 不唯一。请找出一个使它唯一的 $C$。"],
    goal: {
      type: "reach",
      when: ["free >= 1"],
      nudge: ["At $C = [[c]]$ no $α$ is free.", "$C = [[c]]$ 时，没有自由的 $α$。"],
    },
    hints: [
      [
        "A point whose $α$ is below $C$, and above 0, is pinned to its margin.",
        "$α$ 大于 0 且小于 $C$ 的点，被固定在间隔边界上。",
      ],
    ],
    after: [
      "Now [[free]] prices are free, and any one of them gives $b = [[b]]$.",
      "现在有 [[free]] 个自由的乘子，其中任何一个都给出 $b = [[b]]$。",
    ],
  },
  {
    scene: staged({ example: "xor" }, { edits: [withKernel({ type: "linear" })] }),
    show: [...BAND, "kernel", "gamma"],
    text: ["Make these points separable, without softening the margin.", "不使用软间隔，使这些点变得可分。"],
    goal: { type: "reach", when: ["optimal = 1", "wrong = 0"] },
    hints: [
      ["Which feature has one sign for blue, and the other for orange?", "哪个特征在蓝色点和橙色点上的符号相反？"],
    ],
  },
];
