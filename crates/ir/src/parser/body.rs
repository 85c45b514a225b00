//! A function's statements: labels, declarations and instructions.

use memchr::{memchr, memchr_iter};
use plaice_flow::Block;
use plaice_syntax::{Checked, Code, Diagnostic, Span, error};

use super::Parser;
use crate::function::Note;
use crate::lexer::Token;
use crate::strings::shown;
use crate::{Annotation, Function, Name, Opcode, Place, Scalar, ScopeData, Type, ValueKind};

impl<'t> Parser<'t> {
    /// `(%a: i64) -> i64 { … }`
    pub(super) fn function(&mut self) -> Checked<Function<'t>> {
        self.builder.reset();
        self.names.clear();
        self.reserve();
        self.parameters()?;
        self.builder.function.signature.result = self.result_type()?;
        self.cursor.skip_newlines();
        let opener = self.cursor.expect(Token::OpenBrace, "`{`")?;
        self.cursor.skip_newlines();
        let mut crowded = if self.cursor.input.is_stream() { 1000 } else { usize::MAX };
        while self.cursor.token != Token::CloseBrace {
            // In a stream the function's size is not known, and fewer, larger steps cost less.
            let values = self.builder.function.values.len();
            if values > crowded {
                self.names.reserve(3 * values, 3 * self.builder.function.blocks.len());
                crowded = 4 * values;
            }
            if self.cursor.token == Token::End {
                return Err(Diagnostic::never_closed(self.cursor.text, opener).into());
            }
            self.statement()?;
        }
        if !self.builder.is_terminated() {
            return error(Code::InvalidIr, self.cursor.span, "the last block needs a terminator, such as `return`");
        }
        self.check_names()?;
        self.cursor.bump();
        Ok(self.builder.take())
    }

    /// Sizes the tables of a large function from its text, which saves moving them as they grow.
    fn reserve(&mut self) {
        let rest = &self.cursor.text.as_bytes()[self.cursor.span.start as usize..];
        let body = &rest[..memchr(b'}', rest).unwrap_or(0)];
        if body.len() > 4096 {
            // A line of code has more than eight bytes, and blank ones need no room.
            let [lines, definitions, colons] = b"\n=:".map(|byte| memchr_iter(byte, body).count().min(body.len() / 8));
            self.names.reserve(definitions, colons / 2);
            self.builder.reserve(definitions + colons, colons, lines, 2 * lines);
        }
    }

    /// `(%a: i64, %b: ptr)`
    fn parameters(&mut self) -> Checked<Span> {
        self.parenthesised(|parser| {
            let (span, (value, _)) = (parser.cursor.span, parser.value("a parameter, such as `%x: i64`")?);
            parser.cursor.expect(Token::Colon, "`:`")?;
            let ty = parser.cursor.ty()?;
            parser.define(value, ty, span, "")?;
            parser.builder.add_parameter(value, span);
            Ok(())
        })
    }

    /// What follows a word says whether that is a label, so no word is reserved.
    fn statement(&mut self) -> Checked {
        if self.cursor.token == Token::Value {
            self.assignment()?;
            return self.cursor.end_of_line();
        }
        let is_word = self.cursor.token == Token::Word;
        let (name, span) = self.cursor.bare_name("an instruction or a label")?;
        if !is_word || matches!(self.cursor.token, Token::Colon | Token::OpenParen) {
            return self.label(name, span);
        }
        match &*name {
            "local" => self.declaration(false)?,
            "slot" => self.declaration(true)?,
            "scope" => self.scope_declaration(false)?,
            "inline" => self.scope_declaration(true)?,
            "fn" => return error(Code::UnclosedDelimiter, span, "the function before this one has no `}`"),
            _ => self.instruction(self.opcode(span)?, None, span)?,
        }
        self.cursor.end_of_line()
    }

    /// `name(%a: i64):`. Before the first instruction, it names the entry block.
    fn label(&mut self, name: Name<'t>, span: Span) -> Checked {
        let function = &self.builder.function;
        if function.instructions.is_empty() && function.blocks[Block::ENTRY].name.is_empty() {
            self.block(name, span, Some(Block::ENTRY));
            if self.cursor.token == Token::OpenParen {
                return error(
                    Code::InvalidIr,
                    span,
                    "the entry block has the function's parameters, and none of its own",
                );
            }
        } else {
            let block = self.define_block(name, span)?;
            if let Some(edge) = self.open_fallthrough() {
                self.builder.function.edges[edge].target = block;
            }
            self.builder.start(block);
            if self.cursor.token == Token::OpenParen {
                self.parameters()?;
            }
        }
        self.cursor.expect(Token::Colon, "`:`")?;
        self.cursor.skip_newlines();
        Ok(())
    }

    /// The edge of a `fallthrough` that is waiting for the next label.
    fn open_fallthrough(&mut self) -> Option<usize> {
        let edges = self.builder.current().edges;
        let last = self.builder.function.instructions.last()?;
        (last.opcode == Opcode::Fallthrough && !edges.is_empty()).then_some(edges.start as usize)
    }

    /// `%x: i64 debug "x" in !body`, and for a slot also `%x: i8[16]`
    fn declaration(&mut self, is_slot: bool) -> Checked {
        let (span, (value, is_new)) = (self.cursor.span, self.value("a name, such as `%x`")?);
        self.cursor.expect(Token::Colon, "`:`")?;
        let (mut ty, mut kind) = (self.cursor.ty()?, ValueKind::Local);
        if is_slot {
            let mut count = 1;
            if self.cursor.eat(Token::OpenBracket) {
                count = self.cursor.count()?;
                self.cursor.expect(Token::CloseBracket, "`]`")?;
            }
            self.builder.constant(Scalar::from_bits(ty, 0));
            (ty, kind) = (Type::Ptr, ValueKind::Slot(ty, count));
        }
        let first_use = self.builder.function.values[value].span;
        self.define(value, ty, span, "")?;
        if !is_new {
            let message =
                format!("{} is used above its declaration", shown('%', &self.builder.function.values[value].name));
            return Err(Diagnostic::new(Code::UndefinedName, first_use, message)
                .with_label(span, "declared here")
                .into());
        }
        let mut annotation = Note::default();
        if self.cursor.eat_word("debug") {
            let variable = self.variable()?;
            annotation = self.annotation(Some(variable))?;
        }
        let data = &mut self.builder.function.values[value];
        (data.kind, data.annotation) = (kind, annotation);
        Ok(())
    }

    /// `!name in !outer at 3:4`, and for an inline frame `!name "callee" in !outer at 3:4`
    fn scope_declaration(&mut self, is_inline: bool) -> Checked {
        let (name, span) = self.cursor.name(Token::Scope, "a name, such as `!body`")?;
        let inlined = is_inline
            .then(|| self.cursor.name(Token::String, "the name of the inlined function, in quotes"))
            .transpose()?;
        let place = self.place()?;
        self.define_scope(ScopeData { name, inlined: inlined.map(|(name, _)| name), place }, span)
    }

    pub(super) fn variable(&mut self) -> Checked<Name<'t>> {
        self.cursor.name(Token::String, "the name of a variable, in quotes").map(|(name, _)| name)
    }

    /// `in !scope at 3:4`, of which either part can be left out.
    #[inline]
    fn place(&mut self) -> Checked<Place> {
        let mut place = Place::default();
        if self.cursor.eat_word("in") {
            place.scope = Some(self.scope()?);
        }
        if self.cursor.eat_word("at") {
            place.line = self.cursor.count()?;
            self.cursor.expect(Token::Colon, "`:` and a column")?;
            place.column = self.cursor.count()?;
        }
        Ok(place)
    }

    #[inline]
    pub(super) fn annotation(&mut self, variable: Option<Name<'t>>) -> Checked<Note> {
        let place = self.place()?;
        Ok(self.builder.annotate(Annotation { place, variable }))
    }
}
