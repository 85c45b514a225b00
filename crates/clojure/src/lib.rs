//! Clojure, its dialects and EDN: a checked tree with locals, values with edamame's options, serde, and JSON.
//!
//! ```
//! use plaice_clojure::{Locations, ReadOptions, Syntax, analyze, read};
//!
//! // The tree keeps everything, and its locals are resolved.
//! let analysis = analyze("(defn area [{:keys [w h]}] (* w w))", Syntax::Clj);
//! assert_eq!(analysis.diagnostics()[0].message, "`h` is never used");
//!
//! // Values are what Clojure's reader gives.
//! let mut options = ReadOptions::new(Syntax::Cljc);
//! options.locations = Some(Locations::default());
//! let value = read("[::a @b #?@(:clj [1/2 3N])]", &options).unwrap().unwrap();
//! assert_eq!(value.to_string(), "[:user/a (clojure.core/deref b) 1/2 3N]");
//! assert_eq!(value.as_sequence().unwrap()[1].location().unwrap().start.column, 6);
//! ```
#![forbid(unsafe_code)]

mod config;
pub mod edn;
mod grammar;
pub mod json;
mod lint;
mod literal;
mod namespace;
mod options;
mod parser;
mod reader;
mod rename;
mod scopes;
mod value;

pub use config::Config;
pub use grammar::{Clojure, Field, Kind, ast};
pub use namespace::{Namespace, Refer, Require};
pub use options::{Options, Syntax};
pub use reader::{
    Conditionals, Constructor, Delimiter, DiscardHandler, Error, Filter, Handled, Handler, Locations, Macro,
    ReadOptions, Reader, Resolver, TagHandler, Values, handler, read, read_all,
};
pub use scopes::{BindingKind, ScopeKind};
pub use value::{Data, Items, Location, LocationKeys, Map, Meta, Name, Printer, Value};
/// The crates of the numbers, instants and UUIDs in [`Data`].
pub use {bigdecimal, chrono, num_bigint, num_rational, uuid};

/// The tree of a Clojure or EDN file.
pub type Tree<'text> = plaice_syntax::Tree<'text, Clojure>;
/// A node of such a file.
pub type Node<'t> = plaice_syntax::Node<'t, Clojure>;
/// A parser that can be kept for many files.
pub type Parser = plaice_syntax::Parser<Clojure>;

/// The tree of such a file with its locals resolved.
pub type Analysis<'text> = plaice_scope::Analysis<'text, Clojure>;
/// A parser and resolver that can be kept for many files.
pub type Analyzer = plaice_scope::Analyzer<Clojure>;

/// Parses a file, and finds all errors that reading it would. For many files, keep a [`Parser`].
pub fn parse(text: &str, options: impl Into<Options>) -> Tree<'_> {
    Parser::new().parse(text, options.into())
}

/// Parses a file and resolves its locals. For many files, keep an [`Analyzer`].
pub fn analyze(text: &str, options: impl Into<Options>) -> Analysis<'_> {
    Analyzer::new().analyze(text, options.into())
}
