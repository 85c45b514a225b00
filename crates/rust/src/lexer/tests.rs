use plaice_syntax::scan::supported_levels;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

type Output = (Vec<Token>, Vec<Span>, Vec<Diagnostic>);

fn lex(text: &str, edition: Edition, level: Level, run: impl FnOnce(&mut Lexer<'_>)) -> Output {
    let mut batch = Batch::default();
    let mut lexer = Lexer::new(text.into(), edition, level, &mut batch);
    run(&mut lexer);
    lexer.tokens.retain(|token| token.kind != TokenKind::End);
    (lexer.tokens, lexer.comments, lexer.errors.into())
}

/// Reads every token as a special one.
fn one_at_a_time(lexer: &mut Lexer<'_>) {
    let mut at = lexer.prelude();
    while at < lexer.text.len() {
        at = lexer.special(at);
        lexer.flush();
    }
    lexer.flush();
}

fn piece() -> impl Strategy<Value = String> {
    prop_oneof![
        8 => "[-+*/%^&|<>=!.:#,;(){}?@~$]{1,4}",
        8 => "[ \n]{1,3}| {20,70}|\r\n|\t",
        4 => "fn|r|b|c|br|cr|gen|async|continue|continues|_|Self|[a-z_]{1,20}|x{60,70}",
        4 => "[0-9]{1,3}|0[xob][0-9a-f_]{0,3}|[0-9]\\.[0-9]?(e[-+]?[0-9])?",
        2 => "\"[a-z {}]{0,70}\"|'[a-z]'?|//[/!]?[a-z ]{0,70}\n|/\\*[*!]? \\*/",
        1 => "[\"'\\\\`\0\ré→\u{85}\u{A0}\u{FEFF}🦀]",
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_vector_level_agrees_with_reading_one_token_at_a_time(
        pieces in prop::collection::vec(piece(), 0..90),
        edition in prop::sample::select(&[Edition::E2015, Edition::E2021, Edition::E2024][..]),
    ) {
        let text = pieces.concat();
        let expected = lex(&text, edition, Level::baseline(), one_at_a_time);
        for level in supported_levels() {
            prop_assert_eq!(&lex(&text, edition, level, |lexer| lexer.run_to_end()), &expected, "{:?}", text);
        }
    }
}

#[test]
fn batches_join_up() {
    let text = "a+1;\"s\"(".repeat(BATCH);
    let (tokens, ..) = lex(&text, Edition::E2024, Level::new(), |lexer| lexer.run_to_end());
    assert_eq!(tokens.len(), 6 * BATCH);
    assert_eq!(tokens, lex(&text, Edition::E2024, Level::new(), one_at_a_time).0);
}
