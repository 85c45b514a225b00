//! Places as JavaScript counts them, each found in constant time. Every node asks twice, which is too often for the
//! searches of a `LineIndex`, and ECMAScript has more line ends than that knows.

use plaice_syntax::Span;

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
                total += excess(chunk);
                total
            }));
            offsets.excess.push(total + excess(tail));
        }
        offsets
    }

    #[inline(always)]
    pub fn of_span(&self, span: Span) -> Span {
        if self.excess.is_empty() { span } else { Span::new(self.of(span.start), self.of(span.end)) }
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
