//! Printing long output while it is made, so that its buffer stays small and in the cache.

/// Output is handed on in pieces of about this size.
pub const PIECE: usize = 128 << 10;

pub struct Spill<'a> {
    /// Prints and empties a buffer, if it is its file's turn.
    print: &'a dyn Fn(&mut Vec<u8>),
    /// The length at which to try that.
    next: usize,
}

impl<'a> Spill<'a> {
    pub fn never() -> Self {
        Self { print: &|_| {}, next: usize::MAX }
    }

    pub fn to(print: &'a dyn Fn(&mut Vec<u8>)) -> Self {
        Self { print, next: PIECE }
    }

    #[inline(always)]
    pub fn offer(&mut self, out: &mut Vec<u8>) {
        if out.len() >= self.next {
            (self.print)(out);
            self.next = out.len() + PIECE;
        }
    }
}
