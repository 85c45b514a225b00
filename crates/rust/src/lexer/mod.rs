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
use plaice_syntax::batch::BATCH;
use plaice_syntax::scan::{self, Level, Simd};
use plaice_syntax::{Code, Diagnostic, Span};
pub(crate) use special::{is_name_continue, is_name_start};
pub(crate) use token::{Token, TokenKind, TokenSet};

use crate::Edition;

/// The lexer's output, and buffers that it keeps between files.
#[derive(Default)]
pub(crate) struct Tokens {
    /// Every token, and then one of the kind `End`.
    pub list: Vec<Token>,
    bitmaps: Bitmaps,
}

pub(crate) struct Lexer<'a> {
    text: &'a str,
    edition: Edition,
    tokens: &'a mut Tokens,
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
        Self { text, edition, tokens, comments, errors }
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
            let (end, is_special) = self.tokens.bitmaps.batch.take_plain(simd, at);
            at = if is_special { self.specials(end) } else { end };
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
        at < self.text.len() && !self.tokens.bitmaps.batch.starts_at(at) && !bitmaps::SPACE.contains(self.byte(at))
    }

    #[inline(always)]
    fn flush_if_full(&mut self) {
        if self.tokens.bitmaps.batch.count() >= BATCH {
            self.flush();
        }
    }

    /// Adds a word or an operator, whose kind is looked up later. Returns its end.
    #[inline(always)]
    fn push_word(&mut self, start: usize, end: usize) -> usize {
        self.tokens.bitmaps.batch.push_word((start..end).into());
        end
    }

    /// Adds a token of a known kind. Returns its end.
    #[inline(always)]
    fn push(&mut self, kind: TokenKind, start: usize, end: usize) -> usize {
        self.tokens.bitmaps.batch.push(kind, (start..end).into());
        end
    }

    fn flush(&mut self) {
        let unlisted = |first: u8| if first.is_ascii_digit() { TokenKind::Integer } else { TokenKind::Identifier };
        self.tokens.bitmaps.batch.flush(
            self.text.as_bytes(),
            TokenKind::table(self.edition),
            unlisted,
            &mut self.tokens.list,
        );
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
