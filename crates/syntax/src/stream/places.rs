//! Lines and columns in a text whose start may be gone, so that no index can be kept.

use crate::{ColumnUnit, Position, count_line_ends, line_start};

/// An offset in the window, with its line and column.
#[derive(Clone, Copy)]
pub(super) struct Place {
    at: usize,
    line: u64,
    /// The length of its line before it, in each [`ColumnUnit`].
    before: [u64; 3],
}

impl Place {
    /// The start of the first line, which is at `at`.
    pub fn top(at: usize) -> Self {
        Self { at, line: 1, before: [0; 3] }
    }

    /// The same place, in a window that starts there.
    pub fn as_origin(self) -> Self {
        Self { at: 0, ..self }
    }

    pub fn position(self, unit: ColumnUnit) -> Position {
        Position { line: self.line, column: self.before[unit as usize] + 1 }
    }

    /// The place of `to`, in a window whose first place is `origin`.
    pub fn moved(self, to: usize, window: &[u8], origin: Self) -> Self {
        let to = to.max(origin.at);
        let (passed, is_forward) = (self.at.min(to)..self.at.max(to), to >= self.at);
        let step = |from: u64, by: u64| if is_forward { from + by } else { from - by };
        let lines = count_line_ends(window, passed.clone());
        if lines == 0 {
            let lengths = lengths(&window[passed]);
            return Self { at: to, before: [0, 1, 2].map(|unit| step(self.before[unit], lengths[unit])), ..self };
        }
        match line_start(window, to) {
            Some(start) => Self { at: to, line: step(self.line, lines), before: lengths(&window[start..to]) },
            None => origin.moved(to, window, origin),
        }
    }
}

fn lengths(bytes: &[u8]) -> [u64; 3] {
    [ColumnUnit::Bytes, ColumnUnit::Characters, ColumnUnit::Utf16].map(|unit| unit.count(bytes))
}
