/** Lessons 10 to 12: curved boundaries, choosing among them, and the other things that an SVM can learn. */

import { BAND, type Cards, ring, staged, withC, withKernel } from "./scenes";

const lifted = withKernel({ type: "map", map: "paraboloid" });

export const kernels: Cards = [
  {
    scene: ring,
    show: [],
    text: [
      "No line can part these classes. But we may give the machine a third number for each point, called a **feature**, worked out from its coordinates $x_1$ and $x_2$. Which of these would tell blue from orange?",
      "没有哪条直线能分开这两类点。不过我们可以根据每个点的坐标 $x_1$、$x_2$，再算出第三个数交给机器，称为一个**特征**。下面哪个特征能区分蓝色和橙色？",
    ],
    goal: {
      type: "choice",
      options: [
        {
          text: "$x_1 + x_2$",
          why: [
            "That is 0 both for the blue point at [[x 2]] and for the orange one at [[x 8]].",
            "对 [[x 2]] 处的蓝色点和 [[x 8]] 处的橙色点，它都等于 0。",
          ],
        },
        { text: "$x_1^2 + x_2^2$", right: true },
        {
          text: "$x_1 x_2$",
          why: [
            "That is 0 both for the blue point at [[x 1]] and for the orange one at [[x 5]].",
            "对 [[x 1]] 处的蓝色点和 [[x 5]] 处的橙色点，它都等于 0。",
          ],
        },
      ],
    },
    after: [
      "It is the squared distance from the centre: small for blue, and large for orange.",
      "它是点到中心的距离的平方：蓝色的小，橙色的大。",
    ],
  },
  {
    scene: staged(ring, { edits: [lifted], at: ["kernel", "lift"] }),
    show: [...BAND, "panel"],
    text: [
      "Use that feature as a height, and call the raised point $φ(x)$ (phi). Raise the points, and a flat sheet can pass between the classes.",
      "把这个特征当作高度，抬起来的点记作 $φ(x)$（读作“斐”）。把点抬起来，就能用一个平面从两类之间穿过。",
    ],
    goal: { type: "reach", when: ["view lift >= 0.9"] },
    after: [
      "Seen from above, the flat cut is a circle. The machine is the same as ever; only the space, called **feature space**, is new.",
      "从上往下看，这平平的一刀就是一个圆。机器还是原来的机器，只是换了一个空间，即**特征空间**。",
    ],
  },
  {
    scene: staged(ring, {
      edits: [withKernel({ type: "map", map: "cone" })],
      at: ["kernel", "trick"],
      features: { trick: [1, 5] },
    }),
    show: BAND,
    reveal: ["panel"],
    points: [2, 6],
    text: [
      "The dual needs only dot products, so all we need of feature space is $K(x, z) = φ(x)·φ(z)$, the **kernel**. For the features $(x_1^2,\\ \\sqrt2\\,x_1x_2,\\ x_2^2)$ this comes to just $(x·z)^2$. Work it out for $x = [[x 2]]$ and $z = [[x 6]]$.",
      "对偶问题只用到内积，所以关于特征空间，我们只需要知道 $K(x, z) = φ(x)·φ(z)$，即**核函数**。若特征是 $(x_1^2,\\ \\sqrt2\\,x_1x_2,\\ x_2^2)$，它恰好等于 $(x·z)^2$。请对 $x = [[x 2]]$ 和 $z = [[x 6]]$ 算出它。",
    ],
    goal: { type: "numbers", ask: ["k 2 6"] },
    hints: [["Take the ordinary dot product, then square it.", "先算普通的内积，再平方。"]],
    after: [
      "You found a dot product in three dimensions without leaving two. That is the **kernel trick**, and it works for any number of features.",
      "你没有离开二维平面，就算出了三维空间里的内积。这就是**核技巧**，特征再多也照样适用。",
    ],
  },
  {
    scene: staged(
      { shape: "moons", size: 60, noise: 0.15, seed: 1 },
      { edits: [withKernel({ type: "linear" })], at: ["kernel", "lift"] },
    ),
    show: [...BAND, "kernel"],
    reveal: ["panel"],
    text: [
      "The most used kernel, **RBF**, says how alike two points are: 1 when they coincide, fading to 0 with distance. It stands for infinitely many features. Choose it, and part these two moons.",
      "最常用的是**高斯核**（RBF），它衡量两个点有多相似：重合时为 1，越远越接近 0。它对应着无穷多个特征。选用它，把这两弯月牙分开。",
    ],
    goal: {
      type: "reach",
      when: ["wrong = 0"],
      nudge: ["Points on the wrong side: [[wrong]].", "误分类的点有 [[wrong]] 个。"],
    },
    after: [
      "Each of the [[support]] support vectors raises a hill or digs a hollow, and the boundary is the shoreline of their sum.",
      "[[support]] 个支持向量，每个都堆起一座山或挖出一个坑，叠加之后的“海岸线”就是决策边界。",
    ],
  },
];

const noisy = (gamma: number, topic?: string) =>
  staged(
    { shape: "moons", size: 60, noise: 0.8, seed: 1 },
    { edits: [withC(10), withKernel({ type: "rbf", gamma })], at: topic ? ["test", topic] : undefined },
  );

export const tuning: Cards = [
  {
    scene: noisy(0.5),
    show: ["boundary", "gamma"],
    text: [
      "These moons are noisy, and the boundary gets some points wrong. The RBF kernel has a dial, $γ$ (gamma): the larger it is, the narrower each hill. Raise it until no point is wrong.",
      "这两弯月牙带有噪声，决策边界分错了一些点。高斯核有一个参数 $γ$（读作“伽马”）：它越大，每座山就越窄。把它调大，直到一个点都不分错。",
    ],
    goal: {
      type: "reach",
      when: ["wrong = 0"],
      nudge: [
        "At $γ = [[gamma]]$, points on the wrong side: [[wrong]].",
        "$γ = [[gamma]]$ 时，误分类的点有 [[wrong]] 个。",
      ],
    },
    after: ["A perfect score. Does it look like two moons?", "满分。可它看上去还像两弯月牙吗？"],
  },
  {
    scene: noisy(30, "errors"),
    show: ["boundary"],
    reveal: ["panel"],
    text: [
      "The hollow marks are **test points**: they come from the same source, but took no part in training. At $γ = [[gamma]]$ the machine gets [[wrong]] of its own [[points]] points wrong. How will it do on the new ones?",
      "空心的点是**测试点**：它们来自同一个来源，却没有参加训练。$γ = [[gamma]]$ 时，机器在 [[points]] 个训练点上只错 [[wrong]] 个。它在新的点上表现会怎样？",
    ],
    goal: {
      type: "choice",
      options: [
        {
          text: ["About as well", "差不多一样好"],
          why: [
            "Look at the islands. [[support]] of the [[points]] points are support vectors, each with a hill that covers little but itself.",
            "看看那些孤岛。[[points]] 个点里有 [[support]] 个是支持向量，每座山几乎只罩得住它自己。",
          ],
        },
        { text: ["Much worse", "差得多"], right: true },
      ],
    },
    after: [
      "It gets [[test_percent]]% of them wrong. It has learnt the noise by heart, which is called **overfitting**.",
      "它分错了其中的 [[test_percent]]%。它把噪声也背了下来，这叫**过拟合**。",
    ],
  },
  {
    scene: noisy(30, "errors"),
    show: ["boundary", "gamma", "panel"],
    text: [
      "Lower $γ$ until under 20% of the test points are wrong. Go too far, and the boundary is too stiff to follow the moons, which is **underfitting**.",
      "把 $γ$ 调小，直到测试点的错误率低于 20%。调得过小，决策边界又会僵硬得跟不上月牙，那是**欠拟合**。",
    ],
    goal: {
      type: "reach",
      when: ["test_percent < 20"],
      nudge: ["At $γ = [[gamma]]$, [[test_percent]]% are wrong.", "$γ = [[gamma]]$ 时，错误率是 [[test_percent]]%。"],
    },
    after: [
      "More mistakes in training, and fewer where it counts. **Optimal** means best for this $C$ and $γ$, and not that they were well chosen.",
      "训练时错得多了，真正要紧的地方却错得少了。**最优**只是对这组 $C$ 和 $γ$ 而言，并不说明它们选得好。",
    ],
  },
  {
    scene: noisy(30, "map"),
    show: ["boundary", "panel", "numbers"],
    text: [
      "We just peeked at the test points, which a fair test forbids. **Cross-validation** instead hides each fifth of the training points in turn, and counts the mistakes on it; the map does that for many $C$ and $γ$. Click one of its best cells.",
      "刚才我们偷看了测试点，公平的测试不允许这样做。**交叉验证**的办法是：轮流藏起五分之一的训练点，统计在它们上面的错误；这张图对许多组 $C$ 和 $γ$ 都这样做了一遍。请点击其中最好的一格。",
    ],
    goal: {
      type: "reach",
      when: ["test_percent < 20"],
      nudge: ["Now $C = [[c]]$ and $γ = [[gamma]]$.", "现在 $C = [[c]]$，$γ = [[gamma]]$。"],
    },
    after: [
      "Chosen without the test points, it gets [[test_percent]]% of them wrong. This is how $C$ and $γ$ are set in practice.",
      "这次没有借助测试点，而它在测试点上的错误率是 [[test_percent]]%。实际工作中，$C$ 和 $γ$ 就是这样选的。",
    ],
  },
];

const wave = staged({ shape: "wave", size: 30, noise: 0.3, seed: 1 });

export const family: Cards = [
  {
    scene: staged({ shape: "four_classes", size: 40, noise: 0.3, seed: 1 }),
    show: [],
    reveal: ["boundary"],
    text: [
      "An SVM knows only two sides. For more classes we train one machine for every pair of classes, and let them vote on each new point. How many machines do these [[classes]] classes need?",
      "一个支持向量机只会区分两类。类别更多时，就为每两个类别各训练一个，再让它们对新的点投票。这里的 [[classes]] 个类别需要多少个？",
    ],
    goal: { type: "numbers", ask: ["machines"] },
    hints: [["Count the handshakes among [[classes]] people.", "想想 [[classes]] 个人两两握手，一共要握几次。"]],
    after: [
      "This is **one against one**. Each region goes to the class with the most votes.",
      "这叫**一对一**。每块区域归得票最多的那一类。",
    ],
  },
  {
    scene: wave,
    show: BAND,
    text: [
      "To predict a number instead of a class, which is **regression**, turn the band inside out: now the points should lie within it. This tube reaches $ε$ (epsilon) above and below the curve $f(x)$, and only what sticks out is slack. Which points do you expect to have a price of 0?",
      "要预测一个数而不是类别，即**回归**，就把间隔反过来用：现在点应当落在带的里面。这条带在曲线 $f(x)$ 上下各宽 $ε$（读作“艾普西隆”），只有露在外面的部分才算松弛。你认为哪些点的价格是 0？",
    ],
    goal: {
      type: "choice",
      options: [
        { text: ["Those inside the tube", "带里面的点"], right: true },
        {
          text: ["Those outside the tube", "带外面的点"],
          why: [
            "Those fall short, by [[slack_sum]] in all, and so they charge the most. A price of 0 is for points with room to spare.",
            "它们没有达到要求，一共差了 [[slack_sum]]，所以收费最高。有富余的点，价格才是 0。",
          ],
        },
      ],
    },
    after: [
      "As before, points with room to spare have no say. The other [[support]] are the support vectors.",
      "和从前一样，有富余的点没有发言权。其余 [[support]] 个点就是支持向量。",
    ],
  },
  {
    scene: wave,
    show: [...BAND, "c"],
    reveal: ["reset", "step", "play"],
    text: [
      "Widen the tube until at most 8 points hold the curve. Slide $ε$, or drag the tube's edge.",
      "把这条带加宽，直到最多只剩 8 个点支撑着曲线。可以调节 $ε$，也可以拖动带的边缘。",
    ],
    goal: {
      type: "reach",
      when: ["support <= 8"],
      nudge: ["At $ε = [[epsilon]]$ there are [[support]].", "$ε = [[epsilon]]$ 时有 [[support]] 个。"],
    },
    after: [
      "Press **Play**: it is the same SMO, two prices at a time. A wide margin, a few points that matter and a kernel: you now know the support vector machine.",
      "按**播放**看看：还是那个 SMO，一次调整两个价格。最宽的间隔、少数关键的点，再加上核函数：支持向量机，你已经学会了。",
    ],
  },
];
