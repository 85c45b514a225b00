//! Renaming. In each text, `§` stands before the name to rename.
#![cfg(all(feature = "clojure", feature = "js", feature = "rust"))]

use plaice::clojure::{self, Clojure};
use plaice::js::{self, JavaScript};
use plaice::rust::{Edition, Rust};
use plaice::{Analyzer, Maybes, Renamer, Scoping};

/// The new text, or the text from the place of the refusal on, after an `!`.
fn renamed<L: Scoping>(options: impl Into<L::Options>, marked: &str, name: &str, maybes: Maybes) -> String {
    let (text, options) = (marked.replace('§', ""), options.into());
    let analysis = Analyzer::<L>::new().analyze(&text, options.clone());
    assert_eq!(analysis.tree().errors(), []);
    let binding = analysis.binding_at(marked.find('§').unwrap() as u32).unwrap();
    let mut renamer = Renamer::new(&analysis, options);
    match renamer.add(binding, name, maybes).and_then(|()| renamer.finish()) {
        Ok(edits) => edits.apply(&text),
        Err(error) => format!("!{}", &text[error.span.start as usize..]),
    }
}

fn rust(body: &str, name: &str) -> String {
    renamed::<Rust>(Edition::E2021, &format!("fn f() {{{body}}}"), name, Maybes::Refuse)
        .replace("fn f() {", "")
        .strip_suffix('}')
        .unwrap()
        .into()
}

#[test]
fn rust_expands_shorthand_and_edits_captures() {
    assert_eq!(rust("let §x = 1; S { x, z: x }; let x = x;", "y"), "let y = 1; S { x: y, z: y }; let x = y;");
    assert_eq!(
        rust("let (S { ref mut §x } | T { x, .. }) = s;", "y"),
        "let (S { x: ref mut y } | T { x: y, .. }) = s;"
    );
    assert_eq!(
        rust("let §x = 1; print!(\"{x:x$} {{x}}\", ); s.x", "r#type"),
        "let r#type = 1; print!(\"{type:type$} {{x}}\", ); s.x"
    );
    assert_eq!(rust("let §r#x = 1; x", "é"), "let é = 1; é");
}

#[test]
fn rust_refuses() {
    for name in ["fn", "1a", "a b", "_", "", "None", "self", "y // c"] {
        assert_eq!(rust("let §x = 1;", name), "!x = 1;");
    }
    assert_eq!(rust("let §x = 1; y(x)", "y"), "!y(x)");
    assert_eq!(rust("let §x = 1; let y = 2; x", "y"), "!x");
    assert_eq!(rust("let §x = 1; print!(\"{x}\", y = 2)", "y"), "!x}\", y = 2)");
    assert_eq!(rust("const y: u8 = 1; let §x = 1;", "y"), "!x = 1;");
    assert_eq!(rust("let §x = 1; m!(y)", "y"), "!y)");
    assert_eq!(rust("#[cfg(a)] let §x = 1; #[cfg(b)] let x = 2; x", "y"), "!x = 2; x");
    assert_eq!(rust("let x = 1; #[cfg(b)] let §x = 2; x", "y"), "!x = 2; x");
    assert_eq!(rust("let §x = 1; include!(\"a\")", "y"), "!include!(\"a\")");
    assert_eq!(rust("#[instrument] fn g(§x: u8) {}", "y"), "!x: u8) {}");
    assert_eq!(rust("fn g(§self) {}", "y"), "!self) {}");
}

#[test]
fn a_name_in_an_unknown_macro_changes_only_on_request() {
    let with = |maybes| renamed::<Rust>(Edition::E2021, "fn f(§x: u8) { m!(x => 1); x }", "y", maybes);
    assert_eq!(with(Maybes::Refuse), "!x => 1); x }");
    assert_eq!(with(Maybes::Rename), "fn f(y: u8) { m!(y => 1); y }");
    assert_eq!(with(Maybes::Keep), "fn f(y: u8) { m!(x => 1); y }");
}

fn tsx(text: &str, name: &str) -> String {
    renamed::<JavaScript>(js::Syntax::Tsx, text, name, Maybes::Refuse)
}

#[test]
fn javascript_expands_shorthand() {
    assert_eq!(
        tsx("import { §x } from 'a'; export { x, x as z }; f({ x }, a.x)", "y"),
        "import { x as y } from 'a'; export { y as x, y as z }; f({ x: y }, a.x)"
    );
    assert_eq!(tsx("({ §x = 1 }) => ({ x } = { x: x })", "y"), "({ x: y = 1 }) => ({ x: y } = { x: y })");
    assert_eq!(tsx("(§__proto__) => ({ __proto__ })", "y"), "(y) => ({ [\"__proto__\"]: y })");
    assert_eq!(tsx("(§A) => <A><A.b /></A>", "B"), "(B) => <B><B.b /></B>");
    assert_eq!(tsx("function f<§T>(a: T): a is T[] {}", "U"), "function f<U>(a: U): a is U[] {}");
    assert_eq!(tsx("function f(§a): a is typeof a {}", "b"), "function f(b): b is typeof b {}");
    assert_eq!(tsx("export default function §f() { f() }", "g"), "export default function g() { g() }");
    assert_eq!(tsx("const §a = require('a')", "b"), "const b = require('a')");
}

#[test]
fn javascript_refuses() {
    for name in ["class", "await", "eval", "let", "a, b", "a = 1", "1"] {
        assert_eq!(tsx("(§x) => x", name), "!x) => x");
    }
    assert_eq!(tsx("(§x) => y", "y"), "!y");
    assert_eq!(tsx("(§x) => (y) => x", "y"), "!x");
    assert_eq!(tsx("() => { let §x; var y }", "y"), "!y }");
    assert_eq!(tsx("() => { var §x, y }", "y"), "!y }");
    assert_eq!(tsx("(§A) => <A />", "a"), "!A />");
    assert_eq!(tsx("(§x) => () => eval('x')", "y"), "!x) => () => eval('x')");
    assert_eq!(tsx("export let §x", "y"), "!x");
    assert_eq!(tsx("var §x; if (typeof module) module.exports = x", "y"), "!x; if (typeof module) module.exports = x");
    assert_eq!(tsx("import §React from 'a'; <a />", "R"), "!<a />");
    assert_eq!(tsx("(§x) => <a />", "React"), "!<a />");
    assert_eq!(tsx("class A { constructor(private §x: B = 1) {} }", "y"), "!x: B = 1) {} }");
    assert_eq!(tsx("() => { try {} catch (§e) { var e = 1 } }", "y"), "!e = 1 } }");
    assert_eq!(tsx("() => { function §f() {} f.name }", "g"), "!f.name }");
    assert_eq!(tsx("() => { interface A<§T> {} interface A<T> {} }", "U"), "!T> {} interface A<T> {} }");
}

fn cljc(text: &str, name: &str) -> String {
    renamed::<Clojure>(clojure::Syntax::Cljc, text, name, Maybes::Refuse)
}

#[test]
fn clojure_writes_keys_out() {
    assert_eq!(
        cljc("(fn [{:keys [§x] :or {x 1}}] [x :x 'x `(x ~x)])", "y"),
        "(fn [{y :x :or {y 1}}] [y :x 'x `(x ~y)])"
    );
    assert_eq!(cljc("(fn [{:keys [a ^long §x b]}] x)", "y"), "(fn [{^long y :x :keys [a b]}] y)");
    assert_eq!(cljc("(fn [{:keys [a §n/x]}] x)", "y"), "(fn [{y :n/x :keys [a]}] y)");
    for (list, key) in [
        ("::keys [§x]", "::x"),
        (":n/keys [§x]", ":n/x"),
        (":keys [§::x]", "::x"),
        (":strs [§x]", "\"x\""),
        (":syms [§x]", "'x"),
    ] {
        assert_eq!(cljc(&format!("(fn [{{{list}}}] x)"), "y"), format!("(fn [{{y {key}}}] y)"));
    }
    assert_eq!(cljc("(let [§x 1] #?(:clj x :cljs x.a))", "y?"), "(let [y? 1] #?(:clj y? :cljs y?.a))");
}

#[test]
fn clojure_refuses() {
    for name in ["nil", ":a", "a/b", "a.b", "1", "&", "a b", "%", "a#"] {
        assert_eq!(cljc("(fn [§x] x)", name), "!x] x)");
    }
    assert_eq!(cljc("(fn [§x] (map x))", "map"), "!map x))");
    assert_eq!(cljc("(fn [§x] (x 1))", "if"), "!x 1))");
    assert_eq!(cljc("(defrecord A [§x])", "y"), "!x])");
    assert_eq!(cljc("(fn [{:keys [§x a] :or {a x}}] a)", "y"), "!x a] :or {a x}}] a)");
    assert_eq!(cljc("(fn [§x] (my-let [{:keys [x]} a] x))", "y"), "!x]} a] x))");
    assert_eq!(cljc("(let #?(:clj [§x 1] :cljs [x 2]) x)", "y"), "!x)");
    assert_eq!(cljc("(fn [§it] (m)) (defmacro m [] `(inc ~'it))", "y"), "!it))");
}
