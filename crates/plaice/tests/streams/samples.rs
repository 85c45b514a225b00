//! Top-level items of each language, which between them have every sort of token, guess and ending.

pub const RUST: &[&str] = &[
    "#![allow(unused)]",
    "//! Inner docs\n//! on two lines",
    "/// Docs\n\n  /// more\nfn f<'a, T: A<B<C>>>(x: &'a [u8; 3]) -> u8 where T: Copy { let y = x[0]; y >> 1 }",
    "/* a /* nested */ comment */ // and a line\r\nstruct S { a: u8, é: (), }",
    "pub(crate) struct T(u8);",
    "const A: &str = \"a \\u{1F980} b \\\n    c\\x41;{}\";",
    "static B: [char; 5] = [' ', '(', '\\u{28}', '\\'', ';'];",
    "const C: &[u8] = br##\"raw \"# ( \n\"##;",
    "const D: S = S { a: 1.5e-3, ..E };",
    "use a::{b, println, c::*};",
    "macro_rules! vec { ($($a:tt)*) => { $a }; }",
    "m! { let a = 1; a }",
    "m!(a => b, { c });",
    "fn g(a: u8) { println!(\"{a} {}\", vec![1, 2]); match a { 0..=9 | 0x1F => {} _ if a > 1 => loop {}, _ => () } }",
    "impl<T> A for B<T> { type C = (); fn d(&mut self) {} }",
    "enum E { A { b: u8 }, C(u8) = 1 }",
    "mod m { extern \"C\" { safe fn f(); } }",
    "trait A = B;",
    "fn h() {\n    if a {\n        b(\"c\");\n    }\n    |x| x.0.1;\n}",
];
pub const RUST_DAMAGE: &[&str] = &[
    "\"", "'", "/*", "//", "{", "}", "(", ")", "[", ";", "\\", "r#\"", "#!", "\n---\n", "\r", "\u{FEFF}", "§", "fn ",
    ">>",
];

pub const JS: &[&str] = &[
    "\"use strict\";",
    "// @flow",
    "function f(a, a) { return a / 2 / b; }",
    "var a = /[/ (]\\/;/gu, é = 1e3 + 0x1F + 1_0n",
    "let t = `a ${b + `c ${{ d }.d}`} \\` ; ${e}\n`;",
    "/* block ; */ // line \u{2028}x\\u{61}\\u0062 = '\\u{61} \\\r\n \" ';",
    "if (a) b; else if (c) { d } else while (e) for (;;) f;",
    "do a(); while (b)",
    "a: b: { break a; }",
    "try { a } catch { b } finally { c }",
    "class A extends class {} { #a = 1; static { this.#a } }",
    "switch (a) { case 1: default: }",
    "async (a, { b = 1 }) => { await a }\n(c)",
    "({ a = 1 } = b);",
    "x = <A b=\" ' \" {...c}>it's {d} <e.f /* c */ /> ; </A>;",
    "import a, { b as c } from 'd' with { type: 'json' };",
    "export const q = 1, { r } = s;",
    "export default function () {}",
    "with (a) 010;",
    "await (a) / b / c;",
    "await /'/;",
    "for await (a of b) new.target;",
    "<!-- html\n--> comment",
    "import.meta.url\n++a",
];
pub const TS: &[&str] = &[
    "interface A<T> extends B { a?: T; new (b): C }",
    "type A = B<C<D>>[] extends [infer E extends F] ? { [K in E]: `a${K}` } : (a: B) => c;",
    "enum A { B = 1 }",
    "declare module 'a' { export function b(): void; }",
    "namespace A.B { const c = <T,>(a: T): T => a; }",
    "x = a ? (b): c => d : f<g>(h) < i;",
    "abstract class A { constructor(private a: B) {} @d m(): { a: 1 } {} }",
    "import a = require('b');",
    "y = <A<B<C>> d='e'>f</A>",
];
pub const JS_DAMAGE: &[&str] = &[
    "\"", "`", "${", "/", "/*", "{", "}", "(", ")", "[", ";", "\\", "\\u{", "<", ">", "#!", "\r", "\u{FEFF}", "§",
    "\n", "=>",
];

pub const CLOJURE: &[&str] = &[
    "(ns a.b (:require [c.d :as e]))",
    "(defn f \"doc \\\" ; \\u0041\" [a & {:keys [b]}]\n  (let [c #(+ % %2)] `(~a ~@b c# ::e/f)))",
    "{:a 1, :b [1.5 -2 3N 1/2], \"c\" #{nil true}, :é \\( \\space \\\"}",
    "; a comment\r\n#_ (ignored) symbol",
    "^:m #?(:cljs a) b",
    "#? (:clj [1] :cljs 2)",
    "#:a {:b 1}",
    "#inst \"2020-01-01\"",
    "#\"a \\\" [(]\"",
    "## Inf",
    "{:a 1 :a 2}",
    "|a b|/c",
    "\"plain string\n😀\"",
    "'@~a",
];
pub const CLOJURE_DAMAGE: &[&str] =
    &["\"", "(", ")", "[", "]", "{", "}", "#", "\\", ";", "^", "|", "\r", "\n(", "\u{FEFF}", "\u{2003}", "#<", "#_"];

pub const JSON: &[&str] = &[
    "{\"a\": [1, -2.5e3, null], \"é\\u00e9 \\\" \": {}}",
    "12",
    "true",
    "\"a, b\"",
    "[[], [1e400]]",
    "{\"a\":1,\"a\":2}",
];
pub const JSON_DAMAGE: &[&str] = &["\"", "[", "]", "{", "}", ",", ":", "\\", "\r", "-", "\\u"];

/// `№` stands for a number that makes the name new.
pub const IR: &[&str] = &[
    "extern @e№(ptr, ...) -> i32 ; a comment",
    "global @g№ = \"a ; \\\" }\",\n  zeros 4",
    "fn @f№(%a: i64) -> i64 {\n  local %b: i64\n  %b = %a\n  %c = lt i64 %a, 0\n  branch %c, x, y\nx:\n  %b = 1\ny:\n  return %b\n}",
    "fn @a№() {\r\n  call @\"b №\"(i64 1)\r\n  return\r\n}\n\n; between\nfn @\"b №\"(%a: i64) { return }",
];
pub const IR_DAMAGE: &[&str] = &["\"", "{", "}", "\n", ";", ",", "@", "%", "é", "1", "i32 "];
