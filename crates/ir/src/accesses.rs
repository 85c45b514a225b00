//! A function's locals and slots as [`Memory`] sees them. Each read of a local is a load, and each assignment a store.

use plaice_flow::{Block, Flow, Memory, Value};
use plaice_syntax::{Checked, Code, error};

use crate::strings::shown;
use crate::{Function, Instruction, Opcode, Type, ValueKind};

#[derive(Default)]
pub(crate) struct Accesses {
    pub memory: Memory,
    /// For each operand, its value in `memory`.
    pub operands: Vec<Value>,
    /// For each assignment to a local, in order, the value that it is given.
    pub assigned: Vec<Value>,
}

impl Accesses {
    /// One walk over the operands.
    pub fn describe(&mut self, function: &Function<'_>) {
        self.memory.reserve(function.values.len() + function.operands.len(), function.operands.len());
        self.memory.reset(function.values.len());
        self.assigned.clear();
        self.operands.clear();
        self.operands.extend(function.operands.iter().map(|operand| operand.value));
        let mut zeros = [self.memory.undefined(); Type::ALL.len()];
        for (value, data) in function.values().filter(|(_, data)| data.kind == ValueKind::Constant(0)) {
            zeros[data.ty as usize] = value;
        }
        for (value, data) in function.values() {
            match data.kind {
                ValueKind::Local => self.memory.slot(value, data.ty as u32, self.memory.undefined()),
                ValueKind::Slot(ty, _) => self.memory.slot(value, ty as u32, zeros[ty as usize]),
                _ => {}
            }
        }
        for &block in &function.layout {
            function.instructions(block).iter().for_each(|instruction| self.instruction(function, block, instruction));
            for index in function.edges(block).iter().flat_map(|edge| edge.arguments.range()) {
                self.read(function, block, index, Memory::load);
                self.memory.pin(self.operands[index]);
            }
        }
    }

    #[inline(always)]
    fn read(
        &mut self,
        function: &Function<'_>,
        block: Block,
        index: usize,
        load: fn(&mut Memory, Block, Value, u32, Value),
    ) {
        let (local, data) = (self.operands[index], &function.values[self.operands[index]]);
        if data.kind == ValueKind::Local {
            self.operands[index] = self.memory.new_value();
            load(&mut self.memory, block, local, data.ty as u32, self.operands[index]);
        }
    }

    #[inline]
    fn instruction(&mut self, function: &Function<'_>, block: Block, instruction: &Instruction) {
        let Instruction { opcode, ty, mut result, .. } = *instruction;
        for index in instruction.operands.range() {
            self.read(function, block, index, if opcode == Opcode::Debug { Memory::peek } else { Memory::load });
        }
        let (memory, operands) = (&mut self.memory, &self.operands[instruction.operands.range()]);
        let local = function.local_assigned_by(instruction);
        if local.is_some() {
            result = Some(if opcode == Opcode::Copy { operands[0] } else { memory.new_value() });
        }
        match (opcode, operands, result) {
            (Opcode::Load, &[address], Some(result)) => memory.load(block, address, ty as u32, result),
            (Opcode::Store, &[value, address], _) => memory.store(block, address, ty as u32, value),
            (Opcode::Debug, ..) => {}
            (Opcode::Copy, ..) if local.is_some() => {}
            _ => operands.iter().for_each(|&operand| memory.pin(operand)),
        }
        if let Some((local, value)) = local.zip(result) {
            memory.store(block, local, function.values[local].ty as u32, value);
            self.assigned.push(value);
        }
    }

    /// Reports the first read of a local that some path leaves unassigned.
    pub fn check_assignment(&mut self, function: &Function<'_>, flow: &Flow) -> Checked {
        let mut locals =
            function.values().filter(|(_, data)| data.kind == ValueKind::Local).map(|(value, _)| value).peekable();
        if locals.peek().is_none() {
            return Ok(());
        }
        self.describe(function);
        let Some(read) = self.memory.first_unassigned(flow, locals) else { return Ok(()) };
        let operand =
            function.operands[self.operands.iter().position(|&value| value == read).expect("a read is an operand")];
        let name = shown('%', &function.values[operand.value].name);
        error(
            Code::UnassignedLocal,
            operand.span,
            format!("the local {name} is read here, but must be assigned on every incoming path"),
        )
    }
}
