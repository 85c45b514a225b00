//! The names of one function. Values and blocks can be used before they are defined.

use index_vec::IndexVec;
use plaice_flow::{Block, Value};
use plaice_syntax::{Checked, Code, NameTable, Span, error};

use super::Parser;
use crate::lexer::Token;
use crate::strings::shown;
use crate::symbols::defined_twice;
use crate::{Name, Scope, ScopeData, Type, ValueData, ValueKind};

#[derive(Default)]
pub(super) struct Names {
    values: NameTable,
    blocks: NameTable,
    scopes: NameTable,
    /// Until a value or a block is defined, its span is its first mention.
    is_defined: IndexVec<Value, bool>,
    is_started: IndexVec<Block, bool>,
    scope_spans: IndexVec<Scope, Span>,
}

impl Names {
    pub fn reserve(&mut self, values: usize, blocks: usize) {
        self.values.reserve(values);
        self.blocks.reserve(blocks);
    }

    pub fn clear(&mut self) {
        [&mut self.values, &mut self.blocks, &mut self.scopes].into_iter().for_each(NameTable::clear);
        self.is_defined.clear();
        self.is_started.clear();
        self.is_started.push(true);
        self.scope_spans.clear();
    }
}

impl<'t> Parser<'t> {
    /// The value of the current `%name`, and whether that is its first mention.
    #[inline]
    pub(super) fn value(&mut self, what: &str) -> Checked<(Value, bool)> {
        let (name, span) = self.cursor.name(Token::Value, what)?;
        let values = &self.builder.function.values;
        let has_name = |number| values[Value::from_raw(number)].name == name;
        if let Some(number) = self.names.values.find_or_add(name.as_bytes(), has_name, values.next_idx().raw()) {
            return Ok((Value::from_raw(number), false));
        }
        // Constants may have come between, and need no definition.
        while self.names.is_defined.len() < values.len() {
            self.names.is_defined.push(true);
        }
        self.names.is_defined.push(false);
        Ok((self.builder.function.values.push(ValueData { name, span, ..ValueData::default() }), true))
    }

    /// Defines a value at `span`. Its type can be set later.
    #[inline]
    pub(super) fn define(&mut self, value: Value, ty: Type, span: Span, hint: &str) -> Checked {
        let data = &mut self.builder.function.values[value];
        if std::mem::replace(&mut self.names.is_defined[value], true) {
            return defined_twice(&shown('%', &data.name), span, data.span, hint);
        }
        (data.ty, data.span) = (ty, span);
        Ok(())
    }

    #[inline]
    pub(super) fn is_local(&self, value: Value) -> bool {
        self.builder.function.values[value].kind == ValueKind::Local
    }

    /// The block of a label, which is `unnamed` if it has none yet.
    pub(super) fn block(&mut self, name: Name<'t>, span: Span, unnamed: Option<Block>) -> Block {
        let blocks = &self.builder.function.blocks;
        let has_name = |number| blocks[Block::from_raw(number)].name == name;
        if let Some(number) =
            self.names.blocks.find_or_add(name.as_bytes(), has_name, unnamed.unwrap_or(blocks.next_idx()).raw())
        {
            return Block::from_raw(number);
        }
        let block = unnamed.unwrap_or_else(|| self.builder.block(""));
        self.names.is_started.resize(self.builder.function.blocks.len(), false);
        let data = &mut self.builder.function.blocks[block];
        (data.name, data.span) = (name, span);
        block
    }

    /// The block of a label that is defined at `span`.
    pub(super) fn define_block(&mut self, name: Name<'t>, span: Span) -> Checked<Block> {
        let block = self.block(name, span, None);
        let data = &mut self.builder.function.blocks[block];
        if std::mem::replace(&mut self.names.is_started[block], true) {
            return defined_twice(&format!("the block {}", shown(None, &data.name)), span, data.span, "");
        }
        data.span = span;
        Ok(block)
    }

    /// The scope of the current `!name`.
    pub(super) fn scope(&mut self) -> Checked<Scope> {
        let (name, span) = self.cursor.name(Token::Scope, "a scope, such as `!body`")?;
        match self
            .names
            .scopes
            .find(name.as_bytes(), |number| self.builder.function.scopes[Scope::from_raw(number)].name == name)
        {
            Some(number) => Ok(Scope::from_raw(number)),
            None => error(Code::UndefinedName, span, format!("{} is not declared above", shown('!', &name))),
        }
    }

    pub(super) fn define_scope(&mut self, scope: ScopeData<'t>, span: Span) -> Checked {
        let scopes = &self.builder.function.scopes;
        let has_name = |number| scopes[Scope::from_raw(number)].name == scope.name;
        if let Some(first) = self.names.scopes.find_or_add(scope.name.as_bytes(), has_name, scopes.next_idx().raw()) {
            return defined_twice(&shown('!', &scope.name), span, self.names.scope_spans[Scope::from_raw(first)], "");
        }
        self.names.scope_spans.push(span);
        self.builder.scope(scope);
        Ok(())
    }

    /// At the end of a function, reports the first name that has no definition.
    pub(super) fn check_names(&self) -> Checked {
        let function = &self.builder.function;
        let value = self.names.is_defined.position(|is_defined| !is_defined).map(|value| &function.values[value]);
        let block = self.names.is_started.position(|is_started| !is_started).map(|block| &function.blocks[block]);
        let value = value.map(|value| (value.span, shown('%', &value.name)));
        let block = block.map(|block| (block.span, format!("the block {}", shown(None, &block.name))));
        match value.into_iter().chain(block).min() {
            Some((span, name)) => error(Code::UndefinedName, span, format!("{name} is not defined in this function")),
            None => Ok(()),
        }
    }
}
