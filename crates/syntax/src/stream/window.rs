//! The part of a stream that is in memory.

use std::cell::{Cell, RefCell};

use super::buffer::Buffer;
use super::places::Place;
use crate::scan::ByteSet;
use crate::source::not_utf8;
use crate::{Code, ColumnUnit, Diagnostic, MAX_SIZE, Position, Span, bom_len};

#[derive(Default)]
pub(super) struct Window {
    buffer: Buffer,
    /// How much of the text a parser may see. That ends in a barrier, or where the stream does.
    shown: Cell<usize>,
    is_finished: Cell<bool>,
    /// Why the text ends before the stream does.
    refusal: RefCell<Option<Diagnostic>>,
    /// The number of bytes that have been let go.
    dropped: u64,
    /// The place of the first byte, once some have.
    origin: Option<Place>,
    /// The place that was last asked for, since the next one is most often near.
    latest: Cell<Option<Place>>,
    /// Where the unfinished item starts.
    pub item_start: Cell<usize>,
}

impl Window {
    /// An empty one, in a spare allocation.
    pub fn new(spare: String) -> Self {
        Self { buffer: spare.into(), ..Self::default() }
    }

    pub fn feed(&self, chunk: &[u8], barriers: &ByteSet) {
        if self.is_refused() {
            return;
        }
        let (before, room) = (self.text().len(), MAX_SIZE as usize - self.buffer.len());
        if !self.buffer.push(&chunk[..chunk.len().min(room)]) {
            self.refuse_stray_byte();
        } else if chunk.len() > room {
            let (start, message) = (self.item_start.get(), "more than 2 GiB of the input would have to be held");
            self.refusal.replace(Some(Diagnostic::new(Code::TooLarge, start..start, message)));
        }
        if let Some(last) = self.text().as_bytes()[before..].iter().rposition(|&byte| barriers.contains(byte)) {
            self.shown.set(before + last + 1);
        }
    }

    pub fn finish(&self) {
        if !self.is_refused() && !self.refuse_stray_byte() {
            self.shown.set(self.text().len());
            self.is_finished.set(true);
        }
    }

    fn refuse_stray_byte(&self) -> bool {
        self.refusal.replace(self.buffer.stray_byte().map(|byte| not_utf8(self.text().len(), byte)));
        self.is_refused()
    }

    /// All whole characters that have arrived.
    #[inline]
    pub fn text(&self) -> &str {
        self.buffer.text()
    }

    /// The part of that which a parser may see.
    pub fn shown(&self) -> &str {
        &self.text()[..self.shown.get()]
    }

    /// Whether the whole stream has arrived, and is shown.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.is_finished.get()
    }

    pub fn is_empty(&self) -> bool {
        self.buffer.len() == 0
    }

    pub fn ends_within_character(&self) -> bool {
        self.buffer.stray_byte().is_some()
    }

    pub fn is_refused(&self) -> bool {
        self.refusal.borrow().is_some()
    }

    pub fn refusal(&self) -> Option<Diagnostic> {
        self.refusal.borrow().clone()
    }

    #[inline]
    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    /// Lets go of the text before `at`. All offsets then count from there.
    pub fn drop_before(&mut self, at: usize) {
        self.origin = Some(self.place(at).as_origin());
        self.latest.set(None);
        self.buffer.drop_before(at);
        self.dropped += at as u64;
        *self.shown.get_mut() -= at;
        *self.item_start.get_mut() -= at;
        self.refusal.get_mut().iter_mut().for_each(|refusal| refusal.move_back(at as u32));
    }

    pub fn take_text(&mut self) -> String {
        std::mem::take(self).buffer.take()
    }

    fn place(&self, at: usize) -> Place {
        let text = self.text();
        let origin = self.origin.unwrap_or_else(|| Place::top(bom_len(text)));
        let place = self.latest.get().unwrap_or(origin).moved(at, text.as_bytes(), origin);
        // A CR at the end may be half of a line end.
        if at < text.len() || !text.ends_with('\r') {
            self.latest.set(Some(place));
        }
        place
    }

    /// The text from `start` up to `end`.
    #[inline]
    pub fn excerpt(&self, start: usize, end: usize) -> Excerpt<'_> {
        Excerpt { window: self, start, end }
    }
}

/// The text that some spans index, and where in its stream that lies.
#[derive(Clone, Copy)]
pub struct Excerpt<'s> {
    window: &'s Window,
    start: usize,
    end: usize,
}

impl<'s> Excerpt<'s> {
    /// The text.
    pub fn text(self) -> &'s str {
        &self.window.text()[self.start..self.end]
    }

    /// The text at a span with up to `reach` bytes on either side, as far as those are at hand, and where in that the span
    /// starts. It can go beyond this text, so as to show the lines around an error.
    pub fn around(self, span: Span, reach: usize) -> (Self, u32) {
        let (text, from, to) = (self.window.text(), self.start + span.start as usize, self.start + span.end as usize);
        let start = text.ceil_char_boundary(from.saturating_sub(reach)).min(from);
        let end = text.floor_char_boundary(to + reach).max(start);
        (Self { start, end, ..self }, (from - start) as u32)
    }

    /// The offset in the stream of an offset in this text.
    #[inline]
    pub fn offset(self, at: u32) -> u64 {
        self.window.dropped + self.start as u64 + u64::from(at)
    }

    /// The line and column in the stream of an offset in this text. It costs the distance from the last one asked for.
    pub fn position(self, at: u32, unit: ColumnUnit) -> Position {
        self.window.place(self.end.min(self.start + at as usize)).position(unit)
    }
}
