/** The words of the page's frame: its panels, topics and menus. */

import type { Row } from ".";
import { familyText } from "./family";

export const layoutText = {
  ...familyText,
  learn: ["Learn", "学习"],
  cannotLoadLessons: ["The lessons could not be loaded. Check the connection.", "无法加载课程，请检查网络连接。"],
  reloadPage: ["Reload", "刷新"],
  exportLater: ["Exports would give the answer away. Try the question first.", "导出的内容会泄露答案，请先试着作答。"],
  lesson: ["Lesson", "课程"],

  "panel.step": ["Step", "迭代"],
  "panel.margin": ["Margin", "间隔"],
  "panel.kernel": ["Kernel", "核函数"],
  "panel.test": ["Test", "检验"],
  "panel.theory": ["Theory", "理论"],
  "asks.step": ["How does SMO get there?", "SMO 是怎样求解的？"],
  "asks.margin": ["Why this line?", "为什么是这条线？"],
  "asks.kernel": ["How can a flat cut curve?", "平面怎能切出曲线？"],
  "asks.test": ["Is it any good?", "这个模型好不好？"],
  "asks.theory": ["Why these formulas?", "公式从何而来？"],

  subtitle: ["Watch a support vector machine learn", "看支持向量机如何学习"],
  invitation: ["New to this? Start here", "第一次接触？从这里开始"],
  more: ["More", "更多"],
  moreTools: ["More tools", "更多工具"],
  playOptions: ["Options", "选项"],
  slowHint: ["Step goes through each step in five parts", "“单步”把每一步分成五拍来讲"],
  autoSpeed: ["automatic", "自动"],
  raiseSheet: ["More room for the panel", "展开面板"],
  lowerSheet: ["More room for the plot", "收起面板"],
  "kernel.paraboloid": ["3D: x₁, x₂, x₁² + x₂²", "三维：x₁, x₂, x₁² + x₂²"],
  "kernel.saddle": ["3D: x₁, x₂, x₁x₂", "三维：x₁, x₂, x₁x₂"],
  "kernel.cone": ["3D: x₁², √2·x₁x₂, x₂²", "三维：x₁², √2·x₁x₂, x₂²"],
  gammaSlider: ["γ, on a log scale", "γ（对数刻度）"],
  whatToNotice: ["What to notice", "看点"],
  barsSentence: [
    "Each bar is a point's weight: how hard it pushes on the boundary. The points that push at all are the support vectors, here {0}.",
    "每根柱子是一个点的权重，即它对决策边界的“推力”。出了力的点叫作支持向量，这里有 {0} 个。",
  ],
  barsOfRegression: [
    "Each bar is how hard one point pulls the curve, up or down. The points that pull at all are the support vectors, here {0}.",
    "每根柱子是一个点把曲线向上或向下拉的力。出了力的点叫作支持向量，这里有 {0} 个。",
  ],
  pairSentence: [
    "Only two weights move, along the line in their box. They climb to the top of the parabola, unless a wall stops them first.",
    "只有两个权重在动，沿着方框里的那条线。它们会爬到抛物线的顶点，除非先被方框的边挡住。",
  ],
  partOf: ["Part {0} of {1}", "第 {0} 拍，共 {1} 拍"],

  topic: ["Topic", "主题"],
  nextTopic: ["Next topic: {0}", "下一个主题：{0}"],
  pointsSentence: [
    "Every point's weight, and where it stands. Type in the table to place a point exactly.",
    "每个点的权重和它所处的位置。在表格中输入坐标，可以精确地放置一个点。",
  ],
  atBound: ["at their bound", "达到上界"],
  noTopic: ["This panel has nothing to show for this scene.", "对于当前场景，这个面板没有可显示的内容。"],
  "topic.pair": ["This step", "这一步"],
  "topic.points": ["Every point", "每个点"],
  "topic.progress": ["Progress", "收敛过程"],
  "topic.rules": ["The rules raced", "规则比赛"],
  "topic.derivation": ["Derivation", "推导"],
  "topic.qp": ["A second opinion", "交叉核对"],

  historyCut: ["This link or file keeps no steps before step {0}.", "此链接或文件没有保存第 {0} 步之前的历史。"],
  progressSentence: [
    "Every step raises the lower curve, which can never pass the upper one. Where they meet, nothing better exists. Drag along the chart to go to any step.",
    "每一步都让下方的曲线上升，而它永远不会超过上方的曲线。两者相遇时，就不存在更好的解了。在图上拖动可跳到任意一步。",
  ],
  raceSentence: [
    "Four ways of choosing the next pair start from α = 0 on these points. The sooner a curve falls, the better the rule.",
    "四种选择下一对点的规则，都在这些点上从 α = 0 出发。曲线下降得越早，规则越好。",
  ],
} satisfies Record<string, Row>;
