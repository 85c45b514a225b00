//! One file for each subcommand.

mod check;
mod locals;
mod parse;
mod read;
mod run;
mod ssa;

pub use check::Check;
pub use locals::Locals;
pub use parse::Parse;
pub use read::Read;
pub use run::Run;
pub use ssa::Ssa;
