//! The spelling and the meaning of atoms. The parser checks with these functions, and the reader decodes with them.

pub mod number;
pub mod regex;
pub mod tagged;
pub mod text;

use plaice_syntax::scan::ByteSet;

/// ASCII's white space as Java counts it, and the comma.
pub const SPACE: ByteSet = ByteSet::of(b" ,").and_range(b'\t', b'\r').and_range(0x1C, 0x1F);
/// The characters that end a token and start another.
pub const TERMINATORS: ByteSet = ByteSet::of(b"\";@^`~()[]{}\\");

pub fn is_space(c: char) -> bool {
    match u8::try_from(c) {
        Ok(byte) => SPACE.contains(byte),
        Err(_) => c.is_whitespace() && !matches!(c, '\u{2007}' | '\u{202F}'),
    }
}

pub fn ends_symbol(c: char) -> bool {
    is_space(c) || (c.is_ascii() && TERMINATORS.contains(c as u8))
}

/// More characters end a number than a symbol.
pub fn ends_number(c: char, is_edn: bool) -> bool {
    match c {
        '#' => true,
        '\'' | '%' => !is_edn,
        '@' | '`' | '~' => !is_edn,
        _ => ends_symbol(c),
    }
}

pub fn starts_number(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9', ..] | [b'+' | b'-', b'0'..=b'9', ..])
}

/// Whether a token that is no number is a well-formed symbol or keyword.
pub fn is_well_formed(token: &str, is_edn: bool) -> bool {
    let starts_well = |part: &str| part.starts_with(|c: char| !c.is_ascii_digit() && c != '/');
    let is_namespace = |part: &str| starts_well(part) && !part.ends_with(':');
    let has_shape = match token.rsplit_once('/') {
        _ if matches!(token, "/" | ":/") => true,
        None => starts_well(token),
        Some((before, "")) => before.strip_suffix('/').is_some_and(is_namespace),
        // `String/1` is the class of an array.
        Some((before, name)) if matches!(name.as_bytes(), [b'1'..=b'9']) => {
            return !is_edn && !token.starts_with(':') && starts_well(before);
        }
        Some((before, name)) => is_namespace(before) && starts_well(name),
    };
    let has_double_colon = token.as_bytes().windows(2).skip(usize::from(!is_edn)).any(|pair| pair == b"::");
    has_shape && !token.ends_with(':') && !has_double_colon
}

/// Whether EDN would read this very text as one symbol, or with a colon before it as one keyword.
#[inline(always)]
pub fn is_edn_name(name: &str, is_keyword: bool) -> bool {
    // Most keywords are plain words, with at most a slash before a letter. For a constant, the compiler can see that.
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() | matches!(byte, b'-' | b'_' | b'.' | b'?');
    let bytes = name.as_bytes();
    let is_plain_keyword = is_keyword
        && bytes.first().is_some_and(|&first| is_plain(first))
        && (1..bytes.len()).all(|at| is_plain(bytes[at]) || matches!(bytes[at..], [b'/', b'a'..=b'z', ..]));
    is_plain_keyword || is_any_edn_name(name, is_keyword)
}

fn is_any_edn_name(name: &str, is_keyword: bool) -> bool {
    let is_other_token =
        starts_number(name) || name.starts_with([':', '#', '\'']) || matches!(name, "nil" | "true" | "false");
    !name.contains(ends_symbol)
        && if is_keyword {
            is_well_formed(&[":", name].concat(), true)
        } else {
            !is_other_token && is_well_formed(name, true)
        }
}

/// A symbol's namespace, if it has one, and its name.
pub fn split_name(symbol: &str) -> (Option<&str>, &str) {
    match symbol.bytes().position(|byte| byte == b'/') {
        Some(slash) if symbol.len() > 1 => (Some(&symbol[..slash]), &symbol[slash + 1..]),
        _ => (None, symbol),
    }
}

/// The number of a `%` argument, which is 0 for `%&`.
pub fn argument(token: &str) -> Option<u32> {
    match &token[1..] {
        "" => Some(1),
        "&" => Some(0),
        digits => digits.parse().ok().filter(|_| digits.starts_with(|c| matches!(c, '1'..='9'))),
    }
}

/// The value of `##Inf`, `##-Inf` or `##NaN`.
pub fn symbolic(token: &str) -> Option<f64> {
    match token[2..].trim_start_matches(is_space) {
        "Inf" => Some(f64::INFINITY),
        "-Inf" => Some(f64::NEG_INFINITY),
        "NaN" => Some(f64::NAN),
        _ => None,
    }
}
