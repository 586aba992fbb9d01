use serde::Serialize;

use super::Iterate;
use super::equation::{Expr, Symbol, number};
use super::family::Family;
use super::value::{Notation, Value, kernel_value, tuple};
use crate::{FeatureMap, Kernel, Kkt, PointState, Task};

/// The most terms that a sum is written out with.
const MAX_TERMS: usize = 5;

/// LaTeX in pieces, between which a line may break.
pub(super) type Line = Vec<String>;

/// The derivation's equations, with their values for the iterate on screen if it has classes.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[allow(missing_docs, reason = "each is named for its equation")]
pub struct Derivation {
    pub objective: Vec<String>,
    pub constraint: Vec<String>,
    pub lagrangian: Vec<String>,
    pub duality: Vec<String>,
    pub weights: Vec<String>,
    pub balance: Vec<String>,
    pub dual: Vec<String>,
    pub minimised: Vec<String>,
    pub decision: Vec<String>,
    pub outside: Vec<String>,
    pub on_margin: Vec<String>,
    pub at_c: Vec<String>,
    pub violating: Vec<String>,
    pub pair: Vec<String>,
    pub soft: Vec<String>,
    pub kernel: Vec<String>,
    pub family: Family,
    /// The point with the least y·f(x), which `constraint` is about.
    pub tightest: Option<usize>,
}

/// `name = numbers = value`, without the middle if there is none.
pub(super) fn line(name: &str, numbers: Option<Expr>, value: Value) -> Line {
    let formula = numbers.clone().unwrap_or(number(value)).giving(name.into(), value, Notation::Tex);
    let middle = numbers.map(|_| format!("= {}", formula.substituted));
    [Some(formula.name), middle, Some(format!("{} {}", formula.relation, formula.value))]
        .into_iter()
        .flatten()
        .collect()
}

impl Derivation {
    /// `probe` is the place at which f is written out.
    pub fn new(now: &Iterate, probe: [f64; 2]) -> Self {
        let (run, dual, standing) = (now.run, now.run.dual(), now.run.standing());
        let probe = run.seen(probe);
        let support: Vec<usize> = (0..dual.len()).filter(|&k| run.alpha()[k] > 0.0).collect();
        let few = support.len() <= MAX_TERMS;
        let linear = dual.kernel() == Kernel::Linear;
        let (feature, inner) =
            if linear { ("x_i", "\\,x_i{\\cdot}x_j") } else { ("\\varphi(x_i)", "K(x_i,x_j)") };
        let points: Vec<_> = (0..dual.len()).map(|k| run.point(k)).collect();
        let tightest = (0..points.len()).min_by(|&a, &b| points[a].margin.total_cmp(&points[b].margin));
        // The cases go by α, so a point that touches the margin with α = 0 is in the first.
        let case = |point: &PointState| match point.kkt {
            Kkt::OnMargin if point.alpha == 0.0 => Kkt::Outside,
            kkt => kkt,
        };
        let count = |condition: &str, kkt: Kkt| {
            let count = points.iter().filter(|point| case(point) == kkt).count();
            vec![format!("\\#\\{{{condition}\\}}"), format!("= {count}")]
        };
        let squares = now
            .w()
            .map(|[a, b]| number(Value::given(0.5, true)) * (number(a) * number(a) + number(b) * number(b)));
        let (energy, mass) = (|| number(now.energy()), || number(now.mass(0)));

        let mut weights = vec![format!("w = \\sum_i \\alpha_i y_i {feature}")];
        if let Some(w) = now.w() {
            weights.extend(support.iter().filter(|_| few).enumerate().map(|(place, &k)| {
                let sign =
                    [["= -", "= "], ["{}-", "{}+"]][usize::from(place > 0)][usize::from(now.y(k) > 0.0)];
                format!(
                    "{sign}{}\\,{}",
                    now.alpha(k).tex(),
                    tuple(dual.point(k).map(|x| Value::from(x).write(Notation::Tex, 8)))
                )
            }));
            weights.push(format!("= {}", tuple(w.map(Value::tex))));
        } else {
            weights.push(format!(",\\quad \\|w\\| = {}", Value::from(standing.norm_squared.sqrt()).tex()));
        }

        let at_probe = |k: usize| kernel_value(dual.kernel(), dual.point(k), probe);
        let sum = run.noise().f(run.terms(probe).iter().map(|&(_, term)| term).sum());
        let terms = support.iter().map(|&k| number(now.alpha(k)) * number(now.y(k)) * number(at_probe(k)));
        let terms: Vec<Expr> = if few { terms.collect() } else { vec![number(sum)] };
        let place = tuple(probe.map(|x| Value::from(x).tex()));
        let product = if linear { "\\,x_i{\\cdot}x" } else { "K(x_i,x)" };
        let f = Value::from(run.noise().f(sum + standing.b));
        let decision = line(
            &format!("f{place} = \\sum_i \\alpha_i y_i {product} + b"),
            terms.into_iter().chain([number(now.b())]).reduce(|sum, term| sum + term),
            f,
        );

        let [i, j] = run.record().map_or([0, dual.len().max(1) - 1], |step| step.update.pair);
        let pair =
            run.record().map_or(vec!["y_i\\Delta\\alpha_i + y_j\\Delta\\alpha_j = 0".into()], |step| {
                let change = |side: usize| step.update.new_alpha[side] - step.update.old_alpha[side];
                let signed = |side: usize| number(f64::from(step.update.y[side])) * number(change(side));
                let symbol = |letter, k| Symbol::of_variable(letter, dual, k).write(Notation::Tex);
                let name = [i, j].map(|k| format!("{}\\Delta{}", symbol("y", k), symbol("α", k))).join(" + ");
                line(&name, Some(signed(0) + signed(1)), 0.0.into())
            });
        let kernel = if dual.is_empty() {
            Vec::new()
        } else {
            let [p, q] = [i, j].map(|k| dual.row(k));
            let name =
                format!("K(x_{{{}}},x_{{{}}}) = {}", p + 1, q + 1, kernel_tex(dual.kernel(), Some([p, q])));
            line(&name, None, kernel_value(dual.kernel(), dual.point(i), dual.point(j)).into())
        };

        let is_weighted = dual.upper().iter().any(|&upper| upper != dual.c());
        let slack = now.sum(|k| points[k].slack);
        let soft = match standing.primal_objective.filter(|_| dual.c().is_finite()) {
            Some(primal) if is_weighted => {
                let numbers = energy() + number(now.sum(|k| dual.upper()[k] * points[k].slack));
                line("\\tfrac12\\|w\\|^2 + \\sum_i C_{y_i}\\xi_i", Some(numbers), primal.into())
            }
            Some(primal) => {
                let numbers = energy() + number(now.given(dual.c())) * number(slack);
                line("\\tfrac12\\|w\\|^2 + C\\sum_i \\xi_i", Some(numbers), primal.into())
            }
            None => line("C = \\infty,\\quad \\sum_i \\xi_i", None, slack),
        };
        let primal = Value::from(standing.primal_objective.unwrap_or(f64::INFINITY));
        let double_sum = format!("\\tfrac12\\sum_i\\sum_j \\alpha_i\\alpha_j y_i y_j {inner}");
        let lines = Self {
            objective: line("\\tfrac12\\|w\\|^2", squares, now.energy()),
            constraint: tightest.map_or(Vec::new(), |k| {
                line(
                    &format!("\\min_i\\, y_i f(x_i) = y_{{{0}}} f(x_{{{0}}})", dual.row(k) + 1),
                    None,
                    now.margin(k),
                )
            }),
            lagrangian: line(
                "L = \\tfrac12\\|w\\|^2 - \\sum_i \\alpha_i\\,(y_i f(x_i) - 1)",
                Some(energy() - number(now.sum(|k| points[k].alpha * (points[k].margin - 1.0)))),
                now.dual(1),
            ),
            duality: vec![
                Value::from(standing.dual_objective).tex(),
                "\\le \\max_{\\alpha}\\min_{w,b} L".into(),
                "= \\min_{w,b}\\max_{\\alpha} L".into(),
                format!("\\le {}", primal.tex()),
            ],
            weights,
            balance: line(
                "\\sum_i \\alpha_i y_i",
                Some(number(now.mass(1)) - number(now.mass(-1))),
                0.0.into(),
            ),
            dual: line(&format!("\\sum_i \\alpha_i - {double_sum}"), Some(mass() - energy()), now.dual(1)),
            minimised: line(
                &format!("{double_sum} - \\sum_i \\alpha_i"),
                Some(energy() - mass()),
                now.dual(-1),
            ),
            decision,
            outside: count("\\alpha_i = 0,\\ y_i f(x_i) \\ge 1", Kkt::Outside),
            on_margin: count("0 < \\alpha_i < C,\\ y_i f(x_i) = 1", Kkt::OnMargin),
            at_c: count("\\alpha_i = C,\\ y_i f(x_i) \\le 1", Kkt::AtC),
            violating: count("\\neg\\,\\mathrm{KKT}", Kkt::Violating),
            pair,
            soft,
            kernel,
            family: Family::new(now, probe[0], f),
            tightest: tightest.map(|k| dual.row(k)),
        };
        if matches!(run.problem().task(), Task::Classify { .. }) { lines } else { lines.in_symbols(product) }
    }

    /// Without the values that belong to classes alone.
    fn in_symbols(mut self, product: &str) -> Self {
        self.constraint = vec!["\\min_i\\, y_i f(x_i)".into()];
        self.duality = vec!["\\max_{\\alpha}\\min_{w,b} L = \\min_{w,b}\\max_{\\alpha} L".into()];
        self.decision = vec![format!("f(x) = \\sum_i \\alpha_i y_i {product} + b")];
        let Self { objective, lagrangian, weights, balance, dual, minimised, soft, .. } = &mut self;
        [objective, lagrangian, weights, balance, dual, minimised, soft]
            .into_iter()
            .for_each(|line| line.truncate(1));
        let Self { outside, on_margin, at_c, violating, .. } = &mut self;
        [outside, on_margin, at_c, violating].into_iter().for_each(|line| line.truncate(1));
        Self { tightest: None, ..self }
    }
}

/// The kernel's formula on two points, or else on `x` and `z`.
pub(super) fn kernel_tex(kernel: Kernel, points: Option<[usize; 2]>) -> String {
    let [x, z] = points.map_or(["x".into(), "z".into()], |points| points.map(|k| format!("x_{{{}}}", k + 1)));
    let tex = |value: f64| Value::from(value).write(Notation::Tex, 15);
    match kernel {
        Kernel::Linear => format!("{x}{{\\cdot}}{z}"),
        Kernel::Polynomial { gamma, degree, coef0 } => {
            format!("({}\\,{x}{{\\cdot}}{z} + {})^{{{degree}}}", tex(gamma), tex(coef0))
        }
        Kernel::Rbf { gamma } => format!("\\exp(-{}\\,\\|{x} - {z}\\|^2)", tex(gamma)),
        Kernel::Map { map } => match map {
            FeatureMap::Paraboloid => format!("{x}{{\\cdot}}{z} + \\|{x}\\|^2\\|{z}\\|^2"),
            FeatureMap::Saddle => format!("{x}{{\\cdot}}{z} + {x}^{{(1)}}{x}^{{(2)}}{z}^{{(1)}}{z}^{{(2)}}"),
            FeatureMap::Cone => format!("({x}{{\\cdot}}{z})^2"),
        },
    }
}
