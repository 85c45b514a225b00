//! Choosing a language at run time.

use std::path::Path;

use plaice_scope::{Analyzer, Scoping};

/// A language that this build supports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lang {
    /// Rust, in `.rs` files.
    #[cfg(feature = "rust")]
    Rust,
    /// JavaScript, in `.js`, `.mjs` and `.cjs` files.
    #[cfg(feature = "js")]
    Js,
    /// JavaScript with JSX, in `.jsx` files.
    #[cfg(feature = "js")]
    Jsx,
    /// TypeScript, in `.ts`, `.mts` and `.cts` files.
    #[cfg(feature = "js")]
    Ts,
    /// TypeScript with JSX, in `.tsx` files.
    #[cfg(feature = "js")]
    Tsx,
    /// Clojure, in `.clj`, `.cljs`, `.cljc`, `.cljd`, `.cljr` and `.bb` files.
    #[cfg(feature = "clojure")]
    Clojure,
    /// EDN, in `.edn` files.
    #[cfg(feature = "clojure")]
    Edn,
}

/// Each language with its name and its files' extensions.
const LANGUAGES: &[(Lang, &str, &[&str])] = &[
    #[cfg(feature = "rust")]
    (Lang::Rust, "rust", &["rs"]),
    #[cfg(feature = "js")]
    (Lang::Js, "js", &["js", "mjs", "cjs"]),
    #[cfg(feature = "js")]
    (Lang::Jsx, "jsx", &["jsx"]),
    #[cfg(feature = "js")]
    (Lang::Ts, "ts", &["ts", "mts", "cts"]),
    #[cfg(feature = "js")]
    (Lang::Tsx, "tsx", &["tsx"]),
    #[cfg(feature = "clojure")]
    (Lang::Clojure, "clojure", &["clj", "cljs", "cljc", "cljd", "cljr", "bb"]),
    #[cfg(feature = "clojure")]
    (Lang::Edn, "edn", &["edn"]),
];

impl Lang {
    /// The names of all supported languages.
    pub fn names() -> impl Iterator<Item = &'static str> {
        LANGUAGES.iter().map(|&(_, name, _)| name)
    }

    /// The language with one of those names.
    pub fn from_name(name: &str) -> Option<Self> {
        LANGUAGES.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    /// The language that a file's extension stands for, in upper or lower case.
    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let entry = LANGUAGES.iter().find(|entry| entry.2.iter().any(|known| extension.eq_ignore_ascii_case(known)));
        entry.map(|entry| entry.0)
    }

    /// The language with its default options.
    pub fn default_dialect(self) -> Dialect {
        match self {
            #[cfg(feature = "rust")]
            Self::Rust => Dialect::Rust(plaice_rust::Edition::default()),
            #[cfg(feature = "js")]
            Self::Js | Self::Jsx => Dialect::JavaScript(plaice_js::Syntax::Jsx.into()),
            #[cfg(feature = "js")]
            Self::Ts => Dialect::JavaScript(plaice_js::Syntax::Ts.into()),
            #[cfg(feature = "js")]
            Self::Tsx => Dialect::JavaScript(plaice_js::Syntax::Tsx.into()),
            #[cfg(feature = "clojure")]
            Self::Clojure => Dialect::Clojure(plaice_clojure::Syntax::Cljc.into()),
            #[cfg(feature = "clojure")]
            Self::Edn => Dialect::Clojure(plaice_clojure::Syntax::Edn.into()),
        }
    }
}

/// A language with the options that its parser needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// Rust of an edition.
    #[cfg(feature = "rust")]
    Rust(plaice_rust::Edition),
    /// JavaScript or TypeScript.
    #[cfg(feature = "js")]
    JavaScript(plaice_js::Options),
    /// Clojure or EDN.
    #[cfg(feature = "clojure")]
    Clojure(plaice_clojure::Options),
}

/// Work that is written once for all languages.
pub trait Job {
    /// What it gives.
    type Output;

    /// Does the work with the analyzer and the options of the language that was chosen.
    fn run<L: Scoping>(self, analyzer: &mut Analyzer<L>, options: L::Options) -> Self::Output;
}

/// An analyzer for each language. Keep one of these on each thread.
#[derive(Default)]
pub struct Analyzers {
    #[cfg(feature = "rust")]
    rust: Analyzer<plaice_rust::Rust>,
    #[cfg(feature = "js")]
    javascript: Analyzer<plaice_js::JavaScript>,
    #[cfg(feature = "clojure")]
    clojure: Analyzer<plaice_clojure::Clojure>,
}

impl Analyzers {
    /// Runs a job in a dialect.
    #[cfg_attr(not(any(feature = "clojure", feature = "js", feature = "rust")), expect(unused_variables))]
    pub fn run<J: Job>(&mut self, dialect: Dialect, job: J) -> J::Output {
        match dialect {
            #[cfg(feature = "rust")]
            Dialect::Rust(edition) => job.run(&mut self.rust, edition),
            #[cfg(feature = "js")]
            Dialect::JavaScript(options) => job.run(&mut self.javascript, options),
            #[cfg(feature = "clojure")]
            Dialect::Clojure(options) => job.run(&mut self.clojure, options),
        }
    }
}
