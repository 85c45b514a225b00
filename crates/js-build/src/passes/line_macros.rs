//! `// #build TAG` at the end of a line.

use plaice_js::{Field, Kind, Node, Tree, ast};
use plaice_syntax::{Diagnostic, Edits, Span};

use crate::Options;
use crate::nodes::{close_previous, comment_at, named_member};

#[derive(Default)]
pub struct LineMacros {
    pub edits: Edits,
    /// In order.
    dropped: Vec<Line>,
}

#[derive(Clone, Copy)]
struct Line {
    /// With its line end.
    whole: Span,
    /// Without the white space and the comment at its ends.
    code: Span,
    /// Whether that is a run of whole statements.
    is_self_contained: bool,
}

/// What follows the marker in a line comment that has one.
fn tag<'t>(comment: &'t str, marker: &str) -> Option<&'t str> {
    let after = |part: &'t str| part.trim_start().strip_prefix('#')?.strip_prefix(marker);
    let rest = comment
        .strip_prefix("//")?
        .split("//")
        .filter_map(after)
        .find(|rest| rest.chars().next().is_none_or(char::is_whitespace));
    rest.map(|rest| rest.split_whitespace().next().unwrap_or_default())
}

impl LineMacros {
    pub fn of(tree: &Tree<'_>, options: &Options) -> Result<Self, Diagnostic> {
        let (text, mut macros) = (tree.text(), Self::default());
        let comments: Vec<_> = tree.comments().map(|comment| comment.span).collect();
        for &comment in comments.iter().filter(|_| options.line_macros) {
            let Some(tag) = tag(&text[comment], &options.marker) else { continue };
            let before = &text[..comment.start as usize];
            let start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
            let code = (before.len() - before[start..].trim_start().len()).min(before.trim_end().len().max(start))
                ..before.trim_end().len().max(start);
            let after = &text[comment.end as usize..];
            let end =
                text.len() - after.strip_prefix("\r\n").or(after.strip_prefix(['\n', '\r'])).unwrap_or(after).len();
            let (whole, code) = (Span::from(start..end), Span::from(code));
            match tag {
                "" => return Err(Diagnostic::unsafe_edit(comment, "this marker needs a tag after it")),
                "streaming" if options.streaming.is_some() => {}
                _ if tag != "streaming" && options.keep.iter().any(|kept| kept == tag) => {}
                "call" => direct_calls(tree, code, &mut macros.edits)?,
                _ if starts_within_token(tree, &comments, whole.start) => {
                    return Err(Diagnostic::unsafe_edit(
                        code,
                        "this line cannot be dropped, since it starts within a comment or a literal",
                    ));
                }
                _ => macros.dropped.push(Line { whole, code, is_self_contained: false }),
            }
        }
        for index in 0..macros.dropped.len() {
            macros.drop_line(tree, index)?;
        }
        Ok(macros)
    }

    fn is_dropped(&self, offset: u32) -> bool {
        let next = self.dropped.partition_point(|line| line.whole.end <= offset);
        self.dropped.get(next).is_some_and(|line| line.whole.contains(offset))
    }

    fn drop_line(&mut self, tree: &Tree<'_>, index: usize) -> Result<(), Diagnostic> {
        let Line { whole, code, .. } = self.dropped[index];
        self.edits.remove(whole);
        let first = statement_at(tree, code.start, |span| span.start == code.start);
        let last =
            statement_at(tree, code.end.saturating_sub(1), |span| span.end == code.end && span.start >= code.start);
        self.dropped[index].is_self_contained =
            code.is_empty() || (last.is_some() && first.is_some_and(|first| first.span().end <= code.end));
        let Some(statement) = first.filter(|first| !code.is_empty() && self.is_dropped(first.span().end - 1)) else {
            return Ok(());
        };
        if statement.field() == Field::Statements {
            let mut edits = Edits::default();
            close_previous(statement, |previous| !self.is_dropped(previous.span().end - 1), &mut edits);
            self.edits.append(edits);
        } else if statement
            .parent()
            .is_some_and(|outer| outer.is::<ast::Statement>() && !self.is_dropped(outer.span().start))
        {
            let reason = "this line cannot be dropped, since it is all of the body of a statement; put braces round it";
            return Err(Diagnostic::unsafe_edit(code, reason));
        }
        Ok(())
    }

    /// Puts a syntax error that the drops have caused at the line that is most likely to be at fault.
    pub fn blame(&self, error: &Diagnostic) -> Diagnostic {
        let suspect =
            self.dropped.iter().min_by_key(|line| (line.is_self_contained, line.code.start.abs_diff(error.span.start)));
        let message = format!("dropping this line breaks the syntax: {}", error.message);
        suspect.map_or(error.clone(), |line| {
            Diagnostic::unsafe_edit(line.code, message).with_label(error.span, "noticed here")
        })
    }
}

/// The outermost statement around an offset whose span passes a test.
fn statement_at<'t>(tree: &'t Tree<'t>, offset: u32, fits: impl Fn(Span) -> bool) -> Option<Node<'t>> {
    let around = std::iter::successors(tree.node_at(offset), |node| node.parent());
    around.take_while(|node| fits(node.span())).filter(|node| node.is::<ast::Statement>()).last()
}

fn starts_within_token(tree: &Tree<'_>, comments: &[Span], line: u32) -> bool {
    let is_text = |node: Node<'_>| matches!(node.kind(), Kind::TemplateElement | Kind::StringLiteral | Kind::JsxString);
    line.checked_sub(1)
        .is_some_and(|before| comment_at(comments, before).is_some() || tree.node_at(before).is_some_and(is_text))
}

/// Turns each `f.call(context, a)` whose `call` is in `line` into `f(a)`.
fn direct_calls(tree: &Tree<'_>, line: Span, edits: &mut Edits) -> Result<(), Diagnostic> {
    let words =
        tree.text()[line].match_indices("call").filter_map(|(at, _)| tree.node_at(line.start + at as u32)?.parent());
    let mut count = 0;
    for member in words.filter(|member| member.field() == Field::Callee) {
        let (Some((function, "call")), Some(call)) =
            (named_member(member), member.parent().and_then(Node::cast::<ast::CallExpression>))
        else {
            continue;
        };
        let mut arguments = call.arguments().map(|argument| *argument);
        let is_inert = |node: Node<'_>| {
            node.is::<ast::Literal>()
                || matches!(node.kind(), Kind::Identifier | Kind::ThisExpression | Kind::MemberExpression | Kind::Name)
        };
        if let Some(context) = arguments.next() {
            if !context.descendants().chain([context]).all(is_inert) {
                return Err(Diagnostic::unsafe_edit(
                    context.span(),
                    "this context cannot be dropped, since it may do something",
                ));
            }
            edits.remove(Span::new(
                context.span().start,
                arguments.next().map_or(call.span().end - 1, |next| next.span().start),
            ));
        }
        let is_optional = member.cast::<ast::MemberExpression>().is_some_and(|member| member.is_optional());
        edits.replace(
            Span::new(function.span().end, member.span().end),
            if is_optional && !call.is_optional() { "?." } else { "" },
        );
        count += 1;
    }
    if count == 0 { Err(Diagnostic::unsafe_edit(line, "this line has no `.call(…)` for its marker")) } else { Ok(()) }
}
