/** Lessons 1 to 3: a classifier, the widest band, and the points that hold it. */

import { BAND, type Cards, melons, staged, threeFourFive, withC } from "./scenes";

export const classifier: Cards = [
  {
    scene: melons,
    show: [],
    reveal: ["boundary"],
    text: [
      "Each mark is a melon that someone has cut open: further right is heavier, and higher up smells sweeter. The blue circles were ripe, and the orange squares were not. A new melon measures 6 across and 6 up: what is your guess?",
      "图中每个点是一只已经切开的瓜：越靠右越重，越靠上越香。蓝色圆点是熟瓜，橙色方块是生瓜。现在来了一只新瓜，横坐标是 6，纵坐标也是 6，你猜它熟不熟？",
    ],
    goal: {
      type: "choice",
      options: [
        { text: ["Ripe", "熟瓜"], right: true },
        {
          text: ["Not ripe", "生瓜"],
          why: [
            "Find (6, 6) on the plot. The nearest melon is at [[x 4]], and it was ripe, like all its neighbours.",
            "在图上找到 (6, 6)。离它最近的瓜在 [[x 4]]，是熟瓜，周围的也都是。",
          ],
        },
      ],
    },
    after: [
      "You have just been a **classifier**: you used old examples to name the **class** of a new one. This line makes the same guess, by asking which side a melon is on.",
      "你刚才就当了一回**分类器**：根据已有的样本，判断新样本的**类别**。这条直线也能做同样的判断：只看瓜落在它的哪一侧。",
    ],
  },
  {
    scene: staged(melons, { edits: [withC(100)] }),
    show: ["boundary", "add", "move", "undo"],
    text: [
      "The line is the **decision boundary**, and a **support vector machine** (SVM) has found it from the examples alone. Click near the line to add two more melons, and watch it learn.",
      "这条直线叫**决策边界**，是**支持向量机**（SVM）仅凭这些样本找到的。在直线附近点两下，再添两只瓜，看它怎样学习。",
    ],
    goal: {
      type: "reach",
      when: ["points >= 10"],
      nudge: ["There are [[points]] melons. Make it 10.", "现在有 [[points]] 只瓜，添到 10 只。"],
    },
    hints: [
      ["Choose a class above the plot, then click an empty place.", "先在图的上方选一个类别，再点击图中的空白处。"],
    ],
    after: [
      "Finding the boundary from examples is called **training**. This course is about how the machine does it.",
      "根据样本找出决策边界的过程叫**训练**。这门课要讲的，就是机器怎样完成训练。",
    ],
  },
  {
    scene: melons,
    show: ["boundary"],
    points: [2],
    text: [
      "The machine gives the melon at $x$ a **score** $f(x) = w·x + b$, which is positive on the blue side and 0 on the line. Here the **weight vector** is $w = [[w]]$ and the **bias** is $b = [[b]]$. Work out the score of point 2, at $x = [[x 2]]$.",
      "机器给位于 $x$ 的瓜打一个**分数** $f(x) = w·x + b$：蓝色一侧为正，直线上为 0。这里**权值向量** $w = [[w]]$，**偏置** $b = [[b]]$。请算出点 2（$x = [[x 2]]$）的分数。",
    ],
    goal: { type: "numbers", ask: ["f 2"] },
    hints: [
      [
        "A dot product multiplies matching coordinates and adds the results.",
        "内积就是把对应的坐标相乘，再把结果相加。",
      ],
      [
        "Take $[[w1]] × [[x1 2]] + [[w2]] × [[x2 2]]$, then add $b$.",
        "先算 $[[w1]] × [[x1 2]] + [[w2]] × [[x2 2]]$，再加上 $b$。",
      ],
    ],
    after: [
      "Positive, so ripe. Three numbers are the whole classifier: the two in $w$ turn the line, and $b$ slides it.",
      "分数为正，所以是熟瓜。整个分类器只有三个数：$w$ 的两个分量决定直线的方向，$b$ 决定它的位置。",
    ],
  },
  {
    scene: melons,
    show: ["boundary"],
    points: [8],
    text: [
      "Give each melon a **label**: $y = +1$ for blue and $y = −1$ for orange. Then $y·f(x)$ is positive whenever the guess is right, for either class. Work it out for point 8, an orange one at $[[x 8]]$, with $w = [[w]]$ and $b = [[b]]$.",
      "给每只瓜一个**类标记**：蓝色记 $y = +1$，橙色记 $y = −1$。这样不论哪一类，只要判断正确，$y·f(x)$ 就是正数。已知 $w = [[w]]$，$b = [[b]]$，请算出橙色的点 8（位于 $[[x 8]]$）的这个值。",
    ],
    goal: { type: "numbers", ask: ["yf 8"] },
    hints: [
      ["First find the score $f(x)$, as before.", "和刚才一样，先算分数 $f(x)$。"],
      ["The score is $[[f 8]]$. Now multiply by the label.", "分数是 $[[f 8]]$，再乘以类标记。"],
    ],
    after: [
      "The larger $y·f(x)$ is, the deeper the point lies on its own side. We will meet this number in every lesson.",
      "$y·f(x)$ 越大，点在己方一侧就越靠里。它叫**函数间隔**，以后每一课都会用到。",
    ],
  },
];

export const widest: Cards = [
  {
    scene: staged(melons, { at: ["margin", "fan"] }),
    show: ["boundary", "panel"],
    text: [
      "Every line in this fan gets all [[points]] melons right. But no measurement is exact, and tomorrow's melons will fall a little to one side of today's. Which line would you trust?",
      "这一束直线，每一条都能把 [[points]] 只瓜全部分对。可是测量总有误差，明天的瓜也不会恰好落在今天的位置上。你更信任哪一条？",
    ],
    goal: {
      type: "choice",
      options: [
        {
          text: ["One that hugs the orange points", "紧贴橙色点的那条"],
          why: [
            "Then a melon just beside the orange one at [[x 5]] would be called ripe.",
            "那样的话，紧挨着 [[x 5]] 处生瓜的新瓜，就会被判成熟瓜。",
          ],
        },
        { text: ["The one farthest from both classes", "离两类点都最远的那条"], right: true },
        {
          text: ["Any: none makes a mistake", "都一样，反正都没分错"],
          why: [
            "None errs on these [[points]]. But a line that grazes the point at [[x 1]] errs as soon as that point moves by a hair.",
            "对这 [[points]] 个点确实都没错。但一条擦着 [[x 1]] 处的点经过的直线，只要这个点稍微一动就会出错。",
          ],
        },
      ],
    },
    after: [
      "That is the whole idea of the SVM: leave as much room for error as possible.",
      "这就是支持向量机的核心思想：给误差留出尽可能大的余地。",
    ],
  },
  {
    scene: staged(melons, { at: ["margin", "line"] }),
    show: ["panel"],
    reveal: BAND,
    text: [
      "Thicken a line into a band until it touches a point: the band's width is the line's **margin**. Drag and turn this line until its margin is at least 90% of the widest possible.",
      "把直线向两侧加宽成一条带，直到碰上某个点，这条带的宽度就叫**间隔**。拖动并旋转这条直线，使它的间隔达到最大可能值的 90% 以上。",
    ],
    goal: { type: "reach", when: ["line >= 0.9"] },
    hints: [
      ["Slide the line until the band touches both classes at once.", "先平移直线，让这条带同时碰到两类点。"],
      ["Turn it to run along the two nearest orange points.", "再旋转它，使它与最近的两个橙色点的连线平行。"],
    ],
    after: [
      "The SVM's line has a margin of [[margin]], and no line has more.",
      "支持向量机找到的直线，间隔是 [[margin]]，没有哪条直线能超过它。这就是**间隔最大化**。",
    ],
  },
  {
    scene: threeFourFive,
    show: ["boundary"],
    reveal: ["margins"],
    text: [
      "Doubling $w$ and $b$ gives the same line, so we may scale them until the band's edges score exactly $+1$ and $−1$. Walking straight across the band, the score rises by $‖w‖$, the length of $w$, for each unit walked. How wide is the band if $w = ([[w1]], [[w2]])$?",
      "把 $w$ 和 $b$ 同时加倍，直线不变，所以总可以缩放它们，使带的两条边（**间隔边界**）的分数恰为 $+1$ 和 $−1$。垂直穿过这条带时，每走一个单位，分数就增加 $‖w‖$，即 $w$ 的长度。若 $w = ([[w1]], [[w2]])$，间隔有多宽？",
    ],
    goal: { type: "numbers", ask: ["margin"] },
    hints: [
      ["By Pythagoras, $‖w‖ = [[norm]]$.", "由勾股定理，$‖w‖ = [[norm]]$。"],
      [
        "From $−1$ to $+1$ the score must rise by 2, at $[[norm]]$ for each unit.",
        "从 $−1$ 到 $+1$，分数要增加 2，而每个单位增加 $[[norm]]$。",
      ],
    ],
    after: ["So the margin is always $2/‖w‖$.", "所以间隔总是 $2/‖w‖$。"],
  },
  {
    scene: threeFourFive,
    show: BAND,
    text: [
      "A point stays out of the band, on its own side, exactly when $y·f(x) ≥ 1$. Among all $w$ and $b$ for which every point does, which should the machine choose?",
      "一个点在己方一侧且不进入间隔，等价于 $y·f(x) ≥ 1$。在所有使每个点都满足这一条件的 $w$ 和 $b$ 中，机器该选哪一个？",
    ],
    goal: {
      type: "choice",
      options: [
        {
          text: ["The longest $w$", "最长的 $w$"],
          why: [
            "Here $‖w‖ = [[norm]]$ gives a margin of $2/[[norm]] = [[margin]]$. Twice that length would give half the margin.",
            "这里 $‖w‖ = [[norm]]$，间隔是 $2/[[norm]] = [[margin]]$。长度加倍，间隔反而减半。",
          ],
        },
        { text: ["The shortest $w$", "最短的 $w$"], right: true },
        {
          text: ["The smallest $b$", "最小的 $b$"],
          why: [
            "$b = [[b]]$ only slides the band. Its width, $2/‖w‖$, has no $b$ in it.",
            "$b = [[b]]$ 只决定带的位置。宽度 $2/‖w‖$ 里并没有 $b$。",
          ],
        },
      ],
    },
    after: [
      "Training is now one line: make $\\tfrac12‖w‖^2$ least, while every point has $y·f(x) ≥ 1$. The square and the half only keep the algebra tidy.",
      "于是训练可以写成一句话：在每个点都满足 $y·f(x) ≥ 1$ 的约束下，使 $\\tfrac12‖w‖^2$ 最小。平方和二分之一只是为了推导方便。",
    ],
  },
];

export const support: Cards = [
  {
    scene: melons,
    show: BAND,
    reveal: ["move", "undo"],
    points: [4],
    text: [
      "Point 4 is a long way from the band. Suppose that it had been measured one unit further right. What would happen to the boundary?",
      "点 4 离间隔很远。假如它的位置再向右偏一个单位，决策边界会怎样？",
    ],
    goal: {
      type: "choice",
      options: [
        {
          text: ["It would follow a little", "会跟着挪一点"],
          why: [
            "An average would. But all that we ask of point 4 is $y·f(x) ≥ 1$, and it has $[[yf 4]]$ already.",
            "求平均才会这样。我们对点 4 的要求只有 $y·f(x) ≥ 1$，而它已经是 $[[yf 4]]$ 了。",
          ],
        },
        { text: ["Nothing at all", "纹丝不动"], right: true },
      ],
    },
    after: [
      "Drag it and see: nothing moves until it touches the band.",
      "拖动它试试：只要不碰到间隔边界，什么都不会变。",
    ],
  },
  {
    scene: melons,
    show: [...BAND, "move", "undo"],
    points: [1],
    text: [
      "Point 1 touches the band and holds it in place: it is a **support vector**. Drag it until the margin is less than 2.",
      "点 1 正好抵在间隔边界上，支撑着它，这样的点叫**支持向量**。拖动点 1，使间隔小于 2。",
    ],
    goal: {
      type: "reach",
      when: ["margin < 2"],
      nudge: ["The margin is [[margin]].", "现在的间隔是 [[margin]]。"],
    },
    hints: [["Push it towards the orange points, but not past them.", "把它推向橙色的点，但不要越过去。"]],
    after: ["One point moved, and the whole band gave way.", "只动了一个点，整条带就跟着变了。"],
  },
  {
    scene: melons,
    show: [...BAND, "erase", "undo"],
    text: [
      "If only the support vectors matter, the other points could be thrown away. Erase as many points as you can without moving the band.",
      "既然只有支持向量起作用，其余的点应该都可以扔掉。在不改变这条带的前提下，擦掉尽可能多的点。",
    ],
    goal: {
      type: "reach",
      when: ["points = 3", "w1 = 0.5", "w2 = 0.5", "b = -3"],
      nudge: [
        "[[points]] points are left, and the margin is [[margin]]. If the band has moved, undo.",
        "还剩 [[points]] 个点，间隔是 [[margin]]。如果带动了，就撤销。",
      ],
    },
    hints: [["Keep the points that touch the band.", "留下挨着间隔边界的点。"]],
    after: [
      "[[points]] points remember all that the machine has learnt. That is how it got its name.",
      "机器学到的一切，都记在这 [[points]] 个点里。“支持向量机”的名字就是这样来的。",
    ],
  },
  {
    scene: staged({ example: "welcome" }, { edits: [withC(Number.POSITIVE_INFINITY)] }),
    show: [],
    reveal: BAND,
    text: [
      "Here are new points, with the band hidden. Picture the widest one, and click the support vectors.",
      "这是一组新的点，间隔暂时藏了起来。想象一下最宽的那条带，然后点出所有的支持向量。",
    ],
    goal: { type: "points", which: "support" },
    hints: [
      ["There are [[support]], and each class has at least one.", "一共有 [[support]] 个，每一类至少有一个。"],
      ["Lay a ruler against the orange points, facing the blue ones.", "想象把一把尺子贴在橙色点朝向蓝色点的那一侧。"],
    ],
    after: [
      "Two points on one edge set the band's direction, and one on the other edge sets its width.",
      "一侧的两个点决定了带的方向，另一侧的一个点决定了它的宽度。",
    ],
  },
];
