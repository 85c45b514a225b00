//! Renaming, after which a file must have no error and as many locals.
#![no_main]

use plaice::clojure::Clojure;
use plaice::js::JavaScript;
use plaice::rust::Rust;
use plaice::{Analyzer, Maybes, Renamer, Scoping};
use plaice_fuzz::{check_places, clojure_syntax, edition, js_options, pick, split};

fn rename<L: Scoping>(text: &str, options: L::Options, random: &mut fastrand::Rng) {
    let mut analyzer = Analyzer::<L>::new();
    let analysis = analyzer.analyze(text, options.clone());
    let (mut renamer, maybes) =
        (Renamer::new(&analysis, options.clone()), pick(random, [Maybes::Refuse, Maybes::Rename, Maybes::Keep]));
    for binding in analysis.bindings().take(8) {
        let name = pick(random, ["a", "x", "é", "fresh", "r#type", "A", ""]);
        if let Err(refusal) = renamer.add(binding, name, maybes) {
            check_places(text, &refusal);
        }
    }
    match renamer.finish() {
        Ok(edits) => {
            let renamed = edits.apply(text);
            let after = analyzer.analyze(&renamed, options);
            assert_eq!(
                (after.tree().errors(), after.bindings().len()),
                (&[][..], analysis.bindings().len()),
                "{renamed}"
            );
        }
        Err(refusal) => check_places(text, &refusal),
    }
}

libfuzzer_sys::fuzz_target!(|case: &[u8]| {
    let (text, mut random) = split(case);
    match random.u8(..3) {
        0 => rename::<Rust>(&text, edition(&mut random), &mut random),
        1 => rename::<JavaScript>(&text, js_options(&mut random), &mut random),
        _ => rename::<Clojure>(&text, clojure_syntax(&mut random).into(), &mut random),
    }
});
