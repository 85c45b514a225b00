//! One file for each subcommand.

mod build;
mod check;
mod completions;
mod locals;
mod man;
mod parse;
mod read;
mod rename;
mod run;
mod ssa;

pub use build::Build;
pub use check::Check;
pub use completions::Completions;
pub use locals::Locals;
pub use man::man;
pub use parse::Parse;
pub use read::Read;
pub use rename::Rename;
pub use run::Run;
pub use ssa::Ssa;
