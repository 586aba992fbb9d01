/** The words of the page's frame: its panels, topics and menus. */

import type { Row } from ".";

export const layoutText = {
  learn: ["Learn", "学习"],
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

  topic: ["Topic", "主题"],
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
