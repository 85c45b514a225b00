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
    let names: Vec<_> = analysis.bindings().map(|binding| (binding.node().id(), has_zone(binding.kind()))).collect();
    if !names.iter().any(|&(_, has_zone)| has_zone) {
        return;
    }
    let mut ready: Vec<_> = names.iter().map(|&(name, has_zone)| if has_zone { name } else { NodeId(0) }).collect();
    // In `let a = a`, the zone goes on to the end of the value.
    let mut passed = 0;
    for declarator in tree.of_kind(Kind::VariableDeclarator) {
        let (name, end) = (declarator.first_id(), declarator.id());
        passed += names[passed..].iter().take_while(|other| other.0 < end).count();
        // Unless its value declares something, its name is the last that has been passed.
        let last = passed.checked_sub(1).filter(|&last| names[last].0 == name);
        if let Some(index) = last.or_else(|| names[..passed].binary_search_by_key(&name, |other| other.0).ok())
            && names[index].1
            && matches!(tree.node(name).field(), Field::Id | Field::Pattern)
        {
            ready[index] = end;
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
