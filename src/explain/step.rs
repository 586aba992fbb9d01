use serde::Serialize;

use super::equation::{Beat, Expr, Formula, Symbol, number, star};
use super::value::{DIGITS, Notation, Style, Value, kernel_value};
use super::words::{Language, Word};
use crate::session::Run;
use crate::solver::exact::Fraction;
use crate::{AtBound, PairUpdate, Reason, Task};

/// The most support vectors for which f(x) is written out term by term.
const MAX_TERMS: usize = 2;

/// One beat of a step.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Passage {
    /// Which.
    pub beat: Beat,
    /// Its name.
    pub title: String,
    /// What happens in it, in a sentence.
    pub remark: String,
    /// Its equations.
    pub formulas: Vec<Formula>,
}

/// A pair step told in full, from its record.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Account {
    /// The step's number and pair.
    pub title: String,
    /// The five beats.
    pub passages: Vec<Passage>,
    /// After the last step, the certificate's b, if it differs from the pair's own.
    pub closing: Option<String>,
}

impl Account {
    /// The step that arrives at `position`, unless that is the start or a jump.
    pub fn new(
        run: &Run,
        position: usize,
        fractions: bool,
        notation: Notation,
        language: Language,
    ) -> Option<Self> {
        let step = run.log()[..position].last()?.pair()?;
        let (dual, task, noise) = (run.dual(), run.problem().task(), run.noise_at(position));
        let update = &noise.update(&step.update);
        let [before, after] =
            [position - 1, position].map(|at| fractions.then(|| run.exact_at(at)).flatten());
        let before = before.as_ref().filter(|_| after.is_some()).map(|step| &step.iterate);
        let exact = after.as_ref().and_then(|step| step.update.as_ref());
        let style = Style { fractions: fractions && run.has_fractions() };
        let value = |float: f64, pick: &dyn Fn(&PairUpdate<Fraction>) -> Option<&Fraction>| {
            style.value(float, exact.and_then(pick).cloned())
        };

        let [i, j] = update.pair;
        let own = |letter, side: usize| Symbol::of_variable(letter, dual, update.pair[side]);
        let plain = |letter| Symbol::of(letter, &[]);
        let y = |side| own("y", side).is(f64::from(update.y[side]));
        let old = |side| own("α", side).is(value(update.old_alpha[side], &|e| Some(&e.old_alpha[side])));
        let new = |side| {
            own("α", side).marked("new").is(value(update.new_alpha[side], &|e| Some(&e.new_alpha[side])))
        };
        let error = |side| own("E", side).is(value(update.errors[side], &|e| Some(&e.errors[side])));
        let candidate =
            |side| own("b", side).is(value(update.b_candidates[side], &|e| Some(&e.b_candidates[side])));
        let kernel = |p: usize, q: usize| {
            let float = kernel_value(dual.kernel(), dual.point(p), dual.point(q));
            Symbol::of("K", &[dual.row(p), dual.row(q)])
                .is(style.value(float, before.map(|exact| exact.kernel(p, q))))
        };
        let b = || plain("b").is(value(update.old_b, &|e| Some(&e.old_b)));
        let is_weighted = update.pair.iter().any(|&k| dual.upper()[k] != dual.c());
        let c = |side: usize| match task {
            Task::OneClass { .. } => number(1.0),
            _ if is_weighted => own("C", side).is(style.value(dual.upper()[update.pair[side]], None)),
            _ => plain("C").is(Value::given(dual.c(), style.fractions)),
        };
        let eta = || plain("η").is(value(update.eta, &|e| Some(&e.eta)));
        let low = || plain("L").is(value(update.low, &|e| Some(&e.low)));
        let high = || plain("H").is(value(update.high.unwrap_or(f64::INFINITY), &|e| e.high.as_ref()));
        let unclipped = update
            .unclipped
            .map(|float| own("α", 1).marked("unc").is(value(float, &|e| e.unclipped.as_ref())));
        let equation = |left: Expr, right: Expr| left.equals(&right, notation);
        let names = update.pair.map(|k| format!("{}{}", dual.row(k) + 1, star(dual, k)));
        let (error_is, edge, same, opposite) = match task {
            Task::Classify { .. } => ("f(x) − y", Word::ItsMargin, Word::SameLabels, Word::OppositeLabels),
            Task::Regress { .. } => ("f(x) − t", Word::TubeEdge, Word::SameSides, Word::OppositeSides),
            Task::OneClass { .. } => ("f(x)", Word::TheBoundary, Word::FixedTotal, Word::FixedTotal),
        };
        let say = |word: Word| language.fill(word, &[&names[0], &names[1], error_is, language.say(edge)]);

        let alpha = run.alpha_at(position - 1);
        let support: Vec<_> =
            (0..alpha.len()).filter(|&k| noise.alpha(alpha[k]) > 0.0).take(MAX_TERMS + 1).collect();
        let f = |side: usize| {
            if support.len() > MAX_TERMS {
                let k = update.pair[side];
                let sum = exact.zip(before).map(|(update, before)| &update.errors[side] + &before.target[k]);
                return Symbol::of("f", &[dual.row(k)])
                    .is(style.value(noise.f(update.errors[side] + dual.target()[k]), sum));
            }
            let terms = support.iter().map(|&k| {
                let alpha = Symbol::of_variable("α", dual, k)
                    .is(style.value(alpha[k], before.map(|exact| exact.alpha[k].clone())));
                alpha
                    * Symbol::of_variable("y", dual, k).is(f64::from(dual.y()[k]))
                    * kernel(k, update.pair[side])
            });
            terms.chain([b()]).reduce(|sum, term| sum + term).expect("b is a term")
        };
        let target =
            |side: usize| own("t", side).is(style.value(noise.f(dual.target()[update.pair[side]]), None));
        let mut choose = Vec::new();
        let mut choose_remark = say(reason(step.reason));
        if let Task::Regress { epsilon } = *task {
            choose.extend([0, 1].map(|side| {
                let point = dual.row(update.pair[side]);
                let height =
                    Symbol::of("z", &[point]).is(Value::given(run.problem().x2()[point], style.fractions));
                let epsilon = plain("ε").is(Value::given(epsilon, style.fractions));
                equation(target(side), if update.y[side] > 0 { height - epsilon } else { height + epsilon })
            }));
            choose_remark += language.say(Word::TwoMultipliers);
        }
        choose.extend([0, 1].map(|side| match task {
            Task::Classify { .. } => equation(error(side), f(side) - y(side)),
            Task::Regress { .. } => equation(error(side), f(side) - target(side)),
            Task::OneClass { .. } => equation(error(side), f(side)),
        }));

        let (bound_word, least, most) = if update.y[0] == update.y[1] {
            (same, old(0) + old(1) - c(0), old(0) + old(1))
        } else {
            (opposite, old(1) - old(0), c(0) + old(1) - old(0))
        };
        let bound = vec![equation(low(), number(0.0).max(least)), equation(high(), c(1).min(most))];

        let mut optimise = vec![equation(eta(), kernel(i, i) + kernel(j, j) - number(2.0) * kernel(i, j))];
        optimise.extend(
            unclipped.clone().map(|left| equation(left, old(1) + y(1) * (error(0) - error(1)) / eta())),
        );

        let rose = update.new_alpha[1] > update.old_alpha[1];
        let clipped = unclipped.map_or(if rose { high() } else { low() }, |free| high().min(low().max(free)));
        let clip =
            vec![equation(new(1), clipped), equation(new(0), old(0) + y(0) * y(1) * (old(1) - new(1)))];
        let clip_word = match (update.clipped, rose) {
            (false, _) => Word::NotClipped,
            (true, true) => Word::ClippedHigh,
            (true, false) => Word::ClippedLow,
        };

        let moved =
            |by: usize, side: usize| y(by) * (new(by) - old(by)) * kernel(update.pair[by], update.pair[side]);
        let level = |side: usize| b() - error(side) - moved(0, side) - moved(1, side);
        let new_b = plain("b").marked("new").is(value(update.b, &|e| Some(&e.b)));
        let free = (0..2)
            .find(|&side| dual.at_bound(update.pair[side], step.update.new_alpha[side]) == AtBound::Free);
        let (bias, bias_remark) = match free {
            Some(side) => (vec![equation(new_b, level(side))], say([Word::BiasFromI, Word::BiasFromJ][side])),
            None => {
                let mean = equation(new_b, (candidate(0) + candidate(1)) / number(2.0));
                (
                    vec![equation(candidate(0), level(0)), equation(candidate(1), level(1)), mean],
                    say(Word::BiasBetween),
                )
            }
        };
        let settled = style.value(noise.f(step.after.b), after.as_ref().map(|step| step.iterate.b.clone()));
        let differs = settled.shown(DIGITS) != value(update.b, &|e| Some(&e.b)).shown(DIGITS);

        let passage = |beat, title, remark, formulas| Passage { beat, title: say(title), remark, formulas };
        let optimise_word = if update.unclipped.is_some() { Word::Parabola } else { Word::NoCurvature };
        Some(Self {
            title: language
                .fill(Word::StepTitle, &[&run.step_at(position).to_string(), &names[0], &names[1]]),
            closing: differs.then(|| language.fill(Word::BiasSettled, &[&settled.text()])),
            passages: vec![
                passage(Beat::Choose, Word::Choose, choose_remark, choose),
                passage(Beat::Bound, Word::Bound, say(bound_word), bound),
                passage(Beat::Optimise, Word::Optimise, say(optimise_word), optimise),
                passage(Beat::Clip, Word::Clip, say(clip_word), clip),
                passage(Beat::Bias, Word::UpdateBias, bias_remark, bias),
            ],
        })
    }
}

fn reason(reason: Reason) -> Word {
    match reason {
        Reason::SecondOrder => Word::WhySecondOrder,
        Reason::MaxViolating => Word::WhyMaxViolating,
        Reason::PlattLargestStep => Word::WhyPlattLargest,
        Reason::PlattFreeScan => Word::WhyPlattFree,
        Reason::PlattFullScan => Word::WhyPlattFull,
        Reason::Random => Word::WhyRandom,
        Reason::Hand => Word::WhyHand,
    }
}
