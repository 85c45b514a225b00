//! The peers that are both oracles and baselines.

pub mod baseline;
#[cfg(feature = "oxc")]
pub mod oxc;
