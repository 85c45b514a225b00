//! Deep nesting and long chains, on the 2 MiB stack that a test's thread has.

mod shapes;

use plaice_js::{Syntax, analyze, parse};
use plaice_syntax::{Code, MAX_DEPTH};

use crate::shapes::{CHAINS, NESTINGS};

fn error_codes(text: &str) -> Vec<Code> {
    let analysis = analyze(text, Syntax::Tsx);
    assert_eq!(analysis.tree().verify(), Ok(()));
    analysis.diagnostics().iter().map(|diagnostic| diagnostic.code).filter(|&code| code != Code::UnusedLocal).collect()
}

#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    for &[before, open, core, close, after] in NESTINGS {
        let nested = |depth| [before, &open.repeat(depth), core, &close.repeat(depth), after].concat();
        assert_eq!(error_codes(&nested(MAX_DEPTH as usize - 2)), [], "{open}");
        assert_eq!(error_codes(&nested(MAX_DEPTH as usize + 2)), [Code::TooDeep], "{open}");
    }
    // Each of these is two levels, and might start a function type.
    let tuples = |depth| ["type T = ", &"([".repeat(depth), "B", &"])".repeat(depth)].concat();
    assert_eq!(error_codes(&tuples(MAX_DEPTH as usize / 2 - 2)), []);
    assert_eq!(error_codes(&tuples(MAX_DEPTH as usize / 2 + 2)), [Code::TooDeep]);
}

/// Reading the payload once for each level would take minutes, and twice for each level would never end.
#[test]
fn nested_guesses_do_not_multiply_the_work() {
    let payload = format!("{}a", "a | ".repeat(50_000));
    for [before, open, close] in [
        ["", "async (a = ", ")"],
        ["", "async (a = ", ", 1)"],
        ["", "async (z = async (a = ", ")) => 1"],
        ["", "async ([a] = ", ")"],
        ["", "<T>(a = ", ")"],
        ["", "a ? (b) : c => ", ""],
        ["", "a ? (b = a ? (c) : d => ", ") : e => f"],
        ["", "a < ", " > [0]"],
        ["type T = ", "([", "])"],
        ["a as ", "({ a = b as ", "}) => c"],
        ["a as ", "({ [a as ", "]: b })"],
    ] {
        let text = [before, &open.repeat(600), &payload, &close.repeat(600)].concat();
        let tree = parse(&text, Syntax::Ts);
        assert_eq!((tree.errors(), tree.verify()), (&[][..], Ok(())), "{open}");
        assert!(tree.nodes().len() > 50_000, "{open}");
    }
}

#[test]
fn chains_have_no_limit() {
    for &[before, link, after] in CHAINS {
        assert_eq!(error_codes(&[before, &link.repeat(20_000), after].concat()), [], "{link}");
    }
}
