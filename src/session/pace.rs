//! Play's own pace: slow enough to follow while the steps are large, and ever faster as they shrink.

/// The time on screen of a step that is worth following, in seconds.
const FULL_DWELL: f64 = 1.0;
/// The first steps get the full time however little they gain, so that the eye can settle.
const OPENING_STEPS: u64 = 5;
/// A step that makes this share of all the gain so far is worth following.
const LARGE_SHARE: f64 = 0.1;
/// After this many seconds Play speeds up even if the steps do not shrink, as in a zigzag.
const PATIENCE: f64 = 9.0;
/// The speed then doubles in this many seconds, which allows 100,000 steps by the deadline.
const DOUBLING: f64 = 1.1;
/// When a classroom scene that is still going is handed to Solve, leaving that some of the 30 seconds.
const DEADLINE: f64 = 27.0;
/// The most time that is made up for after a slow frame.
const MAX_ARREARS: f64 = 0.25;

/// When the next step is due. It has no clock: it is told how much time has passed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pace {
    elapsed: f64,
    wait: f64,
    steps: u64,
    gained: f64,
    /// How long the last step stays on screen.
    pub dwell: f64,
}

impl Pace {
    /// A run that has just started over deserves a look before its first step.
    pub fn new(restarted: bool) -> Self {
        Self { wait: if restarted { 0.7 * FULL_DWELL } else { 0.0 }, ..Self::default() }
    }

    pub fn pass(&mut self, seconds: f64) {
        self.elapsed += seconds;
        self.wait = (self.wait - seconds).max(-MAX_ARREARS);
    }

    pub fn is_due(&self) -> bool {
        self.wait <= 0.0
    }

    pub fn is_overdue(&self) -> bool {
        self.elapsed >= DEADLINE
    }

    /// Notes a step that raised the dual objective by `gain`.
    pub fn took(&mut self, gain: f64) {
        (self.steps, self.gained) = (self.steps + 1, self.gained + gain);
        // The gain is quadratic in the move, so its root measures what the eye sees.
        let size = if self.steps <= OPENING_STEPS { 1.0 } else { (gain / self.gained / LARGE_SHARE).sqrt() };
        let hurry = ((PATIENCE - self.elapsed) / DOUBLING).exp2();
        self.dwell = FULL_DWELL * size.min(hurry).min(1.0);
        self.wait += self.dwell;
    }
}
