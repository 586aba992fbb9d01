/** The ideas by which the examples are grouped, and what to notice in each. */

import type { Example, Pick, Shape } from "../../build/page/smolab";
import type { Row } from ".";

export const ideas = {
  band: ["The widest band", "间隔最大化"],
  slack: ["When the classes overlap: slack and C", "两类重叠时：松弛变量与 C"],
  kernels: ["Curved boundaries: kernels", "弯曲的决策边界：核函数"],
  classes: ["More classes: every pair votes", "多分类：两两投票"],
  tasks: ["Regression, and finding outliers", "回归与异常检测"],
  real: ["Real measurements", "真实数据"],
  textbook: ["From the textbooks, to check by hand", "教材例题，可以手算"],
  corners: ["SMO's special cases", "SMO 的特殊情形"],
} satisfies Record<string, Row>;

export const whatToNotice: Record<`example.${Example}` | `shape.${Shape}`, Row> = {
  "example.welcome": [
    "A support vector machine finds the widest band between two classes. Only the haloed points hold it: drag one.",
    "支持向量机寻找两类之间最宽的间隔。撑住它的只有带光晕的点：拖动一个试试。",
  ],
  "shape.blobs": [
    "A handful of points at the edge decide the line. Erase any other and nothing moves.",
    "不管有多少个点，直线只由边缘的少数几个决定。擦掉其他任何点，它都不会动。",
  ],
  "example.idle_on_margin": [
    "Point 2 touches the band but carries no weight. Touching does not make a support vector.",
    "点 2 在间隔边界上，权重却是 0。可见在间隔边界上的点未必是支持向量。",
  ],
  "shape.overlap": [
    "Where the classes mix, some points must enter the band. Lower C and it widens to take in more.",
    "两类混在一起时，总有些点要进入间隔。调小 C，间隔会变宽，容纳更多的点。",
  ],
  "shape.outlier": [
    "One blue point lies among the orange. It can push no harder than C, so the line gives it up.",
    "一个蓝点落在了橙点中间。它的“推力”最多只有 C，所以直线放弃了它。",
  ],
  "shape.imbalance": [
    "Orange outnumbers blue six to one. Raise blue's weight, or press Balance, and the line gives it room.",
    "橙点是蓝点的六倍。调高蓝点的权重，或按“自动平衡”，直线就会给它让出空间。",
  ],
  "shape.circles": [
    "No line can part a ring from its middle, but a kernel can. Choose Linear to see the line fail.",
    "直线无法把外圈和内圈分开，核函数却可以。换成线性核，看看直线如何失败。",
  ],
  "shape.moons": [
    "Slide γ down and the boundary straightens. Slide it up and it breaks into islands.",
    "调小 γ，决策边界会变直；调大 γ，它会碎成一个个“孤岛”。",
  ],
  "shape.xor": [
    "Opposite corners are alike. Degree 2 is enough, as it brings in the product x₁x₂.",
    "对角的两团属于同一类。二次多项式核就够用了，因为它引入了乘积 x₁x₂。",
  ],
  "shape.spirals": [
    "The harder the shape, the more support vectors it takes to hold the boundary.",
    "形状越复杂，撑住决策边界所需的支持向量就越多。",
  ],
  "example.xor": [
    "Four points that no line parts. With this kernel each gets the same weight, 1/8.",
    "任何直线都分不开的四个点。用这个核，每个点的权重都是 1/8。",
  ],
  "shape.four_classes": [
    "Four classes make six pairs. Each pair trains its own SVM, and the most votes win.",
    "四个类别组成六对。每一对各训练一个支持向量机，得票最多的类别获胜。",
  ],
  "example.tie": [
    "In the hatched triangle each class wins one of its two contests, so the vote is tied.",
    "在画斜线的三角形里，每个类别都是一胜一负，投票打成了平局。",
  ],
  "shape.trend": [
    "The band becomes a tube. Points inside it cost nothing; only those on or beyond its edge count.",
    "间隔变成了一条“管道”。管道内的点没有代价，只有边缘上和管道外的点起作用。",
  ],
  "shape.wave": [
    "Drag the tube's edge. A wider tube needs fewer support vectors, and follows the wave less closely.",
    "拖动管道的边缘。管道越宽，支持向量越少，对波形的拟合也越粗略。",
  ],
  "shape.strays": [
    "With no labels, the boundary wraps the crowd. At most a share ν of the points is left outside.",
    "没有标签时，决策边界把多数点围起来。留在外面的点，比例至多为 ν。",
  ],
  "example.iris": [
    "Setosa stands apart. The other two species overlap, so no line gets every flower right.",
    "山鸢尾自成一群。另外两种互相重叠，没有直线能把每朵花都分对。",
  ],
  "example.penguins": [
    "Two measurements of the bill tell three species apart, for all but a few of 342 birds.",
    "只凭喙的两个尺寸，就能把 342 只企鹅中的绝大多数分到正确的种类。",
  ],
  "example.li_hang_example": [
    "Three points, and one step solves it. Point 2 is not needed.",
    "三个点，一步就能解出。点 2 不起作用。",
  ],
  "example.li_hang_exercise": [
    "Two well-chosen pairs reach the optimum. Find them with Pick pair, under More tools.",
    "只要选对两对点，就能达到最优。用“更多工具”里的“选点对”找找看。",
  ],
  "example.li_hang_soft": [
    "The same points with a soft margin: the band is wider, and points enter it.",
    "同样的点，换成软间隔：间隔变宽了，也有点进入了间隔。",
  ],
  "example.manning": [
    "With two points, the boundary bisects the segment between them at right angles.",
    "只有两个点时，决策边界就是它们连线的垂直平分线。",
  ],
  "example.clipping": [
    "Press Reset, then Step: the move stops at a wall of the box, short of the parabola's top.",
    "按“重置”再按“单步”：这一步被方框的边挡住，没能到达抛物线的顶点。",
  ],
  "example.bias_range": [
    "Every support vector is at C, so none pins the line. It can slide at no cost.",
    "所有支持向量的 α 都等于 C，没有一个能固定直线，所以它可以平移而代价不变。",
  ],
  "example.coincident": [
    "Points 1 and 3 share one place. For that pair the parabola is a straight line.",
    "点 1 和点 3 重合。对这一对点，抛物线退化成了直线。",
  ],
};

interface Source {
  axes: [Row, Row];
  /** In the order of their labels. */
  species: [Row, Row, Row];
  credit: Row;
}

/** What real data measure, and whose they are. src/data/gallery/README.md has the full references. */
export const sources: Partial<Record<Example, Source>> = {
  iris: {
    axes: [
      ["petal length (cm)", "花瓣长度（cm）"],
      ["petal width (cm)", "花瓣宽度（cm）"],
    ],
    species: [
      ["setosa", "山鸢尾"],
      ["versicolor", "变色鸢尾"],
      ["virginica", "弗吉尼亚鸢尾"],
    ],
    credit: [
      "Data: E. Anderson, in R. A. Fisher (1936). Licence: CC BY 4.0.",
      "数据：E. Anderson 测量，R. A. Fisher（1936）发表。许可：CC BY 4.0。",
    ],
  },
  penguins: {
    axes: [
      ["bill length (mm)", "喙长（mm）"],
      ["bill depth (mm)", "喙深（mm）"],
    ],
    species: [
      ["Adélie", "阿德利企鹅"],
      ["Chinstrap", "帽带企鹅"],
      ["Gentoo", "巴布亚企鹅"],
    ],
    credit: [
      "Data: K. Gorman and Palmer Station LTER, via Horst, Hill and Gorman (2020). Licence: CC0.",
      "数据：K. Gorman 与 Palmer Station LTER，由 Horst、Hill 和 Gorman（2020）整理。许可：CC0。",
    ],
  },
};

/** A gallery item's key in `whatToNotice`. Saved work has none. */
export function pickName(pick: Pick): keyof typeof whatToNotice | undefined {
  if ("example" in pick) return `example.${pick.example}`;
  return "shape" in pick ? `shape.${pick.shape}` : undefined;
}
