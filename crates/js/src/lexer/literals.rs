//! Numbers, strings, templates and regular expressions.

use plaice_syntax::stream::Wait;

use super::words::{is_name_continue, is_name_start};
use super::{Lexer, Token, TokenKind as T, token};
use crate::literal::Escape;

impl Lexer<'_> {
    #[inline(never)]
    pub(super) fn string(&mut self, start: usize, quote: u8) -> Token {
        let (mut at, mut is_legacy) = (start + 1, false);
        loop {
            at = self.next_of(at, [quote, b'\\', b'\r', b'\n']);
            match self.byte(at) {
                byte if byte == quote => return self.literal(T::String, start, at + 1, is_legacy),
                b'\\' if matches!(self.byte(at + 1), b'n' | b't' | b'r' | b'"' | b'\'' | b'\\') => at += 2,
                b'\\' => {
                    let (escape, length) = self.escape(at);
                    match escape {
                        Escape::Invalid(message) => self.error(at, at + length, message),
                        Escape::LegacyOctal(_) => is_legacy = true,
                        Escape::CodePoint(_) | Escape::LineContinuation => {}
                    }
                    at += length;
                }
                _ => {
                    while self.errors.pop_if(|error| error.span.start as usize >= start).is_some() {}
                    return self.invalid(start, start + 1, at, "the string is not closed on its line");
                }
            }
        }
    }

    /// Reads the `}` at `start` again, as the start of a template's next part.
    pub fn template(&mut self, start: usize) -> Token {
        self.rewind(start as u32);
        self.template_part(start)
    }

    pub(super) fn template_part(&mut self, start: usize) -> Token {
        let mut at = start + 1;
        while let Some(stop) = self.search(at, |rest| memchr::memchr3(b'`', b'\\', b'$', rest)) {
            at = stop + 1;
            match self.byte(stop) {
                b'`' => return token(T::TemplateEnd, start, at),
                b'\\' => at += 1,
                _ if self.byte(at) == b'{' => return token(T::TemplatePart, start, at + 1),
                _ => {}
            }
        }
        self.invalid(start, start + 1, self.text.len(), "the template is never closed")
    }

    /// The regular expression that starts with the `/` at `start`. Its pattern is not checked.
    pub fn regular_expression(&mut self, start: usize) -> Token {
        self.rewind(start as u32);
        let (mut at, mut in_class, mut is_escaped) = (start + 1, false, false);
        while self.reaches(at) && !self.ends_line(at) {
            match self.byte(at) {
                _ if std::mem::take(&mut is_escaped) => {}
                b'\\' => is_escaped = true,
                b'[' => in_class = true,
                b']' => in_class = false,
                b'/' if !in_class => return token(T::RegExp, start, self.name_end(at + 1, is_name_continue)),
                _ => {}
            }
            at += 1;
        }
        self.invalid(start, start + 1, at, "the regular expression is not closed on its line")
    }

    #[inline(always)]
    pub(super) fn number(&mut self, start: usize) -> Token {
        // One digit is the most common number by far.
        let next = self.byte(start + 1);
        if next < b'0' && next != b'.' || matches!(next, b':'..=b'?' | b']' | b'}') {
            return token(T::Number, start, start + 1);
        }
        self.longer_number(start)
    }

    #[inline(never)]
    fn longer_number(&mut self, start: usize) -> Token {
        let radix = match (self.byte(start), self.byte(start + 1) | 0x20) {
            (b'0', b'x') => 16,
            (b'0', b'o') => 8,
            (b'0', b'b') => 2,
            _ => 10,
        };
        let digits = if radix == 10 { start } else { start + 2 };
        let mut end = self.digits(digits, radix);
        let mut fault = (radix != 10 && end == digits).then_some("the number has no digits");

        let integer = &self.text.as_bytes()[start..end];
        let is_legacy = radix == 10 && integer.len() > 1 && integer[0] == b'0';
        if is_legacy {
            fault = integer.contains(&b'_').then_some("a number that starts with `0` can have no `_`");
        }
        let integer_end = end;
        if radix == 10 && !(is_legacy && integer.iter().all(|&digit| digit < b'8')) {
            if self.byte(end) == b'.' {
                end = self.digits(end + 1, 10);
            }
            if self.byte(end) | 0x20 == b'e' {
                let exponent = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
                end = self.digits(exponent, 10);
                fault = fault.or((end == exponent).then_some("the exponent has no digits"));
            }
        }
        let is_big = self.byte(end) == b'n' && end == integer_end && !is_legacy;
        end += usize::from(is_big);

        if self.byte(end) >= b'$' && (self.byte(end).is_ascii_digit() || self.name_end(end, is_name_start) > end) {
            let is_separator = self.byte(end) == b'_';
            fault = fault.or(Some(if is_separator {
                "a `_` must stand between two digits"
            } else {
                "a name or digit cannot follow this number"
            }));
            end = self.name_end(end, is_name_continue);
        }
        if let Some(message) = fault {
            self.error(start, end, message);
        }
        self.literal(if is_big { T::BigInt } else { T::Number }, start, end, is_legacy)
    }

    #[inline(always)]
    fn literal(&mut self, kind: T, start: usize, end: usize, is_legacy: bool) -> Token {
        if is_legacy {
            self.legacy_end = end as u32;
        }
        token(kind, start, end)
    }

    /// The end of a run of digits, with single `_` between them.
    #[inline(always)]
    fn digits(&self, start: usize, radix: u32) -> usize {
        let is_digit = |at| char::from(self.byte(at)).is_digit(radix);
        let mut at = start;
        while is_digit(at) || (self.byte(at) == b'_' && at > start && is_digit(at + 1)) {
            at += 1;
        }
        at
    }
}
