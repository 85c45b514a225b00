//! A stream that keeps everything.

use std::io::Read;

use super::{Driver, Error, Fault, Status, Streamed, Token};
use crate::{Parse, Tree};

/// What can be streamed to its end and kept. Each source language is, as a tree.
pub trait Kept {
    /// What a whole-buffer parse gives.
    type Whole<'s>;
    /// The parser that makes it.
    #[doc(hidden)]
    type Parser: Streamed;

    /// Runs that to its end.
    #[doc(hidden)]
    fn whole(driver: &mut Driver<Self::Parser>) -> Result<Self::Whole<'_>, Error>;
}

type Options<K> = <<K as Kept>::Parser as Streamed>::Options;

/// Parses input as it arrives, and ends with exactly what a whole-buffer parse gives.
///
/// After [`Stream::finish`] or [`Stream::read`] has succeeded, the next input starts a new text.
pub struct Stream<K: Kept>(Driver<K::Parser>);

impl<K: Kept> Stream<K> {
    /// A stream that has had no input yet.
    pub fn new(options: impl Into<Options<K>>) -> Self {
        Self(Driver::new(options.into(), false))
    }

    /// Has it keep tokens for [`Stream::tokens`]. Any input so far is forgotten.
    #[must_use]
    pub fn with_tokens(mut self) -> Self {
        self.0.observe_tokens();
        self
    }

    fn start_anew_if_finished(&mut self) {
        if self.0.is_finished() {
            self.0.reset(None, String::new());
        }
    }

    /// Parses more input, which may end at any byte.
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Result<(), Error> {
        self.start_anew_if_finished();
        self.0.feed(chunk.as_ref());
        self.0.advance().map(drop)
    }

    /// Ends the input.
    pub fn finish(&mut self) -> Result<K::Whole<'_>, Error> {
        self.start_anew_if_finished();
        self.0.finish();
        K::whole(&mut self.0)
    }

    /// Parses all that a reader gives, and ends the input.
    ///
    /// An error of the kind `WouldBlock` or `TimedOut` can be tried again. After any other, the stream only fails.
    pub fn read(&mut self, mut reader: impl Read) -> Result<K::Whole<'_>, Error> {
        self.start_anew_if_finished();
        while self.0.pull(&mut reader)? {
            self.0.advance()?;
        }
        self.finish()
    }

    /// The errors that are proven so far. Those of the last, unfinished item may yet be put in other words.
    pub fn errors(&self) -> &[Fault] {
        self.0.errors()
    }

    /// What the input so far is. Unless an error is proven, this costs a parse of it all.
    pub fn status(&self) -> Status {
        self.0.status()
    }

    /// The input so far.
    pub fn text(&self) -> &str {
        self.0.excerpt().text()
    }

    /// The tokens that have been read since the last call.
    pub fn tokens(&mut self) -> impl Iterator<Item = Token<'_>> {
        self.0.tokens()
    }

    /// Forgets its input and starts on another, in the same memory.
    pub fn reset(&mut self, options: impl Into<Options<K>>) {
        self.0.reset(Some(options.into()), String::new());
    }
}

impl<L: Parse> Stream<L> {
    /// Takes back a tree's memory for the next text, unless that has begun.
    pub fn recycle(&mut self, tree: Tree<'_, L>) {
        if self.0.is_finished() || self.0.is_blank() {
            let (builder, text) = tree.into_spares();
            self.0.reset(None, text);
            self.0.state().recycle(builder);
        }
    }
}
