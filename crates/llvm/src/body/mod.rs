//! The definition of a function: its header, its blocks and its names.

mod calls;
mod instructions;
mod operands;

use std::borrow::Cow;

use foldhash::fast::RandomState;
use hashbrown::HashMap;
use plaice_flow::{Block, Value};
use plaice_syntax::{Checked, Code, Diagnostic, Span, error, quoted};

use crate::cursor::Cursor;
use crate::function::{Edit, Function, Key, Local, Site};
use crate::lexer::Token;
use crate::words::{self, Shape};

pub(crate) struct Reader<'t> {
    pub cursor: Cursor<'t>,
    pub function: Function<'t>,
    pub errors: Vec<Diagnostic>,
    types: HashMap<Cow<'t, str>, u32, RandomState>,
    /// The least number that a value or a block can have.
    next_number: u32,
    block: Block,
    position: Position,
    instruction: Instruction,
}

/// How far the current block has come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    AfterTerminator,
    AfterLabel,
    AmongPhis,
    AfterPhis,
    /// After an error, which may have been in a terminator.
    Unknown,
}

/// The instruction that is being read.
#[derive(Clone, Copy, Default)]
struct Instruction {
    start: u32,
    /// The index of its first site.
    first_site: usize,
    result: Option<Value>,
    /// Its `!dbg`.
    location: Option<Span>,
}

impl<'t> Reader<'t> {
    pub fn new(text: &'t str) -> Self {
        Self {
            cursor: Cursor::new(text),
            function: Function::default(),
            errors: Vec::new(),
            types: HashMap::default(),
            next_number: 0,
            block: Block::ENTRY,
            position: Position::AfterTerminator,
            instruction: Instruction::default(),
        }
    }

    /// `define i32 @f(i32 %x) #0 { … }`. It goes on after an error in an instruction.
    pub fn function(&mut self) -> Checked {
        self.function.clear();
        (self.next_number, self.position) = (0, Position::AfterTerminator);
        let errors_before = self.errors.len();
        self.header()?;
        let opener = self.cursor.bump();
        while self.cursor.token != Token::CloseBrace {
            if self.cursor.token == Token::End || self.cursor.word() == "define" {
                // Recovery may have passed the brace.
                let is_news = self.position != Position::Unknown;
                return if is_news { Err(Diagnostic::never_closed(self.cursor.text, opener).into()) } else { Ok(()) };
            }
            let start = self.cursor.span.start;
            if let Err(error) = self.statement() {
                self.errors.push(*error);
                self.recover(start);
            }
        }
        let closer = self.cursor.bump();
        if self.errors.len() == errors_before {
            self.end_block(closer);
            self.report_undefined();
        }
        if self.function.labels.is_empty() && self.errors.len() == errors_before {
            return error(Code::InvalidSyntax, closer, "a function needs at least one block");
        }
        Ok(())
    }

    /// All up to the `{`.
    fn header(&mut self) -> Checked {
        self.cursor.bump();
        self.cursor.attributes(words::is_type)?;
        self.cursor.ty()?;
        self.cursor.expect(Token::Global, "the function's name")?;
        self.cursor.expect(Token::OpenParen, "`(`")?;
        self.list(Token::CloseParen, Self::parameter)?;
        let cursor = &mut self.cursor;
        loop {
            match (cursor.token, cursor.word()) {
                (Token::OpenBrace, _) => return Ok(()),
                (_, "prefix" | "prologue" | "personality") => {
                    cursor.bump();
                    cursor.ty()?;
                    cursor.constant()?;
                }
                (Token::Metadata, _) => _ = cursor.metadata()?,
                (Token::Word | Token::AttributeGroup | Token::String | Token::Equals, word)
                    if word != "define" && Shape::of(word).is_none() =>
                {
                    self.function.attributes.push(cursor.slice());
                    cursor.word_with_arguments()?;
                }
                _ => return cursor.unexpected("`{`"),
            }
        }
    }

    fn parameter(&mut self) -> Checked {
        if self.cursor.eat_word("...") {
            return Ok(());
        }
        self.cursor.ty()?;
        let is_noundef = self.cursor.attributes(|_| false)?;
        let value = if self.cursor.token == Token::Local { self.define_local()? } else { self.define_unnamed(false)? };
        if is_noundef {
            self.function.memory.mark_certain(value);
        }
        Ok(())
    }

    /// Items with commas between them, and then their closer.
    fn list(&mut self, closer: Token, mut item: impl FnMut(&mut Self) -> Checked) -> Checked {
        if self.cursor.token != closer {
            item(self)?;
            while self.cursor.eat(Token::Comma) {
                item(self)?;
            }
        }
        self.cursor.expect(closer, if closer == Token::CloseParen { "`,` or `)`" } else { "`,` or `]`" }).map(drop)
    }

    /// A label, an instruction or a debug record.
    fn statement(&mut self) -> Checked {
        let Span { start, end } = self.cursor.span;
        if self.cursor.token == Token::Label {
            self.end_block(self.cursor.span);
            self.cursor.bump();
            let name = Span::new(start, end - 1);
            let label = self.define(self.key(name)?, name, true)?;
            (self.block, self.position) = (self.block_of(label), Position::AfterLabel);
            return Ok(());
        }
        if self.cursor.eat_word("uselistorder") {
            self.instruction = Instruction { start, first_site: self.function.sites.len(), ..Instruction::default() };
            self.typed_operand()?;
            self.cursor.comma()?;
            self.cursor.group()?;
            return self.edit_whole(Edit::Stale);
        }
        if matches!(self.position, Position::AfterTerminator | Position::AfterLabel) {
            let has_label = self.position == Position::AfterLabel;
            if !has_label {
                let label = self.define_unnamed(true)?;
                self.block = self.block_of(label);
            }
            self.position = Position::AmongPhis;
            if self.block != Block::ENTRY {
                self.add_site(Span::new(start, start), Edit::Phis { block: self.block, has_label });
            }
        }
        self.instruction(start)
    }

    fn block_of(&self, label: Value) -> Block {
        self.function.locals[label].block.expect("it was mentioned as a label")
    }

    fn end_block(&mut self, next: Span) {
        if !matches!(self.position, Position::AfterTerminator | Position::Unknown) {
            self.errors.push(Diagnostic::new(Code::InvalidSyntax, next, "the block before this has no terminator"));
        }
    }

    /// Goes on at the next line that does not belong to the instruction.
    #[cold]
    fn recover(&mut self, start: u32) {
        self.position = Position::Unknown;
        let cursor = &mut self.cursor;
        loop {
            let starts_statement = match (cursor.token, cursor.word()) {
                (Token::End, _) => return,
                (Token::Word, word) => {
                    !words::is_type(word) && !matches!(word, "to" | "unwind" | "catch" | "filter" | "cleanup")
                }
                (token, _) => matches!(token, Token::Local | Token::Label | Token::Record | Token::CloseBrace),
            };
            if starts_statement && cursor.span.start > start && cursor.starts_line() {
                return;
            }
            cursor.bump();
        }
    }

    fn report_undefined(&mut self) {
        for local in self.function.locals.iter().filter(|local| !local.is_defined) {
            let span = Span::new(local.span.start - 1, local.span.end);
            let message = format!("{} is not defined in this function", quoted(&self.cursor.text[span]));
            self.errors.push(Diagnostic::new(Code::UndefinedName, span, message));
        }
    }

    #[inline]
    fn add_site(&mut self, span: Span, edit: Edit) {
        self.function.sites.push(Site { span, edit });
    }

    #[inline]
    fn key(&self, name: Span) -> Checked<Key<'t>> {
        Key::of(&self.cursor.text[name]).map_or_else(|| error(Code::InvalidToken, name, "this number is too large"), Ok)
    }

    /// The value or the label that a name stands for.
    #[inline]
    fn mention(&mut self, key: Key<'t>, name: Span, is_label: bool) -> Checked<Value> {
        let (value, is_new) = self.function.intern(key, name);
        let local = &mut self.function.locals[value];
        if is_new && is_label {
            local.block = Some(self.function.labels.push(value));
        } else if local.block.is_some() != is_label {
            let [here, there] = if is_label { ["a block", "a value"] } else { ["a value", "a block"] };
            let error = Diagnostic::new(Code::InvalidIr, name, format!("this name is both {here} and {there}"));
            return Err(error.with_label(local.span, format!("here it is {there}")).into());
        }
        Ok(value)
    }

    #[inline]
    fn define(&mut self, key: Key<'t>, name: Span, is_label: bool) -> Checked<Value> {
        if let Key::Number(number) = key {
            if number < self.next_number {
                return error(
                    Code::Redeclaration,
                    name,
                    format!("numbers must rise, and this one must be at least {}", self.next_number),
                );
            }
            self.next_number = number + 1;
        }
        let value = self.mention(key, name, is_label)?;
        let Local { is_defined, span, .. } = &mut self.function.locals[value];
        if std::mem::replace(is_defined, true) {
            let message = format!("{} is defined twice in this function", quoted(&self.cursor.text[name]));
            return Err(Diagnostic::new(Code::Redeclaration, name, message)
                .with_label(*span, "first named here")
                .into());
        }
        Ok(value)
    }

    /// Defines the current `%name` as a value.
    #[inline]
    fn define_local(&mut self) -> Checked<Value> {
        let Span { start, end } = self.cursor.bump();
        let name = Span::new(start + 1, end);
        self.define(self.key(name)?, name, false)
    }

    fn define_unnamed(&mut self, is_label: bool) -> Checked<Value> {
        if self.next_number == u32::MAX {
            return error(Code::InvalidToken, self.cursor.span, "no number is left for this");
        }
        self.define(Key::Number(self.next_number), self.cursor.span, is_label)
    }
}
