//! Deep nesting and long chains, on the 2 MiB stack that a test's thread has.

mod shapes;

use plaice_rust::{Edition, analyze};
use plaice_syntax::{Code, MAX_DEPTH};

use crate::shapes::{CHAINS, NESTINGS};

fn error_codes(text: &str) -> Vec<Code> {
    let analysis = analyze(text, Edition::E2024);
    assert_eq!(analysis.tree().verify(), Ok(()));
    assert_eq!(analysis.tree().root().walk().count(), 2 * analysis.tree().nodes().len());
    analysis.diagnostics().iter().map(|diagnostic| diagnostic.code).filter(|&code| code != Code::UnusedLocal).collect()
}

#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    for &[before, open, core, close, after] in NESTINGS {
        let nested = |depth| [before, &open.repeat(depth), core, &close.repeat(depth), after].concat();
        assert_eq!(error_codes(&nested(MAX_DEPTH as usize - 2)), [], "{open}");
        assert_eq!(error_codes(&nested(10 * MAX_DEPTH as usize)), [Code::TooDeep], "{open}");
    }
}

#[test]
fn chains_have_no_limit() {
    for &[before, link, after] in CHAINS {
        assert_eq!(error_codes(&[before, &link.repeat(30_000), after].concat()), [], "{link}");
    }
}
