//! Rows and columns as Clojure's tools count them. Places are asked for in order, so no index is needed.

use plaice_syntax::scan::{self, Block, Level, WIDTH};
use plaice_syntax::{ColumnUnit, Position, bom_len, count_line_ends, line_start};

/// The place of a text's first byte, if that is not the top of its file.
pub(crate) type Origin = Option<Position>;

/// Each method takes the text, which may have grown since the last call.
pub(crate) struct Positions {
    origin: Origin,
    level: Level,
    /// The offset after the last *special* byte that has been passed: a CR, a LF, or one that is not ASCII.
    from: u32,
    line: u64,
    /// What is added to an offset from there on, to give its column.
    shift: u64,
    /// The offset of the next special byte, or one before which there is none.
    next: u32,
    /// The special bytes from `next` on, in the block that starts at `block`.
    specials: u64,
    block: u32,
    block_end: u32,
}

impl Positions {
    pub fn after(origin: Origin) -> Self {
        let Position { line, column } = origin.unwrap_or(Position { line: 1, column: 1 });
        Self { origin, level: Level::new(), from: 0, line, shift: column, next: 0, specials: 0, block: 0, block_end: 0 }
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The place of an offset. One on an earlier line than the last that was asked for is counted from the top again.
    #[inline(always)]
    pub fn of(&mut self, text: &str, offset: u32) -> Position {
        if offset > self.next || offset < self.from {
            return self.advance(text, offset);
        }
        Position { line: self.line, column: self.shift.wrapping_add(offset.into()) }
    }

    /// The origin of the text from `offset` on. It counts in bulk.
    pub fn origin_at(&self, text: &str, offset: u32) -> Origin {
        let (start, top) = (self.origin.map_or(bom_len(text), |_| 0), Self::after(self.origin));
        let (bytes, end) = (text.as_bytes(), offset as usize);
        let (column, from) = line_start(bytes, end).map_or((top.shift, start), |from| (1, from));
        let line = top.line + count_line_ends(bytes, start..end);
        Some(Position { line, column: column + ColumnUnit::Utf16.count(&bytes[from..end]) })
    }

    #[inline(never)]
    fn advance(&mut self, text: &str, offset: u32) -> Position {
        if offset < self.from || self.block_end == 0 {
            let start = self.origin.map_or(bom_len(text), |_| 0) as u32;
            *self = Self { from: start, next: start, block_end: start, ..Self::after(self.origin) };
            self.shift = self.shift.wrapping_sub(start.into());
        }
        let (bytes, offset) = (text.as_bytes(), offset.min(text.len() as u32));
        while self.next < offset {
            if self.specials == 0 {
                self.specials = scan::dispatch!(self.level, simd => {
                    let block = Block::load(simd, bytes, self.block_end as usize);
                    block.equal(b'\n') | block.equal(b'\r') | block.between(0x80, 0xFF)
                });
                (self.block, self.block_end) =
                    (self.block_end, (self.block_end + WIDTH as u32).min(bytes.len() as u32));
            } else {
                self.pass(bytes, self.next as usize);
                self.specials &= self.specials - 1;
            }
            self.next = (self.block + self.specials.trailing_zeros()).min(self.block_end);
        }
        Position { line: self.line, column: self.shift.wrapping_add(offset.max(self.from).into()) }
    }

    #[inline(always)]
    fn pass(&mut self, bytes: &[u8], at: usize) {
        self.from = at as u32 + 1;
        match bytes[at..] {
            [b'\r', b'\n', ..] | [0xC0..=0xEF, ..] => {}
            [b'\n' | b'\r', ..] => (self.line, self.shift) = (self.line + 1, 1_u64.wrapping_sub(self.from.into())),
            // It starts a character of two units.
            [0xF0..=0xFF, ..] => self.shift = self.shift.wrapping_add(1),
            _ => self.shift = self.shift.wrapping_sub(1),
        }
    }
}
