/** The words of the player and the editor. They are kept out of the first load. */

import { fill, inLanguage, type Row } from "../text";
import type { Text } from "./format";

const player = {
  course: ["Learn", "学习"],
  courseIntro: [
    "From school algebra to working SMO by hand, in about 45 minutes. Your own scene is kept while you learn.",
    "只需中学代数，约 45 分钟，从零学到手算 SMO。学习期间，你自己的场景会原样保留。",
  ],
  start: ["Start", "开始"],
  continue: ["Continue", "继续"],
  further: ["For a class", "课堂与作业"],
  contents: ["All lessons", "目录"],
  leave: ["Leave the lesson", "退出课程"],
  cardOf: ["Card {0} of {1}", "第 {0} 张卡片，共 {1} 张"],
  previous: ["Previous", "上一张"],
  next: ["Next", "下一张"],
  skip: ["Skip", "跳过"],
  nextLesson: ["Next lesson", "下一课"],
  hint: ["Hint", "提示"],
  check: ["Check", "检查"],
  showAnswer: ["Show the answer", "查看答案"],
  toLab: ["Open in the lab", "在实验台中打开"],
  right: ["Yes.", "对了！"],
  answer: ["The answer:", "答案："],
  clickPoints: ["Click points in the plot.", "请在图中点击样本点。"],
  chosenPoints: ["Chosen: {0}", "已选：{0}"],
  thePoints: ["points {0}.", "点 {0}。"],
  theRoute: ["{0}.", "{0}。"],
  noRoute: ["the solver found no way as short as that.", "求解器没有找到这么短的走法。"],
  noAnswer: [
    "The solver has no answer to this on this scene: it needs an optimum on at most 500 points, a linear kernel for w, and a pair that can move.",
    "求解器无法在这个场景中回答此题：需要不超过 500 个点且存在最优解；求 w 需要线性核；所选的一对点必须能够调整。",
  ],
  givenPoint: [
    "Point {1} ({0}): $x = [[x {1}]]$, $y = [[y {1}]]$, $α = [[alpha {1}]]$, $E = [[error {1}]]$",
    "点 {1}（{0}）：$x = [[x {1}]]$，$y = [[y {1}]]$，$α = [[alpha {1}]]$，$E = [[error {1}]]$",
  ],
  givenKernel: [
    "$C = [[c]]$, $K_{ii} = [[k {0} {0}]]$, $K_{jj} = [[k {1} {1}]]$, $K_{ij} = [[k {0} {1}]]$",
    "$C = [[c]]$，$K_{ii} = [[k {0} {0}]]$，$K_{jj} = [[k {1} {1}]]$，$K_{ij} = [[k {0} {1}]]$",
  ],
  stepsSoFar: ["Steps taken: [[step]] of {0}.", "已走 [[step]] 步，最多 {0} 步。"],
  outOfSteps: [
    "After [[step]] steps, [[violating]] points still violate KKT. Go back and try other pairs.",
    "走了 [[step]] 步，仍有 [[violating]] 个点违反 KKT 条件。退回去，试试别的点对。",
  ],
  tooManySteps: [
    "That is the optimum, but in [[step]] steps. Start again, and pick the pairs yourself to do it in {0}.",
    "到达最优解了，但用了 [[step]] 步。请重置，自己选点对，用 {0} 步完成。",
  ],

  name: ["Name", "姓名"],
  score: ["You got {0} of {1}.", "共 {1} 题，你完成了 {0} 题。"],
  theEnd: ["That was the last card.", "这是最后一张卡片。"],
  yourAnswer: ["Your answer:", "你的答案："],
  done: ["Done", "已完成"],
  rightFirstTime: ["Right first time", "一次答对"],
  rightOnTry: ["Right on try {0}", "第 {0} 次答对"],
  wasShown: ["The answer was shown", "查看了答案"],
  notRight: ["Not right yet", "尚未答对"],
  skipped: ["Skipped", "已跳过"],
  hintsUsed: ["hints: {0}", "用了 {0} 条提示"],
  goBack: ["Try it", "去做"],
  print: ["Print", "打印"],
  again: ["Start again", "重做"],

  "flaw.too_large": ["A lesson holds at most {0} cards and {1} MB.", "一节课最多 {0} 张卡片、{1} MB。"],
  "flaw.newer": [
    "This lesson is in format {0}, from a newer SMO Lab. Open it there.",
    "这节课的格式版本是 {0}，来自更新的 SMO Lab，请用新版打开。",
  ],
  "flaw.malformed": ["This lesson cannot be read, at {0}: {1}", "无法读取这节课，问题在 {0}：{1}"],
  "flaw.scene": ["Card {0} of this lesson cannot be opened. {1}", "这节课的第 {0} 张卡片无法打开。{1}"],
  "flaw.unknown": ["There is no lesson “{0}”.", "没有名为“{0}”的课。"],
  "flaw.gone": ["That lesson came from a file. Open the file again.", "那节课来自一个文件，请重新打开该文件。"],
} satisfies Record<string, Row>;

/** Why an answer is wrong. `{0}` and `{1}` are points, and `[[…]]` is filled in from the card's scene. */
const reasons = {
  notThat: ["Not that. Look at the plot again.", "不对，再看看图。"],
  wrongSign: ["Right but for the sign.", "只差一个正负号。"],
  unclipped: ["That is the top of the parabola, before clipping.", "这是剪辑之前抛物线的顶点。"],
  "slip.blank": ["Fill in every box.", "请把每个空都填上。"],
  "slip.unreadable": ["Type a number, such as 0.5, −2 or 1/3.", "请输入一个数，如 0.5、−2 或 1/3。"],
  "slip.more_digits": ["Close. Give three digits, or a fraction.", "很接近了。请保留三位有效数字，或写成分数。"],
  "slip.last_digit": ["Check how the last digit rounds.", "请检查最后一位的四舍五入。"],
  "slip.unclipped": ["That is the value before clipping.", "这是剪辑之前的值。"],
  missing: ["Those are right, and there are more to find: {0}.", "选的都对，但还差 {0} 个。"],
  "stray.beyond": [
    "Not point {0}: it has $y·f(x) = [[yf {0}]]$, so it lies outside the band.",
    "点 {0} 不对：它的 $y·f(x) = [[yf {0}]]$，在间隔之外。",
  ],
  "stray.within": [
    "Not point {0}: it has $y·f(x) = [[yf {0}]]$, which falls short of 1.",
    "点 {0} 不对：它的 $y·f(x) = [[yf {0}]]$，达不到 1。",
  ],
  "stray.upon": [
    "Not point {0}: it is on the edge of the band, with a price of $[[alpha {0}]]$.",
    "点 {0} 不对：它在间隔边界上，乘子是 $[[alpha {0}]]$。",
  ],
  "stray.any": ["Point {0}, at $[[x {0}]]$, is not one of them.", "位于 $[[x {0}]]$ 的点 {0} 不在其中。"],
  lineBreaksRule: [
    "With your $w$ and $b$, point {0} has $y·f(x) = {1}$, but every point needs at least 1.",
    "按你的 $w$ 和 $b$，点 {0} 的 $y·f(x) = {1}$，而每个点都至少要达到 1。",
  ],
  lineCostsMore: [
    "Your $w$ and $b$ are allowed, but their primal objective is $\\,{0}$, and a lower one is possible.",
    "你的 $w$ 和 $b$ 是可行的，但原始目标是 $\\,{0}$，还可以更小。",
  ],
  "how.f": [
    "With $w = [[w]]$ and $x = [[x {0}]]$, the dot product is $[[dot {0}]]$. Then add $b = [[b]]$.",
    "$w = [[w]]$，$x = [[x {0}]]$，内积是 $[[dot {0}]]$，再加上 $b = [[b]]$。",
  ],
  "how.yf": [
    "Point {0} has the score $[[f {0}]]$ and the label $[[y {0}]]$.",
    "点 {0} 的分数是 $[[f {0}]]$，类标记是 $[[y {0}]]$。",
  ],
  "how.slack": [
    "Point {0} has $y·f(x) = [[yf {0}]]$. Its slack is what that lacks of 1, or 0 if it lacks nothing.",
    "点 {0} 的 $y·f(x) = [[yf {0}]]$。松弛变量是它比 1 少的部分；不比 1 少，就是 0。",
  ],
  "how.error": [
    "Point {0} has $f(x) = [[f {0}]]$ and $y = [[y {0}]]$.",
    "点 {0} 的 $f(x) = [[f {0}]]$，$y = [[y {0}]]$。",
  ],
  "how.alpha": [
    "The prices add up to $[[alpha_sum]]$, and each class has half of that.",
    "所有乘子之和是 $[[alpha_sum]]$，两类各占一半。",
  ],
  "how.margin": [
    "The score rises by 2 across the band, at $‖w‖ = [[norm]]$ for each unit of distance.",
    "穿过间隔时分数增加 2，而每走一个单位增加 $‖w‖ = [[norm]]$。",
  ],
  "how.half_square": ["Halve $‖w‖^2 = ([[w1]])^2 + ([[w2]])^2$.", "把 $‖w‖^2 = ([[w1]])^2 + ([[w2]])^2$ 除以 2。"],
  "how.primal": [
    "Here $\\tfrac12‖w‖^2 = [[half_square]]$, and a total slack of $[[slack_sum]]$ is fined at $C = [[c]]$.",
    "这里 $\\tfrac12‖w‖^2 = [[half_square]]$，松弛总和是 $[[slack_sum]]$，每单位罚 $C = [[c]]$。",
  ],
  "how.dual": [
    "Here $\\sum α_i = [[alpha_sum]]$ and $\\tfrac12‖w‖^2 = [[half_square]]$.",
    "这里 $\\sum α_i = [[alpha_sum]]$，$\\tfrac12‖w‖^2 = [[half_square]]$。",
  ],
  "how.w1": [
    "Add up $α·y·x_1$ over the [[support]] support vectors: point 1 gives $[[alpha 1]] × ([[y 1]]) × [[x1 1]]$.",
    "对 [[support]] 个支持向量求 $α·y·x_1$ 之和：点 1 贡献 $[[alpha 1]] × ([[y 1]]) × [[x1 1]]$。",
  ],
  "how.w2": [
    "Add up $α·y·x_2$ over the [[support]] support vectors: point 1 gives $[[alpha 1]] × ([[y 1]]) × [[x2 1]]$.",
    "对 [[support]] 个支持向量求 $α·y·x_2$ 之和：点 1 贡献 $[[alpha 1]] × ([[y 1]]) × [[x2 1]]$。",
  ],
  "how.k": [
    "The ordinary dot product of $[[x {0}]]$ and $[[x {1}]]$ is $[[dot {0} {1}]]$.",
    "$[[x {0}]]$ 与 $[[x {1}]]$ 的普通内积是 $[[dot {0} {1}]]$。",
  ],
  "how.machines": [
    "Each of the [[classes]] classes meets each of the others, and a pair counts once.",
    "[[classes]] 个类别两两配对，每一对只算一次。",
  ],
  "how.eta": [
    "The squared distance between the two is $[[k {0} {0}]] + [[k {1} {1}]] − 2 × ([[k {0} {1}]])$: each one's product with itself, less twice their product with each other.",
    "两点距离的平方是 $[[k {0} {0}]] + [[k {1} {1}]] − 2 × ([[k {0} {1}]])$：各自与自己的内积之和，减去两者内积的 2 倍。",
  ],
  "how.top": [
    "Take $[[alpha {1}]] + ([[y {1}]]) × (([[error {0}]]) − ([[error {1}]])) ÷ [[eta {0} {1}]]$.",
    "计算 $[[alpha {1}]] + ([[y {1}]]) × (([[error {0}]]) − ([[error {1}]])) ÷ [[eta {0} {1}]]$。",
  ],
  "how.low": [
    "Lower $α_j$ from $[[alpha {1}]]$, with $α_i = [[alpha {0}]]$ keeping the balance, until either meets 0 or $C = [[c]]$.",
    "让 $α_j$ 从 $[[alpha {1}]]$ 开始减小，$α_i = [[alpha {0}]]$ 随之变化以保持平衡，直到其中一个碰到 0 或 $C = [[c]]$。",
  ],
  "how.high": [
    "Raise $α_j$ from $[[alpha {1}]]$, with $α_i = [[alpha {0}]]$ keeping the balance, until either meets 0 or $C = [[c]]$.",
    "让 $α_j$ 从 $[[alpha {1}]]$ 开始增大，$α_i = [[alpha {0}]]$ 随之变化以保持平衡，直到其中一个碰到 0 或 $C = [[c]]$。",
  ],
  "how.new": [
    "It would go to $[[top {0} {1}]]$, but must stay between $[[low {0} {1}]]$ and $[[high {0} {1}]]$.",
    "它想走到 $[[top {0} {1}]]$，但必须留在 $[[low {0} {1}]]$ 和 $[[high {0} {1}]]$ 之间。",
  ],
  "how.partner": [
    "$α_j$ goes from $[[alpha {1}]]$ to $[[new {0} {1}]]$. $α_i$ moves as far from $[[alpha {0}]]$: the same way if the classes differ, and the other way if not.",
    "$α_j$ 从 $[[alpha {1}]]$ 变到 $[[new {0} {1}]]$。$α_i$ 从 $[[alpha {0}]]$ 出发移动同样多：两点异类则同向，同类则反向。",
  ],
} satisfies Record<string, Row>;

const editor = {
  ownLessons: ["Your own lessons", "你自己的课"],
  newLesson: ["New lesson", "新建一节课"],
  copyOurs: ["Start from a copy of…", "以现有的课为底稿…"],
  untitled: ["Untitled", "未命名"],
  cards: ["cards: {0}", "{0} 张卡片"],
  delete: ["Delete {0}", "删除{0}"],
  deleteDraft: ["Delete “{0}” for good?", "永久删除“{0}”？"],
  cannotSave: [
    "This browser is not keeping your lesson. Save it as a file from Share before you close the tab.",
    "此浏览器无法保存这节课。关闭标签页前，请在“分享”中把它存为文件。",
  ],
  editor: ["Write a lesson", "编写课程"],
  editorIntro: [
    "Set up a scene in the lab, with the step and the panel that you want to show. Then add it as a card.",
    "先在实验台中布置好场景，停在想展示的那一步和那个面板，再把它添加为卡片。",
  ],
  title: ["Title", "标题"],
  addCard: ["Add this scene as a card", "把当前场景添加为卡片"],
  emptyCard: ["(no caption)", "（没有文字）"],
  caption: ["Caption", "卡片文字"],
  captionHelp: [
    "$x^2$ is a formula, **this** is bold, and [[margin]] is the solver's number.",
    "$x^2$ 表示公式，**这样**表示加粗，[[margin]] 会换成求解器算出的数。",
  ],
  asks: ["Ask", "提问"],
  "kind.none": ["Nothing", "不提问"],
  "kind.support": ["Click the support vectors", "点出支持向量"],
  "kind.line": ["Give w and b", "求 w 和 b"],
  "kind.step": ["Work a step", "手算一步"],
  "kind.optimum": ["Reach the optimum", "到达最优解"],
  "kind.choice": ["Choose an answer", "选择题"],
  "kind.other": ["As in the original", "沿用原题"],
  withinSteps: ["Steps allowed", "允许的步数"],
  option: ["Option {0}", "选项 {0}"],
  isRightOption: ["Option {0} is right", "选项 {0} 是正确答案"],
  addOption: ["Add an option", "添加选项"],
  hintNumber: ["Hint {0}", "提示 {0}"],
  afterwards: ["Said afterwards", "答题后的讲解"],
  partsShown: ["What the student sees at first", "学生一开始能看到什么"],
  useScene: ["Use the scene on screen", "改用当前场景"],
  moveUp: ["Up", "上移"],
  moveDown: ["Down", "下移"],
  deleteCard: ["Delete card", "删除卡片"],
  undoCards: ["Undo that", "撤销刚才的改动"],
  tryIt: ["Play the lesson", "试讲"],
  shareLesson: ["Share the lesson", "分享这节课"],
  shareIntro: ["This link holds the whole lesson, and none of your answers.", "这个链接包含整节课，不包含你的作答。"],
  tooLongForLink: [
    "This lesson is too large for a link. Share it as a file.",
    "这节课太大，放不进链接，请以文件分享。",
  ],
  saveLesson: ["Save as a file", "存为文件"],
  "part.boundary": ["Boundary", "决策边界"],
  "part.margins": ["Margins and support vectors", "间隔边界与支持向量"],
  "part.sentence": ["What is happening", "状态说明"],
  "part.numbers": ["Numbers", "数值"],
  "part.panel": ["This panel", "当前面板"],
  "part.tabs": ["Other panels", "其他面板"],
  "part.add": ["Add", "添加点"],
  "part.move": ["Move", "移动点"],
  "part.erase": ["Erase", "擦除"],
  "part.undo": ["Undo", "撤销"],
  "part.clear": ["Clear", "清空"],
  "part.more": ["Menus", "菜单"],
  "part.task": ["Task", "任务"],
  "part.c": ["C", "C"],
  "part.kernel": ["Kernel", "核函数"],
  "part.gamma": ["γ", "γ"],
  "part.pick": ["Pick pair", "手选点对"],
  "part.reset": ["Reset", "重置"],
  "part.back": ["Back", "后退"],
  "part.step": ["Step", "单步"],
  "part.play": ["Play", "播放"],
  "part.solve": ["Solve", "求解"],
  "part.history": ["History", "历史"],
} satisfies Record<string, Row>;

const table = { ...player, ...reasons, ...editor };
type Word = keyof typeof table;

export const isWord = (key: string): key is Word => Object.hasOwn(table, key);
export const say = (key: Word, ...values: (string | number)[]): string => fill(table[key], values);
export const inOwnLanguage = (text: Text): string => (typeof text === "string" ? text : inLanguage(text));

/** How a quantity is written beside its box, and what a screen reader calls the box. */
const SYMBOLS: Record<string, [caption: string | Row, spoken: string | Row]> = {
  w1: ["$w_1$", "w₁"],
  w2: ["$w_2$", "w₂"],
  b: ["$b$", "b"],
  f: ["$f(x)$", "f(x)"],
  yf: ["$y·f(x)$", "y·f(x)"],
  slack: ["$ξ_{{0}}$", "ξ {0}"],
  error: ["$E_{{0}}$", "E {0}"],
  alpha: ["$α_{{0}}$", "α {0}"],
  k: ["$K(x, z)$", "K(x, z)"],
  half_square: ["$\\tfrac12‖w‖^2$", "½‖w‖²"],
  eta: ["$η$", "η"],
  low: ["$L$", "L"],
  high: ["$H$", "H"],
  new: [
    ["new $α_{{1}}$", "新的 $α_{{1}}$"],
    ["new α {1}", "新的 α {1}"],
  ],
  partner: [
    ["new $α_{{0}}$", "新的 $α_{{0}}$"],
    ["new α {0}", "新的 α {0}"],
  ],
  top: [
    ["top", "顶点"],
    ["top", "顶点"],
  ],
  margin: [
    ["margin", "间隔"],
    ["margin", "间隔"],
  ],
  primal: [
    ["total", "总代价"],
    ["total", "总代价"],
  ],
  dual: [
    ["dual", "对偶目标"],
    ["dual", "对偶目标"],
  ],
  machines: [
    ["machines", "个数"],
    ["machines", "个数"],
  ],
};

export function symbolOf(name: string): { caption: string; spoken: string } {
  const [kind = "", ...points] = name.split(" ");
  const [caption = name, spoken = name] = (Object.hasOwn(SYMBOLS, kind) ? (SYMBOLS[kind] ?? []) : []).map((text) =>
    fill(typeof text === "string" ? [text, text] : text, points),
  );
  return { caption, spoken };
}
