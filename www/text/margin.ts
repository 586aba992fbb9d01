import type { Row } from "./index";

/** The Margin panel. */
export const marginText = {
  "topic.line": ["Your line", "你的直线"],
  "topic.fan": ["Many lines", "许多条直线"],
  "topic.scale": ["Why 2/‖w‖", "为什么是 2/‖w‖"],
  "topic.hinge": ["The loss", "损失函数"],
  "topic.hulls": ["The hulls", "凸包"],
  "view.score": ["Your line, SMO's and the best", "你的直线、SMO 的直线与最优直线"],
  "view.fan": ["How much jiggle each line survives", "各条直线能承受的抖动"],
  "view.scale": ["w·x + b across the line", "横穿直线时的 w·x + b"],
  "view.loss": ["Each point's loss and α", "各点的损失与 α"],
  "view.hulls": ["The distance between the two means", "两个均值之间的距离"],
  "margin.needsClasses": ["Add points of both classes first.", "请先添加两个类别的点。"],
  "margin.between": ["only", "只看"],
  "margin.useLinear": ["Use the linear kernel", "改用线性核"],

  "line.wrong": [
    "Drag the green line, and turn it by its knobs, until no point is on the wrong side.",
    "拖动绿色直线，并用两端的圆钮转动它，直到没有点落在错误的一侧。",
  ],
  "line.impossible": [
    "No line parts these points, so no band stays empty. With a finite C, lines can pay for their mistakes.",
    "没有直线能分开这些点，间隔带不可能是空的。把 C 设为有限值，直线就可以为错误付出代价。",
  ],
  "line.width": [
    "Your band grows until it touches point {0}, and is {1}% as wide as the best. Can you make it wider?",
    "你的间隔带一直变宽，直到碰上点 {0}，宽度是最优的 {1}%。还能更宽吗？",
  ],
  "line.cost": [
    "Here a line pays for a narrow band, and for every point inside it. Move yours to pay less.",
    "这里的直线要付两种代价：间隔带越窄代价越大，带内的每个点也要付代价。移动你的直线，让代价更小。",
  ],
  "line.found": [
    "You have all but found the best line. No line can beat it.",
    "你几乎找到了最优直线，没有直线能胜过它。",
  ],
  "line.ahead": [
    "Your line is still ahead of SMO's, but SMO has not finished.",
    "你的直线暂时领先，不过 SMO 还没有走完。",
  ],
  "line.beaten": [
    "SMO's line scores {0}% and yours {1}%. SMO does not search among lines: it gets there by moving two α at a time.",
    "SMO 的直线得分 {0}%，你的是 {1}%。SMO 并不逐条试直线，它每次只调整两个 α。",
  ],
  "line.letSmo": ["Let SMO try", "让 SMO 试试"],
  "line.hideSmo": ["Hide SMO's line", "隐藏 SMO 的直线"],
  "line.bringBack": ["Bring your line back", "找回你的直线"],
  "line.nudge": ["Move your line. The arrow keys work here.", "移动你的直线，这里可以用方向键。"],
  "line.anticlockwise": ["Turn anticlockwise", "逆时针转动"],
  "line.clockwise": ["Turn clockwise", "顺时针转动"],
  "line.up": ["Slide up or left", "向上或向左平移"],
  "line.down": ["Slide down or right", "向下或向右平移"],
  "line.score": ["score", "得分"],
  "line.yourWidth": ["your width", "你的宽度"],
  "line.yourCost": ["your cost", "你的代价"],
  "line.best": ["best", "最优"],
  "term.score": [
    "Your band's width over the best. Where points overlap, the least possible cost over yours; your band then takes the width that costs least.",
    "你的间隔宽度与最优宽度之比。两类有重叠时，是最小代价与你的代价之比，此时你的间隔带自动取代价最小的宽度。",
  ],

  "fan.none": ["No straight line separates these points.", "没有直线能分开这些点。"],
  "fan.still": [
    "All {0} of these lines part the classes, and so do endlessly many more. Jiggle the points to tell them apart.",
    "这 {0} 条直线都能分开两类，这样的直线还有无穷多条。让点抖动起来，就能分出高下。",
  ],
  "fan.some": [
    "If each point may be anywhere in its disc, {0} of the {1} lines are sure to part them still.",
    "如果每个点可以落在自己圆盘内的任何位置，{1} 条直线中还有 {0} 条一定能分开它们。",
  ],
  "fan.last": [
    "Only the line with the widest band is left. That is why an SVM wants a wide band.",
    "只剩下间隔最大的那一条。这就是 SVM 追求间隔最大化的原因。",
  ],
  "fan.gone": [
    "The discs are wider than the widest band, so no line is safe.",
    "圆盘已经比最大的间隔还宽，没有哪条直线是安全的。",
  ],
  "fan.aside": [
    "The classes overlap, so the {0} points inside the best line's band are set aside.",
    "两类有重叠，所以暂不考虑最优直线间隔带内的 {0} 个点。",
  ],
  "fan.jiggle": ["Jiggle", "抖动"],
  "fan.radius": ["Size of the jiggle", "抖动幅度"],
  "fan.survivors": ["lines left", "剩余直线"],
  "fan.limit": ["the widest survives a jiggle up to", "间隔最大者可承受的抖动"],

  "scale.free": [
    "Multiply w and b by any number: the line stays, and only the ±1 lines move. Scale them until point {0} is at\u00a01.",
    "把 w 和 b 同乘一个数，直线不动，只有 ±1 两条线在移动。缩放它们，直到点 {0} 正好落在 1 上。",
  ],
  "scale.canonical": [
    "With the nearest point at 1, the ±1 lines are the band's edges, and it is 2/‖w‖ wide. So a wide band is a small ‖w‖.",
    "最近的点落在 1 上时，±1 两条线就是间隔边界，宽度为 2/‖w‖。所以间隔越宽，‖w‖ 越小。",
  ],
  "scale.soft": [
    "This line leaves points on the wrong side, so point {0} stands in for the nearest. The ±1 lines are still 2/‖w‖ apart.",
    "这条直线有分错的点，所以用点 {0} 代替最近的点。±1 两条线之间的距离仍是 2/‖w‖。",
  ],
  "scale.flat": [
    "Here the best w is 0, so there is no line. Move a point.",
    "这里最优的 w 是 0，没有直线。请移动一个点。",
  ],
  "scale.slider": ["Scale of w and b", "w 与 b 的倍数"],
  "scale.toOne": ["Put it at 1", "缩放到 1"],
  "scale.own": ["My line", "用我的直线"],
  "scale.functional": ["functional margin", "函数间隔"],
  "scale.geometric": ["geometric margin", "几何间隔"],
  "term.functional": [
    "y(w·x + b) of the nearest point. It doubles if w and b do, so on its own it measures nothing.",
    "最近点的 y(w·x + b)。w 和 b 加倍，它也加倍，所以它本身不能衡量远近。",
  ],
  "term.geometric": [
    "The functional margin over ‖w‖: the nearest point's true distance from the line, whatever the scale.",
    "函数间隔除以 ‖w‖，即最近点到直线的真实距离，与缩放无关。",
  ],

  "hinge.solved": [
    "Beyond the corner a point pays nothing and has α\u00a0=\u00a00. On the corner its α is free. Before it, α is at C.",
    "拐角右边的点没有损失，α\u00a0=\u00a00；正在拐角上的点，α 是自由的；拐角左边的点，α\u00a0=\u00a0C。",
  ],
  "hinge.hard": [
    "Beyond the corner a point has α\u00a0=\u00a00, and on it α is free. A hard margin lets no point stay before it.",
    "拐角右边的点 α\u00a0=\u00a00，正在拐角上的点 α 是自由的。硬间隔不允许任何点留在拐角左边。",
  ],
  "hinge.running": [
    "Each point pays the height of the loss where it sits. SMO slides them until every α is on the staircase below.",
    "每个点的损失就是它所在处曲线的高度。SMO 不断移动它们，直到每个 α 都落在下方的阶梯线上。",
  ],
  "hinge.logistic": [
    "Drag a point far from the boundary. The logistic loss is never 0, so the green line moves; the hinge is, so the SVM's stays.",
    "拖动一个远离决策边界的点。逻辑斯谛损失永不为 0，所以绿线会动；合页损失为 0，所以 SVM 的边界不动。",
  ],
  "hinge.regression": [
    "Inside the tube a point pays nothing and has α\u00a0=\u00a00. On its edge α is free. Outside, it pays its distance and α is at C.",
    "管道内的点没有损失，α\u00a0=\u00a00；在管壁上的点，α 是自由的；管道外的点按超出的距离计损失，α\u00a0=\u00a0C。",
  ],
  "hinge.oneClass": [
    "A point inside the boundary pays nothing and has α\u00a0=\u00a00. On it α is free. An outlier pays −f(x), and has α\u00a0=\u00a01.",
    "边界内的点没有损失，α\u00a0=\u00a00；在边界上的点，α 是自由的；异常点的损失是 −f(x)，α\u00a0=\u00a01。",
  ],
  "hinge.showLogistic": ["Logistic regression's line", "逻辑斯谛回归的直线"],
  "hinge.sum": ["total loss Σξ", "总损失 Σξ"],
  "hinge.wrong": ["0/1 loss", "0-1 损失"],
  "hinge.roles": ["α at 0 · free · at its bound", "α 为 0 · 自由 · 在上界"],
  "hinge.logisticW": ["logistic w", "逻辑斯谛 w"],
  "term.hinge": [
    "The sum of every point's loss, which is its slack ξ. C times this is the second term of the primal.",
    "所有点的损失之和，每个点的损失就是它的松弛变量 ξ。它乘以 C 就是原始目标的第二项。",
  ],
  "term.logistic": [
    "It minimises the same ½‖w‖² + C × loss, with log(1 + e^(−y·f)) as the loss. Its C is the SVM's, but at most 1 on standardised points.",
    "同样最小化 ½‖w‖² + C × 损失，只是损失换成 log(1 + e^(−y·f))。C 与 SVM 的相同，但按标准化后的数据计不超过 1。",
  ],

  "hulls.linear": [
    "The α pick one point in each class's hull, c₊ and c₋. SMO walks them together, and the best line cuts square across the gap.",
    "α 在每一类的凸包里各选出一个点：c₊ 和 c₋。SMO 让它们不断靠近，最优直线就垂直于两者的连线。",
  ],
  "hulls.reduced": [
    "C limits each point's weight, which shrinks the hulls until they part. The best line is square to the gap between c₊ and c₋.",
    "C 限制了每个点的权重，凸包随之缩小，直到彼此分开。最优直线垂直于 c₊ 与 c₋ 的连线。",
  ],
  "hulls.curved": [
    "The α pick one point in each class's hull, and SMO walks them together. Under this kernel the hulls are in feature space, out of sight.",
    "α 在每一类的凸包里各选出一个点，SMO 让它们不断靠近。在这个核下，凸包位于特征空间里，画不出来。",
  ],
  "hulls.meet": ["The two hulls overlap, so nothing can pass between them.", "两个凸包有重叠，所以无法从中间分开。"],
} satisfies Record<string, Row>;
