//! Each stream against the whole-buffer parse.
#![no_main]

#[path = "../../crates/plaice/tests/streams/agreement.rs"]
mod agreement;

use agreement::Trees;
use plaice::clojure::Clojure;
use plaice::js::JavaScript;
use plaice::rust::Rust;
use plaice_fuzz::{clojure_syntax, edition, has_many_syntax_quotes, js_options, pick, split};

libfuzzer_sys::fuzz_target!(|case: &[u8]| {
    let (text, mut random) = split(case);
    let random = &mut random;
    let chunks = &agreement::cut(text.as_bytes(), pick(random, [1, 1, 8, 128]), random);
    let outcome = match random.u8(..8) {
        0 | 1 => Trees::<Rust>::default().agree(&text, chunks, &edition(random)),
        2..=4 => Trees::<JavaScript>::default().agree(&text, chunks, &js_options(random)),
        5 => Trees::<Clojure>::default().agree(&text, chunks, &clojure_syntax(random).into()),
        6 if !has_many_syntax_quotes(&text) => agreement::values(&text, chunks, clojure_syntax(random)),
        _ => agreement::json(&text, chunks).and(agreement::ir(&text, chunks)),
    };
    outcome.unwrap();
});
