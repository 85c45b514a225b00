//! Values, labels and what follows them.

use std::borrow::Cow;

use plaice_flow::{Block, Value};
use plaice_syntax::{Checked, Code, Span, error};

use super::Reader;
use crate::cursor::Type;
use crate::function::{Edit, Key};
use crate::lexer::Token;
use crate::words::{self, Constant};

#[derive(Clone, Copy)]
pub(super) enum Operand {
    Local(Value),
    Constant(Constant),
}

impl Operand {
    pub fn local(self) -> Option<Value> {
        match self {
            Self::Local(value) => Some(value),
            Self::Constant(_) => None,
        }
    }
}

impl<'t> Reader<'t> {
    /// The name in the current `%name`.
    #[inline]
    fn local(&mut self, is_label: bool) -> Checked<Value> {
        let span = self.cursor.expect(Token::Local, "a block, such as `%exit`")?;
        let name = Span::new(span.start + 1, span.end);
        self.mention(self.key(name)?, name, is_label)
    }

    /// A value, which is not pinned.
    #[inline]
    pub(super) fn operand(&mut self) -> Checked<Operand> {
        if self.cursor.token != Token::Local {
            return self.cursor.constant().map(Operand::Constant);
        }
        let span = self.cursor.span;
        let value = self.local(false)?;
        self.add_site(span, Edit::Use(value));
        Ok(Operand::Local(value))
    }

    /// The same after its type.
    #[inline]
    pub(super) fn typed_operand(&mut self) -> Checked<Operand> {
        if self.cursor.eat_word("label") {
            return self.block_name().map(|_| Operand::Constant(Constant::Simple));
        }
        self.cursor.ty()?;
        self.operand()
    }

    #[inline]
    pub(super) fn pin(&mut self, operand: Operand) {
        if let Operand::Local(value) = operand {
            self.function.memory.pin(value);
        }
    }

    #[inline]
    pub(super) fn value(&mut self) -> Checked {
        self.operand().map(|operand| self.pin(operand))
    }

    #[inline]
    pub(super) fn typed_value(&mut self) -> Checked {
        self.typed_operand().map(|operand| self.pin(operand))
    }

    /// A value that is stored, and so needs a number even if it is a constant.
    #[inline]
    pub(super) fn stored_value(&mut self) -> Checked<Value> {
        let start = self.cursor.span.start;
        Ok(match self.operand()? {
            Operand::Local(value) => value,
            Operand::Constant(Constant::Undefined) => self.function.memory.undefined(),
            Operand::Constant(sort) => {
                let span = self.cursor.since(start);
                let (value, _) = self.function.intern(Key::Constant(&self.cursor.text[span]), span);
                if sort != Constant::Expression {
                    self.function.memory.mark_certain(value);
                }
                value
            }
        })
    }

    pub(super) fn block_name(&mut self) -> Checked<Block> {
        self.local(true).map(|label| self.block_of(label))
    }

    /// `label %exit`, which is an edge.
    pub(super) fn target(&mut self) -> Checked {
        self.cursor.keyword("label")?;
        let (span, block) = (self.cursor.span, self.block_name()?);
        if block == Block::ENTRY && self.position != super::Position::Unknown {
            return error(Code::InvalidIr, span, "no edge can lead to the entry block");
        }
        self.function.edges.push((self.block, block));
        Ok(())
    }

    /// `[label %a, label %b]`
    pub(super) fn targets(&mut self) -> Checked {
        self.cursor.expect(Token::OpenBracket, "`[`")?;
        self.list(Token::CloseBracket, Self::target)
    }

    /// Passes over orderings, alignments, indices and attachments. Returns whether a comma leads to another operand.
    #[inline]
    pub(super) fn has_more_operands(&mut self) -> Checked<bool> {
        let cursor = &mut self.cursor;
        while cursor.token == Token::Word && words::is_ordering(cursor.slice()) {
            cursor.word_with_arguments()?;
        }
        while cursor.eat(Token::Comma) {
            match (cursor.token, cursor.word().as_bytes()) {
                (_, b"align") => {
                    cursor.bump();
                    cursor.expect(Token::Word, "an alignment")?;
                }
                (Token::Metadata, _) => {
                    let (name, node) = (cursor.bump(), cursor.metadata()?);
                    if &cursor.text[name] == "!dbg" {
                        self.instruction.location = Some(node);
                    }
                }
                (_, b"addrspace" | [b'0'..=b'9', ..]) => cursor.word_with_arguments()?,
                _ => return Ok(true),
            }
        }
        Ok(false)
    }

    /// A number that is the same for the same type, however that is spaced.
    #[inline]
    pub(super) fn type_number(&mut self, ty: Type) -> u32 {
        let text = &self.cursor.text[ty.span];
        let key = if ty.is_simple { text.into() } else { canonical(text) };
        let next = self.types.len() as u32;
        *self.types.entry(key).or_insert(next)
    }
}

/// LLVM still reads `i8*` as `ptr`.
fn canonical(ty: &str) -> Cow<'_, str> {
    if ty.ends_with('*') && !ty.contains("addrspace") {
        return "ptr".into();
    }
    let mut is_quoted = false;
    let matters = |&c: &char| {
        is_quoted ^= c == '"';
        is_quoted || !c.is_ascii_whitespace()
    };
    ty.chars().filter(matters).collect::<String>().into()
}
