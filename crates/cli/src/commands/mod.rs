//! One file for each subcommand.

mod check;
mod locals;
mod parse;
mod read;

pub use check::Check;
pub use locals::Locals;
pub use parse::Parse;
pub use read::Read;
