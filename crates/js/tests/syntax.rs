//! What the parser accepts and rejects, and how it groups.

use plaice_js::{Goal, Kind, Node, Options, Parser, Syntax, analyze, ast, parse};
use plaice_syntax::Code;

const SCRIPT: Options = Options { syntax: Syntax::Js, goal: Goal::Script };
const MODULE: Options = Options { syntax: Syntax::Js, goal: Goal::Module };
const JSX: Options = Options { syntax: Syntax::Jsx, goal: Goal::Detect };
const TS: Options = Options { syntax: Syntax::Ts, goal: Goal::Detect };
const TSX: Options = Options { syntax: Syntax::Tsx, goal: Goal::Detect };

#[track_caller]
fn accepts(options: Options, texts: &[&str]) {
    for text in texts {
        let analysis = analyze(text, options);
        assert_eq!((analysis.tree().errors(), analysis.tree().verify()), (&[][..], Ok(())), "in {text:?}");
    }
}

/// Each text has exactly one error, which is at its `§`.
#[track_caller]
fn rejects(options: Options, texts: &[&str]) {
    for marked in texts {
        let text = marked.replace('§', "");
        let analysis = analyze(&text, options);
        let tree = analysis.tree();
        let places: Vec<_> = tree.errors().iter().map(|error| error.span.start as usize).collect();
        assert_eq!((places, tree.verify()), (vec![marked.find('§').unwrap()], Ok(())), "in {marked:?}: {tree:?}");
    }
}

/// `‹…›` is round each expression that has children.
#[track_caller]
fn groups(options: Options, texts: &[&str]) {
    for &expected in texts {
        let text = expected.replace(['‹', '›'], "");
        let tree = parse(&text, options);
        let groups: Vec<_> =
            tree.all::<ast::Expression>().filter(|node| node.children().len() > 0).map(|node| node.span()).collect();
        let mut shown = String::new();
        for (at, c) in text.char_indices() {
            shown.extend(groups.iter().filter(|span| span.start as usize == at).map(|_| '‹'));
            shown.push(c);
            shown.extend(groups.iter().filter(|span| span.end as usize == at + c.len_utf8()).map(|_| '›'));
        }
        assert_eq!((&*shown, tree.errors()), (expected, &[][..]));
    }
}

#[test]
fn operators_group_by_precedence() {
    groups(
        SCRIPT,
        &[
            "‹‹a - b› - ‹c * ‹d ** ‹e ** f››››",
            "‹a = ‹b ? ‹c = d› : ‹e ? f : ‹g += h››››",
            "‹a || ‹b && ‹c | ‹d ^ ‹e & ‹f == ‹g in ‹h << i››››››››",
            "‹‹new ‹‹a.b›.c›(d)›.e›; ‹‹typeof ‹a++›› + b›",
            "‹‹a => ‹b => ‹c + d›››, e›",
            "a\n‹++b›\n‹‹c / d› / e›",
        ],
    );
    groups(
        TS,
        &[
            "‹‹‹a + b› as T› === c›; ‹‹a!›.b›; ‹f<T>(a)›; ‹‹a < b› > c›; ‹a < ‹b >> c››",
            "‹a ? ‹(b)› : ‹c => d››; ‹a ? ‹(b): c => d› : e›; ‹a ? ‹async(b)› : ‹c => d››",
        ],
    );
}

#[test]
fn the_context_decides_what_a_token_is() {
    accepts(
        SCRIPT,
        &[
            "if (a) /['`]/.test(b); x = a++ / 2 /* ' */; y = {} / 3; function f() {} /\"/g",
            "`a${ { b: `${c}/*` } }//${d}'`; tag`\\u`; a?.5:1",
            "#!/bin/node\n<!-- a\nb\n--> c\n/*\n*/ --> d\ne --> 0",
            "var let, async, of, yield, await, static, \\u0061b, größe; for (async.of of let); let\n[a] = b; async\nfunction f() {}",
            "0b1_0n, 0O17, 09.5, 010, .5e-3, 1..a, '\\08', '\u{2028}'",
        ],
    );
    accepts(JSX, &["<a b='\\' c-d={e} {...f}>// it's /* {g}`<H.i j:k=<l/> />{/* m */}{...n}</a>>=1; <></>"]);
}

#[test]
fn expressions_become_patterns() {
    accepts(
        SCRIPT,
        &[
            "[a, , b.c, [d] = e, ...f[g]] = { h = 1, __proto__: i, __proto__: (j), ...k.l } = m",
            "(a, { b = 1, c: [d] }, ...e) => 1; async (a,) => 1; for ({ a = 1 } of b);",
        ],
    );
    rejects(
        SCRIPT,
        &[
            "({ a §= 1 })",
            "({ __proto__: a, §'__proto__': b })",
            "[§...a, b] = c",
            "[§...a,] = c",
            "({ §a() {} } = b)",
            "§([a]) = b",
            "§a?.b = c",
            "§f() = a",
            "(§a.b) => c",
            "(a, §a) => b",
            "()§;",
            "a\n§=> b",
            "function* g(a = §yield) {}",
        ],
    );
}

#[test]
fn early_errors_are_found() {
    rejects(
        SCRIPT,
        &[
            "§return",
            "§break",
            "a: { continue §a }",
            "a: §a: ;",
            "§new.target",
            "§import.meta",
            "§export {}",
            "if (a) §class B {}",
            "const a§;",
            "let §let",
            "for (§let a, b of c);",
            "§-a ** b",
            "a ?? §b || c",
            "/§(/",
            "/a/g§g",
            "§1_",
            "'§\\u{110000}'",
            "function f(a = 1) { §'use strict' }",
            "function §eval() { 'use strict' }",
            "'use strict'; §010",
            "({ get a§(b) {} })",
            "class A { constructor() { §super() } }",
            "class A { a = §arguments }",
            "class A { a() { this.§#b } }",
            "class A { #a; §#a }",
            "class A { constructor() {} §constructor() {} }",
            "class A { static { §await } }",
        ],
    );
    rejects(
        MODULE,
        &[
            "§with (a);",
            "var §await",
            "delete §a",
            "export { §a }",
            "let a; export { a, §a }",
            "{ §import 'a' }",
            "§<!-- a",
        ],
    );
    accepts(
        MODULE,
        &[
            "import a, * as b from 'c' with { d: 'e' }; import defer * as f from 'g'; export { a as 'h i' }; export * as default from 'j'",
            "await using a = b; for await (using c of d); @e.f(g) export class H { @i static accessor #j; k = #j in this }",
        ],
    );
}

#[test]
fn names_cannot_be_declared_twice() {
    rejects(
        SCRIPT,
        &[
            "let a; var §a",
            "{ var a; } let §a",
            "{ let a; { var §a } }",
            "function f(a) { let §a }",
            "try {} catch ([a]) { var §a }",
            "try {} catch (a) { let §a }",
            "switch (0) { case 0: let a; case 1: function §a() {} }",
            "for (let a;;) { var §a }",
            "function f(a, §a) { 'use strict' }",
        ],
    );
    rejects(MODULE, &["function a() {} function §a() {}", "import a from 'b'; var §a"]);
    rejects(TS, &["type A = 1; interface §A {}", "enum A {} class §A {}", "function f<T, §T>() {}"]);
    accepts(
        SCRIPT,
        &[
            "var a; function a(b, b) { var b; } { function c() {} function c() {} let d; } var d; try {} catch (e) { var e }",
        ],
    );
    accepts(
        TS,
        &["interface A {} class A {} namespace A {} type B = 1; const B = 1; function f(): void; function f() {}"],
    );
}

#[test]
fn typescript_is_parsed() {
    accepts(
        TS,
        &[
            "type A<const in out T extends B = C,> = T extends (infer U extends D)[] ? { -readonly [K in keyof U as `a${K}`]+?: U[K] } : never",
            "type A = | typeof import('a', { with: { b: 'c' } }).D<E<F>>| [a?: B, ...c: D[]] | (abstract new <T>(this: T, { a }: B) => asserts this is T)",
            "declare global { interface A extends B<C> { <T>(a): b; new (): A, get c(): D; readonly [e: string]: F } } declare module 'a';",
            "abstract class A<T> extends B<T> implements C { declare readonly a?: T; b!: U; constructor(@c private d = 1) { super() } abstract e(): void }",
            "import { type b as c, type as } from 'd'",
            "import a = require('b'); export import c = a.d; export = c; const enum E { A = 1, 'b' } <T>(<const>[a] satisfies B);",
            "let type, namespace, declare, abstract; type\nA; type as B; const f = async <T>(a?: T, ...b: T[]): Promise<T> => g<T>",
        ],
    );
    accepts(TSX, &["<T,>(a: T) => <A<T> b={a as B}>c</A>"]);
    rejects(
        TS,
        &["(§a as T) => b", "a<b>§.c", "let { a }§!: B = c", "class A { a(§private b) {} }", "declare let a = §1"],
    );
    rejects(JSX, &["<a></§b>", "<a>§}</a>", "§<a>b", "let a§: B"]);
}

#[test]
fn the_goal_is_detected() {
    let is_module = |text| {
        let tree = parse(text, JSX);
        tree.errors().is_empty().then(|| tree.root().cast::<ast::Program>().unwrap().is_module())
    };
    for text in [
        "export {}",
        "function f() {} import 'a'",
        "import.meta",
        "await a",
        "await [a].b, await 1",
        "for await (a of b);",
    ] {
        assert_eq!(is_module(text), Some(true), "{text}");
    }
    for text in ["with (a) return", "import('a'); var await"] {
        assert_eq!(is_module(text), Some(false), "{text}");
    }
    assert_eq!([is_module("with (a); export {}"), is_module("010; import.meta")], [None, None]);
}

#[test]
fn flow_is_named_as_the_cause() {
    let codes = |text| parse(text, JSX).errors().iter().map(|error| error.code).collect::<Vec<_>>();
    assert_eq!(codes("/** @flow strict */\nlet a: A;\nlet b: B;"), [Code::UnsupportedSyntax]);
    assert_eq!(codes("// @flow\nlet a;"), []);
}

#[test]
fn parsing_goes_on_after_a_mistake() {
    let text = "class A {\n  a( {\n  }\n  b(c) {\n    c +;\n    f(/'/, `${c}` c);\n    return c;\n  }\n}\nlet d = ;\nfunction e() {}\n";
    let tree = parse(text, JSX);
    assert_eq!(
        tree.errors().iter().map(|error| tree.lines().line(error.span.start)).collect::<Vec<_>>(),
        [4, 5, 6, 10]
    );
    assert_eq!(tree.root().children().last().map(Node::kind), Some(Kind::FunctionDeclaration));
}

#[test]
fn tokens_follow_the_grammar() {
    let (text, mut tokens) = ("a = /=/ / `b${<c-d e='f'>= g</c-d>}` // h", Vec::new());
    Parser::new().tokenize(text, JSX, |token| tokens.push(&text[token.span]));
    assert_eq!(tokens.join("·"), "a·=·/=/·/·`b${·<·c-d·e·=·'f'·>·= g·<·/·c-d·>·}`");
}

#[test]
fn what_a_guess_skipped_is_in_the_tree() {
    groups(
        TS,
        &[
            "‹async (a = ‹async(‹b = ‹f(‹async(‹c = ‹d + e››)›)››)›) => g›",
            "‹a ? ‹(b)› : ‹c => ‹d ? ‹(e)› : ‹f => ‹g ? ‹(h)› : ‹i => j››››››",
        ],
    );
}
