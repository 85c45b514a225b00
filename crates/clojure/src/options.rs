use std::path::Path;
use std::sync::Arc;

use crate::Config;

/// Which dialect a file is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// Clojure, which has no reader conditionals.
    Clj,
    /// ClojureScript.
    Cljs,
    /// Code for several platforms. It is checked as Clojure reads it, and its locals are those of all platforms.
    #[default]
    Cljc,
    /// ClojureDart.
    Cljd,
    /// ClojureCLR, whose symbols can have `|…|`.
    Cljr,
    /// Babashka.
    Bb,
    /// EDN, as `clojure.edn` reads it.
    Edn,
}

impl Syntax {
    /// What a file's extension says, in upper or lower case.
    pub fn from_path(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "clj" => Self::Clj,
            "cljs" => Self::Cljs,
            "cljc" => Self::Cljc,
            "cljd" => Self::Cljd,
            "cljr" => Self::Cljr,
            "bb" => Self::Bb,
            "edn" => Self::Edn,
            _ => return None,
        })
    }

    /// The features that its reader conditionals select, without their colons.
    pub fn features(self) -> &'static [&'static str] {
        match self {
            Self::Clj | Self::Cljc => &["clj"],
            Self::Cljs => &["cljs"],
            Self::Cljd => &["cljd", "clj"],
            Self::Cljr => &["cljr"],
            Self::Bb => &["bb", "clj"],
            Self::Edn => &[],
        }
    }

    /// Whether Java compiles its regular expressions as they are read.
    pub(crate) fn has_java_patterns(self) -> bool {
        matches!(self, Self::Clj | Self::Cljc | Self::Bb)
    }
}

/// How a file is parsed and analysed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Its dialect.
    pub syntax: Syntax,
    /// What its project says of macros and warnings.
    pub config: Option<Arc<Config>>,
}

impl From<Syntax> for Options {
    fn from(syntax: Syntax) -> Self {
        Self { syntax, config: None }
    }
}
