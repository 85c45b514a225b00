//! Code that is one token away from valid: each mistake is found, and gives one message.

use plaice_js::{Syntax, analyze};
use plaice_syntax::Severity;

/// The text of each error's span.
#[track_caller]
fn errors(syntax: Syntax, text: &str) -> Vec<&str> {
    let analysis = analyze(text, syntax);
    analysis.tree().verify().unwrap();
    let errors = analysis.diagnostics().into_iter().filter(|found| found.severity() == Severity::Error);
    errors.map(|error| &text[error.span]).collect()
}

const NONE: [&str; 0] = [];

#[test]
fn ambient_code_has_only_declarations() {
    assert_eq!(errors(Syntax::Declarations, "export declare const a: A;;"), [";"]);
    assert_eq!(errors(Syntax::Declarations, "if (a) {}"), ["if (a) {}"]);
    assert_eq!(errors(Syntax::Ts, "declare namespace A { b(); }"), ["b();"]);
    assert_eq!(errors(Syntax::Declarations, "let a = 1;"), ["1"]);
    assert_eq!(errors(Syntax::Ts, "declare namespace A { export var b = 1; export const c = 1; }"), ["1"]);
    assert_eq!(errors(Syntax::Ts, "declare const a!: A;"), ["!"]);
    assert_eq!(errors(Syntax::Ts, "declare function* a(): A;"), ["*"]);
    assert_eq!(errors(Syntax::Ts, "module 'a' {}"), ["'a'"]);
}

#[test]
fn types() {
    assert_eq!(errors(Syntax::Ts, "type A = B<infer>;"), [">"]);
    assert_eq!(errors(Syntax::Ts, "type A = B extends C ? infer D : E;"), ["infer"]);
    assert_eq!(errors(Syntax::Ts, "type A = B extends (C extends D ? infer E : F) ? E : G;"), NONE);
    assert_eq!(errors(Syntax::Ts, "type A = readonly B; type C = readonly [D] | readonly E[];"), ["B"]);
    assert_eq!(errors(Syntax::Ts, "type A = import(b).C;"), ["b"]);
    assert_eq!(errors(Syntax::Ts, "export type A = implements;"), ["implements"]);
    assert_eq!(errors(Syntax::Ts, "type A = unknown . B;"), NONE);
    assert_eq!(errors(Syntax::Ts, "type A<in out extends B> = C;"), ["extends"]);
    assert_eq!(errors(Syntax::Ts, "type A<out in B, in in C, out out D, out out> = E;"), ["in", "in", "out"]);
    assert_eq!(errors(Syntax::Ts, "type A<readonly extends B> = C;"), ["readonly"]);
}

#[test]
fn members() {
    assert_eq!(errors(Syntax::Ts, "class A { constructor?(); }"), ["constructor"]);
    assert_eq!(errors(Syntax::Ts, "type A = { [enum: string]: B };"), ["enum"]);
}

#[test]
fn parameters() {
    assert_eq!(errors(Syntax::Ts, "function a(this?: A) {}"), ["?"]);
    assert_eq!(errors(Syntax::Ts, "function a(this: A = b) {}"), ["="]);
    assert_eq!(errors(Syntax::Ts, "function a(...b?: B) {}"), ["?"]);
}

#[test]
fn a_mistake_in_a_template_or_jsx_gives_one_message() {
    assert_eq!(errors(Syntax::Js, "a = `b ${c d} e's ${f}`;\ng = `h`;"), ["d"]);
    assert_eq!(errors(Syntax::Js, "a = `${b({ c d })}`;\ne = `f`;"), ["d"]);
    assert_eq!(errors(Syntax::Jsx, "a = <b c={d e}>it's {f}</b>;"), ["e"]);
    assert_eq!(errors(Syntax::Jsx, "a = <b c=={d} e={f} g />;"), ["="]);
    assert_eq!(errors(Syntax::Jsx, "a = <b>{c(<d>)}</b>;"), ["}"]);
}
