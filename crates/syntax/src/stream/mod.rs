//! Parsing text that is still arriving.
//!
//! A stream runs the same parser as a whole buffer does, and suspends it wherever the input runs out.
//!
//! - A [`Stream`] keeps everything, and ends with what a whole-buffer parse gives.
//! - [`Items`] hands out each top-level item as it completes, and then lets its text go.

// `window` holds the text, `coroutine` the parser, and `input` is what the one sees of the other. A `driver`
// runs them, for `whole` and for `items`.
mod buffer;
mod coroutine;
mod driver;
mod input;
mod items;
mod places;
mod reports;
mod tokens;
mod trees;
mod whole;
mod window;

use std::{fmt, io};

pub use coroutine::Outlet;
pub use driver::Driver;
pub use input::{Input, Wait};
pub use items::Items;
pub use tokens::Token;
pub use trees::{Cutter, TreeState};
pub use whole::{Kept, Stream};
pub use window::Excerpt;

use crate::scan::ByteSet;
use crate::{ColumnUnit, Diagnostic, Position};

/// What can be read from a stream. Each source language is, as trees.
pub trait Streamed: Sized + 'static {
    /// What selects a dialect.
    type Options;
    /// What is handed out.
    type Item<'s>;
    /// What the parser keeps when it pauses, and from one text to the next.
    #[doc(hidden)]
    type State: Default;

    /// See [`Input`].
    #[doc(hidden)]
    const BARRIERS: ByteSet;

    /// Parses until the input ends, or [`Input::pause`] asks for a pause.
    #[doc(hidden)]
    fn run(outlet: Outlet<'_, Self>, options: &Self::Options, state: &mut Self::State);

    /// Whether the text after the last item would be right if the stream ended here.
    #[doc(hidden)]
    fn is_complete(rest: &str, is_first: bool, options: &Self::Options) -> bool;

    /// Returns its argument, which proves that it can be lent.
    #[doc(hidden)]
    fn shorten<'long: 'short, 'short>(item: Self::Item<'long>) -> Self::Item<'short>;
}

/// What the input so far is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It would be right if it ended here.
    Complete,
    /// It cannot end here, but no error in it is proven.
    Unfinished,
    /// It is wrong whatever follows.
    Wrong,
}

/// A diagnostic with its place in a stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Its spans index the stream's text, which for [`Items`] is [`Items::window`].
    pub diagnostic: Diagnostic,
    /// The offset in the stream at which it starts.
    pub offset: u64,
    /// The line and column of that offset, in characters.
    pub position: Position,
}

impl Excerpt<'_> {
    /// Gives a diagnostic about this text its place in the stream.
    pub fn locate(self, diagnostic: Diagnostic) -> Fault {
        let start = diagnostic.span.start;
        Fault { diagnostic, offset: self.offset(start), position: self.position(start, ColumnUnit::Characters) }
    }
}

/// `1:2: error[code]: message`
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.position.line, self.position.column, self.diagnostic)
    }
}

impl std::error::Error for Fault {}

/// Why a stream cannot go on.
#[derive(Debug)]
pub enum Error {
    /// Its reader has failed, or there is no memory for its stack.
    Io(io::Error),
    /// The input is not UTF-8, or too much of it would have to be held. For a whole module of IR, any error in it.
    Input(Box<Fault>),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Input(fault.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Input(fault) => fault.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
