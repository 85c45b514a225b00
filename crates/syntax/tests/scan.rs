//! Each vector level gives the answers of a plain loop.

use plaice_syntax::scan::{self, Block, ByteSet, PairSet, WIDTH};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

    #[test]
    fn blocks_answer_for_each_byte(
        bytes in prop::collection::vec(any::<u8>(), 0..150),
        members in prop::collection::vec(0..128_u8, 0..60),
        at in 0..150_usize,
    ) {
        let mask = |test: &dyn Fn(u8) -> bool| (0..WIDTH).map(|bit| u64::from(test(*bytes.get(at + bit).unwrap_or(&b' '))) << bit).sum();
        let expected: [u64; 3] = [mask(&|byte| members.contains(&byte)), mask(&|byte| byte == b' '), mask(&|byte| (70..=200).contains(&byte))];
        for level in scan::supported_levels() {
            let found = scan::dispatch!(level, simd => {
                let block = Block::load(simd, &bytes, at);
                [block.within(&ByteSet::of(&members)), block.equal(b' '), block.between(70, 200)]
            });
            prop_assert_eq!(found, expected);
        }
    }

    #[test]
    fn pairs_are_those_of_the_rules(text in "[-/*=<>é a]{0,70}") {
        const RULES: [[&[u8]; 2]; 3] = [[b"/", b"/*"], [b"-=", b">"], [b"<>", b"="]];
        let bytes = text.as_bytes();
        let mask = |rules: &[[&[u8]; 2]]| {
            let is_pair = |&[a, b]: &[u8; 2]| rules.iter().any(|[firsts, seconds]| firsts.contains(&a) && seconds.contains(&b));
            bytes.array_windows().take(WIDTH).enumerate().map(|(bit, pair)| u64::from(is_pair(pair)) << bit).sum::<u64>()
        };
        for level in scan::supported_levels() {
            let found = scan::dispatch!(level, simd => {
                Block::load(simd, bytes, 0).pairs(Block::load(simd, bytes, 1), &const { PairSet::of(&RULES) })
            });
            prop_assert_eq!(found, (mask(&RULES), mask(&RULES[..1])));
        }
    }

    #[test]
    fn searches_find_the_first(text in "[ \t-\r]{0,80}[ \x08\x0E\"é]{0,3}") {
        let bytes = text.as_bytes();
        prop_assert_eq!(scan::find(bytes, [b'"', 0xC3]), bytes.iter().position(|byte| [b'"', 0xC3].contains(byte)));
        prop_assert_eq!(scan::find(bytes, *b" "), bytes.iter().position(|&byte| byte == b' '));
        prop_assert_eq!(scan::find_non_space(bytes), bytes.iter().position(|byte| !matches!(byte, b' ' | b'\t'..=b'\r')));
    }

    #[test]
    fn offsets_are_those_of_the_set_bits(bits in any::<(u64, u64)>().prop_flat_map(|(a, b)| prop::sample::select(vec![a & b, a | b, 0, !0]))) {
        let expected: Vec<u32> = (0..64).filter(|bit| bits >> bit & 1 == 1).map(|bit| 1000 + bit).collect();
        for level in scan::supported_levels() {
            let mut offsets = [0; WIDTH];
            scan::dispatch!(level, simd => scan::write_offsets(simd, bits, 1000, &mut offsets));
            prop_assert_eq!(&offsets[..expected.len()], &expected);
        }
    }
}
