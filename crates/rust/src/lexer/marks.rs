//! The edges of the tokens in a block of text.

use plaice_syntax::batch::{Marks, leading_digits};
use plaice_syntax::scan::{ByteSet, PairSet, Simd};

const SPACE: ByteSet = ByteSet::of(b" \t\n\r\x0B\x0C");
const PUNCTUATION: ByteSet = ByteSet::of(b"!#$%&()*+,-./:;<=>?@[]^{|}~");
/// What makes an operator when it is doubled.
const DOUBLES: ByteSet = ByteSet::of(b"&.:<=>|");
/// The starts of comments, and then the other operators of two bytes.
const PAIRS: PairSet = PairSet::of(&[
    [b"/", b"/*"],
    [b"!%&*+-/", b"="],
    [b"<>", b"="],
    [b"^", b"="],
    [b"|", b"="],
    [b"-=", b">"],
    [b"<", b"-"],
]);
const STRING_STOPS: ByteSet = ByteSet::of(b"\"\\\r");

/// Marks the block at `base` as if it were all plain tokens. The lexer skips what turns out to be comments and literals.
#[inline(always)]
pub(super) fn mark<S: Simd>(simd: S, bytes: &[u8], base: usize) -> Marks {
    // In these masks, `x >> 1` reads "the next byte is an x".
    let (this, next) = Marks::load(simd, bytes, base);
    let (space, punctuation) = (this.within(&SPACE), this.within(&PUNCTUATION));
    // Quotes and other scripts count as word bytes, so that `r"` and `naïve` are seen from their starts.
    let word = !(space | punctuation);
    let strange = word & !this.within(&ByteSet::WORD);

    let (equal, pound, (paired, comment)) = (this.equal(b'='), this.equal(b'#'), this.pairs(next, &PAIRS));
    let joined = (this.same_as(next) & this.within(&DOUBLES)) | paired;
    let continued = joined | (word & word >> 1);
    let firsts = !space & !(continued << 1);

    let digit = this.between(b'0', b'9');
    let number = leading_digits(digit, firsts) & ((word & !digit) | this.equal(b'.')) >> 1;
    let long_operator = joined & (joined >> 1 | equal >> 2);
    let prefix = ((word | pound) & pound >> 1) | (pound & strange >> 1);
    let specials = strange | number | comment | long_operator | prefix;
    Marks { base, firsts, lasts: !space & !continued, specials, string_stops: this.within(&STRING_STOPS) }
}
