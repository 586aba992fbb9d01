import type { Row } from "./index";

/** The Kernel panel. */
export const kernelText = {
  "topic.lift": ["The lift", "升维"],
  "topic.trick": ["The trick", "核技巧"],
  "topic.gram": ["Gram matrix", "Gram 矩阵"],
  "topic.sigmoid": ["Not a kernel", "不是核函数"],
  "topic.votes": ["The votes", "投票"],
  "view.lift": ["The lift into three dimensions", "升到三维"],
  "view.trick": ["φ(x)·φ(z) and K(x, z)", "φ(x)·φ(z) 与 K(x, z)"],
  "view.gram": ["The Gram matrix", "Gram 矩阵"],
  "view.sigmoid": ["The sigmoid's matrix and parabola", "sigmoid 的矩阵与抛物线"],
  "view.votes": ["The votes at the probe", "探针处的投票"],
  "kernel.needsPoints": ["Add some points first.", "请先添加一些点。"],
  "kernel.useRbf": ["Try the RBF kernel", "试试 RBF 核"],

  "lift.raise": ["Lift", "升起"],
  "lift.lower": ["Flatten", "放平"],
  "lift.progress": ["Progress of the lift", "升维进度"],
  "lift.turn": ["The 3D view. Drag it, or use the arrow keys, to turn it.", "三维视图。拖动或用方向键转动它。"],
  "lift.into": ["Into", "映射到"],
  "lift.own": ["choose a map", "选择映射"],
  "lift.rbf": ["RBF: endless", "RBF：无穷维"],
  "lift.flatSheet": [
    "Press Lift to send each point to {0}, where a flat sheet may part what no line could.",
    "按“升起”，把每个点送到 {0}。直线分不开的点，在那里也许用一个平面就能分开。",
  ],
  "lift.rising": [
    "Each point goes to {0}. The plane bends with them, and SMO looks for a flat sheet up there.",
    "每个点被送到 {0}，整个平面随之弯曲，SMO 在那里寻找一个超平面。",
  ],
  "lift.sheet": [
    "Up there the cut is flat. Dropped back to the floor, it is the curved boundary. Drag to turn; Step tilts the sheet.",
    "在上面，切面是平的；截线落回地面，就是弯曲的决策边界。拖动可以转动视角，每走一步平面都会倾斜。",
  ],
  "lift.noSheet": [
    "The points are in feature space, but with w = 0 there is no sheet yet. Press Step to bring it in.",
    "点已经在特征空间里了，但 w = 0，还没有超平面。走一步就能看到它。",
  ],
  "lift.inseparable": [
    "Even up there no flat sheet parts these points. Try another map, or a finite C.",
    "即使在这个空间里，也没有平面能分开这些点。换一个映射，或者把 C 设为有限值。",
  ],
  "lift.flatLand": [
    "Press Lift to raise every place in the plane to the height f(x), the score that decides its class.",
    "按“升起”，把平面上的每一处抬到 f(x) 的高度，f(x) 就是决定类别的得分。",
  ],
  "lift.plane": [
    "Under the linear kernel f is a flat ramp, so its zero line is straight. Choose a map below to curve it.",
    "在线性核下，f 是一个平的斜坡，所以零线是直的。在下面选一个映射，就能让它弯曲。",
  ],
  "lift.bumps": [
    "This feature space is too big to draw, so here is f: one hill or hollow for each support vector. The boundary is its shoreline.",
    "这个特征空间大得画不出来，所以这里画的是 f：每个支持向量贡献一座山或一个坑，决策边界就是海岸线。",
  ],
  "lift.terms": [
    "This kernel's features do not fit three dimensions, so here is f: a sum of one term for each support vector. The boundary is its shoreline.",
    "这个核的特征不是三维的，所以这里画的是 f：每个支持向量贡献一项，决策边界就是海岸线。",
  ],
  "lift.rings": ["Try it on points that no line can part", "换一组直线分不开的点试试"],
  "lift.curve": [
    "The curve is b plus one term for each support vector. A step changes two of them.",
    "这条曲线等于 b 加上每个支持向量的一项。每走一步，改变其中两项。",
  ],
  "lift.build": ["Add them up", "逐项相加"],
  "lift.clear": ["Take them away", "逐项去掉"],

  "trick.finite": [
    "The long way multiplies {0} features of each point and adds them up. The kernel gets the same number without ever making them.",
    "笨办法是把两个点的 {0} 个特征逐一相乘再相加。核函数不必算出这些特征，就得到同一个数。",
  ],
  "trick.infinite": [
    "The long way never ends, for this φ has infinitely many features. The kernel gets their sum with one exponential.",
    "笨办法永远算不完，因为这个 φ 有无穷多个特征。核函数只用一次指数运算就得到它们的和。",
  ],
  "trick.linear": [
    "The linear kernel's features are just x₁ and x₂, so there is no short cut yet. Try another kernel.",
    "线性核的特征就是 x₁ 和 x₂，还谈不上捷径。换一个核试试。",
  ],
  "trick.rounding": [
    "The two are equal, but here the long way loses its digits to rounding, as large terms cancel. The kernel does not.",
    "两者本应相等，但这里大项相消，笨办法的有效数字被舍入误差吞掉了；核函数则不会。",
  ],
  "trick.pick": ["Tap two points, or type", "点击两个点，或输入编号"],
  "trick.point": ["Point {0}", "点 {0}"],
  "trick.feature": ["feature", "特征"],
  "trick.product": ["product", "乘积"],
  "trick.more": ["Only the first {0} features are listed.", "只列出前 {0} 个特征。"],
  "trick.gaussian": [
    "Here x is measured from {0}, and every feature is also multiplied by exp(−γ‖x‖²).",
    "这里 x 以 {0} 为原点，每个特征还要乘以 exp(−γ‖x‖²)。",
  ],

  "gram.plain": [
    "Each cell is K of two points, sorted by class. This table is all that SMO ever learns about where the points are.",
    "每一格是两个点的 K 值，按类别排列。关于点的位置，SMO 知道的只有这张表。",
  ],
  "gram.flat": [
    "With γ this small every point looks like every other, and the matrix is nearly flat. Raise γ.",
    "γ 这么小，每个点看起来都和别的点差不多，矩阵几乎处处相同。试着增大 γ。",
  ],
  "gram.blocks": [
    "Each cell says how alike two points are; points of a class make blocks. Slide γ to go from flat to diagonal.",
    "每一格表示两个点有多相似，同类的点聚成色块。滑动 γ，矩阵会从处处相同变成只剩对角线。",
  ],
  "gram.diagonal": [
    "With γ this large each point is like itself alone. The matrix is diagonal, and the SVM can only memorise.",
    "γ 这么大，每个点只和自己相似。矩阵只剩对角线，SVM 只能死记硬背。",
  ],
  "gram.eigenvalue": ["least eigenvalue", "最小特征值"],
  "gram.eta": ["η of points {0} and {1}", "点 {0} 与点 {1} 的 η"],
  "gram.sample": ["points shown", "显示的点"],
  "term.eigenvalue": [
    "K is a dot product in some space just when no Gram matrix of it has a negative eigenvalue. That is Mercer's condition.",
    "当且仅当任何 Gram 矩阵都没有负特征值时，K 才是某个空间里的内积，即正定核。",
  ],

  "sigmoid.pair": [
    "This looks like a kernel, but points {0} and {1} get a negative squared distance η. Their parabola opens upwards, so we do not train on it.",
    "它看起来像核函数，却让点 {0} 与点 {1} 的距离平方 η 成了负数，抛物线开口向上。所以我们不用它训练。",
  ],
  "sigmoid.noPair": [
    "This looks like a kernel, but its matrix has a negative eigenvalue. Add a point farther from the origin to see a parabola flip.",
    "它看起来像核函数，矩阵却有负特征值。再加一个离原点更远的点，就能看到抛物线翻转。",
  ],

  "votes.probe": ["Probe", "探针"],
  "votes.probeHint": [
    "A dot to drag anywhere, which shows each support vector's vote there",
    "一个可以随处拖动的点，显示各支持向量在该处的投票",
  ],
  "votes.classes": [
    "Drag the green probe. Each support vector votes for its own side by α times K; add b, and the sign decides.",
    "拖动绿色探针。每个支持向量按 α 乘 K 为自己的类别投票，再加上 b，由正负号作出判断。",
  ],
  "votes.regression": [
    "Drag the green probe. Each support vector pulls the curve up or down by its weight times K; add b for the prediction.",
    "拖动绿色探针。每个支持向量按自己的系数乘 K 把曲线往上或往下拉，再加上 b 就是预测值。",
  ],
  "votes.none": ["Only support vectors vote, and there are none yet.", "只有支持向量才能投票，现在还一个都没有。"],
  "votes.keep": ["Keep it on the plot", "一直显示在图中"],
  "votes.sum": ["{0} votes", "{0} 票合计"],
  "votes.verdict": ["so", "结论"],
  "votes.point": ["point", "点"],
  "votes.vote": ["vote", "投票"],
  "votes.more": ["Only the loudest {0} are listed.", "只列出最大的 {0} 票。"],
} satisfies Record<string, Row>;
