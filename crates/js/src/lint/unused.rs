//! `unused-local`, which warns only where ESLint's `no-unused-vars` would.

use std::cell::LazyCell;

use plaice_scope::{Binding, Role};
use plaice_syntax::{Diagnostic, kinds};

use super::directives::Directives;
use crate::grammar::{AMBIENT, COMMONJS, EXPORTED, MODULE, SETTER};
use crate::{Analysis, BindingKind, Field, JavaScript, Kind, Node, ScopeKind, ast};

pub(super) fn check(analysis: &Analysis<'_>, warnings: &mut Vec<Diagnostic>) {
    let tree = analysis.tree();
    let has_globals = tree.root().flags() & (MODULE | COMMONJS) == 0;
    let is_exempt = |binding: Binding<'_, JavaScript>| {
        let scope = binding.scope();
        binding.node().flags() & (EXPORTED | AMBIENT) != 0
            || binding.name().starts_with('_')
            || matches!(binding.kind(), BindingKind::Using | BindingKind::EnumMember)
            || matches!(scope.kind(), ScopeKind::Name)
            || (scope.kind() == ScopeKind::Program && has_globals)
            || (scope.kind() == ScopeKind::Function
                && binding.kind() == BindingKind::Parameter
                && !has_body(scope.node()))
            || scope.is_dynamic()
    };
    let directives = LazyCell::new(|| Directives::of(tree));
    let has_jsx = LazyCell::new(|| tree.of_kinds(const { kinds!(ast::JsxOpeningElement) }).next().is_some());
    let unread: Vec<_> = analysis.unread_bindings().filter(|&binding| !is_exempt(binding)).collect();
    let needed = LazyCell::new(|| parameters_before_used_ones(analysis, &unread));
    for &binding in &unread {
        let is_spared = (binding.kind() == BindingKind::Parameter && needed[binding.index()])
            || is_spared_by_its_place(binding.node())
            || binding
                .references()
                .any(|other| other.role() == Role::Declare && other.node().flags() & (EXPORTED | AMBIENT) != 0)
            || binding.references().any(|other| other.role() == Role::Write && is_spared_by_its_place(other.node()))
            || (directives.is_jsx_factory(&binding.name()) && *has_jsx)
            || directives.disables(tree, binding);
        if !is_spared {
            warnings.push(binding.unused_warning());
        }
    }
}

fn has_body(function: Node<'_>) -> bool {
    function.children_reversed().next().is_some_and(|last| last.field() == Field::Body)
}

/// The outermost of the nodes that add a type or a default to a name.
fn with_type(name: Node<'_>) -> Node<'_> {
    name.parent().filter(|parent| parent.kind() == Kind::TypedPattern).unwrap_or(name)
}

/// For each binding, whether it is a plain parameter that must stay, because a later one is used or has a default.
/// Only the functions with an unread one are looked at.
fn parameters_before_used_ones(analysis: &Analysis<'_>, unread: &[Binding<'_, JavaScript>]) -> Vec<bool> {
    let is_parameter = |binding: &Binding<'_, JavaScript>| binding.kind() == BindingKind::Parameter;
    let mut has_unread = vec![false; analysis.scopes().len()];
    unread.iter().copied().filter(is_parameter).for_each(|binding| has_unread[binding.scope().index()] = true);
    let mut is_needed = vec![false; analysis.bindings().len()];
    let mut has_used = vec![false; analysis.scopes().len()];
    for binding in
        analysis.bindings().rev().filter(|binding| is_parameter(binding) && has_unread[binding.scope().index()])
    {
        let (scope, whole) = (binding.scope(), with_type(binding.node()));
        let has_used = &mut has_used[scope.index()];
        is_needed[binding.index()] = *has_used && whole.field() == Field::Params;
        let mut within = whole.ancestors().take_while(|&outer| outer != scope.node());
        *has_used = *has_used
            || binding.references().len() > 0
            || within.any(|outer| matches!(outer.kind(), Kind::AssignmentPattern | Kind::Parameter));
    }
    is_needed
}

fn is_spared_by_its_place(name: Node<'_>) -> bool {
    let mut whole = with_type(name);
    if whole.field() == Field::Left {
        whole = whole.parent().filter(|parent| parent.kind() == Kind::AssignmentPattern).unwrap_or(whole);
    }
    let Some(parent) = whole.parent() else { return false };
    let grandparent = LazyCell::new(|| parent.parent().unwrap_or(parent));
    match parent.kind() {
        // A sibling of a rest element keeps its property out of the rest.
        Kind::Property => grandparent.children_reversed().next().is_some_and(|last| last.kind() == Kind::RestElement),
        Kind::Parameter | Kind::MappedType => true,
        Kind::FunctionExpression => {
            matches!(grandparent.kind(), Kind::Property | Kind::MethodDefinition) && grandparent.flags() & SETTER != 0
        }
        Kind::VariableDeclarator => {
            grandparent.field() == Field::Left && grandparent.parent().is_some_and(only_returns)
        }
        _ => only_returns(parent),
    }
}

/// `for (const key in object) return true;` asks whether there is any key.
fn only_returns(statement: Node<'_>) -> bool {
    let is_loop = matches!(statement.kind(), Kind::ForInStatement | Kind::ForOfStatement);
    let body = statement.children_reversed().next().filter(|_| is_loop);
    let first =
        body.and_then(|body| if body.kind() == Kind::BlockStatement { body.children().next() } else { Some(body) });
    first.is_some_and(|first| first.kind() == Kind::ReturnStatement)
}
