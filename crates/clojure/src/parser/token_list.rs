//! The tokens of a text, from its nodes.

use std::ops::Range;

use plaice_syntax::{Span, Token, TreeBuilder};

use super::frames::{Frame, opener};
use super::{Parser, closer_of};
use crate::{Clojure, Kind};

/// Lists the tokens of some nodes, and of some that have only begun. An atom or a prefix has the name of its node's kind,
/// and a delimiter is `Open` or `Close`.
pub(super) fn list(
    text: &str,
    tree: &TreeBuilder<Clojure>,
    nodes: Range<u32>,
    open: &[Frame],
    each: impl FnMut(Token),
) {
    let is_prefix = |kind| Frame::new(kind, 0, 0, 0).closer == 0;
    let first_token = |kind: Kind, start| Token {
        kind: if is_prefix(kind) { kind.name() } else { "Open" },
        span: opener(kind, start, text),
    };
    let mut tokens: Vec<_> = open.iter().map(|frame| first_token(frame.kind, frame.start)).collect();
    for node in nodes {
        let (kind, span) = (tree.kind(node), tree.span(node));
        if kind < Kind::List {
            tokens.extend((!span.is_empty()).then_some(Token { kind: kind.name(), span }));
            continue;
        }
        let opener = first_token(kind, span.start);
        tokens.push(opener);
        // After an error, a collection ends with what it holds.
        let inside_end = tree.children_reversed(node).next().map_or(opener.span.end, |last| tree.span(last).end);
        if !is_prefix(kind) && span.end > inside_end && text[span].ends_with(closer_of(&text[opener.span])) {
            tokens.push(Token { kind: "Close", span: Span::new(span.end - 1, span.end) });
        }
    }
    tokens.sort_by_key(|token| token.span);
    tokens.into_iter().for_each(each);
}

impl Parser<'_> {
    /// Hands out the tokens that are new, if a stream wants them.
    #[inline]
    pub(super) fn observe_tokens(&mut self) {
        if self.input.is_observed() {
            let nodes = std::mem::replace(&mut self.observed, self.tree.next_index())..self.tree.next_index();
            let frames = self.scratch.frames.get(1..).unwrap_or_default();
            let open = &frames[frames.partition_point(|frame| frame.first < nodes.start)..];
            list(self.text, &self.tree, nodes, open, |token| self.input.observe(token));
        }
    }
}
