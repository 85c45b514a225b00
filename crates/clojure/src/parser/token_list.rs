//! The list of a file's tokens, from its tree.

use plaice_syntax::{Span, Token, TreeBuilder};

use super::closer_of;
use super::frames::{Frame, opener};
use crate::{Clojure, Kind};

/// An atom or a prefix has the name of its node's kind, and a delimiter is `Open` or `Close`.
pub(super) fn list(text: &str, tree: &TreeBuilder<Clojure>, each: impl FnMut(Token)) {
    let mut tokens = Vec::new();
    for node in 0..tree.last() {
        let (kind, span) = (tree.kind(node), tree.span(node));
        if kind < Kind::List {
            tokens.extend((!span.is_empty()).then_some(Token { kind: kind.name(), span }));
            continue;
        }
        let (opener, is_prefix) = (opener(kind, span.start, text), Frame::new(kind, 0, 0, 0).closer == 0);
        tokens.push(Token { kind: if is_prefix { kind.name() } else { "Open" }, span: opener });
        // After an error, a collection ends with what it holds.
        let inside_end = tree.children_reversed(node).next().map_or(opener.end, |last| tree.span(last).end);
        if !is_prefix && span.end > inside_end && text[span].ends_with(closer_of(&text[opener])) {
            tokens.push(Token { kind: "Close", span: Span::new(span.end - 1, span.end) });
        }
    }
    tokens.sort_by_key(|token| token.span);
    tokens.into_iter().for_each(each);
}
