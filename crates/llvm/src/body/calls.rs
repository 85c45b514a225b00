//! Calls, the intrinsics that promotion knows, and debug records.

use plaice_flow::Value;
use plaice_syntax::{Checked, Span};

use super::Reader;
use crate::function::{Edit, Record, Site};
use crate::lexer::Token;
use crate::words::{self, Constant, Shape};

#[derive(Clone, Copy, Default)]
pub(super) struct Argument {
    /// The type of its value, which a node of metadata does not have.
    ty: Span,
    span: Span,
    local: Option<Value>,
    /// A use in metadata keeps nothing in memory.
    is_metadata: bool,
}

/// The most that a debug record has, and which are all that an intrinsic needs.
type Arguments = [Argument; 7];

impl Reader<'_> {
    /// `fastcc i32 @f(ptr noundef %p) #0 [ "tag"(i32 1) ]`. Returns whether it gives a value.
    pub(super) fn call(&mut self, can_be_removed: bool) -> Checked<bool> {
        self.cursor.attributes(words::is_type)?;
        let gives_value = !self.cursor.ty()?.is_void;
        let callee = self.cursor.slice().trim_start_matches(['@', '"']).trim_end_matches('"');
        let is_intrinsic = can_be_removed && !gives_value && self.cursor.token == Token::Global;
        let intrinsic = callee.strip_prefix("llvm.").filter(|_| is_intrinsic).unwrap_or_default();
        let is_marker = intrinsic.starts_with("lifetime.") || intrinsic == "fake.use";
        self.value()?;

        let (mut arguments, mut count) = (Arguments::default(), 0);
        self.cursor.expect(Token::OpenParen, "`(`")?;
        self.list(Token::CloseParen, |reader| {
            let argument = reader.argument()?;
            if let Some(kept) = arguments.get_mut(count) {
                *kept = argument;
            }
            if !is_marker || count >= arguments.len() {
                reader.pin_argument(argument);
            }
            count += 1;
            Ok(())
        })?;
        self.function_attributes()?;
        if self.cursor.eat(Token::OpenBracket) {
            self.list(Token::CloseBracket, |reader| reader.bundle(intrinsic == "assume"))?;
        }

        if is_marker {
            arguments
                .iter()
                .filter_map(|argument| argument.local)
                .try_for_each(|address| self.edit_whole(Edit::Remove(address)))?;
        } else if let Some(sort) = intrinsic.strip_prefix("dbg.") {
            self.end_of_operands()?;
            self.note_record(sort, &arguments, self.instruction.location, true)?;
        }
        Ok(gives_value)
    }

    /// Nothing ends them but the next instruction. A word on a new line is taken for that.
    fn function_attributes(&mut self) -> Checked {
        let cursor = &mut self.cursor;
        loop {
            match (cursor.token, cursor.word()) {
                (Token::AttributeGroup | Token::String | Token::Equals, _) => _ = cursor.bump(),
                (Token::Word, word) if word != "to" && !cursor.starts_line() && Shape::of(word).is_none() => {
                    cursor.word_with_arguments()?
                }
                _ => return Ok(()),
            }
        }
    }

    /// `"align"(ptr %p, i64 8)`. An assumption about an address can be dropped.
    fn bundle(&mut self, is_assumption: bool) -> Checked {
        let (tag, first_site) = (self.cursor.expect(Token::String, "the tag of a bundle")?, self.function.sites.len());
        self.cursor.expect(Token::OpenParen, "`(`")?;
        let mut assumptions = Vec::new();
        self.list(Token::CloseParen, |reader| {
            match reader.argument()? {
                Argument { local: Some(value), .. } if is_assumption => {
                    assumptions.push(Site { span: tag, edit: Edit::Assumption(value) })
                }
                argument => reader.pin_argument(argument),
            }
            Ok(())
        })?;
        self.function.sites.splice(first_site..first_site, assumptions);
        Ok(())
    }

    pub(super) fn pin_argument(&mut self, argument: Argument) {
        if let Some(value) = argument.local.filter(|_| !argument.is_metadata) {
            self.function.memory.pin(value);
        }
    }

    /// `ptr noundef align 8 %p` or `metadata ptr %p`
    pub(super) fn argument(&mut self) -> Checked<Argument> {
        match self.cursor.word() {
            "metadata" => {
                self.cursor.bump();
                self.metadata_argument()
            }
            "label" => self.typed_operand().map(|_| Argument::default()),
            "..." => self.cursor.word_with_arguments().map(|()| Argument::default()),
            _ => self.value_argument(false),
        }
    }

    #[inline]
    fn value_argument(&mut self, is_metadata: bool) -> Checked<Argument> {
        let ty = self.cursor.ty()?.span;
        self.cursor.attributes(|word| Constant::of(word).is_some())?;
        let (start, local) = (self.cursor.span.start, self.operand()?.local());
        Ok(Argument { ty, span: self.cursor.since(start), local, is_metadata })
    }

    /// `!1`, `ptr %p` or `!DIArgList(i32 %a, i32 %b)`
    fn metadata_argument(&mut self) -> Checked<Argument> {
        let start = self.cursor.span.start;
        match self.cursor.slice() {
            _ if self.cursor.token != Token::Metadata => return self.value_argument(true),
            "!DIArgList" => {
                self.cursor.bump();
                self.cursor.expect(Token::OpenParen, "`(`")?;
                self.list(Token::CloseParen, |reader| reader.value_argument(true).map(drop))?;
            }
            _ => _ = self.cursor.metadata()?,
        }
        Ok(Argument { span: self.cursor.since(start), is_metadata: true, ..Argument::default() })
    }

    /// `#dbg_declare(ptr %x, !1, !DIExpression(), !2)`
    pub(super) fn record(&mut self) -> Checked {
        let sort = self.cursor.slice().strip_prefix("#dbg_").unwrap_or_default();
        let count = match sort {
            "label" => 2,
            "value" | "declare" | "declare_value" => 4,
            "assign" => 7,
            _ => return self.cursor.unexpected("an instruction"),
        };
        self.cursor.bump();
        let mut arguments = Arguments::default();
        for (index, argument) in arguments[..count].iter_mut().enumerate() {
            if index == 0 {
                self.cursor.expect(Token::OpenParen, "`(`").map(drop)?
            } else {
                self.cursor.comma()?
            }
            *argument = self.metadata_argument()?;
        }
        self.cursor.expect(Token::CloseParen, "`)`")?;
        self.note_record(sort, &arguments, Some(arguments[count - 1].span), false)
    }

    fn note_record(&mut self, sort: &str, arguments: &Arguments, location: Option<Span>, is_call: bool) -> Checked {
        let [first, variable, expression, _, assigned_address, ..] = *arguments;
        let (address, assigned) = match sort {
            "declare" => (first.local, None),
            "assign" if !first.ty.is_empty() => (assigned_address.local, Some((first.ty, first.span, first.local))),
            _ => return Ok(()),
        };
        let (Some(address), Some(location)) = (address, location) else { return Ok(()) };
        let (variable, expression) = (variable.span, expression.span);
        self.function.records.push(Record { address, variable, expression, location, assigned, is_call });
        self.edit_whole(Edit::Record(self.function.records.len() as u32 - 1))
    }
}
