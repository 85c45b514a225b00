//! Times, and their medians over rounds.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

pub struct Samples<Job>(BTreeMap<Job, Vec<Duration>>);

impl<Job> Default for Samples<Job> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Job: Copy + Ord> Samples<Job> {
    pub fn add(&mut self, job: Job, time: Duration) {
        self.0.entry(job).or_default().push(time);
    }

    pub fn time_each<T>(&mut self, job: Job, inputs: &[T], work: impl FnMut(&T)) {
        self.add(job, timed(|| inputs.iter().for_each(work)));
    }

    /// Freeing the result is not timed.
    pub fn time_making<T>(&mut self, job: Job, make: impl FnOnce() -> T) {
        let mut result = None;
        self.add(job, timed(|| result = Some(black_box(make()))));
    }

    pub fn jobs(&self) -> impl Iterator<Item = Job> {
        self.0.keys().copied()
    }

    pub fn seconds(&self, job: Job) -> f64 {
        median(self.0[&job].clone())
    }
}

pub fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

pub fn median(mut times: Vec<Duration>) -> f64 {
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64()
}
