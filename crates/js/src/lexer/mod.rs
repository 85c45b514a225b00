//! From text to tokens.
//!
//! Whether a `/` starts a regular expression, or a `}` goes on with a template, is for the parser to say. So any token
//! can be read on its own, on demand, and that is the reference. Most come from [`ahead`], which reads them in bulk.

mod ahead;
mod literals;
mod token;
mod trivia;
mod words;

use std::borrow::Cow;

pub(crate) use ahead::Buffers;
use plaice_syntax::scan::ByteSet;
use plaice_syntax::stream::{Input, Wait};
use plaice_syntax::{Code, Diagnostic, Span};
pub(crate) use token::{Token, TokenKind, TokenSet};
pub(crate) use trivia::has_line_break;

use TokenKind as T;

use crate::literal::{Escape, escape};

const SPACE: ByteSet = ByteSet::of(b" \t\n\r\x0B\x0C");
const WORD: ByteSet = ByteSet::WORD.and(b"$");
pub(crate) const BARRIERS: ByteSet = ByteSet::of(b" \t\n()[]{},;\"'`");

pub(crate) struct Lexer<'a> {
    pub input: Input<'a>,
    text: &'a str,
    pub buffers: Box<Buffers>,
    /// The index in the batch of the parser's next token.
    ahead: usize,
    pub comments: Vec<Span>,
    pub errors: Vec<Diagnostic>,
    /// Only so many of the errors are certain to stay. The others are in text that may be read in another way.
    pub firm_errors: usize,
    reach: Reach,
    /// Whether `<!--` and `-->` start comments, as they do in scripts.
    pub has_html_comments: bool,
    /// Whether it has met one.
    pub met_html_comment: bool,
    /// The end of the latest number or string that strict code does not allow, or 0.
    pub legacy_end: u32,
}

/// Whether the lexer may wait for input.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// It may, since the parser needs the token.
    Needed,
    /// It is reading ahead.
    Ahead,
    /// It has been, and has come to the end of the text within a token.
    RunOut,
}

impl<'a> Wait<'a> for Lexer<'a> {
    #[inline(always)]
    fn text(&self) -> &'a str {
        self.text
    }

    #[cold]
    #[inline(never)]
    fn more(&mut self) -> bool {
        if self.reach != Reach::Needed {
            self.reach = Reach::RunOut;
            return false;
        }
        self.input.report_new(&self.errors[..self.errors.len().min(self.firm_errors)]);
        let Some(text) = self.input.more() else { return false };
        self.text = text;
        true
    }
}

/// What a token's first byte says.
#[derive(Clone, Copy)]
enum Start {
    Word,
    /// It is the whole token.
    Single(T),
    /// It is the whole token, unless an operator's character follows.
    Operator(T),
    Dot,
    Quote,
    Digit,
    Slash,
    Other,
}

static STARTS: [Start; 256] = {
    let mut starts = [Start::Other; 256];
    let mut index = 0;
    while index < 256 {
        starts[index] = match index as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' => Start::Word,
            b'0'..=b'9' => Start::Digit,
            b'"' | b'\'' => Start::Quote,
            _ => Start::Other,
        };
        index += 1;
    }
    index = 0;
    while index < T::FIXED.len() {
        if let ([byte], kind) = (T::FIXED[index].0.as_bytes(), T::FIXED[index].1) {
            starts[*byte as usize] = match byte {
                b'.' => Start::Dot,
                b'/' => Start::Slash,
                b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b';' | b':' | b'@' | b'~' => Start::Single(kind),
                _ => Start::Operator(kind),
            };
        }
        index += 1;
    }
    starts
};

#[inline(always)]
fn token(kind: T, start: usize, end: usize) -> Token {
    Token { kind, span: (start..end).into() }
}

impl<'a> Lexer<'a> {
    pub fn new(input: Input<'a>, mut buffers: Box<Buffers>, comments: Vec<Span>) -> Self {
        buffers.start(input.text().as_bytes());
        Self {
            input,
            text: input.text(),
            buffers,
            ahead: ahead::NONE,
            comments,
            errors: Vec::new(),
            firm_errors: usize::MAX,
            reach: Reach::Needed,
            has_html_comments: false,
            met_html_comment: false,
            legacy_end: 0,
        }
    }

    /// The first token at or after `at`, where a `/` is a division.
    #[inline(never)]
    pub fn next(&mut self, from: usize) -> Token {
        let mut at = from;
        loop {
            let start = self.skip_while(at, &SPACE);
            let Some(&first) = self.text.as_bytes().get(start) else {
                if !self.more() {
                    return token(T::End, start, start);
                }
                at = start;
                continue;
            };
            return match STARTS[first as usize] {
                Start::Word => self.word(start),
                Start::Single(kind) => token(kind, start, start + 1),
                Start::Dot if !matches!(self.byte(start + 1), b'.'..=b'9') => token(T::Dot, start, start + 1),
                Start::Operator(kind) if !continues_operator(self.byte(start + 1)) => token(kind, start, start + 1),
                Start::Quote => self.string(start, first),
                Start::Digit => self.number(start),
                _ => match self.rarer(from, start) {
                    Ok(token) => token,
                    Err(after_trivia) => {
                        at = after_trivia;
                        continue;
                    }
                },
            };
        }
    }

    /// A token, or else the offset after the comment or space that is there.
    #[inline(never)]
    fn rarer(&mut self, from: usize, start: usize) -> Result<Token, usize> {
        let is_html_close = self.text.as_bytes()[start..].starts_with(b"-->");
        if let Some(end) = if is_html_close { self.html_close_comment(from, start) } else { self.trivia(start) } {
            return Err(end);
        }
        Ok(match (self.byte(start), self.byte(start + 1)) {
            (b'/', b'*') => self.invalid(start, start + 2, self.text.len(), "the comment is never closed"),
            (b'.', b'0'..=b'9') => self.number(start),
            (b'.', b'.') if self.byte(start + 2) == b'.' => token(T::Ellipsis, start, start + 3),
            // `a?.5:b`
            (b'?', b'.') if self.byte(start + 2).is_ascii_digit() => token(T::Question, start, start + 1),
            (b'`', _) => self.template_part(start),
            (b'#', _) => self.private_name(start),
            _ => match STARTS[self.byte(start) as usize] {
                Start::Operator(kind) => self.operator(kind, start),
                Start::Slash => self.operator(T::Slash, start),
                Start::Dot => token(T::Dot, start, start + 1),
                _ => self.unusual_word(start),
            },
        })
    }

    /// The longest operator wins. Each one's prefixes are operators too.
    fn operator(&self, mut kind: T, start: usize) -> Token {
        let mut end = start + 1;
        while continues_operator(self.byte(end)) {
            match T::of_plain(self.text.as_bytes(), (start..end + 1).into()) {
                token::UNKNOWN => break,
                longer => (kind, end) = (longer, end + 1),
            }
        }
        token(kind, start, end)
    }

    /// The next token in a JSX tag, where names have dashes, strings have no escapes, and no operator is long.
    #[inline(always)]
    pub fn next_in_tag(&mut self, at: usize) -> Token {
        self.rewind(at as u32);
        let start = self.skip_trivia(at);
        match self.byte(start) {
            b'>' => token(T::Greater, start, start + 1),
            b'=' => token(T::Equal, start, start + 1),
            b'/' if self.byte(start + 1) != b'*' => token(T::Slash, start, start + 1),
            quote @ (b'"' | b'\'') => match self.search(start + 1, |rest| memchr::memchr(quote, rest)) {
                Some(close) => token(T::String, start, close + 1),
                None => self.invalid(start, start + 1, self.text.len(), "the string is never closed"),
            },
            b'{' => token(T::OpenBrace, start, start + 1),
            b'a'..=b'z' | b'A'..=b'Z' => self.jsx_name(start, self.skip_while(start, &WORD)),
            _ => {
                let next = self.next(start);
                if next.kind.is_word() { self.jsx_name(start, start) } else { next }
            }
        }
    }

    /// The next token between JSX tags.
    #[inline(always)]
    pub fn next_in_children(&mut self, start: usize) -> Token {
        self.rewind(start as u32);
        let is_stop = |byte: &u8| matches!(byte, b'<' | b'{' | b'>' | b'}');
        let end = self.search(start, |rest| rest.iter().position(is_stop)).unwrap_or(self.text.len());
        match self.text.as_bytes().get(start) {
            None => token(T::End, start, start),
            Some(_) if end > start => token(T::JsxText, start, end),
            Some(b'<') => token(T::Less, start, start + 1),
            Some(b'{') => token(T::OpenBrace, start, start + 1),
            Some(&byte) => {
                let stray = char::from(byte);
                self.invalid(
                    start,
                    start + 1,
                    start + 1,
                    format!("a `{stray}` in JSX text must be written as `{{\"{stray}\"}}`"),
                )
            }
        }
    }

    /// Forgets the tokens, comments and errors from `at` on, which are about to be read again.
    #[inline(always)]
    pub fn rewind(&mut self, at: u32) {
        self.drop_ahead();
        while self.comments.pop_if(|comment| comment.start >= at).is_some() {}
        while self.errors.pop_if(|error| error.span.start >= at).is_some() {}
    }

    /// Makes the errors that come next uncertain, and returns the value of `firm_errors` that undoes that.
    #[inline(always)]
    pub fn doubt_next_errors(&mut self) -> usize {
        let firm = self.firm_errors.min(self.errors.len());
        std::mem::replace(&mut self.firm_errors, firm)
    }

    /// The escape whose backslash is at `at`, and its length. Its digits can come after a barrier.
    fn escape(&mut self, at: usize) -> (Escape, usize) {
        if self.text[at..].starts_with("\\u{") {
            self.reaches(at + 3);
        }
        escape(&self.text[at..])
    }

    #[inline(always)]
    fn skip_while(&self, mut at: usize, set: &ByteSet) -> usize {
        while set.contains(self.byte(at)) {
            at += 1;
        }
        at
    }

    /// The byte at an offset, or 0 past the end.
    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    #[cold]
    pub fn error(&mut self, start: usize, end: usize, message: impl Into<Cow<'static, str>>) {
        self.errors.push(Diagnostic::new(Code::InvalidToken, start..end, message));
    }

    /// Reports the text up to `fault_end`, and makes that up to `end` an invalid token.
    #[cold]
    fn invalid(&mut self, start: usize, fault_end: usize, end: usize, message: impl Into<Cow<'static, str>>) -> Token {
        self.error(start, fault_end, message);
        token(T::Invalid, start, end)
    }
}

/// Whether a byte can be a later one of an operator, or of `<!--`.
#[inline(always)]
fn continues_operator(byte: u8) -> bool {
    const LATER: ByteSet = ByteSet::of(b"=<>&|+-*?.!");
    LATER.contains(byte)
}
