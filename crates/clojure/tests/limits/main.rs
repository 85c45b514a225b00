//! Deep, wide and costly input, on the 2 MiB stack that a test's thread has. Work that grew quadratically would not end in time.

mod shapes;

use std::collections::{HashMap, HashSet};

use plaice_clojure::{Locations, ReadOptions, Reader, Syntax, analyze, edn, json, read, read_all};
use plaice_syntax::{Code, MAX_DEPTH};

use crate::shapes::{CHAINS, NESTINGS};

fn error_codes(text: &str) -> Vec<Code> {
    let analysis = analyze(text, Syntax::Cljc);
    assert_eq!(analysis.tree().verify(), Ok(()));
    analysis.diagnostics().iter().map(|diagnostic| diagnostic.code).filter(|&code| code != Code::UnusedLocal).collect()
}

fn read_error(text: &str) -> Option<Code> {
    read(text, &ReadOptions::default()).err().map(|error| error.diagnostic().code)
}

#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    for &[before, open, core, close, after] in NESTINGS {
        let nested = |depth| ["`", before, &open.repeat(depth), core, &close.repeat(depth), after].concat();
        let deepest = nested(MAX_DEPTH as usize - 2);
        for text in [&deepest[..], &deepest[1..]] {
            assert_eq!(error_codes(text), [], "{open}");
            let value = read(text, &ReadOptions::default()).unwrap().unwrap();
            assert_eq!(HashSet::from([value.clone().into_owned(), value.clone()]).len(), 1);
            assert!(!format!("{value:?}").is_empty() && json::to_string(&value).is_ok());
        }
        assert_eq!(error_codes(&nested(1_000_000)), [Code::TooDeep], "{open}");
    }
    let arrays = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert!(edn::from_str::<Deep>(&arrays(2000)).is_ok_and(|deep| deep.0.len() == 1));
    assert!(
        json::Reader::new(&arrays(2000)).all(|value| value.is_ok())
            && json::Reader::new(&arrays(1_000_000)).all(|value| value.is_err())
    );
}

#[derive(serde::Deserialize)]
struct Deep(Vec<Deep>);

#[test]
fn what_would_cost_too_much_is_refused_by_the_reader_and_passed_by_the_check() {
    for text in ["`".repeat(40) + "a", "#(%4000000000)".into(), "9".repeat(1_000_000)] {
        assert_eq!((read_error(&text), error_codes(&text)), (Some(Code::TooCostly), vec![]));
    }
    assert_eq!(read_error(&format!("[{}a]", "'#?() ".repeat(5000))), Some(Code::TooDeep));
}

#[test]
fn a_long_namespace_is_not_copied_into_each_name() {
    for (length, expected) in [(1000, None), (1001, Some(Code::TooCostly))] {
        let long = "n".repeat(length);
        for text in ["#:N{:a 1}", "(ns N) ::a", "(ns N) #::{:a 1}", "(ns N) `a", "(ns m (:require [N :as n])) ::n/a"] {
            let error = read_all(&text.replace('N', &long), &ReadOptions::default()).err();
            assert_eq!(error.map(|error| error.diagnostic().code), expected, "{text}");
        }
        let error = edn::from_str::<HashMap<String, u8>>(&format!("#:{long}{{:a 1}}")).err();
        assert_eq!(error.map(|error| error.diagnostic().code), expected);
    }
}

#[test]
fn wide_input_takes_linear_time() {
    const COUNT: usize = 40_000;
    let many = |item: fn(usize) -> String| (0..COUNT).map(item).collect::<String>();
    for text in [
        format!("#{{{}}}", many(|index| format!("[{index}] "))),
        format!("#{{{}}}", many(|_| "#\"a\" ".into())),
        format!("(let [{}])", many(|index| format!("a{} a{index} ", index + 1))),
        format!(
            "(fn [{{:keys [{}] :or {{{}}}}}])",
            many(|index| format!("a{index} ")),
            many(|index| format!("a{} a{index} ", index + 1))
        ),
        many(|index| format!("(defn f{index} [] #?(:f{index} a))")),
    ] {
        assert_eq!(error_codes(&text), []);
    }
    for &[before, link, after] in CHAINS {
        assert_eq!(error_codes(&[before, &link.repeat(COUNT), after].concat()), [], "{link}");
    }
    assert_eq!(error_codes(&many(|_| "(a]\n".into())).len(), COUNT);
    assert_eq!(error_codes(&(("(a\n".repeat(1000) + &"(b)\n".repeat(COUNT)) + &"c ".repeat(COUNT))).len(), 1000);

    let (line, mut options) = (many(|_| "(é) {1} ".into()), ReadOptions::default());
    options.locations = Some(Locations::default());
    assert_eq!(Reader::new(&line, &options).filter(Result::is_err).count(), COUNT);
}
