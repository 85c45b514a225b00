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
    mut each: impl FnMut(Token),
) {
    let is_prefix = |kind| Frame::new(kind, 0, 0, 0).closer == 0;
    // Atoms and closers come in the order of their nodes. Only the openers do not.
    let finished = nodes
        .clone()
        .filter(|&node| tree.kind(node) >= Kind::List)
        .map(|node| (tree.span(node).start, tree.kind(node)));
    let mut openers: Vec<_> = open.iter().map(|frame| (frame.start, frame.kind)).chain(finished).collect();
    openers.sort_by_key(|&(start, _)| start);
    let mut openers = openers.into_iter().peekable();
    let mut add_after_openers = |token: Option<Token>| {
        while let Some((start, kind)) = openers.next_if(|opener| token.is_none_or(|token| opener.0 < token.span.start))
        {
            each(Token { kind: if is_prefix(kind) { kind.name() } else { "Open" }, span: opener(kind, start, text) });
        }
        token.into_iter().for_each(&mut each);
    };
    for node in nodes {
        let (kind, span) = (tree.kind(node), tree.span(node));
        if kind < Kind::List && !span.is_empty() {
            add_after_openers(Some(Token { kind: kind.name(), span }));
        } else if kind >= Kind::List && !is_prefix(kind) {
            // After an error, a collection ends with what it holds.
            let opener = opener(kind, span.start, text);
            let inside_end = tree.children_reversed(node).next().map_or(opener.end, |last| tree.span(last).end);
            if span.end > inside_end && text[span].ends_with(closer_of(&text[opener])) {
                add_after_openers(Some(Token { kind: "Close", span: Span::new(span.end - 1, span.end) }));
            }
        }
    }
    add_after_openers(None);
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
