//! From text to tokens.
//!
//! Rust's tokens do not depend on the grammar, so they are found ahead of the parser, in bulk. Most are *plain*: ASCII
//! words, decimal integers and operators. Bit masks give the edges of all plain tokens in 64 bytes at once, and a
//! perfect hash gives their kinds, with no branch for any one token. The others are *special*, and are read one at a
//! time by the submodules.

mod bitmaps;
mod comment;
mod prelude;
mod quoted;
mod special;
mod token;

#[cfg(test)]
mod tests;

use std::borrow::Cow;

use bitmaps::Bitmaps;
use plaice_syntax::scan::{self, Level, STRIDE, Simd, WIDTH};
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
    bitmaps: Bitmaps,
    starts: Box<[u32; BATCH + 2 * WIDTH]>,
    ends: Box<[u32; BATCH + 2 * WIDTH]>,
    /// The special tokens of the batch, by their index in it, whose kinds no table knows.
    specials: Vec<(usize, TokenKind)>,
}

impl Default for Tokens {
    fn default() -> Self {
        let edges = || Box::new([0; BATCH + 2 * WIDTH]);
        Self { list: Vec::new(), bitmaps: Bitmaps::default(), starts: edges(), ends: edges(), specials: Vec::new() }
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
        self.tokens.bitmaps.fill(simd, self.text.as_bytes());
        let mut at = self.prelude();
        // To the bitmaps, a byte order mark is the start of a word.
        if self.is_within_plain_token(at) {
            at = self.specials(at);
        }
        while at < self.text.len() {
            let Bitmaps { firsts, lasts, specials, .. } = &self.tokens.bitmaps;
            let (firsts, lasts, specials) = (firsts.read(at), lasts.read(at), specials.read(at));
            // Plain tokens are taken up to the start of the one that is special or runs out of the stride.
            let doubtful = (specials | 1 << STRIDE).trailing_zeros();
            let before = !(!0 << doubtful);
            let is_open = (firsts & before).count_ones() > (lasts & before).count_ones();
            let taken = std::hint::select_unpredictable(is_open, (firsts & before | 1).ilog2(), doubtful);
            let plain = !(!0 << taken);
            self.push_plain(simd, at, firsts & plain, lasts & plain);

            at += taken as usize;
            if doubtful < STRIDE as u32 || taken == 0 {
                at = self.specials(at);
            }
            self.flush_if_full();
        }
        self.flush();
    }

    /// Reads special tokens until the bitmaps can take over again.
    #[inline(always)]
    fn specials(&mut self, mut at: usize) -> usize {
        loop {
            at = self.special(at);
            if !self.is_within_plain_token(at) {
                return at;
            }
            self.flush_if_full();
        }
    }

    /// Whether the bitmaps join the byte at `at` to the one before, as they do with the last `>` of `>>>`.
    #[inline(always)]
    fn is_within_plain_token(&self, at: usize) -> bool {
        at < self.text.len() && self.tokens.bitmaps.firsts.read(at) & 1 == 0 && !bitmaps::SPACE.contains(self.byte(at))
    }

    #[inline(always)]
    fn flush_if_full(&mut self) {
        if self.count >= BATCH {
            self.flush();
        }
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
    #[inline(never)]
    fn flush(&mut self) {
        let Tokens { list, starts, ends, specials, .. } = self.tokens;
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
