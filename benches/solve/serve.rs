//! The native build as a contender in `npm run bench`. See contender.mjs for the protocol.

use std::error::Error;
use std::time::Instant;

use smolab::{Dataset, Kernel, Problem, Task, solve};

#[derive(serde::Deserialize)]
struct Scene {
    x1: Vec<f64>,
    x2: Vec<f64>,
    y: Vec<i8>,
    kernel: Kernel,
    c: f64,
    #[serde(default)]
    task: Task,
}

fn main() -> Result<(), Box<dyn Error>> {
    if !std::env::args().any(|argument| argument == "--serve") {
        println!("Run the benchmark with `npm run bench`.");
        return Ok(());
    }
    let (mut scene, mut answer) = (None, None);
    for line in std::io::stdin().lines() {
        match (line?.as_str(), &scene) {
            ("run", Some(Scene { x1, x2, y, kernel, c, task })) => {
                let start = Instant::now();
                let data = Dataset::new(x1.clone(), x2.clone(), y.clone())?;
                answer = Some(solve(&Problem::with_task(data, task.clone(), *kernel, *c)?));
                println!("[{}]", start.elapsed().as_secs_f64() * 1e3);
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
