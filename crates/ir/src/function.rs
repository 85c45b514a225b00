//! A function, as flat tables.

use index_vec::IndexVec;
use plaice_flow::{Block, Flow, Value, indices};
use plaice_syntax::Span;

use crate::{Name, Opcode, Scalar, Signature, Symbol, Type};

indices! {
    /// A debug scope or an inline frame of one function.
    pub Scope;
}

/// A range of one of a function's tables.
pub(crate) type Range = Span;

/// A function with its body.
#[derive(Clone, Debug, Default)]
pub struct Function<'t> {
    pub(crate) signature: Signature,
    pub(crate) values: IndexVec<Value, ValueData<'t>>,
    pub(crate) blocks: IndexVec<Block, BlockData<'t>>,
    /// The blocks in the order of their code, which is also that of the three tables below.
    pub(crate) layout: Vec<Block>,
    pub(crate) instructions: Vec<Instruction>,
    /// Those of instructions, the arguments of edges, and the parameters of blocks.
    pub(crate) operands: Vec<Operand>,
    pub(crate) edges: Vec<EdgeData>,
    pub(crate) scopes: IndexVec<Scope, ScopeData<'t>>,
    pub(crate) annotations: Vec<Annotation<'t>>,
}

/// What a [`Value`] is.
#[derive(Clone, Debug, Default)]
pub struct ValueData<'t> {
    /// It need not be unique, and can be empty. The printer mends both.
    pub name: Name<'t>,
    /// Its type. A slot is its address.
    pub ty: Type,
    /// Where it comes from.
    pub kind: ValueKind,
    /// Its name where it is defined.
    pub span: Span,
    /// For a local or a slot, the source variable that lives in it.
    pub(crate) annotation: Note,
}

/// One more than an index into [`Function::annotations`], or 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Note(pub u32);

/// Where a value comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ValueKind {
    /// It is defined once, by an instruction or as a parameter.
    #[default]
    Temporary,
    /// It can be assigned any number of times.
    Local,
    /// It is the address of so many elements of a type, on the stack.
    Slot(Type, u32),
    /// It has these bits.
    Constant(u64),
    /// It is the address of a global or a function.
    Address(Symbol),
}

/// What a [`Block`] is.
#[derive(Clone, Debug, Default)]
pub struct BlockData<'t> {
    /// Its label. As a value's name, it need not be unique.
    pub name: Name<'t>,
    /// That label in the source.
    pub span: Span,
    pub(crate) parameters: Range,
    pub(crate) instructions: Range,
    pub(crate) edges: Range,
}

/// One step of a block.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    /// What it does.
    pub opcode: Opcode,
    /// The type that is written after the opcode, if one is.
    pub ty: Type,
    /// The temporary that it defines, or the local that it assigns.
    pub result: Option<Value>,
    /// The name of its result, or else its opcode.
    pub span: Span,
    pub(crate) operands: Range,
    pub(crate) annotation: Note,
}

/// A mention of a value.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    /// The value.
    pub value: Value,
    /// Where it is written.
    pub span: Span,
}

/// A way from a block's terminator to another block.
#[derive(Clone, Copy, Debug)]
pub struct EdgeData {
    /// Where it leads.
    pub target: Block,
    /// In a switch, the bits that select it. The first edge is the default, and has none.
    pub case: u64,
    /// The label where it is written.
    pub span: Span,
    pub(crate) arguments: Range,
}

/// A place in the program that was compiled to this one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// None is the function's own.
    pub scope: Option<Scope>,
    /// From 1. With 0, it is not known.
    pub line: u32,
    /// From 1.
    pub column: u32,
}

/// What a debugger is told of an instruction, a local or a slot.
#[derive(Clone, Debug, Default)]
pub struct Annotation<'t> {
    /// Where it comes from.
    pub place: Place,
    /// The source variable that a `debug` sets, or that lives in a local or a slot.
    pub variable: Option<Name<'t>>,
}

/// What a [`Scope`] is.
#[derive(Clone, Debug)]
pub struct ScopeData<'t> {
    /// Its name, which need not be unique.
    pub name: Name<'t>,
    /// For an inline frame, the function whose body it is.
    pub inlined: Option<Name<'t>>,
    /// The scope around it, and where it starts or is called.
    pub place: Place,
}

impl ValueData<'_> {
    /// Its value, if it is a constant.
    #[inline]
    pub fn constant(&self) -> Option<Scalar> {
        if let ValueKind::Constant(bits) = self.kind { Some(Scalar::from_bits(self.ty, bits)) } else { None }
    }
}

impl<'t> Function<'t> {
    /// What it takes and gives.
    pub fn signature(&self) -> &Signature {
        &self.signature
    }

    /// All its values.
    pub fn values(&self) -> impl Iterator<Item = (Value, &ValueData<'t>)> + Clone {
        self.values.iter_enumerated()
    }

    /// One of them.
    #[inline]
    pub fn value(&self, value: Value) -> &ValueData<'t> {
        &self.values[value]
    }

    /// Its blocks in order, the entry first.
    pub fn blocks(&self) -> &[Block] {
        &self.layout
    }

    /// One of them.
    pub fn block(&self, block: Block) -> &BlockData<'t> {
        &self.blocks[block]
    }

    /// The parameters of a block. The entry's are the function's.
    #[inline]
    pub fn parameters(&self, block: Block) -> &[Operand] {
        &self.operands[self.blocks[block].parameters.range()]
    }

    /// The instructions of a block, of which the last is its terminator.
    #[inline]
    pub fn instructions(&self, block: Block) -> &[Instruction] {
        &self.instructions[self.blocks[block].instructions.range()]
    }

    /// The operands of an instruction. A call's first is its callee.
    #[inline]
    pub fn operands(&self, instruction: &Instruction) -> &[Operand] {
        &self.operands[instruction.operands.range()]
    }

    /// The edges of a block's terminator, in the order in which they are written.
    #[inline]
    pub fn edges(&self, block: Block) -> &[EdgeData] {
        &self.edges[self.blocks[block].edges.range()]
    }

    /// What an edge gives to its target's parameters.
    #[inline]
    pub fn arguments(&self, edge: &EdgeData) -> &[Operand] {
        &self.operands[edge.arguments.range()]
    }

    /// A debug scope or an inline frame.
    pub fn scope(&self, scope: Scope) -> &ScopeData<'t> {
        &self.scopes[scope]
    }

    /// What a debugger is told of an instruction.
    pub fn annotation(&self, instruction: &Instruction) -> Option<&Annotation<'t>> {
        self.noted(instruction.annotation)
    }

    /// The source variable that lives in a local or a slot.
    pub fn variable_in(&self, value: Value) -> Option<&Annotation<'t>> {
        self.noted(self.values[value].annotation)
    }

    #[inline]
    pub(crate) fn noted(&self, Note(number): Note) -> Option<&Annotation<'t>> {
        self.annotations.get((number as usize).checked_sub(1)?)
    }

    #[inline]
    pub(crate) fn local_assigned_by(&self, instruction: &Instruction) -> Option<Value> {
        instruction.result.filter(|&result| self.values[result].kind == ValueKind::Local)
    }

    /// A block's name, or one for a block that has none.
    pub(crate) fn label(&self, block: Block) -> &str {
        match &*self.blocks[block].name {
            "" if block == Block::ENTRY => "entry",
            "" => "block",
            name => name,
        }
    }

    /// The edges of `flow` get the numbers that they have here.
    pub(crate) fn build_flow(&self, flow: &mut Flow) {
        let edges =
            self.layout.iter().flat_map(|&block| self.edges(block).iter().map(move |edge| (block, edge.target)));
        flow.build(self.blocks.len(), edges);
    }
}
