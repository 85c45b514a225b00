//! Results as text. Whatever comes from a user's files passes through one of the escaping wrappers of [`text`].

mod human;
mod lines;
pub mod sarif;
mod text;
pub mod tree;

use std::cell::OnceCell;
use std::path::Path;

pub use human::{Stream, errors, human};
pub use lines::{github, json, json_line, short};
use plaice::{ColumnUnit, LineIndex, Position};
pub(crate) use text::put;
pub use text::{Json, Plain, Put, Quoted, json_array};

/// The file that results are about.
pub struct Source<'a> {
    /// Its path as it is shown.
    pub path: &'a str,
    /// Its path as the system knows it, which need not be text.
    exact_path: &'a Path,
    pub text: &'a str,
    lines: OnceCell<LineIndex>,
}

impl<'a> Source<'a> {
    pub fn new(path: &'a str, exact_path: &'a Path, text: &'a str) -> Self {
        Self { path, exact_path, text, lines: OnceCell::new() }
    }

    fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(self.text))
    }

    pub fn offset(&self, position: Position) -> Option<u32> {
        self.lines().offset(self.text, position, ColumnUnit::Characters)
    }

    pub fn position(&self, offset: u32) -> Position {
        self.lines().position(self.text, offset, ColumnUnit::Characters)
    }
}
