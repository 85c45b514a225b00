//! Primitives, and how they are written in place of a name.

use foldhash::HashMap;

use plaice_js::{Analysis, Field, Kind, Node, Operator, ast};
use plaice_syntax::recurse;

use crate::nodes::bare;

/// Arithmetic on constants is a constant too, if it is no longer than this.
const MAX_ARITHMETIC: usize = 80;

#[derive(Clone)]
pub struct Value {
    pub text: String,
    /// Whether it is one token.
    is_atom: bool,
}

impl Value {
    /// That of an expression which has no effect and cannot throw. `known` has those of some bindings, by their indices.
    pub fn of(node: Node<'_>, analysis: &Analysis<'_>, known: &HashMap<usize, Self>) -> Option<Self> {
        let (node, atom) = (bare(node), |text: &str| Some(Self { text: text.into(), is_atom: true }));
        let operand = |field| {
            let Self { text, is_atom } = recurse(|| Self::of(node.child(field)?, analysis, known))?;
            // Arithmetic on a BigInt can throw.
            Some(if is_atom { text } else { format!("({text})") })
                .filter(|text| !text.ends_with('n') || node.text().starts_with('-'))
        };
        let has_digit_after = |text: &str, mark: &str| {
            text.split(mark).skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        let text = match node.view() {
            // Strict code does not allow the old octal forms.
            ast::Ast::NumberLiteral(_)
                if node.text().starts_with('0') && has_digit_after(&node.text()[..node.text().len().min(2)], "0") =>
            {
                return None;
            }
            ast::Ast::StringLiteral(_) if has_digit_after(&node.text().replace("\\0", "\\x"), "\\") => return None,
            ast::Ast::RegExpLiteral(_) => return None,
            _ if node.is::<ast::Literal>() => return atom(node.text()),
            ast::Ast::TemplateLiteral(template) if template.parts().count() == 1 => return atom(node.text()),
            ast::Ast::Identifier(_) => match analysis.binding_of(node) {
                Some(binding) => return known.get(&binding.index()).cloned(),
                None => (node.text() == "undefined").then(|| "void 0".into())?,
            },
            ast::Ast::UnaryExpression(unary) if !matches!(unary.operator(), Operator::Delete | Operator::Typeof) => {
                let operator = if unary.operator() == Operator::Void { "void " } else { &node.text()[..1] };
                format!("{operator}{}", operand(Field::Argument)?)
            }
            ast::Ast::BinaryExpression(binary) if !matches!(binary.operator(), Operator::In | Operator::Instanceof) => {
                let (left, right) = (operand(Field::Left)?, operand(Field::Right)?);
                let text = format!("{left} {} {right}", node.shape().operators[usize::from(node.flags())]);
                Some(text)
                    .filter(|text| text.len() <= MAX_ARITHMETIC && !text.contains("n)") && !text.contains("n "))?
            }
            _ => return None,
        };
        Some(Self { text, is_atom: false })
    }

    /// Its text, with parentheses where it could otherwise be read in another way.
    pub fn in_place_of(&self, read: Node<'_>) -> String {
        let parent = read.parent().map_or(Kind::Program, Node::kind);
        let is_bare = match read.field() {
            Field::Arguments
            | Field::Elements
            | Field::Init
            | Field::Value
            | Field::Property
            | Field::Key
            | Field::Parts => true,
            Field::Consequent | Field::Alternate | Field::Discriminant => true,
            // `1 .toString()`
            Field::Object => self.is_atom && self.text.starts_with(['"', '\'', '`']),
            // A string would be a directive.
            _ if parent == Kind::ExpressionStatement => false,
            _ if matches!(
                parent,
                Kind::AssignmentExpression | Kind::ReturnStatement | Kind::SwitchCase | Kind::ParenthesizedExpression
            ) =>
            {
                true
            }
            _ => self.is_atom,
        };
        if is_bare { self.text.clone() } else { format!("({})", self.text) }
    }
}
