/** Lessons 8 and 9: why SMO moves two prices at a time, and one step worked by hand. */

import { BAND, type Cards, melons, pair, RESET, staged, withC } from "./scenes";

const start = staged(melons, { edits: [withC(10)], commands: [RESET] });

export const pairs: Cards = [
  {
    scene: start,
    show: [],
    points: [1],
    text: [
      "Training starts with every price at 0, and climbs the dual by changing as few prices at a time as it can. Could it raise the price of point 1, and leave all the others alone?",
      "训练从所有价格都为 0 开始，每次改动尽可能少的几个价格，让对偶目标一点点上升。能不能只提高点 1 的价格，其余的都不动？",
    ],
    goal: {
      type: "choice",
      options: [
        {
          text: ["Yes", "能"],
          why: [
            "Then blue would total more than 0, while orange still totals $[[alpha_sum]]$. The classes must balance.",
            "那样蓝色的总和大于 0，橙色的总和却还是 $[[alpha_sum]]$。两类必须保持平衡。",
          ],
        },
        { text: ["No, it needs a partner", "不能，它需要一个搭档"], right: true },
      ],
    },
    after: [
      "Two is the fewest that can move. Hence **sequential minimal optimisation** (SMO): one smallest possible problem after another.",
      "一次至少要动两个。**序列最小最优化**（SMO）由此得名：依次求解一个个最小的子问题。",
    ],
  },
  {
    scene: start,
    show: [...BAND, "pick", "back"],
    reveal: ["panel"],
    text: [
      "Be the algorithm. Click a blue point and then an orange one, and their two prices will rise together.",
      "现在由你来当算法。先点一个蓝色的点，再点一个橙色的点，它们的价格就会一起上涨。",
    ],
    goal: { type: "reach", when: ["step >= 1"] },
    hints: [
      [
        "Two of one class cannot start: one would have to fall below 0 for the other to rise.",
        "同一类的两个点现在动不了：一个要涨，另一个就得降到 0 以下。",
      ],
    ],
    after: [
      "Along the pair's one direction, the dual is a parabola. The step went straight to its top, raising the dual to $[[dual]]$.",
      "沿着这一对点唯一可走的方向，对偶目标是一条抛物线。这一步直接走到了它的顶点，对偶目标升到了 $[[dual]]$。",
    ],
  },
  {
    scene: staged(melons, { edits: [withC(10)], commands: [RESET, pair(4, 7)] }),
    show: BAND,
    reveal: ["pick", "back"],
    points: [1, 4],
    text: [
      "A pair from one class trades instead. Blue point 4 has the price $[[alpha 4]]$, and blue point 1, with a price of 0, has a better claim. If point 1 takes it all, what is left to point 4?",
      "同一类的两个点则是此消彼长。蓝色的点 4 价格是 $[[alpha 4]]$，而价格为 0 的蓝色点 1 更有资格。如果点 1 把这份价格全部拿走，点 4 还剩多少？",
    ],
    goal: { type: "numbers", ask: ["new 1 4"] },
    hints: [["The blue total must not change.", "蓝色的总和不能变。"]],
    after: [
      "That is how an early mistake is undone: point 4 stops being a support vector.",
      "早先的错误就是这样纠正的：点 4 不再是支持向量了。",
    ],
  },
  {
    scene: staged({ shape: "overlap", size: 16, noise: 0.3, seed: 3 }, { commands: [RESET], at: ["step", "progress"] }),
    show: [...BAND, "step", "play", "reset", "sentence", "panel"],
    text: [
      "SMO picks two violators, moves them to the top of their parabola, and repeats. Press **Play**, and watch the dual climb to meet the primal.",
      "SMO 挑出两个违反条件的点，把它们移到抛物线的顶点，如此反复。按**播放**，看对偶目标怎样一路上升，与原始目标会合。",
    ],
    goal: {
      type: "reach",
      when: ["optimal = 1"],
      nudge: ["The dual is at $[[dual]]$.", "对偶目标现在是 $[[dual]]$。"],
    },
    after: [
      "It took [[step]] steps, none of them harder than a parabola. Next you will do one yourself.",
      "一共走了 [[step]] 步，每一步都不过是求抛物线的顶点。下一课，你来亲手算一步。",
    ],
  },
];

const fourPoints = staged({ example: "clipping" }, { commands: [RESET] });
const common = { scene: fourPoints, show: [], points: [1, 3] };

export const byHand: Cards = [
  {
    ...common,
    text: [
      "We will move the pair $i = 1$ (blue) and $j = 3$ (orange). First see how wrong each is, by its **error** $E = f(x) − y$. Work out both errors, given that every price and $b$ are still 0.",
      "我们来调整 $i = 1$（蓝色）和 $j = 3$（橙色）这一对。先看它们各自错了多少，即**误差** $E = f(x) − y$。现在所有的价格和 $b$ 都还是 0，请算出这两个误差。",
    ],
    goal: { type: "numbers", ask: ["error 1", "error 3"] },
    hints: [["With no prices, $w = 0$, so every score is 0.", "价格全为 0 时 $w = 0$，所以每个分数都是 0。"]],
    after: [
      "The difference between the errors is the slope of the pair's parabola. Equal errors would mean nothing to gain.",
      "两个误差之差，就是这一对的抛物线的坡度。误差相等，就没有改进的余地。",
    ],
  },
  {
    ...common,
    text: [
      "How sharply the parabola bends is $η$ (eta), the squared distance between the two points. Work it out for $[[x 1]]$ and $[[x 3]]$.",
      "抛物线弯曲的程度是 $η$（读作“伊塔”），它等于两点距离的平方。请对 $[[x 1]]$ 和 $[[x 3]]$ 算出它。",
    ],
    goal: { type: "numbers", ask: ["eta 1 3"] },
    hints: [["Square the difference in each coordinate, and add.", "把两个坐标的差分别平方，再相加。"]],
    after: ["Close points make a flat parabola, and so a long step.", "两点越近，抛物线越平缓，这一步就走得越远。"],
  },
  {
    ...common,
    text: [
      "The top of the parabola is at $α_j + y_j\\,(E_i − E_j)/η$. Find it, with $α_j = [[alpha 3]]$, $y_j = [[y 3]]$, $E_i = [[error 1]]$, $E_j = [[error 3]]$ and $η = [[eta 1 3]]$.",
      "抛物线的顶点在 $α_j + y_j\\,(E_i − E_j)/η$。已知 $α_j = [[alpha 3]]$，$y_j = [[y 3]]$，$E_i = [[error 1]]$，$E_j = [[error 3]]$，$η = [[eta 1 3]]$，请求出顶点。",
    ],
    goal: { type: "numbers", ask: ["top 1 3"] },
    hints: [["Two minus signs make a plus.", "负负得正。"]],
    after: [
      "That is where $α_j$ would like to go. But here $C = [[c]]$.",
      "这是 $α_j$ 想去的位置。可是这里 $C = [[c]]$。",
    ],
  },
  {
    ...common,
    reveal: [...BAND, "pick", "back", "panel"],
    text: [
      "Both prices must stay between 0 and $C = [[c]]$, which keeps $α_j$ between a low end $L$ (no relation to the Lagrangian) and a high end $H$. If the top, $[[top 1 3]]$, lies outside these, it is **clipped** to the nearer one. Give $L$, $H$ and the new $α_j$, remembering that these two prices start at 0 and move together.",
      "两个价格都必须留在 0 和 $C = [[c]]$ 之间，这就把 $α_j$ 限制在下界 $L$（与拉格朗日函数无关）和上界 $H$ 之间。顶点 $[[top 1 3]]$ 若在这个范围之外，就**剪辑**到较近的一端。这两个价格都从 0 出发、同涨同落，请给出 $L$、$H$ 和新的 $α_j$。",
    ],
    goal: { type: "numbers", ask: ["low 1 3", "high 1 3", "new 1 3"] },
    hints: [["The two stay equal, so each can go from 0 up to $C$.", "两者始终相等，所以都可以从 0 走到 $C$。"]],
    after: [
      "To keep the balance, $α_i$ also becomes $[[partner 1 3]]$, and $b$ is reset to suit the pair. Click points 1 and 3 to see your step.",
      "为保持平衡，$α_i$ 也变成 $[[partner 1 3]]$，再根据这一对重新确定 $b$。依次点击点 1 和点 3，看看你算的这一步。",
    ],
  },
  {
    scene: staged({ example: "li_hang_soft" }, { commands: [RESET, pair(1, 5)] }),
    show: BAND,
    reveal: ["pick", "back", "step"],
    text: [
      "Now a whole step on your own, with new points and one step already taken. The pair is blue point 3 and orange point 5, so again their prices move together, but this time from different starts.",
      "现在独立完成一整步。这是一组新的点，已经走过一步。这一对是蓝色的点 3 和橙色的点 5，价格仍然同涨同落，但这次起点不同。",
    ],
    goal: { type: "step", pair: [3, 5] },
    hints: [
      [
        "$α_j$ stays $[[alpha 5]]$ above $α_i$, and both must stay between 0 and $C$. That gives $L$ and $H$.",
        "$α_j$ 始终比 $α_i$ 大 $[[alpha 5]]$，而两者都必须在 0 和 $C$ 之间，由此得到 $L$ 和 $H$。",
      ],
      [
        "The top is at $α_j + y_j\\,(E_i − E_j)/η = [[top 3 5]]$.",
        "顶点在 $α_j + y_j\\,(E_i − E_j)/η = [[top 3 5]]$。",
      ],
    ],
    after: [
      "You have worked SMO by hand. Libraries that train on a hundred thousand points repeat just this.",
      "你已经会手算 SMO 了。那些能训练十万个样本的程序库，反复做的也就是这件事。",
    ],
  },
];
