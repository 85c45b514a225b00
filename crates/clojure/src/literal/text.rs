//! Characters and strings.

use std::borrow::Cow;

use super::ends_number;

/// The characters that have names.
pub const NAMED: [(&str, char); 6] =
    [("newline", '\n'), ("space", ' '), ("tab", '\t'), ("return", '\r'), ("backspace", '\x08'), ("formfeed", '\x0C')];

/// The characters that have a short escape in a string, with its letter.
pub const ESCAPES: [(char, char); 7] =
    [('"', '"'), ('\\', '\\'), ('\n', 'n'), ('\t', 't'), ('\r', 'r'), ('\x08', 'b'), ('\x0C', 'f')];

fn code_unit(digits: &str, radix: u32) -> Option<u16> {
    u16::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

/// The value of a character's token. The error says what is wrong with it.
pub fn character(token: &str) -> Result<char, &'static str> {
    let mut chars = token[1..].chars();
    match (chars.next(), chars.as_str()) {
        (None, _) => Err("the file ends after it"),
        (Some('\r'), "" | "\n") => Ok('\n'),
        (Some(c), "") if c.len_utf16() == 1 => Ok(c),
        (Some(_), "") => Err("it takes two UTF-16 units, and only a string can hold those"),
        (Some('u'), digits) => {
            let unit =
                code_unit(digits, 16).filter(|_| digits.len() == 4).ok_or("`\\u` needs four hexadecimal digits")?;
            char::from_u32(unit.into()).ok_or("it is a surrogate")
        }
        (Some('o'), digits) => {
            let byte = code_unit(digits, 8).filter(|_| digits.len() <= 3).and_then(|unit| u8::try_from(unit).ok());
            byte.map(char::from).ok_or("`\\o` needs an octal number up to 377")
        }
        _ => NAMED.iter().find(|named| named.0 == &token[1..]).map(|named| named.1).ok_or("no character has this name"),
    }
}

/// The UTF-16 unit that the escape at the start of `text` stands for, or what is wrong with it, and its length. A faulty
/// one never takes in a quote.
pub fn escape(text: &str, is_edn: bool) -> (Result<u16, &'static str>, usize) {
    let Some(first) = text[1..].chars().next() else { return (Err("the file ends in an escape"), 1) };
    let run = |from: usize, most| {
        text[from..].chars().take(most).take_while(|&c| !ends_number(c, is_edn)).map(char::len_utf8).sum::<usize>()
            + from
    };
    match first {
        'u' => {
            let end = run(2, 4);
            (code_unit(&text[2..end], 16).filter(|_| end == 6).ok_or("`\\u` needs four hexadecimal digits"), end)
        }
        '0'..='9' => {
            let end = run(1, 3);
            let unit = code_unit(&text[1..end], 8).filter(|&unit| unit <= 0o377);
            (unit.ok_or("an octal escape is up to `\\377`, and has three digits if a letter or digit follows"), end)
        }
        _ => {
            let unit = ESCAPES.iter().find(|escape| escape.1 == first).map(|escape| escape.0 as u16);
            (unit.ok_or("a string has no such escape"), 1 + first.len_utf8())
        }
    }
}

/// The value of the inside of a well-formed string, unless it has a lone surrogate.
pub fn unescape(mut text: &str, is_edn: bool) -> Option<String> {
    let mut value = String::with_capacity(text.len());
    while let Some(at) = memchr::memchr(b'\\', text.as_bytes()) {
        value.push_str(&with_line_feeds(&text[..at]));
        text = &text[at..];
        let units = std::iter::from_fn(|| {
            let (unit, length) = escape(Some(text).filter(|rest| rest.starts_with('\\'))?, is_edn);
            text = &text[length..];
            unit.ok()
        });
        for c in char::decode_utf16(units) {
            value.push(c.ok()?);
        }
    }
    value.push_str(&with_line_feeds(text));
    Some(value)
}

/// Each CR or CRLF is read as a line feed.
pub fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}
