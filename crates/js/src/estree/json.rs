//! The values of JSON. Short pieces are copied at a fixed width and then cut, which needs no call and no branch.

use plaice_syntax::Span;

use crate::literal::{Encoding, Piece};

/// JSON as it is being written.
pub(super) struct Json(pub Vec<u8>);

/// The first number that has more digits than a word has bytes.
const NINE_DIGITS: u32 = 100_000_000;

impl Json {
    /// Writes text that is JSON already.
    #[inline(always)]
    pub fn raw(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    /// Writes the first `len` bytes, quickest if they are at most `WIDTH` and there are that many.
    #[inline(always)]
    pub fn prefix<const WIDTH: usize>(&mut self, bytes: &[u8], len: usize) {
        match bytes.first_chunk::<WIDTH>() {
            Some(chunk) if len <= WIDTH => {
                let end = self.0.len() + len;
                self.0.extend_from_slice(chunk);
                self.0.truncate(end);
            }
            _ => self.0.extend_from_slice(&bytes[..len]),
        }
    }

    /// Writes two integers, each after some constant text.
    #[inline(always)]
    pub fn numbers(&mut self, before: &[u8], first: u32, between: &[u8], second: u32) {
        self.0.extend_from_slice(before);
        self.integer(first);
        self.0.extend_from_slice(between);
        self.integer(second);
    }

    #[inline(always)]
    fn integer(&mut self, value: u32) {
        if value >= NINE_DIGITS {
            return self.long_integer(value);
        }
        // Split into halves, quarters and eighths, in all lanes of a word at once.
        let halves = u64::from(value / 10_000) | u64::from(value % 10_000) << 32;
        let hundreds = ((halves * 10_486) >> 20) & 0x7F_0000_007F;
        let quarters = hundreds | (halves - hundreds * 100) << 16;
        let tens = ((quarters * 103) >> 10) & 0x000F_000F_000F_000F;
        let digits = tens | (quarters - tens * 10) << 8;
        let zeros = (digits | 1 << 56).trailing_zeros() / 8;
        self.prefix::<8>(&((digits | 0x3030_3030_3030_3030) >> (zeros * 8)).to_le_bytes(), 8 - zeros as usize);
    }

    #[cold]
    fn long_integer(&mut self, value: u32) {
        self.raw(itoa::Buffer::new().format(value));
    }

    /// Writes a number as JavaScript prints it.
    pub fn number(&mut self, value: Option<f64>) {
        match value {
            Some(value) if value.is_finite() => self.raw(ryu_js::Buffer::new().format_finite(value)),
            Some(_) => self.raw("1e999"),
            None => self.raw("null"),
        }
    }

    /// Writes a part of `text` if it has no quote, backslash or control character, and says whether it did.
    #[inline(always)]
    pub fn try_plain(&mut self, text: &str, span: Span) -> bool {
        let (mut rest, mut len, start) = (&text.as_bytes()[span.start as usize..], span.len() as usize, self.0.len());
        while let Some(chunk) = rest.first_chunk::<16>() {
            let plain = plain_bytes(chunk);
            if len <= plain {
                self.prefix::<16>(chunk, len);
                return true;
            } else if plain < 16 {
                break;
            }
            self.0.extend_from_slice(chunk);
            (rest, len) = (&rest[16..], len - 16);
        }
        self.0.truncate(start);
        false
    }

    /// Writes text for the inside of a string.
    pub fn escaped(&mut self, text: &str) {
        let mut rest = text.as_bytes();
        while !rest.is_empty() {
            let plain = match rest.first_chunk::<16>() {
                Some(chunk) => plain_bytes(chunk),
                None => rest.iter().take_while(|&&byte| !needs_escape(byte)).count(),
            };
            self.prefix::<16>(rest, plain);
            rest = &rest[plain..];
            if let Some((&byte, after)) = rest.split_first().filter(|&(&byte, _)| needs_escape(byte)) {
                self.code_point(byte.into());
                rest = after;
            }
        }
    }

    /// Writes the value of source text for the inside of a string. Returns whether all its escapes were valid.
    pub fn decoded(&mut self, text: &str, encoding: Encoding) -> bool {
        encoding.decode(text, |piece| match piece {
            Piece::Text(text) => self.escaped(text),
            Piece::CodePoint(code) => self.code_point(code),
        })
    }

    fn code_point(&mut self, code: u32) {
        match char::from_u32(code) {
            Some('"') => self.raw("\\\""),
            Some('\\') => self.raw("\\\\"),
            Some('\n') => self.raw("\\n"),
            Some('\r') => self.raw("\\r"),
            Some('\t') => self.raw("\\t"),
            Some(c) if !c.is_control() => self.raw(c.encode_utf8(&mut [0; 4])),
            _ => {
                self.raw("\\u");
                self.0.extend([12, 8, 4, 0].map(|shift| b"0123456789abcdef"[(code >> shift) as usize % 16]));
            }
        }
    }
}

#[inline(always)]
fn needs_escape(byte: u8) -> bool {
    (byte < b' ') | (byte == b'"') | (byte == b'\\')
}

/// How many bytes come before the first that needs an escape.
#[inline(always)]
fn plain_bytes(chunk: &[u8; 16]) -> usize {
    // A plain loop becomes a few vector instructions, where `map` becomes a call.
    let mut marks = [0; 16];
    for (mark, &byte) in marks.iter_mut().zip(chunk) {
        *mark = if needs_escape(byte) { 0xFF } else { 0 };
    }
    u128::from_le_bytes(marks).trailing_zeros() as usize / 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_are_written_in_decimal() {
        let edges = (0..10).flat_map(|power| [10_u32.pow(power) - 1, 10_u32.pow(power)]);
        for value in (0..20_000).chain((0..NINE_DIGITS).step_by(9_973)).chain(edges).chain([u32::MAX]) {
            let mut json = Json(Vec::new());
            json.integer(value);
            assert_eq!(json.0, value.to_string().as_bytes());
        }
    }
}
