//! Closing a scope: its declarations become visible, those of one name merge, and those that cannot are errors.

use plaice_scope::{Name, Role};
use plaice_syntax::{Code, Diagnostic, NodeId};

use super::{BindingKind, Declaration, Scan, ScopeKind, TYPES};
use crate::grammar::{AMBIENT, LENIENT};
use crate::{Field, Kind, Node};

/// What is known of a name in one namespace.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    /// The latest scope that declared it, and the index of its first declaration there.
    serial: u32,
    index: u32,
    /// Its latest `var` whose function is still open.
    last_var: Option<NodeId>,
}

/// A scope that is closing.
#[derive(Clone, Copy)]
struct Extent {
    first: NodeId,
    /// Declarations from this node on are visible only from here on.
    body: NodeId,
    last: NodeId,
    kind: ScopeKind,
    /// Parameters may repeat a name.
    is_lenient: bool,
}

impl Extent {
    fn new(first: NodeId, last: NodeId, kind: ScopeKind) -> Self {
        Self { first, body: first, last, kind, is_lenient: false }
    }
}

impl<'t> Scan<'t, '_> {
    #[inline(always)]
    fn slot(&mut self, name: Name) -> &mut Slot {
        if name.index() >= self.lists.slots.len() {
            // Room for later names makes this rare.
            self.lists.slots.resize(2 * self.scopes.names.count(), Slot::default());
        }
        &mut self.lists.slots[name.index()]
    }

    /// The first declaration of a name in the scope that has just been placed.
    #[inline(always)]
    fn declared(&mut self, name: Name) -> Option<Declaration> {
        let Slot { serial, index, .. } = *self.slot(name);
        (serial == self.serial).then(|| self.lists.closing[index as usize])
    }

    pub(super) fn hoist_vars(&mut self, first: NodeId) {
        let start = self.lexicals_from(first);
        for index in start..self.lists.lexicals.len() {
            let var = Declaration { kind: BindingKind::Var, ..self.lists.lexicals[index] };
            let previous = self.slot(var.name).last_var.replace(var.node);
            self.lists.vars.push((var, previous));
        }
        self.lists.lexicals.truncate(start);
    }

    /// A scope that no `var` passes through.
    #[inline(always)]
    pub(super) fn close_own(&mut self, first: NodeId, last: NodeId, kind: ScopeKind) {
        if self.has_lexicals(first) {
            self.take_lexicals(first);
            self.place(Extent::new(first, last, kind));
        }
    }

    #[inline(always)]
    pub(super) fn close_block(&mut self, first: NodeId, last: NodeId, kind: ScopeKind) {
        if self.has_lexicals(first) {
            self.place_block(Extent::new(first, last, kind), false);
        }
    }

    pub(super) fn close_catch(&mut self, node: Node<'t>) {
        let (first, body) = (node.first_id(), self.tree.node(NodeId(node.id().0 - 1)).first_id());
        if self.has_lexicals(first) {
            let own = self.lists.lexicals.iter_mut().rev().take_while(|open| open.node >= first);
            own.filter(|open| open.node < body).for_each(|open| open.kind = BindingKind::Catch);
            let is_simple = matches!(self.tree.node(first).field(), Field::Param | Field::Pattern);
            self.place_block(Extent { body, ..Extent::new(first, node.id(), ScopeKind::Catch) }, is_simple);
        }
    }

    /// `var`s pass through it, unless it declares their names. The simple parameter of a `catch` lets them.
    #[inline(never)]
    fn place_block(&mut self, extent: Extent, has_simple_parameter: bool) {
        self.take_lexicals(extent.first);
        self.place(extent);
        let lets_vars_pass = |declaration: Declaration| {
            !declaration.kind.is_value() || (declaration.kind == BindingKind::Catch && has_simple_parameter)
        };
        let inner =
            self.lists.annex_b.iter().rposition(|function| function.node < extent.first).map_or(0, |outer| outer + 1);
        for index in (inner..self.lists.annex_b.len()).rev() {
            if self.declared(self.lists.annex_b[index].name).is_some_and(|declaration| !lets_vars_pass(declaration)) {
                self.lists.annex_b.swap_remove(index);
            }
        }
        for index in 0..self.lists.closing.len() {
            let declaration = self.lists.closing[index];
            if let Some(var) =
                self.slot(declaration.name).last_var.filter(|&var| var >= extent.first && !lets_vars_pass(declaration))
            {
                self.redeclared(declaration.node, var);
            }
            if declaration.is_annex_b {
                self.lists.annex_b.push(declaration);
            }
        }
    }

    /// A function or a signature. Its own declarations are those from `first` on.
    #[inline(never)]
    pub(super) fn close_function(&mut self, node: Node<'t>, first: NodeId) {
        let (id, last_child) = (node.id(), self.tree.node(NodeId(node.id().0.saturating_sub(1))));
        let body = if id > first && last_child.field() == Field::Body { last_child.first_id() } else { id };
        let is_ordinary = matches!(node.kind(), Kind::FunctionDeclaration | Kind::FunctionExpression);
        let is_lenient = is_ordinary && node.flags() & LENIENT != 0 && !self.is_module;
        self.place_top(Extent { first, body, last: id, kind: ScopeKind::Function, is_lenient });
        if is_ordinary {
            self.scopes.add_region(self.arguments, first, id, None);
        }
    }

    /// A file, a namespace or a static block.
    pub(super) fn close_top(&mut self, first: NodeId, last: NodeId, kind: ScopeKind) {
        self.place_top(Extent::new(first, last, kind));
        let inner = self.lists.exports.partition_point(|&(_, _, node)| node < first);
        let end = self.lists.exports.len();
        for export in inner..end {
            let (index, name, node) = self.lists.exports[export];
            match (self.declared(name), self.declared(name.in_namespace(TYPES))) {
                (Some(_), _) => {}
                (None, Some(_)) => self.scopes.change_reference(index, name.in_namespace(TYPES), Role::Type),
                _ if kind != ScopeKind::Program => self.lists.exports.push((index, name, node)),
                _ if self.is_typescript => {}
                _ => {
                    let node = self.tree.node(node);
                    let message = format!("`{}` is exported, but not declared in this module", node.text());
                    self.scopes.errors.push(Diagnostic::new(Code::InvalidSyntax, node.span(), message));
                }
            }
        }
        self.lists.exports.drain(inner..end);
    }

    /// A scope at which `var`s stop.
    #[inline(always)]
    fn place_top(&mut self, extent: Extent) {
        self.take_lexicals(extent.first);
        let vars = self.lists.vars.iter().rposition(|(var, _)| var.node < extent.first).map_or(0, |outer| outer + 1);
        for &(var, previous) in self.lists.vars[vars..].iter().rev() {
            self.lists.slots[var.name.index()].last_var = previous;
        }
        self.lists.closing.extend(self.lists.vars[vars..].iter().map(|&(var, _)| var));
        self.lists.vars.truncate(vars);
        self.place(extent);

        // Annex B: a function in a block is also a `var`, where such a `var` would be allowed.
        while let Some(function) = self.lists.annex_b.pop_if(|function| function.node >= extent.first) {
            match self.declared(function.name) {
                Some(other) if matches!(other.kind, BindingKind::Var | BindingKind::Function) => {
                    self.scopes.merge(other.binding, function.binding)
                }
                Some(_) => {}
                None => {
                    let (serial, index) = (self.serial, self.lists.closing.len() as u32);
                    let slot = self.slot(function.name);
                    (slot.serial, slot.index) = (serial, index);
                    self.lists.closing.push(function);
                    self.scopes.add_region(function.name, extent.body, extent.last, Some(function.binding));
                }
            }
        }
    }

    /// What `infer` declares after an `extends` is visible there and in the true branch.
    pub(super) fn close_conditional(&mut self, node: Node<'t>) {
        let (Some(extends), Some(branch)) = (node.child(Field::ExtendsType), node.child(Field::TrueType)) else {
            return;
        };
        let start =
            self.lists.infers.iter().rposition(|infer| infer.node < extends.first_id()).map_or(0, |outer| outer + 1);
        self.lists.closing.clear();
        self.lists.closing.extend(self.lists.infers.drain(start..));
        self.place(Extent { is_lenient: true, ..Extent::new(extends.first_id(), branch.id(), ScopeKind::Type) });
    }

    #[inline(always)]
    fn take_lexicals(&mut self, first: NodeId) {
        let start = self.lexicals_from(first);
        self.lists.closing.clear();
        self.lists.closing.extend(self.lists.lexicals[start..].iter().copied());
        self.lists.lexicals.truncate(start);
    }

    /// Makes a scope of the declarations in `closing`, if there are any.
    #[inline(always)]
    fn place(&mut self, extent: Extent) {
        self.serial += 1;
        if self.lists.closing.is_empty() {
            return;
        }
        let scope = self.scopes.add_scope(extent.first, extent.last, extent.kind);
        for index in 0..self.lists.closing.len() {
            let declaration = self.lists.closing[index];
            self.scopes.place_binding(declaration.binding, scope, declaration.kind);
            if !self.is_typescript || declaration.kind.is_value() {
                self.show(declaration.name, index, extent);
            }
            if self.is_typescript {
                self.place_type(declaration, index, extent);
            }
        }
    }

    /// Makes a declaration visible in one namespace.
    #[inline(always)]
    fn show(&mut self, name: Name, index: usize, extent: Extent) {
        let (serial, declaration) = (self.serial, self.lists.closing[index]);
        match self.declared(name) {
            Some(earlier) => self.declared_again(earlier, declaration, extent),
            None => {
                let slot = self.slot(name);
                (slot.serial, slot.index) = (serial, index as u32);
                let from = if declaration.node >= extent.body { extent.body } else { extent.first };
                self.scopes.add_region(name, from, extent.last, Some(declaration.binding));
            }
        }
    }

    /// A type and a value of one name in one scope are one binding, except for type parameters.
    fn place_type(&mut self, declaration: Declaration, index: usize, extent: Extent) {
        let as_type = declaration.name.in_namespace(TYPES);
        let other = self.declared(if declaration.kind.is_value() { as_type } else { declaration.name });
        if let Some(other) = other.filter(|other| ![other.kind, declaration.kind].contains(&BindingKind::TypeParameter))
        {
            self.scopes.merge(other.binding, declaration.binding);
        }
        if declaration.kind.is_type() {
            self.show(as_type, index, extent);
        }
    }

    #[inline(never)]
    fn declared_again(&mut self, earlier: Declaration, later: Declaration, extent: Extent) {
        use BindingKind::*;
        let functions_are_vars = match extent.kind {
            ScopeKind::Program => !self.is_module,
            kind => matches!(kind, ScopeKind::Function | ScopeKind::StaticBlock | ScopeKind::Namespace),
        };
        let is_ambient = |declaration: Declaration| self.tree.node(declaration.node).flags() & AMBIENT != 0;
        let is_allowed = match (earlier.kind, later.kind) {
            (Parameter, Parameter) => extent.is_lenient,
            (TypeParameter, TypeParameter) => extent.is_lenient && extent.kind == ScopeKind::Type,
            (Var | Parameter, Var) => true,
            (Var | Parameter | Function, Var | Function) if functions_are_vars => true,
            (Function, Function) if earlier.is_annex_b && later.is_annex_b => true,
            (Function, Class) | (Class, Function) => is_ambient(earlier) || is_ambient(later),
            (a, b) => self.is_typescript && a.merges_with(b),
        };
        if !is_allowed {
            self.redeclared(earlier.node, later.node);
        }
        self.scopes.merge(earlier.binding, later.binding);
    }

    #[cold]
    fn redeclared(&mut self, a: NodeId, b: NodeId) {
        let (first, second) = (self.tree.node(a.min(b)), self.tree.node(a.max(b)));
        if self.scopes.errors.last().is_none_or(|last| last.span != second.span()) {
            let error =
                Diagnostic::new(Code::Redeclaration, second.span(), format!("`{}` is declared twice", second.text()));
            self.scopes.errors.push(error.with_label(first.span(), "first here"));
        }
    }
}
