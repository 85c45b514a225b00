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
    assert_eq!(rust(r#"let §x = 1; print!("{x} {\x78}")"#, "y"), r#"!"{x} {\x78}")"#);
    assert_eq!(rust(r#"let §ax = 1; m!("{a\u{78}}")"#, "y"), r#"!"{a\u{78}}")"#);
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
    assert_eq!(cljc("(fn [{§é/x :k :or {é/x 1}}] x)", "y"), "(fn [{y :k :or {y 1}}] y)");
    assert_eq!(cljc("(fn [{§x.n/x :k}] x)", "y"), "(fn [{y :k}] y)");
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

/// A part of a term of the lambda calculus, in the order of its text.
#[derive(Clone, Copy)]
enum Part {
    Function(&'static str),
    Use(&'static str),
    Call,
    Argument,
    EndOfFunction,
    EndOfCall,
}

const NAMES: [&str; 4] = ["a", "b", "c", "d"];

fn random_term(random: &mut fastrand::Rng, depth: u32, parts: &mut Vec<Part>) {
    let name = NAMES[random.usize(..NAMES.len())];
    let (before, after): (&[Part], _) = match random.u8(..2) {
        _ if depth == 0 => return parts.push(Part::Use(name)),
        0 => (&[Part::Function(name)], Part::EndOfFunction),
        _ => (&[Part::Call, Part::Argument], Part::EndOfCall),
    };
    for &part in before {
        parts.push(part);
        random_term(random, depth - 1, parts);
    }
    parts.push(after);
}

/// For each part that has a name, the index of the function that binds it.
fn binders(parts: &[Part]) -> Vec<Option<usize>> {
    let mut open = Vec::new();
    let binder = |(index, part): (usize, &Part)| match *part {
        Part::Function(name) => {
            open.push((name, index));
            Some(index)
        }
        Part::Use(name) => open.iter().rfind(|(own, _)| *own == name).map(|&(_, index)| index),
        Part::EndOfFunction => open.pop().and(None),
        _ => None,
    };
    parts.iter().enumerate().map(binder).collect()
}

/// `notation` has the whole text, what stands round a parameter, and what opens a call and separates its parts.
fn agrees_with_the_lambda_calculus<L: Scoping>(options: impl Into<L::Options> + Copy, notation: [&str; 5]) {
    let [whole, before, after, call, separator] = notation;
    let (mut random, mut outcomes) = (fastrand::Rng::with_seed(7), [0; 2]);
    let text = |parts: &[Part], marked: Option<usize>| {
        let words = parts.iter().enumerate().map(|(index, part)| match part {
            Part::Function(name) => [before, if marked == Some(index) { "§" } else { "" }, name, after].concat(),
            Part::Use(name) => name.to_string(),
            Part::Call => call.into(),
            Part::Argument => separator.into(),
            Part::EndOfFunction | Part::EndOfCall => ")".into(),
        });
        whole.replace("TERM", &words.collect::<String>())
    };
    for _ in 0..500 {
        let mut parts = Vec::new();
        random_term(&mut random, 5, &mut parts);
        let (meanings, name) = (binders(&parts), NAMES[random.usize(..NAMES.len())]);
        let Some(chosen) = meanings[random.usize(..parts.len())] else { continue };
        let mut expected = parts.clone();
        for (part, _) in expected.iter_mut().zip(&meanings).filter(|(_, binder)| **binder == Some(chosen)) {
            *part = if let Part::Use(_) = part { Part::Use(name) } else { Part::Function(name) };
        }
        let (source, is_safe) = (text(&parts, Some(chosen)), binders(&expected) == meanings);
        let result = Some(renamed::<L>(options, &source, name, Maybes::Refuse)).filter(|text| !text.starts_with('!'));
        assert_eq!(result, is_safe.then(|| text(&expected, None)), "{source} with {name}");
        outcomes[usize::from(is_safe)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}

#[test]
fn a_name_is_refused_exactly_if_it_captures_or_is_captured() {
    agrees_with_the_lambda_calculus::<Rust>(Edition::E2021, ["fn f() { TERM; }", "(|", "| ", "call(", ", "]);
    agrees_with_the_lambda_calculus::<JavaScript>(js::Syntax::Js, ["TERM", "((", ") => ", "call(", ", "]);
    agrees_with_the_lambda_calculus::<Clojure>(clojure::Syntax::Clj, ["TERM", "(fn [", "] ", "(list ", " "]);
}

/// Work that grew quadratically would not end in time.
#[test]
fn wide_input_takes_linear_time() {
    const COUNT: usize = 40_000;
    let text = ["function f() { var §a;", &"if (b) var a; else ".repeat(COUNT), ";}"].concat();
    assert_eq!(renamed::<JavaScript>(js::Syntax::Js, &text, "z", Maybes::Refuse).matches('z').count(), COUNT + 1);

    let entries: String = (0..COUNT).map(|key| format!("{key} [a] ")).collect();
    let text = ["(fn [§a] {", &entries, "}", &" 'a".repeat(COUNT), ")"].concat();
    assert_eq!(renamed::<Clojure>(clojure::Syntax::Clj, &text, "z", Maybes::Refuse).matches('z').count(), COUNT + 1);
}
