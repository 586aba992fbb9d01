import type { Row } from ".";

export const testText = {
  "topic.map": ["Choose C and γ", "选择 C 和 γ"],
  "topic.errors": ["Test points", "测试点"],
  "topic.compare": ["Side by side", "并排比较"],
  "view.map": ["Map of cross-validation error", "交叉验证误差图"],
  "view.errors": ["Training and test error", "训练误差与测试误差"],
  "view.grid": ["Boundaries side by side", "并排的决策边界"],

  "term.trainingError": [
    "How wrong the fit is on the points that it learnt from. It is nearly always too hopeful.",
    "模型在用来训练它的点上的误差，几乎总是偏乐观。",
  ],
  "term.testError": [
    "How wrong the fit is on the hollow points, which it never saw.",
    "模型在空心点上的误差，这些点从未参与训练。",
  ],
  "term.folds": [
    "Cross-validation splits the training points into this many parts, and tests on each part a fit of the others. Test points play no part.",
    "交叉验证把训练点分成这么多份，轮流用其中一份检验其余各份训练出的模型。测试点不参与。",
  ],

  "test.noFit": ["There is no fit to judge yet.", "还没有可评估的模型。"],
  "test.unfinished": [
    "These are the errors of the step on screen. Press Solve to judge the finished fit.",
    "这是当前这一步的误差。按“求解”可评估训练完成的模型。",
  ],
  "test.untested": [
    "Points that a fit learnt from cannot judge it fairly. That takes points that it has never seen.",
    "用训练过的点无法公正地评价模型，需要它从未见过的点。",
  ],
  "test.overfitting": [
    "Overfitting: the error is {0} on its own points but {1} on new ones. It has learnt these points, not the pattern.",
    "过拟合：在训练点上的误差是 {0}，在新的点上却是 {1}。它记住了这些点，而没有学到规律。",
  ],
  "test.overfittingFolds": [
    "Overfitting: the error is {0} on its own points, but far more on those that cross-validation holds out.",
    "过拟合：在训练点上的误差是 {0}，在交叉验证留出的点上却高得多。",
  ],
  "test.underfitting": [
    "Underfitting: the error is {0} even on its own points, where asking each point’s nearest neighbours gives {1}.",
    "欠拟合：连在训练点上的误差都有 {0}，而只参考每个点的近邻，误差也只有 {1}。",
  ],
  "test.plain.classify": [
    "It gets {0} of its own points wrong, and {1} of the hollow ones, which it never saw.",
    "它分错了 {0} 的训练点；在从未见过的空心点上，分错了 {1}。",
  ],
  "test.plain.regress": [
    "It is off by {0} on average at its own points, and by {1} at the hollow ones, which it never saw.",
    "它在训练点上的平均误差是 {0}；在从未见过的空心点上是 {1}。",
  ],
  "test.plain.one_class": [
    "It calls {0} of its own points outliers, and {1} of the hollow ones, which it never saw.",
    "它把 {0} 的训练点判为异常；在从未见过的空心点上，这一比例是 {1}。",
  ],
  "test.trainingError": ["training error", "训练误差"],
  "test.testError": ["test error", "测试误差"],

  "test.draw": ["Draw fresh points", "重新抽样"],
  "test.holdOutShare": ["Hold out {0}%", "留出 {0}%"],
  "test.share": ["Held out", "留出比例"],
  "test.clickIn": ["Click them in", "点击添加"],
  "test.clickInHint": [
    "The tools now add, drag and erase test points. The boundary will not move.",
    "现在各工具添加、拖动和擦除的是测试点，决策边界不会移动。",
  ],
  "test.openFile": ["Open test file", "打开测试文件"],
  "test.read": ["{0} test points read.", "已读取 {0} 个测试点。"],
  "test.giveBack": ["Give them back", "放回训练集"],
  "test.remove": ["Remove all", "全部移除"],
  "test.testPoints": ["Test points", "测试点"],
  "test.trainingPoints": ["Training points", "训练点"],
  "test.truly": ["truly {0}", "实为 {0}"],
  "test.called": ["called {0}", "判为 {0}"],
  "test.recall": ["recall", "召回率"],
  "test.unlabelled": [
    "Test points with no known answer, and so not counted: {0}.",
    "有 {0} 个测试点没有已知答案，未计入。",
  ],
  "test.bound": [
    "Only a support vector can be wrong when it is left out, so the leave-one-out error is at most {0}/{1} = {2}.",
    "只有支持向量被留出时才可能分错，所以留一法误差不超过 {0}/{1} = {2}。",
  ],

  "test.vary": ["Vary", "变化"],
  "test.cAndGamma": ["C and γ", "C 和 γ"],
  "test.cAndDegree": ["C and degree", "C 和次数"],
  "test.cAlone": ["C alone", "仅 C"],
  "test.folds": ["Folds", "折数"],
  "test.leaveOneOut": ["one a point", "留一法"],
  "test.mapKeys": [
    "The arrow keys preview a cell, and Enter takes its settings.",
    "用方向键预览单元格，按回车键采用其参数。",
  ],
  "test.preparing": ["Working out the figure…", "正在计算这张图……"],
  "test.hint": ["It overfits: on new points its error is {0}.", "它过拟合了：在新的点上误差为 {0}。"],
  "test.see": ["See why", "查看原因"],
  "test.filling": ["Filling in the map", "正在计算参数图"],
  "test.resume": ["Fill in again", "重新计算"],
  "test.best": ["Best: {0}", "最佳：{0}"],
  "test.bestSoFar": ["Best so far: {0}", "目前最佳：{0}"],
  "test.useBest": ["Use it", "采用"],
  "test.cell.waiting": ["not yet known", "尚未计算"],
  "test.cell.stopped": ["a fit stopped, so no score", "求解中止，没有得分"],
  "test.classTooSmall": [
    "Class {0} has too few points ({1}) for {2} folds: each fold needs one. Add points, or choose fewer folds.",
    "类别 {0} 只有 {1} 个点，不够分成 {2} 折：每折至少需要一个。请添加点，或减少折数。",
  ],
  "test.classAlone": [
    "Class {0} needs a second point: with its only one held out, there is nothing to learn it from.",
    "类别 {0} 至少需要两个点：唯一的点被留出后，就无从学习这个类别了。",
  ],
  "test.oneClass": ["One class has no labels, and so no errors to map.", "单类问题没有标签，因此没有误差图。"],
  "test.tooManyFits": ["That would take too many fits. Choose fewer folds.", "这需要的训练次数太多。请减少折数。"],
  "test.tooFewPoints": [
    "There are too few points to cross-validate. Add some, of each class, or choose fewer folds.",
    "点太少，无法交叉验证。请为每个类别添加一些点，或减少折数。",
  ],

  "test.gridSentence": [
    "The same points under neighbouring settings. Click one to take it, or pin this fit to compare it with the next.",
    "同一组点在相邻参数下的结果。点击其中一个即可采用；也可以固定当前模型，与下一个比较。",
  ],
  "test.pinnedSentence": [
    "The pinned boundary stays on the plot, dashed, while you change the settings or the points.",
    "更改参数或点时，固定的决策边界会以虚线留在图上。",
  ],
  "test.pin": ["Pin this fit", "固定当前模型"],
  "test.unpin": ["Unpin", "取消固定"],
  "test.saveGrid": ["Save as {0}", "保存为 {0}"],
  "test.fit": ["Fit", "模型"],
  "test.pinned": ["Pinned", "固定"],
  "test.now": ["Now", "当前"],
} as const satisfies Record<string, Row>;
