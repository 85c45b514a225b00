//! One file for each pass.

pub mod closure;
pub mod concatenate;
pub mod constants;
pub mod line_macros;
pub mod streaming;
pub mod strip;
