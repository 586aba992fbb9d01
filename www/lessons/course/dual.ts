/** Lessons 6 and 7: prices, the dual, and how to know that they are right. */

import { BAND, type Cards, pair, RESET, staged, untidy, withC } from "./scenes";

const trio = staged({ example: "li_hang_example" });

export const prices: Cards = [
  {
    scene: trio,
    show: BAND,
    points: [1, 2, 3],
    text: [
      "Take three points and a hard margin, and write $x_i$ for point number $i$ and $y_i$ for its label. The primal makes $\\tfrac12‖w‖^2$ least under three rules, $y_i f(x_i) ≥ 1$. Work out that least value, given that the best $w$ is $[[w]]$.",
      "取三个点，用硬间隔，把第 $i$ 个点记作 $x_i$，类标记记作 $y_i$。原始问题是在三个约束 $y_i f(x_i) ≥ 1$ 之下，使 $\\tfrac12‖w‖^2$ 最小。已知最优的 $w$ 是 $[[w]]$，请算出这个最小值。",
    ],
    goal: { type: "numbers", ask: ["half_square"] },
    hints: [["Square both parts of $w$, add them, and halve.", "把 $w$ 的两个分量分别平方，相加，再除以 2。"]],
    after: [
      "Remember it. Rules are awkward to search under, so we will reach the same number by another road.",
      "记住这个数。带着约束去搜索很不方便，我们将换一条路，得到同一个数。",
    ],
  },
  {
    scene: trio,
    show: ["boundary"],
    reveal: ["margins"],
    formulas: ["lagrangian"],
    text: [
      "Replace each rule by a **price** $α_i ≥ 0$ (alpha), which point $i$ charges for each unit that it falls short, and pays back for each unit to spare. The bill with these charges is the **Lagrangian** $L$, and each point sets its price to make $L$ as large as it can. Click the point that will set its price to 0.",
      "把每个约束换成一个“价格” $α_i ≥ 0$，即**拉格朗日乘子**：点 $i$ 每差一个单位就收这么多，每富余一个单位就退这么多。算上这些费用的总代价叫**拉格朗日函数** $L$，每个点都会定一个使 $L$ 尽量大的价格。请点出会把价格定为 0 的那个点。",
    ],
    goal: { type: "points", which: "outside" },
    hints: [["Which point would only ever be paying back?", "哪个点只会退钱，不会收钱？"]],
    after: [
      "A point with room to spare charges nothing. The points with $α_i > 0$ are exactly the support vectors. Textbooks call the prices **Lagrange multipliers**, and the lab calls them the points' weights.",
      "有富余的点不收费。$α_i > 0$ 的点，正是支持向量。实验台里也把 $α_i$ 叫作点的权重。",
    ],
  },
  {
    scene: staged({ example: "manning" }),
    show: [],
    reveal: BAND,
    points: [1, 2],
    text: [
      "With the prices fixed, $L$ is a bowl in $w$, whose slope (its **derivative**) is $w − \\sum α_i y_i x_i$. At the bottom the slope is 0, so $w = \\sum α_i y_i x_i$. Find $w$ for orange point 1 at $[[x 1]]$ and blue point 2 at $[[x 2]]$, each with a price of $[[alpha 1]]$.",
      "价格固定后，$L$ 作为 $w$ 的函数像一只碗，它的坡度（**导数**）是 $w − \\sum α_i y_i x_i$。碗底的坡度为 0，所以 $w = \\sum α_i y_i x_i$。橙色的点 1 在 $[[x 1]]$，蓝色的点 2 在 $[[x 2]]$，价格都是 $[[alpha 1]]$，请求出 $w$。",
    ],
    goal: { type: "numbers", ask: ["w1", "w2"] },
    hints: [
      ["Blue points are added, and orange points subtracted.", "蓝色的点取正号，橙色的点取负号。"],
      ["$w = [[alpha 2]]\\,[[x 2]] − [[alpha 1]]\\,[[x 1]]$.", "$w = [[alpha 2]]\\,[[x 2]] − [[alpha 1]]\\,[[x 1]]$。"],
    ],
    after: [
      "So $w$ is built of the points themselves, and the prices alone decide it.",
      "可见 $w$ 就是由样本点拼成的，只要知道价格，就知道了 $w$。",
    ],
  },
  {
    scene: staged({ example: "li_hang_exercise" }),
    show: ["boundary"],
    reveal: ["margins"],
    points: [1, 3, 5],
    text: [
      "Along $b$, the slope of $L$ is $−\\sum α_i y_i$, which must be 0 too: the prices of the two classes **balance**. Here blue points 1 and 3 charge $[[alpha 1]]$ and $[[alpha 3]]$, and the only other support vector is orange point 5. What is its price?",
      "沿 $b$ 的方向，$L$ 的坡度是 $−\\sum α_i y_i$，它也必须为 0，即两类的价格要**平衡**。这里蓝色的点 1 和点 3 的价格是 $[[alpha 1]]$ 和 $[[alpha 3]]$，此外只有橙色的点 5 是支持向量。它的价格是多少？",
    ],
    goal: { type: "numbers", ask: ["alpha 5"] },
    hints: [["The blue total equals the orange total.", "蓝色的总和等于橙色的总和。"]],
    after: [
      "Think of each price as a push on the band. The band is at rest because the pushes cancel.",
      "可以把每个价格想成推着间隔边界的力。两边的力相互抵消，这条带才静止不动。",
    ],
  },
  {
    scene: trio,
    show: BAND,
    points: [1, 2, 3],
    text: [
      "Put both findings back into $L$, and what remains is the **dual**: $\\sum α_i − \\tfrac12‖w‖^2$, with $w$ built from the prices. Training now means finding the balanced prices that make it greatest. Work it out for our three points, where $α = ([[alpha 1]], [[alpha 2]], [[alpha 3]])$ and so $w = [[w]]$.",
      "把这两个结果代回 $L$，剩下的是**对偶问题**的目标：$\\sum α_i − \\tfrac12‖w‖^2$，其中 $w$ 由价格拼成。训练于是变成：找一组平衡的价格，使它最大。对最初的三个点，$α = ([[alpha 1]], [[alpha 2]], [[alpha 3]])$，从而 $w = [[w]]$，请算出它的值。",
    ],
    goal: { type: "numbers", ask: ["dual"] },
    hints: [["The prices add up to $[[alpha_sum]]$.", "价格之和是 $[[alpha_sum]]$。"]],
    after: [
      "The same $[[primal]]$ as the primal! The dual is never above the primal, so when they meet, both are at their best.",
      "和原始问题一样，也是 $[[primal]]$！对偶目标永远不会超过原始目标，所以两者相等时，双方都达到了最优。",
    ],
  },
  {
    scene: trio,
    show: BAND,
    points: [1, 2, 3],
    text: [
      "Since $w$ is built of points, so is the score: $f(x) = \\sum α_i y_i\\,(x_i·x) + b$, a vote by each support vector. For $x = [[x 2]]$, blue point 1 has $x_1·x = [[k 1 2]]$ and orange point 3 has $x_3·x = [[k 3 2]]$. Work out the score, with both prices $[[alpha 1]]$ and $b = [[b]]$.",
      "既然 $w$ 由样本点拼成，分数也是如此：$f(x) = \\sum α_i y_i\\,(x_i·x) + b$，每个支持向量各投一票。对 $x = [[x 2]]$，蓝色的点 1 有 $x_1·x = [[k 1 2]]$，橙色的点 3 有 $x_3·x = [[k 3 2]]$。两个价格都是 $[[alpha 1]]$，$b = [[b]]$，请算出分数。",
    ],
    goal: { type: "numbers", ask: ["f 2"] },
    hints: [["The orange point votes with a minus sign.", "橙色点投的票带负号。"]],
    after: [
      "Notice that the points entered only through dot products. That will soon give us curves for free.",
      "注意，样本点只以内积的形式出现。不久我们就会靠这一点，轻松得到弯曲的决策边界。",
    ],
  },
];

const midway = staged(untidy, { commands: [RESET, pair(1, 6), pair(4, 9)] });

export const kkt: Cards = [
  {
    scene: untidy,
    show: ["boundary"],
    reveal: ["margins"],
    points: [3, 4, 9],
    text: [
      "With a soft margin, the machine would rather pay the fine $C$ than any higher price, so $0 ≤ α_i ≤ C$. Point 4 is inside the band, and is collecting its price on a shortfall of $[[slack 4]]$. What price does it set?",
      "在软间隔下，价格一旦高过罚金 $C$，机器就宁可认罚，所以 $0 ≤ α_i ≤ C$。点 4 落在间隔之内，差了 $[[slack 4]]$，正按自己的价格收费。它会把价格定为多少？",
    ],
    goal: {
      type: "choice",
      options: [
        {
          text: "$0$",
          why: [
            "That is for points with room to spare, like point 3 with $y·f(x) = [[yf 3]]$. Point 4 has only $[[yf 4]]$.",
            "那是有富余的点的价格，比如 $y·f(x) = [[yf 3]]$ 的点 3。点 4 只有 $[[yf 4]]$。",
          ],
        },
        {
          text: ["Between $0$ and $C$", "介于 $0$ 和 $C$ 之间"],
          why: [
            "With a shortfall of $[[slack 4]]$, any rise in its price earns it more. Why would it stop early?",
            "它差了 $[[slack 4]]$，价格每涨一点就多收一点，为什么要中途停下呢？",
          ],
        },
        { text: "$C$", right: true },
      ],
    },
    after: [
      "So there are three cases, the **KKT conditions**: outside the band, $α = 0$; inside or beyond it, $α = C$; and exactly on its edge, anything between. A price strictly between is called **free**.",
      "于是共有三种情形，合称 **KKT 条件**：在间隔之外，$α = 0$；进入或越过间隔，$α = C$；恰在间隔边界上，则可取其间任何值。严格介于两者之间的 $α$ 称为**自由的**。",
    ],
  },
  {
    scene: staged(untidy, { edits: [withC(0.05)] }),
    show: ["boundary"],
    reveal: ["margins"],
    text: [
      "Now the fine is only $C = [[c]]$, and the band has grown until points 7 and 8 lie on its edge, with free prices. Its edges are hidden: click every point whose price is 0.",
      "现在罚金只有 $C = [[c]]$，间隔变宽了，点 7 和点 8 恰好落在间隔边界上，价格是自由的。间隔边界藏了起来，请点出所有价格为 0 的点。",
    ],
    goal: { type: "points", which: "outside" },
    hints: [
      ["The band reaches equally far on both sides of the line.", "间隔向直线两侧伸出的距离相等。"],
      ["Which points are farther from the line than 7 and 8 are?", "哪些点比点 7、点 8 离直线更远？"],
    ],
    after: [
      "Where a point lies tells you its price, and its price tells you where it lies.",
      "知道点的位置，就知道它的价格；反过来也一样。",
    ],
  },
  {
    scene: midway,
    show: BAND,
    points: [2],
    text: [
      "These prices are only a first try. Point 2 has $α = [[alpha 2]]$ and $y·f(x) = [[yf 2]]$. Does it meet the KKT conditions?",
      "这组价格只是初步的尝试。点 2 的 $α = [[alpha 2]]$，$y·f(x) = [[yf 2]]$。它满足 KKT 条件吗？",
    ],
    goal: {
      type: "choice",
      options: [
        {
          text: ["Yes", "满足"],
          why: [
            "A price of 0 is only for a point with $y·f(x) ≥ 1$, and this one has $[[yf 2]]$.",
            "只有 $y·f(x) ≥ 1$ 的点，价格才可以是 0，而它只有 $[[yf 2]]$。",
          ],
        },
        { text: ["No: its price should rise", "不满足，它的价格应该上涨"], right: true },
        {
          text: ["No: its price should fall", "不满足，它的价格应该下降"],
          why: ["Its price is $[[alpha 2]]$, and can go no lower.", "它的价格已经是 $[[alpha 2]]$，不能再低了。"],
        },
      ],
    },
    after: [
      "Such a point is a **violator**. It shows both that training is not finished, and which price to change.",
      "这样的点**违反了 KKT 条件**。它既说明训练还没结束，也指出了该调整哪个价格。",
    ],
  },
  {
    scene: midway,
    show: [...BAND, "step", "back", "play"],
    text: [
      "Each press of **Step** corrects the prices of two violators. Keep going, or press **Play**, until none is left.",
      "每按一次**单步**，就会调整两个违反条件的点的价格。一直按下去，或者按**播放**，直到没有这样的点为止。",
    ],
    goal: {
      type: "reach",
      when: ["optimal = 1"],
      nudge: ["Violators left: [[violating]].", "还有 [[violating]] 个点违反条件。"],
    },
    after: [
      "With no violator left, no better line exists. That is what this page means by **Optimal**.",
      "没有点违反条件，就不存在更好的直线。本页所说的**最优**，就是这个意思。",
    ],
  },
];
