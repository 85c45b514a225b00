//! Questions about 64 bytes at a time, answered with a bit for each byte.
//!
//! There is one implementation, generic over the instruction set. Wrap a whole pass in [`dispatch!`]
//! and mark what it calls `#[inline(always)]`: the pass is then compiled once for each [`Level`], and
//! the best one is chosen at run time.

pub use fearless_simd::{Level, Simd, dispatch};
use fearless_simd::{mask8x64, prelude::*, u8x16, u8x32, u8x64, u32x8};

/// The number of bytes in a [`Block`].
pub const WIDTH: usize = 64;

/// A set of ASCII bytes that a [`Block`] can be tested against in three instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByteSet {
    /// For each low nibble, a bit for each high nibble that makes a member with it.
    rows: [u8; 16],
}

impl ByteSet {
    /// The given bytes, which must be ASCII.
    pub const fn of(members: &[u8]) -> Self {
        Self { rows: [0; 16] }.and(members)
    }

    /// From `0` to `9`.
    pub const DIGITS: Self = Self::of(b"0123456789");

    /// Letters, digits and `_`.
    pub const WORD: Self = Self::DIGITS.and(b"_").and_range(b'A', b'Z').and_range(b'a', b'z');

    /// This set and the given bytes.
    pub const fn and(mut self, mut members: &[u8]) -> Self {
        while let [byte, rest @ ..] = members {
            self = self.and_range(*byte, *byte);
            members = rest;
        }
        self
    }

    /// This set and the bytes from `first` to `last`.
    pub const fn and_range(mut self, mut first: u8, last: u8) -> Self {
        assert!(last.is_ascii());
        while first <= last {
            self.rows[first as usize & 15] |= 1 << (first >> 4);
            first += 1;
        }
        self
    }

    /// The members of both sets.
    pub const fn union(self, other: Self) -> Self {
        Self { rows: (u128::from_le_bytes(self.rows) | u128::from_le_bytes(other.rows)).to_le_bytes() }
    }

    /// Whether one byte is a member.
    #[inline]
    pub const fn contains(&self, byte: u8) -> bool {
        (self.rows[byte as usize & 15] as u32 >> (byte >> 4)) & 1 != 0
    }
}

/// Pairs of ASCII bytes that two [`Block`]s can be tested against at once.
pub struct PairSet {
    /// For the first byte and the second, and for each low and high nibble, a bit for each rule that has it.
    rules: [[[u8; 16]; 2]; 2],
}

impl PairSet {
    /// Up to eight rules, each of some first bytes and the bytes that may follow them. Each list must have every byte
    /// that its low and high nibbles can make.
    pub const fn of(rules: &[[&[u8]; 2]]) -> Self {
        let (mut set, mut list) = (Self { rules: [[[0; 16]; 2]; 2] }, 0);
        while list < 2 * rules.len() {
            let (mut bytes, mut lows, mut highs) = (rules[list / 2][list % 2], 0_u16, 0_u16);
            let (count, rule) = (bytes.len() as u32, 0x80 >> (list / 2));
            while let [byte, rest @ ..] = bytes {
                let (low, high) = (*byte as usize & 15, *byte as usize >> 4);
                set.rules[list % 2][0][low] |= rule;
                set.rules[list % 2][1][high] |= rule;
                (bytes, lows, highs) = (rest, lows | 1 << low, highs | 1 << high);
            }
            assert!(rule != 0 && lows.count_ones() * highs.count_ones() == count);
            list += 1;
        }
        set
    }
}

/// 64 bytes in vector registers. In each answer, bit `i` is about byte `i`.
#[derive(Clone, Copy)]
pub struct Block<S: Simd>(u8x64<S>);

impl<S: Simd> Block<S> {
    /// The bytes from `at` on. Spaces stand for those past the end.
    #[inline(always)]
    pub fn load(simd: S, bytes: &[u8], at: usize) -> Self {
        match bytes.get(at..at + WIDTH) {
            Some(whole) => Self(u8x64::from_slice(simd, whole)),
            None => Self(u8x64::from_slice(simd, &padded_tail(bytes, at))),
        }
    }

    /// Its bytes.
    #[inline(always)]
    pub fn bytes(self) -> [u8; WIDTH] {
        self.0.into()
    }

    /// Each byte less `amount`, wrapping round.
    #[inline(always)]
    pub fn minus(self, amount: u8) -> Self {
        Self(self.0 - amount)
    }

    /// The bytes that equal `byte`.
    #[inline(always)]
    pub fn equal(self, byte: u8) -> u64 {
        self.0.simd_eq(byte).to_bitmask()
    }

    /// The bytes from `first` to `last`.
    #[inline(always)]
    pub fn between(self, first: u8, last: u8) -> u64 {
        self.minus(first).0.simd_le(last - first).to_bitmask()
    }

    /// The bytes that equal their counterparts in `other`.
    #[inline(always)]
    pub fn same_as(self, other: Self) -> u64 {
        self.0.simd_eq(other.0).to_bitmask()
    }

    /// The members of `set`.
    #[inline(always)]
    pub fn within(self, set: &ByteSet) -> u64 {
        const ROW_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        self.rules(&[set.rows, ROW_BITS]).simd_ne(0).to_bitmask()
    }

    /// The bytes that make a pair of `set` with their counterparts in `seconds`: by any rule, and by the first.
    #[inline(always)]
    pub fn pairs(self, seconds: Self, set: &PairSet) -> (u64, u64) {
        let rules = self.rules(&set.rules[0]) & seconds.rules(&set.rules[1]);
        (rules.simd_ne(0).to_bitmask(), rules.simd_ge(0x80).to_bitmask())
    }

    #[inline(always)]
    fn rules(self, [lows, highs]: &[[u8; 16]; 2]) -> u8x64<S> {
        look_up(lows, self.0 & 15) & look_up(highs, self.0 >> 4)
    }
}

#[inline(always)]
fn look_up<S: Simd>(table: &[u8; 16], nibbles: u8x64<S>) -> u8x64<S> {
    u8x64::block_splat(u8x16::from_slice(nibbles.simd, table)).swizzle_dyn_within_blocks(nibbles)
}

#[cold]
fn padded_tail(bytes: &[u8], at: usize) -> [u8; WIDTH] {
    // Copies of a fixed width need no call.
    let mut padded = [b' '; 2 * WIDTH];
    match bytes.last_chunk::<WIDTH>() {
        Some(last) => padded[..WIDTH].copy_from_slice(last),
        None => padded[WIDTH - bytes.len()..WIDTH].copy_from_slice(bytes),
    }
    *padded[WIDTH - bytes.len().saturating_sub(at)..].first_chunk().expect("half is padding")
}

/// The index of the first of some bytes. It is for short distances, where a call or a choice of [`Level`] would show.
#[inline(always)]
pub fn find<const N: usize>(bytes: &[u8], wanted: [u8; N]) -> Option<usize> {
    dispatch!(Level::baseline(), simd => first_marked(simd, bytes, #[inline(always)] |half| {
        wanted[1..].iter().fold(half.simd_eq(wanted[0]), |found, &byte| found | half.simd_eq(byte)).to_bitmask()
    }))
}

/// The same for the first byte that is no ASCII white space.
#[inline(always)]
pub fn find_non_space(bytes: &[u8]) -> Option<usize> {
    dispatch!(Level::baseline(), simd => first_marked(simd, bytes, #[inline(always)] |half| {
        (!(half.simd_eq(b' ') | (half - b'\t').simd_le(b'\r' - b'\t'))).to_bitmask()
    }))
}

#[inline(always)]
fn first_marked<S: Simd>(simd: S, bytes: &[u8], marks: impl Fn(u8x32<S>) -> u64) -> Option<usize> {
    const HALF: usize = WIDTH / 2;
    let mut at = 0;
    while let Some(half) = bytes.get(at..at + HALF) {
        match marks(u8x32::from_slice(simd, half)) {
            0 => at += HALF,
            found => return Some(at + found.trailing_zeros() as usize),
        }
    }
    let found = marks(u8x32::from_slice(simd, &padded_tail(bytes, at)[..HALF]));
    Some(at + found.trailing_zeros() as usize).filter(|&found| found < bytes.len())
}

/// The number of bits that a [`Bitmap`] reads or writes at a time. It leaves a [`Block`] some bytes of lookahead.
pub const STRIDE: usize = 56;

/// A bit for each byte of a text.
///
/// Filling bitmaps is a pass in which no step waits for another. A lexer that then asks them, and not the text, has
/// only a load and a shift between one answer and the next question.
#[derive(Default)]
pub struct Bitmap {
    bytes: Vec<u8>,
    len: usize,
}

impl Bitmap {
    /// Makes room for a text. Each stride of it that has changed must then be written, in order.
    #[inline(always)]
    pub fn resize(&mut self, len: usize) {
        let size = len / 8 + 16;
        if size > self.bytes.len() {
            self.grow(size);
        }
        self.bytes[len / 8..size].fill(0);
        self.len = len;
    }

    #[cold]
    fn grow(&mut self, size: usize) {
        let more = size - self.bytes.len();
        crate::memory::reserve(&mut self.bytes, more);
        self.bytes.resize(size, 0);
    }

    /// Sets the bits from `at` on, which is a multiple of [`STRIDE`].
    #[inline(always)]
    pub fn write(&mut self, at: usize, bits: u64) {
        self.bytes[at / 8..at / 8 + 8].copy_from_slice(&bits.to_le_bytes());
    }

    /// At least [`STRIDE`] bits from `at` on, which is at most the text's length. Zeros follow them.
    #[inline(always)]
    pub fn read(&self, at: usize) -> u64 {
        u64::from_le_bytes(self.bytes[at / 8..at / 8 + 8].try_into().expect("eight bytes")) >> (at % 8)
    }

    /// The first set bit from `at` on, or the text's length.
    #[inline(always)]
    pub fn next(&self, mut at: usize) -> usize {
        while at < self.len {
            let bits = self.read(at);
            if bits != 0 {
                return self.len.min(at + bits.trailing_zeros() as usize);
            }
            at += STRIDE;
        }
        self.len.min(at)
    }
}

/// Writes `base` plus the index of each set bit to the front of `out`, and scribbles on the rest.
#[inline(always)]
pub fn write_offsets<S: Simd>(simd: S, bits: u64, base: u32, out: &mut [u32; WIDTH]) {
    if !can_compress(simd) {
        return write_offsets_by_table(simd, bits, base, out);
    }
    let indices = u8x64::from_fn(simd, |index| index as u8).compress(mask8x64::from_bitmask(simd, bits));
    let (low, high) = indices.widen();
    let (first, second) = low.widen();
    (first + base).store_slice(&mut out[..16]);
    (second + base).store_slice(&mut out[16..32]);
    if bits.count_ones() > 32 {
        let (third, fourth) = high.widen();
        (third + base).store_slice(&mut out[32..48]);
        (fourth + base).store_slice(&mut out[48..]);
    }
}

/// Whether one instruction gathers the chosen bytes of a vector.
#[inline(always)]
fn can_compress<S: Simd>(simd: S) -> bool {
    cfg_select! {
        any(target_arch = "x86", target_arch = "x86_64") => simd.level().as_avx512().is_some(),
        _ => { _ = simd; false }
    }
}

/// Eight bits at a time.
#[inline(always)]
fn write_offsets_by_table<S: Simd>(simd: S, bits: u64, base: u32, out: &mut [u32; WIDTH]) {
    /// The indices of a byte's set bits, each less its lane's own index. With that in the base, the compiler keeps the
    /// base in a vector, and does not spread an integer for each step.
    static SET_BITS: [[u32; 8]; 256] = {
        let mut table = [[0; 8]; 256];
        let mut cell = 0;
        while cell < 256 * 8 {
            let (byte, bit): (usize, usize) = (cell / 8, cell % 8);
            if byte >> bit & 1 != 0 {
                let lane = (byte & !(!0 << bit)).count_ones() as usize;
                table[byte][lane] = (bit - lane) as u32;
            }
            cell += 1;
        }
        table
    };
    let (mut base, mut written) = (u32x8::from_fn(simd, |lane| lane as u32) + base, 0);
    for byte in bits.to_le_bytes() {
        (u32x8::from_slice(simd, &SET_BITS[usize::from(byte)]) + base).store_slice(&mut out[written..written + 8]);
        (base, written) = (base + 8, written + byte.count_ones() as usize);
    }
}

/// Every level that this processor can run, best first, so that tests can hold each against the others.
pub fn supported_levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lower = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2), best.as_sse2().map(Level::Sse2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lower = [None];
    std::iter::once(best).chain(lower.into_iter().flatten()).collect()
}
