//! What each pass writes, and what it refuses. That the results run as before is tested under node, in `bench/`.

use plaice_js_build::{Options, Source, build};

/// The code, or the text at fault after an `!`.
fn built(texts: &[&str], change: impl FnOnce(&mut Options)) -> String {
    let (sources, mut options) =
        (texts.iter().map(|&text| Source { text, options: Default::default() }), Options::default());
    change(&mut options);
    match build(&sources.collect::<Vec<_>>(), &options) {
        Ok(built) => built.code().trim_end().into(),
        Err(error) => format!("!{}", error.source.map_or("option", |index| &texts[index][error.diagnostic.span])),
    }
}

fn one(text: &str) -> String {
    built(&[text], |_| {})
}

#[test]
fn concatenation() {
    let joined = |texts: &[&str]| built(texts, |_| {});
    assert_eq!(joined(&["a = b // c", "(d)", "if (e) f", "[g]"]), "a = b;\n(d);\nif (e) f;\n[g];");
    assert_eq!(joined(&["\u{FEFF}#!/bin/a\na", "\u{FEFF}#!/bin/b\nb"]), "#!/bin/a\na;\nb;");
    assert_eq!(joined(&["'use strict'\na()", "'use strict'; b()"]), "'use strict'\na();\n b();");
    assert_eq!(joined(&["", "'use strict'; function f() {}"]), "function f() { \"use strict\";}");
    assert_eq!(
        joined(&["'use strict';\nvar a = b(), c = 1\nd();", "with (e);"]),
        "var a = (() => { \"use strict\"; return b() })(), c = 1\nvoid (() => { \"use strict\"; d(); })();\nwith (e);"
    );
    assert_eq!(joined(&["'use strict'; for (var i;;);", "a"]), "!var i");
    assert_eq!(joined(&["if (a) return", "b"]), "!return");
    assert_eq!(joined(&["function f() {} f()", "function f () {}"]), "!f");
    assert_eq!(joined(&["let a", "var b, a"]), "!a");
    assert_eq!(joined(&["'use strict'; let a", "export { a }"]), "'use strict'; let a;\nexport { a };");
    assert_eq!(joined(&["a", "export {}"]), "!");
}

#[test]
fn line_macros() {
    let text = "a(); // #build x\r\nb(); // why // #build y\nc('// #build x'); // #builder x\nd(); //#build streaming";
    assert_eq!(one(text), "c('// #build x');");
    assert_eq!(
        built(&[text], |options| options.keep = vec!["y".into(), "streaming".into()]),
        "b();\nc('// #build x');"
    );
    assert_eq!(built(&[text], |options| options.marker = "builder".into()), "a();\nb();\nd();");
    assert_eq!(one("`\n// #build x\n`"), "`\n// #build x\n`");
    assert_eq!(one("a = b\nc(); // #build x\n(d)"), "a = b;\n(d)");
    assert_eq!(one("if (a) { // #build x\n  b()\n} // #build x\n"), "b()");
    assert_eq!(one("f.call(this, a, g.call(b.c)) // #build call\nf.call(d)"), "f(a, g())\nf.call(d)");

    assert_eq!(one("a(); // #build x\nif (b) { // #build x\n  c(); // #build x\n}"), "!if (b) {");
    assert_eq!(one("while (a)\n  b(); // #build x\nc()"), "!b();");
    assert_eq!(one("`a\nb` // #build x\n"), "!b`");
    assert_eq!(one("f.call(g(), a) // #build call"), "!g()");
    assert_eq!(one("f(a) // #build call"), "!f(a)");
    assert_eq!(one("a // #build"), "!// #build");
}

#[test]
fn stripping() {
    assert_eq!(
        one("/*! a */ /* b */\n\n\n  c; // @license d  \n/** e */\n\tf( /* g */ h /* i */, j/**/in/**/k );  \n"),
        "/*! a */\n  c; // @license d\n\tf(h, j in k );"
    );
    assert_eq!(one("function f() { return /*\n*/ a }"), "function f() { return\na }");
    assert_eq!(one("a +/**/+ b /**/ /**/ - /* \u{2028} */ c"), "a + + b -\nc");
    let literals = "`a  \n\n${b}  \n`; '\\\n  '; <a b='  \n\n'>  \n\n  // c\n</a>";
    assert_eq!(one(literals), literals);
}

#[test]
fn constants_are_written_so_that_they_parse_as_values() {
    assert_eq!(
        one("const A = -1, B = 1, C = 'c'; f(A, 2 - A, A ** 2, B.toString(), C.length, { B, A: A }, d.B)"),
        "f(-1, 2 - (-1), (-1) ** 2, (1).toString(), 'c'.length, { B: 1, A: -1 }, d.B)"
    );
    assert_eq!(
        one("var A = 1 << 2, b = A, C = A | 1, D = undefined; f(C * 2, D)"),
        "var b = 1 << 2; f(((1 << 2) | 1) * 2, void 0)"
    );
    assert_eq!(one("const A = 1\nb = c\nA.d"), "b = c;\n(1).d");
    assert_eq!(one("function f() { const A = 'use strict'; A }"), "function f() {  ('use strict') }");
    assert_eq!(one("let A; A = null; f(A)"), "f(null)");
    assert_eq!(
        one("const A = 1; function f(A) { return A } { let A = g(); A }"),
        "function f(A) { return A } { let A = g(); A }"
    );
    assert_eq!(
        one("export const A = 1; const B = 2; export { B }; f(A, B)"),
        "export const A = 1; const B = 2; export { B }; f(1, 2)"
    );
}

#[test]
fn a_constant_must_have_its_value_before_any_read() {
    assert_eq!(
        one("function f() { return A } exports.f = f; var A = 1; f()"),
        "function f() { return 1 } exports.f = f;  f()"
    );
    assert_eq!(one("g(); function f() { return A } var A = 1; f()"), "g(); function f() { return 1 }  f()");
    for text in [
        "f(A); var A = 1",
        "f(); var A = 1; function f() { g() } function g() { return A }",
        "const f = () => A; f(); var A = 1",
        "{ f(); function f() { A } } var A = 1",
        "o = { get a() { return A } }; o.a; var A = 1",
        "if (b) { var A = 1 } f(A)",
        "switch (b) { case 1: var A = 1; case 2: f(A) }",
        "var A = 1; A++; f(A)",
        "var A = 1; var A; f(A)",
        "var A = 1; eval('A')",
        "var A = 1; f(globalThis.A)",
        "var A = 1; delete A",
        "const A = 'a'; <A />",
        "const a = 1, A = /a/, B = [], C = 1n + 1, D = 010; f(a, A, B, C, D)",
    ] {
        assert_eq!(one(text), text);
    }
}

#[test]
fn closures() {
    let closure = |text: &str| {
        built(&[&format!("function P(a) {{ this.a = a }}\n{text}")], |options| options.closures = vec!["P".into()])
    };
    let code = closure(
        "P.prototype.b = function () { return this.c(this.a, this) }\nP.prototype.c = function () { this.d() }",
    );
    assert!(
        code.contains("const $b = function () { return $c($a, $this) };") && code.contains("{ $this.d() }"),
        "{code}"
    );
    assert!(!code.contains("P.prototype.b"));
    assert!(
        closure("P.prototype.b = function () { this.a }; f(p.b)").contains("P.prototype.b = function () { this.a }")
    );

    assert_eq!(closure("class Q extends P {}"), "!P");
    assert_eq!(closure("Q.prototype = Object.create(P.prototype)"), "!P.prototype");
    assert_eq!(closure("P.prototype[a] = b"), "!P.prototype");
    assert_eq!(closure("P.prototype.b = function () { Object.freeze(this) }"), "!this");
    assert_eq!(closure("P.prototype.b = function () { return Object.create(this) }"), "!this");
    assert_eq!(built(&["class P {}"], |options| options.closures = vec!["P".into()]), "!option");
}

#[test]
fn streaming() {
    let streaming = |text: &str| {
        built(&[&format!("function more() {{}}\n{text}")], |options| options.streaming = Some("more".into()))
    };
    let code = streaming("function a() { return b() || o.c() }\nfunction b() { return 1 }\no.c = () => more()");
    assert!(code.contains("function* $a$() { return b() || $result($isPaused(o.c()) && (yield)) }"), "{code}");
    assert!(code.contains("function b() { return 1 }"));

    assert_eq!(streaming("o = { get a() { return more() } }"), "!more()");
    assert_eq!(streaming("function a() { more() } async function b() { a() }"), "!a()");
    assert_eq!(streaming("function a(b = more()) {}"), "!more()");
    assert_eq!(streaming("function a(b) { b.map(() => more()) }"), "!() => more()");
    assert_eq!(streaming("const state = {}; function a() { state.b = more() }"), "!state.b");
    assert_eq!(built(&["a()"], |options| options.streaming = Some("more".into())), "!option");
}

#[test]
fn the_source_map_leads_to_each_word() {
    let texts = ["// a\nconst A = 1;\n\nf('😀', A);", "  g()"].map(|text| Source { text, options: Default::default() });
    let built = build(&texts, &Options::default()).unwrap();
    assert_eq!(built.code(), "f('😀', 1);\n  g();\n");
    let map = built.source_map(&["a.js".into(), "\"b.js".into()]).unwrap();
    assert_eq!(
        map,
        r#"{"version":3,"sources":["a.js","\"b.js"],"names":[],"mappings":"AAGA,CAAC,EAAE,KAAK,CAAC;ECHP,CAAC,EAAE;"}"#
    );
}

#[test]
fn stripping_keeps_the_tree_whatever_stands_between_tokens() {
    const TOKENS: &str = "function f ( a ) { return a + + b / /c/ . d , `e${ g }\n\n` } x = y - - z ++ ; 1 . h ; throw async ( ) ; i ++ ;";
    const GAPS: [&str; 10] =
        ["", "\n", "\r\n", " \t", "/**/", "/*\n*/", "// a\n", "/*! b */", "\n\n  ", "/*\u{2028}*/"];
    let nodes = |text: &str| {
        let tree = plaice_js::parse(text, plaice_js::Options::default());
        let nodes = tree.root().descendants().map(|node| (node.kind(), node.field(), node.first_id()));
        tree.errors().is_empty().then(|| nodes.collect::<Vec<_>>())
    };
    let (mut random, mut count) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..3000 {
        let mut gap = || if random.u8(..3) == 0 { GAPS[random.usize(..GAPS.len())] } else { " " };
        let text: String = TOKENS.split(' ').flat_map(|token| [token, gap(), gap()]).collect();
        if let Some(before) = nodes(&text) {
            assert_eq!(nodes(&one(&text)), Some(before), "{text}");
            count += 1;
        }
    }
    assert!(count > 500, "{count}");
}

/// Work that grew quadratically would not end in time. `#` stands for the number of a repeat.
#[test]
fn wide_input_takes_linear_time() {
    for [before, repeated, after] in [
        ["var A = 1", ", b# = A", ";"],
        ["var f = function () { return 0", " + A", " }, A = 1"],
        ["", "if (a) { var A# = 1 } else ", ";"],
        ["g(); var A = 1;", "function g() { g(); more(A) }", ""],
        ["function f() { more()", "()", " }"],
        ["function f() { more(", "() => {}, ", ") }"],
        ["var a0", ", a#", "; function f() { more() }"],
        ["", "var a#; function f#() { a# = more() }", ""],
        ["class B { constructor() {", "more();", "} }"],
        ["f([", "'a', ", "])"],
        ["f", "('a', P)", ""],
        ["f(", "P, ", ")"],
        ["P.prototype.c = function () { f(", "this, ", ") }"],
    ] {
        let middle: String = (0..15_000).map(|index| repeated.replace('#', &index.to_string())).collect();
        let text = ["function more() {} function P() { this.a = 1 }\n", before, &middle, after].concat();
        let code = built(&[&text], |options| {
            options.streaming = [before, repeated].concat().contains("more").then(|| "more".into());
            options.closures.push("P".into());
        });
        assert!(code.contains("$this"), "{repeated}: {code:.100}");
    }
}
