//! Building a function, for the parser, for promotion and for users.

use plaice_flow::{Block, Value};
use plaice_syntax::{NameTable, Span};

use crate::function::{Note, Range};
use crate::{
    Annotation, BlockData, Definition, EdgeData, Function, Instruction, Name, Opcode, Operand, Place, Scalar, Scope,
    ScopeData, Symbol, Type, ValueData, ValueKind,
};

/// Builds a function, one block after another. Nothing is checked until [`ModuleBuilder::finish`](crate::ModuleBuilder::finish).
///
/// ```
/// use plaice_ir::{FunctionBuilder, ModuleBuilder, Opcode, Scalar, Type};
///
/// let mut f = FunctionBuilder::new(Some(Type::I64));
/// let (n, total) = (f.parameter("n", Type::I64), f.local("total", Type::I64));
/// let (again, done) = (f.block("again"), f.block("done"));
/// f.assign(total, n);
///
/// f.start(again);
/// f.push(Opcode::Add, Type::I64, Some(total), &[total, total]);
/// let limit = f.constant(Scalar::integer(Type::I64, 100));
/// let is_small = f.compute(Opcode::Lt, Type::I64, &[total, limit]);
/// f.branch(is_small, (again, &[]), (done, &[]));
///
/// f.start(done);
/// f.ret(Some(total));
///
/// let mut module = ModuleBuilder::default();
/// module.define("double", f.finish()).unwrap();
/// let mut module = module.finish().unwrap();
/// module.promote().unwrap();
/// assert!(module.to_string().contains("again(%total: i64):"));
/// ```
///
/// # Panics
///
/// Its methods may, if they are given a value, a block or a scope of another function.
pub struct FunctionBuilder<'t> {
    pub(crate) function: Function<'t>,
    /// Constants and addresses, each of which is one value.
    constants: NameTable,
    place: Note,
}

/// A block, and the arguments for its parameters.
pub type Target<'a> = (Block, &'a [Value]);

impl<'t> FunctionBuilder<'t> {
    /// Starts on the entry block of a function with this result.
    pub fn new(result: Option<Type>) -> Self {
        let mut builder =
            Self { function: Function::default(), constants: NameTable::default(), place: Note::default() };
        builder.reset();
        builder.function.signature.result = result;
        builder
    }

    /// The function, for [`ModuleBuilder::define`](crate::ModuleBuilder::define).
    pub fn finish(self) -> Definition<'t> {
        Definition::Function(self.function.into())
    }

    /// Adds a parameter to the current block, which at first is the function's.
    ///
    /// # Panics
    ///
    /// If the block has an instruction already.
    pub fn parameter(&mut self, name: impl Into<Name<'t>>, ty: Type) -> Value {
        assert!(self.current().instructions.is_empty(), "parameters come before instructions");
        let value = self.temporary(name, ty);
        self.add_parameter(value, Span::default());
        value
    }

    /// Makes a value that one instruction is to define.
    pub fn temporary(&mut self, name: impl Into<Name<'t>>, ty: Type) -> Value {
        self.add_value(ValueData { name: name.into(), ty, ..ValueData::default() })
    }

    /// Declares a mutable local.
    pub fn local(&mut self, name: impl Into<Name<'t>>, ty: Type) -> Value {
        self.add_value(ValueData { name: name.into(), ty, kind: ValueKind::Local, ..ValueData::default() })
    }

    /// Declares a stack slot of `count` elements, and gives its address.
    pub fn slot(&mut self, name: impl Into<Name<'t>>, ty: Type, count: u32) -> Value {
        self.add_value(ValueData {
            name: name.into(),
            ty: Type::Ptr,
            kind: ValueKind::Slot(ty, count),
            ..ValueData::default()
        })
    }

    /// A constant. The only one of type `ptr` is zero.
    #[inline]
    pub fn constant(&mut self, scalar: Scalar) -> Value {
        self.intern(scalar.ty(), ValueKind::Constant(scalar.bits()), scalar.bits())
    }

    /// The address of a global or a function.
    pub fn address(&mut self, symbol: Symbol) -> Value {
        self.intern(Type::Ptr, ValueKind::Address(symbol), symbol.raw().into())
    }

    /// Makes a block, which is to be [started](FunctionBuilder::start) once.
    pub fn block(&mut self, name: impl Into<Name<'t>>) -> Block {
        self.function.blocks.push(BlockData { name: name.into(), ..BlockData::default() })
    }

    /// Goes on in another block. If the current one has no terminator, it falls through.
    pub fn start(&mut self, block: Block) {
        if !self.is_terminated() {
            let span = self.function.blocks[block].span;
            self.add_instruction(Instruction { span, ..self.blank(Opcode::Fallthrough) });
            self.add_edge(EdgeData { span, ..self.blank_edge(block) });
        }
        self.lay_out(block);
    }

    /// Adds any instruction that has no edges. `ty` is the one that is written after its opcode, if one is.
    pub fn push(&mut self, opcode: Opcode, ty: Type, result: Option<Value>, operands: &[Value]) {
        let instruction = Instruction { ty, result, ..self.blank(opcode) };
        operands.iter().for_each(|&value| self.add_operand(value, Span::default()));
        self.add_instruction(instruction);
    }

    /// The same for one that gives a value, which goes to a new temporary. A conversion needs [`FunctionBuilder::convert`].
    pub fn compute(&mut self, opcode: Opcode, ty: Type, operands: &[Value]) -> Value {
        let result = self.temporary("", opcode.result_type(ty).unwrap_or(ty));
        self.push(opcode, ty, Some(result), operands);
        result
    }

    /// Adds a conversion.
    pub fn convert(&mut self, opcode: Opcode, value: Value, to: Type) -> Value {
        let result = self.temporary("", to);
        self.push(opcode, self.function.values[value].ty, Some(result), &[value]);
        result
    }

    /// Copies a value to a local.
    pub fn assign(&mut self, local: Value, value: Value) {
        self.push(Opcode::Copy, self.function.values[local].ty, Some(local), &[value]);
    }

    /// Adds a `jump`.
    pub fn jump(&mut self, target: Target<'_>) {
        self.push(Opcode::Jump, Type::default(), None, &[]);
        self.edge(target, 0);
    }

    /// Adds a `branch`.
    pub fn branch(&mut self, condition: Value, if_true: Target<'_>, if_false: Target<'_>) {
        self.push(Opcode::Branch, Type::default(), None, &[condition]);
        [if_true, if_false].into_iter().for_each(|target| self.edge(target, 0));
    }

    /// Adds a `switch`. Each case is wrapped round to the value's width.
    pub fn switch<'a>(
        &mut self,
        value: Value,
        default: Target<'_>,
        cases: impl IntoIterator<Item = (i64, Target<'a>)>,
    ) {
        let ty = self.function.values[value].ty;
        self.push(Opcode::Switch, ty, None, &[value]);
        self.edge(default, 0);
        cases.into_iter().for_each(|(case, target)| self.edge(target, Scalar::integer(ty, case).bits()));
    }

    /// Adds a `return`.
    pub fn ret(&mut self, value: Option<Value>) {
        self.push(Opcode::Return, Type::default(), None, value.as_slice());
    }

    /// Declares a debug scope or an inline frame.
    pub fn scope(&mut self, scope: ScopeData<'t>) -> Scope {
        assert!(
            scope.place.scope < Some(self.function.scopes.next_idx()),
            "the scope around it is of another function"
        );
        self.function.scopes.push(scope)
    }

    /// Sets the place of the instructions and variables from here on.
    pub fn set_place(&mut self, place: Place) {
        self.place = self.annotate(Annotation { place, variable: None });
    }

    /// Says that a source variable now has a value, or is unavailable.
    pub fn debug(&mut self, variable: impl Into<Name<'t>>, value: Option<Value>) {
        let note = self.variable(variable.into());
        let place = std::mem::replace(&mut self.place, note);
        self.push(Opcode::Debug, Type::default(), None, value.as_slice());
        self.place = place;
    }

    /// Says that a source variable lives in a local or a slot.
    pub fn debug_home(&mut self, variable: impl Into<Name<'t>>, home: Value) {
        self.function.values[home].annotation = self.variable(variable.into());
    }

    fn variable(&mut self, name: Name<'t>) -> Note {
        let place = self.function.noted(self.place).map(|annotation| annotation.place).unwrap_or_default();
        self.annotate(Annotation { place, variable: Some(name) })
    }

    fn edge(&mut self, (target, arguments): Target<'_>, case: u64) {
        let edge = EdgeData { case, ..self.blank_edge(target) };
        arguments.iter().for_each(|&value| self.add_operand(value, Span::default()));
        self.add_edge(edge);
    }

    #[inline]
    fn intern(&mut self, ty: Type, kind: ValueKind, bits: u64) -> Value {
        let values = &self.function.values;
        let is_same = |number: u32| values.raw[number as usize].kind == kind && values.raw[number as usize].ty == ty;
        let mut key = [ty as u8; 9];
        key[1..].copy_from_slice(&bits.to_be_bytes());
        match self.constants.find_or_add(&key, is_same, values.next_idx().raw()) {
            Some(number) => Value::from_raw(number),
            None => self.function.values.push(ValueData { ty, kind, ..ValueData::default() }),
        }
    }
}

/// The parts that the parser and promotion build with. An instruction or an edge is begun blank, and takes the operands
/// that are added before it is.
impl<'t> FunctionBuilder<'t> {
    /// Starts on a new function, in the memory of the last.
    pub(crate) fn reset(&mut self) {
        let Function { signature, values, blocks, layout, instructions, operands, edges, scopes, annotations } =
            &mut self.function;
        signature.parameters.clear();
        values.clear();
        blocks.clear();
        layout.clear();
        instructions.clear();
        operands.clear();
        edges.clear();
        scopes.clear();
        annotations.clear();
        self.constants.clear();
        let entry = self.block("");
        self.lay_out(entry);
    }

    pub(crate) fn reserve(&mut self, values: usize, blocks: usize, instructions: usize, operands: usize) {
        self.function.values.reserve(values);
        self.function.blocks.reserve(blocks);
        self.function.edges.reserve(2 * blocks);
        self.function.instructions.reserve(instructions);
        self.function.operands.reserve(operands);
    }

    /// The function so far. A small one is copied, so that it has no spare room and the builder keeps its own.
    pub(crate) fn take(&mut self) -> Function<'t> {
        if self.function.operands.len() < 1000 { self.function.clone() } else { std::mem::take(&mut self.function) }
    }

    fn lay_out(&mut self, block: Block) {
        let function = &mut self.function;
        let at = |end: usize| Range::from(end..end);
        let data = &mut function.blocks[block];
        data.parameters = at(function.operands.len());
        (data.instructions, data.edges) = (at(function.instructions.len()), at(function.edges.len()));
        function.layout.push(block);
    }

    #[inline]
    pub(crate) fn current(&mut self) -> &mut BlockData<'t> {
        &mut self.function.blocks[*self.function.layout.last().expect("the entry is there")]
    }

    #[inline]
    pub(crate) fn is_terminated(&mut self) -> bool {
        self.function.instructions.last().is_some_and(|last| last.opcode.is_terminator())
            && !self.current().instructions.is_empty()
    }

    /// A slot comes with the zero that it starts as.
    #[inline]
    pub(crate) fn add_value(&mut self, value: ValueData<'t>) -> Value {
        let kind = value.kind;
        let value = self.function.values.push(value);
        if let ValueKind::Slot(ty, _) = kind {
            self.constant(Scalar::from_bits(ty, 0));
        }
        value
    }

    pub(crate) fn add_parameter(&mut self, value: Value, span: Span) {
        self.add_operand(value, span);
        self.current().parameters.end += 1;
        if self.function.layout.len() == 1 {
            self.function.signature.parameters.push(self.function.values[value].ty);
        }
    }

    #[inline]
    pub(crate) fn add_operand(&mut self, value: Value, span: Span) {
        self.function.operands.push(Operand { value, span });
    }

    /// From `start` to the last operand.
    #[inline]
    fn operands_from(&self, start: u32) -> Range {
        Range::new(start, self.function.operands.len() as u32)
    }

    #[inline]
    pub(crate) fn blank(&self, opcode: Opcode) -> Instruction {
        let operands = self.operands_from(self.function.operands.len() as u32);
        Instruction {
            opcode,
            ty: Type::default(),
            result: None,
            span: Span::default(),
            operands,
            annotation: self.place,
        }
    }

    #[inline]
    pub(crate) fn add_instruction(&mut self, instruction: Instruction) {
        self.function
            .instructions
            .push(Instruction { operands: self.operands_from(instruction.operands.start), ..instruction });
        self.current().instructions.end += 1;
    }

    pub(crate) fn blank_edge(&self, target: Block) -> EdgeData {
        EdgeData {
            target,
            case: 0,
            span: Span::default(),
            arguments: self.operands_from(self.function.operands.len() as u32),
        }
    }

    pub(crate) fn add_edge(&mut self, edge: EdgeData) {
        self.function.edges.push(EdgeData { arguments: self.operands_from(edge.arguments.start), ..edge });
        self.current().edges.end += 1;
    }

    #[inline]
    pub(crate) fn annotate(&mut self, annotation: Annotation<'t>) -> Note {
        if annotation.place == Place::default() && annotation.variable.is_none() {
            return Note::default();
        }
        self.function.annotations.push(annotation);
        Note(self.function.annotations.len() as u32)
    }
}
