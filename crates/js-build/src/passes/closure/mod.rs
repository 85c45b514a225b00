//! Turning the members of a constructor and its prototype into variables and functions of a closure.
//!
//! ```text
//! function P() {
//!   var $this = this, $at;
//!   const $next = function () { return $at++; };
//!   Object.defineProperties(this, { at: { get: () => $at, … }, next: { value: $next, … } });
//!   return (function (text) { $at = 0; }).apply(this, arguments);
//! }
//! ```
//!
//! Every member can still be reached through the instance. So one that cannot be moved safely is just left where it is.

mod prototype;

use foldhash::HashSet;

use plaice_js::{Analysis, Field, Kind, Node, Operator, ast};
use plaice_syntax::{Diagnostic, Edits, Span, quoted};

use self::prototype::{Definition, Prototype};
use crate::Refusal;
use crate::nodes::{
    arguments_of, binds_this, descendants_outside, first_argument_of, fresh_prefix, is_deleted, is_target, member_of,
    named_member, remove_statement,
};

/// How the file uses members, whichever object they are of.
#[derive(Default)]
struct Uses<'a> {
    /// Whether an object has one of these as its own matters.
    probed: HashSet<&'a str>,
    /// These are assigned to, or are read without being called on their object.
    handled: HashSet<&'a str>,
}

impl<'a> Uses<'a> {
    fn of(analysis: &'a Analysis<'a>, definitions: &[Definition<'a>]) -> Self {
        let (mut uses, defined) =
            (Self::default(), definitions.iter().map(|found| found.whole.id()).collect::<HashSet<_>>());
        for (member, (_, name)) in
            analysis.tree().of_kind(Kind::MemberExpression).filter_map(|node| Some((node, named_member(node)?)))
        {
            let is_definition = member.field() == Field::Left
                && member.ancestors().nth(1).is_some_and(|outer| defined.contains(&outer.id()));
            let receiver = member_of(member).filter(|(_, name)| matches!(*name, "call" | "apply" | "bind"));
            let receiver = receiver.and_then(|(callee, _)| callee.parent()?.children_in(Field::Arguments).next());
            if is_deleted(member) {
                uses.probed.insert(name);
            } else if member.field() != Field::Callee
                && !is_definition
                && receiver.is_none_or(|first| first.kind() != Kind::ThisExpression)
            {
                uses.handled.insert(name);
            }
        }
        let tree = analysis.tree();
        let searches = tree.all::<ast::BinaryExpression>().filter(|binary| binary.operator() == Operator::In);
        let operands = searches.flat_map(|search| search.children_reversed());
        let strings =
            operands.chain(arguments_of(tree, &["hasOwn"]).flatten()).filter(|node| node.kind() == Kind::StringLiteral);
        uses.probed.extend(strings.map(|string| string.text().trim_matches(['"', '\''])));
        uses
    }
}

/// The `this`s of a function, in order.
fn own_this(function: Node<'_>) -> Vec<Node<'_>> {
    let mut all: Vec<_> =
        descendants_outside(function, binds_this).filter(|node| node.kind() == Kind::ThisExpression).collect();
    all.reverse();
    all
}

fn has_own(function: Node<'_>, kind: Kind) -> Option<Node<'_>> {
    descendants_outside(function, binds_this).find(|node| node.kind() == kind && !node.text().starts_with("import"))
}

fn is_variable_name(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_alphanumeric() || "_$".contains(c))
        && !matches!(name, "this" | "__proto__" | "constructor")
}

pub fn edits(analysis: &Analysis<'_>, name: &str) -> Result<Edits, Refusal> {
    let Prototype { constructor, definitions, mut pinned } = Prototype::of(analysis, name)?;
    if let Some(target) = has_own(constructor, Kind::MetaProperty) {
        return Err(Diagnostic::unsafe_edit(
            target.span(),
            "the constructor's body is called without `new` in a closure",
        )
        .into());
    }
    let (uses, mut defined) = (Uses::of(analysis, &definitions), HashSet::default());
    pinned.extend(definitions.iter().map(|found| found.name).filter(|name| !defined.insert(*name)));
    let is_free = |name: &str| is_variable_name(name) && !pinned.contains(name) && !uses.probed.contains(name);
    let (functions, data): (Vec<_>, Vec<_>) =
        definitions.iter().copied().partition(|found| found.value.kind() == Kind::FunctionExpression);
    let can_move = |found: &Definition<'_>| {
        is_free(found.name) && !uses.handled.contains(found.name) && has_own(found.value, Kind::Super).is_none()
    };
    let methods: Vec<_> = functions.iter().copied().filter(can_move).collect();

    let this: Vec<_> =
        [constructor].into_iter().chain(methods.iter().map(|method| method.value)).flat_map(own_this).collect();
    this.iter().try_for_each(|&node| check_not_redefined(node))?;
    let assigned = this.iter().filter_map(|&node| member_of(node)).filter(|&(member, _)| is_target(member));
    let mut names: HashSet<_> = functions.iter().map(|found| found.name).collect();
    // Each field, and whether it is the instance's own.
    let fields = assigned.map(|(_, name)| (name, true)).chain(data.iter().map(|found| (found.name, false)));
    let fields: Vec<_> = fields.filter(|&(name, _)| is_free(name) && names.insert(name)).collect();

    let (prefix, mut edits) = (fresh_prefix(analysis), Edits::default());
    let method_names: HashSet<_> = methods.iter().map(|method| method.name).collect();
    let field_names: HashSet<_> = fields.iter().map(|&(name, _)| name).collect();
    for node in this {
        // A function in a field is called on the instance.
        let is_variable = |&(member, name): &(Node<'_>, &str)| match member.field() {
            Field::Callee | Field::Tag => method_names.contains(name),
            _ => field_names.contains(name),
        };
        match member_of(node).filter(is_variable) {
            Some((member, name)) => edits.replace(member.span(), format!("{prefix}{name}")),
            None => edits.replace(node.span(), format!("{prefix}this")),
        }
    }
    wrap_constructor(constructor, name, &prefix, &fields, &methods, &mut edits);
    remove_definitions(&methods, &mut edits);
    Ok(edits)
}

/// The instance's accessors must stay as they are.
fn check_not_redefined(this: Node<'_>) -> Result<(), Diagnostic> {
    let call = first_argument_of(this);
    match call.and_then(|call| named_member(call.child(Field::Callee)?)) {
        Some((_, name @ ("defineProperty" | "defineProperties" | "freeze" | "create"))) => Err(
            Diagnostic::unsafe_edit(this.span(), format!("{} would not reach the closure's variables", quoted(name))),
        ),
        _ => Ok(()),
    }
}

fn wrap_constructor(
    constructor: Node<'_>,
    name: &str,
    prefix: &str,
    fields: &[(&str, bool)],
    methods: &[Definition<'_>],
    edits: &mut Edits,
) {
    let at =
        constructor.child(Field::Id).map_or(constructor.span().start + "function".len() as u32, |id| id.span().end);
    let variables: String = fields.iter().map(|(field, _)| format!(", {prefix}{field}")).collect();
    edits.insert(at, format!("() {{\nvar {prefix}this = this{variables};\n"));
    for &Definition { name, value, .. } in methods {
        let function = value.cast::<ast::FunctionExpression>().filter(|_| value.text().starts_with('('));
        let keyword = function.map_or("", |method| match (method.is_async(), method.is_generator()) {
            (false, false) => "function ",
            (false, true) => "function* ",
            (true, false) => "async function ",
            (true, true) => "async function* ",
        });
        edits.insert(at, format!("const {prefix}{name} = {keyword}"));
        edits.copy(at, value.span());
        edits.insert(at, ";\n");
    }
    let mut code = format!(
        "if (this instanceof {name}) {{\nif (Object.getPrototypeOf(this) !== {name}.prototype) \
         throw new TypeError(\"{name} is built as a closure, and cannot be extended\");\n"
    );
    code.extend(fields.iter().map(|(field, _)| format!("{prefix}{field} = this.{field};\n")));
    code += "Object.defineProperties(this, {\n";
    code.extend(fields.iter().map(|(field, is_own)| {
        let variable = format!("{prefix}{field}");
        format!("  {field}: {{ get: () => {variable}, set: (value) => {{ {variable} = value; }}, enumerable: {is_own}, configurable: true }},\n")
    }));
    code.extend(methods.iter().map(|Definition { name, .. }| {
        format!("  {name}: {{ value: {prefix}{name}, writable: true, configurable: true }},\n")
    }));
    edits.insert(at, code + "});\n}\nreturn (function ");
    edits.insert(constructor.span().end, ").apply(this, arguments);\n}");
}

fn remove_definitions(methods: &[Definition<'_>], edits: &mut Edits) {
    let removed: HashSet<_> = methods.iter().map(|method| method.whole.id()).collect();
    for &Definition { whole, until, .. } in methods {
        match until {
            Some(next) => edits.remove(Span::new(whole.span().start, next)),
            None => remove_statement(whole, |previous| !removed.contains(&previous.id()), edits),
        }
    }
}
