//! The state that a parser keeps outside its functions, which two streams must not share.

use std::collections::BTreeMap;

use plaice_js::{Analysis, BindingKind, Field, Kind, Node, Operator, ast};
use plaice_scope::Role;
use plaice_syntax::{Diagnostic, Edits};

use super::calls::{Calls, Reach};
use crate::nodes::{insert_first, is_open, is_target, named_member, whole, with_export};

/// Has the driver give each stream its own copy of the outer variables that are assigned to. An outer object that is changed
/// in place cannot be copied, and is refused.
pub fn register_variables<'a>(
    analysis: &'a Analysis<'a>,
    calls: &Calls<'a>,
    certain: &Reach<'a>,
    possible: &Reach<'a>,
    prefix: &str,
    edits: &mut Edits,
) -> Result<(), Diagnostic> {
    let (surely_run, perhaps_run) =
        (calls.with_callees(&certain.functions, true), calls.with_callees(&possible.functions, false));
    let mut at_top = BTreeMap::<_, Vec<_>>::new();
    for binding in analysis.bindings() {
        let (name, owner) = (binding.node(), calls.owner(binding.node()));
        if !calls.is_loader(owner) {
            continue;
        }
        let mut writes = binding.references().filter(|found| matches!(found.role(), Role::Write | Role::Update));
        if !writes.any(|found| perhaps_run.contains(&calls.owner(found.node()).id())) {
            let mut uses = binding
                .references()
                .map(|found| found.node())
                .filter(|&node| surely_run.contains(&calls.owner(node).id()));
            if let Some(change) = uses.find_map(change_in_place) {
                let reason = "two streams would share this object; make a new one for each parse";
                return Err(Diagnostic::unsafe_edit(change.span(), reason).with_label(name.span(), "declared here"));
            }
            continue;
        }
        let code = format!("{prefix}variables.push([() => {0}, ({prefix}) => {{ {0} = {prefix}; }}]);", name.text());
        let declaration = || name.ancestors().find(|outer| outer.kind() == Kind::VariableDeclaration);
        match (binding.kind() == BindingKind::Let).then(declaration).flatten().map(with_export) {
            Some(statement) if statement.field() == Field::Statements => {
                edits.insert(statement.span().end, format!("{} {code}", if is_open(statement) { ";" } else { "" }));
            }
            _ if matches!(binding.kind(), BindingKind::Var | BindingKind::Parameter) => {
                at_top.entry(owner.id()).or_default().push(code);
            }
            _ => {}
        }
    }
    for (owner, lines) in at_top {
        let owner = analysis.tree().node(owner);
        let body = owner.child(Field::Body).unwrap_or(owner);
        if matches!(body.kind(), Kind::FunctionBody | Kind::Program) {
            insert_first(body, &lines.join(" "), edits);
        }
    }
    Ok(())
}

/// The member by which the object in a variable is changed here, unless that is a cache being filled or a pattern's place.
fn change_in_place(variable: Node<'_>) -> Option<Node<'_>> {
    let members = std::iter::successors(Some(variable), |node| {
        node.parent().filter(|outer| node.field() == Field::Object && outer.kind() == Kind::MemberExpression)
    });
    let member = members.skip(1).last()?;
    let name = named_member(member).map(|(_, name)| name);
    let is_cached = |assignment: ast::AssignmentExpression<'_>| {
        matches!(assignment.operator(), Operator::OrAssign | Operator::CoalesceAssign)
            || whole(*assignment).parent().is_some_and(|outer| outer.kind() == Kind::LogicalExpression)
    };
    let is_changed = match member.field() {
        Field::Callee => matches!(name, Some("push" | "pop" | "shift" | "unshift" | "splice")),
        _ => {
            is_target(member)
                && name != Some("lastIndex")
                && !member.parent().and_then(Node::cast).is_some_and(is_cached)
        }
    };
    is_changed.then_some(member)
}
