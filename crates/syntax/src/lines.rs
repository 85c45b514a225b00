//! Between byte offsets and lines and columns.

use crate::{Span, bom_len};

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnUnit {
    /// UTF-8 bytes.
    Bytes,
    /// Unicode scalar values, as compilers count.
    Characters,
    /// UTF-16 code units, as JavaScript and the language server protocol count.
    Utf16,
}

impl ColumnUnit {
    /// The length of some text in this unit. A character counts with its first byte.
    pub fn count(self, bytes: &[u8]) -> u64 {
        let length = |chunk| u64::from(add_counts([0, 0], chunk)[usize::from(self == Self::Utf16)]);
        if self == Self::Bytes || bytes.is_ascii() { bytes.len() as u64 } else { bytes.chunks(CHUNK).map(length).sum() }
    }
}

/// A place in a text. Both numbers count from 1, and a byte order mark takes no column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line.
    pub line: u64,
    /// The column, in some [`ColumnUnit`].
    pub column: u64,
}

/// Counts are kept for every so many bytes, so that a column on an endless line is as cheap as any other.
const CHUNK: usize = 128;

/// Where the lines of a text start. Each method takes the text that the index was made from.
#[derive(Clone, Debug)]
pub struct LineIndex {
    starts: Vec<u32>,
    /// Characters and UTF-16 units before each chunk. Empty if the text is ASCII.
    counts: Vec<[u32; 2]>,
}

impl LineIndex {
    /// Indexes a text whose lines end in LF or CRLF.
    pub fn new(text: &str) -> Self {
        let mut starts = vec![bom_len(text) as u32];
        starts.extend(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32 + 1));
        let mut counts = Vec::new();
        if !text.is_ascii() {
            let mut total = [0, 0];
            counts.push(total);
            for chunk in text.as_bytes().chunks_exact(CHUNK) {
                total = add_counts(total, chunk);
                counts.push(total);
            }
        }
        Self { starts, counts }
    }

    /// The line that holds `offset`.
    pub fn line(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset).max(1) as u32
    }

    /// The text of a line without its line end, if there is such a line.
    pub fn line_span(&self, text: &str, line: u32) -> Option<Span> {
        let start = *self.starts.get(line.checked_sub(1)? as usize)? as usize;
        let end = self.starts.get(line as usize).map_or(text.len(), |&next| next as usize - 1);
        Some((start..end - usize::from(text[start..end].ends_with('\r'))).into())
    }

    /// The line and column of `offset`. An offset past the end means the end.
    pub fn position(&self, text: &str, offset: u32, unit: ColumnUnit) -> Position {
        let offset = offset.clamp(self.starts[0], text.len() as u32);
        let line = self.line(offset);
        let start = self.starts[line as usize - 1];
        let column = self.units_before(text, offset, unit) - self.units_before(text, start, unit) + 1;
        Position { line: line.into(), column: column.into() }
    }

    /// The offset of the character at `position`, or of the line's end just after its last one.
    pub fn offset(&self, text: &str, position: Position, unit: ColumnUnit) -> Option<u32> {
        let line = self.line_span(text, position.line.try_into().ok()?)?;
        let before = position.column.checked_sub(1)?.try_into().ok()?;
        let wanted = self.units_before(text, line.start, unit).checked_add(before)?;
        // Find the last offset with no more units before it than are wanted.
        let (mut low, mut high) = (line.start, line.end);
        while low < high {
            let middle = high - (high - low) / 2;
            if self.units_before(text, middle, unit) <= wanted { low = middle } else { high = middle - 1 }
        }
        (self.units_before(text, low, unit) == wanted && text.is_char_boundary(low as usize)).then_some(low)
    }

    /// The length, in `unit`, of all the text before `offset`.
    pub fn units_before(&self, text: &str, offset: u32, unit: ColumnUnit) -> u32 {
        if unit == ColumnUnit::Bytes || self.counts.is_empty() {
            return offset;
        }
        let chunk = offset as usize / CHUNK;
        let [characters, utf16] = add_counts(self.counts[chunk], &text.as_bytes()[chunk * CHUNK..offset as usize]);
        if unit == ColumnUnit::Utf16 { utf16 } else { characters }
    }
}

/// Adds the characters and UTF-16 units that start in one chunk.
fn add_counts([characters, utf16]: [u32; 2], chunk: &[u8]) -> [u32; 2] {
    let count = |test: fn(u8) -> bool| u32::from(chunk.iter().map(|&byte| u8::from(test(byte))).sum::<u8>());
    let (leading, astral) = (count(|byte| byte & 0xC0 != 0x80), count(|byte| byte >= 0xF0));
    [characters + leading, utf16 + leading + astral]
}
