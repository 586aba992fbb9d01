//! Step, Back, Reset, Play and Solve.

use super::pace::Pace;
use super::shown::next_revision;
use super::{FRAME_BUDGET, Run, Session};
use crate::{Rule, Status, Stuck};

impl Session {
    /// The run, for a move that takes control from the solver.
    pub(super) fn by_hand(&mut self) -> &mut Run {
        (self.following, self.run_mut().pending, self.before_gesture) = (false, false, None);
        self.run_mut()
    }

    /// Turns the controls to the pair of classes at `index`, and solves the one that they leave.
    pub fn choose_pair(&mut self, index: usize) {
        if index < self.runs.len() && index != self.stepped.0 {
            (self.stepped, self.before_gesture, self.pace) =
                ((index, next_revision()), None, Pace::default());
            self.solve();
        }
    }

    /// Goes one step on, through the history or by the rule. After the last, it polishes the digits.
    pub fn step(&mut self) {
        if self.run().status() == Status::Running {
            self.by_hand().forward();
        } else if !self.run().is_finished() {
            self.solve_stepped();
        }
    }

    /// Steps on two chosen points, dropping any later steps.
    pub fn step_pair(&mut self, i: usize, j: usize) -> Result<(), Stuck> {
        let pair = self.run().preview([i, j])?.pair;
        self.by_hand().step_pair(pair)
    }

    /// Goes to a position in the history.
    pub fn seek(&mut self, position: usize) {
        if position.min(self.run().log().len()) != self.run().position() {
            self.by_hand().seek(position);
        }
    }

    /// Sets every α to 0 or, for one class, to the first feasible values.
    pub fn reset(&mut self) {
        *self.by_hand() = self.run().restarted();
    }

    /// Chooses pairs by another rule from the step on screen.
    pub fn set_rule(&mut self, rule: Rule) {
        self.runs.iter_mut().for_each(|run| run.set_rule(rule));
    }

    /// Gets ready to play. A finished run starts over: from before the last edit or drag, or from the start if
    /// that took no pair steps.
    pub fn begin_play(&mut self) {
        let (is_over, before_gesture) = (self.run().status() != Status::Running, self.before_gesture.take());
        let run = self.run_mut();
        match before_gesture {
            _ if !is_over => {}
            Some((_, start)) => *run = Run::new(&run.part, run.rule(), start.alpha_for(&run.part), None, 0),
            None => run.seek(0),
        }
        run.drop_jumps();
        if run.status() != Status::Running {
            *run = run.restarted();
        }
        run.pending = false;
        (self.following, self.pace) = (true, Pace::new(is_over));
    }

    /// Whether Play has anything left to show.
    pub fn can_play(&self) -> bool {
        !self.run().is_pending() && !self.run().is_finished()
    }

    /// Plays up to `steps` steps, and no more than fit a millisecond or so. Returns how many.
    pub fn play(&mut self, steps: usize) -> usize {
        (0..steps.min(self.affordable_steps())).take_while(|_| self.can_play() && self.play_one()).count()
    }

    /// Lets `seconds` pass, and plays the steps that Play's own pace makes due. Returns how many. It stops
    /// after a millisecond or so, and can be called again with 0 for the rest.
    pub fn play_for(&mut self, seconds: f64) -> usize {
        self.pace.pass(seconds);
        if self.pace.is_overdue() && self.run().dual().precision().polish && self.can_play() {
            self.solve_stepped();
            return 1;
        }
        let mut taken = 0;
        // A rule that gives up counts as a step too, since the status changes.
        while taken < self.affordable_steps() && self.pace.is_due() && self.can_play() {
            self.play_one();
            self.pace.took(self.run().record().map_or(0.0, |step| step.update.gain));
            taken += 1;
        }
        taken
    }

    /// The seconds that Play's own pace gives the step on screen.
    pub fn dwell(&self) -> f64 {
        self.pace.dwell
    }

    fn affordable_steps(&self) -> usize {
        1 + 100_000 / (100 + self.run().dual().len())
    }

    fn play_one(&mut self) -> bool {
        if self.run().status() == Status::Running {
            return self.run_mut().forward();
        }
        self.solve_stepped();
        true
    }

    /// Goes to the optimum, or becomes pending if that takes longer than a frame.
    pub fn solve(&mut self) {
        self.following = true;
        self.solve_others();
        self.solve_stepped();
    }

    pub(super) fn solve_stepped(&mut self) {
        let share = FRAME_BUDGET / self.runs.len() as u64;
        self.run_mut().solve_within(share);
    }

    /// Solves every pair of classes but the one being stepped.
    pub(super) fn solve_others(&mut self) {
        let (share, stepped) = (FRAME_BUDGET / self.runs.len() as u64, self.stepped.0);
        self.runs.iter_mut().filter(|run| run.index() != stepped).for_each(|run| run.solve_within(share));
    }
}
