//! Between values and JSON. A conversion that would merge two keys or change a number is an error.
//!
//! ```
//! use plaice_clojure::{ReadOptions, Syntax, json, read};
//!
//! let options = ReadOptions::new(Syntax::Edn);
//! let convert = |text| json::to_string(&read(text, &options)?.unwrap());
//! assert_eq!(convert("{:a/b #{1.10M}}").unwrap(), r#"{"a/b":[1.10]}"#);
//! assert!(convert(r#"{:a 1, "a" 2}"#).is_err());
//!
//! let value = json::Reader::new(r#"{"a": [1e400, null]}"#).with_keywords(true).next().unwrap().unwrap();
//! assert_eq!(value.to_string(), "{:a [1E+400M nil]}");
//! ```
//!
//! | Value | JSON |
//! |---|---|
//! | A keyword, a symbol, a character, a regular expression, an `#inst` or a `#uuid` | A string. A keyword loses its colon |
//! | A list, a vector or a set | An array |
//! | A map | An object. A key that is not written as a string is printed as EDN in one |
//! | `#tag value` | `{"#tag": value}` |
//! | A number | The same number, with all its digits. `1/3`, `##Inf` and `##NaN` are refused |
//!
//! From JSON, a number that a double would change is read as `1N` or `1.5M` is.

mod read;
mod stream;
mod write;

pub use read::Reader;
pub use stream::{Keys, Values};
pub use write::{to_string, write};
