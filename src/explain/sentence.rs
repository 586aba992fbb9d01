//! The one plain sentence that says what is happening. It uses no symbol that a newcomer has not met.

use super::Language;
use crate::session::{JumpKind, Run, Session};
use crate::{Kernel, Reason, Status, StopReason};

/// What is happening now.
pub fn sentence(session: &Session, language: Language) -> String {
    let (run, voice) = (session.run(), Voice(language));
    if session.is_pending() {
        return voice.say("The solver is working in the background.", "求解器正在后台计算。");
    }
    match run.status() {
        Status::NeedsBothClasses if run.problem().is_empty() => voice.say(
            "Click in the plot to add points; it takes at least one of each class.",
            "在图中点击以添加点，每一类至少需要一个。",
        ),
        Status::NeedsBothClasses => voice.say(
            "Now add a point of the other class, so that there is something to separate.",
            "再添加一个另一类的点，才有东西可分。",
        ),
        Status::NotSeparable => {
            let boundary = voice.boundary(run);
            voice.say(
                &format!("No {boundary} parts the two classes, and a hard margin allows no exceptions."),
                &format!("没有{boundary}能把两类完全分开，而硬间隔不允许任何例外。"),
            )
        }
        Status::Stopped(reason) => voice.stopped(reason),
        Status::Optimal => voice.optimal(run),
        Status::Running => {
            let (event, state) = (voice.event(run), voice.shortfall(run));
            match event {
                Some(event) => voice.say(&format!("{event}; {state}."), &format!("{event}；{state}。")),
                None => voice.start(run),
            }
        }
    }
}

/// Which pair is moving and why, without the outcome: for a step that is shown a beat at a time.
pub fn sentence_mid_step(run: &Run, language: Language) -> Option<String> {
    run.record()?;
    Some(Voice(language).event(run)? + &Voice(language).say(".", "。"))
}

#[derive(Clone, Copy)]
struct Voice(Language);

impl Voice {
    fn say(self, en: &str, zh: &str) -> String {
        if self.0 == Language::Zh { zh } else { en }.to_owned()
    }

    /// "1 point is" or "3 points are", with the verb given for one and for many.
    fn points(self, count: usize, one: &str, many: &str) -> String {
        let en = if count == 1 { format!("1 point {one}") } else { format!("{count} points {many}") };
        self.say(&en, &format!("{count} 个点"))
    }

    fn boundary(self, run: &Run) -> String {
        match run.problem().kernel() {
            Kernel::Linear => self.say("line", "直线"),
            _ => self.say("boundary of this kernel", "这个核的决策边界"),
        }
    }

    fn stopped(self, reason: StopReason) -> String {
        match reason {
            StopReason::Budget => self.say(
                "The solver ran out of time before it could prove an answer.",
                "求解器用完了计算预算，还没能证明答案。",
            ),
            StopReason::RuleGaveUp => self.say(
                "This way of choosing pairs gave up before the best boundary was reached.",
                "这种选点对的规则放弃了，还没有找到最好的决策边界。",
            ),
            StopReason::Precision => self.say(
                "The best boundary here would be too fine for a computer's numbers, so there is no answer to show.",
                "这里最好的决策边界过于精细，超出了计算机的精度，所以没有答案可以显示。",
            ),
        }
    }

    fn start(self, run: &Run) -> String {
        if run.alpha().iter().all(|&alpha| alpha == 0.0) {
            return self.say(
                "No point has any weight yet, so there is no boundary; each step will shift weight onto two points.",
                "所有点都还没有权重，所以还没有决策边界；每一步会调整两个点的权重。",
            );
        }
        let state = self.shortfall(run);
        self.say(
            &format!("SMO goes on from the weights it had; {state}."),
            &format!("SMO 从已有的权重继续；{state}。"),
        )
    }

    /// What led to the iterate on screen.
    fn event(self, run: &Run) -> Option<String> {
        let Some(step) = run.record() else {
            return Some(match run.jumped()?.0 {
                JumpKind::Condensed => {
                    self.say("Many old steps are shown as one", "许多较早的步骤合并成了一步")
                }
                _ => self.say("Solve moved many weights at once", "“求解”一次调整了许多权重"),
            });
        };
        let [i, j] = step.update.pair.map(|k| k + 1);
        let why = match step.reason {
            Reason::SecondOrder => self.say(
                &format!("because {i} pulls hardest on the boundary and gains most with {j}"),
                &format!("因为点 {i} 对决策边界拉得最紧，而它与点 {j} 搭档收益最大"),
            ),
            Reason::MaxViolating => self.say(
                "because they disagree most about where the boundary belongs",
                "因为它们对决策边界该在哪里分歧最大",
            ),
            Reason::PlattLargestStep | Reason::PlattFreeScan | Reason::PlattFullScan => self.say(
                &format!("because {j} is the next point with the wrong weight and {i} can move with it"),
                &format!("因为点 {j} 是下一个权重不对的点，而点 {i} 能与它一起调整"),
            ),
            Reason::Random => self.say(
                &format!("because {i} has the wrong weight and {j} was drawn at random"),
                &format!("因为点 {i} 的权重不对，点 {j} 则是随机抽到的"),
            ),
            Reason::Hand => self.say("because they were picked by hand", "因为它们是手动选中的"),
        };
        Some(self.say(
            &format!("Points {i} and {j} trade weight, {why}"),
            &format!("点 {i} 与点 {j} 一起调整权重，{why}"),
        ))
    }

    /// Why the iterate on screen is not yet the best.
    fn shortfall(self, run: &Run) -> String {
        let tally = run.tally();
        if run.is_flat() {
            self.say("the weights cancel, so there is no boundary yet", "权重互相抵消，还没有决策边界")
        } else if tally.short > 0 && tally.short_beyond == 0 {
            let points = self.points(tally.short, "lies", "lie");
            self.say(
                &format!("the band is still too wide, as {points} inside it"),
                &format!("间隔还太宽，有 {points}落在里面"),
            )
        } else if tally.short > 0 {
            let points = self.points(tally.short, "is", "are");
            self.say(
                &format!("{points} still inside the band or on the wrong side of it"),
                &format!("还有 {points}落在间隔里或错误的一侧"),
            )
        } else if tally.idle > 0 {
            let points = self.points(tally.idle, "carries", "carry");
            self.say(
                &format!("the band can still widen, as {points} weight without touching it"),
                &format!("间隔还能加宽，有 {points}没碰到它却带着权重"),
            )
        } else {
            self.say("only the last digits are still off", "只剩末几位数字还有误差")
        }
    }

    fn optimal(self, run: &Run) -> String {
        let (wrong, is_linear) = (run.tally().wrong, run.problem().kernel() == Kernel::Linear);
        let boundary =
            if is_linear { self.say("line", "直线") } else { self.say("boundary", "决策边界") };
        let errors = match wrong {
            0 => self.say("every point is on its own side", "每个点都在己方一侧"),
            _ => self.points(wrong, "is", "are") + &self.say(" misclassified", "被误分类"),
        };
        if run.is_flat() && is_linear {
            self.say(
                "No line helps here: the best is to give every point the same class, so a kernel is needed.",
                "任何直线在这里都无济于事：最优解是把所有点归为同一类，所以需要核函数。",
            )
        } else if run.is_flat() {
            self.say(
                "No boundary of this kernel helps here: the best is to give every point the same class.",
                "这个核的任何决策边界在这里都无济于事：最优解是把所有点归为同一类。",
            )
        } else if run.problem().c().is_infinite() {
            self.say(
                "This is the widest band that parts the classes; optimal on these points need not mean good on new ones.",
                "这是能分开两类的最宽间隔；对这些点最优，不等于对新的点也好。",
            )
        } else {
            self.say(
                &format!("Optimal means the best {boundary} for this C, not that it is a good model; here {errors}."),
                &format!("“已最优”是指在这个 C 下最好的{boundary}，并不代表模型就好；这里{errors}。"),
            )
        }
    }
}
