//! serde, and conversions from and to JSON.

use std::borrow::Cow;
use std::collections::BTreeMap;

use plaice_clojure::{ReadOptions, Syntax, edn, json, read};
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Shape {
    Dot,
    Circle(f32),
    Line(i8, i8),
    Box { side: u128 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Drawing<'a> {
    #[serde(rename = "drawing/title", borrow)]
    title: Cow<'a, str>,
    shapes: edn::List<Vec<Shape>>,
    #[serde(rename = "two words")]
    layers: BTreeMap<(i64, char), Option<()>>,
    at: Option<edn::Inst<&'a str>>,
}

#[test]
fn structs_are_written_and_read_back() {
    let shapes = vec![Shape::Dot, Shape::Circle(0.1), Shape::Line(-1, 2), Shape::Box { side: u128::MAX }];
    let drawing = Drawing {
        title: "a \"b\"".into(),
        shapes: edn::List(shapes),
        layers: [((1, ' '), None)].into(),
        at: Some(edn::Inst("2020")),
    };
    let text = edn::to_string(&drawing).unwrap();
    assert_eq!(
        text,
        r#"{:drawing/title "a \"b\"", :shapes (:dot {:circle 0.1} {:line [-1 2]} {:box {:side 340282366920938463463374607431768211455N}}), "two words" {[1 \space] nil}, :at #inst "2020"}"#
    );
    assert_eq!(edn::from_str::<Drawing<'_>>(&text).unwrap(), drawing);
}

#[test]
fn other_spellings_are_read_and_text_is_borrowed() {
    let text = r#"#_1 ^:m #:drawing{:title "a" #_2 :_/shapes #{dot #circle 1/2 #box {side 0x10}} "two words" {}}"#;
    let drawing: Drawing<'_> = edn::from_str(text).unwrap();
    assert!(matches!(drawing.title, Cow::Borrowed("a")));
    assert_eq!(drawing.shapes.0, [Shape::Dot, Shape::Circle(0.5), Shape::Box { side: 16 }]);
    assert_eq!(edn::from_str::<(String, f64, f64)>("(1.10M 1.10M 3)"), Ok(("1.10".into(), 1.1, 3.0)));
    assert_eq!(
        edn::from_str::<serde_json::Value>("{:a [1 nil #b c]}").unwrap(),
        serde_json::json!({"a": [1, null, "c"]})
    );
}

#[test]
fn errors_have_a_place() {
    let error = |text| edn::from_str::<Vec<Shape>>(text).unwrap_err().to_string();
    assert_eq!(error("[:dot\n {:line [1 300]}]"), "2:12: invalid value: integer `300`, expected i8");
    assert_eq!(error("[{:line [1 2 3]}]"), "1:14: the type has no room for this form");
    assert_eq!(error("[{:box {}}]"), "1:8: missing field `side`");
    assert_eq!(error("[{:box {:side 1 :side 2}}]"), "1:17: the map has the key `:side` twice");
    assert_eq!(
        (error(" "), error("[] 1")),
        (
            "1:2: expected a form, found the end of the text".into(),
            "1:4: expected the end of the text after one form".into()
        )
    );
    assert_eq!(edn::to_string(&edn::Keyword("a b")).unwrap_err().to_string(), "\"a b\" cannot be a keyword");
    assert!(edn::to_string(&edn::Symbol("nil")).is_err() && edn::to_string(&edn::Inst("today")).is_err());
}

fn to_json(text: &str) -> String {
    json::to_string(&read(text, &ReadOptions::new(Syntax::Edn)).unwrap().unwrap())
        .unwrap_or_else(|error| error.to_string())
}

fn from_json(text: &str) -> String {
    let values = json::Reader::new(text).with_keywords(true);
    values
        .map(|value| value.map_or_else(|error| error.to_string(), |value| value.to_string()))
        .collect::<Vec<_>>()
        .join(" | ")
}

#[test]
fn json_keeps_every_key_and_number_or_is_refused() {
    assert_eq!(
        to_json("{:a/b (c \\d #{nil}) 1 #e true [1 :a] #inst \"2020\"}"),
        r##"{"a/b":["c","d",[null]],"1":{"#e":true},"[1 :a]":"2020-01-01T00:00:00.000Z"}"##
    );
    assert_eq!(
        to_json("[9007199254740993 100000000000000000000N 0.10M 1e2M -3/8 1.0]"),
        "[9007199254740993,100000000000000000000,0.10,1E+2,-0.375,1.0]"
    );
    assert_eq!(to_json("[1/3]"), "JSON has no exact number for `1/3`");
    assert_eq!(to_json("##NaN"), "JSON has no number for `##NaN`");
    assert_eq!(to_json("{1 2 \"1\" 3}"), "the keys `1` and `\"1\"` would be one in JSON");

    assert_eq!(
        from_json("\u{FEFF}{\"a\": [true, null], \"b c\": \"\\u00e9\\\\\"}\n2"),
        "{:a [true nil], \"b c\" \"é\\\\\"} | 2"
    );
    assert_eq!(
        from_json("[0.1, -0, 1E2, 0.30000000000000004, 0.12345678901234567890, 1e-400, 18446744073709551616]"),
        "[0.1 -0.0 100.0 0.30000000000000004 0.12345678901234567890M 1E-400M 18446744073709551616N]"
    );
    assert_eq!(
        from_json("{\"a\": 1, \"\\u0061\": 2}\n3\n[1,\n ]"),
        "1:10: the object has the key `\"\\u0061\"` twice | 3 | 4:2: this is not JSON: expected value"
    );
}
