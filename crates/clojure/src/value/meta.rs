//! Metadata and locations.

use std::borrow::Cow;
use std::sync::Arc;

use plaice_syntax::Position;

use super::{Data, Map, Value};

/// Where a value stands. Rows and columns count from 1, and columns in UTF-16 units. CR, LF and CRLF each end a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The place of its first character.
    pub start: Position,
    /// The place after its last, unless ends were not asked for.
    pub end: Option<Position>,
}

/// An optional [`Location`] in fewer bytes: the row and the column of its start and of its end, or zeros.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place([u32; 4]);

impl Place {
    pub const NONE: Self = Self([0; 4]);

    /// None unless it `is_wanted`, which cannot be predicted.
    #[inline(always)]
    pub fn new(start: Position, end: Option<Position>, is_wanted: bool) -> Self {
        let numbers = [start.line, start.column, end.map_or(0, |end| end.line), end.map_or(0, |end| end.column)];
        let fits = numbers[0] | numbers[1] | numbers[2] | numbers[3] <= u32::MAX.into();
        let kept = std::hint::select_unpredictable(fits & is_wanted, u32::MAX, 0);
        Self(std::array::from_fn(|index| numbers[index] as u32 & kept))
    }
}

/// The keywords under which a location is part of the metadata, without their colons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LocationKeys {
    /// By default `row`.
    pub row: Cow<'static, str>,
    /// By default `col`.
    pub column: Cow<'static, str>,
    /// By default `end-row`.
    pub end_row: Cow<'static, str>,
    /// By default `end-col`.
    pub end_column: Cow<'static, str>,
    /// By default `source`.
    pub source: Cow<'static, str>,
}

impl Default for LocationKeys {
    fn default() -> Self {
        let [row, column, end_row, end_column, source] =
            ["row", "col", "end-row", "end-col", "source"].map(Cow::Borrowed);
        Self { row, column, end_row, end_column, source }
    }
}

/// What is known of a value beside its data.
#[derive(Clone, Debug, Default)]
pub struct Meta<'t> {
    /// What the text gives it with `^`.
    pub entries: Map<'t>,
    /// Its source text, if that was asked for.
    pub source: Option<Cow<'t, str>>,
    pub(crate) keys: Option<Arc<LocationKeys>>,
}

impl<'t> Value<'t> {
    /// Its rows and columns, if the reader was asked for those and they are below 2³².
    pub fn location(&self) -> Option<Location> {
        let position =
            |line: u32, column: u32| (line > 0).then_some(Position { line: line.into(), column: column.into() });
        let Place([row, column, end_row, end_column]) = self.place;
        Some(Location { start: position(row, column)?, end: position(end_row, end_column) })
    }

    /// All its metadata as one map, with its location and its source under the keys that the reader was given.
    pub fn metadata(&self) -> Map<'t> {
        let Meta { mut entries, source: text, keys } = self.meta.as_deref().cloned().unwrap_or_default();
        let LocationKeys { row, column, end_row, end_column, source } = keys.as_deref().cloned().unwrap_or_default();
        let number = |key, number: u64| (Value::keyword(key), Data::Integer(number as i64).into());
        let place = |row, column, position: Position| [number(row, position.line), number(column, position.column)];
        let start = self.location().map(|location| place(row, column, location.start));
        let end = self.location().and_then(|location| Some(place(end_row, end_column, location.end?)));
        let source = text.map(|text| (Value::keyword(source), Data::String(text).into()));
        entries.merge(start.into_iter().chain(end).flatten().chain(source).collect());
        entries
    }
}

impl Meta<'_> {
    pub(super) fn into_owned(self) -> Meta<'static> {
        let source = self.source.map(|text| text.into_owned().into());
        Meta { entries: self.entries.into_owned(), source, keys: self.keys }
    }
}
