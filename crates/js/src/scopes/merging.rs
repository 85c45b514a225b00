//! Namespaces and enums that are declared in several blocks. Each block sees what the others export.

use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashMap;
use plaice_scope::Name;
use plaice_syntax::NodeId;

use super::{BindingKind, Scan, TYPES};
use crate::grammar::{AMBIENT, EXPORTED};
use crate::{Field, Kind, Node};

/// The blocks of a file's namespaces and enums, each after those inside it.
#[derive(Default)]
pub(super) struct Blocks {
    /// The node of each declaration, and its part of `members`.
    declarations: Vec<(NodeId, Range<usize>)>,
    /// What the blocks export: names and their bindings.
    members: Vec<(Name, u32)>,
}

/// What a namespace or an enum is declared in. Those of one name in one container are one *symbol*.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Container {
    Statements(NodeId),
    Symbol(usize),
}

impl<'t> Scan<'t, '_> {
    /// Notes the block of a declaration, whose scope has just closed.
    pub(super) fn note_block(&mut self, declaration: NodeId) {
        let blocks = &mut self.lists.blocks;
        let start = blocks.members.len();
        for member in &self.lists.closing {
            let is_exported = self.tree.node(member.node).flags() & (EXPORTED | AMBIENT) != 0;
            if member.kind == BindingKind::EnumMember || (is_exported && member.kind != BindingKind::Import) {
                blocks.members.extend(member.kind.is_value().then_some((member.name, member.binding)));
                blocks.members.extend(member.kind.is_type().then(|| (member.name.in_namespace(TYPES), member.binding)));
            }
        }
        blocks.declarations.push((declaration, start..blocks.members.len()));
    }

    pub(super) fn merge_blocks(&mut self) {
        let Blocks { declarations, members } = &self.lists.blocks;
        let names = |&(node, _): &(NodeId, _)| path(self.tree.node(node));
        let mut sorted: Vec<_> = declarations.iter().flat_map(names).collect();
        sorted.sort_unstable();
        if sorted.array_windows().any(|[first, next]| first == next) {
            let mut symbols = HashMap::<_, _, RandomState>::default();
            let mut exported = HashMap::<_, _, RandomState>::default();
            // For each declaration, the symbols that it is inside of by its own name, the innermost last.
            let mut entered = HashMap::<_, Vec<usize>, RandomState>::default();
            for (node, own) in declarations.iter().rev() {
                let mut container = container(self.tree.node(*node), |outer| entered.get(&outer)?.last().copied());
                let inside = entered.entry(*node).or_default();
                for name in path(self.tree.node(*node)) {
                    let next = symbols.len();
                    inside.push(*symbols.entry((container, name)).or_insert(next));
                    container = Container::Symbol(inside[inside.len() - 1]);
                }
                for &(name, binding) in &members[own.clone()] {
                    if let Some(other) = exported.insert((container, name), binding) {
                        self.scopes.merge(other, binding);
                    }
                }
            }
            for &(node, _) in declarations {
                let body = self.tree.node(NodeId(node.0 - 1));
                let mut meanings = HashMap::<_, _, RandomState>::default();
                for &name in self.scopes.names_used(body.first_id(), body.id()) {
                    let mut around = entered[&node].iter().rev().map(|&symbol| (Container::Symbol(symbol), name));
                    meanings.entry(name).or_insert_with(|| around.find_map(|member| exported.get(&member).copied()));
                }
                for (name, binding) in meanings.into_iter().filter(|(_, binding)| binding.is_some()) {
                    self.scopes.add_region(name, body.first_id(), node, binding);
                }
            }
        }
        self.lists.blocks.declarations.clear();
        self.lists.blocks.members.clear();
    }
}

/// `A` and `B` for `namespace A.B`.
fn path(declaration: Node<'_>) -> impl Iterator<Item = &str> {
    let id = declaration.child(Field::Id).into_iter();
    let parts = id.flat_map(|id| id.descendants().chain([id])).filter(|part| part.kind() != Kind::QualifiedName);
    parts.map(|part| part.text().trim_matches(['"', '\'']))
}

/// `symbol_of` gives the symbol of a declaration around this one.
fn container(declaration: Node<'_>, symbol_of: impl FnOnce(NodeId) -> Option<usize>) -> Container {
    let list =
        declaration.ancestors().find(|outer| outer.kind() != Kind::ExportNamedDeclaration).unwrap_or(declaration);
    let is_exported = declaration.tree().node(declaration.first_id()).flags() & (EXPORTED | AMBIENT) != 0;
    let symbol = (is_exported && list.kind() == Kind::ModuleBlock).then(|| symbol_of(list.id().next())).flatten();
    symbol.map_or(Container::Statements(list.id()), Container::Symbol)
}
