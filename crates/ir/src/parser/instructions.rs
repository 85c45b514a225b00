//! Instructions, with their operands and edges.

use plaice_flow::{Block, Value};
use plaice_syntax::{Checked, Code, Span, error, quoted};

use super::Parser;
use crate::lexer::Token;
use crate::opcode::Form;
use crate::{EdgeData, Instruction, Opcode, Type};

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn opcode(&self, word: Span) -> Checked<Opcode> {
        let name = &self.cursor.text[word];
        Opcode::named(name)
            .map_or_else(|| error(Code::UnexpectedToken, word, format!("{} is not an opcode", quoted(name))), Ok)
    }

    /// `%x = add i64 %a, 1`, and for a local also `%x = 1`
    pub(super) fn assignment(&mut self) -> Checked {
        let (span, (result, _)) = (self.cursor.span, self.value("")?);
        self.cursor.expect(Token::Equals, "`=`")?;
        if !self.is_local(result) {
            self.define(result, Type::default(), span, "; only a `local` can be assigned again")?;
        } else if self.cursor.token != Token::Word || self.cursor.is_at_literal() {
            let ty = self.builder.function.values[result].ty;
            return self.operands(Instruction { ty, result: Some(result), span, ..self.builder.blank(Opcode::Copy) });
        }
        if self.cursor.is_at_literal() || matches!(self.cursor.token, Token::Value | Token::Symbol) {
            return self.cursor.unexpected("an opcode, such as `copy`, since this is no `local`");
        }
        let word = self.cursor.expect(Token::Word, "an opcode")?;
        self.instruction(self.opcode(word)?, Some(result), span)
    }

    /// What follows an opcode.
    pub(super) fn instruction(&mut self, opcode: Opcode, result: Option<Value>, span: Span) -> Checked {
        let mut instruction = Instruction { result, span, ..self.builder.blank(opcode) };
        match (opcode.result_type(instruction.ty), result) {
            (None, Some(_)) => return error(Code::InvalidIr, span, format!("`{}` gives no value", opcode.name())),
            (Some(_), None) if opcode.form() != Form::Call => {
                return error(Code::InvalidIr, span, "this gives a value, so write `%name =` before it");
            }
            _ => {}
        }
        if opcode.names_type(result.is_some()) {
            instruction.ty = self.cursor.ty()?;
        }
        self.operands(instruction)
    }

    /// What follows the type.
    fn operands(&mut self, instruction: Instruction) -> Checked {
        let Instruction { opcode, ty, result, span, .. } = instruction;
        if self.builder.is_terminated() {
            return error(Code::InvalidIr, span, "an instruction after a terminator needs a label before it");
        }
        for (index, ty) in opcode.operand_types(ty).enumerate() {
            if index > 0 {
                self.cursor.comma()?;
            }
            self.operand(ty)?;
        }
        let (mut result_type, mut variable) = (opcode.result_type(ty), None);
        match (opcode.form(), self.builder.function.signature.result) {
            (Form::Convert, _) if self.cursor.eat_word("to") => result_type = Some(self.cursor.ty()?),
            (Form::Convert, _) => return self.cursor.unexpected("`to` and a type"),
            (Form::Call, _) => _ = self.parenthesised(Self::argument)?,
            (Form::Debug, _) => {
                variable = Some(self.variable()?);
                self.cursor.expect(Token::Equals, "`=`")?;
                if !self.cursor.eat_word("unavailable") {
                    self.argument()?;
                }
            }
            (_, Some(ty)) if opcode == Opcode::Return => self.operand(ty)?,
            _ => {}
        }
        if let Some((result, ty)) = result.zip(result_type) {
            let is_local = self.is_local(result);
            let data = &mut self.builder.function.values[result];
            if is_local && data.ty != ty {
                return error(
                    Code::InvalidIr,
                    span,
                    format!("this local has type `{}`, and is given a value of type `{ty}`", data.ty),
                );
            }
            data.ty = ty;
        }
        self.builder.add_instruction(instruction);
        self.edges(instruction)?;
        if variable.is_some() || self.cursor.token == Token::Word {
            let annotation = self.annotation(variable)?;
            self.builder.function.instructions.last_mut().expect("one was added").annotation = annotation;
        }
        Ok(())
    }

    #[inline(always)]
    fn operand(&mut self, ty: Type) -> Checked {
        let span = self.cursor.span;
        let value = match self.cursor.token {
            Token::Value => self.value("")?.0,
            Token::Symbol => {
                let (name, _) = self.cursor.name(Token::Symbol, "")?;
                self.builder.address(self.lasting.symbols.mention(&name, span))
            }
            _ => self.builder.constant(self.cursor.literal(ty, "a value")?),
        };
        self.builder.add_operand(value, span);
        Ok(())
    }

    /// An operand whose type nothing else gives, so that a number comes after its own.
    fn argument(&mut self) -> Checked {
        let ty = match self.cursor.word() {
            "true" | "false" => Type::I1,
            _ if self.cursor.is_at_literal() && self.cursor.word() != "null" => {
                return self.cursor.unexpected("a type before a number here, as in `i64 1`");
            }
            "" | "null" => Type::Ptr,
            _ => match self.cursor.ty()? {
                ty if self.cursor.is_at_literal() => ty,
                _ => return self.cursor.unexpected("a literal, since a name needs no type before it"),
            },
        };
        self.operand(ty)
    }

    fn edges(&mut self, Instruction { opcode, ty, span, .. }: Instruction) -> Checked {
        match opcode {
            Opcode::Jump => self.edge(0)?,
            Opcode::Branch => (0..2).try_for_each(|_| self.cursor.comma().and_then(|()| self.edge(0)))?,
            Opcode::Switch => {
                self.cursor.comma()?;
                self.edge(0)?;
                while self.cursor.eat_comma() {
                    let case = self.cursor.literal(ty, "a case, such as `1 -> one`")?;
                    self.cursor.expect(Token::Arrow, "`->`")?;
                    self.edge(case.bits())?;
                }
            }
            Opcode::Fallthrough => {
                // The next label sets the target.
                let edge = EdgeData { span, ..self.builder.blank_edge(Block::ENTRY) };
                let mut has_argument = !self.cursor.is_at_end_of_line() && !matches!(self.cursor.word(), "in" | "at");
                while has_argument {
                    self.argument()?;
                    has_argument = self.cursor.eat_comma();
                }
                self.builder.add_edge(edge);
            }
            _ => {}
        }
        Ok(())
    }

    /// `label(%a, i64 1)`
    fn edge(&mut self, case: u64) -> Checked {
        let (name, span) = self.cursor.bare_name("a label")?;
        let target = self.block(name, span, None);
        let edge = EdgeData { case, span, ..self.builder.blank_edge(target) };
        if self.cursor.token == Token::OpenParen {
            self.parenthesised(Self::argument)?;
        }
        self.builder.add_edge(edge);
        Ok(())
    }
}
