//! What the panels ask for.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::pointer::Xy;
use super::{Lab, given, typed};
use crate::explain::{
    Account, Derivation, Given, Iterate, Language, Notation, Verdict, check, decimal, matrices,
};
use crate::qp::Form;
use crate::{Kkt, PointState, Rule, Status, Stuck};

#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum SortKey {
    Point,
    X1,
    X2,
    Y,
    Alpha,
    Margin,
    Slack,
    Kkt,
}

#[derive(Serialize, Tsify)]
pub struct Row {
    point: usize,
    at: [f64; 2],
    y: i8,
    alpha: String,
    margin: String,
    slack: String,
    /// Absent, as the three numbers are empty, for a point outside the pair of classes being stepped.
    kkt: Option<Kkt>,
}

/// The table's order, kept while the iterate stays the same.
#[derive(Default)]
pub(super) struct Sorted {
    of: Option<(u32, SortKey, bool)>,
    order: Vec<(f64, usize)>,
}

#[derive(Serialize, Tsify)]
pub struct Partner {
    point: usize,
    gain: String,
}

#[derive(Deserialize, Tsify)]
pub struct Typed([String; 5]);

/// Why a pair cannot move, or else the marks for the numbers typed for it.
#[derive(Serialize, Tsify)]
pub struct Trial {
    stuck: Option<Stuck>,
    verdicts: Vec<Verdict>,
    /// What is needed to work the step out, for i and for j.
    given: Vec<Given>,
}

#[derive(Serialize, Tsify)]
pub struct Finish {
    rule: Rule,
    steps: usize,
    state: Status,
}

#[wasm_bindgen]
impl Lab {
    pub fn account(&self, fractions: bool, language: Ts<Language>) -> Option<Ts<Account>> {
        let run = self.session.run();
        Account::new(run, run.position(), fractions, Notation::Tex, given(language)).as_ref().map(typed)
    }

    /// With `mid_step`, the values are those from before the step on screen, which is still being told.
    pub fn derivation(&self, fractions: bool, probe: Ts<Xy>, mid_step: bool) -> Ts<Derivation> {
        let before = mid_step.then(|| self.session.run().before_step());
        let run = before.as_ref().unwrap_or(self.session.run());
        typed(&Derivation::new(&Iterate::new(run, fractions), given(probe).0))
    }

    pub fn row(&self, point: usize, fractions: bool) -> Option<Ts<Row>> {
        let run = self.session.run();
        let &y = run.problem().y().get(point)?;
        let [alpha, margin, slack] = Iterate::new(run, fractions).point(point);
        Some(typed(&Row {
            point,
            at: run.problem().point(point),
            y,
            alpha,
            margin,
            slack,
            kkt: run.row(point).map(|state| state.kkt),
        }))
    }

    /// The points in rows `first` to `first + count` of the table.
    pub fn sorted(&mut self, key: Ts<SortKey>, descending: bool, first: usize, count: usize) -> Vec<usize> {
        let (run, key) = (self.session.run(), given(key));
        let Sorted { of, order } = &mut self.sorted;
        if of.replace((self.session.revision(), key, descending)) != *of {
            let of_state = |k: usize, pick: fn(PointState) -> f64| run.row(k).map_or(f64::NEG_INFINITY, pick);
            let value = |k: usize| match key {
                SortKey::Point => k as f64,
                SortKey::X1 => run.problem().x1()[k],
                SortKey::X2 => run.problem().x2()[k],
                SortKey::Y => run.problem().y()[k].into(),
                SortKey::Alpha => of_state(k, |state| state.alpha),
                SortKey::Margin => of_state(k, |state| state.margin),
                SortKey::Slack => of_state(k, |state| state.slack),
                SortKey::Kkt => of_state(k, |state| (state.kkt as u8).into()),
            };
            *order = (0..run.problem().len())
                .map(|k| (if descending { -value(k) } else { value(k) }, k))
                .collect();
        }
        // Only the rows on show are put in order.
        let compare = |a: &(f64, usize), b: &(f64, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        if first >= order.len() {
            return Vec::new();
        }
        order.select_nth_unstable_by(first, compare);
        let rest = &mut order[first..];
        let count = count.min(rest.len());
        rest.select_nth_unstable_by(count.max(1) - 1, compare);
        rest[..count].sort_unstable_by(compare);
        rest[..count].iter().map(|&(_, k)| k).collect()
    }

    /// The best few partners for a first point.
    pub fn partners(&self, first: usize) -> Vec<Ts<Partner>> {
        let best = self.session.run().partners(first).into_iter().take(5);
        best.map(|(point, gain)| typed(&Partner { point, gain: decimal(gain, 3) })).collect()
    }

    pub fn trial(&self, i: usize, j: usize, answers: Ts<Typed>) -> Ts<Trial> {
        let run = self.session.run();
        let update = run.preview([i, j]);
        let verdicts = update
            .as_ref()
            .map_or(Vec::new(), |update| check(update, run.noise(), &given(answers).0).to_vec());
        let given = update.iter().flat_map(|update| Given::for_step(run, update)).collect();
        typed(&Trial { stuck: update.err(), verdicts, given })
    }

    /// Runs the race of the rules for about a millisecond, and says whether there is more to run.
    #[wasm_bindgen(js_name = advanceRace)]
    pub fn advance_race(&mut self) -> bool {
        self.stage.race(self.session.run()).advance()
    }

    pub fn race(&mut self) -> Vec<Ts<Finish>> {
        let laps = self.stage.race(self.session.run()).laps().iter();
        laps.map(|lap| typed(&Finish { rule: lap.rule, steps: lap.steps, state: lap.status })).collect()
    }

    pub fn matrices(&self, form: Ts<Form>) -> Vec<String> {
        matrices(self.session.run().dual(), given(form))
    }
}

/// Marks a typed number: an integer or a fraction exactly, and a decimal to the digits typed.
#[wasm_bindgen]
pub fn mark(text: &str, truth: f64) -> Ts<Verdict> {
    typed(&crate::explain::mark(text, truth))
}
