//! Which binding each name means, and what is warned of.

use plaice_js::{Syntax, analyze};
use plaice_scope::Role;
use plaice_syntax::Code;

/// Each binding is followed by `§` and its number. Each reference to one is followed by a sign for its role and that
/// number: `→` reads, `←` writes, `↔` updates, `≡` declares again and `∈` is in a type.
#[track_caller]
fn resolves(expected: &str) {
    let signs = ['§', '→', '←', '↔', '≡', '∈'];
    let mut pieces = expected.split(signs);
    let mut text: String = pieces.next().into_iter().chain(pieces.map(|piece| &piece[1..])).collect();
    let analysis = analyze(&text, Syntax::Tsx).into_owned();
    assert_eq!(analysis.tree().errors(), []);
    let roles = [Role::Read, Role::Write, Role::Update, Role::Declare, Role::Type];
    let mut marks: Vec<_> = analysis.bindings().map(|binding| (binding.span().end, '§', binding.index())).collect();
    for reference in analysis.references() {
        let sign = signs[1 + roles.iter().position(|&role| role == reference.role()).unwrap()];
        marks.extend(reference.binding().map(|binding| (reference.span().end, sign, binding.index())));
    }
    marks.sort_unstable();
    marks.iter().rev().for_each(|&(end, sign, index)| text.insert_str(end as usize, &format!("{sign}{}", index + 1)));
    assert_eq!(text, expected);
}

/// The warnings of one code are exactly those at the `§`s.
#[track_caller]
fn warns(code: Code, marked: &str) {
    let text = marked.replace('§', "");
    let analysis = analyze(&text, Syntax::Tsx);
    assert_eq!(analysis.tree().errors(), []);
    let mut shown = text.clone();
    analysis
        .diagnostics()
        .iter()
        .rev()
        .filter(|warning| warning.code == code)
        .for_each(|warning| shown.insert(warning.span.start as usize, '§'));
    assert_eq!(shown, marked);
}

#[test]
fn declarations_are_hoisted_to_their_scopes() {
    resolves("a→1 + f→2; { var a§1; } function f§2() {}");
    resolves("a→2; { a→1; let a§1; } var a§2 = 1, a≡2; function a≡2() {} a↔2++ + (a←2 = 1); a←2 += 1;");
    resolves("for (let a§1 of a→1) a→1; switch (a) { case a→2: let a§2; } try {} catch ({ a§3 }) { a→3 } a");
    resolves("(function f§1() { f→1 }); (class C§2 { static { var a§3; C→2 } }); f + C + a; \\u0061b→4; let ab§4;");
}

#[test]
fn blocks_of_a_namespace_or_an_enum_see_what_the_others_export() {
    resolves(
        "let a§1, b§2; namespace N§3 { export let a§4; let b§5 } namespace N≡3 { a→4 + b→2 } namespace M§6 { a→1 }",
    );
    resolves(
        "namespace N§1 { a→2; let a§2 } namespace N≡1 { export let a§3; export interface I§4 {} } namespace N≡1 { export interface I≡4 { a: I∈4 } }",
    );
    resolves("namespace A§1.B { a→2 + b→4 } namespace A≡1 { export let a§2; export namespace B§3 { export let b§4 } }");
    resolves("enum E§1 { a§2 } enum E≡1 { b§3 = a→2 } { enum E§4 { c§5 = a } }");
    resolves("declare module 'm' { class A§1 {} } declare module \"m\" { let a§2: A∈1 }");
}

#[test]
fn parameters_have_their_own_scope() {
    resolves("let b§1; function f§2(a§3 = b→1, { c§4 = a→3 }) { var b§5, a≡3; b→5 }");
    resolves("var arguments§1; () => arguments→1; (function (a§2 = arguments) { () => arguments });");
}

#[test]
fn functions_in_sloppy_blocks_reach_further() {
    resolves("f→1; { function f§1() {} } if (a) function f≡1() {}");
    resolves("{ let f§1; { function f§2() {} } } f; (function (g§3) { { function g§4() {} } g→3 });");
    resolves("'use strict'; f; { function f§1() {} }");
}

#[test]
fn modules_and_jsx_use_names() {
    resolves(
        "import a§1, { b as C§2 } from 'd'; export { a→1 as e }; export { a } from 'f'; <C→2 a><a /><a→1.b /></C→2>;",
    );
}

#[test]
fn types_have_their_own_namespace() {
    resolves("type A§1 = 1; function f§2<T§3>(A§4: A∈1, T§5: T∈3): typeof A∈4 { T→5 as T∈3 } export { A∈1 };");
    resolves("interface A§1 {} class A≡1 {} namespace A≡1 { var b§2: A∈1.B = A→1 } enum E§3 { X§4, Y§5 = X→4 } b + X");
    resolves("type A§1 = B extends [infer U§2, infer U≡2] ? { [K§3 in U∈2]: K∈3 } : <V§4>(a§5: V∈4) => a∈5 is U;");
}

#[test]
fn with_and_eval_make_scopes_dynamic() {
    let analysis =
        analyze("function f(a) { eval(a) } function g(b) { with (b); } function h(c) { c.eval(c) }", Syntax::Js);
    let dynamic: Vec<_> =
        analysis.bindings().filter(|binding| binding.scope().is_dynamic()).map(|binding| binding.name()).collect();
    assert_eq!(dynamic, ["f", "a", "g", "b", "h"]);
}

#[test]
fn unread_locals_are_warned_of_as_eslint_would() {
    for text in [
        "var global; function f(a, b, §c, _d) { let §e = b, §g = 0; g += 1; try {} catch (§h) {} }",
        "import §a, { B } from 'c'; import React from 'react'; export let d = <B />; export default function e() {}",
        "export function f({ §a }, b, §c = 1) { const { d, ...e } = g; for (const k in e) return; (function name() {}); }",
        "export class A<§T> { constructor(private a) {} set b(c) {} d(e): void; } declare let f; type §G = { [K in H]: 1 };",
        "export {}; let a; // eslint-disable-line no-unused-vars\nlet §b; // eslint-disable-line other\n/* eslint-disable */ let c;",
        "/** @jsx h */ import { h, §k } from 'a'; <a />;",
    ] {
        warns(Code::UnusedLocal, text);
    }
}

#[test]
fn constants_cannot_be_assigned_to() {
    warns(
        Code::ConstAssignment,
        "import a from 'b'; const c = 1; let d; §a = d = 1; §c++; [§c] = c.e = d; for (§c of d);",
    );
}

#[test]
fn only_certain_reads_in_a_dead_zone_are_warned_of() {
    warns(
        Code::DeadZone,
        "§a; typeof §B; let a = §a + 1; class B {} const { c, d = c } = e, f = () => f + g; let g; h; var h;",
    );
    warns(
        Code::DeadZone,
        "export { a }; let b: typeof a; class C { d = a } function f() { §e; let e; a } const a = 1;",
    );
}
