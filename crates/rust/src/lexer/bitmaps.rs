//! The vector pass over the text.

use plaice_syntax::batch::{Batch, leading_digits, strides};
use plaice_syntax::scan::{self, Bitmap, Block, ByteSet, Level, STRIDE, Simd};

use super::TokenKind;

pub(super) const SPACE: ByteSet = ByteSet::of(b" \t\n\r\x0B\x0C");
const PUNCTUATION: ByteSet = ByteSet::of(b"!#$%&()*+,-./:;<=>?@[]^{|}~");
/// What makes an operator when it is doubled.
const DOUBLES: ByteSet = ByteSet::of(b"&.:<=>|");
/// What makes an operator with an `=` after it.
const BEFORE_EQUAL: ByteSet = ByteSet::of(b"!%&*+-/<>^|");
const STRING_STOPS: ByteSet = ByteSet::of(b"\"\\\r");

/// The text as if it were all plain tokens. The lexer skips the parts that turn out to be comments and literals.
#[derive(Default)]
pub(crate) struct Bitmaps {
    pub(super) batch: Batch<TokenKind>,
    /// CR and LF.
    pub(super) line_ends: Bitmap,
    /// What ends a run of ordinary characters in a string.
    pub(super) string_stops: Bitmap,
}

impl Bitmaps {
    /// Marks a text that was `known` bytes long when it was last marked.
    pub(super) fn fill(&mut self, level: Level, bytes: &[u8], known: usize) {
        scan::dispatch!(level, simd => self.fill_with(simd, bytes, known));
    }

    #[inline(always)]
    fn fill_with<S: Simd>(&mut self, simd: S, bytes: &[u8], known: usize) {
        let (from, carry) = self.batch.refill_from(known);
        let Self { batch: Batch { firsts, lasts, specials, .. }, line_ends, string_stops } = self;
        for bitmap in [&mut *firsts, lasts, specials, line_ends, string_stops] {
            bitmap.resize(bytes.len());
        }
        // Whether a token, or the digits that it starts with, run on from the stride before.
        let (mut token_carry, mut integer_carry) = (carry, carry);
        for at in strides(bytes, from) {
            // In these masks, `x >> 1` reads "the next byte is an x".
            let (this, next) = (Block::load(simd, bytes, at), Block::load(simd, bytes, at + 1));
            let (space, punctuation) = (this.within(&SPACE), this.within(&PUNCTUATION));
            // Quotes and other scripts count as word bytes, so that `r"` and `naïve` are seen from their starts.
            let word = !(space | punctuation);
            let strange = word & !this.within(&ByteSet::WORD);

            let (equal, minus, pound, slash) = (this.equal(b'='), this.equal(b'-'), this.equal(b'#'), this.equal(b'/'));
            let joined = (this.same_as(next) & this.within(&DOUBLES))
                | (this.within(&BEFORE_EQUAL) & equal >> 1)
                | ((minus | equal) & next.equal(b'>'))
                | (this.equal(b'<') & minus >> 1);
            let continued = joined | (word & word >> 1);
            let first = !space & !(continued << 1 | token_carry);

            let digit = this.between(b'0', b'9');
            let integer = leading_digits(digit, first, integer_carry);
            let number = integer & ((word & !digit) | this.equal(b'.')) >> 1;
            let comment = slash & (slash >> 1 | next.equal(b'*'));
            let long_operator = joined & (joined >> 1 | equal >> 2);
            let prefix = ((word | pound) & pound >> 1) | (pound & strange >> 1);

            firsts.write(at, first);
            lasts.write(at, !space & !continued);
            specials.write(at, strange | number | comment | long_operator | prefix);
            line_ends.write(at, this.equal(b'\n') | this.equal(b'\r'));
            string_stops.write(at, this.within(&STRING_STOPS));
            (token_carry, integer_carry) = (continued >> (STRIDE - 1) & 1, integer >> (STRIDE - 1) & 1);
        }
    }
}
