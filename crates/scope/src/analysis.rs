use std::fmt;
use std::sync::OnceLock;

use plaice_syntax::{Groups, Node, Tree};

use crate::tables::{NONE, Tables};
use crate::{Binding, Reference, Role, Scope, Scoping};

/// A tree with its locals resolved.
pub struct Analysis<'text, L: Scoping> {
    pub(crate) tree: Tree<'text, L>,
    pub(crate) tables: Tables<L>,
    /// The references of each binding.
    uses: OnceLock<Groups<u32>>,
}

impl<'text, L: Scoping> Analysis<'text, L> {
    pub(crate) fn new(tree: Tree<'text, L>, tables: Tables<L>) -> Self {
        Self { tree, tables, uses: OnceLock::new() }
    }

    /// The tree.
    pub fn tree(&self) -> &Tree<'text, L> {
        &self.tree
    }

    /// All bindings, in source order.
    pub fn bindings(&self) -> impl DoubleEndedIterator<Item = Binding<'_, L>> + ExactSizeIterator {
        (0..self.tables.bindings.len() as u32).map(|index| Binding::new(self, index))
    }

    /// All references, to locals and to free names, in source order.
    pub fn references(&self) -> impl DoubleEndedIterator<Item = Reference<'_, L>> {
        (0..self.tables.reference_nodes.len() as u32).filter_map(|index| self.reference(index))
    }

    /// The references that mean no local, such as the names of functions and constants.
    pub fn free_names(&self) -> impl DoubleEndedIterator<Item = Reference<'_, L>> {
        self.references().filter(|reference| reference.binding().is_none())
    }

    /// All scopes that declare something, each after those inside it.
    pub fn scopes(&self) -> impl DoubleEndedIterator<Item = Scope<'_, L>> + ExactSizeIterator {
        (0..self.tables.scopes.len() as u32).map(|index| Scope::new(self, index))
    }

    /// The bindings that no reference may read, in source order.
    pub fn unread_bindings(&self) -> impl Iterator<Item = Binding<'_, L>> {
        // Free names mark the spare cell at the end, which saves a branch.
        let free = self.tables.bindings.len();
        let mut is_read = vec![false; free + 1];
        for (&target, role) in self.tables.reference_targets.iter().zip(&self.tables.reference_roles) {
            is_read[free.min(target as usize)] |= role.may_read();
        }
        self.bindings().zip(is_read).filter_map(|(binding, is_read)| (!is_read).then_some(binding))
    }

    /// The reference that `node` is, if it is one.
    pub fn reference_of(&self, node: Node<'_, L>) -> Option<Reference<'_, L>> {
        self.reference(self.tables.reference_nodes.binary_search(&node.id()).ok()? as u32)
    }

    /// The binding that `node` declares or refers to.
    pub fn binding_of(&self, node: Node<'_, L>) -> Option<Binding<'_, L>> {
        match self.tables.bindings.binary_search_by_key(&node.id(), |binding| binding.node) {
            Ok(index) => Some(Binding::new(self, index as u32)),
            Err(_) => self.reference_of(node)?.binding(),
        }
    }

    /// The binding that the name at a byte offset declares or refers to.
    pub fn binding_at(&self, offset: u32) -> Option<Binding<'_, L>> {
        self.binding_of(self.tree.node_at(offset)?)
    }

    /// The same analysis with its own copy of the text.
    pub fn into_owned(self) -> Analysis<'static, L> {
        Analysis { tree: self.tree.into_owned(), tables: self.tables, uses: self.uses }
    }

    /// A word in an unknown macro is a reference only if it matches a local.
    fn reference(&self, index: u32) -> Option<Reference<'_, L>> {
        let reference = Reference::new(self, index);
        (reference.role() != Role::Maybe || reference.binding().is_some()).then_some(reference)
    }

    /// The indices of a binding's references.
    pub(crate) fn uses_of(&self, binding: usize) -> &[u32] {
        let uses = self.uses.get_or_init(|| {
            let (targets, mut uses) = (self.tables.reference_targets.iter().zip(0..), Groups::default());
            let resolved = targets.filter(|&(&target, _)| target != NONE);
            uses.fill(self.tables.bindings.len(), resolved.map(|(&target, reference)| (target as usize, reference)));
            uses
        });
        uses.get(binding)
    }
}

impl<L: Scoping> fmt::Debug for Analysis<'_, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis").field("tree", &self.tree).field("bindings", &self.bindings().len()).finish()
    }
}
