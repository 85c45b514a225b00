//! From text to tokens.
//!
//! Rust's tokens do not depend on the grammar, so they are found ahead of the parser, in bulk. Most are *plain*: ASCII
//! words, decimal integers and operators. Bit masks give the edges of all plain tokens in 64 bytes at once, and a
//! perfect hash gives their kinds, with no branch for any one token. The others are *special*, and are read one at a
//! time by the submodules.

mod comment;
mod prelude;
mod quoted;
mod special;
mod token;

#[cfg(test)]
mod tests;

use std::borrow::Cow;

use plaice_syntax::scan::{self, Block, ByteSet, Level, Simd, WIDTH};
use plaice_syntax::{Code, Diagnostic, Span};
pub(crate) use special::{is_name_continue, is_name_start};
pub(crate) use token::{Token, TokenKind, TokenSet};

use crate::Edition;

/// So many tokens' edges are gathered before their kinds are looked up.
const BATCH: usize = 512;

/// The lexer's output, and buffers that it keeps between files.
pub(crate) struct Tokens {
    /// Every token, and then one of the kind `End`.
    pub list: Vec<Token>,
    starts: Box<[u32; BATCH + 2 * WIDTH]>,
    ends: Box<[u32; BATCH + 2 * WIDTH]>,
    /// The special tokens of the batch, by their index in it, whose kinds no table knows.
    specials: Vec<(usize, TokenKind)>,
}

impl Default for Tokens {
    fn default() -> Self {
        let edges = || Box::new([0; BATCH + 2 * WIDTH]);
        Self { list: Vec::new(), starts: edges(), ends: edges(), specials: Vec::new() }
    }
}

pub(crate) struct Lexer<'a> {
    text: &'a str,
    edition: Edition,
    tokens: &'a mut Tokens,
    /// The number of tokens in the batch.
    count: usize,
    comments: &'a mut Vec<Span>,
    errors: &'a mut Vec<Diagnostic>,
}

/// The tokens of one block, as a bit for each byte.
struct Edges {
    firsts: u64,
    lasts: u64,
    /// Bytes that show that their token is special.
    specials: u64,
}

const SPACE: ByteSet = ByteSet::of(b" \t\n\r\x0B\x0C");

impl Edges {
    #[inline(always)]
    fn find<S: Simd>(simd: S, bytes: &[u8], at: usize) -> Self {
        const PUNCTUATION: ByteSet = ByteSet::of(b"!#$%&()*+,-./:;<=>?@[]^{|}~");
        const DOUBLES: ByteSet = ByteSet::of(b"&.:<=>|");
        const BEFORE_EQUAL: ByteSet = ByteSet::of(b"!%&*+-/<>^|");

        let (this, next) = (Block::load(simd, bytes, at), Block::load(simd, bytes, at + 1));
        let (space, punctuation) = (this.within(&SPACE), this.within(&PUNCTUATION));
        // Quotes and other scripts count as word bytes, so that `r"` and `naïve` are seen from their starts.
        let word = !(space | punctuation);
        let strange = word & !this.within(&ByteSet::WORD);

        let (equal, minus, pound) = (this.equal(b'='), this.equal(b'-'), this.equal(b'#'));
        let joined = (this.same_as(next) & this.within(&DOUBLES))
            | (this.within(&BEFORE_EQUAL) & equal >> 1)
            | ((minus | equal) & next.equal(b'>'))
            | (this.equal(b'<') & minus >> 1);
        let continued = joined | (word & word >> 1);
        let firsts = !space & !(continued << 1);

        // Adding a one at the start of a run of digits carries it to the byte after the run.
        let digit = this.between(b'0', b'9');
        let after_integer = digit.wrapping_add(digit & firsts) & !digit;
        let number = (after_integer & (word | this.equal(b'.'))) >> 1;
        let comment = this.equal(b'/') & (next.equal(b'/') | next.equal(b'*'));
        let long_operator = joined & (joined >> 1 | equal >> 2);
        let prefix = ((word | pound) & pound >> 1) | (pound & strange >> 1);
        Self { firsts, lasts: !space & !continued, specials: strange | number | comment | long_operator | prefix }
    }
}

impl<'a> Lexer<'a> {
    pub fn new(
        text: &'a str,
        edition: Edition,
        tokens: &'a mut Tokens,
        comments: &'a mut Vec<Span>,
        errors: &'a mut Vec<Diagnostic>,
    ) -> Self {
        tokens.list.clear();
        Self { text, edition, tokens, count: 0, comments, errors }
    }

    /// Finds all tokens, comments and lexical errors.
    pub fn run(mut self, level: Level) {
        scan::dispatch!(level, simd => self.scan(simd));
        self.tokens.list.push(Token { span: (self.text.len()..self.text.len()).into(), kind: TokenKind::End });
    }

    /// Each round starts between two tokens, so the offset is the only state.
    #[inline(always)]
    fn scan<S: Simd>(&mut self, simd: S) {
        /// A token that starts in a block's last bytes may depend on bytes past it.
        const UNSURE: u64 = !0 << (WIDTH - 2);

        let mut at = self.prelude();
        while at < self.text.len() {
            let Edges { firsts, lasts, specials } = Edges::find(simd, self.text.as_bytes(), at);
            // Plain tokens are taken up to the start of the token that holds the first doubtful byte.
            let doubtful = (specials | UNSURE).trailing_zeros();
            let before = !(!0 << doubtful);
            let open = (firsts & before).count_ones() > (lasts & before).count_ones();
            let taken = std::hint::select_unpredictable(open, (firsts & before | 1).ilog2(), doubtful);
            let plain = !(!0 << taken);
            self.push_plain(simd, at, firsts & plain, lasts & plain);

            at += taken as usize;
            if specials & !UNSURE != 0 || taken == 0 {
                at = self.special(simd, at);
            }
            if self.count >= BATCH {
                self.flush();
            }
        }
        self.flush();
    }

    #[inline(always)]
    fn push_plain<S: Simd>(&mut self, simd: S, at: usize, firsts: u64, lasts: u64) {
        let Tokens { starts, ends, .. } = self.tokens;
        for (bits, base, offsets) in [(firsts, at, starts), (lasts, at + 1, ends)] {
            let room = offsets[self.count..].first_chunk_mut().expect("a batch has room for one more block");
            scan::write_offsets(simd, bits, base as u32, room);
        }
        self.count += firsts.count_ones() as usize;
    }

    /// Adds a word or an operator, whose kind is looked up later. Returns its end.
    #[inline(always)]
    fn push_word(&mut self, start: usize, end: usize) -> usize {
        (self.tokens.starts[self.count], self.tokens.ends[self.count]) = (start as u32, end as u32);
        self.count += 1;
        end
    }

    /// Adds a token of a known kind. Returns its end.
    #[inline(always)]
    fn push(&mut self, kind: TokenKind, start: usize, end: usize) -> usize {
        self.tokens.specials.push((self.count, kind));
        self.push_word(start, end)
    }

    /// Gives the batch's tokens their kinds, and moves them to the list.
    #[inline(always)]
    fn flush(&mut self) {
        let Tokens { list, starts, ends, specials } = self.tokens;
        let (bytes, table, base) = (self.text.as_bytes(), TokenKind::table(self.edition), list.len());
        let unlisted = |first: u8| if first.is_ascii_digit() { TokenKind::Integer } else { TokenKind::Identifier };
        list.extend(starts[..self.count].iter().zip(&ends[..self.count]).map(|(&start, &end)| {
            let span = Span::new(start, end);
            Token { span, kind: table.get(bytes, span, unlisted) }
        }));
        for (index, kind) in specials.drain(..) {
            list[base + index].kind = kind;
        }
        self.count = 0;
    }

    /// The byte at an offset, or 0 past the end.
    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    /// The character at an offset, or NUL at the end.
    #[inline]
    fn char(&self, at: usize) -> char {
        self.text[at..].chars().next().unwrap_or('\0')
    }

    #[cold]
    fn error(&mut self, start: usize, end: usize, message: impl Into<Cow<'static, str>>) {
        self.errors.push(Diagnostic::new(Code::InvalidToken, start..end, message));
    }
}
