use std::rc::Rc;

use serde::Deserialize;

use super::motion::Motion;
use super::picture::{Field, Fields, Picture};
use super::views::{self, Exhibit, Geometry, Studio};
use super::{Camera, Figure, Xy};
use crate::data::SavedView;
use crate::explain::{Beat, Language};
use crate::qp::QpAnswer;
use crate::session::{Race, Run, Session};
use crate::study::Choices;
use crate::{Model, Status};

/// The figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum View {
    /// The points, boundary and margins
    Plot,
    /// The step's two α in their box
    Box,
    /// The dual along the step's constraint line
    Parabola,
    /// Primal and dual, step by step
    Progress,
    /// Every α as a bar
    Bars,
    /// w as a sum of points, head to tail
    Sum,
    /// The selection rules' duality gaps
    Race,
    /// Cross-validation error over C and γ or the degree
    Map,
    /// Boundaries side by side, at settings around the present ones
    Grid,
    /// Training error beside test error
    Errors,
    /// A hand-drawn line's score beside SMO's and the best
    Score,
    /// How much jiggling each of many separating lines survives
    Fan,
    /// w·x + b across the line, and where 2/‖w‖ comes from
    Scale,
    /// Each point on the loss curve, and its α
    Loss,
    /// The distance between the classes' α-weighted means, step by step
    Hulls,
    /// In 3D: the flat cut in feature space, or f as a landscape
    Lift,
    /// φ(x)·φ(z) term by term, beside K(x, z)
    Trick,
    /// The Gram matrix as a heat map
    Gram,
    /// The sigmoid, which is no kernel
    Sigmoid,
    /// The support vectors' votes at the probe
    Votes,
}

/// How a figure is presented.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Look {
    /// Width and height.
    pub size: [f64; 2],
    /// Whether the paper is dark.
    pub dark: bool,
    /// The language of labels.
    pub language: Language,
}

/// What an equation of the lesson refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Light {
    W,
    Margins,
    Support,
    Pair,
    Slack,
    Outside,
    OnMargin,
    AtC,
    Violating,
}

/// What the reader has asked to see besides the iterate. Points are counted from 0.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Marks {
    /// The point being touched, in any view.
    pub focus: Option<usize>,
    /// The equation being touched.
    pub light: Option<Light>,
    /// Whether to draw the classes' hulls.
    pub hulls: bool,
    /// Whether to draw the QP solver's boundary.
    pub rival: bool,
    /// The first point of a pair being picked by hand.
    pub first: Option<usize>,
    /// Its partner.
    pub second: Option<usize>,
    /// Where in the data the probe is.
    pub probe: Option<[f64; 2]>,
    /// Where in the figure the keyboard's cursor is.
    pub cursor: Option<[f64; 2]>,
    /// How far the slow mode has got through the step.
    pub beat: Option<Beat>,
    /// Whether to show the points alone, without the boundary, the margins, or anything of α.
    pub hide_answer: bool,
    /// Whether to show the boundary without margins, support vectors, slack or symbols.
    pub boundary_only: bool,
    /// Whether steps are being watched, as under Play. Those taken by hand always are. When the solver
    /// only follows an edit, its last step is of no interest and is not marked.
    pub stepping: bool,
    /// Whether to leave out the step's pair, its ghost and any word of α, for a reader who has not met them.
    pub hide_dual: bool,
    /// Points to ring, such as those that a student has chosen.
    pub ringed: Vec<usize>,
    /// Whether the Test panel is open, so that fresh test points and other fits are drawn.
    #[cfg_attr(feature = "wasm", tsify(optional))]
    pub test: bool,
    /// The row and column of the map whose boundary is previewed.
    #[cfg_attr(feature = "wasm", tsify(optional))]
    pub cell: Option<[usize; 2]>,
    /// What is set in the Margin and Kernel panels.
    pub study: Choices,
}

impl Marks {
    /// Whether the step has been shown up to and including `beat`.
    pub(super) fn reached(&self, beat: Beat) -> bool {
        self.beat.is_none_or(|shown| shown >= beat)
    }

    /// The position from which to show what changes at `beat`: the one before the step, until then.
    pub(super) fn position(&self, run: &Run, beat: Beat) -> usize {
        run.position() - usize::from(run.record().is_some() && !self.reached(beat))
    }
}

/// All that a picture depends on.
#[derive(Clone, Copy, PartialEq)]
struct Moment {
    revision: u32,
    /// The positions whose α and whose b are on show, unless the points are shown alone.
    positions: Option<[usize; 2]>,
    has_ghost: bool,
    has_alpha: bool,
}

/// With more points than this one step's move is too small to see, and leaves no ghost.
const MAX_GHOSTED: usize = 500;

/// Where the solver gave up is no answer, and must not pass for one.
fn is_sound(run: &Run) -> bool {
    !matches!(run.status(), Status::Stopped(_))
}

/// A run with the α of one position and the b of another.
fn picture_at(run: &Run, [alpha_at, b_at]: [usize; 2], camera: &Camera) -> Picture {
    let is_shown = |position: usize| position == run.position();
    let b = if is_shown(b_at) { run.standing().b } else { run.standing_at(b_at).b };
    let model = if is_shown(alpha_at) {
        Model::new(run.dual(), run.alpha(), b)
    } else {
        Model::new(run.dual(), &run.alpha_at(alpha_at), b)
    };
    Picture::new(run.problem(), run.index(), &model, is_shown(alpha_at) && run.is_flat(), camera)
}

/// The camera, and what the views remember between frames.
pub struct Stage {
    /// The plot's view of the plane.
    pub camera: Camera,
    /// The map, and the fits that are shown beside the run's.
    pub tuning: super::Tuning,
    /// What the Margin and Kernel panels have worked out.
    pub studio: Studio,
    /// The iterate's picture.
    target: Option<(Moment, Camera, Rc<Picture>)>,
    earlier: Option<Rc<Picture>>,
    shown: Option<Rc<Picture>>,
    fields: Fields,
    /// The last run whose steps were watched.
    watched: Option<u32>,
    /// The run and width for which the plot's legend has a height, which it keeps from step to step.
    legend: ((u32, f64), f64),
    pub(super) geometry: Option<(u32, Geometry)>,
    race: Option<(u32, Race)>,
    rival: Option<(u32, QpAnswer)>,
}

impl Stage {
    /// A stage that shows a session as it was saved, or else all its points.
    pub fn new(run: &Run, size: Xy, view: Option<&SavedView>) -> Self {
        let stretch = view.map_or_else(|| Camera::wants_stretch(run.problem()), |view| view.stretch);
        let camera = Camera::fitting(run.problem(), size, stretch);
        let camera = view.and_then(|view| view.window).map_or(camera, |window| camera.restored(window));
        Self {
            camera,
            studio: Studio::default(),
            target: None,
            tuning: super::Tuning::default(),
            earlier: None,
            shown: None,
            fields: Fields::default(),
            watched: None,
            legend: ((0, 0.0), 0.0),
            geometry: None,
            race: None,
            rival: None,
        }
    }

    /// The race on the run's problem, begun afresh after an edit.
    pub fn race(&mut self, run: &Run) -> &mut Race {
        self.race.take_if(|(id, _)| *id != run.id());
        &mut self.race.get_or_insert_with(|| (run.id(), Race::new(run.dual()))).1
    }

    /// Keeps the QP solver's answer to draw over this run's.
    pub fn set_rival(&mut self, run: &Run, answer: QpAnswer) {
        self.rival = Some((run.id(), answer));
    }

    /// The picture `ease` of the way from the last one shown to the run's.
    fn picture(&mut self, session: &Session, marks: &Marks, ease: f64) -> Rc<Picture> {
        let run = session.run();
        let is_shown = !marks.hide_answer && is_sound(run);
        let is_stepped =
            !marks.boundary_only && run.record().is_some() && marks.stepping && marks.reached(Beat::Clip);
        let moment = Moment {
            revision: session.revision(),
            positions: is_shown.then(|| [Beat::Clip, Beat::Bias].map(|beat| marks.position(run, beat))),
            has_ghost: is_shown && is_stepped && run.problem().len() <= MAX_GHOSTED,
            has_alpha: !marks.boundary_only,
        };
        if self.target.take_if(|(old, ..)| *old != moment).is_some() {
            self.earlier = self.shown.take().filter(|_| is_shown);
        }
        self.target.take_if(|(_, camera, _)| *camera != self.camera);
        let (.., target) = self.target.get_or_insert_with(|| {
            let at = |positions| picture_at(run, positions, &self.camera);
            let mut picture = Picture::bare(run.problem(), run.index());
            if let Some(positions) = moment.positions {
                let model =
                    |run: &Run| is_sound(run).then(|| Model::new(run.dual(), run.alpha(), run.standing().b));
                let others = if session.runs().len() > 1 { session.runs() } else { &[] };
                let models: Vec<_> = others.iter().map(model).collect();
                picture = at(positions).among(&models, &self.camera, &mut self.fields);
            }
            if !moment.has_alpha {
                picture.alpha.fill(0.0);
            }
            picture.ghost = moment.has_ghost.then(|| at([run.position() - 1; 2]).field);
            (moment, self.camera, Rc::new(picture))
        });
        let earlier = self.earlier.as_ref().filter(|_| ease < 1.0);
        let picture = earlier.map_or(target.clone(), |earlier| Rc::new(target.eased_from(earlier, ease)));
        self.shown.insert(picture).clone()
    }

    /// The place in the data of the knob that sets ε, as it was last drawn.
    pub fn tube_knob(&self) -> Option<Xy> {
        views::knob(self.shown.as_ref()?, &self.camera).map(|[_, edge]| self.camera.to_data(edge))
    }

    /// Draws a view. `time` runs evenly from 0 to 1 after each change of the iterate.
    pub fn draw(&mut self, view: View, session: &Session, look: Look, marks: &Marks, time: f64) -> Figure {
        let (run, mut figure) = (session.run(), Figure::new(look.size, look.dark));
        let exists = |point: Option<usize>| point.filter(|&k| k < run.problem().len());
        self.watched = if marks.stepping { Some(run.id()) } else { self.watched };
        let marks = &Marks {
            stepping: !marks.hide_dual && (!session.is_following() || self.watched == Some(run.id())),
            focus: exists(marks.focus),
            first: exists(marks.first),
            second: exists(marks.second),
            ringed: marks.ringed.iter().filter_map(|&k| exists(Some(k))).collect(),
            hide_answer: marks.hide_answer || view == View::Plot && marks.study.hides_model(),
            ..marks.clone()
        };
        let Motion { climb, follow: ease } = Motion::new(run, marks, time);
        match view {
            View::Plot => {
                self.camera = self.camera.resized(look.size);
                let picture = self.picture(session, marks, ease);
                self.geometry.take_if(|(revision, _)| *revision != run.revision());
                if self.geometry.is_none() && (marks.hulls || run.problem().witness().is_some()) {
                    self.geometry = Geometry::new(run).map(|geometry| (run.revision(), geometry));
                }
                let rival = self
                    .rival
                    .as_ref()
                    .filter(|(id, _)| marks.rival && !marks.hide_answer && *id == run.id());
                let plot = views::Plot {
                    session,
                    camera: &self.camera,
                    picture: &picture,
                    marks,
                    language: look.language,
                    stage: self,
                    rival: rival.map(|(_, qp)| Field::new(run.dual(), &qp.alpha, qp.w, qp.b, &self.camera)),
                };
                let layout = (run.id(), look.size[0]);
                figure.legend_height = if self.legend.0 == layout { self.legend.1 } else { 0.0 };
                plot.draw(&mut figure);
                self.legend = (layout, figure.legend_height);
            }
            _ if marks.hide_answer => {
                views::excuse(&mut figure, look.language.pick("hidden until you have tried", "作答后显示"))
            }
            View::Score
            | View::Fan
            | View::Scale
            | View::Loss
            | View::Hulls
            | View::Lift
            | View::Trick
            | View::Gram
            | View::Sigmoid
            | View::Votes => Exhibit::new(session, &self.studio, &self.camera, marks, look.language).draw(
                view,
                &mut figure,
                ease,
            ),
            View::Box => views::alpha_box(&mut figure, run, marks, climb, look.language),
            View::Parabola => views::parabola(&mut figure, run, marks, climb, look.language),
            View::Progress => views::progress(&mut figure, run, marks, look.language),
            View::Bars => views::bars(&mut figure, run, marks, ease),
            View::Sum => views::sum(&mut figure, run, marks, look.language),
            View::Map => views::test::map(&mut figure, &self.tuning, session, marks, look.language),
            View::Grid => views::test::grid(&mut figure, &self.tuning, session, &self.camera, look.language),
            View::Errors => {
                views::test::errors(&mut figure, self.tuning.scores(session), session, look.language)
            }
            View::Race => views::race(&mut figure, self.race(run), look.language),
        }
        figure
    }
}
