//! The named values of a function, with their uses.

use plaice_syntax::Groups;
use plaice_syntax::Span;

use crate::{Function, ValueKind};

/// A parameter, a local, a slot or a temporary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding<'f> {
    /// Its name, without the `%`.
    pub name: &'f str,
    /// `parameter`, `local`, `slot` or `temporary`.
    pub kind: &'static str,
    /// Where it is declared or defined.
    pub span: Span,
    /// All other mentions, in order.
    pub references: Vec<Mention>,
}

/// A use of a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    /// Where it is.
    pub span: Span,
    /// Whether it assigns to a local.
    pub is_write: bool,
}

impl Function<'_> {
    /// Its bindings, in the order of the source.
    pub fn bindings(&self) -> Vec<Binding<'_>> {
        let mut is_parameter = vec![false; self.values.len()];
        self.layout
            .iter()
            .flat_map(|&block| self.parameters(block))
            .for_each(|parameter| is_parameter[parameter.value.index()] = true);
        let reads = self.operands.iter().filter(|operand| operand.span != self.values[operand.value].span);
        let writes = self
            .instructions
            .iter()
            .filter_map(|instruction| Some((self.local_assigned_by(instruction)?, instruction.span, true)));
        let all = reads.map(|operand| (operand.value, operand.span, false)).chain(writes);
        let mut mentions = Groups::default();
        mentions
            .fill(self.values.len(), all.map(|(value, span, is_write)| (value.index(), Mention { span, is_write })));

        let bindings = self.values().filter_map(|(value, data)| {
            let kind = match data.kind {
                ValueKind::Temporary if is_parameter[value.index()] => "parameter",
                ValueKind::Temporary => "temporary",
                ValueKind::Local => "local",
                ValueKind::Slot(..) => "slot",
                ValueKind::Constant(_) | ValueKind::Address(_) => return None,
            };
            let mut references = mentions.get(value.index()).to_vec();
            references.sort();
            Some(Binding { name: &data.name, kind, span: data.span, references })
        });
        let mut bindings: Vec<_> = bindings.collect();
        bindings.sort_by_key(|binding| binding.span);
        bindings
    }
}
