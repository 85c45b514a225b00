//! Warnings about locals.

mod dead_zone;
mod directives;
mod unused;

pub(crate) use directives::Directives;
use plaice_scope::Role;
use plaice_syntax::{Code, Diagnostic};

use crate::{Analysis, BindingKind};

pub(crate) fn check(analysis: &Analysis<'_>, warnings: &mut Vec<Diagnostic>) {
    unused::check(analysis, warnings);
    assignments_to_constants(analysis, warnings);
    dead_zone::check(analysis, warnings);
}

fn assignments_to_constants(analysis: &Analysis<'_>, warnings: &mut Vec<Diagnostic>) {
    for write in analysis.references().filter(|reference| matches!(reference.role(), Role::Write | Role::Update)) {
        let Some(binding) = write.binding() else { continue };
        let what = match binding.kind() {
            BindingKind::Const | BindingKind::Using => "a constant",
            BindingKind::Import => "an import",
            _ => continue,
        };
        // Under `with` the name may be a property's, and in TypeScript a variable may share it with an imported type.
        let is_certain = !binding.scope().is_dynamic()
            && (binding.kind() != BindingKind::Import
                || binding.references().take(8).all(|other| other.role() != Role::Declare));
        if is_certain {
            let message = format!("`{}` is {what}, and cannot be assigned to", binding.name());
            warnings.push(
                Diagnostic::new(Code::ConstAssignment, write.span(), message)
                    .with_label(binding.span(), "declared here"),
            );
        }
    }
}
