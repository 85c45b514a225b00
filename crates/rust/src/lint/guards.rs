//! A guard counts as a use of each binding of its arm that is a reference, even one that it does not name.

use plaice_scope::Binding;

use super::last_step;
use crate::scopes::is_capitalized;
use crate::{Analysis, BindingKind, Field, Kind, Node, Rust, ast};

/// Whether a binding is in an arm with a guard, and is not certain to hold its value itself. With no types, that is
/// certain only at the top of the pattern, or one level down in a value that is plainly no reference.
pub(super) fn may_borrow(analysis: &Analysis<'_>, binding: Binding<'_, Rust>) -> bool {
    let Some(arm) = binding.scope().node().cast::<ast::MatchArm>() else { return false };
    if binding.kind() != BindingKind::Arm || arm.guard().is_none() {
        return false;
    }
    let mut levels = 0;
    for outer in binding.node().ancestors().take_while(|&outer| outer != *arm) {
        match outer.kind() {
            Kind::BindingPattern if outer.cast().is_some_and(ast::BindingPattern::is_ref) => return true,
            Kind::TuplePattern | Kind::TupleStructPattern | Kind::StructPattern | Kind::SlicePattern => levels += 1,
            _ => {}
        }
        if levels > 1 {
            return true;
        }
    }
    let scrutinee = arm.parent().and_then(|owner| match owner.kind() {
        // It is the first child. Climbing to it is quicker than passing any number of arms.
        Kind::Match => {
            let first = analysis.tree().node(owner.first_id());
            std::iter::once(first).chain(first.ancestors()).take(8).find(|node| node.parent() == Some(owner))
        }
        _ => owner.children_in(Field::Arguments).next(),
    });
    levels == 1 && !scrutinee.is_some_and(|value| is_constructed(value) || is_owned_local(analysis, value))
}

fn is_constructed(value: Node<'_>) -> bool {
    matches!(value.kind(), Kind::Tuple | Kind::Array | Kind::StructLiteral)
        || value.cast::<ast::Call>().is_some_and(|call| is_capitalized(last_step(*call.callee())))
}

/// Whether a value is a local that is declared alone, with a type or a value that is no reference.
fn is_owned_local(analysis: &Analysis<'_>, value: Node<'_>) -> bool {
    let declaration = analysis.binding_of(value).and_then(|local| local.node().parent());
    declaration.filter(|declaration| matches!(declaration.kind(), Kind::Let | Kind::Parameter)).is_some_and(
        |declaration| match declaration.child(Field::Ty) {
            Some(ty) => matches!(ty.kind(), Kind::Path | Kind::TypeName | Kind::TupleType | Kind::ArrayType),
            None => declaration.child(Field::Value).is_some_and(is_constructed),
        },
    )
}
