//! What holds for any text.

use plaice_clojure::{Data, Locations, Parser, ReadOptions, Reader, Syntax, analyze, json, read_all};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Mostly well-formed forms.
fn form() -> impl Strategy<Value = String> {
    let atom = prop_oneof![
        6 => "nil|true|[a-c]|:[a-c]|[a-b]/c|&|:as|:keys|:or|let|fn|defn|letfn|for|catch|case|->>|deftype|proxy",
        3 => "-?[0-9]{1,22}[NM]?|0x[0-9a-f]|[1-4]/[1-4]|[0-9]\\.[0-9]{1,18}(e-?[0-9]{1,2})?M?|##NaN",
        2 => "\"([a é😀\r\n]|\\\\[ntu\"]|\\\\u001b){0,5}\"|\\\\([a,;é]|space|u0000)|#inst \"20[0-9]{2}-0[1-9]\"",
    ];
    atom.prop_recursive(5, 40, 6, |inner| {
        let collection =
            ("[(]|[(]|\\[|\\[|\\{|#\\{|#:a\\{|#\\?\\(:clj |#\\?@\\(:cljs ", prop::collection::vec(inner.clone(), 0..6));
        prop_oneof![
            4 => collection.prop_map(|(open, forms)| {
                let close = if open.contains('(') { ')' } else if open == "[" { ']' } else { '}' };
                format!("{open}{}{close}", forms.join(" "))
            }),
            1 => ("'|`|~|~@|#_|\\^:m |#t ", inner).prop_map(|(prefix, form)| prefix + &form),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(9), ..ProptestConfig::default() })]

    #[test]
    fn the_check_and_the_reader_agree_and_what_is_printed_reads_back_equal(text in form()) {
        let options = ReadOptions::default();
        let read = read_all(&text, &options);
        prop_assert_eq!(analyze(&text, Syntax::Cljc).tree().errors().is_empty(), read.is_ok(), "{:?}", read);
        for value in read.unwrap_or_default() {
            let printed = format!("{value:?}");
            let again = read_all(&printed, &options).unwrap().remove(0);
            prop_assert_eq!((&again, format!("{again:?}")), (&value, printed.clone()));
            if let Ok(first) = json::to_string(&value) {
                let back = json::Reader::new(&first).next().unwrap().unwrap();
                let second = json::to_string(&back).unwrap();
                prop_assert_eq!(json::Reader::new(&second).next().unwrap().unwrap(), back);
            }
        }
    }

    #[test]
    fn json_is_accepted_where_serde_json_accepts_it(
        elements in prop::collection::vec(r#"-?(0|[1-9][0-9]{0,20})(\.[0-9])?([eE][-+]?[0-9])?|true|null|\[\]|\{ ?"a" ?: ?false\}|"([aé]|\\[n"/]){0,12}""#, 0..4),
        place in any::<prop::sample::Index>(),
        damage in "[-+.,:0e\"\\\\\\]\\[{}\n\x0C\0 ]{0,2}",
    ) {
        let mut text = format!("[{}]", elements.join(", "));
        let (at, old) = text.char_indices().nth(place.index(text.chars().count())).unwrap();
        text.replace_range(at..at + old.len_utf8(), &damage);
        let mut theirs = serde_json::Deserializer::from_str(&text).into_iter::<serde::de::IgnoredAny>();
        let first_error = json::Reader::new(&text).position(|read| read.is_err());
        prop_assert_eq!(first_error, theirs.position(|read| read.is_err()), "{:?}", text);
    }

    #[test]
    fn any_double_reads_back_the_same(bits in any::<u64>(), small in -1e8..1e8_f64) {
        for value in [f64::from_bits(bits), small].map(|double| plaice_clojure::Value::from(Data::Float(double))) {
            let printed = value.to_string();
            prop_assert_eq!(read_all(&printed, &ReadOptions::default()).unwrap(), [value]);
        }
    }

    #[test]
    fn damaged_text_still_has_a_tree(
        forms in prop::collection::vec(form(), 1..4),
        place in any::<prop::sample::Index>(),
        damage in "[\\]\\[(){}\"\\\\#^'`~@:;%|é\n ]{0,3}|#[(?:_#<=]",
        syntax in prop::sample::select(vec![Syntax::Cljc, Syntax::Cljr, Syntax::Edn]),
    ) {
        let mut text = forms.join("\n");
        let (at, old) = text.char_indices().nth(place.index(text.chars().count())).unwrap();
        text.replace_range(at..at + old.len_utf8(), &damage);
        let analysis = analyze(&text, syntax);
        prop_assert_eq!(analysis.tree().verify(), Ok(()), "{:?}", text);
        prop_assert!(analysis.diagnostics().iter().all(|diagnostic| text.get(diagnostic.span.range()).is_some()));
        let mut end = 0;
        Parser::new().tokenize(&text, syntax.into(), |token| assert!(std::mem::replace(&mut end, token.span.end) <= token.span.start, "{text:?}"));
        let mut options = ReadOptions::new(syntax);
        (options.locations, options.keeps_unknown_aliases) = (Some(Locations { source: true, ..Locations::default() }), true);
        let errors = Reader::new(&text, &options).filter(Result::is_err).count();
        prop_assert_eq!(errors == 0, analysis.tree().errors().is_empty(), "{:?}", text);
    }
}
