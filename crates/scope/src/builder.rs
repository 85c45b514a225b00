use plaice_syntax::{Diagnostic, NodeId};

use crate::resolve::{Region, Resolver};
use crate::tables::{BindingRow, NONE, ScopeRow, Tables};
use crate::{Name, Names, Role, Scoping};

/// A declaration whose scope has not closed yet.
#[derive(Clone, Copy)]
struct Open {
    name: Name,
    node: NodeId,
    /// Where it becomes visible, if its scope has begun by then.
    from: NodeId,
    binding: u32,
}

/// Fills the scope tables during one scan over a tree, in the order of its nodes.
///
/// As in the tree, a scope comes after what it holds: [`ScopeBuilder::close`] wraps it round the declarations that
/// no inner scope has taken.
pub struct ScopeBuilder<L: Scoping> {
    /// The file's names.
    pub names: Names,
    /// Clearing a table takes time by its capacity, so files of very different sizes do not share one. Each size
    /// keeps its table here, except for the current size.
    spare_names: [Names; 6],
    size_class: usize,
    /// Errors that only the scopes show, such as a name that is declared twice.
    pub errors: Vec<Diagnostic>,
    pub(crate) tables: Tables<L>,
    reference_names: Vec<Name>,
    regions: Vec<Region>,
    open: Vec<Open>,
    /// Scopes whose parent has not closed yet.
    orphans: Vec<u32>,
    /// For each name, its newest binding. It is filled only when a language asks, up to `indexed` bindings.
    newest: Vec<u32>,
    indexed: usize,
    marked: Vec<bool>,
    /// Pairs of bindings that are one.
    merges: Vec<(u32, u32)>,
    /// The latest node that can reach names at run time.
    last_dynamic: Option<NodeId>,
    is_out_of_order: bool,
    has_repeats: bool,
}

impl<L: Scoping> Default for ScopeBuilder<L> {
    fn default() -> Self {
        Self {
            names: Names::default(),
            spare_names: Default::default(),
            size_class: 0,
            tables: Tables::default(),
            reference_names: Vec::new(),
            regions: Vec::new(),
            open: Vec::new(),
            orphans: Vec::new(),
            newest: Vec::new(),
            indexed: 0,
            marked: Vec::new(),
            errors: Vec::new(),
            merges: Vec::new(),
            last_dynamic: None,
            is_out_of_order: false,
            has_repeats: false,
        }
    }
}

impl<L: Scoping> ScopeBuilder<L> {
    /// Adds a reference.
    #[inline(always)]
    pub fn refer(&mut self, name: Name, node: NodeId, role: Role) {
        self.reference_names.push(name);
        self.tables.reference_nodes.push(node);
        self.tables.reference_roles.push(role);
    }

    /// Adds a binding that is visible from its own node on, and shadows earlier ones.
    #[inline(always)]
    pub fn declare(&mut self, name: Name, node: NodeId, kind: L::BindingKind) {
        self.open.push(Open { name, node, from: node, binding: self.tables.bindings.len() as u32 });
        self.tables.bindings.push(BindingRow { node, name, scope: NONE, kind, is_spared: false });
    }

    /// Makes `node` a second declaration of the newest binding of `name`, if that binding's scope is still open.
    /// Returns whether it did.
    pub fn declare_again(&mut self, name: Name, node: NodeId) -> bool {
        let binding = self.newest_binding(name);
        let is_open = self.tables.bindings.get(binding as usize).is_some_and(|row| row.scope == NONE);
        if is_open {
            self.regions.push(Region { name, from: node, to: node, binding });
            self.refer(name, node, Role::Declare);
        }
        is_open
    }

    /// Whether any binding so far has this name.
    pub fn is_bound(&mut self, name: Name) -> bool {
        self.newest_binding(name) != NONE
    }

    fn newest_binding(&mut self, name: Name) -> u32 {
        self.newest.resize(self.names.count(), NONE);
        for (index, binding) in self.tables.bindings.iter().enumerate().skip(self.indexed) {
            self.newest[binding.name.index()] = index as u32;
        }
        self.indexed = self.tables.bindings.len();
        self.newest[name.index()]
    }

    /// Declares something that is not a local, but hides outer ones in the whole of its scope.
    pub fn hide(&mut self, name: Name, node: NodeId) {
        self.open.push(Open { name, node, from: NodeId(0), binding: NONE });
    }

    /// Marks a name that the language must look at more closely wherever it meets it.
    pub fn mark(&mut self, name: Name) {
        self.marked.resize(self.names.count(), false);
        self.marked[name.index()] = true;
    }

    /// Whether [`ScopeBuilder::mark`] was called for the name.
    #[inline(always)]
    pub fn is_marked(&self, name: Name) -> bool {
        self.marked.get(name.index()) == Some(&true)
    }

    /// Whether any declaration's scope is still open. If not, no local can be visible.
    #[inline(always)]
    pub fn has_open_declarations(&self) -> bool {
        !self.open.is_empty()
    }

    /// Says that the open bindings at the node `first` and later are of `kind`, and visible only from `from` on.
    #[inline(always)]
    pub fn postpone(&mut self, first: NodeId, from: NodeId, kind: L::BindingKind) {
        for open in self.open.iter_mut().rev().take_while(|open| open.node >= first) {
            open.from = from;
            if let Some(binding) = self.tables.bindings.get_mut(open.binding as usize) {
                binding.kind = kind;
            }
        }
    }

    /// Makes the nodes from `first` to `last` a scope, unless they declare nothing.
    #[inline(always)]
    pub fn close(&mut self, first: NodeId, last: NodeId, kind: L::ScopeKind) {
        if self.open.last().is_some_and(|open| open.node >= first) {
            self.push_scope(first, last, kind);
        }
    }

    /// Makes the nodes from `first` to `last`, whose own scopes have closed, blind to all declarations outside.
    pub fn seal(&mut self, first: NodeId, last: NodeId) {
        self.regions.push(Region { name: Name::BOUNDARY, from: first, to: last, binding: NONE });
    }

    fn push_scope(&mut self, first: NodeId, last: NodeId, kind: L::ScopeKind) {
        let Tables { scopes, bindings, .. } = &mut self.tables;
        let scope = scopes.len() as u32;
        let inner = &self.open[self.open.iter().rposition(|open| open.node < first).map_or(0, |outer| outer + 1)..];

        // Later bindings win over earlier ones, and all win over what only hides.
        let region =
            |open: &Open| Region { name: open.name, from: open.from.max(first), to: last, binding: open.binding };
        let mut hides = false;
        for open in inner.iter().rev() {
            match bindings.get_mut(open.binding as usize) {
                Some(binding) => {
                    binding.scope = scope;
                    self.regions.push(region(open));
                }
                None => hides = true,
            }
        }
        if hides {
            self.regions.extend(inner.iter().filter(|open| open.binding == NONE).map(region));
        }
        self.open.truncate(self.open.len() - inner.len());
        self.add_scope(first, last, kind);
    }

    /// Adds a scope round those that are already there from `first` on, and returns its index.
    ///
    /// This and the methods after it are for a language that keeps its own list of open declarations.
    #[inline]
    pub fn add_scope(&mut self, first: NodeId, last: NodeId, kind: L::ScopeKind) -> u32 {
        let scopes = &mut self.tables.scopes;
        let scope = scopes.len() as u32;
        while let Some(child) = self.orphans.pop_if(|&mut orphan| scopes[orphan as usize].first >= first) {
            scopes[child as usize].parent = scope;
        }
        self.orphans.push(scope);
        scopes.push(ScopeRow { first, last, parent: NONE, kind, is_dynamic: self.last_dynamic >= Some(first) });
        scope
    }

    /// Adds a binding that is visible nowhere yet, and returns its index.
    #[inline(always)]
    pub fn add_binding(&mut self, name: Name, node: NodeId, kind: L::BindingKind) -> u32 {
        self.tables.bindings.push(BindingRow { node, name, scope: NONE, kind, is_spared: false });
        self.tables.bindings.len() as u32 - 1
    }

    /// Gives such a binding its scope and its kind.
    #[inline(always)]
    pub fn place_binding(&mut self, binding: u32, scope: u32, kind: L::BindingKind) {
        let row = &mut self.tables.bindings[binding as usize];
        (row.scope, row.kind) = (scope, kind);
    }

    /// Notes that it is no fault if nothing uses a binding.
    pub fn spare(&mut self, binding: u32) {
        self.tables.bindings[binding as usize].is_spared = true;
    }

    /// Notes that a node may be a reference in several namespaces. It is then listed once for each meaning that it has.
    pub fn note_repeated_references(&mut self) {
        self.has_repeats = true;
    }

    /// Makes a name mean a binding, or no local, from the node `from` to the node `to`. Of two regions that end at one
    /// node, the one that is added first wins.
    #[inline(always)]
    pub fn add_region(&mut self, name: Name, from: NodeId, to: NodeId, binding: Option<u32>) {
        self.is_out_of_order |= self.regions.last().is_some_and(|last| last.to > to);
        self.regions.push(Region { name, from, to, binding: binding.unwrap_or(NONE) });
    }

    /// Makes two bindings one. The later declaration becomes a reference to the earlier.
    pub fn merge(&mut self, a: u32, b: u32) {
        self.merges.push((a, b));
    }

    /// Notes a node that can reach names at run time. The scopes that are then added round it are dynamic.
    pub fn note_dynamic(&mut self, node: NodeId) {
        self.last_dynamic = Some(node);
    }

    /// The index that the next reference will get.
    pub fn next_reference(&self) -> usize {
        self.reference_names.len()
    }

    /// The name of each reference from the node `first` to the node `last`.
    pub fn names_used(&self, first: NodeId, last: NodeId) -> &[Name] {
        let nodes = &self.tables.reference_nodes;
        &self.reference_names[nodes.partition_point(|&node| node < first)..nodes.partition_point(|&node| node <= last)]
    }

    /// Changes a reference, once its scope has shown which namespace it means.
    pub fn change_reference(&mut self, index: usize, name: Name, role: Role) {
        (self.reference_names[index], self.tables.reference_roles[index]) = (name, role);
    }

    /// Starts a file of so many nodes, in tables that are empty.
    pub(crate) fn start(&mut self, tables: Tables<L>, nodes: usize) {
        self.tables = tables;
        let size_class = ((nodes / 128 + 1).ilog2() as usize / 3).min(self.spare_names.len() - 1);
        if size_class != self.size_class {
            for class in [std::mem::replace(&mut self.size_class, size_class), size_class] {
                std::mem::swap(&mut self.names, &mut self.spare_names[class]);
            }
        }
        self.names.clear(L::NAMESPACES);
        self.reference_names.clear();
        self.regions.clear();
        self.open.clear();
        self.orphans.clear();
        self.newest.clear();
        self.indexed = 0;
        self.marked.clear();
        self.errors.clear();
        self.merges.clear();
        (self.last_dynamic, self.is_out_of_order, self.has_repeats) = (None, false, false);
    }

    /// Sets the target of every reference.
    pub(crate) fn resolve(&mut self, resolver: &mut Resolver) {
        if self.is_out_of_order {
            self.regions.sort_by_key(|region| region.to);
        }
        debug_assert!(self.open.is_empty() && self.regions.is_sorted_by_key(|region| region.to));
        debug_assert!(self.tables.reference_nodes.is_sorted());
        let Tables { reference_nodes: nodes, reference_targets: targets, .. } = &mut self.tables;
        targets.resize(nodes.len(), NONE);
        resolver.resolve(self.names.count(), &self.regions, nodes, &self.reference_names, targets);
        if self.has_repeats {
            self.tables.drop_repeated_references();
        }
        if !self.merges.is_empty() {
            self.tables.merge_bindings(&self.merges);
        }
    }
}
