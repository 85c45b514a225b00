//! Results as text. Whatever comes from a user's files passes through one of the escaping wrappers of [`text`].

pub mod diff;
mod human;
mod lines;
pub mod sarif;
mod spill;
mod text;
pub mod tree;

use std::cell::OnceCell;
use std::path::Path;

pub use human::{REACH, Stream, errors, human};
pub use lines::{github, json, json_line, short};
use plaice::stream::Excerpt;
use plaice::{ColumnUnit, LineIndex, Position};
pub use spill::{PIECE, Spill};
pub(crate) use text::put;
pub use text::{Json, Plain, Put, Quoted, Shifted, json_array};

/// The file that results are about, or a part of it.
pub struct Source<'a> {
    /// Its path as it is shown.
    pub path: &'a str,
    /// Its path as the system knows it, which need not be text.
    exact_path: &'a Path,
    pub text: &'a str,
    /// The offset and the position in the file at which that text starts.
    start: u64,
    origin: Position,
    lines: OnceCell<LineIndex>,
}

impl<'a> Source<'a> {
    pub fn new(path: &'a str, exact_path: &'a Path, text: &'a str) -> Self {
        Self { path, exact_path, text, start: 0, origin: Position { line: 1, column: 1 }, lines: OnceCell::new() }
    }

    pub fn part(path: &'a str, exact_path: &'a Path, excerpt: Excerpt<'a>) -> Self {
        let (start, origin) = (excerpt.offset(0), excerpt.position(0, ColumnUnit::Characters));
        Self { start, origin, ..Self::new(path, exact_path, excerpt.text()) }
    }

    fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(self.text))
    }

    pub fn offset(&self, position: Position) -> Option<u32> {
        self.lines().offset(self.text, position, ColumnUnit::Characters)
    }

    pub fn file_offset(&self, offset: u32) -> u64 {
        self.start + u64::from(offset)
    }

    pub fn position(&self, offset: u32) -> Position {
        let Position { line, column } = self.lines().position(self.text, offset, ColumnUnit::Characters);
        Position {
            line: self.origin.line + line - 1,
            column: if line == 1 { self.origin.column + column - 1 } else { column },
        }
    }
}
