//! After a mistake, the parser gives one message and goes on.

mod common;

use common::{TOUR, parse};
use plaice_rust::{Edition, Parser, analyze, ast};
use plaice_syntax::Code;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SOURCE: &str = r#"
impl S {
    fn first(a: u8, b: u8) -> u8 {
        let c = g(a, "text");
        if c > b {
            h(c);
        }
        match c {
            0 => a,
            _ => b,
        }
    }

    fn second(d: &str) { h(d, "more") }
}

fn last(e: u8) -> u8 { e }
"#;

#[test]
fn one_mistake_gives_one_message_and_later_code_has_its_locals() {
    for (right, wrong) in [
        ("b: u8)", "b: )"),
        ("b: u8)", "b: u8"),
        ("-> u8 {\n", "-> {\n"),
        ("let c =", "let ="),
        ("\"text\");", "\"text\")"),
        ("\"text\");", "\"text\";"),
        ("\"text\");", "\"text\"));"),
        ("\"text\");", "\"text\"];"),
        ("c > b {", "c > b"),
        ("h(c);\n        }", "h(c);"),
        ("h(c);", "h(c.);"),
        ("0 => a,", "0 => a"),
        ("0 => a,", "0 a,"),
        ("0 => a,", "0 => { a,"),
        ("fn first", "first"),
        ("impl S {", "impl {"),
        ("impl S {", "impl S"),
    ] {
        let text = SOURCE.replacen(right, wrong, 1);
        assert_eq!(parse(&text, Edition::E2024).errors().len(), 1, "{wrong:?}: {:?}", parse(&text, Edition::E2024));
        let analysis = analyze(&text, Edition::E2024);
        let last = analysis.bindings().last().unwrap();
        assert_eq!((&*last.name(), last.references().len()), ("e", 1), "{wrong:?}");
    }
}

#[test]
fn separate_mistakes_give_separate_messages() {
    let text =
        SOURCE.replace("let c =", "let c").replace("h(c)", "h(c c)").replace("_ => b", "_ =>").replace("e: u8", "e");
    let tree = parse(&text, Edition::E2024);
    assert_eq!(
        tree.errors().iter().map(|error| tree.lines().line(error.span.start)).collect::<Vec<_>>(),
        [4, 6, 10, 17]
    );
}

#[test]
fn the_same_mistake_is_reported_each_time() {
    assert_eq!(parse(&format!("fn f() {{ {} }}", "let = 1;".repeat(5)), Edition::E2024).errors().len(), 5);
}

#[test]
fn a_lost_quote_gives_one_message_that_points_to_its_string() {
    let text = SOURCE.replace("\"text\"", "\"text");
    let tree = parse(&text, Edition::E2024);
    assert_eq!(tree.errors().len(), 1);
    assert_eq!(tree.errors()[0].labels[0].span.start as usize, text.find('"').unwrap());
}

#[test]
fn a_lost_brace_is_reported_at_the_block_that_lacks_it() {
    let text = SOURCE.replace("h(c);\n        }", "h(c);");
    assert_eq!(parse(&text, Edition::E2024).errors()[0].span.end as usize, text.find("b {").unwrap() + 3);
}

#[test]
fn a_broken_signature_keeps_its_body() {
    let analysis = analyze("fn f(a: u8, b: , c: u8) -> u8 { let d = a; d }", Edition::E2024);
    let uses: Vec<_> = analysis.bindings().map(|binding| (binding.node().text(), binding.references().len())).collect();
    assert_eq!(uses, [("a", 1), ("b", 0), ("d", 1)]);
    assert_eq!(analysis.diagnostics(), analysis.tree().errors(), "a file with errors gets no warnings");
}

#[test]
fn a_missing_part_is_an_empty_node() {
    let tree = parse("fn f() { let a = 1 + ; }", Edition::E2024);
    let right = tree.all::<ast::Binary>().next().unwrap().right();
    assert_eq!((right.is::<ast::Error>(), right.span().range()), (true, 21..21));
}

#[test]
fn every_prefix_of_a_file_has_a_sound_tree_and_at_most_one_error_of_grammar() {
    for (end, _) in TOUR.char_indices() {
        let tree = parse(&TOUR[..end], Edition::E2024);
        assert!(tree.errors().iter().filter(|error| error.code != Code::InvalidToken).count() <= 1, "{tree:?}");
        analyze(&TOUR[..end], Edition::E2024).diagnostics();
    }
}

fn tour_tokens() -> Vec<&'static str> {
    let mut tokens =
        vec!["pin", "builtin", "default", "reuse", "gen", "try", "box", "yield", "macro", "\"", "'", "\\", "0.", "\n"];
    Parser::new().tokenize(TOUR, Edition::E2024, |token| tokens.push(&TOUR[token.span]));
    tokens
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(2), ..ProptestConfig::default() })]

    #[test]
    fn damaged_files_have_sound_trees_and_locals(
        edits in prop::collection::vec((0..TOUR.len(), 0..12_usize, prop::sample::select(tour_tokens())), 1..8),
        edition in prop::sample::select(&[Edition::E2015, Edition::E2024][..]),
    ) {
        let mut text = TOUR.to_owned();
        for (at, length, token) in edits {
            if text.get(at..at + length).is_some() {
                text.replace_range(at..at + length, &format!(" {token} "));
            }
        }
        let analysis = analyze(&text, edition);
        prop_assert_eq!(analysis.tree().verify(), Ok(()), "{}", text);
        prop_assert!(analysis.diagnostics().iter().all(|diagnostic| text.get(diagnostic.span.range()).is_some()));
        for binding in analysis.bindings() {
            prop_assert!(binding.references().all(|used| used.name() == binding.name() && used.span() > binding.span()));
        }
    }
}
