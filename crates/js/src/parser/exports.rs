//! The names that a module exports, each of which it can export only once.

use std::ops::Range;

use plaice_syntax::{Code, Cursor, Diagnostic, NameTable, Span};

use super::Parser;

/// It has its own copy of the names, since a stream lets their text go.
#[derive(Default)]
pub(super) struct Exports {
    /// The places of those that are yet to be looked up.
    pub unsettled: Vec<Span>,
    names: String,
    /// Each one's range in `names`, and its place.
    known: Vec<(Range<usize>, Span)>,
    /// The places of so many are gone.
    unplaced: usize,
    table: NameTable,
}

impl Exports {
    pub fn clear(&mut self) {
        self.unsettled.clear();
        self.names.clear();
        self.known.clear();
        self.table.clear();
        self.unplaced = 0;
    }

    /// A first name is often the only one. It can wait for a second, unless its text may go.
    #[inline(always)]
    pub fn need_settling(&self, is_stream: bool) -> bool {
        !self.unsettled.is_empty() && (is_stream || self.known.len() + self.unsettled.len() > 1)
    }

    pub fn forget_places(&mut self) {
        self.unplaced = self.known.len();
    }

    /// Returns the error if the name is there already.
    fn add(&mut self, name: &str, span: Span) -> Option<Diagnostic> {
        let has_name = |number: u32| self.names[self.known[number as usize].0.clone()] == *name;
        let Some(first) = self.table.find_or_add(name.as_bytes(), has_name, self.known.len() as u32) else {
            self.known.push((self.names.len()..self.names.len() + name.len(), span));
            self.names.push_str(name);
            return None;
        };
        let error = Diagnostic::new(Code::Redeclaration, span, format!("`{name}` is exported twice"));
        let is_placed = first as usize >= self.unplaced;
        Some(if is_placed { error.with_label(self.known[first as usize].1, "first here") } else { error })
    }
}

impl Parser<'_> {
    /// In TypeScript, declarations of one name can merge, and be exported together.
    pub(super) fn note_export(&mut self, name: Span) {
        if !self.is_typescript && !name.is_empty() {
            self.lists.exports.unsettled.push(name);
        }
    }

    pub(super) fn report_duplicate_exports(&mut self) {
        let mut unsettled = std::mem::take(&mut self.lists.exports.unsettled);
        // Those of one pattern are noted last first.
        unsettled.sort_unstable();
        for span in unsettled.drain(..) {
            let name = self.meaning(span);
            self.lists.exports.add(&name, span).into_iter().for_each(|error| self.report(error));
        }
        self.lists.exports.unsettled = unsettled;
    }
}
