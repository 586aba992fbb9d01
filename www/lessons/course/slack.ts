/** Lessons 4 and 5: the soft margin, and the same thing seen as a loss. */

import { BAND, type Cards, melons, staged, untidy } from "./scenes";

export const slack: Cards = [
  {
    scene: melons,
    show: [...BAND, "add", "move", "undo"],
    text: [
      "So far no point may enter the band, which is called a **hard margin**. Real data are not so tidy. Add one point that leaves no line able to part the classes.",
      "到目前为止，任何点都不许进入间隔，这叫**硬间隔**。真实的数据可没这么整齐。请添加一个点，使任何直线都无法分开两类。",
    ],
    goal: {
      type: "reach",
      when: ["separable = 0"],
      nudge: ["A band of width [[margin]] still fits.", "现在仍然放得下一条宽 [[margin]] 的带。"],
    },
    hints: [["Put a point of one class in the midst of the other.", "把一个点放到另一类点的正中间。"]],
    after: [
      "One odd melon, and there is no answer at all. We need a rule that can bend.",
      "一只反常的瓜，就让问题彻底无解，这叫**线性不可分**。我们需要更宽容的规则。",
    ],
  },
  {
    scene: untidy,
    show: BAND,
    points: [4, 9],
    text: [
      "A **soft margin** lets a point fall short of $y·f(x) = 1$, and calls the shortfall its **slack** $ξ$ (xi). Point 4 has $y·f(x) = [[yf 4]]$, so its slack is $[[slack 4]]$. What is the slack of point 9, which has $y·f(x) = [[yf 9]]$?",
      "**软间隔**允许一个点达不到 $y·f(x) = 1$，差的那一部分叫**松弛变量** $ξ$（读作“克西”）。点 4 的 $y·f(x) = [[yf 4]]$，所以它的松弛变量是 $[[slack 4]]$。点 9 的 $y·f(x) = [[yf 9]]$，它的松弛变量是多少？",
    ],
    goal: { type: "numbers", ask: ["slack 9"] },
    hints: [["How far is it from $[[yf 9]]$ up to 1?", "从 $[[yf 9]]$ 到 1 还差多少？"]],
    after: [
      "A slack above 1 means the wrong side of the boundary. Points outside the band, on their own side, have a slack of 0.",
      "松弛变量大于 1，说明点跑到了决策边界的另一侧，被**误分类**了。在己方一侧、间隔之外的点，松弛变量为 0。",
    ],
  },
  {
    scene: untidy,
    show: BAND,
    reveal: ["c"],
    text: [
      "Slack is not free: each unit is fined $C$, and the machine makes $\\tfrac12‖w‖^2 + C\\sum ξ$ least, where $\\sum$ means “add up over all points”. You choose $C$, which here is $[[c]]$. What would a much smaller fine do to the band?",
      "松弛是有代价的：每个单位罚 $C$，机器要使 $\\tfrac12‖w‖^2 + C\\sum ξ$ 最小，其中 $\\sum$ 表示对所有点求和。**惩罚参数** $C$ 由你来定，这里是 $[[c]]$。如果罚得轻得多，间隔会怎样？",
    ],
    goal: {
      type: "choice",
      options: [
        { text: ["Widen it, with more points inside", "变宽，更多的点落入其中"], right: true },
        {
          text: ["Narrow it, with fewer points inside", "变窄，落入其中的点更少"],
          why: [
            "A narrow band needs a long $w$, which costs more. That pays only if the slack saved, now $[[slack_sum]]$ in all, is dear.",
            "间隔越窄，$w$ 越长，代价越大。只有当省下的松弛（现在共 $[[slack_sum]]$）很贵时，这样做才划算。",
          ],
        },
      ],
    },
    after: [
      "Cheap slack buys a short $w$. Slide $C$ down to see it.",
      "松弛便宜了，就可以换来更短的 $w$。把 $C$ 调小看看。",
    ],
  },
  {
    scene: untidy,
    show: [...BAND, "c"],
    points: [9],
    text: [
      "Now go the other way. Raise $C$ until the machine would rather bend to point 9 than pay for it, and no point is on the wrong side.",
      "现在反过来。把 $C$ 调大，直到机器宁可迁就点 9 也不愿为它受罚，不再有点被误分类。",
    ],
    goal: {
      type: "reach",
      when: ["wrong = 0"],
      nudge: ["At $C = [[c]]$, points on the wrong side: [[wrong]].", "$C = [[c]]$ 时，误分类的点有 [[wrong]] 个。"],
    },
    after: [
      "No mistakes, but the margin is down to [[margin]], all for one melon that may have been mislabelled. $C$ says how far you trust single points.",
      "不再出错了，可间隔只剩 [[margin]]，而这一切只为了一只也许标错了的瓜。$C$ 表示你对单个样本有多信任。",
    ],
  },
];

const onHinge = staged(untidy, { at: ["margin", "hinge"] });

export const hinge: Cards = [
  {
    scene: onHinge,
    show: [...BAND, "panel"],
    points: [3],
    text: [
      "Draw a point's slack against its $y·f(x)$, and you get a bent line called the **hinge loss**: $\\max(0,\\ 1 − y·f(x))$. Every point of the plot sits somewhere on it. What is the loss of point 3, with $y·f(x) = [[yf 3]]$?",
      "以 $y·f(x)$ 为横轴画出松弛变量，得到一条折线，叫**合页损失**：$\\max(0,\\ 1 − y·f(x))$。图中的每个点都落在这条折线上。点 3 的 $y·f(x) = [[yf 3]]$，它的损失是多少？",
    ],
    goal: { type: "numbers", ask: ["slack 3"] },
    hints: [["$\\max$ takes the larger of its two numbers.", "$\\max$ 表示取两个数中较大的那个。"]],
    after: [
      "Past the corner the hinge is flat. There is no reward for being more right than needed, which is why far points have no say.",
      "过了拐点，合页就是平的。比要求的“更对”没有任何奖励，所以远处的点没有发言权。",
    ],
  },
  {
    scene: onHinge,
    show: [...BAND, "panel", "move", "undo"],
    points: [3],
    text: [
      "Drag point 3 through the band, into the orange side, until its loss is over 1.5. Watch its dot slide along the hinge.",
      "把点 3 拖过间隔，进入橙色一侧，直到它的损失超过 1.5。留意它在合页上怎样滑动。",
    ],
    goal: {
      type: "reach",
      when: ["slack 3 > 1.5"],
      nudge: ["Its loss is $[[slack 3]]$.", "它现在的损失是 $[[slack 3]]$。"],
    },
    after: [
      "The slope is the same all the way up. A point that is badly wrong pulls no harder than one that is just inside the band.",
      "合页的斜率处处相同：错得离谱的点，并不比刚进入间隔的点拉得更用力。",
    ],
  },
  {
    scene: untidy,
    show: BAND,
    points: [4, 9],
    text: [
      "The machine's whole bill is $\\tfrac12‖w‖^2$ for narrowness, plus $C$ times the losses. Here $w = [[w]]$ and $C = [[c]]$, and only points 4 and 9 have a loss: $[[slack 4]]$ and $[[slack 9]]$. Work out the bill.",
      "机器的总代价有两部分：为间隔窄付出的 $\\tfrac12‖w‖^2$，加上 $C$ 乘以总损失。这里 $w = [[w]]$，$C = [[c]]$，只有点 4 和点 9 有损失，分别是 $[[slack 4]]$ 和 $[[slack 9]]$。请算出总代价。",
    ],
    goal: { type: "numbers", ask: ["primal"] },
    hints: [
      ["$‖w‖^2 = w·w$, so the first part is $[[half_square]]$.", "$‖w‖^2 = w·w$，所以第一部分是 $[[half_square]]$。"],
      ["The losses add up to $[[slack_sum]]$.", "损失之和是 $[[slack_sum]]$。"],
    ],
    after: [
      "No other line has a smaller bill. Making it least is called the **primal** problem.",
      "没有哪条直线的代价比它更小。使这个代价最小的问题，叫**原始问题**。",
    ],
  },
];
