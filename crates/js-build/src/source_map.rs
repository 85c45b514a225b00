//! Source maps, version 3. Each word and each bracket that could be a place in a stack trace has a mapping.

use plaice_js::lines::{line_end, line_starts};
use plaice_syntax::scan::ByteSet;
use plaice_syntax::{ColumnUnit, LineIndex, bom_len};

use crate::Source;
use crate::draft::Draft;

struct Lines {
    starts: Vec<u32>,
    units: LineIndex,
}

impl Lines {
    fn of(text: &str) -> Self {
        let starts = [bom_len(text) as u32].into_iter().chain(line_starts(text)).collect();
        Self { starts, units: LineIndex::new(text) }
    }

    /// Both count from 0, and the column in UTF-16.
    fn line_and_column(&self, offset: u32) -> [i64; 2] {
        let line = self.starts.partition_point(|&start| start <= offset).max(1) - 1;
        let [start, own] = [self.starts[line], offset].map(|at| self.units.units_before(at, ColumnUnit::Utf16));
        [line as i64, own.saturating_sub(start).into()]
    }
}

/// A column of the output, and then a source with a line and a column in it.
type Segment = [i64; 4];

#[derive(Default)]
struct Mappings {
    text: String,
    last: Segment,
}

impl Mappings {
    #[inline]
    fn add(&mut self, segment: Segment) {
        const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        if self.text.as_bytes().last().is_some_and(|&last| last != b';') {
            self.text.push(',');
        }
        for (number, last) in segment.into_iter().zip(std::mem::replace(&mut self.last, segment)) {
            let mut rest = (number.abs_diff(last) << 1 | u64::from(number < last)) as usize;
            while rest >= 32 {
                self.text.push(DIGITS[rest & 31 | 32].into());
                rest >>= 5;
            }
            self.text.push(DIGITS[rest].into());
        }
    }

    fn end_line(&mut self) {
        self.text.push(';');
        self.last[0] = 0;
    }
}

/// The map's `mappings`.
pub(crate) fn mappings(draft: &Draft<'_>, sources: &[Source<'_>]) -> String {
    const WORD: ByteSet = ByteSet::WORD.and(b"$#");
    const BRACKETS: ByteSet = ByteSet::of(b"([`");
    let lines: Vec<_> = sources.iter().map(|source| Lines::of(source.text)).collect();
    let (bytes, mut mappings, mut column, mut at) = (draft.text.as_bytes(), Mappings::default(), 0, 0);
    for (index, origin) in draft.origins.iter().enumerate() {
        let end = draft.origins.get(index + 1).map_or(bytes.len(), |next| next.at as usize);
        let [mut line, mut own_column] = lines[origin.source as usize].line_and_column(origin.offset);
        let (mut is_due, mut is_in_word) = (true, false);
        while at < end {
            if let Some(length) = line_end(&bytes[at..]) {
                mappings.end_line();
                (at, column, is_due, is_in_word) = (at + length, 0, true, false);
                if origin.is_verbatim {
                    (line, own_column) = (line + 1, 0);
                }
                continue;
            }
            let (byte, is_word) = (bytes[at], WORD.contains(bytes[at]) || !bytes[at].is_ascii());
            if byte > b' ' && (is_due || (origin.is_verbatim && ((is_word && !is_in_word) || BRACKETS.contains(byte))))
            {
                mappings.add([column, origin.source.into(), line, own_column]);
                is_due = false;
            }
            let units = i64::from(byte & 0xC0 != 0x80) + i64::from(byte >= 0xF0);
            (at, column, is_in_word) = (at + 1, column + units, is_word);
            own_column += if origin.is_verbatim { units } else { 0 };
        }
    }
    mappings.text
}
