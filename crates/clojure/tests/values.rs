//! The values that forms have, with each option.

use std::collections::HashSet;
use std::sync::Arc;

use plaice_clojure::{
    Conditionals, Data, Delimiter, LocationKeys, Locations, Macro, Namespace, Printer, ReadOptions, Reader, Refer,
    Value, handler, read, read_all,
};
use plaice_syntax::Position;

/// The printed forms, or the error.
fn with(change: impl FnOnce(&mut ReadOptions<'_>), text: &str) -> String {
    let mut options = ReadOptions::default();
    change(&mut options);
    match read_all(text, &options) {
        Ok(forms) => forms.iter().map(|form| format!("{form:?}")).collect::<Vec<_>>().join(" "),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn reads(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(text, expected)| assert_eq!(with(|_| {}, text), *expected));
}

fn wrapped(name: &'static str) -> Macro<'static> {
    Macro::With(handler(move |form| Ok(Value::list([Value::symbol(name), form]))))
}

#[test]
fn atoms_have_clojures_values_and_spelling() {
    reads(&[
        (
            "+1 -0 017 -0xfF 2r101 36rZN 5N 9223372036854775808 -9223372036854775808",
            "1 0 15 -255 5 1283 5N 9223372036854775808N -9223372036854775808",
        ),
        ("6/4 -4/2 0/7 18446744073709551616/18446744073709551616", "3/2 -2 0 1N"),
        (
            "1. -0.0 1e-3 1e-4 9999999.5 1e7 1.25e21 1e400 ##-Inf ##NaN",
            "1.0 -0.0 0.001 1.0E-4 9999999.5 1.0E7 1.25E21 ##Inf ##-Inf ##NaN",
        ),
        ("1.50M -0M 1e2M 12.5e-8M 0.000001M", "1.50M 0M 1E+2M 1.25E-7M 0.000001M"),
        ("\\a \\u0020 \\o101 \\formfeed \\\\", "\\a \\space \\A \\formfeed \\\\"),
        ("\"a\r\nb\rc\\t\\101 \\ud83d\\ude00\\\"\" #\"\\d\\\"\"", "\"a\\nb\\nc\\tA 😀\\\"\" #\"\\d\\\"\""),
        (
            "#inst \"2020\" #inst \"2020-03-01T00:00:59.98765+01:30\"",
            "#inst \"2020-01-01T00:00:00.000-00:00\" #inst \"2020-02-29T22:30:59.987-00:00\"",
        ),
        ("#inst \"9999-12-31T23:59:59-23:59\"", "#inst \"9999-12-31T23:59:59.000-23:59\""),
        ("#uuid \"1-2-3-4-A\" #a/b [1]", "#uuid \"00000001-0002-0003-0004-00000000000a\" #a/b [1]"),
        ("\"\\ud800\"", "1:1: the string has a lone surrogate, which UTF-8 cannot hold"),
    ]);
}

#[test]
fn reader_macros_expand_as_in_clojure() {
    reads(&[
        (
            "'a @b #'c ~d ~@e #=(f)",
            "(quote a) (clojure.core/deref b) (var c) (clojure.core/unquote d) (clojure.core/unquote-splicing e) (read-eval (f))",
        ),
        ("#(a %2 %& %2) #(#_% b)", "(fn* [p1__3# p2__1# & rest__2#] (a p2__1# rest__2# p2__1#)) (fn* [p1__4#] (b))"),
        ("^:a ^{:a 1 :b 2} ^C ^[d] e", "^{:param-tags [d], :tag C, :a true, :b 2} e"),
        ("#:a{:b 1 c 2 :_/d 3 :e/f 4 5 6}", "{:a/b 1, a/c 2, :d 3, :e/f 4, 5 6}"),
    ]);
}

#[test]
fn syntax_quotes_expand_as_in_clojure() {
    let short = |text| with(|_| {}, text).replace("clojure.core/", "·");
    assert_eq!(short("`(a ~b ~@c)"), "(·seq (·concat (·list (quote user/a)) (·list b) c))");
    assert_eq!(
        short("`[x# x#] `x#"),
        "(·apply ·vector (·seq (·concat (·list (quote x__1__auto__)) (·list (quote x__1__auto__))))) (quote x__2__auto__)"
    );
    assert_eq!(
        short("`() `1 `nil `if `map `String. `.a `a.b"),
        "(·list) 1 (quote nil) (quote if) (quote ·map) (quote java.lang.String.) (quote .a) (quote a.b)"
    );
    assert_eq!(
        short("`^:m a"),
        "(·with-meta (quote user/a) (·apply ·hash-map (·seq (·concat (·list :m) (·list (quote true))))))"
    );
    assert_eq!(
        with(|options| options.resolve_symbol = Some(Box::new(|name, _| name.to_uppercase())), "`a `do"),
        "(quote A) (quote do)"
    );
}

#[test]
fn each_reader_macro_can_be_turned_off_or_handled() {
    type Setting = for<'a, 'h> fn(&'a mut ReadOptions<'h>) -> &'a mut Macro<'h>;
    let cases: [(Setting, _, _); 9] = [
        (|options| &mut options.deref, "@a", "a"),
        (|options| &mut options.function, "#(a %)", "(a %)"),
        (|options| &mut options.quote, "'a", "a"),
        (|options| &mut options.read_eval, "#=a", "a"),
        (|options| &mut options.regex, "#\"\\d\"", "\"\\\\d\""),
        (|options| &mut options.var, "#'a", "a"),
        (|options| &mut options.syntax_quote, "`[a#]", "[a#]"),
        (|options| &mut options.unquote, "~a", "a"),
        (|options| &mut options.unquote_splicing, "~@a", "a"),
    ];
    for (setting, text, form) in cases {
        assert_eq!(with(|options| *setting(options) = wrapped("own"), text), format!("(own {form})"));
        assert!(with(|options| *setting(options) = Macro::Off, text).ends_with("turned off"), "{text}");
    }
    assert_eq!(with(|options| options.deref = Macro::With(handler(|_| Err("no".into()))), "[1\n @a]"), "2:2: no");
}

#[test]
fn conditionals_are_selected_kept_or_handled() {
    let text = "[#?(:cljs 1 :clj 2) #?@(:cljs [3 4] :default [5]) #?(:bb #a 6)]";
    reads(&[
        (text, "[2 5]"),
        ("^:a #?(:cljs b) c d", "^{:a true} c d"),
        ("[#_#?(:cljs a) b c]", "[c]"),
        ("['#?@(:clj [1 2])]", "[(quote 1) 2]"),
    ]);
    assert_eq!(
        with(|options| options.conditionals = Conditionals::Allow(vec!["cljs".into(), "bb".into()]), text),
        "[1 3 4 #a 6]"
    );
    assert_eq!(with(|options| options.conditionals = Conditionals::Preserve, text), text);
    assert!(
        with(|options| options.conditionals = Conditionals::Off, text)
            .starts_with("1:2: reader conditionals are not allowed")
    );
    let last = handler(|form| match form.data {
        Data::Conditional { mut forms, .. } => forms.pop().ok_or("empty".into()),
        _ => Err("no conditional".into()),
    });
    assert_eq!(with(|options| options.conditionals = Conditionals::With(last), text), "[2 5 #a 6]");
}

#[test]
fn namespaces_come_from_options_or_from_the_text() {
    let text = "(ns a (:refer-clojure :exclude [map]) (:require [b.c :as d :refer [e f] :rename {f g}] (h [i :as-alias j])) (:import (k L)))
                (def inc) (alias 'm 'n)";
    let after = |more: &str| {
        with(|_| {}, &format!("{text} {more}"))
            .split("(quote n)) ")
            .nth(1)
            .unwrap()
            .replace("(quote ", "")
            .replace(')', "")
    };
    assert_eq!(after("::x ::d/x #::j{:x 1} ::m/x"), ":a/x :b.c/x {:h.i/x 1} :n/x");
    assert_eq!(
        after("`d/x `e `f `g `L `L/x `map `inc `dec"),
        "b.c/x b.c/e a/f b.c/f k.L k.L/x a/map a/inc clojure.core/dec"
    );

    let namespace = Namespace::parse(&read(text, &ReadOptions::default()).unwrap().unwrap()).unwrap();
    assert_eq!((&*namespace.name, &*namespace.aliases["j"], &*namespace.imports["L"]), ("a", "h.i", "k.L"));
    assert_eq!(
        (&*namespace.requires[0].library, &namespace.requires[0].refer),
        ("b.c", &Refer::Only(vec!["e".into(), "f".into()]))
    );

    reads(&[
        ("[::q/a]", "1:2: there is no alias `q`"),
        ("{::a 1 :user/a 2}", "1:8: the map has the key `:user/a` twice"),
    ]);
    assert_eq!(with(|options| options.keeps_unknown_aliases = true, "::q/a"), ":q/a");
    let fixed = |options: &mut ReadOptions<'_>| (options.namespace, options.follows_namespace) = (namespace, false);
    assert_eq!(with(fixed, "(ns z) ::x ::d/x"), "(ns z) :a/x :b.c/x");
}

#[test]
fn tags_discards_and_collections_can_be_handled() {
    let readers = |options: &mut ReadOptions<'_>| {
        options.tags.insert("inst".into(), handler(|form| Ok(form)));
        options.other_tags = Some(Box::new(|tag, _| Err(format!("unknown tag {tag}"))));
    };
    assert_eq!(with(readers, "#inst 1 #?(:cljs #js 2)"), "1");
    assert_eq!(with(readers, "#js 2"), "1:1: unknown tag js");
    assert_eq!(with(|options| options.suppresses_tags = true, "#inst 1"), "#inst 1");
    let keep = |options: &mut ReadOptions<'_>| {
        options.discarded =
            Some(Box::new(|form, next| Ok(Some(Value::list([Value::keyword("after"), form].into_iter().chain(next))))))
    };
    assert_eq!(with(keep, "[#_a #_b c #_d] #_e"), "[(:after a (:after b c)) (:after d)] (:after e)");
    let lists = |options: &mut ReadOptions<'_>| {
        options.map = Some(Box::new(|forms| Ok(Value::list(forms))));
        options.set = Some(Box::new(|forms| Ok(Value::list(forms))));
    };
    assert_eq!(with(lists, "{1 2 1} #{3 3} #:a{:b 1}"), "(1 2 1) (3 3) (:a/b 1)");
    let spans = |options: &mut ReadOptions<'_>| {
        options.postprocess =
            Some(handler(|form| Ok(Value::list([Data::Integer(form.span.start.into()).into(), form]))))
    };
    assert_eq!(with(spans, " [1]"), "(1 [(2 1)])");
}

#[test]
fn locations_count_utf16_units_and_any_line_end() {
    let located = |change: fn(&mut Locations<'_>), text| {
        with(|options| change(options.locations.insert(Locations::default())), text)
    };
    for line_end in ["\n", "\r", "\r\n"] {
        let text = format!("\u{FEFF}[1{line_end}\"é😀\" a]");
        assert_eq!(
            with(|options| options.locations = Some(Locations::default()), &text),
            "^{:row 1, :col 1, :end-row 2, :end-col 9} [1 \"é😀\" ^{:row 2, :col 7, :end-row 2, :end-col 8} a]"
        );
    }
    assert_eq!(
        located(|wanted| (wanted.ends, wanted.source) = (false, true), " ^:m a"),
        "^{:m true, :row 1, :col 2, :source \"^:m a\"} a"
    );
    let own_keys = |wanted: &mut Locations<'_>| {
        wanted.keys =
            Some(Arc::new(LocationKeys { row: "line".into(), column: "column".into(), ..LocationKeys::default() }));
        wanted.ends = false;
        wanted.filter = Some(Box::new(|form| matches!(form.data, Data::List(_))));
    };
    assert_eq!(located(own_keys, "[a (b)]"), "[a ^{:line 1, :column 4} (b)]");

    let mut options = ReadOptions::default();
    options.locations = Some(Locations { filter: Some(Box::new(|_| true)), ..Locations::default() });
    let location = read("\n 12", &options).unwrap().unwrap().location().unwrap();
    assert_eq!(
        (location.start, location.end),
        (Position { line: 2, column: 2 }, Some(Position { line: 2, column: 4 }))
    );
}

#[test]
fn a_reader_gives_one_form_at_a_time() {
    let options = ReadOptions::default();
    assert_eq!(read("1 (", &options).unwrap().unwrap().to_string(), "1");
    assert_eq!(read(" ;a\n#_b", &options), Ok(None));
    let mut reader = Reader::new("; a\n[1  2] {1}\n(é #{]\n(b)", &options);
    assert_eq!(reader.next_with_source().unwrap().unwrap().1, "[1  2]");
    assert!(reader.rest().starts_with(" {1}") && reader.next().unwrap().is_err());
    let error = reader.next().unwrap().unwrap_err();
    assert_eq!(error.to_string(), "3:6: expected `}` to close the `#{` at 3:4, found `]`");
    assert_eq!(
        error.delimiter(),
        Some(Delimiter { expected: '}', opened: '{', opened_at: Position { line: 3, column: 4 } })
    );
    assert_eq!((reader.next().unwrap().unwrap().to_string(), reader.next()), ("(b)".into(), None));
    assert_eq!(read(" \"a", &options).unwrap_err().delimiter().map(|delimiter| delimiter.expected), Some('"'));
}

#[test]
fn values_compare_and_hash_as_in_clojure() {
    let distinct = |text| read_all(text, &ReadOptions::default()).unwrap().into_iter().collect::<HashSet<_>>().len();
    assert_eq!(distinct("1 1N [1] (1N) ^:m [1] 0.0 -0.0 1.0M 1.00M #{1 2} #{2 1}"), 5);
    assert_eq!(
        distinct(
            "{1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9} {9 9 8 8 7 7 6 6 5 5 4 4 3 3 2 2 1 1} {9 1 8 8 7 7 6 6 5 5 4 4 3 3 2 2 1 9}"
        ),
        2
    );
    assert_eq!(distinct("a :a \"a\" \\a #\"a\" #t a"), 6);
}

#[test]
fn control_characters_can_be_kept_from_a_terminal() {
    let value = read("[\"\\u001b\\n\" \\u0007]", &ReadOptions::default()).unwrap().unwrap();
    assert_eq!(Printer { escapes_controls: true, ..Printer::default() }.to_string(&value), "[\"\\u001B\\n\" \\u0007]");
}
