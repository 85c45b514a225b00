//! Rust: a parser that accepts what rustc's parser accepts, and the scopes of its locals.
//!
//! ```
//! use plaice_rust::{Edition, analyze, ast};
//!
//! let analysis = analyze(r#"fn greet(name: &str, unused: u8) { println!("Hi, {name}"); }"#, Edition::E2024);
//! let function = analysis.tree().all::<ast::Function>().next().unwrap();
//! assert_eq!(function.name().text(), "greet");
//!
//! let uses: Vec<_> = analysis.bindings().map(|binding| binding.references().len()).collect();
//! assert_eq!(uses, [1, 0]);
//! assert_eq!(analysis.diagnostics()[0].message, "`unused` is never used");
//! ```
#![forbid(unsafe_code)]

mod edition;
mod grammar;
mod lexer;
mod lint;
mod literal;
mod parser;
mod rename;
mod scopes;

pub use edition::{Edition, UnknownEdition};
pub use grammar::{Field, Kind, Operator, Rust, ast};
pub use lint::allows_unused;
pub use scopes::{BindingKind, ScopeKind};

/// The tree of a Rust file.
pub type Tree<'text> = plaice_syntax::Tree<'text, Rust>;
/// A node of a Rust file.
pub type Node<'t> = plaice_syntax::Node<'t, Rust>;
/// A Rust parser that can be kept for many files.
pub type Parser = plaice_syntax::Parser<Rust>;
/// The tree of a Rust file with its locals resolved.
pub type Analysis<'text> = plaice_scope::Analysis<'text, Rust>;
/// A Rust parser and resolver that can be kept for many files.
pub type Analyzer = plaice_scope::Analyzer<Rust>;

/// Parses a file. For many files, keep a [`Parser`].
pub fn parse(text: &str, edition: Edition) -> Tree<'_> {
    Parser::new().parse(text, edition)
}

/// Parses a file and resolves its locals. For many files, keep an [`Analyzer`].
pub fn analyze(text: &str, edition: Edition) -> Analysis<'_> {
    Analyzer::new().analyze(text, edition)
}
