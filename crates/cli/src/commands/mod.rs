//! One file for each subcommand.

mod check;
mod locals;
mod parse;

pub use check::Check;
pub use locals::Locals;
pub use parse::Parse;
