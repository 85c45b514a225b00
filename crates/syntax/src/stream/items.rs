//! A stream that hands out its top-level items.

use std::io::{self, Read};

use super::{Driver, Error, Excerpt, Fault, Status, Streamed, Token};

/// Hands out each top-level item when it is complete, and then lets its text go.
///
/// Each comes with the [`Excerpt`] that its spans index, which gives their offsets and lines in the stream.
pub struct Items<S: Streamed>(Driver<S>);

impl<S: Streamed> Items<S> {
    /// A stream that has had no input yet.
    pub fn new(options: impl Into<S::Options>) -> Self {
        Self(Driver::new(options.into(), true))
    }

    /// Has it keep tokens for [`Items::tokens`]. Any input so far is forgotten.
    #[must_use]
    pub fn with_tokens(mut self) -> Self {
        self.0.observe_tokens();
        self
    }

    /// Adds input, which may end at any byte. It is held until [`Items::next_item`] has gone through it.
    ///
    /// # Panics
    ///
    /// If the input has been finished, and the stream has not been [reset](Items::reset).
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) {
        assert!(!self.0.is_finished(), "the input has been finished");
        self.0.feed(chunk.as_ref());
    }

    /// Says that the input has ended. [`Items::next_item`] then gives the remaining items.
    pub fn finish(&mut self) {
        self.0.finish();
    }

    /// Whether the input has ended, or an error has ended the parse, as one in IR or JSON does.
    pub fn is_finished(&self) -> bool {
        self.0.is_over()
    }

    /// Feeds what one read gives, or finishes if that is nothing.
    ///
    /// An error of the kind `WouldBlock` or `TimedOut` can be tried again. After any other, the stream only fails.
    pub fn pull(&mut self, mut reader: impl Read) -> io::Result<()> {
        if !self.is_finished() && !self.0.pull(&mut reader)? {
            self.0.finish();
        }
        Ok(())
    }

    /// The next item. There is none if that needs more input, or all have been given.
    #[inline]
    pub fn next_item(&mut self) -> Result<Option<(S::Item<'_>, Excerpt<'_>)>, Error> {
        self.0.next_item()
    }

    /// The next item, for which it reads as much as is needed. There is none only at the end of the input.
    #[inline]
    pub fn next_from(&mut self, mut reader: impl Read) -> Result<Option<(S::Item<'_>, Excerpt<'_>)>, Error> {
        while !self.0.advance()? && !self.is_finished() {
            self.pull(&mut reader)?;
        }
        Ok(self.0.item())
    }

    /// When [`Items::next_item`] has just given none: the errors that are proven in the unfinished item. That item will
    /// have them too, though perhaps in other words.
    pub fn errors(&self) -> &[Fault] {
        self.0.errors()
    }

    /// When [`Items::next_item`] has just given none: what the input after the last item is.
    pub fn status(&self) -> Status {
        self.0.status()
    }

    /// The text that it still holds, which ends with the latest input.
    pub fn window(&self) -> Excerpt<'_> {
        self.0.excerpt()
    }

    /// The tokens that have been read since the last call.
    pub fn tokens(&mut self) -> impl Iterator<Item = Token<'_>> {
        self.0.tokens()
    }

    /// Forgets its input and starts on another, in the same memory.
    pub fn reset(&mut self, options: impl Into<S::Options>) {
        self.0.reset(Some(options.into()), String::new());
    }
}
