//! The translation table for figures, steps and worksheets. A row without both languages does not compile.

use serde::Deserialize;

/// The languages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Language {
    /// English
    #[default]
    En,
    /// Simplified Chinese
    Zh,
}

impl Language {
    /// A word or sentence.
    pub fn say(self, word: Word) -> &'static str {
        word.row()[self as usize]
    }

    /// This language's one of two texts, for a figure's labels, which live beside their view.
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::En => english,
            Self::Zh => chinese,
        }
    }

    /// A sentence with `{0}`, `{1}` and so on filled in.
    pub fn fill(self, word: Word, values: &[&str]) -> String {
        let fill = |text: String, (slot, value): (usize, &&str)| text.replace(&format!("{{{slot}}}"), value);
        values.iter().enumerate().fold(self.say(word).to_owned(), fill)
    }
}

macro_rules! words {
    ($($word:ident: $en:literal, $zh:literal;)*) => {
        /// A row of the table.
        #[derive(Clone, Copy, Debug)]
        pub enum Word {
            $(#[doc = $en] $word,)*
        }

        impl Word {
            #[cfg(test)]
            const ALL: &[Self] = &[$(Self::$word),*];

            fn row(self) -> [&'static str; 2] {
                match self {
                    $(Self::$word => [$en, $zh],)*
                }
            }
        }
    };
}

words! {
    StepTitle: "Step {0}: points {1} and {2}", "第 {0} 步：点 {1} 与点 {2}";
    Choose: "Choose", "选择";
    Bound: "Bound", "定界";
    Optimise: "Optimise", "优化";
    Clip: "Clip", "剪辑";
    UpdateBias: "Update b", "更新 b";
    WhySecondOrder: "Of the points whose yα can rise, point {0} has the lowest error E = {2}, which is signed: lowest means most negative. Point {1} promises the most gain with it.",
        "在 yα 还能增大的点中，点 {0} 的误差 E = {2} 最小（E 带符号，比的不是绝对值）；点 {1} 与它配对的预期增量最大。";
    WhyMaxViolating: "Of the pairs that can move, points {0} and {1} have the most different errors.",
        "在所有能移动的点对中，点 {0} 与点 {1} 的误差相差最大。";
    WhyPlattLargest: "Point {1} is the next KKT violator in the sweep, and point {0} is the free point (0 < α < C) whose error differs most.",
        "点 {1} 是遍历中下一个违反 KKT 条件的点，点 {0} 是误差与它相差最大的自由点（0 < α < C）。";
    WhyPlattFree: "Point {1} is the next KKT violator. Its best partner could not move, and a scan of the free points (0 < α < C) found point {0}.",
        "点 {1} 是下一个违反 KKT 条件的点。首选的搭档无法移动，于是遍历自由点（0 < α < C），找到了点 {0}。";
    WhyPlattFull: "Point {1} is the next KKT violator. No free point (0 < α < C) could move with it, and a scan of all points found point {0}.",
        "点 {1} 是下一个违反 KKT 条件的点。没有自由点（0 < α < C）能与它配对，于是遍历所有点，找到了点 {0}。";
    WhyRandom: "Point {0} is the next KKT violator in the sweep, and point {1} was drawn at random.",
        "点 {0} 是遍历中下一个违反 KKT 条件的点，点 {1} 是随机抽取的。";
    WhyHand: "Points {0} and {1} were picked by hand.", "点 {0} 与点 {1} 是手动选择的。";
    SameLabels: "The labels agree, so one α rises as the other falls.", "两点同类，所以一个 α 增大，另一个就等量减小。";
    OppositeLabels: "The labels differ, so both α rise or fall together.", "两点异类，所以两个 α 同增同减。";
    SameSides: "Both pull the fit the same way, so one multiplier rises as the other falls.", "两个乘子朝同一方向拉拟合曲线，所以一个增大，另一个就等量减小。";
    OppositeSides: "One pulls the fit up and one down, so both multipliers rise or fall together.", "一个向上拉，一个向下拉，所以两个乘子同增同减。";
    FixedTotal: "The α add up to νn, so one rises as the other falls.", "所有 α 之和固定为 νn，所以一个增大，另一个就等量减小。";
    TwoMultipliers: " A point at height z has two multipliers: α, with y = +1, pulls the fit up towards t = z − ε, and α*, with y = −1, pulls it down towards t = z + ε.",
        "高度为 z 的点有两个乘子：α（y = +1）把拟合曲线向上拉向 t = z − ε，α*（y = −1）把它向下拉向 t = z + ε。";
    ItsMargin: "its margin", "间隔边界";
    TubeEdge: "the tube's edge", "管道边缘";
    TheBoundary: "the boundary", "决策边界";
    Parabola: "Along that line the dual is a parabola; go to its top.", "沿这条线，对偶目标是一条抛物线，取它的顶点。";
    NoCurvature: "With η = 0 the dual is a straight line, so its best point is an end.", "η = 0 时对偶目标是一条直线，最优点在端点上。";
    NotClipped: "The top lies within [L, H], so nothing is clipped.", "顶点在 [L, H] 之内，无需剪辑。";
    ClippedHigh: "The dual still rises at H, so the move stops there.", "到 H 处对偶目标仍在上升，所以剪辑到 H。";
    ClippedLow: "The dual still rises at L, so the move stops there.", "到 L 处对偶目标仍在上升，所以剪辑到 L。";
    BiasFromI: "The α of point {0} is free (strictly between its bounds), so b puts that point on {3}.", "点 {0} 的 α 是自由的（严格介于上下界之间），所以取 b 使该点落在{3}上。";
    BiasFromJ: "The α of point {1} is free (strictly between its bounds), so b puts that point on {3}.", "点 {1} 的 α 是自由的（严格介于上下界之间），所以取 b 使该点落在{3}上。";
    BiasBetween: "Both α are at a bound, so b is taken halfway between the two candidates.", "两个 α 都取到了下界或上界，所以 b 取两个候选值的中点。";
    BiasSettled: "SMO ends here, and all the points together settle on b = {0}.", "SMO 到此结束，综合所有点后取 b = {0}。";
    Worksheet: "SMO by hand", "手算 SMO";
    AnswerKey: "Answer key", "参考答案";
    Task: "For each step, work out the quantities named and fill in the blanks.", "对每一步，算出所列各量并填空。";
    StartFrom: "Start from the multipliers in the table and the b below.", "从表中的乘子和下面的 b 开始。";
    Heights: "Each point has two multipliers. The plain one has y = +1, and the starred one has y = -1.", "每个点有两个乘子：不带星号的 y = +1，带星号的 y = -1。";
    Truncated: "Only the first {0} steps are listed.", "只列出前 {0} 步。";

    Positive: "class +1", "正类 +1";
    Negative: "class −1", "负类 −1";
    FreeVector: "support vector", "支持向量";
    BoundVector: "at α = C", "α = C";
    Old: "old", "原值";
    New: "new", "新值";
    Unclipped: "unclipped", "未剪辑";
    Gain: "gain in the dual", "对偶目标的增量";
    GainOf: "gain {0}", "增量 {0}";
    Primal: "primal", "原始目标";
    PrimalBound: "primal bound", "原始目标上界";
    Dual: "dual", "对偶目标";
    Steps: "step", "步数";
    Gap: "duality gap", "对偶间隙";
    Jump: "jump", "跳跃";
    HullsMeet: "the hulls meet here", "凸包在此相交";
    Clash: "these points cannot be parted", "这些点无法分开";
    NoPair: "no pair step here", "此处不是 SMO 的单步迭代";
    LinearOnly: "w can be drawn under the linear kernel only", "只有线性核才能画出 w";
    SecondOrder: "second order", "二阶选择";
    MaxViolating: "maximal violating pair", "最大违反对";
    Platt: "Platt", "Platt 启发式";
    Simplified: "simplified", "简化随机";
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_languages_fill_the_same_slots() {
        for word in Word::ALL {
            let [en, zh] =
                word.row().map(|text| ["{0}", "{1}", "{2}", "{3}"].map(|slot| text.contains(slot)));
            assert_eq!(en, zh, "{word:?}");
        }
    }
}
