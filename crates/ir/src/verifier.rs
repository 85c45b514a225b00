//! What holds of every module:
//!
//! - A symbol's name is not empty and has no NUL. No global or slot is larger than [`MAX_BYTES`].
//! - Each block is laid out once, and has one terminator, at its end. No edge leads to the entry.
//! - Operands and results have the types that their opcodes, callees and functions ask for.
//! - An edge has an argument of the right type for each parameter of its target. A switch has no case twice.
//! - A temporary is defined once, and that definition dominates each use that can be reached.
//!
//! That locals are assigned before they are read is checked in [`accesses`](crate::accesses).

use index_vec::IndexVec;
use plaice_flow::{Block, Flow, Value};
use plaice_syntax::{Checked, Code, Diagnostic, Span, error};
use smallvec::SmallVec;

use crate::opcode::Form;
use crate::strings::shown;
use crate::symbols::{Callee, Symbols};
use crate::{
    Definition, Function, Instruction, Item, MAX_BYTES, Name, Opcode, Operand, Scalar, Symbol, Type, ValueData,
    ValueKind,
};

/// A block, and how many operands of the function come before the point.
type Point = (Block, u32);

/// Where all but temporaries are defined, and where a temporary is until its definition is found.
const START: Point = (Block::ENTRY, 0);
const NOWHERE: Point = (Block::ENTRY, u32::MAX);

#[derive(Default)]
pub(crate) struct Verifier {
    definitions: IndexVec<Value, Point>,
    cases: Vec<(u64, Span)>,
    /// The calls of what is not defined yet.
    pub forward_calls: Vec<(Symbol, Call)>,
}

/// What a call asks of its callee.
pub(crate) struct Call {
    callee: Span,
    result: Option<Type>,
    arguments: SmallVec<(Type, Span), 6>,
}

impl Call {
    #[inline]
    pub fn check(&self, callee: Callee<&[Type]>) -> Checked {
        let Callee::Function { parameters, is_variadic, result } = callee else {
            return invalid(self.callee, "this is no function");
        };
        if let Some(ty) = self.result.filter(|_| self.result != result) {
            let gives = result.map_or("nothing".into(), |ty| format!("`{ty}`"));
            return invalid(self.callee, format!("this function gives {gives}, not `{ty}`"));
        }
        check_count(parameters.len(), self.arguments.len(), is_variadic, self.callee)?;
        let wrong = self.arguments.iter().zip(parameters).find(|((found, _), expected)| found != *expected);
        wrong.map_or(Ok(()), |(&(found, span), &expected)| wrong_type(expected, found, span))
    }
}

struct Body<'a, 't> {
    symbols: &'a dyn Symbols,
    forward_calls: &'a mut Vec<(Symbol, Call)>,
    function: &'a Function<'t>,
    flow: &'a Flow,
    definitions: &'a IndexVec<Value, Point>,
}

#[cold]
fn invalid<T>(span: Span, message: impl Into<Name<'static>>) -> Checked<T> {
    error(Code::InvalidIr, span, message)
}

#[cold]
fn wrong_type(expected: Type, found: Type, span: Span) -> Checked {
    invalid(span, format!("expected a value of type `{expected}`, found one of type `{found}`"))
}

#[inline(always)]
fn check_count(needed: usize, found: usize, takes_more: bool, span: Span) -> Checked {
    if found < needed || (found > needed && !takes_more) {
        let (least, plural) = (if takes_more { "at least " } else { "" }, if needed == 1 { "" } else { "s" });
        return invalid(span, format!("this needs {least}{needed} argument{plural}, and is given {found}"));
    }
    Ok(())
}

#[cold]
fn wrong_operand(data: &ValueData<'_>, expected: Option<Type>, span: Span) -> Checked {
    if let Some(ty) = expected.filter(|&ty| ty != data.ty) {
        return wrong_type(ty, data.ty, span);
    }
    let message = format!(
        "{} is not defined on every path to this use; a `local` can be assigned on each",
        shown('%', &data.name)
    );
    Err(Diagnostic::new(Code::InvalidIr, span, message).with_label(data.span, "defined here").into())
}

fn check_size(bytes: u64, span: Span) -> Checked {
    if bytes > MAX_BYTES.into() { error(Code::TooLarge, span, "this is larger than 1 GiB") } else { Ok(()) }
}

impl Verifier {
    /// For a function, it leaves that function's control flow in `flow`.
    pub fn item(&mut self, symbols: &dyn Symbols, item: &Item<'_>, flow: &mut Flow) -> Checked {
        if item.name.is_empty() || item.name.contains('\0') {
            return invalid(item.span, "the name of a symbol cannot be empty or hold a NUL");
        }
        let function = match &item.definition {
            Definition::Global { bytes, zeros, .. } => {
                return check_size(bytes.len() as u64 + u64::from(*zeros), item.span);
            }
            Definition::Extern(_) => return Ok(()),
            Definition::Function(function) => function,
        };
        self.layout(function)?;
        function.build_flow(flow);
        self.body(symbols, function, flow)
    }

    /// Checks a function whose layout is known to be right.
    pub fn body(&mut self, symbols: &dyn Symbols, function: &Function<'_>, flow: &Flow) -> Checked {
        self.definitions(function)?;
        let mut body =
            Body { symbols, forward_calls: &mut self.forward_calls, function, flow, definitions: &self.definitions };
        for (index, &block) in function.layout.iter().enumerate() {
            function.instructions(block).iter().try_for_each(|instruction| body.instruction(block, instruction))?;
            body.edges(block, function.layout.get(index + 1).copied(), &mut self.cases)?;
        }
        Ok(())
    }

    fn layout(&self, function: &Function<'_>) -> Checked {
        for (block, data) in function.blocks.iter_enumerated() {
            let instructions = function.instructions(block);
            if instructions.is_empty()
                || instructions.iter().position(|instruction| instruction.opcode.is_terminator())
                    != Some(instructions.len() - 1)
            {
                return invalid(
                    data.span,
                    format!("the block {} needs one terminator, at its end", shown(None, function.label(block))),
                );
            }
        }
        if function.layout.len() != function.blocks.len() {
            return invalid(Span::default(), "a block is started twice");
        }
        Ok(())
    }

    fn definitions(&mut self, function: &Function<'_>) -> Checked {
        self.definitions.clear();
        self.definitions.reserve(function.values.len());
        for value in &function.values {
            self.definitions.push(if value.kind == ValueKind::Temporary { NOWHERE } else { START });
            match value.kind {
                ValueKind::Slot(_, 0) => return invalid(value.span, "a slot needs at least one element"),
                ValueKind::Slot(ty, count) => check_size(u64::from(ty.size()) * u64::from(count), value.span)?,
                ValueKind::Constant(1..) if value.ty == Type::Ptr => {
                    return invalid(value.span, "the only constant address is `null`");
                }
                _ => {}
            }
        }
        let mut define = |value: Value, point: Point, span: Span| match function.values[value].kind {
            ValueKind::Temporary if std::mem::replace(&mut self.definitions[value], point) == NOWHERE => Ok(()),
            ValueKind::Local => Ok(()),
            _ => invalid(
                span,
                format!("{} cannot be assigned here, since it is no local", shown('%', &function.values[value].name)),
            ),
        };
        for &block in &function.layout {
            function
                .parameters(block)
                .iter()
                .try_for_each(|parameter| define(parameter.value, (block, 0), parameter.span))?;
            for instruction in function.instructions(block) {
                instruction
                    .result
                    .map_or(Ok(()), |result| define(result, (block, instruction.operands.end), instruction.span))?;
            }
        }
        Ok(())
    }
}

impl Body<'_, '_> {
    /// Checks a use at a point. `None` is any type.
    #[inline(always)]
    fn operand(&self, Operand { value, span }: Operand, ty: Option<Type>, (block, at): Point) -> Checked {
        let data = &self.function.values[value];
        let is_available = match self.definitions[value] {
            START => true,
            NOWHERE => false,
            (home, from) if home == block => from <= at || !self.flow.is_reachable(block),
            (home, _) => self.flow.dominates(home, block),
        };
        if is_available && ty.is_none_or(|ty| ty == data.ty) { Ok(()) } else { wrong_operand(data, ty, span) }
    }

    /// Checks operands against their types. With `takes_more`, others can follow.
    #[inline(always)]
    fn operands(
        &self,
        operands: &[Operand],
        types: impl ExactSizeIterator<Item = Type>,
        takes_more: bool,
        point: Point,
        span: Span,
    ) -> Checked {
        let needed = types.len();
        check_count(needed, operands.len(), takes_more, span)?;
        for (&operand, ty) in operands.iter().zip(types) {
            self.operand(operand, Some(ty), point)?;
        }
        operands[needed..].iter().try_for_each(|&operand| self.operand(operand, None, point))
    }

    fn instruction(&mut self, block: Block, instruction: &Instruction) -> Checked {
        let Instruction { opcode, ty, span, .. } = *instruction;
        let (function, form, point) = (self.function, opcode.form(), (block, instruction.operands.start));
        let (operands, result) =
            (function.operands(instruction), instruction.result.map(|result| function.values[result].ty));
        if !opcode.takes(ty) {
            return invalid(span, format!("`{}` does not work on `{ty}`", opcode.name()));
        }
        match (form, result) {
            (Form::Convert, Some(to)) if !opcode.converts(ty, to) => {
                return invalid(span, format!("`{}` cannot convert `{ty}` to `{to}`", opcode.name()));
            }
            (Form::Convert, Some(_)) | (Form::Call, None) => {}
            _ if result != opcode.result_type(ty) => {
                return invalid(span, format!("this `{}` has the wrong result", opcode.name()));
            }
            _ => {}
        }
        match opcode {
            Opcode::Return => self.operands(operands, function.signature.result.into_iter(), false, point, span),
            Opcode::Debug
                if function.annotation(instruction).is_none_or(|annotation| annotation.variable.is_none()) =>
            {
                invalid(span, "a `debug` needs a variable")
            }
            Opcode::Call if !operands.is_empty() => self.call(operands[0], &operands[1..], result, point),
            _ => {
                self.operands(operands, opcode.operand_types(ty), matches!(form, Form::Call | Form::Debug), point, span)
            }
        }
    }

    fn call(&mut self, callee: Operand, arguments: &[Operand], result: Option<Type>, point: Point) -> Checked {
        let values = &self.function.values;
        let ValueKind::Address(symbol) = values[callee.value].kind else {
            return invalid(callee.span, "`call` needs a function's name; `call.indirect` takes an address");
        };
        let typed = arguments.iter().map(|argument| (values[argument.value].ty, argument.span));
        let call = Call { callee: callee.span, result, arguments: typed.collect() };
        match self.symbols.callee(symbol) {
            Some(callee) => call.check(callee)?,
            None => self.forward_calls.push((symbol, call)),
        }
        arguments.iter().try_for_each(|&argument| self.operand(argument, None, point))
    }

    fn edges(&self, block: Block, next: Option<Block>, cases: &mut Vec<(u64, Span)>) -> Checked {
        let (function, edges) = (self.function, self.function.edges(block));
        let &Instruction { opcode, ty, span, .. } = function.instructions(block).last().expect("it has a terminator");
        match (opcode, edges) {
            (Opcode::Fallthrough, [edge]) if Some(edge.target) != next => {
                return invalid(span, "no block follows this `fallthrough`");
            }
            (Opcode::Jump | Opcode::Fallthrough, [_])
            | (Opcode::Branch, [_, _])
            | (Opcode::Return | Opcode::Unreachable, []) => {}
            (Opcode::Switch, [_, others @ ..]) => {
                cases.clear();
                cases.extend(others.iter().map(|edge| (edge.case, edge.span)));
                cases.sort_unstable();
                if let Some(&[_, (case, span)]) = cases.array_windows().find(|[first, next]| first.0 == next.0) {
                    return invalid(span, format!("the case {} comes twice", Scalar::from_bits(ty, case)));
                }
            }
            _ => return invalid(span, format!("this `{}` has the wrong number of edges", opcode.name())),
        }
        edges.iter().try_for_each(|edge| {
            if edge.target == Block::ENTRY {
                return invalid(
                    edge.span,
                    "no edge can lead to the entry block; start the function with `entry:` to make this a second one",
                );
            }
            let types = function.parameters(edge.target).iter().map(|parameter| function.values[parameter.value].ty);
            self.operands(function.arguments(edge), types, false, (block, u32::MAX), edge.span)
        })
    }
}
