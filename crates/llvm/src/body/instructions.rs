//! Instructions, by the shapes of their operands.

use plaice_flow::{Block, Value};
use plaice_syntax::{Checked, Code, Span, error};

use super::operands::Operand;
use super::{Instruction, Position, Reader};
use crate::function::{Edit, Site, Slot};
use crate::lexer::Token;
use crate::words::{self, Shape, Terminator};

impl Reader<'_> {
    pub(super) fn instruction(&mut self, start: u32) -> Checked {
        let mut result = None;
        if self.cursor.token == Token::Local {
            result = Some(self.define_local()?);
            self.cursor.expect(Token::Equals, "`=`")?;
        }
        let shape = match Shape::of(self.cursor.word()) {
            Some(shape) => Some(shape),
            None if self.cursor.token == Token::Record && result.is_none() => None,
            None => return self.cursor.unexpected("an instruction"),
        };
        let leads_block = matches!(
            shape,
            Some(Shape::Phi | Shape::LandingPad | Shape::FuncletPad | Shape::Terminator(Terminator::CatchSwitch))
        );
        if self.position == Position::AmongPhis && !leads_block {
            self.add_site(Span::new(start, start), Edit::AfterPhis(self.block));
            self.position = Position::AfterPhis;
        }
        self.instruction = Instruction { start, first_site: self.function.sites.len(), result, location: None };
        let Some(shape) = shape else { return self.record() };
        let opcode = self.cursor.bump();
        if self.operands(shape)? {
            self.result()?;
        } else if result.is_some() {
            return error(Code::InvalidSyntax, opcode, "this instruction gives no value, and so can have no name");
        }
        if matches!(shape, Shape::Terminator(_)) {
            self.position = Position::AfterTerminator;
        }
        self.end_of_operands()
    }

    #[inline]
    pub(super) fn end_of_operands(&mut self) -> Checked {
        if self.has_more_operands()? { self.cursor.unexpected("`align` or metadata") } else { Ok(()) }
    }

    /// The value that the instruction gives. If that has no name, it takes the next number.
    #[inline]
    fn result(&mut self) -> Checked<Value> {
        if let Some(result) = self.instruction.result {
            return Ok(result);
        }
        let (result, Instruction { start, first_site, .. }) = (self.define_unnamed(false)?, self.instruction);
        self.function.sites.insert(first_site, Site { span: Span::new(start, start), edit: Edit::Number(result) });
        Ok(*self.instruction.result.insert(result))
    }

    /// Ends the instruction, and notes an edit of all of it.
    #[inline]
    pub(super) fn edit_whole(&mut self, edit: Edit) -> Checked {
        self.end_of_operands()?;
        let Instruction { start, first_site, .. } = self.instruction;
        self.function.sites.insert(first_site, Site { span: self.cursor.since(start), edit });
        Ok(())
    }

    /// Reads what follows the opcode. Returns whether the instruction gives a value.
    fn operands(&mut self, shape: Shape) -> Checked<bool> {
        match shape {
            Shape::Alloca => self.alloca()?,
            Shape::Load => self.load()?,
            Shape::Store => return self.store().map(|()| false),
            Shape::Element => self.element()?,
            Shape::Phi => self.phi()?,
            Shape::Binary => {
                self.typed_values(1)?;
                self.cursor.comma()?;
                self.value()?;
            }
            Shape::Cast | Shape::PointerCast => {
                self.cursor.flags();
                let operand = self.typed_operand()?;
                self.cursor.keyword("to")?;
                self.cursor.ty()?;
                self.view(operand, shape == Shape::PointerCast)?;
            }
            Shape::Typed(count) => self.typed_values(count)?,
            Shape::AtomicUpdate => {
                self.cursor.attributes(words::is_type)?;
                self.typed_values(2)?;
            }
            Shape::VariadicArgument => {
                self.typed_value()?;
                self.cursor.comma()?;
                self.cursor.ty()?;
            }
            Shape::Fence => return Ok(false),
            Shape::Tail => return self.cursor.keyword("call").and_then(|()| self.call(true)),
            Shape::Call => return self.call(true),
            Shape::LandingPad => {
                self.cursor.ty()?;
                self.cursor.eat_word("cleanup");
                while self.cursor.eat_word("catch") || self.cursor.eat_word("filter") {
                    self.typed_value()?;
                }
            }
            Shape::FuncletPad => {
                self.token_after("within")?;
                self.cursor.expect(Token::OpenBracket, "`[`")?;
                self.list(Token::CloseBracket, |reader| {
                    reader.argument().map(|argument| reader.pin_argument(argument))
                })?;
            }
            Shape::Terminator(terminator) => return self.terminator(terminator),
        }
        Ok(true)
    }

    fn typed_values(&mut self, count: u8) -> Checked {
        self.cursor.flags();
        self.typed_value()?;
        (1..count).try_for_each(|_| self.cursor.comma().and_then(|()| self.typed_value()))
    }

    /// `within %pad`
    fn token_after(&mut self, keyword: &str) -> Checked {
        self.cursor.keyword(keyword)?;
        self.value()
    }

    /// `alloca i32, i64 %count, align 4`
    fn alloca(&mut self) -> Checked {
        self.cursor.eat_word("inalloca");
        self.cursor.eat_word("swifterror");
        let (ty, mut is_array) = (self.cursor.ty()?, false);
        if self.has_more_operands()? {
            self.cursor.ty()?;
            is_array = self.cursor.word() != "1";
            self.value()?;
        }
        if self.block != Block::ENTRY {
            return Ok(());
        }
        let (address, number) = (self.result()?, self.type_number(ty));
        self.function.memory.slot(address, number, self.function.memory.undefined());
        self.function.slots.push(Slot { address, ty: ty.span, is_array });
        self.edit_whole(Edit::Remove(address))
    }

    /// Returns whether the access is volatile. That it is atomic makes no difference to a slot that no one else sees.
    #[inline]
    fn access_flags(&mut self) -> bool {
        self.cursor.eat_word("atomic");
        self.cursor.eat_word("volatile")
    }

    /// `, ptr %address`. Returns it if this access would let it be promoted.
    #[inline]
    fn address(&mut self, is_volatile: bool) -> Checked<Option<Value>> {
        self.cursor.comma()?;
        let address = self.typed_operand()?;
        if is_volatile {
            self.pin(address);
        }
        Ok(address.local().filter(|_| !is_volatile))
    }

    fn load(&mut self) -> Checked {
        let (is_volatile, ty) = (self.access_flags(), self.cursor.ty()?);
        let Some(address) = self.address(is_volatile)? else { return Ok(()) };
        let (ty, result) = (self.type_number(ty), self.result()?);
        self.function.memory.load(self.block, address, ty, result);
        self.edit_whole(Edit::Remove(address))
    }

    fn store(&mut self) -> Checked {
        let (is_volatile, ty, value) = (self.access_flags(), self.cursor.ty()?, self.stored_value()?);
        let Some(address) = self.address(is_volatile)? else {
            self.function.memory.pin(value);
            return Ok(());
        };
        let ty = self.type_number(ty);
        self.function.memory.store(self.block, address, ty, value);
        self.edit_whole(Edit::Store { address, value })
    }

    /// `getelementptr %T, ptr %base, i32 0, i32 1`
    fn element(&mut self) -> Checked {
        self.cursor.flags();
        self.cursor.ty()?;
        self.cursor.comma()?;
        let (base, mut is_at_base) = (self.typed_operand()?, true);
        while self.has_more_operands()? {
            self.cursor.ty()?;
            is_at_base &= matches!(self.cursor.word(), "0" | "zeroinitializer");
            self.value()?;
        }
        self.view(base, is_at_base)
    }

    /// If the result is only another form of an address, and only markers use it, it goes with that address.
    fn view(&mut self, base: Operand, is_same_address: bool) -> Checked {
        let Some(address) = base.local().filter(|_| is_same_address) else {
            self.pin(base);
            return Ok(());
        };
        let view = self.result()?;
        self.function.memory.view(address, view);
        self.edit_whole(Edit::Remove(view))
    }

    /// `phi i32 [ 0, %a ], [ %x, %b ]`
    fn phi(&mut self) -> Checked {
        self.cursor.flags();
        self.cursor.ty()?;
        let mut has_entry = self.cursor.token == Token::OpenBracket || self.has_more_operands()?;
        while has_entry {
            self.cursor.expect(Token::OpenBracket, "`[`")?;
            self.value()?;
            self.cursor.comma()?;
            self.block_name()?;
            self.cursor.expect(Token::CloseBracket, "`]`")?;
            has_entry = self.has_more_operands()?;
        }
        Ok(())
    }

    fn terminator(&mut self, terminator: Terminator) -> Checked<bool> {
        let mut gives_value = false;
        match terminator {
            Terminator::Unreachable => {}
            Terminator::Return | Terminator::Resume => {
                if !self.cursor.ty()?.is_void {
                    self.value()?;
                }
            }
            Terminator::Branch if self.cursor.word() == "label" => self.target()?,
            Terminator::Branch => {
                self.typed_value()?;
                self.next_target()?;
                self.next_target()?;
            }
            Terminator::Switch => {
                self.typed_value()?;
                self.next_target()?;
                self.cursor.expect(Token::OpenBracket, "`[`")?;
                while !self.cursor.eat(Token::CloseBracket) {
                    self.typed_value()?;
                    self.next_target()?;
                }
            }
            Terminator::IndirectBranch => {
                self.typed_value()?;
                self.cursor.comma()?;
                self.targets()?;
            }
            Terminator::Invoke | Terminator::CallBranch => {
                gives_value = self.call(false)?;
                self.cursor.keyword("to")?;
                self.target()?;
                if terminator == Terminator::Invoke { self.unwind()? } else { self.targets()? }
            }
            Terminator::CatchSwitch => {
                gives_value = true;
                self.token_after("within")?;
                self.targets()?;
                self.unwind()?;
            }
            Terminator::CatchReturn => {
                self.token_after("from")?;
                self.cursor.keyword("to")?;
                self.target()?;
            }
            Terminator::CleanupReturn => {
                self.token_after("from")?;
                self.unwind()?;
            }
        }
        Ok(gives_value)
    }

    fn next_target(&mut self) -> Checked {
        self.cursor.comma()?;
        self.target()
    }

    /// `unwind label %pad` or `unwind to caller`
    fn unwind(&mut self) -> Checked {
        self.cursor.keyword("unwind")?;
        if self.cursor.eat_word("to") { self.cursor.keyword("caller") } else { self.target() }
    }
}
