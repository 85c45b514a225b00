//! What is particular to Rust in renaming a local.

use std::cell::OnceCell;
use std::collections::HashSet;

use plaice_scope::{Binding, RenameRules, Spelling};
use plaice_syntax::{Diagnostic, Edits, NodeId, Span};

use crate::lint::Surroundings;
use crate::scopes::is_capitalized;
use crate::{Analysis, BindingKind, Edition, Field, Kind, Node, Parser, Rust};

pub struct Rules<'a> {
    analysis: &'a Analysis<'a>,
    edition: Edition,
    around: Surroundings<'a>,
    /// The bindings that shadow another only under some `cfg`.
    twins: OnceCell<HashSet<NodeId>>,
}

impl<'a> RenameRules<'a, Rust> for Rules<'a> {
    fn of(analysis: &'a Analysis<'a>, &edition: &Edition) -> Self {
        Self { analysis, edition, around: Surroundings::of(analysis), twins: OnceCell::new() }
    }

    fn check_name(&self, name: &str) -> Result<(), &'static str> {
        let mut is_identifier = false;
        Parser::new().tokenize(name, self.edition, |token| {
            is_identifier = token.kind == "Identifier" && token.span == Span::from(0..name.len());
        });
        match is_identifier {
            false => Err("it is a keyword, or no name"),
            true if is_capitalized(name) => Err("in a pattern, a capitalised name may mean a constant"),
            true => Ok(()),
        }
    }

    fn check_binding(&self, binding: Binding<'a, Rust>) -> Result<(), Diagnostic> {
        let (node, around) = (binding.node(), &self.around);
        let twins = self.twins.get_or_init(|| {
            self.analysis.bindings().filter_map(|earlier| around.later_twin(earlier)).map(Node::id).collect()
        });
        let twin = around.later_twin(binding).or(twins.contains(&node.id()).then_some(node));
        let (place, reason) = match (twin, around.include_in_reach(binding)) {
            _ if binding.kind() == BindingKind::SelfParameter => (node, "`self` makes its function a method"),
            _ if around.is_seen_by_attribute(binding) => (node, "an attribute macro around this may use its name"),
            _ if around.may_be_constant(node) => (node, "this may be a constant from another file"),
            (Some(twin), _) => (twin, "this shadows a local of the same name only if `cfg` or a macro keeps it"),
            (_, Some(call)) => (call, "this macro may use the local without naming it"),
            (None, None) => return Ok(()),
        };
        Err(Diagnostic::unsafe_edit(place.span(), reason))
    }

    fn is_in_unknown_macro(&self, binding: Binding<'a, Rust>) -> bool {
        self.around.is_in_macro(binding.node())
    }

    fn spell(&self, node: Node<'a>, name: &str, edits: &mut Edits) -> Result<Spelling, Diagnostic> {
        // `S { x }`, `S { box ref mut x }`
        let is_part = |outer: &Node<'a>| matches!(outer.kind(), Kind::BindingPattern | Kind::BoxPattern);
        let whole = node.ancestors().take_while(is_part).last().unwrap_or(node);
        let field = whole.parent().filter(|field| matches!(field.kind(), Kind::FieldValue | Kind::FieldPattern));
        if field.is_some_and(|field| field.child(Field::Name).is_none()) {
            edits.insert(whole.span().start, format!("{}: ", node.text()));
        }
        let name = if node.field() == Field::Captures { name.trim_start_matches("r#") } else { name };
        Ok(Spelling::new(node.span(), "", name, ""))
    }
}
