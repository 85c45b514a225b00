//! Names and keywords.

use plaice_syntax::Diagnostic;
use plaice_syntax::stream::Wait;
use unicode_id_start::{is_id_continue, is_id_start};

use super::{Lexer, Token, TokenKind as T, WORD, token};
use crate::literal::{Escape, decode_name};

pub(super) fn is_name_start(c: char) -> bool {
    matches!(c, '$' | '_') || is_id_start(c)
}

pub(super) fn is_name_continue(c: char) -> bool {
    matches!(c, '$' | '\u{200C}' | '\u{200D}') || is_id_continue(c)
}

impl Lexer<'_> {
    #[inline(always)]
    pub(super) fn word(&mut self, start: usize) -> Token {
        let end = self.skip_while(start, &WORD);
        if self.byte(end) == b'\\' || !self.byte(end).is_ascii() {
            return self.unusual_word(start);
        }
        token(T::of_word(self.text.as_bytes(), (start..end).into()), start, end)
    }

    /// A word that may have escapes or other scripts, or else a character that starts no token.
    #[cold]
    pub(super) fn unusual_word(&mut self, start: usize) -> Token {
        let end = self.name_end(start, is_name_start);
        if end == start {
            let c = self.text[start..].chars().next().unwrap_or_default();
            let end = self.text.len() - self.text[start..].trim_start_matches(c).len();
            let message = match c {
                '\\' => "a `\\` outside a string must start a `\\u` escape of a letter".into(),
                _ => Diagnostic::foreign_character(c, "JavaScript"),
            };
            return self.invalid(start, end, end, message);
        }
        let name = decode_name(&self.text[start..end]);
        let kind = match T::of_word(name.as_bytes(), (0..name.len()).into()) {
            kind if name.len() == end - start => kind,
            kind if kind.is_plain_name() => T::Identifier,
            _ => T::EscapedWord,
        };
        token(kind, start, end)
    }

    /// The end of the name at `at`, whose first character must pass `is_allowed`.
    pub(super) fn name_end(&mut self, mut at: usize, mut is_allowed: fn(char) -> bool) -> usize {
        loop {
            // An escape can end in a barrier.
            self.reaches(at);
            let rest = &self.text[at..];
            let (c, length) = match rest.chars().next() {
                Some('\\') => match self.escape(at) {
                    (Escape::CodePoint(code), length) if rest.starts_with("\\u") => (char::from_u32(code), length),
                    _ => return at,
                },
                c => (c, c.map_or(0, char::len_utf8)),
            };
            if !c.is_some_and(is_allowed) {
                return at;
            }
            (at, is_allowed) = (at + length, is_name_continue);
        }
    }

    pub(super) fn private_name(&mut self, start: usize) -> Token {
        match self.name_end(start + 1, is_name_start) {
            end if end == start + 1 => self.invalid(start, end, end, "expected a name after `#`"),
            end => token(T::PrivateName, start, end),
        }
    }

    /// A name with any dashes, as JSX allows. The bytes up to `end` are known to be part of it.
    #[inline(always)]
    pub(super) fn jsx_name(&mut self, start: usize, mut end: usize) -> Token {
        if end == start || matches!(self.byte(end), b'-' | b'\\' | 0x80..) {
            end = self.name_end(end, is_name_continue);
            while self.byte(end) == b'-' {
                end = self.name_end(end + 1, is_name_continue);
            }
            if self.text.as_bytes()[start..end].contains(&b'\\') {
                self.error(start, end, "a name in a JSX tag can have no escape");
            }
        }
        token(T::Identifier, start, end)
    }
}
