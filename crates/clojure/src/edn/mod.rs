//! EDN with serde, in both directions.
//!
//! ```
//! use plaice_clojure::edn;
//!
//! #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
//! #[serde(rename_all = "kebab-case")]
//! struct Order<'a> {
//!     #[serde(rename = "order/id")]
//!     id: u64,
//!     #[serde(borrow)]
//!     gift_tags: edn::Set<Vec<edn::Keyword<&'a str>>>,
//! }
//!
//! let text = "{:order/id 7, :gift-tags #{:red}}";
//! let order: Order = edn::from_str(text).unwrap();
//! assert_eq!(order.gift_tags.0[0].0, "red");
//! assert_eq!(edn::to_string(&order).unwrap(), text);
//!
//! let error = edn::from_str::<Order>("{:order/id -7}").unwrap_err();
//! assert_eq!(error.to_string(), "1:12: invalid value: integer `-7`, expected u64");
//! ```
//!
//! | Rust | Is written as | Is also read from |
//! |---|---|---|
//! | A struct | A map with keywords as keys | One with strings or symbols as keys, or a namespaced map |
//! | A string | A string | A keyword without its colon, a symbol, a character, or the text of an exact number |
//! | A sequence or a tuple | A vector | A list or a set |
//! | `None` or `()` | `nil` | |
//! | A unit variant | A keyword | A string or a symbol |
//! | Another variant | `{:variant value}` | `#variant value` |
//!
//! Elsewhere, tags and metadata are passed over. So an `#inst` or a `#uuid` can be read into any type that is read from a
//! string. The wrappers of this module choose what is written.

mod de;
mod ser;

use std::fmt::Display;

pub use de::from_str;
use plaice_syntax::{Code, Span};
pub use ser::to_string;

use crate::Error;

impl serde::de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(Code::Inconvertible, Span::default(), message.to_string())
    }
}

impl serde::ser::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        serde::de::Error::custom(message)
    }
}

macro_rules! wrappers {
    ($($(#[$doc:meta])* $name:ident = $marker:literal;)*) => {
        $(
            $(#[$doc])*
            ///
            /// It is read as its content is, and other formats see only that.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
            #[serde(rename = $marker)]
            pub struct $name<T>(pub T);
        )*

        /// What a wrapper asks for.
        #[derive(Clone, Copy, PartialEq, Eq)]
        enum Wrapper { $($name),* }

        impl Wrapper {
            fn named(name: &str) -> Option<Self> {
                match name { $($marker => Some(Self::$name),)* _ => None }
            }
        }
    };
}

wrappers! {
    /// A string that is written as a keyword.
    Keyword = "$edn::Keyword";
    /// A string that is written as a symbol.
    Symbol = "$edn::Symbol";
    /// A string that is written after `#inst`.
    Inst = "$edn::Inst";
    /// A string that is written after `#uuid`.
    Uuid = "$edn::Uuid";
    /// A sequence that is written as a list.
    List = "$edn::List";
    /// A sequence that is written as a set. Its members must be distinct.
    Set = "$edn::Set";
}
