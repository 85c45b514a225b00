//! Questions about trees, and small edits, that several passes share.

use plaice_js::{Analysis, Field, JavaScript, Kind, Node, Operator, Tree, ast};
use plaice_syntax::{Children, Edits, KindSet, NodeId, Span, kinds};

pub fn is_module(tree: &Tree<'_>) -> bool {
    tree.root().cast::<ast::Program>().is_some_and(ast::Program::is_module)
}

/// Whether a node has a flag that several kinds share.
pub fn has_flag(node: Node<'_>, name: &str) -> bool {
    node.shape().flags.iter().any(|&(flag, bit)| flag == name && node.flags() & bit != 0)
}

pub const FUNCTIONS: KindSet = kinds!(ast::FunctionDeclaration, ast::FunctionExpression, ast::ArrowFunctionExpression);

pub fn is_function(node: Node<'_>) -> bool {
    FUNCTIONS.contains(node.kind().into())
}

/// Whether it has a `this` of its own.
pub fn binds_this(node: Node<'_>) -> bool {
    matches!(
        node.kind(),
        Kind::FunctionDeclaration | Kind::FunctionExpression | Kind::PropertyDefinition | Kind::StaticBlock
    )
}

/// The descendants of a node, last first, without those of the nodes that `is_closed` holds for.
pub fn descendants_outside<'t>(node: Node<'t>, is_closed: impl Fn(Node<'t>) -> bool) -> impl Iterator<Item = Node<'t>> {
    let before = move |id: NodeId| (id > node.first_id()).then(|| node.tree().node(NodeId(id.0 - 1)));
    std::iter::successors(before(node.id()), move |&last| {
        before(if is_closed(last) { last.first_id() } else { last.id() })
    })
}

/// What stands in any parentheses.
pub fn bare(mut node: Node<'_>) -> Node<'_> {
    while let Some(parentheses) = node.cast::<ast::ParenthesizedExpression>() {
        node = *parentheses.expression();
    }
    node
}

/// A node with any parentheses around it.
pub fn whole(node: Node<'_>) -> Node<'_> {
    node.ancestors().take_while(|outer| outer.kind() == Kind::ParenthesizedExpression).last().unwrap_or(node)
}

/// The object and the name in `a.b`.
pub fn named_member(node: Node<'_>) -> Option<(Node<'_>, &str)> {
    let member = node.cast::<ast::MemberExpression>().filter(|member| !member.is_computed())?;
    Some((*member.object(), member.property().text()))
}

/// The member expression of which a node is the object, with its name.
pub fn member_of(object: Node<'_>) -> Option<(Node<'_>, &str)> {
    let member = object.parent().filter(|_| object.field() == Field::Object)?;
    Some((member, named_member(member)?.1))
}

/// The call whose first argument a node is.
pub fn first_argument_of(node: Node<'_>) -> Option<Node<'_>> {
    let is_first = || node.tree().node(NodeId(node.first_id().0 - 1)).field() != Field::Arguments;
    node.parent().filter(|_| node.field() == Field::Arguments && is_first())
}

/// The arguments of each call that has one of some words anywhere in its callee.
pub fn arguments_of<'t>(
    tree: &'t Tree<'t>,
    words: &[&str],
) -> impl Iterator<Item = Children<'t, JavaScript>> + use<'t> {
    let mut places: Vec<_> =
        words.iter().flat_map(|word| memchr::memmem::find_iter(tree.text().as_bytes(), word)).collect();
    places.sort_unstable();
    let has_word = move |callee: Node<'t>| {
        let span = callee.span().range();
        places.get(places.partition_point(|&at| at < span.start)).is_some_and(|at| span.contains(at))
    };
    let calls = tree.of_kinds(const { kinds!(ast::CallExpression, ast::NewExpression) });
    calls
        .filter(move |call| call.child(Field::Callee).is_some_and(&has_word))
        .map(|call| call.children_in(Field::Arguments))
}

/// The name of a property, a method or a field, unless that is computed.
pub fn key_name(member: Node<'_>) -> Option<&str> {
    let key = member.child(Field::Key).or(member.child(Field::Value)).filter(|_| !has_flag(member, "computed"))?;
    Some(key.text().trim_matches(['"', '\''])).filter(|name| !name.contains('\\'))
}

pub fn is_accessor(member: Node<'_>) -> bool {
    has_flag(member, "getter") || has_flag(member, "setter")
}

/// The `a = b` of which a node is one side.
pub fn plain_assignment(side: Node<'_>) -> Option<ast::AssignmentExpression<'_>> {
    side.parent()?.cast::<ast::AssignmentExpression>().filter(|assignment| assignment.operator() == Operator::Assign)
}

/// Whether something is stored in an expression.
pub fn is_target(node: Node<'_>) -> bool {
    let node = whole(node);
    node.parent().is_some_and(|parent| match parent.kind() {
        Kind::PrefixUpdate | Kind::PostfixUpdate | Kind::ArrayPattern | Kind::RestElement => true,
        Kind::AssignmentExpression | Kind::AssignmentPattern | Kind::ForInStatement | Kind::ForOfStatement => {
            node.field() == Field::Left
        }
        Kind::Property => {
            node.field() == Field::Value && parent.parent().is_some_and(|outer| outer.kind() == Kind::ObjectPattern)
        }
        _ => false,
    })
}

pub fn is_deleted(node: Node<'_>) -> bool {
    whole(node)
        .parent()
        .and_then(Node::cast::<ast::UnaryExpression>)
        .is_some_and(|unary| unary.operator() == Operator::Delete)
}

/// The statement that is nothing but this expression.
pub fn statement_of(expression: Node<'_>) -> Option<Node<'_>> {
    expression.parent().filter(|parent| parent.kind() == Kind::ExpressionStatement)
}

/// A statement with any `export` before it.
pub fn with_export(statement: Node<'_>) -> Node<'_> {
    statement.parent().filter(|_| statement.field() == Field::Declaration).unwrap_or(statement)
}

/// A statement without any `export` before it.
pub fn without_export(statement: Node<'_>) -> Node<'_> {
    statement.children_reversed().next().filter(|last| last.field() == Field::Declaration).unwrap_or(statement)
}

pub fn directives(body: Node<'_>) -> impl Iterator<Item = ast::ExpressionStatement<'_>> {
    body.children()
        .map_while(|statement| statement.cast::<ast::ExpressionStatement>().filter(|first| first.is_directive()))
}

pub fn has_use_strict(body: Node<'_>) -> bool {
    directives(body).any(|directive| directive.expression().text().trim_matches(['"', '\'']) == "use strict")
}

/// Puts code before all statements of a file or a function's body, but after its directives.
pub fn insert_first(body: Node<'_>, code: &str, edits: &mut Edits) {
    match (directives(body).last(), body.children().next()) {
        (Some(last), _) => edits.insert(last.span().end, format!("{} {code}", if is_open(*last) { ";" } else { "" })),
        (None, Some(first)) if body.kind() == Kind::Program => edits.insert(first.span().start, format!("{code}\n")),
        _ if body.kind() == Kind::Program => edits.insert(body.span().end, format!("\n{code}")),
        _ => edits.insert(body.span().start + 1, format!(" {code}")),
    }
}

/// Whether a statement or a class's member ends by the insertion of a semicolon, so that other code could continue it.
pub fn is_open(mut statement: Node<'_>) -> bool {
    use Kind::*;
    loop {
        match (statement.kind(), statement.children_reversed().next()) {
            (BlockStatement | FunctionDeclaration | ClassDeclaration | SwitchStatement | TryStatement, _) => {
                return false;
            }
            (MethodDefinition | StaticBlock, _) => return false,
            (
                IfStatement | ForStatement | ForInStatement | ForOfStatement | WhileStatement | LabeledStatement,
                Some(last),
            ) => statement = last,
            (ExportNamedDeclaration | ExportDefaultDeclaration, Some(last)) if last.is::<ast::Statement>() => {
                statement = last
            }
            _ => return !statement.text().ends_with(';'),
        }
    }
}

/// Gives the statement before this one its semicolon, if it stays and lacks one.
pub fn close_previous<'t>(statement: Node<'t>, stays: impl FnOnce(Node<'t>) -> bool, edits: &mut Edits) {
    let previous = statement.first_id().0.checked_sub(1).map(|id| statement.tree().node(NodeId(id)));
    let is_sibling =
        |previous: &Node<'t>| previous.parent() == statement.parent() && previous.field() == statement.field();
    if let Some(previous) = previous.filter(is_sibling).filter(|&previous| is_open(previous) && stays(previous)) {
        edits.insert(previous.span().end, ";");
    }
}

/// Takes a statement out of its list, so that its neighbours mean what they did.
pub fn remove_statement<'t>(statement: Node<'t>, stays: impl FnOnce(Node<'t>) -> bool, edits: &mut Edits) {
    close_previous(statement, stays, edits);
    // A string after it could become a directive.
    let is_before_string =
        statement.tree().text()[statement.span().end as usize..].trim_start().starts_with(['"', '\'']);
    edits.replace(statement.span(), if is_before_string { ";" } else { "" });
}

/// The comment that holds an offset.
pub fn comment_at(comments: &[Span], offset: u32) -> Option<Span> {
    comments
        .get(comments.partition_point(|comment| comment.end <= offset))
        .copied()
        .filter(|comment| comment.contains(offset))
}

/// What new names can start with, since no name in the file does.
pub fn fresh_prefix(analysis: &Analysis<'_>) -> String {
    let names = analysis
        .tree()
        .of_kinds(const { kinds!(ast::Identifier, ast::BindingIdentifier, ast::PrivateName, ast::JsxIdentifier) });
    let names = names.map(|name| name.text().trim_start_matches('#'));
    "$".repeat(1 + names.map(|name| name.len() - name.trim_start_matches('$').len()).max().unwrap_or(0))
}
