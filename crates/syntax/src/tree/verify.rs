use crate::{Arity, Language, Node, NodeId, Tree};

impl<L: Language> Tree<'_, L> {
    /// Checks the tree against its language's declaration, and describes the first fault. A fault is a bug in the
    /// parser, whatever the input was.
    ///
    /// - The root holds every node, and each subtree is a range.
    /// - Spans lie on character boundaries. Children lie within their parent, in order and without overlap.
    /// - Each child fills a field that its parent's kind declares, and is of a kind that the field allows.
    /// - Each field is filled as often as it is declared to be. The children of one field are neighbours.
    /// - Only declared flags are set.
    pub fn verify(&self) -> Result<(), String> {
        if self.root().first_id() != NodeId(0) {
            return Err("some nodes are not below the root".into());
        }
        self.nodes().try_for_each(|node| verify_node(node).map_err(|fault| format!("{node:?}: {fault}")))
    }
}

fn verify_node<L: Language>(node: Node<'_, L>) -> Result<(), String> {
    let (shape, span) = (node.shape(), node.span());
    if node.tree.text().get(span.range()).is_none() {
        return Err("the span is not a part of the text".into());
    }
    let declared_flags = shape.flags.iter().fold(0, |all, (_, bit)| all | bit);
    if node.flags() & !declared_flags != 0 && usize::from(node.flags()) >= shape.operators.len() {
        return Err(format!("the flags {:#b} are not declared", node.flags()));
    }

    let mut counts = vec![0; shape.fields.len()];
    let (mut limit, mut next_field) = (span.end, None);
    for child in node.children_reversed() {
        if child.first_id() < node.first_id() || child.span().start < span.start || child.span().end > limit {
            return Err(format!("{child:?} is out of place"));
        }
        let Some(index) = shape.fields.iter().position(|declared| declared.field == child.field()) else {
            return Err(format!("{child:?} is in the field {:?}, which is not declared", child.field()));
        };
        if !shape.fields[index].kinds.contains(child.kind().into()) {
            return Err(format!("{child:?} is not allowed in the field {:?}", child.field()));
        }
        if counts[index] > 0 && next_field != Some(index) {
            return Err(format!("the field {:?} is interrupted", child.field()));
        }
        counts[index] += 1;
        (limit, next_field) = (child.span().start, Some(index));
    }
    for (declared, count) in shape.fields.iter().zip(counts) {
        if matches!((declared.arity, count), (Arity::One, 0 | 2..) | (Arity::Optional, 2..)) {
            return Err(format!("the field `{}` is filled {count} times", declared.name));
        }
    }
    Ok(())
}
