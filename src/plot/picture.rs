//! What the plot shows of an iterate. It eases; the numbers never do.

use std::rc::Rc;

pub(super) use super::field::Field;
use super::field::{blend, bump, cell};
use super::glyph::Palette;
use super::{Camera, Xy};
use crate::{DualProblem, Model, Problem, Task};

/// With more points than this, f at a point is read off the samples, unless the bumps fall between them.
const MAX_EXACT: usize = 500;
/// The same limit for the pairs of classes that are not being stepped, on points times pairs.
const MAX_EXACT_VOTES: usize = 3_000;
/// The pairs of five classes.
const MANY_PAIRS: usize = 10;

/// One dual's f, over the plane and at the points.
#[derive(Clone)]
struct Decision {
    field: Rc<Field>,
    /// By point, or empty where the field tells it well enough.
    f: Vec<f64>,
}

/// The fields of the pairs of classes that are not being stepped. An edit leaves most of them as they were.
#[derive(Default)]
pub(super) struct Fields(Vec<(Model, Camera, Rc<Field>)>);

#[derive(Clone)]
pub(super) struct Picture {
    pub problem: Problem,
    palette: Palette,
    /// Which of the problem's duals is being stepped. All below is of that one.
    pub stepped: usize,
    /// By variable.
    pub alpha: Vec<f64>,
    pub field: Field,
    /// f by point, or empty where the field tells it well enough.
    f: Vec<f64>,
    /// With more than two classes, an entry for every dual; that of the stepped one is blank.
    others: Vec<Decision>,
    /// The field before the step on show.
    pub ghost: Option<Field>,
    /// 2/‖w‖, between classes under the linear kernel.
    pub width: Option<f64>,
}

/// The cell on which all pairs of classes are sampled, so that their votes can be counted.
pub(super) fn common_cell(problem: &Problem, camera: &Camera) -> f64 {
    let usual = cell(problem.kernel(), 1.0, camera);
    // The work goes by the pair, so many pairs take half the samples, where the bumps are wide enough.
    let is_coarse = problem.duals().len() > MANY_PAIRS && bump(problem.kernel(), camera) > 3.0 * usual;
    if is_coarse { (1.4 * usual).round() } else { usual }
}

/// f at every point, if that is affordable or the samples would miss it.
fn exact(problem: &Problem, model: &Model, field: &Field, is_affordable: bool) -> Vec<f64> {
    let is_wanted = match field {
        Field::Sampled(camera, _) | Field::Curve(camera, _) => {
            is_affordable || bump(problem.kernel(), camera) < common_cell(problem, camera)
        }
        _ => false,
    };
    if is_wanted { model.values(problem.x1(), problem.x2()) } else { Vec::new() }
}

impl Picture {
    /// The points alone.
    pub fn bare(problem: &Problem, stepped: usize) -> Self {
        Self {
            problem: problem.clone(),
            palette: Palette::of(problem),
            stepped,
            alpha: vec![0.0; problem.duals()[stepped].len()],
            field: Field::Flat,
            f: Vec::new(),
            others: Vec::new(),
            ghost: None,
            width: None,
        }
    }

    /// A trained SVM, with one model for each dual.
    pub fn of(problem: &Problem, models: &[Model], camera: &Camera) -> Self {
        let others: Vec<_> = models.iter().cloned().map(Some).collect();
        Self::new(problem, 0, &models[0], false, camera).among(&others, camera, &mut Fields::default())
    }

    /// An iterate of one dual. `is_flat` says that its w is 0, but for rounding.
    pub fn new(problem: &Problem, stepped: usize, model: &Model, is_flat: bool, camera: &Camera) -> Self {
        let (dual, alpha, w, b) = (model.dual(), model.alpha(), model.w(), model.b());
        let field = if is_flat && !dual.is_doubled() && alpha.iter().any(|&alpha| alpha > 0.0) {
            Field::Constant(b)
        } else {
            let cell = (problem.duals().len() > 1).then(|| common_cell(problem, camera));
            Field::with_cell(dual, alpha, w, b, camera, cell)
        };
        let has_band = matches!((&field, problem.task()), (Field::Plane { .. }, Task::Classify { .. }));
        Self {
            alpha: alpha.to_vec(),
            f: exact(problem, model, &field, problem.len() <= MAX_EXACT),
            field,
            width: w.filter(|_| has_band).map(|w| 2.0 / w[0].hypot(w[1])),
            ..Self::bare(problem, stepped)
        }
    }

    /// Adds the other pairs of classes, if there are any. One without a model casts no vote.
    pub fn among(mut self, models: &[Option<Model>], camera: &Camera, known: &mut Fields) -> Self {
        let (problem, earlier) = (&self.problem, std::mem::take(&mut known.0));
        let decision = |(index, model): (usize, &Option<Model>)| {
            let Some(model) = model.as_ref().filter(|_| index != self.stepped) else {
                return Decision { field: Rc::new(Field::Flat), f: Vec::new() };
            };
            let (dual, alpha, b) = (model.dual(), model.alpha(), model.b());
            let is_same = |(old, seen_by, _): &&(Model, Camera, _)| {
                seen_by == camera && old.b() == b && old.alpha() == alpha && old.dual() == dual
            };
            let field = earlier.iter().find(is_same).map_or_else(
                || {
                    Rc::new(Field::with_cell(
                        dual,
                        alpha,
                        model.w(),
                        b,
                        camera,
                        Some(common_cell(problem, camera)),
                    ))
                },
                |(.., field)| Rc::clone(field),
            );
            known.0.push((model.clone(), *camera, field.clone()));
            Decision {
                f: exact(problem, model, &field, problem.len() * models.len() <= MAX_EXACT_VOTES),
                field,
            }
        };
        if models.len() > 1 {
            self.others = models.iter().enumerate().map(decision).collect();
        }
        self
    }

    /// The dual being stepped.
    pub fn dual(&self) -> &DualProblem {
        &self.problem.duals()[self.stepped]
    }

    /// The colour and shape of a label.
    pub fn look(&self, label: i8) -> usize {
        self.palette.class(label)
    }

    /// The colour and shape of a point.
    pub fn class(&self, row: usize) -> usize {
        self.look(self.problem.y()[row])
    }

    /// The colours of the stepped dual's y = −1 and y = +1.
    pub fn sides(&self) -> [usize; 2] {
        Palette::sides(&self.problem, self.stepped)
    }

    /// Each pair's field, if there are more than two classes and they are on show.
    pub fn pair_fields(&self) -> Vec<&Field> {
        let fields = self.others.iter().enumerate();
        fields.map(|(index, other)| if index == self.stepped { &self.field } else { &*other.field }).collect()
    }

    /// The stepped dual's f at a point, which is at `place` in the data and in view.
    pub fn f(&self, row: usize, place: Xy) -> f64 {
        self.f.get(row).copied().unwrap_or_else(|| self.field.at(place))
    }

    /// A value with the sign of one dual's f at a point, which is in view at `pixel`.
    #[inline]
    fn vote(&self, dual: usize, row: usize, pixel: Xy) -> f64 {
        let (f, field) = if dual == self.stepped {
            (&self.f, &self.field)
        } else {
            (&self.others[dual].f, &*self.others[dual].field)
        };
        f.get(row).copied().unwrap_or_else(|| field.roughly_at(self.problem.point(row), pixel))
    }

    /// Whether a point in view at `pixel` is misclassified or, for one class, an outlier.
    #[inline]
    pub fn is_wrong(&self, row: usize, pixel: Xy) -> bool {
        match self.problem.task() {
            _ if self.field.is_flat() => false,
            Task::Regress { .. } => false,
            Task::OneClass { .. } => {
                // Points that lie on the edge must not be made outliers by the samples' error.
                let is_sampled = self.f.is_empty() && matches!(self.field, Field::Sampled(..));
                let (f, edge) = (self.vote(0, row, pixel), -self.dual().tolerance());
                f < edge && (!is_sampled || self.alpha[row] >= 1.0 || f < 100.0 * edge)
            }
            // Rounding noise about f = 0 counts as 0, which is given to y = −1.
            Task::Classify { .. } if self.others.is_empty() => {
                (self.vote(0, row, pixel) > 1e-12) != (self.dual().y()[row] > 0)
            }
            Task::Classify { .. } => self.loses_the_vote(row, pixel),
        }
    }

    fn loses_the_vote(&self, row: usize, pixel: Xy) -> bool {
        let (classes, label) = (self.problem.classes(), self.problem.y()[row]);
        let own = classes.iter().position(|&class| class == label).unwrap_or(0);
        let beats = |other: usize| {
            let (low, high) = (own.min(other), own.max(other));
            let dual = low * (2 * classes.len() - low - 1) / 2 + high - low - 1;
            (self.vote(dual, row, pixel) > 0.0) == (own == high)
        };
        // Most points win all their own pairs, and then the other pairs need not be asked.
        let is_unanimous = (0..classes.len()).all(|other| other == own || beats(other));
        !is_unanimous && self.problem.vote(|dual| self.vote(dual, row, pixel)).0 != label
    }

    /// This picture, `share` of the way from an earlier one.
    pub fn eased_from(&self, earlier: &Self, share: f64) -> Self {
        let is_same_task =
            std::mem::discriminant(earlier.problem.task()) == std::mem::discriminant(self.problem.task());
        if earlier.stepped != self.stepped || !is_same_task {
            return self.clone();
        }
        Self {
            problem: self.problem.clone(),
            alpha: blend(&earlier.alpha, &self.alpha, share),
            field: self.field.eased_from(&earlier.field, share),
            f: blend(&earlier.f, &self.f, share),
            others: self.others.clone(),
            ghost: self.ghost.clone(),
            // A band that is still moving has no width to tell.
            width: None,
            ..*self
        }
    }
}
