//! Inlining upper-case names that are given a primitive once, before any read.

mod timing;
mod values;

use foldhash::{HashMap, HashSet};

use plaice_js::{Analysis, BindingKind, Field, JavaScript, Kind, Node, ScopeKind, ast, shorthand_key};
use plaice_scope::Role;
use plaice_syntax::{Edits, Enclosing, NodeId, Span, kinds};

use self::timing::Timing;
use self::values::Value;
use crate::nodes::{
    close_previous, is_deleted, named_member, plain_assignment, remove_statement, statement_of, with_export,
};

type Binding<'a> = plaice_scope::Binding<'a, JavaScript>;

/// A constant is left alone if its copies would add more bytes.
const MAX_GROWTH: usize = 1 << 16;

fn is_upper_case(name: &str) -> bool {
    name.chars().any(char::is_uppercase) && !name.chars().any(char::is_lowercase)
}

/// A variable that is given a value in one place.
struct Candidate<'a> {
    binding: Binding<'a>,
    declarator: Node<'a>,
    /// The declarator, or else a statement that is the assignment.
    definition: Node<'a>,
    value: Node<'a>,
}

impl<'a> Candidate<'a> {
    fn of(binding: Binding<'a>, catches: &Enclosing<'a, JavaScript>) -> Option<Self> {
        let is_variable = matches!(binding.kind(), BindingKind::Var | BindingKind::Let | BindingKind::Const);
        if !is_variable || !is_upper_case(binding.node().text()) || binding.scope().is_dynamic() {
            return None;
        }
        let declarator = binding.node().parent().filter(|parent| parent.kind() == Kind::VariableDeclarator)?;
        let list = with_export(declarator.parent()?);
        let list = list.parent().filter(|_| list.field() == Field::Statements)?;
        let mut changes = binding.references().filter(|found| found.role() != Role::Read).map(|found| found.node());
        let (definition, value) = match (declarator.child(Field::Init), changes.next(), changes.next()) {
            (Some(value), None, _) => (declarator, value),
            (None, Some(target), None) if target.id() > declarator.id() => {
                let assignment = plain_assignment(target)?;
                (statement_of(*assignment).filter(|statement| statement.parent() == Some(list))?, *assignment.right())
            }
            _ => return None,
        };
        // In `catch (A) { var A = 1 }`, the value goes to the parameter.
        let is_caught =
            |catch: Node<'a>| catch.child(Field::Param).is_some_and(|name| name.text() == binding.node().text());
        (binding.kind() != BindingKind::Var || !catches.around(list).any(is_caught)).then_some(Self {
            binding,
            declarator,
            definition,
            value,
        })
    }

    fn reads(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.binding.references().filter(|found| found.role() == Role::Read).map(|found| found.node())
    }
}

pub fn edits(analysis: &Analysis<'_>) -> Edits {
    let catches = Enclosing::of(analysis.tree(), const { kinds!(ast::CatchClause) });
    let mut candidates: Vec<_> = analysis.bindings().filter_map(|binding| Candidate::of(binding, &catches)).collect();
    candidates.sort_by_key(|candidate| candidate.definition.id());
    let globals = properties_of_the_global_object(analysis);
    let (mut values, mut timing) = (HashMap::default(), Timing::new(analysis));
    let (mut edits, mut removed) = (Edits::default(), HashSet::default());
    for candidate @ &Candidate { binding, declarator, definition, value } in &candidates {
        let Some(value) = Value::of(value, analysis, &values) else { continue };
        let is_global = binding.kind() == BindingKind::Var && binding.scope().kind() == ScopeKind::Program;
        let needs_name = |read: Node<'_>| read.kind() == Kind::JsxIdentifier || is_deleted(read);
        if (is_global && globals.contains(binding.node().text()))
            || value.text.len().saturating_sub(32) * binding.references().len() > MAX_GROWTH
            || candidate.reads().any(|read| needs_name(read) || !timing.comes_after(read, definition))
        {
            continue;
        }
        let is_exported = |node: Node<'_>| node.parent().is_some_and(|parent| parent.kind() == Kind::ExportSpecifier);
        if declarator.parent().is_some_and(|statement| statement.field() == Field::Statements)
            && !candidate.reads().any(is_exported)
        {
            removed.extend([declarator.id(), definition.id()]);
        }
        candidate.reads().filter(|&read| !is_exported(read)).for_each(|read| substitute(read, &value, &mut edits));
        values.insert(binding.index(), value);
    }
    remove(analysis, removed, &mut edits);
    edits
}

/// The names in `globalThis.A` and its like, by which a script's `var`s can be reached.
fn properties_of_the_global_object<'a>(analysis: &'a Analysis<'a>) -> HashSet<&'a str> {
    let members = analysis.tree().of_kind(Kind::MemberExpression).filter_map(named_member);
    let is_global = |object: Node<'_>| matches!(object.text(), "this" | "globalThis" | "window" | "self" | "global");
    members.filter(|&(object, name)| is_global(object) && is_upper_case(name)).map(|(_, name)| name).collect()
}

fn substitute(read: Node<'_>, value: &Value, edits: &mut Edits) {
    let text = value.in_place_of(read);
    let mut starting_here = read.ancestors().take_while(|outer| outer.span().start == read.span().start);
    if text.starts_with(['(', '`', '-', '+', '.'])
        && let Some(statement) = starting_here.find(|outer| outer.field() == Field::Statements)
    {
        close_previous(statement, |_| true, edits);
    }
    edits.replace(read.span(), shorthand_key(read).unwrap_or_default() + &text);
}

/// Removes declarators and statements, and each declaration that has no declarator left.
fn remove(analysis: &Analysis<'_>, mut removed: HashSet<NodeId>, edits: &mut Edits) {
    let nodes = removed.iter().map(|&id| analysis.tree().node(id));
    let mut statements: Vec<_> =
        nodes.filter_map(|node| if node.is::<ast::Statement>() { Some(node) } else { node.parent() }).collect();
    statements.sort_by_key(|statement| statement.id());
    statements.dedup();
    for statement in statements {
        let declarators: Vec<_> = statement.children_in(Field::Declarations).collect();
        let Some(last_kept) = declarators.iter().rposition(|declarator| !removed.contains(&declarator.id())) else {
            remove_statement(statement, |previous| !removed.contains(&previous.id()), edits);
            removed.insert(statement.id());
            continue;
        };
        for [gone, next] in declarators[..=last_kept].array_windows().filter(|[it, _]| removed.contains(&it.id())) {
            edits.remove(Span::new(gone.span().start, next.span().start));
        }
        edits.remove(Span::new(declarators[last_kept].span().end, declarators[declarators.len() - 1].span().end));
    }
}
