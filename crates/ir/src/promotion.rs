//! Promotion: each function is built anew, with block parameters in place of its locals and plain slots.

use index_vec::IndexVec;
use plaice_flow::{Block, Flow, Stage, Value};
use plaice_syntax::{Diagnostic, Span};

use crate::accesses::Accesses;
use crate::function::{Note, Range};
use crate::symbols::Symbols;
use crate::verifier::Verifier;
use crate::{
    BlockData, Definition, EdgeData, Function, FunctionBuilder, Instruction, Module, Opcode, Scalar, Type, ValueData,
    ValueKind,
};

impl Module<'_> {
    /// Turns all locals, and each slot that is only loaded and stored with its own type, into pruned SSA.
    ///
    /// The result is verified. An error would be a fault in Plaice.
    pub fn promote(&mut self) -> Result<(), Diagnostic> {
        self.promote_in_stages(|_| {})
    }

    /// The same, and `finished` is told whenever a stage ends.
    pub fn promote_in_stages(&mut self, mut finished: impl FnMut(Stage)) -> Result<(), Diagnostic> {
        let mut promoter = Promoter::new();
        for index in 0..self.items.len() {
            if let Some(new) = promoter.promote(self, &self.items[index].definition, &mut finished)? {
                self.items[index].definition = new;
            }
        }
        finished(Stage::Promotion);
        Ok(())
    }
}

/// What is kept from one function to the next.
pub(crate) struct Promoter<'t> {
    flow: Flow,
    accesses: Accesses,
    builder: FunctionBuilder<'t>,
    origins: IndexVec<Value, Origin>,
    verifier: Verifier,
}

impl<'t> Promoter<'t> {
    pub fn new() -> Self {
        let (flow, accesses, origins, verifier) = Default::default();
        Self { flow, accesses, builder: FunctionBuilder::new(None), origins, verifier }
    }

    /// The new definition, if it is that of a function with anything to promote.
    pub fn promote(
        &mut self,
        symbols: &dyn Symbols,
        definition: &Definition<'t>,
        finished: &mut dyn FnMut(Stage),
    ) -> Result<Option<Definition<'t>>, Diagnostic> {
        let (Self { flow, accesses, builder, origins, verifier }, Definition::Function(old)) = (self, definition)
        else {
            return Ok(None);
        };
        old.build_flow(flow);
        accesses.describe(old);
        if accesses.memory.promote(flow) == 0 {
            return Ok(None);
        }
        Rewriter { old, accesses, assigned: accesses.assigned.iter(), flow, builder, origins }.rewrite();
        let new = Function { scopes: old.scopes.clone(), annotations: old.annotations.clone(), ..builder.take() };
        finished(Stage::Promotion);
        // Its blocks and edges are the old ones.
        verifier.body(symbols, &new, flow).map_err(|error| *error)?;
        finished(Stage::Verification);
        Ok(Some(Definition::Function(new.into())))
    }
}

/// What is known of a value of the [`Accesses`].
#[derive(Clone, Copy)]
enum Origin {
    /// It is the old function's value of the same number, or nothing.
    Old,
    /// It is one of the values that this local or slot takes.
    VersionOf(Value),
    /// It is this value of the new function.
    Built(Value),
}

struct Rewriter<'a, 't> {
    old: &'a Function<'t>,
    accesses: &'a Accesses,
    assigned: std::slice::Iter<'a, Value>,
    flow: &'a Flow,
    builder: &'a mut FunctionBuilder<'t>,
    origins: &'a mut IndexVec<Value, Origin>,
}

impl Rewriter<'_, '_> {
    /// Blocks, scopes and annotations keep their numbers.
    fn rewrite(mut self) {
        let (old, memory) = (self.old, &self.accesses.memory);
        self.find_origins();
        self.builder.reset();
        self.builder.reserve(old.values.len(), old.blocks.len(), old.instructions.len(), old.operands.len());
        self.builder.function.signature.result = old.signature.result;
        let blocks = &mut self.builder.function.blocks;
        blocks.clear();
        blocks.extend(old.blocks.iter().map(|data| BlockData {
            name: data.name.clone(),
            span: data.span,
            ..BlockData::default()
        }));

        // The slots that stay keep their order.
        for (slot, _) in
            old.values().filter(|&(value, data)| matches!(data.kind, ValueKind::Slot(..)) && !memory.is_removed(value))
        {
            self.value(slot, Type::Ptr);
        }
        for &block in &old.layout {
            if block != Block::ENTRY {
                self.builder.start(block);
            }
            self.parameters(block);
            old.instructions(block).iter().for_each(|instruction| self.instruction(instruction));
            old.blocks[block].edges.range().for_each(|edge| self.edge(edge));
        }
    }

    fn find_origins(&mut self) {
        let (old, memory) = (self.old, &self.accesses.memory);
        self.origins.clear();
        self.origins.resize(memory.value_count(), Origin::Old);
        let assignments = old
            .instructions
            .iter()
            .filter_map(|instruction| Some((instruction.opcode, old.local_assigned_by(instruction)?)));
        for ((_, local), &value) in
            assignments.zip(&self.accesses.assigned).filter(|((opcode, _), _)| *opcode != Opcode::Copy)
        {
            self.origins[value] = Origin::VersionOf(local);
        }
        for phi in old.blocks.indices().flat_map(|block| memory.phis_in(block)) {
            self.origins[phi.value] = Origin::VersionOf(phi.slot);
        }
    }

    /// The type of what a local or a slot holds.
    fn content_type(&self, home: Value) -> Type {
        let data = &self.old.values[home];
        if let ValueKind::Slot(ty, _) = data.kind { ty } else { data.ty }
    }

    /// Whether a value is still there to be had.
    #[inline]
    fn is_available(&self, value: Value) -> bool {
        let memory = &self.accesses.memory;
        memory.resolve(value) != memory.undefined() && !memory.is_removed(value)
    }

    /// The new value for one of the accesses'. Only code that cannot be reached asks for one that is not available.
    #[inline]
    fn value(&mut self, value: Value, ty: Type) -> Value {
        if !self.is_available(value) {
            return self.builder.constant(Scalar::from_bits(ty, 0));
        }
        let value = self.accesses.memory.resolve(value);
        let built = match self.origins[value] {
            Origin::Built(built) => return built,
            Origin::VersionOf(home) => {
                let ValueData { name, span, .. } = &self.old.values[home];
                self.builder.add_value(ValueData { name: name.clone(), ty, span: *span, ..ValueData::default() })
            }
            Origin::Old => match (&self.old.values[value], self.old.values[value].constant()) {
                (_, Some(constant)) => self.builder.constant(constant),
                (&ValueData { kind: ValueKind::Address(symbol), .. }, _) => self.builder.address(symbol),
                (data, _) => self.builder.add_value(data.clone()),
            },
        };
        self.origins[value] = Origin::Built(built);
        built
    }

    #[inline]
    fn add_operands(&mut self, range: Range) {
        for index in range.range() {
            let operand = self.old.operands[index];
            let value = self.value(self.accesses.operands[index], self.old.values[operand.value].ty);
            self.builder.add_operand(value, operand.span);
        }
    }

    fn parameters(&mut self, block: Block) {
        let memory = &self.accesses.memory;
        for parameter in self.old.parameters(block) {
            let value = self.value(parameter.value, self.old.values[parameter.value].ty);
            self.builder.add_parameter(value, parameter.span);
        }
        let span = self.old.blocks[block].span;
        for phi in memory.phis_in(block) {
            let value = self.value(phi.value, self.content_type(phi.slot));
            self.builder.add_parameter(value, span);
        }
        memory.phis_in(block).for_each(|phi| self.note_change(phi.slot, phi.value, span));
    }

    /// Tells the debugger that the variable in a promoted local or slot, if there is one, has a new value.
    #[inline]
    fn note_change(&mut self, home: Value, value: Value, span: Span) {
        let annotation = self.old.values[home].annotation;
        if annotation != Note::default() {
            self.debug(
                Instruction { span, annotation, ..self.builder.blank(Opcode::Debug) },
                value,
                self.content_type(home),
                span,
            );
        }
    }

    fn debug(&mut self, instruction: Instruction, value: Value, ty: Type, span: Span) {
        if self.is_available(value) {
            let value = self.value(value, ty);
            self.builder.add_operand(value, span);
        }
        self.builder.add_instruction(instruction);
    }

    #[inline]
    fn instruction(&mut self, instruction: &Instruction) {
        let (memory, operands) = (&self.accesses.memory, &self.accesses.operands[instruction.operands.range()]);
        let assignment = self.old.local_assigned_by(instruction).zip(self.assigned.as_slice().first().copied());
        let new = Instruction { operands: self.builder.blank(instruction.opcode).operands, ..*instruction };
        match (instruction.opcode, operands) {
            (Opcode::Copy, _) if assignment.is_some() => {}
            (Opcode::Load, &[address]) if memory.is_removed(address) => {}
            (Opcode::Store, &[value, address]) if memory.is_removed(address) => {
                self.note_change(memory.resolve(address), value, instruction.span)
            }
            (Opcode::Debug, &[value]) => {
                let operand = self.old.operands(instruction)[0];
                self.debug(new, value, self.old.values[operand.value].ty, operand.span);
            }
            _ => {
                self.add_operands(instruction.operands);
                let result = instruction.result.map(|result| {
                    self.value(assignment.map_or(result, |(_, value)| value), self.old.values[result].ty)
                });
                self.builder.add_instruction(Instruction { result, ..new });
            }
        }
        if let Some((local, value)) = assignment {
            self.assigned.next();
            self.note_change(local, value, instruction.span);
        }
    }

    fn edge(&mut self, index: usize) {
        let old = self.old.edges[index];
        let new = EdgeData { arguments: self.builder.blank_edge(old.target).arguments, ..old };
        self.add_operands(old.arguments);
        let position = self.flow.incoming(old.target).partition_point(|edge| edge.index() < index);
        for phi in self.accesses.memory.phis_in(old.target) {
            let value = self.value(phi.operands[position], self.content_type(phi.slot));
            self.builder.add_operand(value, old.span);
        }
        self.builder.add_edge(new);
    }
}
