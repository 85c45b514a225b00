//! Each vector level gives the answers of a plain loop.

use plaice_syntax::scan::{self, Block, ByteSet, WIDTH};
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
    fn offsets_are_those_of_the_set_bits(bits in any::<(u64, u64)>().prop_flat_map(|(a, b)| prop::sample::select(vec![a & b, a | b, 0, !0]))) {
        let expected: Vec<u32> = (0..64).filter(|bit| bits >> bit & 1 == 1).map(|bit| 1000 + bit).collect();
        for level in scan::supported_levels() {
            let mut offsets = [0; WIDTH];
            scan::dispatch!(level, simd => scan::write_offsets(simd, bits, 1000, &mut offsets));
            prop_assert_eq!(&offsets[..expected.len()], &expected);
        }
    }
}
