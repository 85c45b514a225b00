//! Rows and columns as Clojure's tools count them. Places are asked for in order, so no index is needed.

use plaice_syntax::{Position, bom_len};

#[derive(Clone)]
pub(crate) struct Positions<'t> {
    text: &'t str,
    /// An offset with its place.
    known: (usize, Position),
    /// From there up to here, each byte is one column.
    plain_end: usize,
}

/// The search for the end of a plain stretch goes no further, so that a short form of a long line is cheap.
const REACH: usize = 256;

impl<'t> Positions<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, known: (bom_len(text), Position { line: 1, column: 1 }), plain_end: bom_len(text) }
    }

    pub fn text(&self) -> &'t str {
        self.text
    }

    /// The place of an offset. One before the last that was asked for is counted from the top again.
    #[inline(always)]
    pub fn of(&mut self, offset: u32) -> Position {
        let offset = offset as usize;
        if !(self.known.0..=self.plain_end).contains(&offset) {
            return self.advance(offset);
        }
        Position { line: self.known.1.line, column: self.known.1.column + (offset - self.known.0) as u32 }
    }

    #[inline(never)]
    fn advance(&mut self, offset: usize) -> Position {
        if offset < self.known.0 {
            *self = Self::new(self.text);
        }
        let (bytes, (start, position)) = (self.text.as_bytes(), &mut self.known);
        while self.plain_end < offset.min(bytes.len()) {
            position.column += (self.plain_end - *start) as u32;
            *start = self.plain_end;
            match bytes[*start..] {
                [b'\r', b'\n', ..] => *start += 1,
                [b'\r' | b'\n', ..] => {
                    (*start, *position) = (*start + 1, Position { line: position.line + 1, column: 1 })
                }
                [first @ 0x80..=0xFF, ..] => {
                    position.column += 1 + u32::from(first >= 0xF0);
                    *start += first.leading_ones() as usize;
                }
                _ => {}
            }
            let ahead = &bytes[*start..bytes.len().min(*start + REACH)];
            let line = &ahead[..memchr::memchr2(b'\n', b'\r', ahead).unwrap_or(ahead.len())];
            self.plain_end = *start
                + if line.is_ascii() { line.len() } else { line.iter().take_while(|byte| byte.is_ascii()).count() };
        }
        Position { line: position.line, column: position.column + offset.saturating_sub(*start) as u32 }
    }
}
