//! The numbers of the Margin and Kernel panels. Points are counted from 0.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::pointer::Xy;
use super::{Lab, given, typed};
use crate::explain::Language;
use crate::plot::{first_probe, line_grips, verdict};
use crate::study::{Choices, Contest, Findings, Losses, Score, Sheet, Votes, distance_of_means};

/// The most rows in a table of features or of votes.
const MAX_ROWS: usize = 200;

#[derive(Serialize, Tsify)]
pub struct LineScore {
    width: f64,
    /// ½‖w‖² and CΣξ.
    cost: [f64; 2],
    wrong: usize,
    nearest: usize,
    /// From 0 to 1, against the best line if there is one.
    share: Option<f64>,
}

#[derive(Serialize, Tsify)]
pub struct LineReading {
    contest: Contest,
    line: [f64; 3],
    yours: LineScore,
    smo: Option<LineScore>,
    best: Option<LineScore>,
}

#[derive(Serialize, Tsify)]
pub struct FanReading {
    lines: usize,
    survivors: usize,
    radius: f64,
    /// The jiggle that the widest line survives.
    limit: f64,
    /// How many points were set aside so that the rest can be separated.
    aside: usize,
}

#[derive(Serialize, Tsify)]
pub struct ScaleReading {
    w: [f64; 2],
    b: f64,
    norm: f64,
    point: usize,
    functional: f64,
    geometric: f64,
    separates: bool,
}

/// A linear function in the plane or in feature space.
#[derive(Serialize, Tsify)]
pub struct Weights {
    w: Vec<f64>,
    b: f64,
}

/// A line of a table: a name, and its numbers.
#[derive(Serialize, Tsify)]
pub struct Term {
    name: String,
    values: Vec<f64>,
}

#[derive(Serialize, Tsify)]
pub struct TrickReading {
    points: [usize; 2],
    /// What the kernel sees of them.
    places: [[f64; 2]; 2],
    /// Each feature at x and at z, and the product. At most the first 200.
    features: Vec<Term>,
    /// How many there are in all, unless infinitely many.
    count: Option<usize>,
    /// Whence the Gaussian's features measure x.
    centre: Option<[f64; 2]>,
    product: f64,
    kernel: f64,
}

#[derive(Serialize, Tsify)]
pub struct GramReading {
    rows: usize,
    /// How many points the rows were taken from.
    of: usize,
    eigenvalue: f64,
    flatness: f64,
    /// The step's pair or, for the sigmoid, the one whose η is negative.
    pair: Option<[usize; 2]>,
    eta: Option<f64>,
    /// The sigmoid's γ and constant.
    sigmoid: Option<[f64; 2]>,
}

#[derive(Serialize, Tsify)]
pub struct VoteReading {
    /// Each support vector's number, yα, K and vote. At most the loudest 200.
    votes: Vec<Term>,
    count: usize,
    b: f64,
    f: f64,
    verdict: String,
}

impl Lab {
    fn findings(&self) -> &Findings {
        &self.stage.studio.findings
    }
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(js_name = readLine)]
    pub fn read_line(&self, choices: Ts<Choices>) -> Option<Ts<LineReading>> {
        let run = self.session.run();
        let (game, fit) = (self.findings().play(run, &given(choices))?, self.findings().fit(run));
        let read = |score: Score| LineScore {
            width: score.width,
            cost: score.cost,
            wrong: score.wrong,
            nearest: fit.members[score.nearest].point,
            share: game.best.map(|best| score.share_of(&best, game.contest)),
        };
        Some(typed(&LineReading {
            contest: game.contest,
            line: game.line,
            yours: read(game.yours),
            smo: game.smo.map(read),
            best: game.best.map(read),
        }))
    }

    /// The pixels of a line's pivot and of its two knobs, or none if it is out of view.
    #[wasm_bindgen(js_name = lineGrips)]
    pub fn line_grips(&self, x: f64, y: f64, angle: f64) -> Vec<Ts<Xy>> {
        line_grips(&self.stage.camera, [x, y, angle]).into_iter().flatten().map(|at| typed(&Xy(at))).collect()
    }

    #[wasm_bindgen(js_name = readFan)]
    pub fn read_fan(&self, jiggle: f64) -> Option<Ts<FanReading>> {
        let fan = self.findings().fan(self.session.run());
        let fan = fan.as_ref().as_ref()?;
        Some(typed(&FanReading {
            lines: fan.lines.len(),
            survivors: fan.survivors(jiggle),
            radius: fan.radius(jiggle),
            limit: fan.radius(1.0),
            aside: self.findings().fit(self.session.run()).members.len() - fan.members.len(),
        }))
    }

    #[wasm_bindgen(js_name = readScale)]
    pub fn read_scale(&self, choices: Ts<Choices>) -> Option<Ts<ScaleReading>> {
        let scaled = self.findings().rescaled(self.session.run(), &given(choices))?;
        let (plane, anchor) = (scaled.plane, self.findings().fit(self.session.run()).members[scaled.anchor]);
        let (norm, functional) = (plane.norm(), plane.margin(&anchor));
        let (w, b, point, separates) = (plane.w, plane.b, anchor.point, scaled.separates);
        Some(typed(&ScaleReading { w, b, norm, point, functional, geometric: functional / norm, separates }))
    }

    #[wasm_bindgen(js_name = readLosses)]
    pub fn read_losses(&self) -> Ts<Losses> {
        typed(&Losses::new(&self.findings().fit(self.session.run())))
    }

    #[wasm_bindgen(js_name = readLogistic)]
    pub fn read_logistic(&self) -> Option<Ts<Weights>> {
        let plane = self.findings().logistic(self.session.run())?.plane;
        Some(typed(&Weights { w: plane.w.into(), b: plane.b }))
    }

    /// ‖c₊ − c₋‖ and 2/‖w‖, once there is a w.
    #[wasm_bindgen(js_name = readHulls)]
    pub fn read_hulls(&self) -> Option<Ts<Xy>> {
        let standing = self.session.run().standing();
        Some(typed(&Xy([distance_of_means(&standing)?, standing.margin_width()?])))
    }

    /// The sheet, if feature space has three dimensions.
    #[wasm_bindgen(js_name = readSheet)]
    pub fn read_sheet(&self) -> Option<Ts<Weights>> {
        let sheet = Sheet::new(&self.findings().fit(self.session.run()))?;
        Some(typed(&Weights { w: sheet.w.into(), b: sheet.b }))
    }

    #[wasm_bindgen(js_name = readTrick)]
    pub fn read_trick(&self, choices: Ts<Choices>) -> Option<Ts<TrickReading>> {
        let (pair, features) = self.findings().trick(self.session.run(), &given(choices))?;
        let fit = self.findings().fit(self.session.run());
        let places = pair.map(|k| fit.members[k].input);
        let terms = features.list.iter().take(MAX_ROWS).map(|feature| Term {
            name: feature.name(),
            values: vec![feature.values[0], feature.values[1], feature.product()],
        });
        Some(typed(&TrickReading {
            points: pair.map(|k| fit.members[k].point),
            places,
            features: terms.collect(),
            count: features.centre.is_none().then_some(features.list.len()),
            centre: features.centre,
            product: features.inner_product(),
            kernel: fit.kernel.value(places[0], places[1]),
        }))
    }

    /// The kernel's Gram matrix, or the sigmoid's.
    #[wasm_bindgen(js_name = readGram)]
    pub fn read_gram(&self, of_sigmoid: bool) -> Ts<GramReading> {
        let (run, findings) = (self.session.run(), self.findings());
        let (fit, sigmoid) = (findings.fit(run), of_sigmoid.then(|| findings.sigmoid(run)));
        let (gram, rows) = match &sigmoid {
            Some(sigmoid) => (&sigmoid.gram, sigmoid.pair),
            None => (&*findings.gram(run), findings.gram(run).rows_of_pair(&fit)),
        };
        typed(&GramReading {
            rows: gram.members.len(),
            of: fit.members.len(),
            eigenvalue: gram.least_eigenvalue,
            flatness: gram.flatness(),
            pair: rows.map(|rows| rows.map(|row| gram.members[row].point)),
            eta: rows.map(|rows| gram.eta(rows)),
            sigmoid: sigmoid.as_ref().map(|sigmoid| [sigmoid.gamma, sigmoid.coef0]),
        })
    }

    #[wasm_bindgen(js_name = readVotes)]
    pub fn read_votes(&self, at: Ts<Xy>, language: Ts<Language>) -> Ts<VoteReading> {
        let (fit, at) = (self.findings().fit(self.session.run()), given(at).0);
        let Votes { terms, f } = Votes::new(&fit, at);
        let votes = terms.iter().take(MAX_ROWS).map(|&(vote, k)| {
            let member = &fit.members[k];
            Term {
                name: (member.point + 1).to_string(),
                values: vec![member.weight, vote / member.weight, vote],
            }
        });
        let verdict = verdict(&self.session, fit.goal, at, f, given(language));
        typed(&VoteReading { votes: votes.collect(), count: terms.len(), b: fit.b, f, verdict })
    }

    #[wasm_bindgen(js_name = firstProbe)]
    pub fn first_probe(&self) -> Ts<Xy> {
        typed(&Xy(first_probe(&self.stage.camera)))
    }

    /// The point that the open panel's figure shows within `radius` of a pixel.
    #[wasm_bindgen(js_name = pointInFigure)]
    pub fn point_in_figure(&self, at: Ts<Xy>, radius: f64) -> Option<usize> {
        self.stage.studio.point_at(given(at).0, radius)
    }
}
