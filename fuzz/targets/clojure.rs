//! Clojure, EDN and JSON, as trees and as values.
#![no_main]

use plaice::Code;
use plaice::clojure::{Clojure, Locations, ReadOptions, Reader, edn, json};
use plaice_fuzz::{analyze, check_places, clojure_syntax, has_many_syntax_quotes, split};
use serde::de::IgnoredAny;

libfuzzer_sys::fuzz_target!(|case: &[u8]| {
    let (text, mut random) = split(case);
    let syntax = clojure_syntax(&mut random);
    let is_valid = analyze::<Clojure>(&text, syntax.into()).tree().errors().is_empty();
    if has_many_syntax_quotes(&text) {
        return;
    }
    let mut options = ReadOptions::new(syntax);
    (options.keeps_unknown_aliases, options.locations) = (true, random.bool().then(Locations::default));
    let mut has_errors = false;
    for read in Reader::new(&text, &options) {
        match read {
            Ok(value) => {
                assert!(value == value.clone().into_owned(), "{value:?}");
                _ = json::to_string(&value).map(|json| serde_json::from_str::<IgnoredAny>(&json).unwrap());
                _ = format!("{value:?}");
            }
            Err(error) => {
                check_places(&text, error.diagnostic());
                has_errors |= !matches!(error.diagnostic().code, Code::TooCostly | Code::TooDeep | Code::Inconvertible);
            }
        }
    }
    // The check knows no namespace, which can make two keys one.
    let has_namespace = text.contains("::") || text.contains('`');
    assert!(has_namespace || !(is_valid && has_errors), "the check passes what the reader refuses");
    _ = edn::from_str::<IgnoredAny>(&text);

    let theirs =
        serde_json::Deserializer::from_str(text.strip_prefix('\u{FEFF}').unwrap_or(&text)).into_iter::<IgnoredAny>();
    for (ours, theirs) in json::Reader::new(&text).zip(theirs) {
        assert!(theirs.is_ok() || ours.is_err());
        if let Err(error) = ours {
            check_places(&text, error.diagnostic());
            assert!(theirs.is_err() || error.diagnostic().code != Code::UnexpectedToken);
        }
    }
});
