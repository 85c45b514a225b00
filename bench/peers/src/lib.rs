//! The peers that are both oracles and baselines.

pub mod baseline;
pub mod oxc;
