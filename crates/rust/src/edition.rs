use std::fmt;
use std::str::FromStr;

/// A Rust edition. It decides which words are keywords, and a few rules of syntax.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Edition {
    /// Rust 2015.
    E2015,
    /// Rust 2018: `async`, `await`, `dyn` and `try` are keywords, and parameters in traits need names.
    E2018,
    /// Rust 2021: C strings, raw lifetimes and reserved prefixes.
    E2021,
    /// Rust 2024: `gen` is a keyword, and `let` can be chained.
    #[default]
    E2024,
}

/// The error for a text that names no [`Edition`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownEdition;

impl FromStr for Edition {
    type Err = UnknownEdition;

    fn from_str(year: &str) -> Result<Self, UnknownEdition> {
        match year {
            "2015" => Ok(Self::E2015),
            "2018" => Ok(Self::E2018),
            "2021" => Ok(Self::E2021),
            "2024" => Ok(Self::E2024),
            _ => Err(UnknownEdition),
        }
    }
}

impl fmt::Display for UnknownEdition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the editions are 2015, 2018, 2021 and 2024")
    }
}

impl std::error::Error for UnknownEdition {}
