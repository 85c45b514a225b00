//! Text that grows while parts of it are borrowed.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};

use crate::{MAX_SIZE, memory};

/// Invariant: the first `valid` bytes are UTF-8. Through `&self` they are never written or freed.
#[derive(Default)]
pub(super) struct Buffer {
    bytes: RefCell<Vec<u8>>,
    valid: Cell<usize>,
    /// Allocations that it has outgrown, and that may still be borrowed.
    retired: RefCell<Vec<Vec<u8>>>,
}

/// Room that is never touched costs nothing, so a large factor is cheaper than more copies.
const GROWTH: usize = 4;

impl Buffer {
    /// All whole characters.
    #[inline]
    pub fn text(&self) -> &str {
        let start = self.bytes.borrow().as_ptr();
        // SAFETY: by the invariant, these bytes are UTF-8 and stay as they are for as long as `self` is borrowed.
        unsafe { std::str::from_utf8_unchecked(std::slice::from_raw_parts(start, self.valid.get())) }
    }

    /// The number of bytes, with any that are not part of the text.
    pub fn len(&self) -> usize {
        self.bytes.borrow().len()
    }

    /// The first byte after the text, if there is one.
    pub fn stray_byte(&self) -> Option<u8> {
        self.bytes.borrow().get(self.valid.get()).copied()
    }

    /// Appends bytes, which may end within a character. Returns whether they can still be UTF-8.
    pub fn push(&self, chunk: &[u8]) -> bool {
        let bytes = &mut *self.bytes.borrow_mut();
        if bytes.capacity() - bytes.len() < chunk.len() {
            let needed = bytes.len() + chunk.len();
            let mut larger = Vec::new();
            memory::reserve(&mut larger, needed.saturating_mul(GROWTH).min(MAX_SIZE as usize).max(needed));
            larger.extend_from_slice(bytes);
            self.retired.borrow_mut().push(std::mem::replace(bytes, larger));
        }
        memory::prefetch(&chunk[..chunk.len().min(64 << 10)]);
        bytes.extend_from_slice(chunk);
        let checked = simdutf8::compat::from_utf8(&bytes[self.valid.get()..]);
        self.valid.set(checked.map_or_else(|error| self.valid.get() + error.valid_up_to(), |_| bytes.len()));
        checked.err().is_none_or(|error| error.error_len().is_none())
    }

    /// Drops the text before a character boundary.
    pub fn drop_before(&mut self, at: usize) {
        assert!(self.text().is_char_boundary(at));
        self.bytes.get_mut().drain(..at);
        *self.valid.get_mut() -= at;
        self.retired.get_mut().clear();
    }

    /// Takes the text, with its allocation.
    pub fn take(&mut self) -> String {
        let Self { bytes, valid, .. } = std::mem::take(self);
        let mut bytes = bytes.into_inner();
        bytes.truncate(valid.get());
        // SAFETY: by the invariant, they are UTF-8.
        unsafe { String::from_utf8_unchecked(bytes) }
    }
}

/// An empty buffer with the string's allocation.
impl From<String> for Buffer {
    fn from(mut spare: String) -> Self {
        spare.clear();
        Self { bytes: spare.into_bytes().into(), ..Self::default() }
    }
}
