//! What a file's `ns` form says, and what its symbols then mean.

mod clauses;

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

pub use clauses::{Refer, Require};
use foldhash::fast::RandomState;

use crate::literal::split_name;

/// The public names of `clojure.core` 1.12.
static CORE: LazyLock<HashSet<&str, RandomState>> =
    LazyLock::new(|| include_str!("core.txt").split_ascii_whitespace().collect());

/// The classes that every namespace imports, by their simple names.
static CLASSES: LazyLock<HashMap<&str, &str, RandomState>> = LazyLock::new(|| {
    include_str!("java.txt").split_ascii_whitespace().map(|class| (simple_name(class), class)).collect()
});

fn simple_name(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}

pub(crate) fn is_special_form(symbol: &str) -> bool {
    matches!(
        symbol,
        "&" | "."
            | "case*"
            | "catch"
            | "clojure.core/import*"
            | "def"
            | "deftype*"
            | "do"
            | "finally"
            | "fn*"
            | "if"
            | "let*"
            | "letfn*"
            | "loop*"
            | "monitor-enter"
            | "monitor-exit"
            | "new"
            | "quote"
            | "recur"
            | "reify*"
            | "set!"
            | "throw"
            | "try"
            | "var"
    )
}

/// A namespace, as far as its own file shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Namespace {
    /// Its name.
    pub name: String,
    /// The libraries that it requires or uses, in order.
    pub requires: Vec<Require>,
    /// The namespace of each alias.
    pub aliases: HashMap<String, String, RandomState>,
    /// The qualified name of each var that it refers to by name.
    pub refers: HashMap<String, String, RandomState>,
    /// The full name of each class that it imports.
    pub imports: HashMap<String, String, RandomState>,
    /// The names of `clojure.core` that it excludes or defines anew.
    pub excluded: HashSet<String, RandomState>,
}

/// `user`
impl Default for Namespace {
    fn default() -> Self {
        Self::new("user")
    }
}

impl Namespace {
    /// One that has only a name.
    pub fn new(name: impl Into<String>) -> Self {
        let [aliases, refers, imports] = Default::default();
        Self { name: name.into(), requires: Vec::new(), aliases, refers, imports, excluded: HashSet::default() }
    }

    /// What a symbol is in a syntax-quote. A name that comes by `:refer :all` or `:use` is taken for the namespace's own.
    pub fn resolve(&self, symbol: &str) -> String {
        match split_name(symbol) {
            (Some(prefix), name) => {
                let full = self.class(prefix).or(self.aliases.get(prefix).map(String::as_str));
                [full.unwrap_or(prefix), "/", name].concat()
            }
            (None, name) if name.ends_with('.') => {
                let class = &name[..name.len() - 1];
                [self.class(class).unwrap_or(class), "."].concat()
            }
            (None, name) if name.contains('.') => name.into(),
            (None, name) => match self.class(name) {
                Some(class) => class.into(),
                None => {
                    let (namespace, name) = self.var(name);
                    [namespace, "/", name].concat()
                }
            },
        }
    }

    fn class(&self, name: &str) -> Option<&str> {
        self.imports.get(name).map(String::as_str).or_else(|| CLASSES.get(name).copied())
    }

    /// The namespace and the name of the var that a symbol names.
    pub(crate) fn var<'a>(&'a self, symbol: &'a str) -> (&'a str, &'a str) {
        match split_name(self.refers.get(symbol).map_or(symbol, String::as_str)) {
            (Some(namespace), name) if name == symbol => (namespace, name),
            (Some(prefix), name) => (self.aliases.get(prefix).map_or(prefix, String::as_str), name),
            (None, name) if CORE.contains(name) && !self.excluded.contains(name) => ("clojure.core", name),
            (None, name) => (&self.name, name),
        }
    }

    /// Notes that the file defines a name, which from then on means that definition.
    pub(crate) fn define(&mut self, name: &str) {
        self.refers.remove(name);
        if CORE.contains(name) {
            self.excluded.insert(name.into());
        }
    }
}
