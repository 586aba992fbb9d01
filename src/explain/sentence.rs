//! The one plain sentence that says what is happening. It uses no symbol that a newcomer has not met.

use super::{Language, decimal};
use crate::session::{JumpKind, Run, Session};
use crate::{Kernel, Reason, Status, StopReason, Task};

/// Text in the voice's language. Both are format strings.
macro_rules! say {
    ($voice:expr, $en:literal, $zh:literal) => {
        if $voice.language == Language::Zh { format!($zh) } else { format!($en) }
    };
}

/// What is happening now.
pub fn sentence(session: &Session, language: Language) -> String {
    let voice = Voice { run: session.telling_run(), language };
    if session.is_pending() {
        return say!(voice, "The solver is working in the background.", "求解器正在后台计算。");
    }
    let classes = voice.run.classes().filter(|_| session.runs().len() > 1);
    let names = classes.map(|classes| classes.map(|label| class_name(session, label, language)));
    match (voice.run.status(), names) {
        (Status::NeedsBothClasses, _) => voice.wanting_points(),
        (Status::NotSeparable, names) => voice.inseparable(names),
        (Status::Stopped(reason), _) => voice.stopped(reason),
        (Status::Optimal, Some(_)) => voice.voted(session),
        (Status::Optimal, None) => voice.optimal(),
        (Status::Running, Some([a, b])) if voice.run.index() != session.run().index() => say!(
            voice,
            "The boundary between {a} and {b} is not finished; Solve completes every pair of classes.",
            "{a}与{b}之间的决策边界还没有求完；“求解”会完成每一对类别。"
        ),
        (Status::Running, _) => voice.running(),
    }
}

/// Which pair is moving and why, without the outcome: for a step that is shown a beat at a time.
pub fn sentence_mid_step(run: &Run, language: Language) -> Option<String> {
    let voice = Voice { run, language };
    let event = run.record().and_then(|_| voice.event())?;
    Some(say!(voice, "{event}.", "{event}。"))
}

/// A class's own name, or else its label.
pub fn class_name(session: &Session, label: i8, language: Language) -> String {
    let (name, number) = (session.names().class(label), decimal(label.into(), 3));
    let sign = if label == 1 { "+" } else { "" };
    match (name.is_empty(), language) {
        (false, _) => name.to_owned(),
        (true, Language::En) => format!("class {sign}{number}"),
        (true, Language::Zh) => format!("类别 {sign}{number} "),
    }
}

#[derive(Clone, Copy)]
struct Voice<'a> {
    run: &'a Run,
    language: Language,
}

impl Voice<'_> {
    fn task(&self) -> &Task {
        self.run.problem().task()
    }

    /// "one point is" or "three points are", with the verb given for one and for many. A small count is spelt
    /// out, so that it is not taken for a point's number.
    fn points(self, count: usize, one: &str, many: &str) -> String {
        let (noun, verb) = if count <= 1 { ("point", one) } else { ("points", many) };
        let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
        let spelt = words.get(count).map_or(count.to_string(), |&word| word.into());
        say!(self, "{spelt} {noun} {verb}", "{count} 个点")
    }

    /// What is being learnt.
    fn curve(self) -> String {
        match self.task() {
            Task::Regress { .. } => say!(self, "fit", "拟合曲线"),
            _ => say!(self, "boundary", "决策边界"),
        }
    }

    fn is_linear(self) -> bool {
        self.run.problem().kernel() == Kernel::Linear
    }

    fn wanting_points(self) -> String {
        match self.task() {
            Task::Regress { .. } => say!(
                self,
                "Click in the plot to add points, and a curve will be fitted through them.",
                "在图中点击以添加点，就会有一条曲线来拟合它们。"
            ),
            Task::OneClass { .. } => say!(
                self,
                "Click in the plot to add points, and a boundary will be drawn around most of them.",
                "在图中点击以添加点，就会有一条决策边界围住其中的大多数。"
            ),
            Task::Classify { .. } if self.run.problem().is_empty() => say!(
                self,
                "Click in the plot to add points; it takes at least one of each class.",
                "在图中点击以添加点，每一类至少需要一个。"
            ),
            Task::Classify { .. } => say!(
                self,
                "Now add a point of the other class, so that there is something to separate.",
                "再添加一个另一类的点，才有东西可分。"
            ),
        }
    }

    fn inseparable(self, names: Option<[String; 2]>) -> String {
        let boundary = match self.is_linear() {
            true => say!(self, "line", "直线"),
            false => say!(self, "boundary of this kernel", "这个核的决策边界"),
        };
        let classes = names
            .map_or(say!(self, "the two classes", "两类"), |[a, b]| say!(self, "{a} from {b}", "{a}与{b}"));
        say!(
            self,
            "No {boundary} parts {classes}, and a hard margin allows no exceptions.",
            "没有{boundary}能把{classes}完全分开，而硬间隔不允许任何例外。"
        )
    }

    fn stopped(self, reason: StopReason) -> String {
        let curve = self.curve();
        match reason {
            StopReason::Budget => say!(
                self,
                "The solver ran out of time before it could prove an answer.",
                "求解器用完了计算预算，还没能证明答案。"
            ),
            StopReason::RuleGaveUp => say!(
                self,
                "This way of choosing pairs gave up before the best {curve} was reached.",
                "这种选点对的规则放弃了，还没有找到最好的{curve}。"
            ),
            StopReason::Precision => say!(
                self,
                "The best {curve} here would be too fine to compute, so there is no answer to show.",
                "这里最好的{curve}过于精细，超出了计算机的精度，所以没有答案可以显示。"
            ),
        }
    }

    fn running(self) -> String {
        let state = self.shortfall();
        if let Some(event) = self.event() {
            return say!(self, "{event}; {state}.", "{event}；{state}。");
        }
        match self.task() {
            _ if !self.run.is_from_start() => {
                say!(self, "SMO goes on from the weights it had; {state}.", "SMO 从已有的权重继续；{state}。")
            }
            Task::Classify { .. } => say!(
                self,
                "No point has any weight yet, so there is no boundary; each step will adjust the weights of two points.",
                "所有点都还没有权重，所以还没有决策边界；每一步会调整两个点的权重。"
            ),
            Task::Regress { .. } => say!(
                self,
                "No point has any weight yet, so the fit is level; each step will adjust the weights of two points.",
                "所有点都还没有权重，所以拟合曲线是水平的；每一步会调整两个点的权重。"
            ),
            Task::OneClass { .. } => say!(
                self,
                "A fixed total of weight starts on the first few points; each step will pass some from one point to another.",
                "总权重是固定的，起初放在最前面的几个点上；每一步会把一些权重从一个点转给另一个点。"
            ),
        }
    }

    /// What led to the iterate on screen.
    fn event(self) -> Option<String> {
        let Some(step) = self.run.record() else {
            return Some(match self.run.jumped()?.0 {
                JumpKind::Condensed => {
                    say!(self, "Many old steps are shown as one", "许多较早的步骤合并成了一步")
                }
                _ => say!(self, "Solve moved many weights at once", "“求解”一次调整了许多权重"),
            });
        };
        let ([i, j], curve) = (step.update.pair.map(|k| self.run.dual().row(k) + 1), self.curve());
        if i == j {
            return Some(say!(
                self,
                "Point {i} sheds weight, because it was pulling the fit both up and down",
                "点 {i} 卸去一些权重，因为它同时在向上和向下拉拟合曲线"
            ));
        }
        let why = match step.reason {
            Reason::SecondOrder => say!(
                self,
                "point {i} pulls hardest on the {curve} and point {j} is its best partner",
                "点 {i} 对{curve}拉得最紧，而它与点 {j} 搭档收益最大"
            ),
            Reason::MaxViolating => {
                say!(
                    self,
                    "they disagree most about where the {curve} belongs",
                    "它们对{curve}该在哪里分歧最大"
                )
            }
            Reason::PlattLargestStep | Reason::PlattFreeScan | Reason::PlattFullScan => say!(
                self,
                "point {j} is the next with the wrong weight and point {i} can move with it",
                "点 {j} 是下一个权重不对的点，而点 {i} 能与它一起调整"
            ),
            Reason::Random => say!(
                self,
                "point {i} has the wrong weight and point {j} was drawn at random",
                "点 {i} 的权重不对，点 {j} 则是随机抽到的"
            ),
            Reason::Hand => say!(self, "they were picked by hand", "它们是手动选中的"),
        };
        Some(say!(
            self,
            "Points {i} and {j} trade weight, because {why}",
            "点 {i} 与点 {j} 一起调整权重，因为{why}"
        ))
    }

    /// Why the iterate on screen is not yet the best.
    fn shortfall(self) -> String {
        let tally = self.run.tally();
        let (short, idle) =
            (self.points(tally.short, "lies", "lie"), self.points(tally.idle, "carries", "carry"));
        match (self.task(), tally.pushing > 0) {
            (Task::Classify { .. }, _) if self.run.is_flat() => {
                say!(self, "the weights cancel, so there is no boundary yet", "权重互相抵消，还没有决策边界")
            }
            (_, false) if tally.idle == 0 => {
                say!(self, "only the last digits are still off", "只剩末几位数字还有误差")
            }
            (Task::Classify { .. }, true) if tally.beyond == 0 => {
                say!(
                    self,
                    "the band is still too wide, as {short} inside it",
                    "间隔还太宽，有 {short}落在里面"
                )
            }
            (Task::Classify { .. }, true) => say!(
                self,
                "{short} inside the band or on the wrong side of it",
                "还有 {short}落在间隔里或错误的一侧"
            ),
            (Task::Classify { .. }, false) => say!(
                self,
                "the band can still widen, as {idle} weight without touching it",
                "间隔还能加宽，有 {idle}没碰到它却带着权重"
            ),
            (Task::Regress { .. }, true) => {
                say!(
                    self,
                    "{short} outside the tube, with more pull to give",
                    "还有 {short}在管道之外，拉力还没有用尽"
                )
            }
            (Task::Regress { .. }, false) => {
                say!(self, "{idle} weight that the fit no longer needs", "还有 {idle}带着拟合已不需要的权重")
            }
            (Task::OneClass { .. }, true) => {
                say!(
                    self,
                    "{short} outside the boundary, with more pull to give",
                    "还有 {short}在决策边界之外，拉力还没有用尽"
                )
            }
            (Task::OneClass { .. }, false) => {
                say!(
                    self,
                    "{idle} weight although well inside the boundary",
                    "还有 {idle}已在决策边界之内却带着权重"
                )
            }
        }
    }

    fn misclassified(self, wrong: usize) -> String {
        let points = self.points(wrong, "is", "are");
        match wrong {
            0 => say!(self, "no point is misclassified", "没有点被误分类"),
            _ => say!(self, "{points} misclassified", "有 {points}被误分类"),
        }
    }

    fn voted(self, session: &Session) -> String {
        let (pairs, errors) = (session.runs().len(), self.misclassified(session.wrong()));
        say!(
            self,
            "Each of the {pairs} pairs of classes has its best boundary for this C, and they vote; {errors}.",
            "{pairs} 对类别各有一条在这个 C 下最好的决策边界，由它们投票定类；{errors}。"
        )
    }

    fn optimal(self) -> String {
        let (wrong, flat) = (self.run.tally().wrong, self.run.is_flat());
        let outside = self.points(wrong, "lies", "lie");
        match self.task() {
            Task::Regress { .. } if flat && wrong == 0 => say!(
                self,
                "A level tube already holds every point, so there is nothing to learn; narrow the tube.",
                "水平的管道已经容下了所有点，没有什么可学；请把管道调窄。"
            ),
            Task::Regress { .. } if wrong == 0 => say!(
                self,
                "This is the flattest fit whose tube holds every point; optimal here need not mean good on new points.",
                "这是管道能容下所有点的最平缓的拟合；对这些点最优，不等于对新的点也好。"
            ),
            Task::Regress { .. } => say!(
                self,
                "Optimal means the best fit for this C and this tube, not that it is a good model; {outside} outside the tube.",
                "“已最优”是指在这个 C 和管道宽度下最好的拟合，并不代表模型就好；有 {outside}在管道之外。"
            ),
            Task::OneClass { .. } if flat => say!(
                self,
                "This kernel cannot draw a boundary around these points; choose the RBF kernel.",
                "这个核无法围住这些点；请改用高斯核。"
            ),
            Task::OneClass { .. } => say!(
                self,
                "This is the best boundary for the share of outliers allowed; {outside} outside it.",
                "这是在允许的离群比例下最好的决策边界；有 {outside}在它之外。"
            ),
            Task::Classify { .. } if flat && self.is_linear() => say!(
                self,
                "No line helps here: the best is to give every point the same class, so a kernel is needed.",
                "任何直线在这里都无济于事：最优解是把所有点归为同一类，所以需要核函数。"
            ),
            Task::Classify { .. } if flat => say!(
                self,
                "No boundary of this kernel helps here: the best is to give every point the same class.",
                "这个核的任何决策边界在这里都无济于事：最优解是把所有点归为同一类。"
            ),
            Task::Classify { .. } if self.run.dual().c().is_infinite() => say!(
                self,
                "This is the widest band that parts the classes; optimal on these points need not mean good on new ones.",
                "这是能分开两类的最宽间隔；对这些点最优，不等于对新的点也好。"
            ),
            Task::Classify { .. } => {
                let best = if self.is_linear() { say!(self, "line", "直线") } else { self.curve() };
                let errors = self.misclassified(wrong);
                say!(
                    self,
                    "Optimal means the best {best} for this C, not that it is a good model; here {errors}.",
                    "“已最优”是指在这个 C 下最好的{best}，并不代表模型就好；这里{errors}。"
                )
            }
        }
    }
}
