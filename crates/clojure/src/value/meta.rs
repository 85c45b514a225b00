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
    /// Its rows and columns, if they were asked for.
    pub location: Option<Location>,
    /// Its source text, if that was asked for.
    pub source: Option<Cow<'t, str>>,
    pub(crate) keys: Option<Arc<LocationKeys>>,
}

impl<'t> Meta<'t> {
    /// All of it as one map, with the location and the source under the keys that the reader was given.
    pub fn to_map(&self) -> Map<'t> {
        let LocationKeys { row, column, end_row, end_column, source } =
            self.keys.as_deref().cloned().unwrap_or_default();
        let number = |key, number: u32| (Value::keyword(key), Data::Integer(number.into()).into());
        let place = |row, column, position: Position| [number(row, position.line), number(column, position.column)];
        let start = self.location.map(|location| place(row, column, location.start));
        let end = self.location.and_then(|location| Some(place(end_row, end_column, location.end?)));
        let source = self.source.clone().map(|text| (Value::keyword(source), Data::String(text).into()));
        let mut map = self.entries.clone();
        map.merge(start.into_iter().chain(end).flatten().chain(source).collect());
        map
    }

    pub(super) fn into_owned(self) -> Meta<'static> {
        let source = self.source.map(|text| text.into_owned().into());
        Meta { entries: self.entries.into_owned(), location: self.location, source, keys: self.keys }
    }
}
