//! Finding a constructor, and all that the file does with its prototype.

use foldhash::HashSet;

use plaice_js::{Analysis, Field, Kind, Node, ast};
use plaice_scope::Role;
use plaice_syntax::{Diagnostic, quoted};

use crate::Refusal;
use crate::nodes::{
    arguments_of, bare, is_accessor, key_name, member_of, named_member, plain_assignment, statement_of, with_export,
};

/// A member that is put on the prototype beside the constructor.
#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub name: &'a str,
    pub value: Node<'a>,
    /// Its statement, or its property in an object.
    pub whole: Node<'a>,
    /// Where what follows that property starts.
    pub until: Option<u32>,
}

pub struct Prototype<'a> {
    pub constructor: Node<'a>,
    pub definitions: Vec<Definition<'a>>,
    /// The members that must stay properties.
    pub pinned: HashSet<&'a str>,
}

/// The function that a name is declared as, and the statement of that.
fn function_named(name: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let parent = name.parent().filter(|_| name.field() == Field::Id)?;
    match parent.kind() {
        Kind::FunctionDeclaration => Some((parent, parent)),
        _ => Some((bare(parent.child(Field::Init)?), parent.parent()?))
            .filter(|(value, _)| value.kind() == Kind::FunctionExpression),
    }
}

impl<'a> Prototype<'a> {
    pub fn of(analysis: &'a Analysis<'a>, name: &str) -> Result<Self, Refusal> {
        let named = analysis.bindings().filter(|binding| binding.name() == name);
        let mut constructors = named.filter_map(|binding| Some((binding, function_named(binding.node())?)));
        let Some((binding, (constructor, statement))) = constructors.next() else {
            return Err(Refusal::Option(format!("no constructor function is named {}", quoted(name))));
        };
        if let Some((other, _)) = constructors.next() {
            return Err(Diagnostic::unsafe_edit(other.span(), "this is a second function of that name").into());
        }
        let mut prototype = Self { constructor, definitions: Vec::new(), pinned: HashSet::default() };
        let mut pending = Vec::new();
        let own_name =
            constructor.child(Field::Id).and_then(|id| analysis.binding_of(id)).filter(|&own| own != binding);
        let inheritances = arguments_of(analysis.tree(), &["inherit", "xtend", "setPrototypeOf"]);
        let bases: HashSet<_> = inheritances.flat_map(|arguments| arguments.skip(1)).map(Node::id).collect();
        for found in binding.references().chain(own_name.into_iter().flat_map(|own| own.references())) {
            let node = found.node();
            let reason = match member_of(node) {
                _ if found.role() != Role::Read => "the constructor's name is given another value here",
                Some((member, "prototype")) => {
                    pending.push(member);
                    continue;
                }
                Some((_, "call" | "apply")) => "the constructor is run on another object here",
                _ if bases.contains(&node.id()) || node.field() == Field::SuperClass => {
                    "a closure's methods could not be overridden by this subclass"
                }
                _ => continue,
            };
            return Err(Diagnostic::unsafe_edit(node.span(), reason).into());
        }
        let list = with_export(statement).parent();
        while let Some(node) = pending.pop() {
            let followed = prototype.follow(node, list, analysis, &mut pending);
            followed.ok_or_else(|| {
                Diagnostic::unsafe_edit(node.span(), "it is not known what this does with the prototype")
            })?;
        }
        prototype.definitions.sort_by_key(|definition| definition.whole.id());
        Ok(prototype)
    }

    /// Takes in one use of an expression that is the prototype. Those that it makes so too are added to `pending`.
    fn follow(
        &mut self,
        node: Node<'a>,
        list: Option<Node<'a>>,
        analysis: &'a Analysis<'a>,
        pending: &mut Vec<Node<'a>>,
    ) -> Option<()> {
        let parent = node.parent()?;
        if let Some((member, name)) = member_of(node) {
            let assignment = plain_assignment(member).filter(|_| member.field() == Field::Left);
            match assignment.and_then(|found| Some((*found.right(), statement_of(*found)?))) {
                Some((value, whole)) if whole.parent() == list => {
                    self.definitions.push(Definition { name, value: bare(value), whole, until: None })
                }
                _ => _ = self.pinned.insert(name),
            }
            return Some(());
        }
        match (parent.kind(), node.field()) {
            (Kind::ExpressionStatement | Kind::BinaryExpression, _) => {}
            (Kind::ParenthesizedExpression, _) => pending.push(parent),
            (Kind::AssignmentExpression, Field::Left) => {
                let value = bare(*plain_assignment(node)?.right());
                let is_beside = parent
                    .ancestors()
                    .find(|outer| outer.is::<ast::Statement>())
                    .is_some_and(|outer| outer.parent() == list);
                match value.kind() {
                    Kind::ObjectExpression if is_beside => self.add_properties(value)?,
                    // It inherits.
                    Kind::CallExpression | Kind::NewExpression => {}
                    _ => return None,
                }
                pending.push(parent);
            }
            (Kind::VariableDeclarator, _) => {
                let alias = analysis.binding_of(parent.child(Field::Id)?)?;
                alias
                    .references()
                    .all(|found| found.role() == Role::Read)
                    .then(|| pending.extend(alias.references().map(|found| found.node())))?;
            }
            (Kind::CallExpression, Field::Arguments) => {
                let mut arguments = parent.children_in(Field::Arguments);
                let (first, second) = (arguments.next()?, arguments.next()?);
                let literal = |node: Node<'a>| {
                    analysis
                        .binding_of(node)
                        .and_then(|named| named.node().parent()?.child(Field::Init))
                        .unwrap_or(node)
                };
                match (named_member(parent.child(Field::Callee)?)?.1, literal(second).kind()) {
                    _ if first != node => return None,
                    ("setPrototypeOf", _) => {}
                    ("defineProperty", Kind::StringLiteral) => {
                        _ = self.pinned.insert(literal(second).text().trim_matches(['"', '\'']))
                    }
                    ("defineProperty", _) if second.text().starts_with("Symbol.") => {}
                    ("defineProperties", Kind::ObjectExpression) => {
                        self.pinned.extend(literal(second).children().filter_map(key_name))
                    }
                    ("assign", _)
                        if second.kind() == Kind::ObjectExpression
                            && arguments.next().is_none()
                            && statement_of(parent)?.parent() == list =>
                    {
                        self.add_properties(second)?;
                    }
                    _ => return None,
                }
            }
            (Kind::MemberExpression, Field::Object) if parent.child(Field::Property)?.text().starts_with("Symbol.") => {
            }
            _ => return None,
        }
        Some(())
    }

    fn add_properties(&mut self, object: Node<'a>) -> Option<()> {
        let mut until = object.span().end - 1;
        for whole in object.children_reversed() {
            let (value, end) = (bare(whole.child(Field::Value)?), std::mem::replace(&mut until, whole.span().start));
            match key_name(whole) {
                Some(name) if is_accessor(whole) => _ = self.pinned.insert(name),
                Some(name) => self.definitions.push(Definition { name, value, whole, until: Some(end) }),
                None => {}
            }
        }
        Some(())
    }
}
