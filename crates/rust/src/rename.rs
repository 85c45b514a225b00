//! What is particular to Rust in renaming a local.

use foldhash::{HashMap, HashSet};
use std::cell::OnceCell;

use plaice_scope::{Binding, RenameRules, Spelling};
use plaice_syntax::{Diagnostic, Edits, NodeId, Span};

use crate::lint::Surroundings;
use crate::literal::format_captures;
use crate::scopes::is_capitalized;
use crate::{Analysis, BindingKind, Edition, Field, Kind, Node, Parser, Rust, ast};

pub struct Rules<'a> {
    analysis: &'a Analysis<'a>,
    edition: Edition,
    around: Surroundings<'a>,
    /// The bindings that shadow another only under some `cfg`.
    twins: OnceCell<HashSet<NodeId>>,
    escaped: HashMap<String, Node<'a>>,
}

/// The names that format strings capture but spell with escapes, as in `"{\x77}"`. Those have no references.
fn escaped_captures<'a>(analysis: &'a Analysis<'a>) -> HashMap<String, Node<'a>> {
    let tree = analysis.tree();
    let known = tree.all::<ast::FormatString>().map(|string| (*string, string.value()));
    let possible = tree.all::<ast::StringLiteral>().filter(|string| string.field() == Field::Tokens);
    let mut escaped = HashMap::default();
    for (node, value) in known.chain(possible.map(|string| (*string, string.value()))) {
        let (written, plain) = (node.text(), format!("{:?}", value.unwrap_or_default()));
        let mut missing = HashMap::<&str, i32>::default();
        format_captures(&plain, |name| *missing.entry(&plain[name]).or_default() += 1);
        format_captures(written, |name| *missing.entry(&written[name]).or_default() -= 1);
        escaped.extend(missing.into_iter().filter(|&(_, count)| count > 0).map(|(name, _)| (name.into(), node)));
    }
    escaped
}

impl<'a> RenameRules<'a, Rust> for Rules<'a> {
    fn of(analysis: &'a Analysis<'a>, &edition: &Edition) -> Self {
        let (around, escaped) = (Surroundings::of(analysis), escaped_captures(analysis));
        Self { analysis, edition, around, twins: OnceCell::new(), escaped }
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
        if let Some(string) = self.escaped.get(&*binding.name()) {
            return Err(Diagnostic::unsafe_edit(string.span(), "this format string spells the name with an escape"));
        }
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
