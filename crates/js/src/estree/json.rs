//! The values of JSON. Short pieces are copied at a fixed width and then cut, which needs no call and no branch.

use plaice_syntax::scan::{self, Block, Level, WIDTH};
use plaice_syntax::text::{json_character, short_decimal};
use plaice_syntax::{Span, memory};

use crate::literal::{Encoding, Piece};

/// JSON as it is being written.
pub(super) struct Json {
    /// What is written, and some room after it.
    bytes: Vec<u8>,
    len: usize,
    level: Level,
}

/// A burst writes fewer bytes than this.
const BURST: usize = 256;
/// The widest copy in a burst.
pub(super) const WIDEST: usize = 160;
/// Room is made for so many bytes at a time, and as many after them are brought into the cache.
const GROWTH: usize = 2048;
/// The first bytes of a buffer tend to be in the cache already.
const CACHED: usize = 32 << 10;

/// A few writes in a row, which share one check for room and keep their place in a register.
pub(super) struct Burst<'a> {
    window: &'a mut [u8; BURST + WIDEST],
    at: usize,
    total: &'a mut usize,
}

impl Burst<'_> {
    /// Writes the first `len` bytes of a chunk.
    #[inline(always)]
    pub fn prefix(&mut self, chunk: &[u8], len: usize) {
        debug_assert!(self.at < BURST && len <= chunk.len());
        self.window[self.at % BURST..][..chunk.len()].copy_from_slice(chunk);
        self.at += len;
    }

    /// Writes a short text that is JSON already.
    #[inline(always)]
    pub fn raw(&mut self, text: &str) {
        self.prefix(text.as_bytes(), text.len());
    }

    /// Writes two integers, each after some constant text.
    #[inline(always)]
    pub fn integers(&mut self, before: &str, first: u64, between: &str, second: u64) {
        self.raw(before);
        self.integer(first);
        self.raw(between);
        self.integer(second);
    }

    #[inline(always)]
    fn integer(&mut self, value: u64) {
        if let Some((digits, len)) = short_decimal(value) {
            return self.prefix(&digits, len);
        }
        let (digits, len) = long_integer(value);
        self.prefix(&digits, len);
    }
}

#[cold]
fn long_integer(value: u64) -> ([u8; 20], usize) {
    let (mut digits, mut buffer) = ([0; 20], itoa::Buffer::new());
    let text = buffer.format(value);
    digits[..text.len()].copy_from_slice(text.as_bytes());
    (digits, text.len())
}

impl Drop for Burst<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.total += self.at;
    }
}

impl Json {
    /// Goes on after some bytes.
    pub fn after(bytes: Vec<u8>) -> Self {
        Self { len: bytes.len(), bytes, level: Level::new() }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.truncate(self.len);
        self.bytes
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Takes back all but the first `len` bytes.
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    #[inline(always)]
    pub fn burst(&mut self) -> Burst<'_> {
        while self.bytes.get(self.len..).is_none_or(|room| room.len() < BURST + WIDEST) {
            self.grow();
        }
        let window = self.bytes[self.len..].first_chunk_mut().expect("room has been made");
        Burst { window, at: 0, total: &mut self.len }
    }

    #[cold]
    fn grow(&mut self) {
        self.bytes.resize(self.len + GROWTH, 0);
        if self.len > CACHED
            && let Some(later) = self.bytes.spare_capacity_mut().first_chunk::<GROWTH>()
        {
            memory::prefetch(later);
        }
    }

    /// Writes a short text that is JSON already.
    #[inline(always)]
    pub fn raw(&mut self, text: &str) {
        self.burst().raw(text);
    }

    /// Writes a number as JavaScript prints it.
    pub fn number(&mut self, value: Option<f64>) {
        match value {
            Some(value) if f64::from(value as u32) == value => self.burst().integer(value as u64),
            Some(value) if value.is_finite() => self.raw(ryu_js::Buffer::new().format_finite(value)),
            Some(_) => self.raw("1e999"),
            None => self.raw("null"),
        }
    }

    /// Writes text for the inside of a string.
    pub fn escaped(&mut self, text: &str) {
        self.escaped_prefix(text.as_bytes(), text.len());
    }

    /// The same for a part of `text`, which is quicker since the bytes after it can be read. Returns whether it needed no
    /// escape.
    pub fn escaped_part(&mut self, text: &str, span: Span) -> bool {
        self.escaped_prefix(&text.as_bytes()[span.start as usize..], span.len() as usize)
    }

    fn escaped_prefix(&mut self, bytes: &[u8], len: usize) -> bool {
        let start = self.len;
        scan::dispatch!(self.level, simd => {
            let mut at = 0;
            while at < len {
                let block = Block::load(simd, bytes, at);
                let escapes = block.between(0, 0x1F) | block.equal(b'"') | block.equal(b'\\');
                let (plain, wanted) = (escapes.trailing_zeros() as usize, WIDTH.min(len - at));
                // As a branch, the usual case lets the next block start before this one has been counted.
                if plain >= wanted {
                    self.burst().prefix(&block.bytes(), wanted);
                    at += WIDTH;
                } else {
                    self.burst().prefix(&block.bytes(), plain);
                    self.code_point(bytes[at + plain].into());
                    at += plain + 1;
                }
            }
        });
        self.len - start == len
    }

    /// Writes the value of source text for the inside of a string. Returns whether all its escapes were valid.
    pub fn decoded(&mut self, text: &str, encoding: Encoding) -> bool {
        encoding.decode(text, |piece| match piece {
            Piece::Text(text) => self.escaped(text),
            Piece::CodePoint(code) => self.code_point(code),
        })
    }

    fn code_point(&mut self, code: u32) {
        let (bytes, len) = json_character(code);
        self.burst().prefix(&bytes, len);
    }
}

/// The 32 bytes from the start of a span, if it is no longer and has no quote, backslash or control character.
#[inline(always)]
pub(super) fn short_and_plain(text: &str, span: Span) -> Option<&[u8; 32]> {
    let (chunk, len) = (text.as_bytes().get(span.start as usize..)?.first_chunk::<32>()?, span.len() as usize);
    let first = plain_bytes(chunk.first_chunk()?);
    (len <= first || (first == 16 && len <= 16 + plain_bytes(chunk.last_chunk()?))).then_some(chunk)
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
        for value in [0, 99_999_999, 100_000_000, u64::MAX] {
            let mut json = Json::after(Vec::new());
            json.burst().integer(value);
            assert_eq!(json.finish(), value.to_string().as_bytes());
        }
    }
}
