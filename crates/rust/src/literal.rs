//! What literals mean: their escapes, their values, and the names in format strings.

use std::borrow::Cow;
use std::ops::Range;

use crate::ast;
use crate::lexer::{is_name_continue, is_name_start};

/// The kind of a quoted literal, which decides the escapes that it allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Char,
    Byte,
    String,
    ByteString,
    CString,
}

/// What an escape stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unit {
    Char(char),
    /// `\x80` to `\xFF`, where that is allowed.
    HighByte(u8),
    /// A backslash at the end of a line, with the white space after it.
    Nothing,
}

/// Decodes the escape that `text` starts with, and gives its length. A faulty one never takes in a quote.
pub(crate) fn escape(text: &str, mode: Mode) -> (Result<Unit, &'static str>, usize) {
    let is_string = !matches!(mode, Mode::Char | Mode::Byte);
    let (unit, length) = match text.as_bytes()[1..] {
        [b'n', ..] => (Ok(Unit::Char('\n')), 2),
        [b'r', ..] => (Ok(Unit::Char('\r')), 2),
        [b't', ..] => (Ok(Unit::Char('\t')), 2),
        [b'0', ..] => (Ok(Unit::Char('\0')), 2),
        [byte @ (b'\\' | b'\'' | b'"'), ..] => (Ok(Unit::Char(byte.into())), 2),
        [b'x', ..] => hex_escape(text, mode),
        [b'u', ..] => unicode_escape(text, mode),
        [b'\n', ..] | [b'\r', b'\n', ..] if is_string => {
            (Ok(Unit::Nothing), text.len() - text[1..].trim_start_matches([' ', '\t', '\n', '\r']).len())
        }
        _ => (
            Err("unknown escape: write `\\\\` for a backslash"),
            1 + text[1..].chars().next().map_or(0, char::len_utf8),
        ),
    };
    if mode == Mode::CString && unit == Ok(Unit::Char('\0')) {
        return (Err("a C string cannot hold a NUL"), length);
    }
    (unit, length)
}

/// `\x7F`
fn hex_escape(text: &str, mode: Mode) -> (Result<Unit, &'static str>, usize) {
    let digits = text.bytes().skip(2).take(2).take_while(u8::is_ascii_hexdigit).count();
    let unit = match u8::from_str_radix(&text[2..2 + digits], 16) {
        Ok(byte) if digits == 2 && byte.is_ascii() => Ok(Unit::Char(byte.into())),
        Ok(_) if digits == 2 && matches!(mode, Mode::Char | Mode::String) => {
            Err("`\\x` escapes in text end at `\\x7F`")
        }
        Ok(byte) if digits == 2 => Ok(Unit::HighByte(byte)),
        _ => Err("`\\x` needs two hexadecimal digits"),
    };
    (unit, 2 + digits)
}

/// `\u{1F980}`
fn unicode_escape(text: &str, mode: Mode) -> (Result<Unit, &'static str>, usize) {
    const FORM: &str = "a Unicode escape is `\\u{…}` with one to six hexadecimal digits";
    let Some(inside) = text[2..].strip_prefix('{') else { return (Err(FORM), 2) };
    let body = &inside[..inside.bytes().take_while(|&byte| byte.is_ascii_hexdigit() || byte == b'_').count()];
    let is_closed = inside[body.len()..].starts_with('}');
    let digits = body.chars().filter_map(|c| c.to_digit(16));
    let unit = if !is_closed || body.starts_with('_') || !(1..=6).contains(&digits.clone().count()) {
        Err(FORM)
    } else if matches!(mode, Mode::Byte | Mode::ByteString) {
        Err("a byte literal cannot hold a Unicode escape")
    } else {
        let value = digits.fold(0, |value, digit| value * 16 + digit);
        char::from_u32(value).map(Unit::Char).ok_or("the escape is a surrogate or above `\\u{10FFFF}`")
    };
    (unit, 3 + body.len() + usize::from(is_closed))
}

/// The text between the quotes of a literal.
#[derive(Clone, Copy)]
struct Body<'t> {
    text: &'t str,
    /// Where it starts in the literal.
    offset: usize,
    is_raw: bool,
    mode: Mode,
}

impl<'t> Body<'t> {
    fn of(literal: &'t str, mode: Mode) -> Self {
        let quote = if matches!(mode, Mode::Char | Mode::Byte) { b'\'' } else { b'"' };
        let offset = literal.bytes().position(|byte| byte == quote).map_or(0, |open| open + 1);
        let close = literal.bytes().rposition(|byte| byte == quote).map_or(offset, |close| close.max(offset));
        Self { text: &literal[offset..close], offset, is_raw: literal.as_bytes()[..offset].contains(&b'r'), mode }
    }

    /// What stands at `at`, with the offset after it. A CRLF is a line feed.
    fn unit(self, at: usize) -> Option<(Result<Unit, &'static str>, usize)> {
        let rest = &self.text[at..];
        let (unit, length) = match rest.chars().next()? {
            '\\' if !self.is_raw => escape(rest, self.mode),
            '\r' if rest.starts_with("\r\n") => (Ok(Unit::Char('\n')), 2),
            c => (Ok(Unit::Char(c)), c.len_utf8()),
        };
        Some((unit, at + length))
    }

    /// The first character from `at` on, with its place.
    fn char(self, mut at: usize) -> Option<(char, Range<usize>)> {
        loop {
            match self.unit(at)? {
                (Ok(Unit::Char(c)), end) => return Some((c, at..end)),
                (_, end) => at = end,
            }
        }
    }

    fn bytes(self) -> Option<Cow<'t, [u8]>> {
        if !self.text.contains(['\\', '\r']) {
            return Some(self.text.as_bytes().into());
        }
        let (mut bytes, mut at) = (Vec::with_capacity(self.text.len()), 0);
        while let Some((unit, end)) = self.unit(at) {
            match unit.ok()? {
                Unit::Char(c) => bytes.extend(c.encode_utf8(&mut [0; 4]).as_bytes()),
                Unit::HighByte(byte) => bytes.push(byte),
                Unit::Nothing => {}
            }
            at = end;
        }
        Some(bytes.into())
    }

    fn string(self) -> Option<Cow<'t, str>> {
        match self.bytes()? {
            Cow::Borrowed(_) => Some(self.text.into()),
            Cow::Owned(bytes) => String::from_utf8(bytes).ok().map(Cow::Owned),
        }
    }
}

/// Calls `found` with the place, in a string literal, of each name that it would capture as a format string.
pub(crate) fn format_captures(literal: &str, mut found: impl FnMut(Range<usize>)) {
    let body = Body::of(literal, Mode::String);
    let mut at = 0;
    while let Some(skipped) = memchr::memchr2(b'{', b'\\', &body.text.as_bytes()[at..]) {
        let Some((c, place)) = body.char(at + skipped) else { return };
        at = match body.char(place.end) {
            Some(('{', second)) if c == '{' => second.end,
            _ if c == '{' => {
                placeholder(body, place.end, |name| found(body.offset + name.start..body.offset + name.end))
            }
            _ => place.end,
        };
    }
}

/// Reads `name:fill<width$.precision$}` after a `{`, and returns the offset at which it stopped.
fn placeholder(body: Body<'_>, mut at: usize, mut found: impl FnMut(Range<usize>)) -> usize {
    let (mut is_first, mut in_spec) = (true, false);
    while let Some((c, mut place)) = body.char(at) {
        match c {
            '{' => break,
            '}' => return place.end,
            ':' if !in_spec => {
                in_spec = true;
                // Any character can be the fill, braces too.
                if let Some(('<' | '^' | '>', align)) = body.char(place.end).and_then(|(_, fill)| body.char(fill.end)) {
                    place = align;
                }
            }
            _ if is_name_start(c) && body.text[place.start..].starts_with(c) => {
                place.end = body.text.len() - body.text[place.end..].trim_start_matches(is_name_continue).len();
                if is_first || (in_spec && matches!(body.char(place.end), Some(('$', _)))) {
                    found(place.clone());
                }
            }
            _ => {}
        }
        is_first &= c.is_whitespace();
        at = place.end;
    }
    at
}

/// Splits a number into its radix, its digits and its suffix.
fn number_parts(text: &str) -> (u32, &str, &str) {
    let (radix, rest) = match text.as_bytes() {
        [b'0', b'x', ..] => (16, &text[2..]),
        [b'0', b'o', ..] => (8, &text[2..]),
        [b'0', b'b', ..] => (2, &text[2..]),
        _ => (10, text),
    };
    let digits =
        |text: &str| text.bytes().take_while(|&byte| char::from(byte).is_digit(radix) || b"._".contains(&byte)).count();
    let mut end = digits(rest);
    if radix == 10 && rest[end..].starts_with(['e', 'E']) {
        end += 1 + usize::from(rest[end + 1..].starts_with(['+', '-']));
        end += digits(&rest[end..]);
    }
    (radix, &rest[..end], &rest[end..])
}

/// The suffix of a number: `u8` in `1u8`.
pub(crate) fn number_suffix(text: &str) -> &str {
    number_parts(text).2
}

impl<'t> ast::IntegerLiteral<'t> {
    /// The value, unless it is malformed or too large.
    pub fn value(self) -> Option<u128> {
        let (radix, digits, _) = number_parts(self.text());
        u128::from_str_radix(&digits.replace('_', ""), radix).ok()
    }

    /// The suffix, such as `u8`, or an empty string.
    pub fn suffix(self) -> &'t str {
        number_suffix(self.text())
    }
}

impl<'t> ast::FloatLiteral<'t> {
    /// The nearest `f64`, unless the literal is malformed.
    pub fn value(self) -> Option<f64> {
        let (radix, digits, _) = number_parts(self.text());
        digits.replace('_', "").parse().ok().filter(|_| radix == 10)
    }

    /// The suffix, such as `f32`, or an empty string.
    pub fn suffix(self) -> &'t str {
        number_suffix(self.text())
    }
}

impl<'t> ast::StringLiteral<'t> {
    /// The text with its escapes decoded, unless one is malformed. It is borrowed if it has none.
    pub fn value(self) -> Option<Cow<'t, str>> {
        Body::of(self.text(), Mode::String).string()
    }
}

impl<'t> ast::FormatString<'t> {
    /// The template with its backslash escapes decoded, unless one is malformed.
    pub fn value(self) -> Option<Cow<'t, str>> {
        Body::of(self.text(), Mode::String).string()
    }
}

impl<'t> ast::ByteStringLiteral<'t> {
    /// The bytes with their escapes decoded, unless one is malformed.
    pub fn value(self) -> Option<Cow<'t, [u8]>> {
        Body::of(self.text(), Mode::ByteString).bytes()
    }
}

impl<'t> ast::CStringLiteral<'t> {
    /// The bytes before the final NUL, unless an escape is malformed.
    pub fn value(self) -> Option<Cow<'t, [u8]>> {
        Body::of(self.text(), Mode::CString).bytes()
    }
}

impl ast::CharLiteral<'_> {
    /// The character, unless the literal is malformed.
    pub fn value(self) -> Option<char> {
        Body::of(self.text(), Mode::Char).string()?.parse().ok()
    }
}

impl ast::ByteLiteral<'_> {
    /// The byte, unless the literal is malformed.
    pub fn value(self) -> Option<u8> {
        let [byte] = *Body::of(self.text(), Mode::Byte).bytes()? else { return None };
        Some(byte)
    }
}

impl ast::BoolLiteral<'_> {
    /// The value.
    pub fn value(self) -> bool {
        self.text() == "true"
    }
}
