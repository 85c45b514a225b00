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
//! assert!(json.starts_with(br#"{"type":"Program","sourceType":"script","start":0,"end":1,"#));
//! ```

// `forms` declares ESTree's nodes, and `layout` turns that into the constant text between their children. The writer
// picks a form for each node in `nodes`, and writes the nodes that have values in `leaves`.
mod forms;
mod items;
mod json;
mod layout;
mod leaves;
mod nodes;
mod positions;

use plaice_syntax::{NodeId, Span, memory, scan};

use self::forms::{Form, Role};
pub use self::items::ItemWriter;
use self::json::{Burst, Json};
use self::layout::{Layouts, Text};
use self::nodes::{is_common_and_regular, is_name};
use self::positions::{Lines, Place, Stretch, Utf16Offsets};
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
    memory::reserve(out, tree.nodes().len() * NODE_BYTES);

    let mut writer = Writer::new(tree, options, Place::default(), std::mem::take(out));
    writer.program();
    if options.comments {
        writer.out.truncate(writer.out.len() - "}".len());
        writer.out.raw(r#","comments":["#);
        writer.comments("");
        writer.out.raw("]}");
    }
    *out = writer.out.finish();
}

/// Few texts before the value of `start` are longer.
const USUAL_HEAD: usize = 96;
/// Few other texts are longer.
const USUAL_TEXT: usize = 48;

/// Constant text that is yet to be written, and the node after it.
#[derive(Clone, Copy)]
struct Pending {
    /// The brackets and braces that come first, the first lowest, so that most nodes need no entry for their end.
    closers: u64,
    closer_count: u8,
    before: Text,
    node: NodeId,
    role: Role,
}

impl Pending {
    #[inline(always)]
    fn new(before: Text, node: NodeId, role: Role) -> Self {
        Self { closers: 0, closer_count: 0, before, node, role }
    }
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
    has_range_or_loc: bool,
    offsets: Utf16Offsets<'t>,
    /// Where the latest nodes have been. It stays empty if they need more than `start` and `end`.
    stretch: Stretch,
    lines: Option<Lines>,
    /// Where in its file the text starts.
    origin: Place,
    /// A stretch of the text in which every name stands for itself.
    plain_names: Span,
    /// What remains to be written, the next thing last.
    pending: Vec<Pending>,
    out: Json,
}

impl<'t> Writer<'t> {
    fn new(tree: &'t Tree<'t>, options: Options, origin: Place, out: Vec<u8>) -> Self {
        let (text, is_typescript) = (tree.text(), tree.root().flags() & TYPESCRIPT != 0);
        let offsets = Utf16Offsets::new(text);
        Self {
            tree,
            text,
            is_typescript,
            layouts: Layouts::of(is_typescript),
            has_range: options.range,
            has_range_or_loc: options.range || options.loc,
            lines: options.loc.then(|| Lines::new(text, &offsets)),
            offsets,
            stretch: Stretch::default(),
            origin,
            plain_names: Span::new(0, 0),
            pending: Vec::with_capacity(32),
            out: Json::after(out),
        }
    }

    fn program(&mut self) {
        let root = self.tree.root();
        self.open(Form::Program, (0..self.text.len()).into(), root.flags().into());
        self.schedule(Form::Program, root.children_reversed().map(Child::from));
        self.write_pending();
    }

    /// With wide registers, each constant text is one or two moves.
    fn write_pending(&mut self) {
        scan::dispatch!(scan::Level::new(), _ => self.write_each_pending());
    }

    #[inline(always)]
    fn write_each_pending(&mut self) {
        while let Some(Pending { closers, closer_count, before, node, role }) = self.pending.pop() {
            let mut out = self.out.burst();
            out.prefix(&closers.to_le_bytes(), closer_count.into());
            self.layouts.write::<USUAL_TEXT>(before, &mut out);
            drop(out);
            match role {
                Role::Plain => self.descend(self.tree.node(node)),
                Role::Nothing => {}
                _ => self.in_role(self.tree.node(node), role),
            }
        }
    }

    /// Writes the start of a node, of its first child, and so on down. The rest is scheduled.
    #[inline(always)]
    fn descend(&mut self, mut node: Node<'t>) {
        loop {
            let kind = node.kind();
            if is_name(kind) {
                return self.identifier(node.span());
            }
            let (form, traits) = if is_common_and_regular(kind) {
                (Form::of(kind), node.flags().into())
            } else {
                let Some(chosen) = self.choose_or_write(node) else { return };
                chosen
            };
            self.open(form, node.span(), traits);
            let first = self.schedule_later(form, node.children_reversed().map(Child::from));
            if !matches!(first.role, Role::Plain | Role::Nothing) {
                return self.pending.push(first);
            }
            self.layouts.write::<USUAL_TEXT>(first.before, &mut self.out.burst());
            if first.role == Role::Nothing {
                return;
            }
            node = self.tree.node(first.node);
        }
    }

    /// Writes a node's type and place, after which some more fits in the burst.
    #[inline(always)]
    fn head(&mut self, form: Form, span: Span) -> Burst<'_> {
        let layouts = self.layouts;
        self.head_with(span, |out| layouts.write::<USUAL_HEAD>(layouts.get(form).head(0), out))
    }

    /// The same, where `head` writes all before the value of `start`.
    #[inline(always)]
    fn head_with(&mut self, span: Span, head: impl FnOnce(&mut Burst<'_>)) -> Burst<'_> {
        if !self.stretch.holds(span) {
            head(&mut self.out.burst());
            self.any_place(span);
            return self.out.burst();
        }
        let ((start, start_len), (end, end_len)) = (self.stretch.decimal(span.start), self.stretch.decimal(span.end));
        let mut out = self.out.burst();
        head(&mut out);
        out.prefix(&start, start_len);
        out.raw(r#","end":"#);
        out.prefix(&end, end_len);
        out
    }

    /// Writes a place that the stretch does not give, and moves that on if there is a use for one.
    #[inline(never)]
    fn any_place(&mut self, span: Span) {
        let place = |offset| self.origin.after(self.offsets.of(offset), self.lines.as_ref());
        write_place(place(span.start), place(span.end), self.lines.is_some(), self.has_range, &mut self.out.burst());
        if !self.has_range_or_loc && !self.stretch.holds(Span::new(span.start, span.start)) {
            self.stretch = self.offsets.stretch(span.start, self.origin.offset);
        }
    }

    /// Writes a node up to its first child: its type, its place, and what `traits` decide.
    #[inline(always)]
    fn open(&mut self, form: Form, span: Span, traits: u32) {
        let (layouts, layout) = (self.layouts, self.layouts.get(form));
        self.head_with(span, |out| layouts.write::<USUAL_HEAD>(layout.head(traits as u8), out));
        for choice in &layout.choices {
            layouts.write::<USUAL_TEXT>(choice.pick(traits), &mut self.out.burst());
        }
    }

    /// Schedules the rest of an open node. Its children are given from the last to the first. Those for which the form
    /// has no slot are left out.
    fn schedule(&mut self, form: Form, children: impl Iterator<Item = Child>) {
        let first = self.schedule_later(form, children);
        self.pending.push(first);
    }

    /// The same, but for what comes first, which is returned.
    #[inline(always)]
    fn schedule_later(&mut self, form: Form, mut children: impl Iterator<Item = Child>) -> Pending {
        let layout = self.layouts.get(form);
        let Some(mut later) = children.find(|child| layout.slot(child.field) < layout::END) else {
            return Pending::new(layout.between(layout::START, layout::END), NodeId(0), Role::Nothing);
        };
        let mut later_slot = layout.slot(later.field);
        self.schedule_end(layout.between(later_slot, layout::END));
        let pending = |earlier_slot, slot, child: Child| {
            Pending::new(layout.between(earlier_slot, slot), child.node, child.role.unwrap_or(layout.role(slot)))
        };
        for child in children {
            let slot = layout.slot(child.field);
            if slot <= later_slot {
                self.pending.push(pending(slot, later_slot, later));
                (later, later_slot) = (child, slot);
            }
        }
        pending(layout::START, later_slot, later)
    }

    /// Schedules the text after a node's last child.
    #[inline(always)]
    fn schedule_end(&mut self, text: Text) {
        match (text.as_closers(), self.pending.last_mut()) {
            (Some((closers, count)), Some(next)) if usize::from(next.closer_count + count) <= size_of::<u64>() => {
                next.closers = next.closers << (count * 8) | closers;
                next.closer_count += count;
            }
            _ => self.pending.push(Pending::new(text, NodeId(0), Role::Nothing)),
        }
    }
}

/// Writes all of a node's place from the value of `start` on.
#[inline(always)]
fn write_place(start: Place, end: Place, has_loc: bool, has_range: bool, out: &mut Burst<'_>) {
    out.integers("", start.offset, r#","end":"#, end.offset);
    if has_loc {
        out.integers(r#","loc":{"start":{"line":"#, start.line + 1, r#","column":"#, start.column);
        out.integers(r#"},"end":{"line":"#, end.line + 1, r#","column":"#, end.column);
        out.raw("}}");
    }
    if has_range {
        out.integers(r#","range":["#, start.offset, ",", end.offset);
        out.raw("]");
    }
}
