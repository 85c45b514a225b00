//! Trees as an outline and as JSON. Both come from the language's declared shapes.

use plaice::{Arity, FieldShape, Language, Node, Shape, Step, Tree};

use super::{Json, Quoted, Shifted, Spill, put};

/// Deeper nodes are indented no further and show their depth, so that a long chain gives output of linear size.
const MAX_INDENT: usize = 64;

/// ```text
/// callee: Identifier 4..5 "f"
/// ```
pub fn outline<L: Language>(out: &mut Vec<u8>, spill: &mut Spill<'_>, tree: &Tree<'_, L>) {
    outline_from(out, spill, tree, 0, 0);
}

/// The lines below the root, for an item of a stream whose text starts at `offset`.
pub fn item_outline<L: Language>(out: &mut Vec<u8>, item: &Tree<'_, L>, offset: u64) {
    outline_from(out, &mut Spill::never(), item, offset, 1);
}

fn outline_from<L: Language>(
    out: &mut Vec<u8>,
    spill: &mut Spill<'_>,
    tree: &Tree<'_, L>,
    offset: u64,
    first_depth: usize,
) {
    let mut ancestors = Vec::new();
    for step in tree.root().walk() {
        let Step::Enter(node) = step else {
            ancestors.pop();
            continue;
        };
        let (depth, parent) = (ancestors.len(), ancestors.last().copied());
        ancestors.push(node);
        if depth < first_depth {
            continue;
        }
        out.resize(out.len() + 2 * depth.min(MAX_INDENT), b' ');
        if depth > MAX_INDENT {
            put!(out, "[", depth as u32, "] ");
        }
        if let Some(parent) = parent {
            put!(out, field(parent.shape(), node).name, ": ");
        }
        put!(
            out,
            node.shape().name,
            " ",
            offset + u64::from(node.span().start),
            "..",
            offset + u64::from(node.span().end)
        );
        flags(node.shape(), node.flags()).chain(operator(node)).for_each(|word| put!(out, " ", word));
        if let Some(text) = own_text(node) {
            put!(out, " ", Quoted(text));
        }
        put!(out, "\n");
        spill.offer(out);
    }
}

/// ```text
/// {"kind":"Call","start":4,"end":8,"callee":{…},"arguments":[{…}]}
/// ```
pub fn json<L: Language>(out: &mut Vec<u8>, spill: &mut Spill<'_>, tree: &Tree<'_, L>) {
    let mut root = Object::open(out, tree.root(), 0);
    root.add_children(out, spill, tree, 0);
    root.end_field(out);
    put!(out, "}");
}

/// The JSON object of a node, to which children can still be added.
pub struct Object<L: Language> {
    shape: &'static Shape<L>,
    /// The field of its latest child.
    latest: Option<&'static FieldShape<L>>,
}

impl<L: Language> Object<L> {
    #[inline(always)]
    fn open(out: &mut Vec<u8>, node: Node<'_, L>, offset: u64) -> Self {
        put!(out, "{\"kind\":\"", node.shape().name, "\",", Shifted(node.span(), offset));
        json_flags(out, node.shape(), node.flags());
        if let Some(operator) = operator(node) {
            put!(out, ",\"operator\":", Json(operator));
        }
        if let Some(text) = own_text(node) {
            put!(out, ",\"text\":", Json(text));
        }
        Self { shape: node.shape(), latest: None }
    }

    /// Opens the root of a stream, whose end and flags are not known yet.
    pub fn open_root(out: &mut Vec<u8>, shape: &'static Shape<L>) -> Self {
        put!(out, "{\"kind\":\"", shape.name, "\",\"start\":0");
        Self { shape, latest: None }
    }

    pub fn close_root(mut self, out: &mut Vec<u8>, end: u64, flags: u8) {
        self.end_field(out);
        put!(out, ",\"end\":", end);
        json_flags(out, self.shape, flags);
        put!(out, "}");
    }

    /// Adds those of the root of a tree, whose text starts at `offset`.
    pub fn add_children(&mut self, out: &mut Vec<u8>, spill: &mut Spill<'_>, tree: &Tree<'_, L>, offset: u64) {
        let mut open: Vec<Self> = Vec::new();
        for step in tree.root().walk().skip(1) {
            if let Step::Enter(node) = step {
                open.last_mut().unwrap_or(self).start_child(out, node);
                open.push(Self::open(out, node, offset));
            } else if let Some(mut object) = open.pop() {
                object.end_field(out);
                put!(out, "}");
                spill.offer(out);
            }
        }
    }

    #[inline(always)]
    fn start_child(&mut self, out: &mut Vec<u8>, child: Node<'_, L>) {
        if self.latest.is_some_and(|latest| latest.field == child.field()) {
            return put!(out, ",");
        }
        self.end_field(out);
        let field = self.latest.insert(field(self.shape, child));
        put!(out, ",\"", field.name, if field.arity == Arity::Many { "\":[" } else { "\":" });
    }

    #[inline(always)]
    fn end_field(&mut self, out: &mut Vec<u8>) {
        if self.latest.is_some_and(|field| field.arity == Arity::Many) {
            put!(out, "]");
        }
    }
}

#[inline(always)]
fn json_flags<L: Language>(out: &mut Vec<u8>, shape: &'static Shape<L>, set: u8) {
    flags(shape, set).for_each(|flag| put!(out, ",\"is_", flag, "\":true"));
}

fn field<L: Language>(parent: &'static Shape<L>, child: Node<'_, L>) -> &'static FieldShape<L> {
    parent.fields.iter().find(|declared| declared.field == child.field()).expect("children fill declared fields")
}

fn flags<L: Language>(shape: &'static Shape<L>, set: u8) -> impl Iterator<Item = &'static str> {
    shape.flags.iter().filter(move |&(_, bit)| set & bit != 0).map(|&(name, _)| name)
}

fn operator<L: Language>(node: Node<'_, L>) -> Option<&'static str> {
    node.shape().operators.get(usize::from(node.flags())).copied()
}

/// The text of a name, a literal or another node that never has children.
fn own_text<'t, L: Language>(node: Node<'t, L>) -> Option<&'t str> {
    node.shape().fields.is_empty().then(|| node.text())
}
