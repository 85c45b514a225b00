//! Changes to a text that leave all its other bytes as they were.

use std::borrow::Cow;

use crate::Span;

/// A list of changes to one text, which are given by its offsets and in any order.
///
/// Insertions at one offset keep their order, and come before a replacement that starts there. An edit within the span
/// of another has no effect, except where that text is [copied](Edits::copy) to.
///
/// ```
/// use plaice_syntax::{Edits, Span};
///
/// let mut edits = Edits::default();
/// edits.replace(Span::new(5, 6), "c");
/// edits.remove(Span::new(1, 7));
/// edits.copy(0, Span::new(3, 7));
/// assert_eq!(edits.apply("a; f(b)"), "f(c)a");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Edits(Vec<(Span, Content)>);

#[derive(Clone, Debug)]
enum Content {
    Text(Cow<'static, str>),
    Copy(Span),
}

/// A stretch of the edited text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'e> {
    /// These bytes of the old text.
    Kept(Span),
    /// New text, in place of these bytes.
    New(Span, &'e str),
}

impl Edits {
    /// Puts `text` in place of the bytes at `span`.
    pub fn replace(&mut self, span: Span, text: impl Into<Cow<'static, str>>) {
        self.0.push((span, Content::Text(text.into())));
    }

    /// Puts `text` before the byte at an offset.
    pub fn insert(&mut self, at: u32, text: impl Into<Cow<'static, str>>) {
        self.replace(Span::new(at, at), text);
    }

    /// Takes the bytes at `span` away.
    pub fn remove(&mut self, span: Span) {
        self.replace(span, "");
    }

    /// Inserts the text at `from`, with its edits. Those do not include insertions at its two ends, or any copy.
    pub fn copy(&mut self, at: u32, from: Span) {
        self.0.push((Span::new(at, at), Content::Copy(from)));
    }

    /// Adds other edits of the same text.
    pub fn append(&mut self, mut others: Self) {
        self.0.append(&mut others.0);
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Calls `each` with the pieces that the edits make of a text of this length.
    pub fn for_each_piece<'e>(&'e self, length: usize, mut each: impl FnMut(Piece<'e>)) {
        let mut sorted: Vec<_> = self.0.iter().collect();
        sorted.sort_by_key(|(span, _)| (span.start, !span.is_empty(), std::cmp::Reverse(span.end)));
        pieces((0..length).into(), &sorted, true, &mut each);
    }

    /// The edited text.
    pub fn apply(&self, text: &str) -> String {
        let mut edited = String::with_capacity(text.len());
        self.for_each_piece(text.len(), |piece| edited.push_str(piece.text(text)));
        edited
    }
}

impl<'e> Piece<'e> {
    /// Its text, given the old one.
    pub fn text(self, old: &'e str) -> &'e str {
        match self {
            Self::Kept(span) => &old[span],
            Self::New(_, text) => text,
        }
    }
}

fn pieces<'e>(whole: Span, sorted: &[&'e (Span, Content)], is_top: bool, each: &mut dyn FnMut(Piece<'e>)) {
    let mut done = whole.start;
    for &&(span, ref content) in sorted {
        if span.start > done {
            each(Piece::Kept(Span::new(done, span.start)));
        }
        match content {
            _ if span.start < done => {}
            Content::Text(text) => each(Piece::New(span, text)),
            &Content::Copy(from) if is_top => {
                let first = sorted.partition_point(|(span, _)| span.start < from.start || span.end <= from.start);
                let inside = sorted[first..].iter().take_while(|(span, _)| span.start < from.end);
                pieces(
                    from,
                    &inside.filter(|(span, _)| span.end <= from.end).copied().collect::<Vec<_>>(),
                    false,
                    each,
                );
            }
            Content::Copy(_) => {}
        }
        done = done.max(span.end);
    }
    if done < whole.end {
        each(Piece::Kept(Span::new(done, whole.end)));
    }
}
