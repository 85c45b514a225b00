//! `unused-local`, which warns where clj-kondo's `:unused-binding` does.

use plaice_syntax::{Diagnostic, NodeId, Span};

use crate::{Analysis, Field, Kind, Node, Tree};

pub(crate) fn check(analysis: &Analysis<'_>, warnings: &mut Vec<Diagnostic>) {
    let mut unused = analysis
        .unread_bindings()
        .filter(|binding| !binding.is_spared() && !binding.name().starts_with(['_', '&']))
        .peekable();
    if unused.peek().is_none() {
        return;
    }
    let (mut ignored, mut end) = (ignored_forms(analysis.tree()).into_iter().peekable(), 0);
    for binding in unused {
        while let Some(form) = ignored.next_if(|form| form.start <= binding.span().start) {
            end = end.max(form.end);
        }
        if binding.span().start >= end {
            warnings.push(binding.unused_warning());
        }
    }
}

/// The forms after `#_:clj-kondo/ignore`, `^:clj-kondo/ignore` and the like, in order.
fn ignored_forms(tree: &Tree<'_>) -> Vec<Span> {
    let mut forms: Vec<_> = keywords(tree, ":clj-kondo/ignore").filter_map(ignored_form).collect();
    forms.sort_unstable();
    forms
}

fn ignored_form(keyword: Node<'_>) -> Option<Span> {
    let mut hint = keyword;
    if let Some(map) = keyword.parent().filter(|parent| parent.kind() == Kind::Map) {
        let linters = next_sibling(keyword)?;
        let applies =
            linters.text() == "true" || linters.descendants().any(|linter| linter.text() == ":unused-binding");
        hint = applies.then_some(map)?;
    }
    let owner = hint.parent()?;
    match owner.kind() {
        Kind::Discard => std::iter::successors(Some(owner), |&node| next_sibling(node))
            .take(8)
            .find(|node| node.kind() != Kind::Discard)
            .map(Node::span),
        Kind::Meta if hint.field() == Field::Head => Some(owner.span()),
        _ => None,
    }
}

/// The keywords with this text.
pub(crate) fn keywords<'t>(tree: &'t Tree<'t>, keyword: &'static str) -> impl Iterator<Item = Node<'t>> {
    let places = memchr::memmem::find_iter(tree.text().as_bytes(), keyword);
    places.filter_map(move |at| {
        tree.node_at(at as u32).filter(|node| node.kind() == Kind::Keyword && node.text() == keyword)
    })
}

pub(crate) fn next_sibling(node: Node<'_>) -> Option<Node<'_>> {
    let parent = node.parent().filter(|parent| parent.id() > node.id().next())?;
    let first = node.tree().node(NodeId(node.id().0 + 1));
    std::iter::successors(Some(first), |node| node.parent()).find(|node| node.parent() == Some(parent))
}
