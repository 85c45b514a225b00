//! However a text is cut, a stream gives what the whole-buffer parse gives.

use fastrand::Rng;
use plaice::clojure::{self, Clojure};
use plaice::js::{self, Goal, JavaScript};
use plaice::rust::{Edition, Rust};

use crate::agreement::{self, Outcome, Trees};
use crate::samples::*;

/// More than a stream of items holds before it lets text go.
static PADDING: [u8; 140_000] = [b' '; _];

/// Calls `check` with texts of some samples, half of them damaged, in chunks of one byte or of random sizes.
fn for_random_texts(
    start: &str,
    samples: &[&str],
    damage: &[&str],
    mut check: impl FnMut(&str, &[&[u8]], &mut Rng) -> Outcome,
) {
    let cases = std::env::var("PLAICE_CASES").map_or(250, |cases| cases.parse().unwrap());
    for seed in 0..cases {
        let mut random = Rng::with_seed(seed);
        let mut text = start.to_owned();
        for _ in 0..random.usize(..9) {
            text += &random.choice(samples).unwrap().replace('№', &(text.len() / 8).to_string());
            text += random.choice(["\n", "\n", "\n", "\r\n", "\n\n  ", " "]).unwrap();
        }
        for _ in 0..random.usize(..6).saturating_sub(2) {
            let (at, old) = random.choice(text.char_indices().collect::<Vec<_>>()).unwrap_or((0, '\0'));
            let end = (at + usize::from(random.bool()) * old.len_utf8()).min(text.len());
            text.replace_range(at..end, random.choice(damage).filter(|_| random.u8(..4) > 0).unwrap_or(&""));
        }
        let text = if random.bool() { text.trim_end() } else { &text };
        let mut chunks = agreement::cut(text.as_bytes(), 1 << random.u8(..9).saturating_sub(2), &mut random);
        let line_ends: Vec<_> = (0..chunks.len()).filter(|&index| chunks[index].ends_with(b"\n")).collect();
        if let Some(index) = random.choice(line_ends).filter(|_| seed % 4 == 0) {
            chunks.insert(index + 1, &PADDING);
        }
        if let Err(difference) = check(str::from_utf8(&chunks.concat()).unwrap(), &chunks, &mut random) {
            panic!("seed {seed}: {difference}\n{text:?}");
        }
    }
}

#[test]
fn rust() {
    let mut trees = Trees::<Rust>::default();
    for start in ["", "\u{FEFF}#! /* a */ shebang\n\n---cargo\n[a]\n---\n"] {
        for_random_texts(start, RUST, RUST_DAMAGE, |text, chunks, random| {
            trees.agree(text, chunks, &random.choice([Edition::E2015, Edition::E2024]).unwrap())
        });
    }
}

#[test]
fn javascript() {
    let mut trees = Trees::<JavaScript>::default();
    for start in ["", "\u{FEFF}#!/usr/bin/env node\n"] {
        for_random_texts(start, JS, JS_DAMAGE, |text, chunks, random| {
            let goal = random.choice([Goal::Detect, Goal::Detect, Goal::Script, Goal::Module]).unwrap();
            trees.agree(text, chunks, &js::Options { syntax: js::Syntax::Jsx, goal })
        });
    }
}

#[test]
fn typescript() {
    let mut trees = Trees::<JavaScript>::default();
    for_random_texts("", &[TS, TS, JS].concat(), JS_DAMAGE, |text, chunks, random| {
        let syntax =
            random.choice([js::Syntax::Ts, js::Syntax::Tsx, js::Syntax::Tsx, js::Syntax::Declarations]).unwrap();
        trees.agree(text, chunks, &syntax.into())
    });
}

#[test]
fn clojure_trees_and_values() {
    use clojure::Syntax::{Cljc, Cljr, Edn};
    let mut trees = Trees::<Clojure>::default();
    for start in ["", "\u{FEFF}"] {
        for_random_texts(start, CLOJURE, CLOJURE_DAMAGE, |text, chunks, random| {
            let syntax = random.choice([Cljc, Cljc, Cljr, Edn]).unwrap();
            trees.agree(text, chunks, &syntax.into()).and(agreement::values(text, chunks, syntax))
        });
    }
}

#[test]
fn json() {
    for start in ["", "\u{FEFF}"] {
        for_random_texts(start, JSON, JSON_DAMAGE, |text, chunks, _| agreement::json(text, chunks));
    }
}

#[test]
fn ir() {
    for start in ["plaice 1\n", "\u{FEFF}#!plaice run\n\nplaice 1\nsource \"a.c\"\n"] {
        for_random_texts(start, IR, IR_DAMAGE, |text, chunks, _| agreement::ir(text, chunks));
    }
}
