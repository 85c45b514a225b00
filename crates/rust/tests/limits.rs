//! Deep nesting and long chains, on a small stack.

use plaice_rust::{Edition, analyze};
use plaice_syntax::{Code, MAX_DEPTH};

/// Each is what goes before all levels, opens one, stands innermost, closes one, and goes after all.
const NESTINGS: &[[&str; 5]] = &[
    ["fn f() {", "(", "a", ")", "}"],
    ["fn f() {", "[", "a", "]", "}"],
    ["fn f() {", "{", "a", "}", "}"],
    ["fn f() {", "g(", "a", ")", "}"],
    ["fn f() {", "a.g(1 + 2 * ", "a", ")", "}"],
    ["fn f() {", "a[", "a", "]", "}"],
    ["fn f() {", "S { a: ", "a", "}", "}"],
    ["fn f() {", "!", "a", "", "}"],
    ["fn f() {", "& ", "a", "", "}"],
    ["fn f() {", ".. ", "a", "", "}"],
    ["fn f() {", "return ", "a", "", "}"],
    ["fn f() {", "|a| ", "a", "", "}"],
    ["fn f() {", "|a| {", "a", "}", "}"],
    ["fn f() {", "|| {} + ", "a", "", "}"],
    ["fn f() {", "let a = {", "a", "};", "}"],
    ["fn f() {", "if a {", "a", "}", "}"],
    ["fn f() {", "if ", "a", " {}", "}"],
    ["fn f() {", "for a in ", "a", " {}", "}"],
    ["fn f() {", "match a { a => ", "a", "}", "}"],
    ["fn f() {", "match ", "a", " {}", "}"],
    ["fn f() {", "vec![", "a", "]", "}"],
    ["fn f() {", "m!(", "a", ")", "}"],
    ["fn f() {", "m!{", "", " =>}", "}"],
    ["fn f() { let ", "(", "a", ")", "; }"],
    ["fn f() { let ", "& ", "a", "", "; }"],
    ["fn f() { let ", "a @ ", "a", "", "; }"],
    ["fn f() { let ", "S { a: ", "a", "}", "; }"],
    ["type T = ", "A<", "B", ">", ";"],
    ["type T = ", "<", "B", ">::A", ";"],
    ["type T = ", "&", "B", "", ";"],
    ["type T = ", "*mut ", "B", "", ";"],
    ["type T = ", "fn() -> ", "B", "", ";"],
    ["type T = ", "impl Fn() -> ", "B", "", ";"],
    ["type T = ", "[", "B", "]", ";"],
    ["use ", "a::{", "b", "}", ";"],
    ["", "mod m {", "", "}", ""],
    ["", "fn f(a: A) {", "", "}", ""],
    ["#[a", "(", "", ")", "] struct S;"],
];

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

fn error_codes(text: &str) -> Vec<Code> {
    let analysis = analyze(text, Edition::E2024);
    assert_eq!(analysis.tree().verify(), Ok(()));
    assert_eq!(analysis.tree().root().walk().count(), 2 * analysis.tree().nodes().len());
    analysis.diagnostics().iter().map(|diagnostic| diagnostic.code).filter(|&code| code != Code::UnusedLocal).collect()
}

#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    on_small_stack(|| {
        for &[before, open, core, close, after] in NESTINGS {
            let nested = |depth| [before, &open.repeat(depth), core, &close.repeat(depth), after].concat();
            assert_eq!(error_codes(&nested(MAX_DEPTH as usize - 2)), [], "{open}");
            assert_eq!(error_codes(&nested(10 * MAX_DEPTH as usize)), [Code::TooDeep], "{open}");
        }
    });
}

#[test]
fn chains_have_no_limit() {
    on_small_stack(|| {
        for link in [" + a", " && a", " = a", ".b()", "?", "[0]", " as u8", "; let a = a", "::a"] {
            assert_eq!(error_codes(&format!("fn f(a: A) {{ a{}; }}", link.repeat(30_000))), [], "{link}");
        }
        assert_eq!(error_codes(&format!("fn f() {{ {}{{}} }}", "if let A(a) = b {} else ".repeat(30_000))), []);
        assert_eq!(error_codes(&format!("fn f() {{ let (a{}); }}", " | a".repeat(30_000))), []);
    });
}
