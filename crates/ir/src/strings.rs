//! Strings and quoted names, in both directions.

use std::borrow::Cow;
use std::fmt::Write;

use plaice_syntax::scan::ByteSet;
use plaice_syntax::{Checked, Code, Span, error, is_unprintable, quoted};

use crate::Name;

/// Whether a name can have each byte without quotes.
const IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 128 {
        table[byte as usize] = ByteSet::WORD.and(b".$").contains(byte);
        byte += 1;
    }
    table
};

const ESCAPES: [(u8, u8); 6] = [(b'n', b'\n'), (b't', b'\t'), (b'r', b'\r'), (b'0', 0), (b'\\', b'\\'), (b'"', b'"')];

/// The bytes of the string at `span`, which takes in its quotes.
pub(crate) fn bytes(text: &str, span: Span) -> Checked<Cow<'_, [u8]>> {
    let mut rest = &text.as_bytes()[span.start as usize + 1..span.end as usize - 1];
    if memchr::memchr(b'\\', rest).is_none() {
        return Ok(rest.into());
    }
    let hex = |digit: u8| char::from(digit).to_digit(16);
    let mut bytes = Vec::with_capacity(rest.len());
    while !rest.is_empty() {
        let decoded = match *rest {
            [b'\\', b'x', high, low, ..] => hex(high).zip(hex(low)).map(|(high, low)| ((high * 16 + low) as u8, 4)),
            [b'\\', letter, ..] => ESCAPES.iter().find(|escape| escape.0 == letter).map(|escape| (escape.1, 2)),
            _ => Some((rest[0], 1)),
        };
        let Some((byte, length)) = decoded else {
            let at = span.end - 1 - rest.len() as u32;
            let message =
                r#"this is no escape; those are `\n`, `\t`, `\r`, `\0`, `\\`, `\"`, and `\x` with two digits"#;
            return error(Code::InvalidToken, Span::new(at, at + 1), message);
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    Ok(bytes.into())
}

/// The name at `span`, plain or quoted, which does not take in its sigil.
#[inline(always)]
pub(crate) fn name(text: &str, span: Span) -> Checked<Name<'_>> {
    let written = &text[span];
    if written.as_bytes()[0] == b'"' { quoted_name(text, span) } else { Ok(written.into()) }
}

#[inline(never)]
fn quoted_name(text: &str, span: Span) -> Checked<Name<'_>> {
    match bytes(text, span)? {
        Cow::Borrowed([]) => error(Code::InvalidToken, span, "a name cannot be empty"),
        Cow::Borrowed(_) => Ok(text[Span::new(span.start + 1, span.end - 1)].into()),
        Cow::Owned(bytes) => String::from_utf8(bytes)
            .map(Cow::Owned)
            .or_else(|_| error(Code::InvalidToken, span, "a name must be UTF-8 text")),
    }
}

/// Writes a string. Whatever is not printable text is escaped.
pub(crate) fn write_bytes(bytes: &[u8], out: &mut String) {
    let escape = |byte: u8, out: &mut String| match ESCAPES.iter().find(|escape| escape.1 == byte) {
        Some(&(letter, _)) => out.extend(['\\', letter.into()]),
        None => _ = write!(out, "\\x{byte:02x}"),
    };
    out.push('"');
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            if is_unprintable(c) || matches!(c, '"' | '\\') {
                c.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| escape(byte, out));
            } else {
                out.push(c);
            }
        }
        chunk.invalid().iter().for_each(|&byte| escape(byte, out));
    }
    out.push('"');
}

/// Writes a name, in quotes if it needs them, and with `.suffix` unless that is 0. A label has no sigil.
#[inline]
pub(crate) fn write_name(sigil: Option<char>, name: &str, suffix: u32, out: &mut String) {
    let is_plain = name.bytes().all(|byte| IS_PLAIN[usize::from(byte)])
        && (sigil.is_some() || name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_'));
    sigil.into_iter().for_each(|sigil| out.push(sigil));
    if is_plain {
        out.push_str(name);
    } else {
        write_bytes(name.as_bytes(), out);
        out.pop();
    }
    if suffix > 0 {
        out.extend([".", itoa::Buffer::new().format(suffix)]);
    }
    if !is_plain {
        out.push('"');
    }
}

/// A name for a message.
pub(crate) fn shown(sigil: impl Into<Option<char>>, name: &str) -> String {
    let mut written = String::new();
    write_name(sigil.into(), name, 0, &mut written);
    quoted(&written)
}
