//! Between byte offsets and lines and columns.

use std::ops::Range;

use crate::scan::{Block, Level, Simd, WIDTH, dispatch, write_offsets};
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
        if self == Self::Bytes || bytes.is_ascii() {
            return bytes.len() as u64;
        }
        let units = |byte: u8| u8::from(byte & 0xC0 != 0x80) + u8::from(self == Self::Utf16 && byte >= 0xF0);
        bytes.chunks(WIDTH).map(|chunk| u64::from(chunk.iter().map(|&byte| units(byte)).sum::<u8>())).sum()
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

/// Marks the last byte of each line end in the block at `at`.
#[inline(always)]
fn line_ends(simd: impl Simd, bytes: &[u8], at: usize) -> u64 {
    // With a branch for blocks that have no CR, LLVM joins the two masks a bit at a time.
    let (block, next) = (Block::load(simd, bytes, at), Block::load(simd, bytes, at + 1));
    block.equal(b'\n') | block.equal(b'\r') & !next.equal(b'\n')
}

/// How many lines end in a part of a text. It is for texts that are not kept, and so have no [`LineIndex`].
pub fn count_line_ends(bytes: &[u8], part: Range<usize>) -> u64 {
    let rest = part.end - part.len() % WIDTH;
    dispatch!(Level::new(), simd => {
        let mut count = (line_ends(simd, bytes, rest) & !(!0 << (part.end - rest))).count_ones();
        for at in (part.start..rest).step_by(WIDTH) {
            count += line_ends(simd, bytes, at).count_ones();
        }
        count.into()
    })
}

/// Where the line that holds the byte at `offset` starts, unless that is the first one.
pub fn line_start(bytes: &[u8], offset: usize) -> Option<usize> {
    let mut ends = memchr::memrchr2_iter(b'\n', b'\r', &bytes[..offset]);
    ends.find(|&at| !bytes[at..].starts_with(b"\r\n")).map(|end| end + 1)
}

/// The bytes of some sort in one block of a text.
#[derive(Clone, Copy, Debug)]
struct Marks {
    bits: u64,
    /// The count in earlier blocks.
    before: u32,
}

/// Counts the bytes of one sort before any offset, in constant time.
#[derive(Clone, Debug, Default)]
struct Tally(Vec<Marks>);

impl Tally {
    /// `marks` is given the offset of each block.
    #[inline(always)]
    fn of(text: &str, mut marks: impl FnMut(usize) -> u64) -> Self {
        let (mut blocks, mut before) = (Vec::with_capacity(text.len() / WIDTH + 1), 0);
        for block in 0..=text.len() / WIDTH {
            let bits = marks(block * WIDTH);
            blocks.push(Marks { bits, before });
            before += bits.count_ones();
        }
        Self(blocks)
    }

    /// An offset past the text's blocks means their end.
    #[inline(always)]
    fn before(&self, offset: u32) -> u32 {
        match self.0.get(offset as usize / WIDTH) {
            Some(block) => block.before + (block.bits & !(!0 << (offset as usize % WIDTH))).count_ones(),
            None => self.0.last().map_or(0, |block| block.before + block.bits.count_ones()),
        }
    }
}

/// Where the lines of a text start. Each method takes the text that the index was made from.
#[derive(Clone, Debug)]
pub struct LineIndex {
    starts: Vec<u32>,
    line_ends: Tally,
    /// The bytes that start no character, and those that start one of two UTF-16 units. Both are empty for ASCII.
    trailing: Tally,
    astral: Tally,
}

impl LineIndex {
    /// Indexes a text whose lines end in LF, CRLF or CR.
    pub fn new(text: &str) -> Self {
        dispatch!(Level::new(), simd => Self::with(simd, text))
    }

    #[inline(always)]
    fn with(simd: impl Simd, text: &str) -> Self {
        let (bytes, mut beyond_ascii) = (text.as_bytes(), 0);
        let line_ends = Tally::of(
            text,
            #[inline(always)]
            |at| {
                beyond_ascii |= Block::load(simd, bytes, at).between(0x80, 0xFF);
                line_ends(simd, bytes, at)
            },
        );
        let mut starts = vec![bom_len(text) as u32; 1 + line_ends.before(u32::MAX) as usize + WIDTH];
        for (block, Marks { bits, before }) in line_ends.0.iter().enumerate() {
            let room = starts[1 + *before as usize..].first_chunk_mut().expect("there is room for a block more");
            write_offsets(simd, *bits, (block * WIDTH + 1) as u32, room);
        }
        starts.truncate(starts.len() - WIDTH);
        let (mut trailing, mut astral) = Default::default();
        if beyond_ascii != 0 {
            trailing = Tally::of(
                text,
                #[inline(always)]
                |at| Block::load(simd, bytes, at).between(0x80, 0xBF),
            );
            astral = Tally::of(
                text,
                #[inline(always)]
                |at| Block::load(simd, bytes, at).between(0xF0, 0xFF),
            );
        }
        Self { starts, line_ends, trailing, astral }
    }

    /// The line that holds `offset`.
    #[inline]
    pub fn line(&self, offset: u32) -> u32 {
        self.line_ends.before(offset) + 1
    }

    /// The text of a line without its line end, if there is such a line.
    pub fn line_span(&self, text: &str, line: u32) -> Option<Span> {
        let start = *self.starts.get(line.checked_sub(1)? as usize)? as usize;
        let end = self.starts.get(line as usize).map_or(text.len(), |&next| next as usize - 1);
        Some((start..end - usize::from(text[start..end].ends_with('\r'))).into())
    }

    /// The line and column of `offset`. An offset past the end means the end.
    #[inline]
    pub fn position(&self, text: &str, offset: u32, unit: ColumnUnit) -> Position {
        let offset = offset.clamp(self.starts[0], text.len() as u32);
        let line = self.line(offset);
        let start = self.starts[line as usize - 1];
        let column = self.units_before(offset, unit) - self.units_before(start, unit) + 1;
        Position { line: line.into(), column: column.into() }
    }

    /// The offset of the character at `position`, or of the line's end just after its last one.
    pub fn offset(&self, text: &str, position: Position, unit: ColumnUnit) -> Option<u32> {
        let line = self.line_span(text, position.line.try_into().ok()?)?;
        let before = position.column.checked_sub(1)?.try_into().ok()?;
        let wanted = self.units_before(line.start, unit).checked_add(before)?;
        // Find the last offset with no more units before it than are wanted.
        let (mut low, mut high) = (line.start, line.end);
        while low < high {
            let middle = high - (high - low) / 2;
            if self.units_before(middle, unit) <= wanted { low = middle } else { high = middle - 1 }
        }
        (self.units_before(low, unit) == wanted && text.is_char_boundary(low as usize)).then_some(low)
    }

    /// The length, in `unit`, of all the text before `offset`.
    #[inline]
    pub fn units_before(&self, offset: u32, unit: ColumnUnit) -> u32 {
        match unit {
            _ if unit == ColumnUnit::Bytes || self.trailing.0.is_empty() => offset,
            ColumnUnit::Utf16 => offset - self.trailing.before(offset) + self.astral.before(offset),
            _ => offset - self.trailing.before(offset),
        }
    }
}
