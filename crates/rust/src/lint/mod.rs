//! `unused-local`, which warns only where rustc's `unused_variables` would.

mod attributes;
mod context;
mod guards;
mod reachability;
mod surroundings;

use attributes::Level;
pub use attributes::allows_unused;
use plaice_scope::{Binding, Role};
use plaice_syntax::Diagnostic;
use reachability::Reachability;
pub(crate) use surroundings::Surroundings;

use crate::{Analysis, BindingKind, Field, Node, Rust};

pub(crate) fn unused_locals<'a>(analysis: &'a Analysis<'a>, warnings: &mut Vec<Diagnostic>) {
    let around = Surroundings::of(analysis);
    let unread = analysis.unread_bindings();
    let mut candidates =
        unread.filter(|&binding| !is_exempt(binding) && !around.is_in_macro(binding.node())).peekable();
    if candidates.peek().is_none() {
        return;
    }
    let mut reachability = Reachability::of(analysis.tree());
    let is_unused = |&binding: &Binding<'a, Rust>| {
        let here = around.context(binding.node());
        let is_allowed =
            here.level != Level::Warn || (here.spares_parameters && binding.kind() == BindingKind::Parameter);
        // A closure that assigns to a local borrows it, and that is a use.
        let is_captured = || {
            let mut writes = binding.references().filter(|used| used.role() == Role::Write);
            writes.any(|used| around.context(used.node()).closure != here.closure)
        };
        !(is_allowed
            || !reachability.reaches(binding.node())
            || guards::may_borrow(analysis, binding)
            || is_captured()
            || around.later_twin(binding).is_some()
            || around.include_in_reach(binding).is_some()
            || around.may_be_constant(binding.node()))
    };
    warnings.extend(candidates.filter(is_unused).map(Binding::unused_warning));
}

/// `self`, `_name`, and the parameters of a function with no body.
fn is_exempt(binding: Binding<'_, Rust>) -> bool {
    let lacks_body =
        |function: Node<'_>| function.children_reversed().next().is_none_or(|last| last.field() != Field::Body);
    binding.kind() == BindingKind::SelfParameter
        || binding.name().starts_with('_')
        || (binding.kind() == BindingKind::Parameter && lacks_body(binding.scope().node()))
}

/// The last name of a path.
fn last_step(path: Node<'_>) -> &str {
    path.child(Field::Segments).unwrap_or(path).text()
}
