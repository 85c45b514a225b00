//! Streams, in all languages.
#![cfg(all(feature = "clojure", feature = "ir", feature = "js", feature = "rust"))]

mod agreement;
mod examples;
mod properties;
mod samples;
