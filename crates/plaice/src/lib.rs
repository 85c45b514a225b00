//! Plaice parses source code into flat trees and resolves every local name.
//!
//! ```
//! use plaice::ColumnUnit;
//! use plaice::rust::{self, Edition, ast};
//!
//! let text = "fn area(r: f64) -> f64 { PI * r.powi(2) }";
//! let analysis = rust::analyze(text, Edition::E2024);
//! let tree = analysis.tree();
//! assert!(tree.errors().is_empty());
//!
//! // All nodes of a kind, as typed views.
//! let call = tree.all::<ast::MethodCall>().next().unwrap();
//! assert_eq!(call.name().text(), "powi");
//! assert_eq!(tree.position(call.span().start, ColumnUnit::Characters).column, 31);
//!
//! // From a reference to its binding, and back.
//! let binding = analysis.binding_of(*call.receiver()).unwrap();
//! assert_eq!(binding.span().range(), 8..9);
//! assert_eq!(binding.references().len(), 1);
//! assert_eq!(analysis.free_names().next().unwrap().name(), "PI");
//! ```
//!
//! - Each language is a module and a cargo feature, with `parse` and `analyze` functions and its typed views.
//! - [`Tree`], [`Node`], [`Analysis`] and [`Binding`] are the same for all languages.
//! - The modules `ir` and `llvm` promote the locals of compiler IR to SSA.
//! - A [`Renamer`] renames locals, and the module `build` specialises JavaScript.
//! - [`stream`] parses text that is still arriving.
//! - For many files, keep an [`Analyzer`] on each thread.
//! - For files in any language, write a [`Job`] and let [`Analyzers`] run it.

mod languages;
#[cfg(feature = "project")]
mod project;

pub use languages::{Analyzers, Dialect, Job, Lang};
#[cfg(feature = "clojure")]
#[doc(inline)]
pub use plaice_clojure as clojure;
#[cfg(feature = "ir")]
#[doc(inline)]
pub use plaice_ir as ir;
#[cfg(feature = "js")]
#[doc(inline)]
pub use plaice_js as js;
#[cfg(feature = "build")]
#[doc(inline)]
pub use plaice_js_build as build;
#[cfg(feature = "llvm")]
#[doc(inline)]
pub use plaice_llvm as llvm;
#[cfg(feature = "rust")]
#[doc(inline)]
pub use plaice_rust as rust;
pub use plaice_scope::{Analysis, Analyzer, Binding, Maybes, Name, Reference, Renamer, Role, Scope, Scoping, Stage};
#[doc(inline)]
pub use plaice_syntax::stream;
pub use plaice_syntax::{
    Arity, Children, Code, ColumnUnit, Comment, Diagnostic, Edits, Enclosing, FieldShape, KindSet, Label, Language,
    LineIndex, MAX_DEPTH, MAX_SIZE, Node, NodeId, Parse, Parser, Piece, Position, Severity, Shape, Span, Step, Token,
    Tree, View, Walk, check_size, decode, is_unprintable, kinds,
};
#[cfg(feature = "project")]
pub use project::{ManifestError, Projects};

/// The manual's examples are run as tests.
#[cfg(all(doctest, feature = "clojure", feature = "ir", feature = "js", feature = "rust", feature = "project"))]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/clojure.md")]
#[doc = include_str!("../../../docs/ir.md")]
#[doc = include_str!("../../../docs/streaming.md")]
#[doc = include_str!("../../../README.md")]
struct Manual;
