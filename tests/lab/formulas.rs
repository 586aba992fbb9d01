//! The numbers on show must satisfy the equations on show. They are read back from their LaTeX.

use smolab::data::gallery::{Example, Shape};
use smolab::explain::{Account, Derivation, Iterate, Language, Notation, Verdict, check};
use smolab::session::Session;
use smolab::{FeatureMap, Kernel, Problem, Rule};

use crate::family::{THREE, scene, tasks};
use crate::open;

/// A calculator for the LaTeX that formulas are written in.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.0.trim_start().strip_prefix(token).map(|rest| self.0 = rest).is_some()
    }

    fn until(&mut self, close: &str) -> f64 {
        let mut value = self.product();
        while !(close.is_empty() && self.0.is_empty() || !close.is_empty() && self.eat(close)) {
            value += if self.eat("+") {
                1.0
            } else if self.eat("-") {
                -1.0
            } else {
                panic!("at {}", self.0)
            } * self.product();
        }
        value
    }

    fn product(&mut self) -> f64 {
        let first = self.atom();
        if self.eat("{\\cdot}") { first * self.product() } else { first }
    }

    fn atom(&mut self) -> f64 {
        if self.eat("-") {
            -self.atom()
        } else if self.eat("(") {
            self.until(")")
        } else if self.eat("\\tfrac{") || self.eat("\\dfrac{") {
            self.until("}{") / self.until("}")
        } else if self.eat("\\min(") {
            self.until(",").min(self.until(")"))
        } else if self.eat("\\max(") {
            self.until(",").max(self.until(")"))
        } else if self.eat("\\infty") {
            f64::INFINITY
        } else {
            let (digits, rest) =
                self.0.split_at(self.0.find(|c| !" .0123456789".contains(c)).unwrap_or(self.0.len()));
            self.0 = rest;
            digits.trim().parse::<f64>().unwrap()
                * if self.eat("{\\times}10^{") { 10f64.powf(self.until("}")) } else { 1.0 }
        }
    }
}

#[track_caller]
fn assert_equal(left: &str, relation: &str, right: &str) {
    let (a, b) = (Reader(left).until(""), Reader(right).until(""));
    let share = if relation == "=" { 1e-8 } else { 1e-3 };
    assert!(
        a == b || (a - b).abs() <= share * if b == 0.0 { 1.0 } else { b.abs() },
        "{left} is {a}, not {right}"
    );
}

fn assert_every_step(mut session: Session, rule: Rule, fractions: bool) -> (usize, usize) {
    session.set_rule(rule);
    session.reset();
    let (mut clipped, mut flat) = (0, 0);
    while session.run().position() < 60 && session.play(1) == 1 && session.run().record().is_some() {
        let run = session.run();
        let account = Account::new(run, run.position(), fractions, Notation::Tex, Language::En).unwrap();
        let update = &run.record().unwrap().update;
        let formulas: Vec<_> = account.passages.iter().flat_map(|passage| &passage.formulas).collect();
        formulas
            .iter()
            .for_each(|formula| assert_equal(&formula.substituted, formula.relation, &formula.value));
        let new_j = formulas.iter().find(|formula| formula.name.contains("new")).unwrap();
        assert_equal(&new_j.value, new_j.relation, &run.alpha()[update.pair[1]].to_string());
        (clipped, flat) = (clipped + usize::from(update.clipped), flat + usize::from(update.eta == 0.0));

        let Derivation {
            objective, lagrangian, balance, dual, minimised, decision, pair, soft, family, ..
        } = Derivation::new(&Iterate::new(run, fractions), [0.7, 1.3]);
        let others = [
            family.nu,
            family.pairs,
            family.tube_primal,
            family.tube_dual,
            family.outlier_primal,
            family.outlier_total,
        ];
        for line in
            [objective, lagrangian, balance, dual, minimised, decision, pair, soft].into_iter().chain(others)
        {
            if let [_, numbers, value] = &line[..] {
                let (relation, value) = value.split_once(' ').unwrap();
                assert_equal(&numbers[2..], relation, value);
            }
        }
    }
    (clipped, flat)
}

#[test]
fn displayed_numbers_satisfy_displayed_equations() {
    let examples = [
        Example::Welcome,
        Example::Clipping,
        Example::LiHangExercise,
        Example::LiHangSoft,
        Example::Xor,
        Example::Coincident,
    ];
    let mut problems: Vec<_> = examples.map(Example::problem).to_vec();
    problems
        .extend([Shape::Overlap, Shape::Moons, Shape::Xor].map(|shape| shape.problem(16, 0.4, 2).unwrap()));
    // Far from the origin, η is a small difference of large kernel values.
    let far = |axis: &[f64]| axis.iter().map(|x| x + 3000.0).collect();
    problems.push(
        Problem::new(
            far(problems[6].x1()),
            far(problems[6].x2()),
            problems[6].y().to_vec(),
            Kernel::Linear,
            1.0,
        )
        .unwrap(),
    );
    let kernels = [Kernel::Linear, Kernel::Rbf { gamma: 0.3 }, Kernel::Map { map: FeatureMap::Paraboloid }];
    problems.extend(
        tasks().iter().flat_map(|task| kernels.map(|kernel| scene(&THREE, task.clone(), kernel, 0.7))),
    );
    let (mut clipped, mut flat) = (0, 0);
    for (problem, rule) in problems.iter().flat_map(|problem| Rule::ALL.map(|rule| (problem, rule))) {
        for fractions in [true, false] {
            let counts = assert_every_step(open(problem.clone()), rule, fractions);
            (clipped, flat) = (clipped + counts.0, flat + counts.1);
        }
    }
    assert!(clipped > 50 && flat > 0);
}

#[test]
fn fractions_are_exact_and_give_way_to_decimals() {
    let mut session = open(Example::LiHangExample.problem());
    let summary = Iterate::new(session.run(), true).summary();
    assert_eq!((summary.alpha.unwrap(), summary.w.unwrap()), ("(1/4, 0, 1/4)".into(), "(1/2, 1/2)".into()));

    // The denominators grow with every step.
    session = open(Example::LiHangExercise.problem());
    session.set_rule(Rule::MaxViolating);
    session.reset();
    let alphas: Vec<_> = (0..8)
        .map(|_| (session.step(), Iterate::new(session.run(), true).summary().alpha.unwrap()).1)
        .collect();
    assert_eq!(alphas[0], "(1, 0, 0, 1, 0)");
    assert_eq!(alphas[1], "(4/5, 0, 1/5, 1, 0)");
    assert_eq!(alphas[7], "(0.6748, 0, 0.7192, 33/50, 367/500)");
}

#[test]
fn typed_answers_are_marked() {
    // Points (2, 2) and (1, 1) with C = 1/2: η = 2, and the unclipped α is 1.
    let mut session = open(Example::Clipping.problem());
    session.reset();
    let update = session.run().trial().preview(0, 2).unwrap();
    let mark = |typed: [&str; 5]| check(&update, session.run().noise(), &typed.map(String::from));
    assert_eq!(mark(["2", "0", "0,5", "1/2", ".5"]), [Verdict::Right; 5]);
    assert_eq!(
        mark(["−2", "", "inf", "1", "a"]),
        [Verdict::WrongSign, Verdict::Blank, Verdict::Wrong, Verdict::Unclipped, Verdict::Unreadable]
    );
}
