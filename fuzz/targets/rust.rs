//! Rust, with the values of its literals.
#![no_main]

use plaice::rust::Rust;
use plaice::rust::ast::Ast;
use plaice_fuzz::{analyze, edition, split};

libfuzzer_sys::fuzz_target!(|case: &[u8]| {
    let (text, mut random) = split(case);
    for node in analyze::<Rust>(&text, edition(&mut random)).tree().nodes() {
        match node.view() {
            Ast::StringLiteral(literal) => _ = literal.value(),
            Ast::IntegerLiteral(literal) => _ = literal.value(),
            _ => {}
        }
    }
});
