//! Rows and columns as Clojure's tools count them. Places are asked for in order, so no index is needed.

use plaice_syntax::scan::{self, Block, Level, WIDTH};
use plaice_syntax::{Position, bom_len};

pub(crate) struct Positions<'t> {
    text: &'t str,
    level: Level,
    /// The offset after the last *special* byte that has been passed: a CR, a LF, or one that is not ASCII.
    from: u32,
    line: u32,
    /// What is added to an offset from there on, to give its column.
    shift: u32,
    /// The offset of the next special byte, or one before which there is none.
    next: u32,
    /// The special bytes from `next` on, in the block that ends at `block_end`.
    specials: u64,
    block_end: usize,
}

impl<'t> Positions<'t> {
    pub fn new(text: &'t str) -> Self {
        let from = bom_len(text) as u32;
        Self {
            text,
            level: Level::new(),
            from,
            line: 1,
            shift: 1_u32.wrapping_sub(from),
            next: from,
            specials: 0,
            block_end: from as usize,
        }
    }

    pub fn text(&self) -> &'t str {
        self.text
    }

    /// The place of an offset. One on an earlier line than the last that was asked for is counted from the top again.
    #[inline(always)]
    pub fn of(&mut self, offset: u32) -> Position {
        if offset > self.next || offset < self.from {
            return self.advance(offset);
        }
        Position { line: self.line, column: offset.wrapping_add(self.shift) }
    }

    #[inline(never)]
    fn advance(&mut self, offset: u32) -> Position {
        if offset < self.from {
            *self = Self::new(self.text);
        }
        let bytes = self.text.as_bytes();
        while self.next < offset {
            if self.specials == 0 {
                self.specials = scan::dispatch!(self.level, simd => {
                    let block = Block::load(simd, bytes, self.block_end);
                    block.equal(b'\n') | block.equal(b'\r') | block.between(0x80, 0xFF)
                });
                self.block_end += WIDTH;
            } else {
                self.pass(bytes, self.next as usize);
                self.specials &= self.specials - 1;
            }
            self.next = (self.block_end - WIDTH) as u32 + self.specials.trailing_zeros();
        }
        Position { line: self.line, column: offset.max(self.from).wrapping_add(self.shift) }
    }

    #[inline(always)]
    fn pass(&mut self, bytes: &[u8], at: usize) {
        self.from = at as u32 + 1;
        match bytes[at..] {
            [b'\r', b'\n', ..] | [0xC0..=0xEF, ..] => {}
            [b'\n' | b'\r', ..] => (self.line, self.shift) = (self.line + 1, 1_u32.wrapping_sub(self.from)),
            // It starts a character of two units.
            [0xF0..=0xFF, ..] => self.shift = self.shift.wrapping_add(1),
            _ => self.shift = self.shift.wrapping_sub(1),
        }
    }
}
