//! One run: its frames, and a step for each instruction.

use std::fmt::Write as _;
use std::io::Write;

use plaice_flow::{Block, Value};
use plaice_syntax::{Code, Diagnostic, Span, quoted};

use super::heap::{self, Heap, Sort};
use super::{Debugger, Fault, Stop, arithmetic, library};
use crate::opcode::Form;
use crate::{Definition, EdgeData, Function, Instruction, Module, Opcode, Operand, Place, Scalar, Type, ValueKind};

#[derive(Clone, Copy)]
struct Frame<'m, 't> {
    function: &'m Function<'t>,
    block: Block,
    /// The index of the instruction that is running.
    at: u32,
    /// Its first register.
    base: usize,
}

pub(super) struct Thread<'m, 't, 'o> {
    module: &'m Module<'t>,
    out: &'o mut dyn Write,
    step_limit: u64,
    steps: u64,
    heap: Heap,
    frames: Vec<Frame<'m, 't>>,
    /// One for each value of each frame. Only a `debug` can find one empty.
    registers: Vec<Option<u64>>,
    arguments: Vec<Scalar>,
}

/// What a frame's registers count for.
fn size_of_frame(function: &Function<'_>) -> u64 {
    (function.values.len() * size_of::<Option<u64>>()) as u64
}

impl<'m, 't, 'o> Thread<'m, 't, 'o> {
    pub fn new(module: &'m Module<'t>, step_limit: u64, out: &'o mut dyn Write) -> Self {
        Self {
            module,
            out,
            step_limit,
            steps: 0,
            heap: Heap::default(),
            frames: Vec::new(),
            registers: Vec::new(),
            arguments: Vec::new(),
        }
    }

    pub fn run(
        &mut self,
        function: &'m Function<'t>,
        arguments: &[Scalar],
        debugger: &mut Option<&mut Debugger<'_>>,
    ) -> Result<!, Stop> {
        // Items are the first allocations, in their order.
        for item in &self.module.items {
            match &item.definition {
                Definition::Global { bytes, zeros, is_constant } => {
                    let sort = if *is_constant { Sort::ReadOnly } else { Sort::Declared };
                    self.heap.allocate(bytes.len() as u64 + u64::from(*zeros), bytes, sort)?
                }
                _ => self.heap.allocate(0, &[], Sort::ReadOnly)?,
            };
        }
        self.arguments.extend(arguments);
        self.enter(function)?;
        loop {
            self.steps += 1;
            if self.steps > self.step_limit {
                return Err(
                    Fault::from(format!("the program has passed its limit of {} steps", self.step_limit)).into()
                );
            }
            self.step(debugger)?;
        }
    }

    /// A diagnostic at the instruction that is running, with the innermost calls.
    pub fn trap(&self, mut fault: Fault) -> Diagnostic {
        let mut frames =
            self.frames.iter().rev().map(|frame| (frame.function, &frame.function.instructions[frame.at as usize]));
        let Some((function, instruction)) = frames.next() else {
            return Diagnostic::new(Code::Trap, Span::default(), fault);
        };
        if let Some(annotation) = function.annotation(instruction) {
            describe_place(function, annotation.place, fault.to_mut());
        }
        let mut calls: Vec<_> =
            frames.take(4).map(|(_, call)| call.span).filter(|&span| span != instruction.span).collect();
        calls.dedup();
        calls.into_iter().fold(Diagnostic::new(Code::Trap, instruction.span, fault), |trap, call| {
            trap.with_label(call, "called from here")
        })
    }

    #[inline]
    fn frame(&mut self) -> &mut Frame<'m, 't> {
        self.frames.last_mut().expect("a function is running")
    }

    #[inline]
    fn get(&self, frame: Frame<'_, '_>, operand: &Operand) -> Option<Scalar> {
        self.registers[frame.base + operand.value.index()]
            .map(|bits| Scalar::from_bits(frame.function.values[operand.value].ty, bits))
    }

    #[inline]
    fn read(&self, frame: Frame<'_, '_>, operand: &Operand) -> Scalar {
        self.get(frame, operand).expect("the verifier has shown that it is assigned")
    }

    /// Finishes the current instruction, and moves on to the next.
    #[inline]
    fn advance(&mut self, result: Option<Value>, bits: u64) {
        let base = self.frame().base;
        result.into_iter().for_each(|result| self.registers[base + result.index()] = Some(bits));
        self.frame().at += 1;
    }

    fn gather(&mut self, frame: Frame<'_, '_>, operands: &[Operand]) {
        self.arguments.clear();
        operands.iter().for_each(|operand| self.arguments.push(self.read(frame, operand)));
    }

    /// Starts a block, with [`Thread::arguments`] for its parameters.
    fn start(&mut self, block: Block) {
        let frame = self.frames.last_mut().expect("a function is running");
        (frame.block, frame.at) = (block, frame.function.blocks[block].instructions.start);
        for (parameter, argument) in frame.function.parameters(block).iter().zip(&self.arguments) {
            self.registers[frame.base + parameter.value.index()] = Some(argument.bits());
        }
    }

    fn enter(&mut self, function: &'m Function<'t>) -> Result<(), Fault> {
        let (base, mut size) = (self.registers.len(), size_of_frame(function));
        self.heap.reserve(size)?;
        for value in &function.values {
            self.registers.push(match value.kind {
                ValueKind::Temporary | ValueKind::Local => None,
                ValueKind::Constant(bits) => Some(bits),
                ValueKind::Address(symbol) => Some(heap::address_of(self.module.indices[symbol])),
                ValueKind::Slot(ty, count) => {
                    size += u64::from(ty.size() * count);
                    Some(self.heap.allocate(u64::from(ty.size() * count), &[], Sort::Declared)?)
                }
            });
        }
        self.steps += size / 64;
        self.frames.push(Frame { function, block: Block::ENTRY, at: 0, base });
        self.start(Block::ENTRY);
        Ok(())
    }

    fn leave(&mut self, Frame { function, base, .. }: Frame<'_, '_>, result: Option<Scalar>) -> Result<(), Stop> {
        for (value, register) in function.values.iter().zip(self.registers.drain(base..)) {
            if let (ValueKind::Slot(..), Some(address)) = (value.kind, register) {
                self.heap.free(address, Sort::Declared)?;
            }
        }
        self.heap.release(size_of_frame(function));
        self.frames.pop();
        let caller = self.frames.last().ok_or(Stop::Return(result))?;
        self.advance(caller.function.instructions[caller.at as usize].result, result.map_or(0, Scalar::bits));
        Ok(())
    }

    fn step(&mut self, debugger: &mut Option<&mut Debugger<'_>>) -> Result<(), Stop> {
        let frame = *self.frame();
        let (function, instruction) = (frame.function, &frame.function.instructions[frame.at as usize]);
        let (Instruction { opcode, ty, result, .. }, operands) = (*instruction, function.operands(instruction));
        let operand = |index: usize| self.read(frame, &operands[index]);
        let bits = match opcode.form() {
            Form::Unary => arithmetic::unary(opcode, operand(0)),
            Form::Binary => arithmetic::binary(opcode, operand(0), operand(1))?,
            Form::Compare => arithmetic::compare(opcode, operand(0), operand(1)).into(),
            Form::Select => operand(if operand(0).bits() == 1 { 1 } else { 2 }).bits(),
            Form::Convert => {
                arithmetic::convert(opcode, operand(0), result.map_or(ty, |result| function.values[result].ty))
            }
            Form::Offset => heap::offset(operand(0).bits(), operand(1).bits())?,
            Form::Load => {
                let address = operand(0).bits();
                self.heap.read(address, ty.size().into())?.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte))
            }
            Form::Store => {
                let (bytes, address) = (operand(0).bits().to_le_bytes(), operand(1).bits());
                self.heap.write(address, ty.size().into())?.copy_from_slice(&bytes[..ty.size() as usize]);
                0
            }
            Form::Debug => {
                if let Some((debugger, annotation)) = debugger.as_mut().zip(function.annotation(instruction)) {
                    debugger(function, annotation, operands.first().and_then(|operand| self.get(frame, operand)));
                }
                0
            }
            Form::Call => return self.call(frame, instruction),
            Form::Branch | Form::Switch | Form::Exit => {
                return self.terminator(frame, opcode, operands.first().map(|_| operand(0)));
            }
        };
        self.advance(result, bits);
        Ok(())
    }

    fn terminator(&mut self, frame: Frame<'m, 't>, opcode: Opcode, operand: Option<Scalar>) -> Result<(), Stop> {
        let (edges, bits) = (frame.function.edges(frame.block), operand.map_or(0, Scalar::bits));
        let edge: &EdgeData = match opcode {
            Opcode::Return => return self.leave(frame, operand),
            Opcode::Unreachable => return Err(Fault::from("this `unreachable` is reached").into()),
            Opcode::Branch => &edges[usize::from(bits == 0)],
            _ => edges[1..].iter().find(|edge| edge.case == bits).unwrap_or(&edges[0]),
        };
        self.gather(frame, frame.function.arguments(edge));
        self.start(edge.target);
        Ok(())
    }

    fn call(&mut self, frame: Frame<'m, 't>, instruction: &Instruction) -> Result<(), Stop> {
        let operands = frame.function.operands(instruction);
        let callee = heap::index_of(self.read(frame, &operands[0]).bits())
            .and_then(|index| self.module.items.get(index as usize));
        let callee = callee.and_then(|item| Some((item, item.definition.signature()?)));
        let (item, signature) = callee.ok_or(Fault::from("this address is not that of a function"))?;
        self.gather(frame, &operands[1..]);
        if instruction.opcode == Opcode::IndirectCall {
            let takes_them =
                self.arguments.iter().map(|argument| argument.ty()).eq(signature.parameters.iter().copied());
            if !takes_them || signature.is_variadic || signature.result != instruction.result.map(|_| instruction.ty) {
                return Err(Fault::from("the function at this address has another signature").into());
            }
        }
        if let Definition::Function(function) = &item.definition {
            return Ok(self.enter(function)?);
        }
        self.arguments.iter_mut().skip(signature.parameters.len()).for_each(|argument| *argument = widened(*argument));
        let (bits, bytes) = library::call(&item.name, &self.arguments, &mut self.heap, self.out)?;
        self.steps += bytes / 64;
        self.advance(instruction.result, bits);
        Ok(())
    }
}

/// A variadic argument, as C passes it.
fn widened(argument: Scalar) -> Scalar {
    match argument.ty() {
        Type::F32 => Scalar::float(Type::F64, argument.as_float()),
        Type::I1 => Scalar::from_bits(Type::I32, argument.bits()),
        Type::I8 | Type::I16 => Scalar::integer(Type::I32, argument.signed()),
        _ => argument,
    }
}

/// Adds a place in the source program to a message, with its innermost inline frames.
fn describe_place(function: &Function<'_>, place: Place, message: &mut String) {
    _ = write!(message, ", at {}:{} of the source", place.line, place.column);
    let scopes = std::iter::successors(place.scope, |&scope| function.scopes[scope].place.scope)
        .map(|scope| &function.scopes[scope]);
    for (callee, Place { line, column, .. }) in
        scopes.filter_map(|scope| Some((scope.inlined.as_ref()?, scope.place))).take(4)
    {
        _ = write!(message, ", in {} inlined at {line}:{column}", quoted(callee));
    }
}
