//! Local name resolution that knows no language.
//!
//! A language implements [`Scoping`]: one scan over its tree tells a [`ScopeBuilder`] of bindings, references and
//! the scopes that they are in. The resolver then works on those flat tables alone, comparing integers. Shadowing,
//! hoisting and function boundaries are data in the tables. An [`Analyzer`] runs all the steps and gives an
//! [`Analysis`].
//!
//! ```
//! use plaice_scope::{Analyzer, Scoping};
//!
//! /// Works for any language.
//! fn names_never_read<L: Scoping>(text: &str) -> Vec<String> {
//!     let analysis = Analyzer::<L>::new().analyze(text, L::Options::default());
//!     analysis.unread_bindings().map(|binding| binding.name().into_owned()).collect()
//! }
//! ```
#![forbid(unsafe_code)]

mod analysis;
mod analyzer;
mod builder;
mod check;
mod handles;
mod merge;
mod names;
mod rename;
mod resolve;
mod tables;

use std::borrow::Cow;
use std::fmt::Debug;

pub use analysis::Analysis;
pub use analyzer::{Analyzer, Stage};
pub use builder::ScopeBuilder;
pub use handles::{Binding, Reference, Scope};
pub use names::{Name, Names};
use plaice_syntax::{Diagnostic, Node, Parse, Tree};
pub use rename::{Maybes, RenameRules, Renamer, Spelling};
pub use tables::Role;

/// A language that has local names.
pub trait Scoping: Parse {
    /// What declares a binding. It converts to its name in lower case.
    type BindingKind: Copy + Eq + Debug + Send + Sync + Into<&'static str>;

    /// What makes a scope.
    type ScopeKind: Copy + Eq + Debug + Send + Sync;

    /// Buffers that [`Scoping::build_scopes`] keeps from one file to the next.
    type ScopeScratch: Default + Send;

    /// What it knows of renaming its locals.
    type RenameRules<'a>: RenameRules<'a, Self>;

    /// How many separate meanings a name can have at once, such as a value and a type.
    const NAMESPACES: usize = 1;

    /// Tells `scopes` of every binding, reference and scope in `tree`.
    fn build_scopes(
        tree: &Tree<'_, Self>,
        options: &Self::Options,
        scopes: &mut ScopeBuilder<Self>,
        scratch: &mut Self::ScopeScratch,
    );

    /// The name that a binding's or reference's node spells, in the form in which names are compared.
    fn name(node: Node<'_, Self>) -> Cow<'_, str>;

    /// Adds the warnings about the locals of a file that has no syntax error.
    fn lint(analysis: &Analysis<'_, Self>, warnings: &mut Vec<Diagnostic>);
}
