//! What goes to standard error: notes, and a sign of life during a long solve.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// Work that is done sooner shows no progress.
const QUIET: Duration = Duration::from_millis(700);
const REFRESH: Duration = Duration::from_millis(200);

/// Unlike `eprintln!`, this does not panic if nobody listens.
pub fn note(message: impl Display) {
    _ = writeln!(stderr(), "smo: {message}");
}

/// "1 point" or "2 points".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Does `work`. On a terminal, one line meanwhile shows the time taken and what the work last reported.
pub fn with_progress<T>(doing: &str, work: impl FnOnce(&(dyn Fn(String) + Sync)) -> T) -> T {
    if !stderr().is_terminal() {
        return work(&drop);
    }
    let (latest, start) = (&Mutex::new(String::new()), Instant::now());
    std::thread::scope(|scope| {
        // The channel closes when the work ends.
        let (_working, ended) = channel::<()>();
        scope.spawn(move || {
            let (mut wait, mut width) = (QUIET, 0);
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let report = latest.lock().map(|report| report.clone()).unwrap_or_default();
                let line = format!("{doing}… {} s  {report}", start.elapsed().as_secs());
                (wait, width) = (REFRESH, line.chars().count().max(width));
                _ = write!(stderr(), "\r{line:width$}");
            }
            if width > 0 {
                _ = write!(stderr(), "\r{:width$}\r", "");
            }
        });
        work(&|report| _ = latest.lock().map(|mut latest| *latest = report))
    })
}
