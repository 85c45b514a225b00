//! Text on its way through the passes, which knows where each of its parts has come from.

use std::borrow::Cow;

use plaice_syntax::{Diagnostic, Edits, Piece, Span};

use crate::Error;

#[derive(Clone)]
pub(crate) struct Draft<'t> {
    pub text: Cow<'t, str>,
    /// In order. The first is at 0, and each lasts up to the next.
    pub origins: Vec<Origin>,
}

#[derive(Clone, Copy)]
pub(crate) struct Origin {
    /// Where it starts in the draft.
    pub at: u32,
    pub source: u32,
    /// Where it starts in that source.
    pub offset: u32,
    /// Whether it is the source's own text. If not, all of it stands for that one offset.
    pub is_verbatim: bool,
}

impl<'t> Draft<'t> {
    pub fn of(source: usize, text: &'t str) -> Self {
        Self { text: text.into(), origins: vec![Origin { at: 0, source: source as u32, offset: 0, is_verbatim: true }] }
    }

    /// The origin of the text from an offset on, and the index of the next.
    fn origin(&self, at: u32) -> (Origin, usize) {
        let next = self.origins.partition_point(|origin| origin.at <= at);
        let origin = self.origins[next - 1];
        (Origin { at, offset: origin.offset + if origin.is_verbatim { at - origin.at } else { 0 }, ..origin }, next)
    }

    pub fn edited(&self, edits: &Edits) -> Self {
        let (mut text, mut origins) = (String::with_capacity(self.text.len()), Vec::new());
        edits.for_each_piece(self.text.len(), |piece| {
            let at = text.len() as u32;
            match piece {
                Piece::New(_, "") if !origins.is_empty() => {}
                Piece::New(span, _) => origins.push(Origin { at, is_verbatim: false, ..self.origin(span.start).0 }),
                Piece::Kept(span) => {
                    let (first, next) = self.origin(span.start);
                    let later = self.origins[next..].iter().copied().take_while(|origin| origin.at < span.end);
                    origins.extend(
                        [first]
                            .into_iter()
                            .chain(later)
                            .map(|origin| Origin { at: at + origin.at - span.start, ..origin }),
                    );
                }
            }
            text.push_str(piece.text(&self.text));
        });
        origins.extend(self.origins.first().filter(|_| text.is_empty()));
        Self { text: text.into(), origins }
    }

    pub fn append(&mut self, other: &Self) {
        let end = self.text.len() as u32;
        self.origins.extend(other.origins.iter().map(|origin| Origin { at: end + origin.at, ..*origin }));
        self.text.to_mut().push_str(&other.text);
    }

    /// Moves a diagnostic about this text to its source. Labels in other sources are dropped.
    pub fn locate(&self, mut diagnostic: Diagnostic) -> Error {
        let place = |span: Span| {
            let (start, end) = (self.origin(span.start).0, self.origin(span.end.saturating_sub(1).max(span.start)).0);
            let is_whole =
                !span.is_empty() && end.is_verbatim && end.source == start.source && end.offset >= start.offset;
            (start.source, Span::new(start.offset, if is_whole { end.offset + 1 } else { start.offset }))
        };
        let source;
        (source, diagnostic.span) = place(diagnostic.span);
        diagnostic.labels.retain(|label| place(label.span).0 == source);
        diagnostic.labels.iter_mut().for_each(|label| label.span = place(label.span).1);
        Error { source: Some(source as usize), diagnostic }
    }
}
