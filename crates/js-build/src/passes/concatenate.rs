//! Joining files into one that has one top-level scope, and in which each stays as strict as it was.

use foldhash::HashMap;

use plaice_js::{Field, Goal, Kind, Node, Options, Parser, Syntax, Tree, ast};
use plaice_syntax::{Diagnostic, Edits, Span, bom_len};

use crate::Error;
use crate::draft::Draft;
use crate::nodes::{bare, descendants_outside, directives, has_use_strict, insert_first, is_function, is_open};

pub struct Part<'t> {
    pub draft: Draft<'t>,
    pub dialect: Options,
    pub is_module: bool,
}

/// Also returns how the whole is parsed.
pub fn join<'t>(parts: &[Part<'t>], parser: &mut Parser) -> Result<(Draft<'t>, Options), Error> {
    let is_module = parts.iter().any(|part| part.is_module);
    let dialect = Options { syntax: Syntax::Jsx, goal: if is_module { Goal::Module } else { Goal::Detect } };
    if let [part] = parts {
        let (mut edits, bom) = (Edits::default(), bom_len(&part.draft.text));
        edits.remove((0..bom).into());
        return Ok((if bom == 0 { part.draft.clone() } else { part.draft.edited(&edits) }, part.dialect));
    }
    let trees: Vec<_> = parts.iter().map(|part| parser.parse(&part.draft.text, part.dialect)).collect();
    let is_strict = |index: usize| parts[index].is_module || has_use_strict(trees[index].root());
    let are_all_strict = (0..parts.len()).all(is_strict);
    let (mut joined, mut functions) = (Draft { text: "".into(), origins: Vec::new() }, HashMap::default());
    for (index, (Part { draft, .. }, tree)) in parts.iter().zip(&trees).enumerate() {
        let mut edits = Edits::default();
        let mut prepare = || {
            if is_module && !is_strict(index) && tree.root().children().len() > 0 {
                let reason = "this script would become strict in a module; say \"use strict\" if it can be";
                return Err(Diagnostic::unsafe_edit(Span::default(), reason));
            }
            check_independence(tree, index, index + 1 == parts.len(), &mut functions)?;
            if index > 0 || (is_strict(0) && !are_all_strict) {
                directives(tree.root()).for_each(|directive| edits.remove(directive.span()));
            }
            if is_strict(index) && !are_all_strict { keep_strict(tree, &mut edits) } else { Ok(()) }
        };
        prepare().map_err(|error| draft.locate(error))?;
        trim_edges(tree, index == 0, &mut edits);
        joined.append(&draft.edited(&edits));
    }
    Ok((if parts.is_empty() { Draft::of(0, "") } else { joined }, dialect))
}

fn trim_edges(tree: &Tree<'_>, is_first: bool, edits: &mut Edits) {
    let (text, start) = (tree.text(), bom_len(tree.text()) as u32);
    let hashbang = tree.comments().next().filter(|first| !is_first && first.text.starts_with("#!"));
    edits.remove(Span::new(0, hashbang.map_or(start, |hashbang| hashbang.span.end)));
    if let Some(last) = tree.root().children_reversed().next().filter(|&last| is_open(last)) {
        edits.insert(last.span().end, ";");
    }
    if !text.ends_with('\n') {
        edits.insert(text.len() as u32, "\n");
    }
}

/// `functions` has the top-level functions so far, with the indices of their files.
fn check_independence<'t>(
    tree: &'t Tree<'t>,
    index: usize,
    is_last: bool,
    functions: &mut HashMap<&'t str, usize>,
) -> Result<(), Diagnostic> {
    let mut own_code = descendants_outside(tree.root(), is_function).filter(|_| !is_last);
    if let Some(statement) = own_code.find(|node| node.kind() == Kind::ReturnStatement) {
        return Err(Diagnostic::unsafe_edit(statement.span(), "this would skip the later files too"));
    }
    let names = tree.root().children().filter_map(|statement| statement.cast::<ast::FunctionDeclaration>()?.id());
    match names.map(|name| *name).find(|name| *functions.entry(name.text()).or_insert(index) != index) {
        Some(name) => Err(Diagnostic::unsafe_edit(
            name.span(),
            "this would be hoisted over an earlier file's function of that name",
        )),
        None => Ok(()),
    }
}

/// Among sloppy files, a strict one gets its directive in each function, and a strict function round other code.
fn keep_strict(tree: &Tree<'_>, edits: &mut Edits) -> Result<(), Diagnostic> {
    let refusal = |node: Node<'_>| {
        Diagnostic::unsafe_edit(
            node.span(),
            "this cannot stay strict among sloppy files; make those strict too, or move it into a function",
        )
    };
    let wrap = |node: Node<'_>, before: &'static str, edits: &mut Edits| {
        edits.insert(node.span().start, before);
        edits.insert(node.span().end, " })()");
    };
    for statement in tree.root().children().skip(directives(tree.root()).count()) {
        match statement.kind() {
            Kind::ClassDeclaration | Kind::EmptyStatement => {}
            Kind::FunctionDeclaration => make_strict(statement, edits).ok_or_else(|| refusal(statement))?,
            Kind::VariableDeclaration => {
                for declarator in statement.children() {
                    let (id, value) =
                        (declarator.child(Field::Id).unwrap_or(declarator), declarator.child(Field::Init));
                    if let Some(code) =
                        id.descendants().find(|&inner| is_function(inner) || inner.kind() == Kind::AssignmentExpression)
                    {
                        return Err(refusal(code));
                    }
                    let is_neutral =
                        |value: &Node<'_>| value.is::<ast::Literal>() || value.kind() == Kind::ClassExpression;
                    if let Some(value) = value.filter(|value| !is_neutral(value))
                        && make_strict(bare(value), edits).is_none()
                    {
                        wrap(value, "(() => { \"use strict\"; return ", edits);
                    }
                }
            }
            _ => {
                let is_var =
                    |node: Node<'_>| node.cast::<ast::VariableDeclaration>().is_some_and(|found| found.flags() == 0);
                let mut own_code = descendants_outside(statement, is_function).chain([statement]);
                if let Some(node) = own_code.find(|&node| is_var(node) || node.kind() == Kind::ReturnStatement) {
                    return Err(refusal(node));
                }
                wrap(statement, "void (() => { \"use strict\"; ", edits);
                edits.insert(statement.span().end, ";");
            }
        }
    }
    Ok(())
}

/// Gives a function the directive, if it is one that can have it.
fn make_strict(function: Node<'_>, edits: &mut Edits) -> Option<()> {
    let body = function.child(Field::Body).filter(|body| is_function(function) && body.kind() == Kind::FunctionBody)?;
    let is_simple = function.children_in(Field::Params).all(|parameter| parameter.kind() == Kind::BindingIdentifier);
    is_simple.then(|| insert_first(body, "\"use strict\";", edits))
}
