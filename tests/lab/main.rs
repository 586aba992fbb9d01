//! Sessions, formulas, files and the command line.

mod command;
mod family;
mod files;
mod formulas;
mod frozen;
mod gallery;
mod lessons;
mod links;
mod numbers;
mod play;
mod session;
mod testing;

use smolab::Problem;
use smolab::data::Scene;
use smolab::session::Session;

/// A session that has solved the problem.
fn open(problem: Problem) -> Session {
    let mut session = Session::new(Scene::from(problem).into());
    session.wait();
    session
}
