//! ESTree JSON, written straight from the flat tree.
//!
//! JavaScript comes out as acorn gives it, JSX as acorn-jsx does, and TypeScript as typescript-estree does, with
//! `start` and `end` added. Offsets and columns count UTF-16 units.
//!
//! - What JSON cannot hold, the `value` of a regular expression or a BigInt, is `null`. An infinite number is `1e999`.
//! - What could not be parsed is a node of the type `Error`.
//!
//! ```
//! use plaice_js::estree;
//!
//! let tree = plaice_js::parse("a", plaice_js::Syntax::Js);
//! let mut json = Vec::new();
//! estree::write(&tree, estree::Options::default(), &mut json);
//! assert!(json.starts_with(br#"{"type":"Program","start":0,"end":1,"#));
//! ```

// `forms` declares ESTree's nodes, and `layout` turns that into the constant text between their children. The writer
// picks a form for each node in `nodes`, and writes the nodes that have values in `leaves`.
mod forms;
mod json;
mod layout;
mod leaves;
mod nodes;
mod positions;

use plaice_syntax::{NodeId, Span};

use self::forms::{Form, Role};
use self::json::Json;
use self::layout::{Layouts, Text};
use self::positions::{Lines, Utf16Offsets};
use crate::grammar::TYPESCRIPT;
use crate::{Field, Node, Tree};

/// What is written beside the nodes and their `start` and `end`. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Each node has a `loc`. Lines count from 1 and end as ECMAScript says, and columns count from 0.
    pub loc: bool,
    /// Each node has a `range`.
    pub range: bool,
    /// The program has a list of `comments`.
    pub comments: bool,
}

/// Appends the tree's `Program` to `out`, as UTF-8 on one line.
pub fn write(tree: &Tree<'_>, options: Options, out: &mut Vec<u8>) {
    /// Most trees take fewer bytes a node, without `loc` and `range`.
    const NODE_BYTES: usize = 96;
    out.reserve(tree.nodes().len() * NODE_BYTES);

    let (text, is_typescript) = (tree.text(), tree.root().flags() & TYPESCRIPT != 0);
    let offsets = Utf16Offsets::new(text);
    let mut writer = Writer {
        tree,
        text,
        is_typescript,
        layouts: Layouts::of(is_typescript),
        has_range: options.range,
        lines: options.loc.then(|| Lines::new(text, &offsets)),
        offsets,
        pending: Vec::with_capacity(256),
        out: Json(std::mem::take(out)),
    };
    writer.program();
    if options.comments {
        writer.append_comments();
    }
    *out = writer.out.0;
}

/// Constant text that is yet to be written, and the node after it.
#[derive(Clone, Copy)]
struct Pending {
    before: Text,
    node: NodeId,
    role: Role,
}

/// A node with the field in which its parent's form looks for it.
#[derive(Clone, Copy)]
struct Child {
    field: Field,
    node: NodeId,
    /// Overrides the role that the form gives to the field.
    role: Option<Role>,
}

impl From<Node<'_>> for Child {
    #[inline(always)]
    fn from(node: Node<'_>) -> Self {
        Self { field: node.field(), node: node.id(), role: None }
    }
}

struct Writer<'t> {
    tree: &'t Tree<'t>,
    text: &'t str,
    is_typescript: bool,
    layouts: &'static Layouts,
    has_range: bool,
    offsets: Utf16Offsets<'t>,
    lines: Option<Lines>,
    /// What remains to be written, the next thing last.
    pending: Vec<Pending>,
    out: Json,
}

impl Writer<'_> {
    fn program(&mut self) {
        let root = self.tree.root();
        self.open(Form::Program, (0..self.text.len()).into(), root.flags().into());
        self.schedule(Form::Program, root.children_reversed().map(Child::from));
        while let Some(Pending { before, node, role }) = self.pending.pop() {
            self.constant(before);
            if role != Role::Nothing {
                self.node(self.tree.node(node), role);
            }
        }
    }

    #[inline(always)]
    fn constant(&mut self, text: Text) {
        self.out.prefix::<{ layout::PADDING }>(self.layouts.bytes_from(text), text.len());
    }

    /// Writes a node up to its first child: its type, its place, and what `traits` decide.
    #[inline(always)]
    fn open(&mut self, form: Form, span: Span, traits: u32) {
        let layout = self.layouts.get(form);
        self.constant(layout.head);
        self.place(span);
        for choice in &layout.choices {
            self.constant(choice.pick(traits));
        }
        if layout.has_operator {
            self.constant(self.layouts.operator(traits as u8));
        }
    }

    /// Schedules the rest of an open node. Its children are given from the last to the first. Those for which the form
    /// has no slot are left out.
    #[inline(always)]
    fn schedule(&mut self, form: Form, children: impl Iterator<Item = Child>) {
        let layout = self.layouts.get(form);
        let (mut next_slot, mut next_node, mut next_role) = (layout::END, NodeId(0), Role::Nothing);
        for child in children {
            let slot = layout.slot(child.field);
            if slot <= next_slot {
                self.pending.push(Pending {
                    before: layout.between(slot, next_slot),
                    node: next_node,
                    role: next_role,
                });
                (next_slot, next_node, next_role) = (slot, child.node, child.role.unwrap_or(layout.role(slot)));
            }
        }
        self.pending.push(Pending {
            before: layout.between(layout::START, next_slot),
            node: next_node,
            role: next_role,
        });
    }

    /// Writes the value of `start`, and all other properties that say where a node is.
    #[inline(always)]
    fn place(&mut self, span: Span) {
        let (start, end) = (self.offsets.of(span.start), self.offsets.of(span.end));
        self.out.numbers(b"", start, br#","end":"#, end);
        if self.has_range || self.lines.is_some() {
            self.range_and_loc(start, end);
        }
    }

    fn range_and_loc(&mut self, start: u32, end: u32) {
        if let Some(lines) = &self.lines {
            let (start, end) = (lines.position(start), lines.position(end));
            self.out.numbers(br#","loc":{"start":{"line":"#, start.0, br#","column":"#, start.1);
            self.out.numbers(br#"},"end":{"line":"#, end.0, br#","column":"#, end.1);
            self.out.raw("}}");
        }
        if self.has_range {
            self.out.numbers(br#","range":["#, start, b",", end);
            self.out.raw("]");
        }
    }
}
