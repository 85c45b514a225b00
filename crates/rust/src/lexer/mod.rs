//! From text to tokens.
//!
//! Rust's tokens do not depend on the grammar, so they are found ahead of the parser, in bulk. Most are *plain*: ASCII
//! words, decimal integers, operators and short strings. Bit masks give the edges of all plain tokens in 64 bytes
//! at once, and a perfect hash gives their kinds, with no branch for any one token. The others are *special*, and are
//! read one at a time by the submodules.

mod comment;
mod marks;
mod prelude;
mod quoted;
mod special;
mod token;

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::VecDeque;

use plaice_syntax::batch::{self, BATCH, Batch};
use plaice_syntax::scan::{self, ByteSet, Level, Simd};
use plaice_syntax::stream::{Input, Wait};
use plaice_syntax::{Code, Diagnostic, Span};
pub(crate) use special::{is_name_continue, is_name_start};
pub(crate) use token::{Token, TokenKind, TokenSet};

use crate::Edition;

pub(crate) const BARRIERS: ByteSet = ByteSet::of(b" \t\n()[]{},;");

/// The text is lexed about so many bytes ahead of the parser, which keeps the tokens in the cache.
const RUN: usize = 16 << 10;

pub(crate) struct Lexer<'a> {
    pub input: Input<'a>,
    text: &'a str,
    edition: Edition,
    level: Level,
    batch: &'a mut Batch<TokenKind>,
    /// The tokens so far. The last of a text is of the kind `End`.
    pub tokens: Vec<Token>,
    pub comments: Vec<Span>,
    pub errors: VecDeque<Diagnostic>,
    /// Where the next run starts, unless that is at the top.
    at: Option<usize>,
    /// The number of tokens before the current run.
    earlier: usize,
    /// The current token needs more input, and the parser may do without it.
    has_run_out: bool,
}

impl<'a> Wait<'a> for Lexer<'a> {
    #[inline(always)]
    fn text(&self) -> &'a str {
        self.text
    }

    /// It waits only if it has no token to give. If it has, the current one is left for the next run.
    #[cold]
    #[inline(never)]
    fn more(&mut self) -> bool {
        if self.has_new_tokens() {
            self.has_run_out = self.input.is_open();
            return false;
        }
        self.input.report_new(&self.errors);
        let Some(text) = self.input.more() else { return false };
        self.text = text;
        true
    }
}

impl<'a> Lexer<'a> {
    pub fn new(input: Input<'a>, edition: Edition, level: Level, batch: &'a mut Batch<TokenKind>) -> Self {
        batch::prefetch_top(input.text().as_bytes());
        Self {
            input,
            text: input.text(),
            edition,
            level,
            batch,
            tokens: Vec::new(),
            comments: Vec::new(),
            errors: VecDeque::new(),
            at: input.resumes_at().map(|at| at as usize),
            earlier: 0,
            has_run_out: false,
        }
    }

    /// Adds at least one token, with the comments and lexical errors before it.
    #[inline(never)]
    pub fn run(&mut self) {
        self.earlier = self.tokens.len();
        let mut at = self.at.unwrap_or_else(|| self.prelude());
        while !self.has_new_tokens() && self.reaches(at) {
            let limit = self.text.len().min(at + RUN);
            at = scan::dispatch!(self.level, simd => self.scan(simd, at, limit)).unwrap_or_else(|start| start);
        }
        self.flush();
        if std::mem::take(&mut self.has_run_out) {
            self.forget_from(at as u32);
        }
        self.at = Some(at);
        if self.input.is_observed() {
            self.tokens[self.earlier..].iter().for_each(|&token| self.input.observe(token.into()));
        }
        if self.tokens.len() == self.earlier {
            self.tokens.push(Token { span: (at..at).into(), kind: TokenKind::End });
        }
    }

    pub fn run_to_end(&mut self) {
        while self.tokens.last().is_none_or(|last| last.kind != TokenKind::End) {
            self.run();
        }
    }

    fn has_new_tokens(&self) -> bool {
        self.tokens.len() > self.earlier || self.batch.count() > 0
    }

    fn forget_from(&mut self, at: u32) {
        while self.tokens.pop_if(|token| token.span.start >= at).is_some() {}
        while self.comments.pop_if(|comment| comment.start >= at).is_some() {}
        while self.errors.back().is_some_and(|error| error.span.start >= at) {
            self.errors.pop_back();
        }
    }

    /// Reads the tokens that start before about `limit`. Each round starts between two, so the offset is the only state.
    /// The error is the start of a token in which it has run out.
    #[inline(always)]
    fn scan<S: Simd>(&mut self, simd: S, mut at: usize, limit: usize) -> Result<usize, usize> {
        let bytes = self.text.as_bytes();
        // A special token can wait for more text, and the marks are those of the text before.
        while at < limit && self.text.len() == bytes.len() {
            let mut marks = marks::mark(simd, bytes, at);
            loop {
                let (start, is_special) = self.batch.take_plain(simd, bytes, &mut marks);
                at = if is_special { self.special(start) } else { start };
                if self.has_run_out {
                    return Err(start);
                }
                self.flush_if_full();
                if !is_special || !marks.skip_to(at) || self.text.len() > bytes.len() {
                    break;
                }
            }
        }
        Ok(at.min(self.text.len()))
    }

    #[inline(always)]
    fn flush_if_full(&mut self) {
        if self.batch.count() >= BATCH {
            self.flush();
        }
    }

    /// Adds a word or an operator, whose kind is looked up later. Returns its end.
    #[inline(always)]
    fn push_word(&mut self, start: usize, end: usize) -> usize {
        self.batch.push_word((start..end).into());
        end
    }

    /// Adds a token of a known kind. Returns its end.
    #[inline(always)]
    fn push(&mut self, kind: TokenKind, start: usize, end: usize) -> usize {
        self.batch.push(kind, (start..end).into());
        end
    }

    fn flush(&mut self) {
        self.batch.flush(self.text.as_bytes(), TokenKind::table(self.edition), &mut self.tokens);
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
        self.errors.push_back(Diagnostic::new(Code::InvalidToken, start..end, message));
    }
}
