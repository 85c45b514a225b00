//! What the fuzz targets share.

use std::borrow::Cow;

use fastrand::Rng;
use plaice::js::{self, Goal};
use plaice::rust::Edition;
use plaice::{ColumnUnit, Diagnostic, Scoping, clojure};

/// A case is a text, and then one byte from which all choices follow.
pub fn split(case: &[u8]) -> (Cow<'_, str>, Rng) {
    let (&seed, text) = case.split_last().unwrap_or((&0, &[]));
    (String::from_utf8_lossy(text), Rng::with_seed(seed.into()))
}

/// Nested syntax-quotes take seconds under the sanitizer to reach their limit, and would crowd out all other cases.
pub fn has_many_syntax_quotes(text: &str) -> bool {
    text.matches('`').count() > 4
}

pub fn pick<T: Copy, const N: usize>(random: &mut Rng, choices: [T; N]) -> T {
    choices[random.usize(..N)]
}

pub fn edition(random: &mut Rng) -> Edition {
    pick(random, [Edition::E2015, Edition::E2018, Edition::E2021, Edition::E2024])
}

pub fn js_options(random: &mut Rng) -> js::Options {
    use js::Syntax::*;
    let goal = pick(random, [Goal::Detect, Goal::Detect, Goal::Script, Goal::Module, Goal::CommonJs]);
    js::Options { syntax: pick(random, [Js, Jsx, Jsx, Ts, Ts, Tsx, Declarations]), goal }
}

pub fn clojure_syntax(random: &mut Rng) -> clojure::Syntax {
    use clojure::Syntax::*;
    pick(random, [Clj, Cljs, Cljc, Cljc, Cljr, Edn])
}

/// Whoever prints a diagnostic slices the text by its spans.
pub fn check_places(text: &str, diagnostic: &Diagnostic) {
    for span in diagnostic.labels.iter().map(|label| label.span).chain([diagnostic.span]) {
        assert!(text.get(span.range()).is_some(), "{diagnostic} has the span {span:?}");
    }
}

/// What holds for any text in any source language.
pub fn analyze<L: Scoping>(text: &str, options: L::Options) -> plaice::Analysis<'_, L> {
    let mut analyzer = plaice::Analyzer::<L>::new();
    let analysis = analyzer.analyze(text, options.clone());
    let tree = analysis.tree();
    assert_eq!(tree.verify(), Ok(()));
    for diagnostic in analysis.diagnostics() {
        check_places(text, &diagnostic);
        tree.position(diagnostic.span.start, ColumnUnit::Utf16);
    }
    assert!(tree.nodes().all(|node| text.get(node.span().range()).is_some()));
    assert!(tree.comments().is_sorted_by_key(|comment| comment.span));
    for reference in analysis.references() {
        let is_listed = |local: plaice::Binding<'_, L>| local.references().any(|other| other == reference);
        assert!(reference.binding().is_none_or(is_listed), "{}", reference.name());
    }
    for binding in analysis.bindings() {
        assert!(text.get(binding.scope().span().range()).is_some(), "{}", binding.name());
    }
    analyzer.parser().tokenize(text, options, |token| assert!(text.get(token.span.range()).is_some()));
    analysis
}
