//! Tokens that are read one at a time. Any token can be, which makes this the reference for the bulk path.

use plaice_syntax::scan::ByteSet;
use plaice_syntax::{Diagnostic, Span};

use super::{Lexer, TokenKind};
use crate::Edition;
use crate::literal::Mode;

pub(crate) fn is_name_start(c: char) -> bool {
    c == '_' || unicode_ident::is_xid_start(c)
}

pub(crate) fn is_name_continue(c: char) -> bool {
    unicode_ident::is_xid_continue(c)
}

pub(super) fn is_space(c: char) -> bool {
    matches!(c, '\t'..='\r' | ' ' | '\u{85}' | '\u{200E}' | '\u{200F}' | '\u{2028}' | '\u{2029}')
}

impl Lexer<'_> {
    /// Reads one token, one run of comments or one space at `start`, and returns the offset after it.
    #[inline(always)]
    pub(super) fn special(&mut self, start: usize) -> usize {
        match self.byte(start) {
            b'/' if matches!(self.byte(start + 1), b'/' | b'*') => self.comments(start),
            b'"' => self.string(start, start, Mode::String),
            b'\'' => self.char_or_lifetime(start),
            b'0'..=b'9' => self.number(start),
            b'b' if self.byte(start + 1) == b'"' => self.string(start, start + 1, Mode::ByteString),
            b'c' if self.byte(start + 1) == b'"' && self.edition >= Edition::E2021 => {
                self.string(start, start + 1, Mode::CString)
            }
            _ => self.word_or_operator(start),
        }
    }

    #[inline(never)]
    fn word_or_operator(&mut self, start: usize) -> usize {
        match self.char(start) {
            c if is_name_start(c) => self.word(start),
            c if is_space(c) => start + c.len_utf8(),
            '#' if self.edition >= Edition::E2024 && matches!(self.byte(start + 1), b'#' | b'"') => {
                let end = self.skip_while(start, |byte| byte == b'#');
                self.error(
                    start,
                    end + usize::from(self.byte(end) == b'"'),
                    "`##` and `#\"` are reserved since Rust 2024",
                );
                self.push(TokenKind::Invalid, start, end)
            }
            c => {
                // The longest operator wins. Each one's prefixes are operators too.
                let is_operator = |&end: &usize| {
                    let span = Span::from(start..end);
                    end <= self.text.len()
                        && self.byte(end - 1) != 0
                        && TokenKind::table(self.edition).get(self.text.as_bytes(), span) != TokenKind::Identifier
                };
                match (start + 1..=start + 3).take_while(is_operator).last() {
                    Some(end) => self.push_word(start, end),
                    None => self.unknown_characters(start, c),
                }
            }
        }
    }

    /// A name or keyword, or the prefix of a literal or raw name.
    fn word(&mut self, start: usize) -> usize {
        let end = self.name_end(start);
        let has_prefixes = self.edition >= Edition::E2021;
        match (&self.text[start..end], self.byte(end)) {
            ("r", b'#') if is_name_start(self.char(end + 1)) => {
                let end = self.raw_name_end(start, end + 1);
                self.push(TokenKind::Identifier, start, end)
            }
            ("r", b'"' | b'#') => self.raw_string(start, end, Mode::String),
            ("br", b'"' | b'#') => self.raw_string(start, end, Mode::ByteString),
            ("cr", b'"' | b'#') if has_prefixes => self.raw_string(start, end, Mode::CString),
            ("b", b'\'') => self.quoted_char(start, end, Mode::Byte),
            (_, b'"' | b'#' | b'\'') if has_prefixes => {
                self.reserved_prefix(start, end);
                self.push(TokenKind::Invalid, start, end)
            }
            _ => self.push_word(start, end),
        }
    }

    pub(super) fn reserved_prefix(&mut self, start: usize, end: usize) {
        let (prefix, next) = (&self.text[start..end], self.char(end));
        self.error(start, end, format!("unknown prefix `{prefix}`: put a space before the `{next}`"));
    }

    /// The end of the name after the `r#` of a raw name or lifetime.
    pub(super) fn raw_name_end(&mut self, start: usize, name: usize) -> usize {
        let end = self.name_end(name);
        if let word @ ("_" | "self" | "Self" | "super" | "crate") = &self.text[name..end] {
            self.error(start, end, format!("`{word}` cannot be a raw name"));
        }
        end
    }

    #[inline]
    pub(super) fn name_end(&self, start: usize) -> usize {
        let at = self.skip_while(start, |byte| ByteSet::WORD.contains(byte));
        if self.byte(at).is_ascii() {
            return at;
        }
        self.text.len() - self.text[at..].trim_start_matches(is_name_continue).len()
    }

    #[inline(always)]
    pub(super) fn skip_while(&self, mut at: usize, test: impl Fn(u8) -> bool) -> usize {
        while self.text.as_bytes().get(at).is_some_and(|&byte| test(byte)) {
            at += 1;
        }
        at
    }

    /// Adds a literal whose body ends at `end`, with any suffix such as `u8`.
    #[inline(always)]
    pub(super) fn push_literal(&mut self, kind: TokenKind, start: usize, mut end: usize) -> usize {
        if self.byte(end) >= b'A' && is_name_start(self.char(end)) {
            let suffix = end;
            end = self.name_end(suffix);
            if &self.text[suffix..end] == "_" {
                self.error(suffix, end, "`_` is not a suffix of literals");
            }
        }
        self.push(kind, start, end)
    }

    fn number(&mut self, start: usize) -> usize {
        let decimal = |byte: u8| byte.is_ascii_digit() || byte == b'_';
        let has_digits = |lexer: &Self, from, to| lexer.text.as_bytes()[from..to].iter().any(|&byte| byte != b'_');
        let (radix, mut end) = match (self.byte(start), self.byte(start + 1)) {
            (b'0', b'x') => (16, self.skip_while(start + 2, |byte| byte.is_ascii_hexdigit() || byte == b'_')),
            (b'0', b'o') => (8, self.skip_while(start + 2, decimal)),
            (b'0', b'b') => (2, self.skip_while(start + 2, decimal)),
            _ => (10, self.skip_while(start, decimal)),
        };
        if radix != 10 && !has_digits(self, start + 2, end) {
            self.error(start, end, "the number has no digits");
            return self.push_literal(TokenKind::Integer, start, end);
        }

        let integer_end = end;
        // `1.` is a float, unless it starts `1..2` or `1.max(2)`.
        if self.byte(end) == b'.' && self.byte(end + 1) != b'.' && !is_name_start(self.char(end + 1)) {
            end = self.skip_while(end + 1, decimal);
        }
        if matches!(self.byte(end), b'e' | b'E') {
            let digits = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
            end = self.skip_while(digits, decimal);
            if radix == 10 && !has_digits(self, digits, end) {
                self.error(start, end, "the exponent has no digits");
            }
        }

        if end > integer_end {
            if radix != 10 {
                self.error(start, end, "a float must be written in decimal");
            }
            return self.push_literal(TokenKind::Float, start, end);
        }
        if radix < 10
            && let Some(at) = (start + 2..end).find(|&at| (b'0' + radix..=b'9').contains(&self.byte(at)))
        {
            self.error(at, at + 1, format!("`{}` is not a digit in base {radix}", self.char(at)));
        }
        self.push_literal(TokenKind::Integer, start, end)
    }

    /// One error for a whole run of a character that starts no token.
    #[cold]
    fn unknown_characters(&mut self, start: usize, c: char) -> usize {
        let end = self.text.len() - self.text[start..].trim_start_matches(c).len();
        self.error(start, end, Diagnostic::foreign_character(c, "Rust"));
        // A space of another script, as pasted from a web page, leaves the grammar around it whole.
        if c.is_whitespace() { end } else { self.push(TokenKind::Invalid, start, end) }
    }
}
