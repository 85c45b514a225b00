//! Which binding each name means, and which bindings are warned of.

mod common;

use std::fmt::Write;

use common::in_function;
use plaice_rust::{BindingKind, Edition, ScopeKind, analyze};
use plaice_scope::Role;

/// Each binding is followed by `§` and its number. Each reference to one is followed by a sign for its role and that
/// number: `→` reads, `←` writes, `↔` updates, `≡` declares again and `≈` may be a use.
#[track_caller]
fn resolves_in(edition: Edition, expected: &str) {
    let signs = ['§', '→', '←', '↔', '≡', '≈'];
    let mut pieces = expected.split(signs);
    let text: String = pieces.next().into_iter().chain(pieces.map(|piece| &piece[1..])).collect();
    let analysis = analyze(&text, edition);
    assert_eq!(analysis.tree().errors(), []);

    let mut marks = Vec::new();
    for binding in analysis.bindings() {
        marks.push((binding.span().end as usize, '§', binding.index() + 1));
        for reference in binding.references() {
            let role = [Role::Read, Role::Write, Role::Update, Role::Declare, Role::Maybe]
                .iter()
                .position(|&role| role == reference.role());
            marks.push((reference.span().end as usize, signs[role.unwrap() + 1], binding.index() + 1));
        }
    }
    marks.sort_unstable();
    let (mut marked, mut done) = (String::new(), 0);
    for (end, sign, number) in marks {
        write!(marked, "{}{sign}{number}", &text[done..end]).unwrap();
        done = end;
    }
    assert_eq!(marked + &text[done..], expected);
}

#[track_caller]
fn resolves(statements: &str) {
    resolves_in(Edition::E2024, &in_function(statements));
}

/// Exactly the bindings whose names start with `bad` or `Bad` are warned of.
#[track_caller]
fn warns_of_bad_names(text: &str) {
    let analysis = analyze(text, Edition::E2024);
    let warned: Vec<_> = analysis.diagnostics().iter().map(|warning| &text[warning.span]).collect();
    let names = analysis.bindings().map(|binding| binding.node().text());
    assert_eq!(warned, names.filter(|name| name.to_lowercase().starts_with("bad")).collect::<Vec<_>>(), "in {text}");
}

#[test]
fn a_let_is_visible_after_its_statement() {
    resolves("a; let a§1 = a; let a§2 = a→1; { a→2; let a§3; a←3 = 1; } a↔2 += 1;");
    resolves("let a§1 = 1; let Some(a§2) = a→1 else { a→1 }; a→2");
    resolves("let a§1 = { let a§2 = a; a→2 }; a→1");
}

#[test]
fn patterns_bind_in_their_own_branch() {
    resolves("let a§1 = 1; if let A(a§2) = a→1 && a→2 && let B(b§3) = a→2 { a→2 + b→3 } else if b { a→1 } a→1");
    resolves("while let A(a§1) = a { a→1 } for a§2 in a { a→2 } a");
    resolves("match a { A(a§1) if a→1 => a→1, b§2 if let C(c§3) = b→2 => c→3, _ => a + b + c }");
    resolves("|a§1, (b§2, _): T| |b§3| a→1 + b→3; a");
}

#[test]
fn all_forms_of_pattern_bind() {
    resolves(
        "let (ref mut a§1, b§2 @ [c§3, d§4 @ ..], &S { e§5, f: g§6, mut h§7 }) = S { a, b: c }; S { a→1, e: e→5, f }",
    );
    resolves("match x { A(a§1, b§2) | B(b≡2, C(a≡1) | D(a≡1)) => a→1 + b→2 }");
    resolves("let a§1 = 1; let (A(a§2) | B(a≡2)) = a→1; a→2");
    resolves_in(Edition::E2024, "impl S { fn f(&self§1, g§2: fn(a: u8)) { self→1.g; self::g; g→2(a) } }");
}

#[test]
fn assignments_can_destructure() {
    resolves(
        "let (a§1, b§2); (a←1, [b←2, _], S { a←1, x: b←2, .. }, T(a←1)) = a→1; (a→1.x, b→2[a→1], *a→1) = v; (a↔1) -= 1;",
    );
}

#[test]
fn names_are_compared_without_their_spelling() {
    resolves("let r#a§1 = 1; a→1; let r#fn§2 = r#a→1; r#fn→2");
    resolves("let caf\u{E9}§1 = 1; cafe\u{301}→1");
    resolves("let a_name_of_more_than_16_bytes§1 = a_name_of_more_than_16_bytez; r#a_name_of_more_than_16_bytes→1");
}

#[test]
fn items_see_no_outer_locals_and_hide_them() {
    resolves("let a§1 = 1; fn g(b§2: u8) { a; || b→2; impl S { const C: u8 = a + b; } b→2 } const C: u8 = a; a→1");
    resolves("let g§1 = 1; { g(); fn g() {} } g→1; { let g§2 = 2; fn g() {} g→2 }");
    resolves(
        "let (a§1, b§2, c§3, d§4); { a + b + c→3 + d; const a: u8 = 0; struct b(); struct c {} extern { static d: u8; } }",
    );
    resolves("let (swap§1, path§2); { use std::{mem::swap, path}; swap(path::Path::new(path→2)) }");
}

#[test]
fn constants_in_patterns_bind_nothing() {
    resolves("match x { None | MAX | _SC_PAGE | A(Unit) => 1, mut N§1 => N→1, N§2 @ 1 => 2 }");
    resolves("let N§1 = 1; let Some(MAX) = N→1 else {}; |M§2| M→2");
    for (items, is_constant) in [
        ("const low: u8 = 0;", true),
        ("struct low;", true),
        ("enum E { low } use E::*;", true),
        ("mod m { pub const low: u8 = 0; } use m::low;", true),
        ("mod m { pub const low: u8 = 0; } use self::m::*;", true),
        ("use far::Level::{high, low};", true),
        ("use far::MIN as low;", true),
        ("enum E { low }", false),
        ("mod m { pub const low: u8 = 0; }", false),
        ("fn g() { const low: u8 = 0; }", false),
        ("impl S { const low: u8 = 0; }", false),
        ("use far::low;", false),
    ] {
        let mark = if is_constant { "" } else { "§1" };
        resolves_in(Edition::E2024, &format!("{items} fn f() {{ if let A(low{mark}) = x {{}} }}"));
    }
    resolves_in(Edition::E2024, "struct Unit; use far::Other; fn f(Unit: Unit, Other: Other) {}");
    resolves_in(
        Edition::E2024,
        "const c: u8 = 0; mod m { fn f(c§1: u8) {} } mod n { use super::*; fn f() { if let c = 0 {} } }",
    );
    resolves_in(
        Edition::E2024,
        "use far::low; fn f() { match x { low => 1, _ => 2 }; match x { 0 => 1, low§1 => low→1 } }",
    );
}

#[test]
fn a_name_that_would_cut_off_other_patterns_may_come_from_a_glob() {
    resolves("use Register::*; match r { x0 | w0 => 0, x1 => 1, other§1 => other→1 }");
    resolves("match r { a§1 => a→1, _ => 0 }");
    warns_of_bad_names("fn f() { use Register::*; match r { A(bad) => 0, x1 => 1 } }");
}

#[test]
fn standard_macros_are_understood() {
    resolves(r#"let (a§1, w§2); println!("{a→1} {{a}} {a→1:>0w→2$.w→2$} {0:}>w→2$} {b} \u{a}", a→1, b = a→1);"#);
    resolves(r#"let (a§1, w§2); std::write!(a→1, r"\{a→1}{w}", w = w→2); assert_eq!(a→1, "{a}", "{a→1}");"#);
    resolves(r#"let a§1; vec![a→1; a→1]; dbg!(a→1); stringify!(a); cfg!(a); format!(concat!("{a}"), a→1);"#);
    resolves("let a§1; matches!(a→1, A(a§2) | B(a≡2) if a→2); assert!(x.all(|a§3| a→3), \"{}\", a→1);");
    resolves_in(
        Edition::E2018,
        &in_function(r#"let a§1; panic!("{a}"); assert!(b, "{a}",); panic!("{a→1} {}", 1); todo!("{a→1}");"#),
    );
}

#[test]
fn names_in_other_macros_may_be_uses() {
    resolves(
        r#"let (a§1, b§2); info!(%a≈1, c.b≈2 => "{a≈1:b≈2$} {{b}}"); other::println!(a≈1); quote!(let c = #a≈1;);"#,
    );
    resolves("let a§1; macro_rules! m { ($a:expr) => { $a + a≈1 + b } } let b§2; m!(1);");
    resolves(
        "let a§1; macro_rules! vec { () => {} } vec![a≈1]; use log::assert; assert!(a≈1); use alloc::format; format!(a→1);",
    );
    resolves("let a§1; #[allow(a)] println!(=> a≈1);");
}

#[test]
fn code_in_other_macros_has_its_own_locals() {
    resolves(r#"let a§1; ok!(x.a≈1.map(|e§2| f(e≈2, "{a≈1}"))); m! { fn g() { a≈1 } let b§3; } b"#);
    resolves_in(Edition::E2024, "cfg_if! { if #[cfg(a)] { fn f(len§1: u8) { x.len() + len≈1 } } }");
}

#[test]
fn other_names_are_listed_as_free() {
    let analysis = analyze("fn f(a: u8) { g(a, b::c, m!(d)); if let None | LOW..=HIGH = a {} }", Edition::E2024);
    assert_eq!(analysis.free_names().map(|free| free.name()).collect::<Vec<_>>(), ["g", "None", "LOW", "HIGH"]);
}

#[test]
fn bindings_have_kinds_and_scopes() {
    let analysis =
        analyze("fn f(self, a: A) { let b; for c in x { if let d = x { match x { e => |g| 1 } } } }", Edition::E2024);
    let kinds: Vec<_> = analysis.bindings().map(|binding| binding.kind()).collect();
    use BindingKind::*;
    assert_eq!(kinds, [SelfParameter, Parameter, Let, For, Condition, Arm, Parameter]);
    let scopes =
        std::iter::successors(analysis.bindings().last().map(|binding| binding.scope()), |scope| scope.parent());
    let outwards = [
        ScopeKind::Closure,
        ScopeKind::Arm,
        ScopeKind::Condition,
        ScopeKind::For,
        ScopeKind::Block,
        ScopeKind::Function,
    ];
    assert_eq!(scopes.map(|scope| scope.kind()).collect::<Vec<_>>(), outwards);
}

#[test]
fn unread_locals_are_warned_of() {
    warns_of_bad_names("fn f(&self, bad1: u8, _a: u8, b: u8) { let S { bad2, .. } = b; let Bad3 = |bad4| 1; }");
    warns_of_bad_names("fn f(mut bad: u8, mut a: A, mut b: u8) { bad = 1; a += 1; let _ = || b = 1; }");
    warns_of_bad_names("fn f() { match x { A(bad) | B(bad) => {} } }");
    warns_of_bad_names("trait T { fn f(a: u8); fn g(bad: u8) {} } extern { fn h(a: u8); } type F = fn(a: u8);");
    warns_of_bad_names("fn f(a: u8, b: u8) { m!(a); m!(|b| 1, |c| 2); } fn g(a: u8) { include!(\"a.rs\"); let bad; }");
    warns_of_bad_names("use far::{limit, *}; fn f(Unit: Unit) { if let Some(limit) = x {} }");
}

#[test]
fn a_guard_uses_the_bindings_that_may_be_references() {
    warns_of_bad_names("fn f(x: &A) { match x { A(a) if g => {} A(bad1) => {} bad2 if g => {} ref b if g => {} } }");
    warns_of_bad_names("fn f(x: A) { match x { A(bad) if g => {} A(ref a) if g => {} A(B(b)) if g => {} } }");
    warns_of_bad_names("fn f() { let x = Some(1); matches!(x, Some(bad) if g); matches!(x.y(), Some(a) if g); }");
}

#[test]
fn attributes_can_allow_unused_locals() {
    warns_of_bad_names("#![allow(unused)] fn f(a: u8) { #[warn(unused_variables)] let bad; }");
    warns_of_bad_names(
        "#[allow(warnings)] mod m { #[warn(unused)] fn f(a: u8) {} } #[allow(dead_code)] fn g(bad: u8) {}",
    );
    warns_of_bad_names("fn f(#[expect(unused_variables)] a: u8, bad: u8) { match x { #[allow(unused)] b => {} } }");
    warns_of_bad_names("fn f(a: u8) { #![allow(unused_variables)] }");
    warns_of_bad_names(
        "#[cfg_attr(not(feature = \"a\"), inline, allow(unused))] fn f(a: u8) {} #[cfg_attr(a, inline)] fn g(bad: u8) {}",
    );
    warns_of_bad_names("#[automatically_derived] impl T for S { fn f(a: u8) {} } #[unsafe(naked)] fn g(a: u8) {}");
    warns_of_bad_names(
        "#[rewrite] fn f(a: u8) { let b; } #[tokio::test] fn g() { let bad; } #[instrument] fn h(a: u8) { let bad; }",
    );
}

#[test]
fn a_let_that_cfg_may_remove_spares_its_twin() {
    warns_of_bad_names("fn f() { #[cfg(a)] let x = 1; #[cfg(b)] let x = 2; #[cfg(c)] let x = 3; x }");
    warns_of_bad_names("fn f(x: u8, #[cfg(a)] y: u8, #[cfg(b)] y: u16) { #[cfg(a)] let x = y; x }");
    warns_of_bad_names("fn f() { #[cfg(a)] let bad = 1; #[cfg(b)] let bad = 2; }");
    let text = "fn f(x: u8) { #[cfg(a)] { let x = 1; x } }";
    assert_eq!(analyze(text, Edition::E2024).diagnostics().len(), 1);
}

#[test]
fn unreachable_code_gets_no_warnings() {
    for exit in
        ["return;", "todo!();", "loop { for _ in x { break } }", "if x { return } else { fail() }", "process::exit(1);"]
    {
        warns_of_bad_names(&format!(
            "fn fail() -> ! {{}} fn f(bad1: u8) {{ let bad2; {exit} let a; fn g(bad3: u8) {{}} }}"
        ));
    }
    for detour in [
        "if x { return }",
        "loop { break }",
        "|| return;",
        "x || return;",
        "'a: { break 'a }",
        "let A = x else { return };",
    ] {
        warns_of_bad_names(&format!("fn f() {{ {detour} let bad; }}"));
    }
}

#[test]
fn a_comment_silences_a_line() {
    warns_of_bad_names(
        "fn f() {\n let a; // plaice-ignore\n let bad1;\n // plaice-ignore: a reason\r\n let b;\n let bad2;\n}",
    );
    warns_of_bad_names("fn f() { /* plaice-ignore */ let a;\n let bad = \"// plaice-ignore\"; // not plaice-ignore\n}");
}

#[test]
fn the_names_in_a_callable_type_bind_nothing() {
    resolves_in(Edition::E2024, "fn f(a§1: u8, b§2: impl Fn(a: u8, c: u8)) { || b→2(move(a→1), c); }");
}
