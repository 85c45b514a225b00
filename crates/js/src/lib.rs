//! JavaScript, JSX and TypeScript.
#![forbid(unsafe_code)]

mod grammar;
mod options;

pub use grammar::{Field, JavaScript, Kind, Operator, ast};
pub use options::{Goal, Options, Syntax};

/// The tree of a JavaScript or TypeScript file.
pub type Tree<'text> = plaice_syntax::Tree<'text, JavaScript>;
/// A node of such a file.
pub type Node<'t> = plaice_syntax::Node<'t, JavaScript>;
