/** The words of the tasks, the further classes and their settings. */

import type { Row } from ".";

export const familyText = {
  task: ["Task", "任务"],
  "task.classify": ["Classify", "分类"],
  "task.regress": ["Regress", "回归"],
  "task.one_class": ["Find outliers", "异常检测"],
  "wrong.classify": ["misclassified", "误分类数"],
  "wrong.regress": ["outside the tube", "管道外点数"],
  "wrong.one_class": ["outliers", "异常点数"],
  needsPoints: ["Needs points", "需要样本点"],
  toolAdd: ["Add", "添加"],
  classNumber: ["Class {0}", "类别 {0}"],
  addClass: ["Add a class", "添加类别"],
  steppedPair: ["Stepping", "当前类别对"],
  versus: ["{0} against {1}", "{0} 对 {1}"],
  classWeights: ["Class weights", "类别权重"],
  weight: ["Weight", "权重"],
  weightedClass: ["Class to weight", "要加权的类别"],
  weightSlider: ["Weight, on a log scale", "权重（对数刻度）"],
  weightValue: ["Value of the weight", "权重的值"],
  balance: ["Balance", "自动平衡"],
  balanceHint: ["Weights each class so that all count the same in total", "给各类别加权，使它们的总权重相同"],
  nuSlider: ["ν, on a log scale", "ν（对数刻度）"],
  nuValue: ["Value of ν", "ν 的值"],
  epsilonSlider: ["ε, on a log scale", "ε（对数刻度）"],
  epsilonValue: ["Value of ε", "ε 的值"],
  softCSlider: ["C, on a log scale", "C（对数刻度）"],
  "term.nu": [
    "ν (nu) is a share of the points: at most that share lie beyond their edge of the band, and at least that share are support vectors. Setting it chooses C.",
    "ν 是一个比例：越过间隔边界的点至多占这个比例，支持向量至少占这个比例。设定 ν 就是在选择 C。",
  ],
  "term.outlierShare": [
    "ν (nu) is the largest share of the points that may be left outside as outliers. At least that share are support vectors.",
    "ν 是最多允许多大比例的点被当作异常点留在外面。支持向量至少占这个比例。",
  ],
  "term.epsilon": [
    "ε (epsilon) is half the height of the tube. A point that the curve misses by less than ε costs nothing.",
    "ε 是管道高度的一半。曲线与一个点的偏差小于 ε 时，不计任何代价。",
  ],
  "term.weight": [
    "A class's weight multiplies its C, so that mistakes on that class cost more. It is how a rare class gets its due.",
    "类别权重会乘到这一类的 C 上，使它被分错的代价更高。少数类可以借此得到应有的重视。",
  ],
} satisfies Record<string, Row>;
