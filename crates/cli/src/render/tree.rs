//! Trees as an outline and as JSON. Both come from the language's declared shapes.

use plaice::{Arity, FieldShape, Language, Node, Step, Tree};

use super::{Json, Quoted, put};

/// Deeper nodes are indented no further and show their depth, so that a long chain gives output of linear size.
const MAX_INDENT: usize = 64;

/// ```text
/// callee: Identifier 4..5 "f"
/// ```
pub fn outline<L: Language>(out: &mut Vec<u8>, tree: &Tree<'_, L>) {
    let mut ancestors = Vec::new();
    for step in tree.root().walk() {
        let Step::Enter(node) = step else {
            ancestors.pop();
            continue;
        };
        out.resize(out.len() + 2 * ancestors.len().min(MAX_INDENT), b' ');
        if ancestors.len() > MAX_INDENT {
            put!(out, "[", ancestors.len() as u32, "] ");
        }
        if let Some(&parent) = ancestors.last() {
            put!(out, field(parent, node).name, ": ");
        }
        put!(out, node.shape().name, " ", node.span().start, "..", node.span().end);
        flags(node).chain(operator(node)).for_each(|word| put!(out, " ", word));
        if let Some(text) = own_text(node) {
            put!(out, " ", Quoted(text));
        }
        put!(out, "\n");
        ancestors.push(node);
    }
}

/// ```text
/// {"kind":"Call","start":4,"end":8,"callee":{…},"arguments":[{…}]}
/// ```
pub fn json<L: Language>(out: &mut Vec<u8>, tree: &Tree<'_, L>) {
    // Each open node, with the field of its latest child.
    let mut ancestors: Vec<(Node<'_, L>, Option<&FieldShape<L>>)> = Vec::new();
    let closer =
        |field: Option<&FieldShape<L>>| if field.is_some_and(|field| field.arity == Arity::Many) { "]" } else { "" };
    for step in tree.root().walk() {
        let Step::Enter(node) = step else {
            put!(out, closer(ancestors.pop().and_then(|(_, latest)| latest)), "}");
            continue;
        };
        match ancestors.last_mut() {
            Some((_, Some(latest))) if latest.field == node.field() => put!(out, ","),
            Some((parent, latest)) => {
                let field = field(*parent, node);
                put!(out, closer(latest.replace(field)), ",\"", field.name, "\":");
                put!(out, if field.arity == Arity::Many { "[" } else { "" });
            }
            None => {}
        }
        put!(out, "{\"kind\":\"", node.shape().name, "\",", node.span());
        flags(node).for_each(|flag| put!(out, ",\"is_", flag, "\":true"));
        if let Some(operator) = operator(node) {
            put!(out, ",\"operator\":", Json(operator));
        }
        if let Some(text) = own_text(node) {
            put!(out, ",\"text\":", Json(text));
        }
        ancestors.push((node, None));
    }
}

fn field<L: Language>(parent: Node<'_, L>, child: Node<'_, L>) -> &'static FieldShape<L> {
    parent
        .shape()
        .fields
        .iter()
        .find(|declared| declared.field == child.field())
        .expect("children fill declared fields")
}

fn flags<L: Language>(node: Node<'_, L>) -> impl Iterator<Item = &'static str> {
    let set = node.flags();
    node.shape().flags.iter().filter(move |&(_, bit)| set & bit != 0).map(|&(name, _)| name)
}

fn operator<L: Language>(node: Node<'_, L>) -> Option<&'static str> {
    node.shape().operators.get(usize::from(node.flags())).copied()
}

/// The text of a name, a literal or another node that never has children.
fn own_text<'t, L: Language>(node: Node<'t, L>) -> Option<&'t str> {
    node.shape().fields.is_empty().then(|| node.text())
}
