//! JavaScript, JSX and TypeScript: one parser with all early errors, their scopes, and ESTree.
//!
//! ```
//! use plaice_js::{Syntax, analyze, ast};
//!
//! let analysis = analyze("export const twice = (n: number, unused?: string) => n * 2;", Syntax::Ts);
//! let product = analysis.tree().all::<ast::BinaryExpression>().next().unwrap();
//! assert_eq!(analysis.binding_of(*product.left()).unwrap().span().start, 22);
//! assert_eq!(analysis.diagnostics()[0].message, "`unused` is never used");
//! ```
#![forbid(unsafe_code)]

pub mod estree;
mod grammar;
mod lexer;
#[doc(hidden)]
pub mod lines;
mod lint;
mod literal;
mod options;
mod parser;
mod regexp;
mod rename;
mod scopes;

pub use grammar::{Field, JavaScript, Kind, Operator, ast};
pub use options::{Goal, Options, Syntax};
#[doc(hidden)]
pub use rename::shorthand_key;
pub use scopes::{BindingKind, ScopeKind};

/// The tree of a JavaScript or TypeScript file.
pub type Tree<'text> = plaice_syntax::Tree<'text, JavaScript>;
/// A node of such a file.
pub type Node<'t> = plaice_syntax::Node<'t, JavaScript>;
/// A parser that can be kept for many files.
pub type Parser = plaice_syntax::Parser<JavaScript>;

/// The tree of such a file with its locals resolved.
pub type Analysis<'text> = plaice_scope::Analysis<'text, JavaScript>;
/// A parser and resolver that can be kept for many files.
pub type Analyzer = plaice_scope::Analyzer<JavaScript>;

/// Parses a file. Names that are declared twice are found only by [`analyze`]. For many files, keep a [`Parser`].
pub fn parse(text: &str, options: impl Into<Options>) -> Tree<'_> {
    Parser::new().parse(text, options.into())
}

/// Parses a file and resolves its locals. For many files, keep an [`Analyzer`].
pub fn analyze(text: &str, options: impl Into<Options>) -> Analysis<'_> {
    Analyzer::new().analyze(text, options.into())
}
