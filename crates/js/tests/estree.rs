//! ESTree JSON, and the values of literals.

use plaice_js::estree::{self, Options};
use plaice_js::{Syntax, ast, parse};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const ALL: Options = Options { loc: true, range: true, comments: true };

fn written(text: &str, syntax: Syntax, options: Options) -> String {
    let mut out = Vec::new();
    estree::write(&parse(text, syntax), options, &mut out);
    String::from_utf8(out).unwrap()
}

fn program(text: &str, syntax: Syntax, options: Options) -> Value {
    assert_eq!(parse(text, syntax).errors(), [], "{text}");
    serde_json::from_str(&written(text, syntax, options)).unwrap()
}

/// Checks parts of the first statement, which are named by JSON pointers.
#[track_caller]
fn check(syntax: Syntax, text: &str, parts: Value) {
    let program = program(text, syntax, Options::default());
    for (pointer, wanted) in parts.as_object().unwrap() {
        assert_eq!(program["body"][0].pointer(pointer), Some(wanted), "{pointer} of {text}");
    }
}

#[test]
fn a_whole_program() {
    let name = |name, start: u32| json!({"type": "Identifier", "start": start, "end": start + 1, "name": name});
    let call = json!({
        "type": "CallExpression", "start": 1, "end": 10, "optional": false, "callee": name("f", 2),
        "arguments": [name("a", 5), name("b", 8)],
    });
    assert_eq!(
        program(" (f)(a, b);\n", Syntax::Js, Options::default()),
        json!({
            "type": "Program", "start": 0, "end": 12, "sourceType": "script",
            "body": [{"type": "ExpressionStatement", "start": 1, "end": 11, "expression": call}],
        })
    );
}

#[test]
fn javascript_is_shaped_as_in_acorn() {
    let js = |text, parts| check(Syntax::Js, text, parts);
    js("'use\\x20strict'", json!({"/directive": "use\\x20strict", "/expression/value": "use strict"}));
    js("[, \\u0061]", json!({"/expression/elements/0": null, "/expression/elements/1/name": "a"}));
    js("for (;;);", json!({"/init": null, "/test": null, "/update": null, "/body/type": "EmptyStatement"}));
    js("() => a", json!({"/expression/expression": true, "/expression/params": [], "/expression/id": null}));
    js("class A { static #a }", json!({"/body/body/0/key/name": "a", "/body/body/0/static": true}));
    js("import { a } from 'b'", json!({"/specifiers/0/imported/name": "a", "/specifiers/0/local/name": "a"}));
    js("/[/]\"/gu", json!({"/expression/regex": {"pattern": "[/]\"", "flags": "gu"}, "/expression/value": null}));
    js(
        "let { a = 1 } = b",
        json!({
            "/kind": "let", "/declarations/0/id/properties/0/shorthand": true,
            "/declarations/0/id/properties/0/key/name": "a", "/declarations/0/id/properties/0/value/left/name": "a",
        }),
    );
    js(
        "t`a\r\n${b}\\1`",
        json!({
            "/expression/quasi/quasis/0/value": {"raw": "a\n", "cooked": "a\n"}, "/expression/quasi/quasis/0/start": 2,
            "/expression/quasi/quasis/1/value": {"raw": "\\1", "cooked": null}, "/expression/quasi/quasis/1/tail": true,
            "/expression/quasi/expressions/0/name": "b",
        }),
    );
}

#[test]
fn jsx_has_entities_and_empty_expressions() {
    check(
        Syntax::Jsx,
        "<>&lt;&#x1F600;&no;{ }<a b='\\&amp;'/></>",
        json!({
            "/expression/openingFragment/type": "JSXOpeningFragment", "/expression/children/0/value": "<😀&no;",
            "/expression/children/1/expression": {"type": "JSXEmptyExpression", "start": 20, "end": 21},
            "/expression/children/2/openingElement/attributes/0/value/value": "\\&",
        }),
    );
}

#[test]
fn typescript_is_shaped_as_in_typescript_estree() {
    let ts = |text, parts| check(Syntax::Ts, text, parts);
    ts("let a!: null", json!({"/declarations/0/definite": true, "/declarations/0/id/end": 12}));
    ts("function f(a?: T): a is U", json!({"/type": "TSDeclareFunction", "/params/0/optional": true}));
    ts(
        "export interface A extends b.C {}",
        json!({"/exportKind": "type", "/declaration/body/type": "TSInterfaceBody"}),
    );
    ts("class A implements b.C {}", json!({"/implements/0/expression/type": "MemberExpression"}));
    ts("type A = { -readonly [K in B]? }", json!({"/typeAnnotation/readonly": "-", "/typeAnnotation/optional": true}));
    ts("a?.b<C>", json!({"/expression/expression/type": "ChainExpression", "/expression/expression/end": 4}));
    ts("interface A { get\nb(): C }", json!({"/body/body/0/kind": "get"}));
    ts("type A = import('b').C", json!({"/typeAnnotation/source/value": "b"}));
    ts("`a${b}`", json!({"/expression/quasis/0/start": 0, "/expression/quasis/0/end": 4}));
    ts("@a /* export */ export class B {}", json!({"/start": 16, "/declaration/decorators/0/expression/name": "a"}));
    ts(
        "abstract class A { constructor(@d a, private b) {} protected abstract c(): void }",
        json!({
            "/body/body/0/value/params/0/decorators/0/start": 31, "/body/body/0/value/params/0/start": 34,
            "/body/body/0/value/params/1/type": "TSParameterProperty", "/body/body/1/accessibility": "protected",
            "/body/body/1/type": "TSAbstractMethodDefinition", "/body/body/1/value/body": null,
        }),
    );
}

#[test]
fn comments_lose_their_markers() {
    let comments = |text, syntax| {
        let program = program(text, syntax, ALL);
        program["comments"].as_array().unwrap().iter().map(|it| json!([it["type"], it["value"]])).collect::<Value>()
    };
    let wanted = json!([["Line", "a"], ["Block", "*b"], ["Line", "c"], ["Line", "d"]]);
    assert_eq!(comments("#!a\n/**b*/ //c\r\n<!--d", Syntax::Js), wanted);
    assert_eq!(comments("#!a\n/**/", Syntax::Ts), json!([["Block", ""]]));
}

#[test]
fn what_json_has_no_plain_form_for() {
    assert!(written(r"a = '\uD800'", Syntax::Js, ALL).contains(r#""value":"\ud800""#));
    assert!(written("1e400", Syntax::Js, ALL).contains(r#""value":1e999,"#));
    check(Syntax::Js, "0x1_0000_0000_0000_0000n", json!({"/expression/bigint": "18446744073709551616"}));
}

#[test]
fn numbers_are_correctly_rounded() {
    let two_to = |power| 2_f64.powi(power);
    for (text, value) in [
        ("0", 0.0),
        ("1_0.5e-1", 1.05),
        (".5", 0.5),
        ("0.25", 0.25),
        ("12.50", 12.5),
        ("0.0000001", 1e-7),
        ("5.", 5.0),
        ("017", 15.0),
        ("019", 19.0),
        ("08.5", 8.5),
        ("0b1_1", 3.0),
        ("0O17", 15.0),
        ("0x20000000000001", two_to(53)),
        ("0x20000000000001_0000000000000000000000", two_to(53 + 88)),
        ("0x20000000000001_0000000000000000000001", (two_to(53) + 2.0) * two_to(88)),
    ] {
        let tree = parse(text, Syntax::Js);
        assert_eq!(tree.all::<ast::NumberLiteral>().next().unwrap().value(), Some(value), "{text}");
    }
}

#[test]
fn strings_are_decoded() {
    let text = "'\\x41\\101\\400\\8\\0\\v\\q\\\r\n\\u{1F600}\\uD83D\\uDE00\\uD800'";
    let tree = parse(text, Syntax::Js);
    let string = tree.all::<ast::StringLiteral>().next().unwrap();
    assert_eq!(string.value(), "AA 08\0\u{B}q😀😀\u{FFFD}");
    assert_eq!(string.utf16().last(), Some(&0xD800));
}

#[test]
fn places_count_units_in_long_texts() {
    for (first, gap) in [("", 0), ("'é';", 9_990), ("", 99_900), ("'😀→';", 31)] {
        let names = (0..3000).map(|index| if index % 700 < 3 { "é𐐀;" } else { "name;  " });
        let statements: Vec<_> = [first, &" ".repeat(gap)].into_iter().chain(names).map(String::from).collect();
        let (mut start, mut places) = (0, Vec::new());
        for statement in &statements {
            let end = start + statement.trim_end().encode_utf16().count();
            places.extend((end > start).then(|| json!([start, end])));
            start += statement.encode_utf16().count();
        }
        let program = program(&statements.concat(), Syntax::Js, Options::default());
        let body = program["body"].as_array().unwrap().iter();
        assert_eq!(body.map(|node| json!([node["start"], node["end"]])).collect::<Vec<_>>(), places);
    }
}

#[test]
fn a_long_chain_needs_no_stack() {
    let json = written(&format!("a{}", ".b".repeat(200_000)), Syntax::Js, Options::default());
    assert_eq!(json.matches("MemberExpression").count(), 200_000);
}

const FILLERS: &[&str] = &["abcdefghij", "é", "—", "😀", "\n", "\r", "\u{2028}"];

const TOKENS: &str = "a b 1 0x 1n 's' ' \" ` ${ } { ( ) [ ] < > / /r/ </ = => , ; : ? . ... ! @ # #p \\ \\u é & | * /* // \n \
    class function import export default from as type interface enum namespace declare abstract private readonly in \
    extends let async get static typeof new is";

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn places_count_utf16_and_all_line_ends(
        filler in prop::collection::vec(prop::sample::select(FILLERS), 0..40),
    ) {
        let before = format!("/*{}*/", filler.concat());
        let statement = &program(&format!("{before}a"), Syntax::Js, ALL)["body"][0];
        let lines = before.replace("\r\n", "\n");
        let lines: Vec<_> = lines.split(['\n', '\r', '\u{2028}']).collect();
        let (start, column) = (before.encode_utf16().count(), lines.last().unwrap().encode_utf16().count());
        prop_assert_eq!(&statement["range"], &json!([start, start + 1]));
        prop_assert_eq!(&statement["loc"]["start"], &json!({"line": lines.len(), "column": column}));
    }

    #[test]
    fn any_string_comes_back(value in "[a-z\"\\\\\\x00-\\x1Fé😀]{0,50}") {
        let literal = json!(value).to_string();
        let node = &program(&format!("({literal})"), Syntax::Js, ALL)["body"][0]["expression"];
        prop_assert_eq!((&node["value"], &node["raw"]), (&json!(value), &json!(literal)));
    }

    #[test]
    fn any_text_gives_json(
        tokens in prop::collection::vec(prop::sample::select(TOKENS.split(' ').collect::<Vec<_>>()), 0..16),
        syntax in prop::sample::select(&[Syntax::Jsx, Syntax::Ts, Syntax::Tsx][..]),
    ) {
        let program: Value = serde_json::from_str(&written(&tokens.join(" "), syntax, ALL)).unwrap();
        prop_assert_eq!(&program["type"], "Program");
    }
}
