/** What students ask after the derivation, each with a scene that answers it. */

import { type Cards, pair, RESET, staged } from "./scenes";

export const questions: Cards = [
  {
    scene: staged({ shape: "blobs", size: 60, noise: 0.3, seed: 1 }, { at: ["step", "points"] }),
    text: [
      "**Why are most α zero?** A point beyond the margin meets its constraint with room to spare, so its price is 0 and it adds nothing to $w$. Here only [[support]] of [[points]] points have a price: drag any other, and nothing moves until it touches the band.",
      "**为什么大多数 α 是零？**间隔之外的点满足约束还有富余，所以它的乘子是 0，对 $w$ 没有贡献。这里 [[points]] 个点中只有 [[support]] 个的乘子不为零：拖动其余任何一个，在它碰到间隔边界之前，什么都不会变。",
    ],
  },
  {
    scene: staged({ example: "idle_on_margin" }, { at: ["step", "points"] }),
    points: [2],
    text: [
      "**Can a point on the margin have α = 0?** Yes: a free $α$ puts its point on the margin, but not the reverse. Point 2 has $y·f(x) = [[yf 2]]$ and $α = [[alpha 2]]$, so it touches the margin without pushing on it; erase it and the answer stays.",
      "**间隔边界上的点可以有 α = 0 吗？**可以：自由的 $α$ 意味着点在间隔边界上，反过来却不成立。点 2 的 $y·f(x) = [[yf 2]]$，$α = [[alpha 2]]$，它挨着间隔边界却不施力；擦掉它，答案不变。",
    ],
  },
  {
    scene: staged(
      { example: "li_hang_exercise" },
      { commands: [{ type: "rule", rule: "max_violating" }, RESET], at: ["step", "points"] },
    ),
    text: [
      "**What is a KKT violation, and why a tolerance?** A violator is inside the margin while its $α$ could rise, or beyond it while its $α$ could fall, and mending one pair disturbs the others. Step and watch the violation, now $[[violation]]$, creep down: it need never reach 0, so we stop at $[[tolerance]]$, as LIBSVM does.",
      "**什么是违反 KKT 条件？为什么要有容差？**一个点在间隔之内而 $α$ 还能增大，或在间隔之外而 $α$ 还能减小，就违反了 KKT 条件，而修好一对又会扰动别的点。逐步观看违反量（现在是 $[[violation]]$）缓慢下降：它可能永远到不了 0，所以我们和 LIBSVM 一样，在 $[[tolerance]]$ 处停止。",
    ],
  },
  {
    scene: staged({ example: "xor" }),
    text: [
      "**Why bother with the dual?** Its constraints are only a box and one equation, it names the points that matter, and it needs only dot products. The last gives us kernels: no line parts these four points, yet the same steps do, without ever writing $w$ down.",
      "**为什么要研究对偶问题？**它的约束只有上下界和一个等式；它指出哪些点真正重要；而且它只需要内积。最后一点带来了核函数：没有直线能分开这四个点，同样的步骤却能做到，而且根本不用写出 $w$。",
    ],
  },
  {
    scene: staged({ example: "bias_range" }, { at: ["step", "points"] }),
    text: [
      "**Why can b be a range?** Only a free $α$, strictly between 0 and $C$, pins a point to the margin, and here there are [[free]]. Sliding the band then adds as much slack to one class as it takes from the other, so we show the middle of the range.",
      "**为什么 b 可能是一个区间？**只有严格介于 0 和 $C$ 之间的自由的 $α$，才把点固定在间隔边界上，而这里有 [[free]] 个。这时平移间隔，一类增加的松弛恰好等于另一类减少的，所以我们显示区间的中点。",
    ],
  },
  {
    scene: staged({ example: "coincident" }, { commands: [RESET, pair(1, 3)] }),
    text: [
      "**What does η = 0 mean?** $η$ is the squared distance between the two points in feature space, so they coincide. Their changes cancel in $w$, the parabola is a straight line, and the step runs to the end of its segment.",
      "**η = 0 意味着什么？**$η$ 是两点在特征空间中距离的平方，所以这两点重合。它们对 $w$ 的改变互相抵消，抛物线退化为直线，这一步就一直走到线段的端点。",
    ],
  },
];
