//! What a function needs to know of the text after it. That is seldom, and takes a pass of its own.

use std::cell::OnceCell;

use foldhash::fast::RandomState;
use hashbrown::HashMap;
use memchr::memmem;

use crate::cursor::Cursor;
use crate::lexer::Token;

type Definitions<'t> = HashMap<&'t str, &'t str, RandomState>;

pub(crate) struct Facts<'t> {
    text: &'t str,
    has_optnone: bool,
    /// The text of each debug expression, and [`OPTNONE`] for each attribute group that has it.
    definitions: OnceCell<Definitions<'t>>,
}

impl<'t> Facts<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, has_optnone: memmem::find(text.as_bytes(), b"optnone").is_some(), definitions: OnceCell::new() }
    }

    /// Whether a group such as `#0` has `optnone`.
    pub fn is_optnone(&self, group: &str) -> bool {
        self.has_optnone && self.definition(group) == Some(OPTNONE)
    }

    /// The operations of `!DIExpression(…)`, or of the one that `!1` names.
    pub fn operations(&self, expression: &'t str) -> impl Iterator<Item = &'t str> {
        let text = if expression.contains('(') { expression } else { self.definition(expression).unwrap_or_default() };
        text.split(['(', ',', ')']).skip(1).map(str::trim).filter(|operation| !operation.is_empty())
    }

    fn definition(&self, name: &str) -> Option<&'t str> {
        self.definitions.get_or_init(|| definitions(self.text)).get(name).copied()
    }
}

const OPTNONE: &str = "optnone";

fn definitions(text: &str) -> Definitions<'_> {
    let (mut cursor, mut definitions) = (Cursor::new(text), Definitions::default());
    while cursor.token != Token::End {
        let (token, name) = (cursor.token, cursor.bump());
        if token == Token::AttributeGroup && cursor.eat(Token::Equals) {
            while !matches!(cursor.token, Token::CloseBrace | Token::End) {
                if &text[cursor.bump()] == OPTNONE {
                    definitions.insert(&text[name], OPTNONE);
                }
            }
        } else if token == Token::Metadata && cursor.eat(Token::Equals) && cursor.slice() == "!DIExpression" {
            definitions.extend(cursor.metadata().map(|expression| (&text[name], &text[expression])));
        }
    }
    definitions
}
