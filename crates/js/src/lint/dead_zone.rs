//! Reads of a `let`, `const` or class that are certain to come before it is initialised.

use plaice_scope::Role;
use plaice_syntax::{Code, Diagnostic, NodeId, kinds};

use crate::grammar::{AMBIENT, EXPORTED};
use crate::{Analysis, BindingKind, Field, Kind, ast};

pub(super) fn check(analysis: &Analysis<'_>, warnings: &mut Vec<Diagnostic>) {
    let tree = analysis.tree();
    // For each binding, the node from which it is initialised. For those with no dead zone that is the first.
    let has_zone =
        |kind| matches!(kind, BindingKind::Let | BindingKind::Const | BindingKind::Using | BindingKind::Class);
    let mut ready: Vec<NodeId> = analysis
        .bindings()
        .map(|binding| if has_zone(binding.kind()) { binding.node().id() } else { NodeId(0) })
        .collect();
    if ready.iter().all(|&node| node == NodeId(0)) {
        return;
    }
    // In `let a = a`, the zone goes on to the end of the value.
    let mut bindings = analysis.bindings().peekable();
    let mut simple: Vec<_> =
        tree.of_kind(Kind::VariableDeclarator).map(|declarator| (declarator.first_id(), declarator.id())).collect();
    // They are nearly in order, which the stable sort makes use of.
    simple.sort();
    for (name, end) in simple {
        while bindings.next_if(|binding| binding.node().id() < name).is_some() {}
        let is_whole = |field| matches!(field, Field::Id | Field::Pattern);
        if let Some(binding) = bindings.next_if(|binding| {
            binding.node().id() == name && has_zone(binding.kind()) && is_whole(binding.node().field())
        }) {
            ready[binding.index()] = end;
        }
    }

    // What stands in these runs later, or may.
    let deferred = const {
        kinds!(ast::FunctionDeclaration, ast::FunctionExpression, ast::ArrowFunctionExpression, ast::PropertyDefinition)
            .union(kinds!(ast::Decorator, ast::WithStatement, ast::ModuleDeclaration))
    };
    let mut later: Vec<_> = tree.of_kinds(deferred).collect();
    let mut around = Vec::new();
    for read in analysis.references().rev() {
        let Some(binding) = read.binding().filter(|binding| read.node().id() < ready[binding.index()]) else {
            continue;
        };
        let node = read.node();
        while let Some(function) = later.pop_if(|function| function.id() > node.id()) {
            around.push(function);
        }
        while around.pop_if(|function| !function.contains(node)).is_some() {}
        let runs_at_once = around.last().is_none_or(|function| function.contains(binding.node()));
        let is_read = matches!(read.role(), Role::Read | Role::Update) && node.flags() & EXPORTED == 0;
        if runs_at_once && is_read && binding.node().flags() & AMBIENT == 0 && !binding.scope().is_dynamic() {
            let message = format!("`{}` is read before it is initialised", binding.name());
            warnings.push(
                Diagnostic::new(Code::DeadZone, read.span(), message).with_label(binding.span(), "declared here"),
            );
        }
    }
}
