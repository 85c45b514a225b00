//! Whether a read is certain to come after its variable has been given its value.
//!
//! Code after the definition runs after it. So does a function that is made or named only there. One that is at hand earlier
//! does too, if nothing that could call it runs in between.

use foldhash::HashMap;

use plaice_js::{Analysis, Field, JavaScript, Kind, Node, Operator, ast};
use plaice_syntax::{Enclosing, NodeId};

use crate::nodes::{FUNCTIONS, descendants_outside, is_accessor, is_function, without_export};

pub struct Timing<'a> {
    analysis: &'a Analysis<'a>,
    lists: HashMap<NodeId, List<'a>>,
    functions: Option<Enclosing<'a, JavaScript>>,
}

/// A list of statements. A *time* in it is the id of a node that is not in a function.
struct List<'a> {
    statements: Vec<Node<'a>>,
    /// Those of the statements that declare variables.
    declarators: Vec<Node<'a>>,
    /// For each statement that is a function declaration, the time at which other code first has that function.
    exposures: Vec<Option<NodeId>>,
    /// The times at which code may run that is not in sight, in order.
    activity: Vec<NodeId>,
}

fn hoisted_function(statement: Node<'_>) -> Option<Node<'_>> {
    Some(without_export(statement)).filter(|inner| inner.kind() == Kind::FunctionDeclaration)
}

/// Whether a node, apart from its children, calls nothing and goes on to the next.
fn is_inert(node: Node<'_>) -> bool {
    use Kind::*;
    let is_primitive = |operand: Node<'_>| {
        operand.is::<ast::Literal>() || matches!(operand.kind(), UnaryExpression | BinaryExpression)
    };
    match node.kind() {
        Property => !is_accessor(node) && node.cast::<ast::Property>().is_some_and(|property| !property.is_computed()),
        MemberExpression => node.cast::<ast::MemberExpression>().is_some_and(|member| !member.is_computed()),
        AssignmentExpression => {
            node.cast::<ast::AssignmentExpression>().is_some_and(|own| own.operator() == Operator::Assign)
        }
        UnaryExpression | BinaryExpression => node.children_reversed().all(is_primitive),
        VariableDeclaration | VariableDeclarator | BindingIdentifier | Identifier | Name | ThisExpression
        | ObjectExpression => true,
        ArrayExpression | ExpressionStatement | ParenthesizedExpression | EmptyStatement | TemplateElement => true,
        ImportDeclaration | ImportSpecifier | ImportDefaultSpecifier | ImportNamespaceSpecifier => true,
        ExportNamedDeclaration | ExportDefaultDeclaration | ExportSpecifier => true,
        TemplateLiteral => node.children_reversed().count() == 1,
        _ => is_function(node) || node.is::<ast::Literal>(),
    }
}

impl<'a> List<'a> {
    fn of(node: Node<'a>, analysis: &'a Analysis<'a>) -> Self {
        let mut activity: Vec<_> =
            descendants_outside(node, is_function).filter(|&inner| !is_inert(inner)).map(Node::id).collect();
        activity.reverse();
        let statements: Vec<_> = node.children_in(Field::Statements).collect();
        let declarators =
            statements.iter().flat_map(|&own| without_export(own).children_in(Field::Declarations)).collect();
        let mut list = Self { exposures: vec![None; statements.len()], statements, declarators, activity };

        // A function that a hoisted one names is at hand as soon as that one is.
        let (mut named_by, mut pending) = (vec![Vec::new(); list.statements.len()], Vec::new());
        let mut first_declarations = HashMap::default();
        for (index, &statement) in list.statements.iter().enumerate() {
            let binding =
                hoisted_function(statement).and_then(|function| analysis.binding_of(function.child(Field::Id)?));
            let Some(binding) = binding else { continue };
            let first = *first_declarations.entry(binding.index()).or_insert(index);
            if first != index {
                named_by[first].push(index);
                continue;
            }
            for used in binding.references().map(|found| found.node()) {
                match list.index_of(used) {
                    Some(user) if hoisted_function(list.statements[user]).is_some() => named_by[user].push(index),
                    Some(user) => pending.push((list.start_of(used, user), index)),
                    None => pending.push((NodeId(0), index)),
                }
            }
        }
        pending.sort_by(|a, b| b.cmp(a));
        while let Some((time, index)) = pending.pop() {
            if list.exposures[index].is_none() {
                list.exposures[index] = Some(time);
                pending.extend(named_by[index].iter().map(|&named| (time, named)));
            }
        }
        list
    }

    fn index_of(&self, node: Node<'a>) -> Option<usize> {
        let index = self.statements.partition_point(|statement| statement.id() < node.id());
        self.statements.get(index).filter(|statement| statement.contains(node)).map(|_| index)
    }

    /// The time at which the statement, or the declarator, that holds a node starts.
    fn start_of(&self, node: Node<'a>, index: usize) -> NodeId {
        let declarator =
            self.declarators.get(self.declarators.partition_point(|declarator| declarator.id() < node.id()));
        declarator.filter(|declarator| declarator.contains(node)).unwrap_or(&self.statements[index]).first_id()
    }
}

impl<'a> Timing<'a> {
    pub fn new(analysis: &'a Analysis<'a>) -> Self {
        Self { analysis, lists: HashMap::default(), functions: None }
    }

    /// `definition` is a statement in a list, or a declarator of one.
    pub fn comes_after(&mut self, read: Node<'a>, definition: Node<'a>) -> bool {
        let statement = std::iter::successors(Some(definition), |node| node.parent())
            .find(|node| node.field() == Field::Statements);
        let Some(owner) = statement.and_then(Node::parent) else { return false };
        let list = self.lists.entry(owner.id()).or_insert_with(|| List::of(owner, self.analysis));
        let Some(index) = list.index_of(read) else { return false };
        let mut is_deferred = || {
            let functions = self.functions.get_or_insert_with(|| Enclosing::of(read.tree(), FUNCTIONS));
            functions.around(read).next().is_some_and(|function| function.id() < owner.id())
        };
        let time = match (hoisted_function(list.statements[index]), list.exposures[index]) {
            (Some(_), None) => return true,
            (Some(_), Some(time)) => time,
            _ if read.id() > definition.id()
                || read.parent().is_some_and(|parent| parent.kind() == Kind::ExportSpecifier) =>
            {
                return true;
            }
            _ if is_deferred() => list.start_of(read, index),
            _ => return false,
        };
        let next_activity = list.activity.get(list.activity.partition_point(|&active| active < time));
        next_activity.is_none_or(|&active| active >= definition.first_id())
    }
}
