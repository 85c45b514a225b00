//! Reading tokens ahead of the parser, in bulk.
//!
//! They are read as if no `/` started a regular expression, no `}` went on with a template, and there were no JSX.
//! Where the parser knows better, the rest are dropped. Batches then start small again, and grow.

use plaice_syntax::batch::{self, BATCH, Batch, Marks, leading_digits};
use plaice_syntax::scan::{self, ByteSet, Level, PairSet, Simd};

use super::token::{LONG, WORDS};
use super::trivia::{block_comment_rest, line_comment_rest};
use super::{Lexer, Reach, SPACE, Token, TokenKind as T, WORD};

/// The index of no token in a batch.
pub(super) const NONE: usize = usize::MAX;

/// A comment that is longer is not read ahead. It may be text, and then would be read again and again.
const REACH: usize = 2048;

/// What the lexer keeps from one file to the next.
pub(crate) struct Buffers {
    pub(super) level: Level,
    batch: Batch<T>,
    batch_size: usize,
}

impl Default for Buffers {
    fn default() -> Self {
        Self { level: Level::new(), batch: Batch::default(), batch_size: 0 }
    }
}

impl Buffers {
    /// Starts at the top of a text, where nothing speaks for small batches yet.
    pub(super) fn start(&mut self, bytes: &[u8]) {
        batch::prefetch_top(bytes);
        self.batch_size = BATCH;
    }
}

/// Marks the block at `base` as if it were all plain tokens.
#[inline(always)]
fn mark<S: Simd>(simd: S, bytes: &[u8], base: usize) -> Marks {
    const PUNCTUATION: ByteSet = ByteSet::of(b"!\"%&'()*+,-./:;<=>?@[]^{|}~");
    const DOUBLES: ByteSet = ByteSet::of(b"&*+-.<=>?|");
    /// The starts of comments, and then operators.
    const PAIRS: PairSet = PairSet::of(&[
        [b"/", b"/*"],
        [b"!%&*+-/", b"="],
        [b"<>?", b"="],
        // A rule has every byte that its nibbles make. `~=` and `\=` are no tokens, and end the batch.
        [b"^|~\\", b"="],
        [b"-=", b">"],
        [b"?", b"."],
        [b"<", b"!"],
    ]);
    const STRING_STOPS: ByteSet = ByteSet::of(b"\"'\\\r\n");
    // In these masks, `x >> 1` reads "the next byte is an x".
    let (this, next) = Marks::load(simd, bytes, base);
    let (space, punctuation, name) = (this.within(&SPACE), this.within(&PUNCTUATION), this.within(&WORD));
    let word = !(space | punctuation);
    let (dot, digit, (paired, comment)) = (this.equal(b'.'), this.between(b'0', b'9'), this.pairs(next, &PAIRS));
    // This joins more than operators, such as `+++` and `-->`. The table of words does not know those.
    let joined = (this.same_as(next) & this.within(&DOUBLES)) | paired;
    let continued = joined | (word & word >> 1);
    let firsts = !space & !(continued << 1);
    let integer = leading_digits(digit, firsts);
    let number = (integer & ((word & !digit) | dot) >> 1) | ((dot | (firsts & this.equal(b'0'))) & digit >> 1);
    // A batch ends at what looks like a tag, since the rest of it would be dropped.
    let tag = this.equal(b'<') & name >> 1 & (space | this.equal(b'(')) << 1;
    let string_stops = this.within(&STRING_STOPS);
    let specials = (word & !name) | (string_stops & !space) | number | tag | comment;
    Marks { base, firsts, lasts: !space & !continued, specials, string_stops }
}

impl Lexer<'_> {
    /// Drops the tokens that have been read ahead.
    #[inline(always)]
    pub fn drop_ahead(&mut self) {
        (self.ahead, self.buffers.batch_size) = (NONE, 0);
    }

    /// Takes the token after the parser's, if that has been read ahead.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<Token> {
        let next = self.buffers.batch.get(self.ahead)?;
        self.ahead += 1;
        Some(next)
    }

    /// The kind of the token after the parser's, if that has been read ahead.
    #[inline(always)]
    pub fn next_kind(&self) -> Option<T> {
        self.buffers.batch.get(self.ahead).map(|token| token.kind)
    }

    /// The token after one that ends at `at`, which is the parser's or a little later. Nothing changes.
    #[inline(always)]
    pub fn peek(&mut self, at: u32) -> Token {
        let known =
            (self.ahead..NONE).map_while(|index| self.buffers.batch.get(index)).find(|token| token.span.start >= at);
        known.unwrap_or_else(|| self.peek_further(at))
    }

    #[inline(never)]
    fn peek_further(&mut self, at: u32) -> Token {
        let before = (self.comments.len(), self.errors.len(), self.legacy_end);
        let firm_errors = self.doubt_next_errors();
        let token = self.next(at as usize);
        self.firm_errors = firm_errors;
        self.comments.truncate(before.0);
        self.errors.truncate(before.1);
        self.legacy_end = before.2;
        token
    }

    /// Reads the token at `at`, and on from there.
    #[inline(never)]
    pub fn next_batch(&mut self, at: u32, token: &mut Token) {
        let size = self.buffers.batch_size;
        self.rewind(at);
        token.set(self.next(at as usize));
        self.buffers.batch_size = (size * 8).clamp(2, BATCH);
        if size > 0 {
            self.reach = Reach::Ahead;
            scan::dispatch!(self.buffers.level, simd => {
                self.read_ahead(simd, token.span.end as usize);
                let (batch, text) = (&mut self.buffers.batch, self.text.as_bytes());
                let count = batch.settle(text, &WORDS);
                batch.revise(count, LONG, |span| T::of_long_word(text, span));
            });
            self.reach = Reach::Needed;
            self.ahead = 0;
        }
    }

    #[inline(always)]
    fn read_ahead<S: Simd>(&mut self, simd: S, mut at: usize) {
        let (bytes, size) = (self.text.as_bytes(), self.buffers.batch_size);
        // A run of comments may be text too.
        let most_comments = self.comments.len() + size;
        while at < bytes.len() && self.buffers.batch.count() < size {
            let mut marks = mark(simd, bytes, at);
            loop {
                let is_special;
                (at, is_special) = self.buffers.batch.take_plain(simd, bytes, &mut marks);
                if !is_special {
                    break;
                }
                let Some(end) = self.special_ahead(simd, at) else { return };
                at = end;
                if self.comments.len() >= most_comments {
                    return;
                }
                if !marks.skip_to(at) || self.buffers.batch.count() >= size {
                    break;
                }
            }
        }
    }

    /// Reads a special token or a comment, and returns its end. One that the parser must hear of ends the batch.
    #[inline(always)]
    fn special_ahead<S: Simd>(&mut self, simd: S, start: usize) -> Option<usize> {
        let before = (self.errors.len(), self.legacy_end);
        let token = match (self.byte(start), self.byte(start + 1)) {
            (quote @ (b'"' | b'\''), _) => self.string(start, quote),
            (b'/', next @ (b'/' | b'*')) => return self.comment_ahead(simd, start, next == b'*'),
            (b'0'..=b'9', _) | (b'.', b'0'..=b'9') => self.number(start),
            (b'#' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$', _) => self.next(start),
            (byte @ (b'(' | b')' | b',' | b';' | b'.'), next) if byte != b'.' || next != b'.' => self.next(start),
            _ => return None,
        };
        if before != (self.errors.len(), self.legacy_end) || self.reach == Reach::RunOut {
            self.errors.truncate(before.0);
            self.legacy_end = before.1;
            return None;
        }
        self.buffers.batch.push(token.kind, token.span);
        Some(token.span.end as usize)
    }

    #[inline(always)]
    fn comment_ahead<S: Simd>(&mut self, simd: S, start: usize, is_block: bool) -> Option<usize> {
        let rest = &self.text.as_bytes()[start + 2..self.text.len().min(start + REACH)];
        let end = start + 2 + if is_block { block_comment_rest(simd, rest) } else { line_comment_rest(rest) }?;
        self.comments.push((start..end).into());
        Some(end)
    }
}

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
            2 => "\"[a-z '\\\\1]{0,70}\"|'[a-z\"/*]{0,9}'|`a`|//[a-z '\"]{0,70}\n|/\\*[ *']{0,140}\\*/",
            1 => "[\"'\\\\\0é→\u{2028}\u{A0}]|\\\\u0061",
        ]
    }

    #[test]
    fn few_comments_are_read_ahead_after_a_drop() {
        let text = format!("a b {}", "/**/ ".repeat(1000));
        let mut lexer = Lexer::new(text.as_str().into(), Box::default(), Vec::new());
        let mut token = lexer.next(0);
        lexer.drop_ahead();
        for at in [0, 1] {
            lexer.next_batch(at, &mut token);
        }
        assert_eq!(lexer.comments.len(), 16);
    }

    #[test]
    fn each_fixed_spelling_has_its_kind() {
        for &(spelling, kind) in T::FIXED {
            assert_eq!(T::of_plain(spelling.as_bytes(), (0..spelling.len()).into()), kind);
        }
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
                    tokens.push((token, lexer.legacy_end, lexer.peek(token.span.end)));
                    if !in_bulk {
                        token = lexer.next(token.span.end as usize);
                    } else if let Some(next) = lexer.advance() {
                        token = next;
                    } else {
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
