/** A lecture of 50 minutes, for Present. Each caption is for the hall to read. */

import { BAND, type Cards, RESET, ring, staged, withKernel } from "./scenes";

export const lecture: Cards = [
  {
    scene: staged({ example: "welcome" }, { at: ["margin", "fan"] }),
    text: [
      "**Which line?** All of these part the classes. Jiggle the points, and see which survive.",
      "**选哪条直线？**这些直线都能分开两类点。让点抖动起来，看看哪些还站得住。",
    ],
  },
  {
    scene: staged({ example: "welcome" }, { at: ["margin", "scale"] }),
    text: [
      "**The widest band.** Scale $w$ and $b$ until the nearest points score $±1$: the band is then $2/‖w‖ = [[margin]]$ wide. Only [[support]] of the [[points]] points hold it.",
      "**间隔最大化。**缩放 $w$ 和 $b$，使最近的点的函数间隔为 1，这时间隔宽 $2/‖w‖ = [[margin]]$。[[points]] 个点中，只有 [[support]] 个支撑着它。",
    ],
  },
  {
    scene: staged({ example: "li_hang_example" }),
    show: [...BAND, "move", "undo"],
    points: [1, 2, 3],
    formulas: ["objective", "constraint", "lagrangian"],
    text: [
      "**From the primal to the Lagrangian.** Each constraint gets a price $α_i ≥ 0$. With three points, every number can be checked on the board.",
      "**从原始问题到拉格朗日函数。**为每个约束引入乘子 $α_i ≥ 0$。只有三个点，每个数都可以在黑板上验算。",
    ],
  },
  {
    scene: staged({ example: "li_hang_example" }),
    show: [...BAND, "move", "undo"],
    points: [1, 2, 3],
    formulas: ["weights", "balance", "dual"],
    text: [
      "**The dual.** Set the derivatives in $w$ and $b$ to 0, and only the prices are left. The points appear in dot products alone.",
      "**对偶问题。**令对 $w$ 和 $b$ 的导数为 0，就只剩下乘子了。样本点只以内积的形式出现。",
    ],
  },
  {
    scene: staged({ example: "clipping" }, { commands: [RESET], view: { beat: "bias" } }),
    text: [
      "**One step of SMO.** Choose a pair, bound it, find the top of its parabola, clip to $C = [[c]]$, and reset $b$. Call out each number before it appears.",
      "**SMO 的一步。**选一对变量，定上下界，求抛物线的顶点，按 $C = [[c]]$ 剪辑，再更新 $b$。在每个数出现之前，先把它说出来。",
    ],
  },
  {
    scene: staged({ example: "li_hang_exercise" }, { commands: [RESET] }),
    points: [1, 2, 3, 4, 5],
    text: [
      "**The class against the rules.** Two well-chosen pairs reach the optimum. The greediest first pair is not the best: which would you try?",
      "**全班挑战选点规则。**只要选对两对点，就能到达最优解。第一步最贪心的那一对并不是最好的：你会选哪一对？",
    ],
    goal: { type: "optimum", steps: 2 },
  },
  {
    scene: staged({ shape: "outlier", size: 20, noise: 0.3, seed: 1 }, { at: ["margin", "hinge"] }),
    text: [
      "**What C buys.** Slide $C$ down, and the stray point hardly matters. Slide it to $∞$, and there is no solution.",
      "**C 的作用。**把 $C$ 调小，那个离群点就几乎不起作用；调到 $∞$，问题就无解了。",
    ],
  },
  {
    scene: staged(ring, {
      edits: [withKernel({ type: "map", map: "paraboloid" })],
      commands: [RESET],
      at: ["kernel", "lift"],
    }),
    text: [
      "**Kernels.** Raise the points, and a flat sheet parts them. The steps are the same; only $K$ has changed.",
      "**核函数。**把点抬起来，一个平面就能分开它们。步骤完全一样，变的只是 $K$。",
    ],
  },
  {
    scene: staged(
      { shape: "moons", size: 60, noise: 0.8, seed: 1 },
      { edits: [withKernel({ type: "rbf", gamma: 30 })], at: ["test", "map"] },
    ),
    text: [
      "**Optimal is not good.** At $γ = [[gamma]]$, [[wrong]] training points are wrong, and [[test_percent]]% of the test points. Let cross-validation choose.",
      "**最优不等于好。**$γ = [[gamma]]$ 时，训练点错了 [[wrong]] 个，测试点却错了 [[test_percent]]%。让交叉验证来选参数。",
    ],
  },
  {
    scene: staged({ shape: "overlap", size: 60, noise: 0.3, seed: 1 }, { at: ["step", "rules"] }),
    text: [
      "**Which pair next?** Four rules race to the same optimum. Under Theory, a stock QP solver gives a second opinion.",
      "**下一对选谁？**四种规则赛跑，终点是同一个最优解。在“理论”面板里，还可以请通用的二次规划求解器来核对。",
    ],
  },
];
