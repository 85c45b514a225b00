//! The quick writers agree with the usual ones.

use plaice_syntax::is_unprintable;
use plaice_syntax::text::{plain_json_length, push_decimal, push_if_plain, push_json_string};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn numbers_are_written_in_decimal() {
    let edges = (0..20).flat_map(|power| [10_u64.pow(power) - 1, 10_u64.pow(power)]);
    for value in (0..20_000).chain((0..100_000_000).step_by(9_973)).chain(edges).chain([u64::MAX]) {
        let mut out = b"x".to_vec();
        push_decimal(&mut out, value);
        assert_eq!(out, format!("x{value}").as_bytes());
    }
}

#[test]
fn each_character_counts_at_each_place() {
    for (c, before, after) in
        ('\0'..='é').flat_map(|c| (0..18).flat_map(move |before| (0..10).map(move |after| (c, before, after))))
    {
        let (text, mut out) =
            (format!("{}{c}{}", &"!#[]~ abcdefghijklm"[..before], &"~ !#[]abcd"[..after]), Vec::new());
        let is_plain = matches!(c, ' '..='~') && !matches!(c, '"' | '\\');
        assert_eq!(push_if_plain(&mut out, &text), is_plain, "{text:?}");
        assert_eq!(plain_json_length(text.as_bytes()), if is_plain || c > '~' { text.len() } else { before });
        assert_eq!(out, if is_plain { text.as_bytes() } else { b"" });
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn json_strings_read_back_and_are_printable(text in "[\0-¡→\u{2028}\u{202E}🦀]{0,20}") {
        let mut out = Vec::new();
        push_json_string(&mut out, &text);
        prop_assert_eq!(serde_json::from_slice::<String>(&out).unwrap(), text);
        prop_assert!(!String::from_utf8(out).unwrap().contains(is_unprintable));
    }
}
