//! What the benchmark and the differential tests share.

pub mod baseline;
pub mod corpus;
pub mod oxc;
