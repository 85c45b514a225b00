//! JavaScript and TypeScript, whose ESTree must be JSON.
#![no_main]

use plaice::js::{JavaScript, estree};
use plaice_fuzz::{analyze, js_options, split};

libfuzzer_sys::fuzz_target!(|case: &[u8]| {
    let (text, mut random) = split(case);
    let (analysis, mut json) = (analyze::<JavaScript>(&text, js_options(&mut random)), Vec::new());
    let options = estree::Options { loc: random.bool(), range: random.bool(), comments: random.bool() };
    estree::write(analysis.tree(), options, &mut json);
    serde_json::from_str::<serde::de::IgnoredAny>(str::from_utf8(&json).unwrap()).unwrap();
});
