//! `--timings`

use std::fmt::Write;
use std::time::{Duration, Instant};

use plaice::{Stage, ir};

/// A step in the work on one file.
#[derive(Clone, Copy)]
pub enum Step {
    Find,
    Read,
    Parse,
    Scopes,
    Resolve,
    Lint,
    Edit,
    Scan,
    Build,
    Assignment,
    Promotion,
    Verification,
    Run,
    Output,
}

const STEP_NAMES: [&str; 14] = [
    "find",
    "read",
    "parse",
    "scopes",
    "resolve",
    "lint",
    "edit",
    "scan",
    "build",
    "assignment",
    "promotion",
    "verification",
    "run",
    "output",
];

impl From<Stage> for Step {
    fn from(stage: Stage) -> Self {
        match stage {
            Stage::Parse => Self::Parse,
            Stage::Resolve => Self::Resolve,
            _ => Self::Scopes,
        }
    }
}

impl From<ir::Stage> for Step {
    fn from(stage: ir::Stage) -> Self {
        match stage {
            ir::Stage::Build => Self::Build,
            ir::Stage::Assignment => Self::Assignment,
            ir::Stage::Promotion => Self::Promotion,
            ir::Stage::Verification => Self::Verification,
            _ => Self::Output,
        }
    }
}

/// Adds up one thread's time by step. If timings are off, it never reads the clock.
#[derive(Default)]
pub struct Stopwatch {
    last_lap: Option<Instant>,
    totals: [Duration; STEP_NAMES.len()],
}

impl Stopwatch {
    pub fn new(is_on: bool) -> Self {
        Self { last_lap: is_on.then(Instant::now), ..Self::default() }
    }

    pub fn is_on(&self) -> bool {
        self.last_lap.is_some()
    }

    /// Counts the time since the last lap towards `step`.
    pub fn lap(&mut self, step: impl Into<Step>) {
        if let Some(last_lap) = &mut self.last_lap {
            let now = Instant::now();
            self.totals[step.into() as usize] += now - std::mem::replace(last_lap, now);
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.totals.iter_mut().zip(other.totals).for_each(|(total, more)| *total += more);
    }

    /// A line for each step, summed over all threads, and one for the time that passed.
    pub fn table(&self, bytes: u64, elapsed: Duration) -> String {
        let steps = STEP_NAMES.into_iter().zip(self.totals).filter(|(_, time)| !time.is_zero());
        steps.chain([("elapsed", elapsed)]).fold(String::new(), |mut table, (name, time)| {
            let seconds = time.as_secs_f64();
            let _ = writeln!(table, "{name:<12} {seconds:>10.6} s {:>9.1} MB/s", bytes as f64 / 1e6 / seconds);
            table
        })
    }
}
