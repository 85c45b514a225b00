//! Places as JavaScript counts them, each found in constant time. Every node asks twice, which is too often for the
//! searches of a `LineIndex`, and ECMAScript has more line ends than that knows.

use plaice_syntax::Span;
use plaice_syntax::text::Myriad;

use crate::lines::line_starts;

/// Counts are kept for every so many bytes or units.
const CHUNK: usize = 32;

/// A place in a file. All its numbers count from 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub offset: u64,
    pub line: u64,
    pub column: u64,
}

impl Place {
    /// The place so many units later. Its line and column are known only with the lines of the text from here on.
    #[inline(always)]
    pub fn after(self, units: u32, lines: Option<&Lines>) -> Self {
        let (line, column) = lines.map_or((0, 0), |lines| lines.position(units));
        let column = u64::from(column) + if line == 0 { self.column } else { 0 };
        Self { offset: self.offset + u64::from(units), line: self.line + u64::from(line), column }
    }
}

/// Byte offsets whose places in UTF-16 follow each other, and differ only in their last four digits.
#[derive(Clone, Copy, Default)]
pub(super) struct Stretch {
    start: u32,
    end: u32,
    /// What makes an index in the myriad of an offset.
    to_index: u32,
    myriad: Myriad,
}

impl Stretch {
    #[inline(always)]
    pub fn holds(&self, span: Span) -> bool {
        self.start <= span.start && span.end < self.end
    }

    /// The digits of the place of one of its offsets, and their count.
    #[inline(always)]
    pub fn decimal(&self, offset: u32) -> ([u8; 8], usize) {
        self.myriad.decimal(offset.wrapping_add(self.to_index).into())
    }
}

/// From byte offsets to offsets in UTF-16.
pub(super) struct Utf16Offsets<'t> {
    bytes: &'t [u8],
    /// By how many bytes the characters that start before each chunk exceed their units. Empty if the text is ASCII.
    excess: Vec<u32>,
}

/// By how many bytes the characters that start in some bytes exceed their units.
fn excess(bytes: &[u8]) -> u32 {
    bytes.iter().map(|&byte| u8::from(byte >= 0xC0) + u8::from(byte >= 0xE0)).sum::<u8>().into()
}

impl<'t> Utf16Offsets<'t> {
    pub fn new(text: &'t str) -> Self {
        let mut offsets = Self { bytes: text.as_bytes(), excess: Vec::new() };
        if !text.is_ascii() {
            let (chunks, tail) = text.as_bytes().as_chunks::<CHUNK>();
            let mut total = 0;
            offsets.excess.reserve(chunks.len() + 2);
            offsets.excess.push(total);
            offsets.excess.extend(chunks.iter().map(|chunk| {
                if chunk.iter().fold(0, |all, byte| all | byte) >= 0x80 {
                    total += excess(chunk);
                }
                total
            }));
            offsets.excess.push(total + excess(tail));
        }
        offsets
    }

    /// The units before a character boundary.
    #[inline(always)]
    pub fn of(&self, offset: u32) -> u32 {
        let chunk = offset as usize / CHUNK;
        match self.excess.get(chunk..chunk + 2) {
            Some(&[before, after]) if before == after => offset - before,
            Some(&[before, _]) => offset - before - self.excess_in_chunk(offset as usize),
            _ => offset,
        }
    }

    /// The longest stretch from the chunk of an offset on. Its places count from `origin`.
    #[cold]
    pub fn stretch(&self, offset: u32, origin: u64) -> Stretch {
        let place = origin + u64::from(self.of(offset));
        let Some(myriad) = Myriad::of(place) else { return Stretch::default() };
        let index = (place % Myriad::LEN) as u32;
        let (mut start, mut end) = (offset.saturating_sub(index), offset + Myriad::LEN as u32 - index);
        if let Some(later @ [before, ..]) = self.excess.get(offset as usize / CHUNK..) {
            let plain =
                later[1..].iter().take(Myriad::LEN as usize / CHUNK + 2).take_while(|&after| after == before).count();
            let chunk_start = offset - offset % CHUNK as u32;
            (start, end) = (start.max(chunk_start), end.min(chunk_start + (plain * CHUNK) as u32));
        }
        Stretch { start, end, to_index: index.wrapping_sub(offset), myriad }
    }

    #[cold]
    fn excess_in_chunk(&self, offset: usize) -> u32 {
        excess(&self.bytes[offset - offset % CHUNK..offset])
    }
}

/// From offsets in UTF-16 to lines and columns.
pub(super) struct Lines {
    /// Where each line starts, and last an offset that no text reaches.
    starts: Vec<u32>,
    /// The index of the line in which each chunk starts.
    first_lines: Vec<u32>,
}

impl Lines {
    pub fn new(text: &str, offsets: &Utf16Offsets<'_>) -> Self {
        let starts: Vec<_> =
            [0].into_iter().chain(line_starts(text).map(|start| offsets.of(start))).chain([u32::MAX]).collect();
        let mut line = 0;
        let first_lines = (0..=offsets.of(text.len() as u32)).step_by(CHUNK).map(|offset| {
            line = advance(&starts, line, offset);
            line as u32
        });
        Self { first_lines: first_lines.collect(), starts }
    }

    /// The line and the column, both from 0.
    #[inline(always)]
    fn position(&self, offset: u32) -> (u32, u32) {
        let line = advance(&self.starts, self.first_lines[offset as usize / CHUNK] as usize, offset);
        (line as u32, offset - self.starts[line])
    }
}

/// The index of the line that holds `offset`, which is `line` or a later one.
#[inline(always)]
fn advance(starts: &[u32], mut line: usize, offset: u32) -> usize {
    while starts[line + 1] <= offset {
        line += 1;
    }
    line
}
