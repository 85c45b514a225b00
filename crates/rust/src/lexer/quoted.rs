//! Strings, characters and lifetimes.

use plaice_syntax::stream::Wait;

use super::{Lexer, TokenKind, is_name_start};
use crate::Edition;
use crate::literal::{Mode, escape};

const UNCLOSED_STRING: &str = "the string is never closed";

impl Mode {
    fn token(self) -> TokenKind {
        match self {
            Self::Char => TokenKind::Char,
            Self::Byte => TokenKind::Byte,
            Self::String => TokenKind::String,
            Self::ByteString => TokenKind::ByteString,
            Self::CString => TokenKind::CString,
        }
    }
}

impl Lexer<'_> {
    /// `"…"`, with any prefix from `start` up to `quote`.
    #[inline(always)]
    pub(super) fn string(&mut self, start: usize, quote: usize, mode: Mode) -> usize {
        let errors = self.errors.len();
        let mut at = quote + 1;
        loop {
            at = self.next_of(at, *b"\"\\\r");
            match self.byte(at) {
                b'"' => break,
                b'\\' => at = self.checked_escape(at, mode),
                b'\r' => at = self.carriage_return(at, "string"),
                _ => {
                    self.errors.truncate(errors);
                    return self.unclosed(start, quote + 1, UNCLOSED_STRING);
                }
            }
        }
        if mode != Mode::String {
            self.check_contents(quote + 1, at, mode);
        }
        self.push_literal(mode.token(), start, at + 1)
    }

    /// `r#"…"#`, whose prefix ends at `pounds`.
    pub(super) fn raw_string(&mut self, start: usize, pounds: usize, mode: Mode) -> usize {
        let quote = self.skip_while(pounds, |byte| byte == b'#');
        if self.byte(quote) != b'"' {
            self.error(start, quote, "expected `\"` after the `#` of a raw string");
            return self.push(TokenKind::Invalid, start, quote);
        }
        let count = quote - pounds;
        if count > 255 {
            self.error(start, quote, "a raw string can have at most 255 `#`");
        }
        let Some(close) = self.search(quote + 1, |rest| {
            let pounds = |at: usize| rest[at + 1..].iter().take(count).take_while(|&&byte| byte == b'#').count();
            memchr::memchr_iter(b'"', rest).find(|&at| pounds(at) == count)
        }) else {
            return self.unclosed(start, quote + 1, UNCLOSED_STRING);
        };
        for at in memchr::memchr_iter(b'\r', &self.text.as_bytes()[quote + 1..close]) {
            self.carriage_return(quote + 1 + at, "raw string");
        }
        self.check_contents(quote + 1, close, mode);
        self.push_literal(mode.token(), start, close + 1 + count)
    }

    pub(super) fn char_or_lifetime(&mut self, start: usize) -> usize {
        let first = self.char(start + 1);
        if !(is_name_start(first) || first.is_ascii_digit()) {
            return self.quoted_char(start, start, Mode::Char);
        }
        let has_prefixes = self.edition >= Edition::E2021;
        let mut end = self.name_end(start + 1);
        match self.byte(end) {
            b'\'' => return self.quoted_char(start, start, Mode::Char),
            b'#' if has_prefixes && end == start + 2 && first == 'r' && is_name_start(self.char(end + 1)) => {
                end = self.raw_name_end(start, end + 1);
                if self.byte(end) == b'\'' {
                    return self.quoted_char(start, start, Mode::Char);
                }
            }
            _ if first.is_ascii_digit() => self.error(start, end, "a lifetime cannot start with a digit"),
            b'#' if has_prefixes => self.reserved_prefix(start, end),
            _ => {}
        }
        self.push(TokenKind::Lifetime, start, end)
    }

    /// `'a'` or `b'a'`.
    pub(super) fn quoted_char(&mut self, start: usize, quote: usize, mode: Mode) -> usize {
        let (body, errors) = (quote + 1, self.errors.len());
        let first = self.char(body);
        let after = match first {
            '\\' => self.checked_escape(body, mode),
            _ => self.text.len().min(body + first.len_utf8()),
        };
        if self.reaches(after) && self.byte(after) == b'\'' {
            if matches!(first, '\'' | '\n' | '\r' | '\t') {
                self.error(body, after, format!("the character must be escaped, as `{}`", first.escape_default()));
            }
            self.check_contents(body, after, mode);
            return self.push_literal(mode.token(), start, after + 1);
        }

        self.errors.truncate(errors);
        let from = if first == '\\' { after } else { body };
        let close = self.find(from, |c| matches!(c, '\'' | '\n'));
        if self.byte(close) != b'\'' {
            self.error(start, body, "the character literal is never closed");
            return self.push(TokenKind::Invalid, start, body);
        }
        self.error(start, close + 1, "a character literal must hold exactly one character");
        self.push_literal(mode.token(), start, close + 1)
    }

    /// Checks the escape whose backslash is at `at`, and returns the offset after it.
    fn checked_escape(&mut self, at: usize, mode: Mode) -> usize {
        // These go on after a barrier.
        match self.text.as_bytes()[at + 1..] {
            [b'u', b'{', ..] => _ = self.reaches(at + 3),
            [b'\n' | b'\r', ..] => _ = self.find(at + 1, |c| !matches!(c, ' ' | '\t' | '\n' | '\r')),
            _ => {}
        }
        let (unit, length) = escape(&self.text[at..], mode);
        if let Err(message) = unit {
            self.error(at, at + length, message);
        }
        at + length
    }

    /// A CR must be part of a CRLF. Returns the offset after it.
    pub(super) fn carriage_return(&mut self, at: usize, place: &str) -> usize {
        if self.byte(at + 1) != b'\n' {
            self.error(at, at + 1, format!("a carriage return without a line feed is not allowed in a {place}"));
        }
        at + 1
    }

    /// Checks the characters that a literal holds unescaped.
    fn check_contents(&mut self, start: usize, end: usize, mode: Mode) {
        let body = &self.text.as_bytes()[start..end];
        let (fault, message) = match mode {
            Mode::Char | Mode::String => return,
            Mode::CString => (memchr::memchr(0, body), "a C string cannot hold a NUL"),
            _ => {
                (body.iter().position(|byte| !byte.is_ascii()), "a byte literal can hold only ASCII: use `\\x` escapes")
            }
        };
        if let Some(at) = fault.map(|index| start + index) {
            self.error(at, at + self.char(at).len_utf8(), message);
        }
    }

    /// Reports an opener that nothing closes, and makes the rest of the text one invalid token.
    #[cold]
    pub(super) fn unclosed(&mut self, start: usize, opener_end: usize, message: &'static str) -> usize {
        self.error(start, opener_end, message);
        self.push(TokenKind::Invalid, start, self.text.len())
    }
}
