//! The native build as a contender in `npm run bench`. See contender.mjs for the protocol.

use std::error::Error;
use std::time::Instant;

use smolab::{Kernel, Problem, solve};

#[derive(serde::Deserialize)]
struct Scene {
    x1: Vec<f64>,
    x2: Vec<f64>,
    y: Vec<i8>,
    kernel: Kernel,
    c: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    if !std::env::args().any(|argument| argument == "--serve") {
        println!("Run the benchmark with `npm run bench`.");
        return Ok(());
    }
    let (mut scene, mut answer) = (None, None);
    for line in std::io::stdin().lines() {
        match (line?.as_str(), &scene) {
            ("run", Some(Scene { x1, x2, y, kernel, c })) => {
                let start = Instant::now();
                answer = Some(solve(&Problem::new(x1.clone(), x2.clone(), y.clone(), *kernel, *c)?));
                println!("{}", start.elapsed().as_secs_f64() * 1e3);
            }
            ("answer", _) => println!("{}", serde_json::to_string(&answer)?),
            (json, _) => {
                scene = Some(serde_json::from_str(json)?);
                println!("null");
            }
        }
    }
    Ok(())
}
