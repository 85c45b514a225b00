//! Deep nesting and long chains, on a small stack.

use plaice_js::{Syntax, analyze};
use plaice_syntax::{Code, MAX_DEPTH};

/// Each is what goes before all levels, opens one, stands innermost, and closes one.
const NESTINGS: &[[&str; 4]] = &[
    ["", "(", "a", ")"],
    ["", "[", "a", "]"],
    ["", "{", "a", "}"],
    ["", "f(", "a", ")"],
    ["", "a[", "a", "]"],
    ["x = ", "{ a: ", "a", "}"],
    ["", "!", "a", ""],
    ["", "new ", "a", ""],
    ["", "a => ", "a", ""],
    ["", "() => {", "a", "}"],
    ["", "async (a = ", "a", ") => 1"],
    ["", "async (a = ", "a", ")"],
    ["", "a ? ", "a", " : a"],
    ["", "`${", "a", "}`"],
    ["", "if (a) ", "a", ""],
    ["", "if (a) {", "a", "}"],
    ["", "for (;;) ", "a", ""],
    ["", "function f() {", "a", "}"],
    ["x = ", "class extends ", "a", " {}"],
    ["", "switch (a) { default: ", "a", "}"],
    ["let ", "[", "a", "]"],
    ["", "<a>", "b", "</a>"],
    ["", "<a b={", "c", "} />"],
    ["", "namespace A {", "", "}"],
    ["", "a ? (b) : c => ", "d", ""],
    ["type T = ", "A<", "B", ">"],
    ["type T = ", "(", "B", ")"],
    ["type T = ", "{ a: ", "B", "}"],
    ["type T = ", "keyof ", "B", ""],
    ["type T = ", "() => ", "B", ""],
    ["type T = ", "([", "B", "])"],
    ["type T = ", "A extends B ? ", "C", " : D"],
];

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

fn error_codes(text: &str) -> Vec<Code> {
    let analysis = analyze(text, Syntax::Tsx);
    assert_eq!(analysis.tree().verify(), Ok(()));
    analysis.diagnostics().iter().map(|diagnostic| diagnostic.code).filter(|&code| code != Code::UnusedLocal).collect()
}

#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    on_small_stack(|| {
        for &[before, open, core, close] in NESTINGS {
            let value = if before == "let " { " = b" } else { "" };
            let nested = |depth| [before, &open.repeat(depth), core, &close.repeat(depth), value].concat();
            let levels = MAX_DEPTH as usize / if open == "([" { 2 } else { 1 };
            assert_eq!(error_codes(&nested(levels - 2)), [], "{open}");
            assert_eq!(error_codes(&nested(levels + 2)), [Code::TooDeep], "{open}");
        }
    });
}

#[test]
fn chains_have_no_limit() {
    on_small_stack(|| {
        for link in
            [" + a", " && a", " = a", " ** a", ".b()", "?.b", " ? b : a", ", a", " as A", "; if (a) b; else c", " < a"]
        {
            assert_eq!(error_codes(&format!("a{}", link.repeat(20_000))), [], "{link}");
        }
        assert_eq!(error_codes(&format!("{};", "if (a) {} else ".repeat(20_000))), []);
        assert_eq!(error_codes(&format!("type T = {} D", "A extends B ? C :".repeat(20_000))), []);
    });
}
