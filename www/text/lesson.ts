/** The derivation. Text between dollar signs is LaTeX. */

import type { Row } from ".";

export const lessonText = {
  "verdict.more_digits": [
    "Close. Give three digits, or the exact fraction.",
    "接近了。请给出三位有效数字，或精确的分数。",
  ],
  "verdict.last_digit": ["Close. Check how the last digit rounds.", "接近了。请检查末位的舍入。"],
  "jump.polish": [
    "SMO's pair steps came within the tolerance. This last move adjusted {0} α together, to make every digit exact.",
    "SMO 的迭代已进入容差范围。最后这一步同时微调了 {0} 个 α，使每一位数字都精确。",
  ],
  lessonIntro: [
    "Every equation shows its value for the points and step on screen. Touch one to light up what it is about.",
    "每个公式都代入了屏幕上当前样本点和当前这一步的数值。触碰公式，图中相应的部分就会亮起。",
  ],
  primalTitle: ["The primal: the widest band", "原始问题：间隔最大化"],
  primalText: [
    "Write $f(x) = w\\cdot x + b$; the boundary is $f = 0$. The lines $f = \\pm 1$ are $2/\\|w\\|$ apart, so the widest band has the shortest $w$. We minimise",
    "记 $f(x) = w\\cdot x + b$，决策边界就是 $f = 0$。两条直线 $f = \\pm 1$ 相距 $2/\\|w\\|$，所以间隔最大化就是让 $w$ 最短。我们最小化",
  ],
  primalConstraint: [
    "subject to $y_i f(x_i) \\ge 1$ for every point: each stays on its own side, out of the band. (A soft margin lets points fall short; see part 7.) The tightest is now",
    "约束条件是每个点都满足 $y_i f(x_i) \\ge 1$：各在己方一侧，且不进入间隔。（软间隔允许不满足，见第 7 节。）现在最紧的约束是",
  ],
  primalQp: [
    "A convex quadratic under linear constraints is a quadratic programme (QP), so any stock solver can take it.",
    "目标是凸二次函数，约束是线性的，这就是凸二次规划，任何通用求解器都能解。",
  ],
  seeQp: ["Watch one do it", "看看通用求解器的结果"],
  lagrangianTitle: ["One multiplier for each constraint", "每个约束一个拉格朗日乘子"],
  lagrangianText: [
    "Replace each constraint by a price $\\alpha_i \\ge 0$, charged for every unit by which point $i$ falls short. Objective plus charges is the Lagrangian $L(w,b,\\alpha)$:",
    "为每个约束引入拉格朗日乘子 $\\alpha_i \\ge 0$，它是该约束每单位违反量的代价。目标函数加上这些代价，就是拉格朗日函数 $L(w,b,\\alpha)$：",
  ],
  dualityTitle: ["Min-max, and max-min", "极小极大与极大极小"],
  dualityText: [
    "If the prices are set last, any broken constraint costs without limit, so min-max is the primal again. Setting them first gives max-min, the dual. Every feasible $\\alpha$ gives a floor, every feasible $(w,b)$ a ceiling, and for a convex QP the two meet. (A soft margin caps the prices at $C$; see part 7.)",
    "若先对 $\\alpha$ 求极大，只要违反任一约束，$L$ 就是无穷大，所以极小极大问题与原始问题等价。交换次序则得到极大极小问题，即对偶问题。每个可行的 $\\alpha$ 给出一个下界，每个可行的 $(w,b)$ 给出一个上界；对凸二次规划，两者会合。（软间隔时乘子以 $C$ 为上限，见第 7 节。）",
  ],
  stationaryTitle: ["Minimise over w and b", "对 w 和 b 求极小"],
  stationaryW: [
    "With the prices fixed, $L$ is least where $\\partial L/\\partial w = 0$. That makes $w$ a weighted sum of the points:",
    "固定 $\\alpha$ 后，$L$ 在 $\\partial L/\\partial w = 0$ 处最小。于是 $w$ 是样本点的加权和：",
  ],
  stationaryB: [
    "And $\\partial L/\\partial b = -\\sum_i \\alpha_i y_i = 0$ says that the two classes carry equal weight:",
    "而 $\\partial L/\\partial b = -\\sum_i \\alpha_i y_i = 0$ 说明两类的总权重相等：",
  ],
  dualTitle: ["The dual", "对偶问题"],
  dualText: [
    "Put both back into $L$. The balance removes $b$, the sum replaces $w$, and only $\\alpha$ is left to maximise over:",
    "把这两个结果代回 $L$：平衡条件消去了 $b$，加权和代替了 $w$，只剩下对 $\\alpha$ 求极大：",
  ],
  dualFlip: [
    "Flip the sign for the minimisation that solvers state, under $\\sum_i \\alpha_i y_i = 0$ and $\\alpha_i \\ge 0$:",
    "变号后就是求解器常用的极小化形式，约束为 $\\sum_i \\alpha_i y_i = 0$ 和 $\\alpha_i \\ge 0$：",
  ],
  decisionTitle: ["Classifying a new point", "对新的点分类"],
  decisionText: [
    "Each support vector votes for its own class $y_i$, with a strength of $\\alpha_i$ times its dot product with $x$. Add up the votes, then add $b$: the sign of that total, $f(x)$, is the class.",
    "每个支持向量为自己的类别 $y_i$ 投票，票的分量是 $\\alpha_i$ 乘以它与 $x$ 的内积。把各票相加，再加上 $b$，就得到 $f(x)$，它的符号就是类别。",
  ],
  showProbe: ["Show x in the plot, to drag", "在图中显示可拖动的 x"],
  kktTitle: ["KKT, pairs, C and kernels", "KKT 条件、点对、C 与核函数"],
  kktText: [
    "At the optimum, only a constraint that binds has a price. An $\\alpha$ strictly between $0$ and $C$ is called free, since it can move either way. These KKT conditions leave each point three cases, and SMO is done when no point is left over:",
    "在最优解处，只有起作用的约束才有非零的乘子。严格介于 $0$ 与 $C$ 之间的 $\\alpha$ 可增可减，称为自由的。由这些 KKT 条件，每个点只有三种情形；没有例外的点时，SMO 就结束了：",
  ],
  pairText: [
    "One $\\alpha$ cannot move alone without upsetting the balance. Two is the fewest that can, and on their line the dual is a parabola with a known top. Hence sequential minimal optimisation:",
    "单独改变一个 $\\alpha$ 会破坏平衡，至少要同时改变两个；而沿着它们的约束线，对偶目标是顶点已知的抛物线。这就是序列最小最优化：",
  ],
  softText: [
    "When classes overlap, let point $i$ fall short by a slack $\\xi_i$, at a cost of $C$ per unit. Nobody pays more than $C$ to avoid that, so the dual changes only by the cap $\\alpha_i \\le C$.",
    "两类重叠时，允许点 $i$ 差一个松弛变量 $\\xi_i$，每单位代价为 $C$。乘子再高也不会超过这个代价，所以对偶问题只多了上界 $\\alpha_i \\le C$。",
  ],
  kernelText: [
    "The dual meets the points only in dot products. Replace them with a kernel $K(x,z) = \\varphi(x)\\cdot\\varphi(z)$, and the same steps find a flat boundary among the features $\\varphi$, which can be curved in the plane of the points.",
    "对偶问题只通过内积用到样本点。把内积换成核函数 $K(x,z) = \\varphi(x)\\cdot\\varphi(z)$，同样的步骤就会在特征 $\\varphi$ 的空间里找到一个超平面，它在样本所在的平面上可以是曲线。",
  ],
  lessonIntroOther: [
    "The part about this task comes first, with its values for the points and step on screen. It builds on parts 1 to 7, which are about two classes.",
    "当前任务的这一节放在最前面，并代入了屏幕上的数值。它以第 1 至 7 节的二分类推导为基础。",
  ],
  classesTitle: ["Weights, ν and more classes", "类别权重、ν 与多分类"],
  capsText: [
    "If one class's mistakes matter more, multiply its $C$ by a weight. Only the caps on $\\alpha$ change, so a pair's box becomes a rectangle. Balanced weights give each class the same total.",
    "如果某一类的错误更要紧，就把它的 $C$ 乘上一个权重。改变的只有 $\\alpha$ 的上界，于是一对 $\\alpha$ 的可行域成了长方形。“平衡”权重使每一类的上界之和相等。",
  ],
  nuText: [
    "$\\nu$ is $C$ in a more readable unit. At the optimum, at most that share of the points fall short of their margin, and at least that share are support vectors. It never rises with $C$, so a search finds the $C$ for any $\\nu$:",
    "$\\nu$ 是 $C$ 的一种更直观的表示。在最优解处，达不到间隔边界的点至多占这个比例，支持向量至少占这个比例。它不会随 $C$ 增大，所以给定 $\\nu$ 就能搜索出对应的 $C$：",
  ],
  pairsText: [
    "With $k$ classes, train one machine for each pair, on that pair's points alone. Each votes on a new point and the most votes win; a tie goes to the first class. The number of machines is",
    "有 $k$ 个类别时，对每一对类别只用这两类的点训练一个支持向量机。它们各自对新的点投票，得票最多的类获胜；平票时取排在最前的类。支持向量机的个数是",
  ],
  tubeTitle: ["Regression: the flattest tube", "回归：最平缓的管道"],
  tubeText: [
    "Now $f$ predicts each point's height $z_i$ from its position $x_i$. A miss of up to $\\varepsilon$ is free. Beyond that, a point pays for its slack, $\\xi_i$ above the tube or $\\xi_i^*$ below it. We minimise",
    "现在 $f$ 由点的横坐标 $x_i$ 预测它的高度 $z_i$。不超过 $\\varepsilon$ 的偏差不计损失；超出的部分是松弛变量，在管道上方记作 $\\xi_i$，在下方记作 $\\xi_i^*$。我们最小化",
  ],
  tubeDualText: [
    "Each edge of the tube is a constraint, so each point has two prices, $\\alpha_i$ and $\\alpha_i^*$, both from $0$ to $C$. The same derivation gives a dual to maximise, under $\\sum_i (\\alpha_i - \\alpha_i^*) = 0$:",
    "管道的上下边缘各是一个约束，所以每个点有两个乘子 $\\alpha_i$ 和 $\\alpha_i^*$，都在 $0$ 到 $C$ 之间。同样的推导给出要极大化的对偶目标，约束为 $\\sum_i (\\alpha_i - \\alpha_i^*) = 0$：",
  ],
  tubeFitText: [
    "Give $\\alpha_i$ the sign $y = +1$ and $\\alpha_i^*$ the sign $y = -1$, and SMO steps as before. Points inside the tube have no price, so only those on or outside it shape the fit:",
    "给 $\\alpha_i$ 配上符号 $y = +1$，给 $\\alpha_i^*$ 配上 $y = -1$，SMO 就能照常迭代。管道内的点乘子为零，只有边缘上和管道外的点决定拟合曲线：",
  ],
  outlierTitle: ["One class: finding outliers", "单类：寻找离群点"],
  outlierText: [
    "With no labels, part the points from the origin of feature space. Ask for $f(x_i) \\ge -\\xi_i$, and reward a lower $b$, which pushes the boundary away from the origin. Under the RBF kernel it then wraps the points. We minimise",
    "没有标签时，就把样本点与特征空间的原点分开：要求 $f(x_i) \\ge -\\xi_i$，并奖励更小的 $b$，把决策边界推离原点。用高斯核时，它就会围住这些点。我们最小化",
  ],
  outlierDualText: [
    "The dual has every $y = +1$ and $0 \\le \\alpha_i \\le 1$. The balance becomes a fixed total, so SMO cannot start from $0$, and each step passes weight from one point to another. We maximise",
    "对偶问题中每个 $y$ 都是 $+1$，且 $0 \\le \\alpha_i \\le 1$。平衡条件变成了固定的总和，所以 SMO 不能从 $0$ 开始，每一步都是把权重从一个点转给另一个点。我们极大化",
  ],
  outlierShareText: [
    "At the optimum an outlier has $\\alpha = 1$, and no point has more. So $\\nu$ lies between the share of outliers and the share of support vectors:",
    "在最优解处，离群点的 $\\alpha = 1$，而任何点的 $\\alpha$ 都不超过 $1$。所以 $\\nu$ 介于离群点的比例与支持向量的比例之间：",
  ],
  questionsTitle: ["Questions", "常见问题"],
  askQuestions: ["Six questions, each with its scene", "六个问题，各配一个场景"],
  notationTitle: ["Other notations", "其他记号"],
  notationText: [
    "Platt writes $w\\cdot x - b$, so his $b$ is minus ours. CS229 defines $\\eta = 2K_{ij} - K_{ii} - K_{jj}$, minus ours, and subtracts the step where we add it. Li Hang, like Platt, calls the pair $\\alpha_1$ and $\\alpha_2$: our $\\alpha_i$ and $\\alpha_j$.",
    "Platt 的论文写作 $w\\cdot x - b$，他的 $b$ 与我们的符号相反。CS229 定义 $\\eta = 2K_{ij} - K_{ii} - K_{jj}$，也与我们的符号相反，因此我们做加法的地方它做减法。李航和 Platt 把所选的两个变量记作 $\\alpha_1$、$\\alpha_2$，即这里的 $\\alpha_i$、$\\alpha_j$。",
  ],
} satisfies Record<string, Row>;
