//! Reading tokens ahead of the parser, in bulk.
//!
//! They are read as if no `/` started a regular expression, no `}` went on with a template, and there were no JSX.
//! Where the parser knows better, the rest are dropped. Batches then start small again, and double.

use plaice_syntax::batch::{BATCH, Batch, leading_digits, strides};
use plaice_syntax::scan::{self, Bitmap, Block, ByteSet, Level, STRIDE, Simd};

use super::token::WORDS;
use super::{Lexer, Reach, SPACE, Token, TokenKind as T, WORD};

/// A token of this kind is to be read again, on its own. One ends each batch.
const UNKNOWN: T = T::Stop;
/// The index of no token in a batch.
const NONE: usize = usize::MAX;

/// A comment that is longer is not read ahead. It may be text, and then would be read again and again.
const REACH: usize = 2048;

/// What the lexer keeps from one file to the next.
pub(crate) struct Buffers {
    level: Level,
    batch: Batch<T>,
    /// CR, LF, and the first byte of the line and paragraph separators and of their neighbours.
    pub(super) line_ends: Bitmap,
    /// Quotes, backslashes, CR and LF.
    pub(super) string_stops: Bitmap,
    /// The `*` of each `*/`.
    pub(super) comment_ends: Bitmap,
    /// The index in the batch of the parser's next token.
    next: usize,
    batch_size: usize,
}

impl Default for Buffers {
    fn default() -> Self {
        let [line_ends, string_stops, comment_ends] = Default::default();
        let (level, batch) = (Level::new(), Batch::default());
        Self { level, batch, line_ends, string_stops, comment_ends, next: NONE, batch_size: 0 }
    }
}

impl Buffers {
    /// The vector pass over a text that was `known` bytes long at the last one.
    pub(super) fn fill(&mut self, bytes: &[u8], known: usize) {
        scan::dispatch!(self.level, simd => self.fill_with(simd, bytes, known));
    }

    #[inline(always)]
    fn fill_with<S: Simd>(&mut self, simd: S, bytes: &[u8], known: usize) {
        const PUNCTUATION: ByteSet = ByteSet::of(b"!%&()*+,-./:;<=>?@[]^{|}~");
        const DOUBLES: ByteSet = ByteSet::of(b"&*+-.<=>?|");
        const BEFORE_EQUAL: ByteSet = ByteSet::of(b"!%&*+-/<>?^|");
        const STRING_STOPS: ByteSet = ByteSet::of(b"\"'\\\r\n");
        let (from, carry) = self.batch.refill_from(known);
        let Self { batch: Batch { firsts, lasts, specials, .. }, line_ends, string_stops, comment_ends, .. } = self;
        for bitmap in [&mut *firsts, lasts, specials, line_ends, string_stops, comment_ends] {
            bitmap.resize(bytes.len());
        }
        let (mut token_carry, mut integer_carry) = (carry, carry);
        for at in strides(bytes, from) {
            // In these masks, `x >> 1` reads "the next byte is an x".
            let (this, next) = (Block::load(simd, bytes, at), Block::load(simd, bytes, at + 1));
            let (space, punctuation, name) = (this.within(&SPACE), this.within(&PUNCTUATION), this.within(&WORD));
            let word = !(space | punctuation);
            let (dot, slash, star, digit) =
                (this.equal(b'.'), this.equal(b'/'), this.equal(b'*'), this.between(b'0', b'9'));
            // This joins more than operators, such as `+++` and `-->`. The table of words does not know those.
            let joined = (this.same_as(next) & this.within(&DOUBLES))
                | (this.within(&BEFORE_EQUAL) & next.equal(b'='))
                | ((this.equal(b'=') | this.equal(b'-')) & next.equal(b'>'))
                | (this.equal(b'?') & dot >> 1)
                | (this.equal(b'<') & next.equal(b'!'));
            let continued = joined | (word & word >> 1);
            let first = !space & !(continued << 1 | token_carry);
            let integer = leading_digits(digit, first, integer_carry);
            let number = (integer & ((word & !digit) | dot) >> 1) | ((dot | (first & this.equal(b'0'))) & digit >> 1);

            // A batch ends at what looks like a tag, since the rest of it would be dropped.
            let tag = this.equal(b'<') & name >> 1 & (space | this.equal(b'(')) << 1;

            firsts.write(at, first);
            lasts.write(at, !space & !continued);
            specials.write(at, (word & !name) | number | tag | (slash & (slash | star) >> 1));
            line_ends.write(at, this.equal(b'\n') | this.equal(b'\r') | this.equal(0xE2));
            string_stops.write(at, this.within(&STRING_STOPS));
            comment_ends.write(at, star & slash >> 1);
            (token_carry, integer_carry) = (continued >> (STRIDE - 1) & 1, integer >> (STRIDE - 1) & 1);
        }
    }

    /// Starts at the top of a text, where nothing speaks for small batches yet.
    pub(super) fn start(&mut self, bytes: &[u8]) {
        self.fill(bytes, 0);
        self.drop_ahead();
        self.batch_size = 64;
    }

    /// Drops the tokens that have been read ahead.
    #[inline(always)]
    pub fn drop_ahead(&mut self) {
        (self.next, self.batch_size) = (NONE, 0);
    }
}

impl Lexer<'_> {
    /// Moves on to the token after the parser's, if that has been read ahead. Returns whether it has.
    #[inline(always)]
    pub fn advance(&mut self, token: &mut Token) -> bool {
        let Some(next) = self.buffers.batch.get(self.buffers.next) else { return false };
        token.set(next);
        self.buffers.next += 1;
        true
    }

    /// The token after one that ends at `at`, which is the parser's or a little later. Nothing changes.
    #[inline(always)]
    pub fn peek(&mut self, at: u32) -> Token {
        let known = (self.buffers.next..NONE)
            .map_while(|index| self.buffers.batch.get(index))
            .find(|token| token.span.start >= at);
        known.unwrap_or_else(|| self.peek_further(at))
    }

    #[inline(never)]
    fn peek_further(&mut self, at: u32) -> Token {
        let before = (self.comments.len(), self.errors.len(), self.legacy_literal);
        let firm_errors = self.doubt_next_errors();
        let token = self.next(at as usize);
        self.firm_errors = firm_errors;
        self.comments.truncate(before.0);
        self.errors.truncate(before.1);
        self.legacy_literal = before.2;
        token
    }

    /// Reads the token at `at`, and on from there.
    #[inline(never)]
    pub fn next_batch(&mut self, at: u32, token: &mut Token) {
        let size = self.buffers.batch_size;
        self.rewind(at);
        token.set(self.next(at as usize));
        self.buffers.batch_size = (size * 4).clamp(1, BATCH);
        if size > 0 {
            self.reach = Reach::Ahead;
            scan::dispatch!(self.buffers.level, simd => self.read_ahead(simd, token.span.end as usize));
            self.reach = Reach::Needed;
            let unlisted = |first: u8| UNLISTED[usize::from(first)];
            self.buffers.batch.settle(self.text.as_bytes(), &WORDS, unlisted);
            self.buffers.next = 0;
        }
    }

    #[inline(always)]
    fn read_ahead<S: Simd>(&mut self, simd: S, mut at: usize) {
        let mut is_special = !self.is_between_plain_tokens(at);
        // A run of comments may be text too.
        let most_comments = self.comments.len() + 16 * self.buffers.batch_size;
        while at < self.text.len() && self.buffers.batch.count() < self.buffers.batch_size {
            if !is_special {
                (at, is_special) = self.buffers.batch.take_plain(simd, at);
            } else if self.comments.len() < most_comments
                && let Some(end) = self.special_ahead(at)
            {
                (at, is_special) = (end, !self.is_between_plain_tokens(end));
            } else {
                break;
            }
        }
    }

    #[inline(always)]
    fn is_between_plain_tokens(&self, at: usize) -> bool {
        self.buffers.batch.starts_at(at) || SPACE.contains(self.byte(at))
    }

    /// Reads a special token or a comment, and returns its end. One that the parser must hear of ends the batch.
    #[inline(always)]
    fn special_ahead(&mut self, start: usize) -> Option<usize> {
        let is_near = |ends: &Bitmap| ends.next_before(start + 2, start + REACH) < start + REACH;
        let before = (self.errors.len(), self.legacy_literal);
        let token = match (self.byte(start), self.byte(start + 1)) {
            (quote @ (b'"' | b'\''), _) => self.string(start, quote),
            (b'/', b'/') if is_near(&self.buffers.line_ends) => return self.comment_ahead(start),
            (b'/', b'*') if is_near(&self.buffers.comment_ends) => return self.comment_ahead(start),
            (b'0'..=b'9', _) | (b'.', b'0'..=b'9') => self.number(start),
            (b'#' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$', _) => self.next(start),
            (byte @ (b'(' | b')' | b',' | b';' | b'.'), next) if byte != b'.' || next != b'.' => self.next(start),
            _ => return None,
        };
        if before != (self.errors.len(), self.legacy_literal) || self.reach == Reach::RunOut {
            self.errors.truncate(before.0);
            self.legacy_literal = before.1;
            return None;
        }
        self.buffers.batch.push(token.kind, token.span);
        Some(token.span.end as usize)
    }

    #[inline(always)]
    fn comment_ahead(&mut self, start: usize) -> Option<usize> {
        self.trivia(start).filter(|_| self.reach != Reach::RunOut)
    }
}

/// The kind of a plain token that the table of words does not have, by its first byte.
static UNLISTED: [T; 256] = {
    let mut kinds = [UNKNOWN; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        if WORD.contains(byte) {
            kinds[byte as usize] = if byte.is_ascii_digit() { T::Number } else { T::Identifier };
        }
        byte += 1;
    }
    kinds
};

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn piece() -> impl Strategy<Value = String> {
        prop_oneof![
            8 => "[-+*/%^&|<>=!.:#,;(){}?@~]{1,4}",
            8 => "[ \n]{1,3}| {20,70}|\r\n|<!--|-->",
            4 => "if|in|instanceof|instanceog|arguments|arguments2|function|functions|[a-z_$]{1,20}|x{60,70}",
            4 => "[0-9]{1,3}n?|0[xob][0-9a-f_]{0,3}|[0-9]?\\.[0-9]?(e[-+]?[0-9])?",
            2 => "\"[a-z '\\\\1]{0,70}\"|'a'|`a`|//[a-z ]{0,70}\n|/\\* \\*/",
            1 => "[\"'\\\\\0é→\u{2028}\u{A0}]|\\\\u0061",
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(6), ..ProptestConfig::default() })]

        #[test]
        fn every_vector_level_agrees_with_reading_one_token_at_a_time(pieces in prop::collection::vec(piece(), 0..90)) {
            let text = pieces.concat();
            let lex = |level: Level, in_bulk: bool| {
                let buffers = Buffers { level, ..Buffers::default() };
                let mut lexer = Lexer::new(text.as_str().into(), Box::new(buffers), Vec::new());
                lexer.has_html_comments = true;
                let (mut token, mut tokens) = (lexer.next(0), Vec::new());
                while token.kind != T::End {
                    tokens.push((token, lexer.legacy_literal, lexer.peek(token.span.end)));
                    if !in_bulk {
                        token = lexer.next(token.span.end as usize);
                    } else if !lexer.advance(&mut token) {
                        lexer.next_batch(token.span.end, &mut token);
                    }
                }
                (tokens, lexer.comments, lexer.errors)
            };
            let expected = lex(Level::baseline(), false);
            for level in scan::supported_levels() {
                prop_assert_eq!(&lex(level, true), &expected, "{:?}", text);
            }
        }
    }
}
