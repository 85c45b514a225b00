//! Deep nesting and long chains, on a small stack.

use plaice_js::{Syntax, analyze, parse};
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
