//! What is particular to JavaScript and TypeScript in renaming a local.

use plaice_scope::{Binding, RenameRules, Role, Spelling};
use plaice_syntax::{Diagnostic, Edits, Enclosing, Span, kinds};

use crate::grammar::{AMBIENT, COMMONJS, EXPORTED, MODULE};
use crate::lint::Directives;
use crate::{Analysis, BindingKind, Field, Goal, JavaScript, Kind, Node, Operator, Options, ScopeKind, Syntax, ast};

pub struct Rules<'a> {
    /// Whether other scripts can see what its top level declares.
    has_globals: bool,
    /// The file's first JSX, with the comments that say what that is compiled to.
    jsx: Option<(Node<'a>, Directives<'a>)>,
    catches_and_bodies: Enclosing<'a, JavaScript>,
    analysis: &'a Analysis<'a>,
}

/// What Node's wrapper declares.
const COMMONJS_NAMES: [&str; 5] = ["require", "module", "exports", "__filename", "__dirname"];

/// Whether a script uses those without asking if they are there, and so can run only as a CommonJS module.
fn needs_commonjs(analysis: &Analysis<'_>) -> bool {
    let uses = || analysis.free_names().filter(|free| COMMONJS_NAMES.contains(&&*free.name())).map(|free| free.node());
    let is_typeof = |outer: ast::UnaryExpression<'_>| outer.operator() == Operator::Typeof;
    uses().next().is_some() && !uses().any(|node| node.parent().and_then(Node::cast).is_some_and(is_typeof))
}

impl<'a> Rules<'a> {
    /// Why a declaration of a binding must keep its name.
    fn check_declaration(&self, binding: Binding<'a, JavaScript>, node: Node<'a>) -> Option<&'static str> {
        use BindingKind::*;
        let (kind, name) = (binding.kind(), binding.name());
        let is_top = binding.scope().kind() == ScopeKind::Program;
        let is_default = || node.ancestors().nth(1).is_some_and(|outer| outer.kind() == Kind::ExportDefaultDeclaration);
        let mut wrappers = node.ancestors().take(3).filter(|outer| outer.kind() == Kind::Parameter);
        Some(match kind {
            EnumMember => "the member of an enum is a property too",
            Parameter if wrappers.any(|outer| outer.child(Field::Modifiers).is_some()) => {
                "this parameter is a property too"
            }
            TypeParameter if self.may_merge(binding.scope().node()) => {
                "other declarations of this type must agree on the name"
            }
            _ if name == "arguments" => "this name has a meaning of its own",
            Parameter | TypeParameter | Catch => return None,
            _ if node.flags() & EXPORTED != 0 && !is_default() => {
                "this is exported by its name, which other files can see"
            }
            Import => return None,
            _ if node.flags() & AMBIENT != 0 => "this declares something that is defined elsewhere",
            _ if is_top && self.has_globals => "this is a global, which other scripts can see",
            Var | Function if is_top && COMMONJS_NAMES.contains(&&*name) => {
                "in CommonJS, this is a parameter of the module"
            }
            _ => return None,
        })
    }

    /// Whether a class or an interface has other declarations, or is where other files can add some.
    fn may_merge(&self, declaration: Node<'a>) -> bool {
        let id = declaration.child(Field::Id).filter(|_| {
            declaration.kind() == Kind::InterfaceDeclaration || declaration.kind() == Kind::ClassDeclaration
        });
        id.and_then(|id| self.analysis.binding_of(id)).is_some_and(|binding| {
            binding.references().any(|other| other.role() == Role::Declare)
                || binding.node().flags() & AMBIENT != 0
                || (self.has_globals && binding.scope().kind() == ScopeKind::Program)
        })
    }

    /// In `catch (a) { var a = 1 }`, the one name declares a `var` and assigns to the parameter.
    fn var_in_catch(&self, binding: Binding<'a, JavaScript>) -> Option<Node<'a>> {
        let is_twin = |node: &Node<'a>, kind| {
            node.text() == binding.node().text()
                && self.analysis.binding_of(*node).is_some_and(|other| other.kind() == kind)
        };
        if binding.kind() == BindingKind::Catch {
            let mut names = binding.scope().node().all::<ast::BindingIdentifier>().map(|name| *name);
            return names.find(|name| is_twin(name, BindingKind::Var) && self.catch_around(*name).is_some());
        }
        declarations(binding).find(|&node| binding.kind() == BindingKind::Var && self.catch_around(node).is_some())
    }

    /// The `catch` in the same function whose parameter has the name of a `var`.
    fn catch_around(&self, var: Node<'a>) -> Option<Node<'a>> {
        let mut around = self.catches_and_bodies.around(var).take_while(|outer| outer.kind() == Kind::CatchClause);
        around.find(|outer| var.tree().node(outer.first_id()).text() == var.text())
    }
}

fn declarations<'a>(binding: Binding<'a, JavaScript>) -> impl Iterator<Item = Node<'a>> {
    let later = binding.references().filter(|other| other.role() == Role::Declare);
    [binding.node()].into_iter().chain(later.map(|other| other.node()))
}

/// The `.name` after a use of a function or a class, which gets its name from its binding.
fn read_of_name<'a>(binding: Binding<'a, JavaScript>) -> Option<Node<'a>> {
    let value = binding.node().parent().and_then(|declarator| declarator.child(Field::Init)).map(Node::kind);
    let is_named = matches!(binding.kind(), BindingKind::Function | BindingKind::Class)
        || matches!(value, Some(Kind::FunctionExpression | Kind::ArrowFunctionExpression | Kind::ClassExpression));
    let mut members = binding.references().filter(|_| is_named).filter_map(|found| found.node().parent()?.cast());
    members
        .find(|member: &ast::MemberExpression<'a>| {
            member.property().kind() == Kind::Name && member.property().text() == "name"
        })
        .map(|member| *member)
}

impl<'a> RenameRules<'a, JavaScript> for Rules<'a> {
    fn of(analysis: &'a Analysis<'a>, options: &Options) -> Self {
        let tree = analysis.tree();
        let is_script = tree.root().flags() & (MODULE | COMMONJS) == 0;
        let has_globals = is_script && (options.goal == Goal::Script || !needs_commonjs(analysis));
        let jsx = tree.of_kind(Kind::JsxOpeningElement).next().map(|tag| (tag, Directives::of(tree)));
        let catches_and_bodies = Enclosing::of(tree, const { kinds!(ast::CatchClause, ast::FunctionBody) });
        Self { has_globals, jsx, catches_and_bodies, analysis }
    }

    /// It must be one in any code.
    fn check_name(&self, name: &str) -> Result<(), &'static str> {
        let text = format!("let {name}");
        let tree = crate::parse(&text, Options { syntax: Syntax::Js, goal: Goal::Module });
        let declared = tree.all::<ast::BindingIdentifier>().next().map(|declared| declared.span());
        let is_name = tree.errors().is_empty() && declared == Some(Span::from("let ".len()..text.len()));
        is_name.then_some(()).ok_or("it is a reserved word, or no name")
    }

    fn check_binding(&self, binding: Binding<'a, JavaScript>) -> Result<(), Diagnostic> {
        let at = |node: Option<Node<'a>>, reason| node.map(|node| (node, reason));
        let factory = self.jsx.as_ref().filter(|(_, directives)| directives.is_jsx_factory(&binding.name()));
        let obstacle = declarations(binding)
            .find_map(|node| Some((node, self.check_declaration(binding, node)?)))
            .or_else(|| at(binding.scope().is_dynamic().then(|| binding.node()), "`eval` or `with` can reach this"))
            .or_else(|| at(factory.map(|(tag, _)| *tag), "JSX is compiled to a use of the name"))
            .or_else(|| {
                at(self.var_in_catch(binding), "this declares a `var`, and stands for the parameter of a `catch`")
            })
            .or_else(|| at(read_of_name(binding), "this is the name itself, at run time"));
        obstacle.map_or(Ok(()), |(node, reason)| Err(Diagnostic::unsafe_edit(node.span(), reason)))
    }

    fn spell(&self, node: Node<'a>, name: &str, _: &mut Edits) -> Result<Spelling, Diagnostic> {
        let (old, parent) = (node.text(), node.parent().unwrap_or(node));
        let (before, after) = match parent.kind() {
            Kind::ImportSpecifier if parent.child(Field::Imported).is_none() => (format!("{old} as "), String::new()),
            Kind::ExportSpecifier if parent.child(Field::Exported).is_none() => (String::new(), format!(" as {old}")),
            Kind::JsxOpeningElement if name.starts_with(|c: char| c.is_ascii_lowercase()) => {
                return Err(Diagnostic::unsafe_edit(
                    node.span(),
                    "a tag with a lower-case name is no use of a variable",
                ));
            }
            _ => (shorthand_key(node).unwrap_or_default(), String::new()),
        };
        Ok(Spelling::new(node.span(), &before, name, &after))
    }
}

/// What must be written before a name that is a property's key too, as in `{ a }` and `{ a = 1 }`, once it is not.
pub fn shorthand_key(name: Node<'_>) -> Option<String> {
    let parent = name.parent()?;
    let property =
        if parent.kind() == Kind::AssignmentPattern && name.field() == Field::Left { parent.parent()? } else { parent };
    // With a colon, that key would set the prototype.
    let key = if name.text() == "__proto__" { r#"["__proto__"]"# } else { name.text() };
    (property.kind() == Kind::Property && property.child(Field::Key).is_none()).then(|| format!("{key}: "))
}
