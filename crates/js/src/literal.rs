//! What literals and names mean: their escapes, entities and values.

mod entities;

use std::borrow::Cow;

use num_bigint::BigUint;

use crate::ast;

/// What an escape stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Escape {
    /// A character or a surrogate.
    CodePoint(u32),
    /// `\1`, `\08`, `\8` or `\9`, which strict code and templates do not allow.
    LegacyOctal(u32),
    /// A backslash at the end of a line.
    LineContinuation,
    /// What is wrong with it.
    Invalid(&'static str),
}

/// Decodes the escape that `text` starts with, and gives its length. A faulty one never takes in a quote.
pub(crate) fn escape(text: &str) -> (Escape, usize) {
    let Some(first) = text[1..].chars().next() else { return (Escape::Invalid("the file ends in an escape"), 1) };
    let after = &text[1 + first.len_utf8()..];
    let code = match first {
        'b' => 0x08,
        't' => 0x09,
        'n' => 0x0A,
        'v' => 0x0B,
        'f' => 0x0C,
        'r' => 0x0D,
        'x' => return hex_escape(after, 2, "`\\x` needs two hexadecimal digits"),
        'u' if after.starts_with('{') => return braced_escape(&after[1..]),
        'u' => return hex_escape(after, 4, "`\\u` needs four hexadecimal digits, or a code point in braces"),
        '0' if !after.starts_with(|c: char| c.is_ascii_digit()) => 0,
        '0'..='7' => {
            let (value, digits) = leading_digits(&text[1..], 8, if first <= '3' { 3 } else { 2 });
            return (Escape::LegacyOctal(value), 1 + digits);
        }
        '8' | '9' => return (Escape::LegacyOctal(first.into()), 2),
        '\r' if after.starts_with('\n') => return (Escape::LineContinuation, 3),
        '\n' | '\r' | '\u{2028}' | '\u{2029}' => return (Escape::LineContinuation, 1 + first.len_utf8()),
        _ => first.into(),
    };
    (Escape::CodePoint(code), 1 + first.len_utf8())
}

/// The value, which saturates, and the count of the digits that `text` starts with.
fn leading_digits(text: &str, radix: u32, at_most: usize) -> (u32, usize) {
    let digits = text.bytes().take(at_most).map_while(|byte| char::from(byte).to_digit(radix));
    digits.fold((0, 0), |(value, count), digit| (u32::saturating_mul(value, radix).saturating_add(digit), count + 1))
}

/// What follows `\x` or `\u`.
fn hex_escape(text: &str, wanted: usize, fault: &'static str) -> (Escape, usize) {
    let (value, digits) = leading_digits(text, 16, wanted);
    (if digits == wanted { Escape::CodePoint(value) } else { Escape::Invalid(fault) }, 2 + digits)
}

/// What follows `\u{`.
fn braced_escape(text: &str) -> (Escape, usize) {
    let (value, digits) = leading_digits(text, 16, usize::MAX);
    let is_closed = text[digits..].starts_with('}');
    let escape = if digits == 0 || !is_closed {
        Escape::Invalid("`\\u{` needs hexadecimal digits and a `}`")
    } else if value > char::MAX.into() {
        Escape::Invalid("the escape is above `\\u{10FFFF}`")
    } else {
        Escape::CodePoint(value)
    };
    (escape, 3 + digits + usize::from(is_closed))
}

/// The rules by which source text stands for a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// Escapes, as in a string or a name.
    String,
    /// Escapes but the legacy ones, and a line feed for each CR or CRLF.
    Template,
    /// A line feed for each CR or CRLF.
    RawTemplate,
    /// Entities.
    JsxString,
    /// Entities, and a line feed for each CRLF.
    JsxText,
}

/// A part of a value.
pub(crate) enum Piece<'t> {
    /// Source text that stands for itself.
    Text(&'t str),
    /// A character or a surrogate.
    CodePoint(u32),
}

impl Encoding {
    /// The offset of the first byte that may not stand for itself.
    fn find_special(self, text: &str) -> Option<usize> {
        let (one, other) = match self {
            Self::String => (b'\\', b'\\'),
            Self::Template => (b'\\', b'\r'),
            Self::RawTemplate => (b'\r', b'\r'),
            Self::JsxString => (b'&', b'&'),
            Self::JsxText => (b'&', b'\r'),
        };
        memchr::memchr2(one, other, text.as_bytes())
    }

    /// Calls `each` with the parts of the value of `text`. Returns whether all escapes were valid; the others are
    /// passed on as text.
    pub(crate) fn decode<'t>(self, mut text: &'t str, mut each: impl FnMut(Piece<'t>)) -> bool {
        let mut is_valid = true;
        while let Some(at) = self.find_special(text) {
            each(Piece::Text(&text[..at]));
            text = &text[at..];
            let (code, length) = match text.as_bytes() {
                [b'\r', b'\n', ..] => (Some(0x0A), 2),
                [b'\r', ..] => ((self != Self::JsxText).then_some(0x0A), 1),
                [b'&', ..] => entity(text).map_or((None, 1), |(code, length)| (Some(code), length)),
                _ => match escape(text) {
                    (Escape::CodePoint(code), length) => (Some(code), length),
                    (Escape::LegacyOctal(code), length) if self == Self::String => (Some(code), length),
                    (Escape::LineContinuation, length) => {
                        text = &text[length..];
                        continue;
                    }
                    (_, length) => {
                        is_valid = false;
                        (None, length)
                    }
                },
            };
            each(code.map_or(Piece::Text(&text[..length]), Piece::CodePoint));
            text = &text[length..];
        }
        each(Piece::Text(text));
        is_valid
    }

    /// The value as JavaScript holds it, and whether all escapes were valid.
    fn utf16(self, text: &str) -> (Vec<u16>, bool) {
        let mut units = Vec::with_capacity(text.len());
        let is_valid = self.decode(text, |piece| match piece {
            Piece::Text(text) => units.extend(text.encode_utf16()),
            Piece::CodePoint(code) => match char::from_u32(code) {
                Some(c) => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
                None => units.push(code as u16),
            },
        });
        (units, is_valid)
    }

    /// The value with U+FFFD for each lone surrogate, and whether all escapes were valid.
    fn lossy(self, text: &str) -> (Cow<'_, str>, bool) {
        if self.find_special(text).is_none() {
            return (text.into(), true);
        }
        let (units, is_valid) = self.utf16(text);
        (String::from_utf16_lossy(&units).into(), is_valid)
    }
}

/// The code point and the length of the `&amp;`, `&#38;` or `&#x26;` that `text` starts with.
fn entity(text: &str) -> Option<(u32, usize)> {
    let numbered = |prefix: usize, radix| {
        let (value, digits) = leading_digits(&text[prefix..], radix, usize::MAX);
        (digits > 0 && value <= char::MAX.into()).then_some((value, prefix + digits))
    };
    let (code, end) = match text.as_bytes() {
        [_, b'#', b'x', ..] => numbered(3, 16)?,
        [_, b'#', ..] => numbered(2, 10)?,
        _ => {
            let end = 1 + text.bytes().skip(1).take_while(u8::is_ascii_alphanumeric).count();
            (entities::named(&text[1..end])?, end)
        }
    };
    text[end..].starts_with(';').then_some((code, end + 1))
}

/// A name with its `\u` escapes decoded.
#[inline]
pub(crate) fn decode_name(text: &str) -> Cow<'_, str> {
    if text.bytes().fold(false, |any, byte| any | (byte == b'\\')) {
        Encoding::String.lossy(text).0
    } else {
        text.into()
    }
}

/// The value of a string with its quotes. A lone surrogate becomes U+FFFD.
pub(crate) fn string_value(literal: &str) -> Cow<'_, str> {
    Encoding::String.lossy(unquoted(literal)).0
}

/// What stands between the quotes of a string, which after an error may lack either.
#[inline]
pub(crate) fn unquoted(literal: &str) -> &str {
    match literal.as_bytes() {
        [open @ (b'"' | b'\''), .., close] if open == close => &literal[1..literal.len() - 1],
        [b'"' | b'\'', ..] => &literal[1..],
        _ => literal,
    }
}

/// The radix of a number, and what follows its prefix without separators.
fn number_parts(text: &str) -> (u32, Cow<'_, str>) {
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'o' | b'O', ..] => (8, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        [b'0', rest @ ..] if rest.iter().all(|byte| matches!(byte, b'0'..=b'7')) => (8, text),
        _ => (10, text),
    };
    (radix, if digits.contains('_') { digits.replace('_', "").into() } else { digits.into() })
}

/// The nearest number to some digits whose radix is a power of two.
fn round_binary(digits: &str, radix: u32) -> Option<f64> {
    let (mut leading, mut scale) = (0_u128, 1.0);
    for digit in digits.chars() {
        let digit = digit.to_digit(radix)?;
        if leading >> 64 == 0 {
            leading = leading * u128::from(radix) + u128::from(digit);
        } else {
            // Digits this far down can only break a tie.
            leading |= u128::from(digit != 0);
            scale *= f64::from(radix);
        }
    }
    (!digits.is_empty()).then_some(leading as f64 * scale)
}

impl ast::NumberLiteral<'_> {
    /// The nearest number, which may be infinite. There is none if the literal is malformed.
    pub fn value(self) -> Option<f64> {
        match number_parts(self.text()) {
            (10, digits) => digits.parse().ok(),
            (radix, digits) => round_binary(&digits, radix),
        }
    }
}

impl<'t> ast::BigIntLiteral<'t> {
    /// The value in decimal digits. There are none if the literal is malformed.
    pub fn digits(self) -> Option<Cow<'t, str>> {
        match number_parts(self.text().strip_suffix('n')?) {
            (10, digits) => digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(digits),
            (radix, digits) => Some(BigUint::parse_bytes(digits.as_bytes(), radix)?.to_string().into()),
        }
    }
}

impl ast::BooleanLiteral<'_> {
    /// Whether it is `true`.
    pub fn value(self) -> bool {
        self.text() == "true"
    }
}

impl<'t> ast::StringLiteral<'t> {
    /// The text with its escapes decoded. A lone surrogate becomes U+FFFD.
    pub fn value(self) -> Cow<'t, str> {
        string_value(self.text())
    }

    /// The value as JavaScript holds it, lone surrogates included.
    pub fn utf16(self) -> Vec<u16> {
        Encoding::String.utf16(unquoted(self.text())).0
    }
}

impl<'t> ast::TemplateElement<'t> {
    /// The text with its escapes decoded, unless one is invalid, as after a tag it may be. A lone surrogate becomes
    /// U+FFFD.
    pub fn cooked(self) -> Option<Cow<'t, str>> {
        let (value, is_valid) = Encoding::Template.lossy(self.text());
        is_valid.then_some(value)
    }

    /// The text as `String.raw` sees it: all its line ends but U+2028 and U+2029 are line feeds.
    pub fn raw(self) -> Cow<'t, str> {
        Encoding::RawTemplate.lossy(self.text()).0
    }
}

impl<'t> ast::RegExpLiteral<'t> {
    fn parts(self) -> (&'t str, &'t str) {
        let rest = self.text().get(1..).unwrap_or_default();
        rest.rsplit_once('/').unwrap_or((rest, ""))
    }

    /// What stands between the slashes.
    pub fn pattern(self) -> &'t str {
        self.parts().0
    }

    /// The flags, as they are written.
    pub fn flag_letters(self) -> &'t str {
        self.parts().1
    }
}

impl<'t> ast::JsxText<'t> {
    /// The text with its entities decoded, and a line feed for each CRLF. No white space is trimmed.
    pub fn value(self) -> Cow<'t, str> {
        Encoding::JsxText.lossy(self.text()).0
    }
}

impl<'t> ast::JsxString<'t> {
    /// What stands between the quotes, with its entities decoded.
    pub fn value(self) -> Cow<'t, str> {
        Encoding::JsxString.lossy(unquoted(self.text())).0
    }
}
