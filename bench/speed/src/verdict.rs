//! Telling a change of speed from noise.
//!
//! Two builds take turns within each round, so what slows the machine for a while slows both. Each round gives one ratio
//! of their times. The interval for the median of those is the sign test's, which assumes nothing of the noise's shape.

use serde::{Deserialize, Serialize};

/// The chance that the interval misses the true ratio. Seven rounds are enough for it.
const RISK: f64 = 0.02;
/// A change counts if it is surely larger than this.
const NOTABLE: f64 = 1.015;
/// Two builds are the same if their difference is surely smaller than this.
const NEGLIGIBLE: f64 = 1.035;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Faster,
    Same,
    Slower,
    /// More rounds are needed.
    Unclear,
}

/// The new time over the old.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Change {
    pub ratio: f64,
    pub low: f64,
    pub high: f64,
    pub verdict: Verdict,
}

pub fn median<T: Copy + PartialOrd>(values: &[T]) -> T {
    sorted(values.to_vec())[values.len() / 2]
}

fn sorted<T: PartialOrd>(mut values: Vec<T>) -> Vec<T> {
    values.sort_by(|a, b| a.partial_cmp(b).expect("they are numbers"));
    values
}

/// How many of `count` ratios can be left out at either end, if there are enough for an interval.
fn outliers(count: usize) -> Option<usize> {
    let (mut chance, mut tail) = (0.5_f64.powi(count as i32), 0.0);
    (0..count / 2)
        .take_while(|&below| {
            tail += chance;
            chance *= (count - below) as f64 / (below + 1) as f64;
            2.0 * tail <= RISK
        })
        .last()
}

pub fn judge(old: &[u64], new: &[u64]) -> Change {
    let ratios = sorted(old.iter().zip(new).map(|(&old, &new)| new.max(1) as f64 / old.max(1) as f64).collect());
    let outliers = outliers(ratios.len());
    let (low, high) = (ratios[outliers.unwrap_or(0)], ratios[ratios.len() - 1 - outliers.unwrap_or(0)]);
    let verdict = match outliers {
        Some(_) if low > NOTABLE => Verdict::Slower,
        Some(_) if high < 1.0 / NOTABLE => Verdict::Faster,
        Some(_) if low > 1.0 / NEGLIGIBLE && high < NEGLIGIBLE => Verdict::Same,
        _ => Verdict::Unclear,
    };
    Change { ratio: median(&ratios), low, high, verdict }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rounds go on until there is a verdict, on a machine that drifts, jitters and sometimes stalls.
    fn simulate(slowdown: f64, random: &mut fastrand::Rng) -> Verdict {
        let (mut old, mut new) = (Vec::new(), Vec::new());
        while old.is_empty() || (judge(&old, &new).verdict == Verdict::Unclear && old.len() < 200) {
            let drift = 1e6 * (1.0 + 0.3 * random.f64());
            let mut noisy = || drift * (1.0 + 0.06 * random.f64()) * if random.u8(..20) == 0 { 1.5 } else { 1.0 };
            old.push(noisy() as u64);
            new.push((noisy() * slowdown) as u64);
        }
        judge(&old, &new).verdict
    }

    #[test]
    fn five_percent_is_told_from_noise() {
        let mut random = fastrand::Rng::with_seed(1);
        for (slowdown, expected) in [(1.05, Verdict::Slower), (1.0, Verdict::Same), (0.95, Verdict::Faster)] {
            let right = (0..500).filter(|_| simulate(slowdown, &mut random) == expected).count();
            assert!(right >= 495, "{right} of 500 are {expected:?}");
        }
    }

    #[test]
    fn the_interval_is_the_sign_test() {
        assert_eq!([6, 7, 11, 20].map(outliers), [None, Some(0), Some(1), Some(4)]);
    }
}
