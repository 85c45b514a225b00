//! What the parser accepts and rejects, and how it groups. Each verdict is that of rustc's parser.

mod common;

use common::{TOUR, grouped, in_function, parse};
use plaice_rust::Edition::{self, E2015, E2018, E2021, E2024};
use plaice_rust::ast;

fn messages(text: &str, edition: Edition) -> Vec<String> {
    parse(text, edition).errors().iter().map(|error| error.message.to_string()).collect()
}

#[track_caller]
fn accepts(text: &str) {
    assert_eq!(messages(text, E2024), [""; 0], "in {text:?}");
}

/// The text has exactly one error, which is at the `§` and whose message holds `words`.
#[track_caller]
fn rejects(marked: &str, words: &str) {
    let text = marked.replace('§', "");
    let tree = parse(&text, E2024);
    let errors: Vec<_> =
        tree.errors().iter().map(|error| (error.span.start as usize, error.message.contains(words))).collect();
    assert_eq!(errors, [(marked.find('§').unwrap(), true)], "in {marked:?}: {:?}", tree.errors());
}

#[track_caller]
fn groups(expected: &str) {
    let text = in_function(&expected.replace(['‹', '›'], ""));
    let tree = parse(&text, E2024);
    assert_eq!(tree.errors(), []);
    let body = tree.all::<ast::Function>().last().unwrap().body().unwrap();
    assert_eq!(grouped(*body), format!("{{ {expected} }}"));
}

#[test]
fn the_tour_is_valid() {
    accepts(TOUR);
}

#[test]
fn operators_group_by_precedence() {
    groups("‹‹a - b› - ‹c * d››");
    groups("‹a || ‹b && ‹c == ‹d | ‹e ^ ‹f & ‹g << ‹h + ‹i % j›››››››››");
    groups("‹a = ‹b += ‹c..‹d || e››››");
    groups("‹‹‹‹-a› as u8› as u16› * b›");
    groups("‹&‹*‹‹a.b(c)›?›››");
    groups("‹‹‹t.0›.1›.f()›");
    groups("‹|‹x›| ‹x + 1››");
    groups("‹return ‹a + b››");
    groups("‹a + ‹..b››");
    groups("‹if ‹‹let A = ‹a < b›› && c› {} else ‹if d {} else {}››");
}

#[test]
fn a_block_like_expression_ends_its_statement() {
    groups("‹{}› ‹-a›");
    groups("‹‹match a {}›› ‹(b)›");
    groups("‹‹m! {}›› ‹[b]›");
    groups("‹‹‹match a {}›.b› - c›");
    groups("‹let a = ‹{} - b›;›");
}

#[test]
fn a_plus_belongs_to_the_outer_type() {
    groups("‹let a: ‹impl ‹Fn() -> ‹&A›› + ‹Send››;›");
    groups("‹‹a as ‹&A›› + b›");
}

#[test]
fn contextual_keywords_are_names_elsewhere() {
    accepts(&in_function("let (union, default, auto, safe, raw, pin, reuse, builtin, macro_rules) = f(&raw, &pin);"));
    accepts(&in_function("union(a); default as u8; auto.b; safe = 1; reuse < 2; macro_rules!(a); default!{}"));
    accepts("union union { union: u8 } default impl<T> A for T { default fn default() {} }");
}

#[test]
fn long_operators_are_split_where_needed() {
    accepts("type A = B<C<D<<E as F>::G>>>; fn f<T: A<B>>(a: &&T, b: I<-1>) where T: 'a+{}");
    accepts(&in_function("let a: B<C>= d; let a: B<C<D>>= &&e; |a||b| c; t.0. 0; t. 0.1.f();"));
}

#[test]
fn unstable_syntax_is_parsed() {
    accepts(
        "auto trait A {} trait B = C + D; const trait E {} impl<T: [const] E + ~const F> const E for T {} impl !A for B {}",
    );
    accepts(
        "pub macro m($a:expr) { $a } struct S { unsafe a: u8 = 1 } const C<T>: u8 = 0 where T: A; reuse a::{b, c as d};",
    );
    accepts("gen fn f(a: &pin mut T, b: unsafe<'a> &'a T) where T::f(..): Send { yield 1; become g(); }");
    accepts(&in_function(
        "let box (a if b) = try { do yeet 1 }; static move || a.match { ! }; for await a in gen {} {}",
    ));
    accepts(&in_function("for<'a> |b: &'a u8| b.use; super let a = builtin # offset_of(A, b);"));
    accepts("pub impl(crate) trait A {} impl(in a::b) const unsafe auto trait B {} impl (self) {} impl (A) {}");
    accepts("struct S { pub mut(self) unsafe a: u8 } struct T(mut(in a) (u8, u8)); enum E { A(mut(super) u8) }");
    accepts("fn f(a: impl Fn(name: u8, _: a::B, u8)) { || move(a.clone()).b; }");
    rejects("impl(crate) trait A §= B;", "expected `{`");
    rejects("impl(crate) unsafe §fn f() {}", "expected `trait`");
    rejects("struct S { mut(§a) b: u8 }", "expected `crate`, `self`, `super` or `in`");
    rejects(&in_function("|| move(a§, b);"), "expected `)`");
}

#[test]
fn a_range_with_no_start_has_no_attributes() {
    for statement in ["§#[a] ..;", "let a = §#[a] ..=1;"] {
        rejects(&in_function(statement), "cannot have attributes");
    }
}

#[test]
fn editions_differ() {
    let valid_in =
        |text: &str| [E2015, E2018, E2021, E2024].map(|edition| u8::from(messages(text, edition).is_empty()));
    assert_eq!(valid_in("fn f(async: u8, dyn: u8, try: u8, await: u8) {}"), [1, 0, 0, 0]);
    assert_eq!(valid_in("trait T { fn f(u8, &str); }"), [1, 0, 0, 0]);
    assert_eq!(valid_in("type A = Box<dyn B + C>; type D = Box<B + C>;"), [1, 1, 1, 1]);
    assert_eq!(valid_in("async fn f() {}"), [0, 1, 1, 1]);
    assert_eq!(valid_in("m!(z\"a\" k#b);"), [1, 1, 0, 0]);
    assert_eq!(valid_in("const A: &CStr = c\"a\"; fn f<'r#fn>() {}"), [0, 0, 1, 1]);
    assert_eq!(valid_in("fn gen() {}"), [1, 1, 1, 0]);
    assert_eq!(valid_in("m!(## #\"a\");"), [1, 1, 1, 0]);
    assert_eq!(valid_in("fn f() { if let A = a && b {} }"), [0, 0, 0, 1]);
}

#[test]
fn a_file_can_start_in_several_ways() {
    for start in ["\u{FEFF}", "#!/bin/sh 'x\n", "\u{FEFF}#!a\r\n", "#! /**/ [a]", "#!a\n\n---cargo\n[a] '\n---\n"] {
        accepts(&format!("{start}fn main() {{}}"));
    }
    rejects("§---\na\n", "never closed");
}

#[test]
fn any_balanced_tokens_are_valid_in_a_macro() {
    accepts(&in_function("println!(=> let); vec![,]; matches!(a, b => c); assert!(a < b < c); m!(fn 1);"));
    rejects("m!{ (§] }", "expected `)`");
    rejects("m!§{ ()", "never closed");
}

#[test]
fn malformed_tokens_are_rejected() {
    for (literal, words) in [
        (r#""§\q""#, "unknown escape"),
        (r#""§\x80""#, "end at `\\x7F`"),
        (r#""§\u{D800}""#, "surrogate"),
        (r#""§\u{1234567}""#, "one to six"),
        (r#"b"§\u{41}""#, "Unicode escape"),
        (r#"br"§é""#, "only ASCII"),
        (r#"c"§\0""#, "NUL"),
        ("\"§\r\"", "carriage return"),
        ("§'ab'", "exactly one"),
        ("§''", "exactly one"),
        ("'§\t'", "must be escaped"),
        ("0b1§2", "base 2"),
        ("§0x", "no digits"),
        ("§1e+", "exponent"),
        ("§0x1.5", "decimal"),
        ("§r#self", "raw name"),
        ("§\u{A0}1", "U+00A0"),
        ("§€", "`€`"),
        ("§\"a", "never closed"),
        ("§r#\"a\"", "never closed"),
        ("1 §/* /* */", "never closed"),
    ] {
        rejects(&format!("const A: B = {literal};"), words);
    }
}

#[test]
fn misplaced_syntax_is_rejected() {
    for (statements, words) in [
        ("a < b §< c;", "chained"),
        ("f<A§>(b);", "`::<`"),
        ("a..=§;", "end of the range"),
        ("a..b§..c;", "`;`"),
        ("a as A§.b;", "`;`"),
        ("(§let A = a);", "an expression"),
        ("if let A = a §|| b {}", "only `&&`"),
        ("if a || §let A = b {}", "an expression"),
        ("let A = §{ a } else { return };", "parentheses"),
        ("let A = §a && b else { return };", "parentheses"),
        ("let A §| B = a;", "`=` or `;`"),
        ("let &§1..=2 = a;", "ambiguous"),
        ("let S { ..§, } = a;", "must come last"),
        ("a.§0u8;", "suffix"),
        ("§'static: loop {}", "keyword"),
        ("if a { §#![b] }", "inner attributes"),
        ("a; §#![b] c;", "come first"),
        ("a; /** b */ §", "an expression"),
        ("match a { b => c §d => e }", "`,`"),
    ] {
        rejects(&in_function(statements).replace("§ }", " §}"), words);
    }
    rejects("fn f(a: A, §self) {}", "first parameter");
    rejects("type A = &§dyn B + C;", "ambiguous");
    rejects("unsafe §impl A {}", "no trait");
    rejects("impl §&A for B {}", "expected a trait");
    rejects("trait T { §struct S; }", "can hold only");
    rejects("extern { §const A: B; }", "can hold only");
    rejects("pub(§a) struct S;", "`crate`");
    rejects("unsafe §async fn f() {}", "`fn`");
    rejects("struct §fn;", "the keyword `fn`");
}

#[test]
fn literals_have_values() {
    let text =
        "m!(0xFF_u8 1_0.5e1f32 \"a\\x41\\u{E9}\\\n   b\r\n\" r#\"\\\"\"# b\"\\xFF\\0\" c\"é\" '\\'' b'\\n' true);";
    let tree = parse(text, E2024);
    let (integer, float) =
        (tree.all::<ast::IntegerLiteral>().next().unwrap(), tree.all::<ast::FloatLiteral>().next().unwrap());
    assert_eq!(
        (integer.value(), integer.suffix(), float.value(), float.suffix()),
        (Some(255), "u8", Some(105.0), "f32")
    );
    assert_eq!(
        tree.all::<ast::StringLiteral>().flat_map(|string| string.value()).collect::<Vec<_>>(),
        ["aAéb\n", "\\\""]
    );
    assert_eq!(*tree.all::<ast::ByteStringLiteral>().next().unwrap().value().unwrap(), [255, 0]);
    assert_eq!(*tree.all::<ast::CStringLiteral>().next().unwrap().value().unwrap(), *"é".as_bytes());
    assert_eq!(tree.all::<ast::CharLiteral>().next().unwrap().value(), Some('\''));
    assert_eq!(tree.all::<ast::ByteLiteral>().next().unwrap().value(), Some(b'\n'));
    assert!(tree.all::<ast::BoolLiteral>().next().unwrap().value());
}
