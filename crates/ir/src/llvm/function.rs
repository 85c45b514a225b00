//! A function in SSA form as LLVM's text. Block parameters become phis.
//!
//! Each name ends in a number that makes it unique: `.1` for a value, `.b1` for a block, `.e1` for an edge and `.t1` for
//! a step on the way.

use std::fmt::{self, Display, Write};

use plaice_flow::{Block, Edge, Flow, Value};

use super::debug::{Metadata, Subprogram};
use super::{constant, escaped, list, parameter_types, symbol, type_name, written_by};
use crate::opcode::Form;
use crate::{Function, Instruction, Item, Module, Opcode, Operand, Scalar, Signature, Type, ValueKind};

#[derive(Clone, Copy)]
struct Writer<'a, 't> {
    module: &'a Module<'t>,
    function: &'a Function<'t>,
    flow: &'a Flow,
    debug: Option<&'a Subprogram<'a, 't>>,
}

pub(super) fn write<'t>(
    module: &Module<'t>,
    item: &Item<'t>,
    function: &Function<'t>,
    metadata: &mut Metadata,
    out: &mut String,
) -> fmt::Result {
    let mut flow = Flow::default();
    function.build_flow(&mut flow);
    let debug = metadata.subprogram(&item.name, function);
    let writer = Writer { module, function, flow: &flow, debug: debug.as_ref() };
    let parameters = writer.typed_list(function.parameters(Block::ENTRY));
    write!(out, "\ndefine {} {}({parameters})", type_name(function.signature.result), symbol(item))?;
    debug.iter().try_for_each(|debug| write!(out, " !dbg !{}", debug.number))?;
    writeln!(out, " {{")?;
    function.layout.iter().try_for_each(|&block| writer.block(block, out))?;
    writeln!(out, "}}\n")
}

/// LLVM limits the length of names, and allows no NUL in them.
fn name(stem: &str, sort: &'static str, number: usize) -> impl Display {
    let length = stem.bytes().take(200).take_while(|&byte| byte != 0).count();
    written_by(move |f| write!(f, "\"{}.{sort}{number}\"", escaped(&stem.as_bytes()[..length])))
}

impl<'a> Writer<'a, '_> {
    fn value(self, value: Value) -> impl Display {
        let data = &self.function.values[value];
        written_by(move |f| match data.kind {
            ValueKind::Constant(bits) => constant(Scalar::from_bits(data.ty, bits)).fmt(f),
            ValueKind::Address(address) => symbol(self.module.item(address)).fmt(f),
            _ => write!(f, "%{}", name(&data.name, "", value.index())),
        })
    }

    fn typed(self, value: Value) -> impl Display {
        written_by(move |f| write!(f, "{} {}", type_name(self.function.values[value].ty), self.value(value)))
    }

    fn typed_list(self, operands: &'a [Operand]) -> impl Display {
        list(operands.iter().map(move |operand| self.typed(operand.value)))
    }

    fn label(self, block: Block) -> impl Display {
        name(&self.function.blocks[block].name, "b", block.index())
    }

    /// Two edges between the same blocks can have other arguments, which a phi cannot tell apart. So where a terminator
    /// has several, each edge with arguments gets a block of its own.
    fn has_own_block(self, edge: usize) -> bool {
        !self.function.edges[edge].arguments.is_empty()
            && self.function.edges(self.flow.source(Edge::new(edge))).len() > 1
    }

    /// The label of an edge's own block, or else of `end`.
    fn via(self, edge: usize, end: Block) -> impl Display {
        written_by(move |f| {
            if self.has_own_block(edge) {
                write!(f, "%{}", name("", "e", edge))
            } else {
                write!(f, "%{}", self.label(end))
            }
        })
    }

    fn block(self, block: Block, out: &mut String) -> fmt::Result {
        let (function, incoming) = (self.function, self.flow.incoming(block));
        writeln!(out, "{}:", self.label(block))?;
        if block == Block::ENTRY {
            self.slots(out)?;
        }
        for (position, parameter) in function.parameters(block).iter().enumerate().filter(|_| block != Block::ENTRY) {
            let entries = list(incoming.iter().map(|&edge| {
                let argument = function.arguments(&function.edges[edge.index()])[position];
                written_by(move |f| {
                    write!(f, "[ {}, {} ]", self.value(argument.value), self.via(edge.index(), self.flow.source(edge)))
                })
            }));
            writeln!(
                out,
                "  {} = phi {} {entries}",
                self.value(parameter.value),
                type_name(function.values[parameter.value].ty)
            )?;
        }
        for instruction in function.instructions(block) {
            self.instruction(block, instruction, out)?;
            match self.debug.filter(|_| instruction.opcode != Opcode::Debug) {
                Some(debug) => writeln!(out, ", !dbg {}", debug.location(function.annotation(instruction)))?,
                None => writeln!(out)?,
            }
        }
        for edge in function.blocks[block].edges.range().filter(|&edge| self.has_own_block(edge)) {
            writeln!(out, "{}:\n  br label %{}", name("", "e", edge), self.label(function.edges[edge].target))?;
        }
        Ok(())
    }

    fn slots(self, out: &mut String) -> fmt::Result {
        for (slot, data) in self.function.values() {
            let ValueKind::Slot(ty, count) = data.kind else { continue };
            let (address, size) = (self.value(slot), ty.size() * count);
            writeln!(out, "  {address} = alloca [{size} x i8], align {}", ty.size())?;
            writeln!(out, "  call void @llvm.memset.p0.i64(ptr {address}, i8 0, i64 {size}, i1 false)")?;
            if let Some((debug, annotation)) = self.debug.zip(self.function.variable_in(slot)) {
                writeln!(out, "    #dbg_declare(ptr {address}, {})", debug.variable(annotation))?;
            }
        }
        Ok(())
    }

    /// Writes an instruction, but for the end of its last line.
    fn instruction(self, block: Block, instruction: &Instruction, out: &mut String) -> fmt::Result {
        let (Instruction { opcode, ty, result, .. }, operands) = (*instruction, self.function.operands(instruction));
        let (plain, typed) =
            (|index: usize| self.value(operands[index].value), |index: usize| self.typed(operands[index].value));
        let (all, name_of_type, step) =
            (self.typed_list(operands), type_name(ty), name("", "t", instruction.operands.start as usize));
        if matches!(opcode, Opcode::Shl | Opcode::Shr | Opcode::Ushr) {
            writeln!(out, "  %{step} = and {}, {}", typed(1), ty.bits() - 1)?;
        }
        if opcode.form() == Form::Call {
            return self.call(instruction, out);
        }
        out.push_str("  ");
        result.into_iter().try_for_each(|result| write!(out, "{} = ", self.value(result)))?;
        let (to, operation) = (result.map(|result| self.function.values[result].ty), operation(opcode, ty));
        match (opcode, opcode.form()) {
            (Opcode::Copy, _) => write!(out, "bitcast {all} to {name_of_type}"),
            (Opcode::Neg, _) if ty.is_float() => write!(out, "fneg {all}"),
            (Opcode::Neg, _) => write!(out, "sub {name_of_type} 0, {}", plain(0)),
            (Opcode::Not, _) => write!(out, "xor {all}, -1"),
            (Opcode::Shl | Opcode::Shr | Opcode::Ushr, _) => write!(out, "{operation} {}, %{step}", typed(0)),
            (_, Form::Binary | Form::Compare) => write!(out, "{operation} {}, {}", typed(0), plain(1)),
            (Opcode::Ftoi | Opcode::Ftou, _) => {
                write!(out, "call {0} @llvm.{operation}.sat.{0}.{ty}({all})", type_name(to))
            }
            (Opcode::Bitcast, _) if to == Some(Type::Ptr) => write!(out, "inttoptr {all} to ptr"),
            (_, Form::Convert) => write!(out, "{operation} {all} to {}", type_name(to)),
            (_, Form::Offset) => write!(out, "getelementptr i8, {all}"),
            (_, Form::Load) => write!(out, "{operation} {name_of_type}, {all}, align 1"),
            (_, Form::Store) => write!(out, "{operation} {all}, align 1"),
            (_, Form::Debug) => {
                self.debug.zip(self.function.annotation(instruction)).into_iter().try_for_each(|(debug, annotation)| {
                    write!(
                        out,
                        "  #dbg_value({}{all}, {})",
                        if operands.is_empty() { "i64 poison" } else { "" },
                        debug.variable(annotation)
                    )
                })
            }
            (Opcode::Return, _) => write!(out, "ret {}{all}", if operands.is_empty() { "void" } else { "" }),
            (Opcode::Select | Opcode::Unreachable, _) => write!(out, "{operation} {all}"),
            _ => self.edges(block, instruction, out),
        }
    }

    fn edges(self, block: Block, terminator: &Instruction, out: &mut String) -> fmt::Result {
        let target =
            |edge: usize| written_by(move |f| write!(f, "label {}", self.via(edge, self.function.edges[edge].target)));
        let (mut edges, operand) =
            (self.function.blocks[block].edges.range(), self.typed_list(self.function.operands(terminator)));
        match terminator.opcode {
            Opcode::Switch => {
                write!(out, "switch {operand}, {} [", target(edges.start))?;
                edges.next();
                for edge in edges {
                    write!(
                        out,
                        "\n    {} {}, {}",
                        terminator.ty,
                        Scalar::from_bits(terminator.ty, self.function.edges[edge].case),
                        target(edge)
                    )?;
                }
                write!(out, " ]")
            }
            Opcode::Branch => write!(out, "br {operand}, {}", list(edges.map(target))),
            _ => write!(out, "br {}", target(edges.start)),
        }
    }

    fn call(self, instruction: &Instruction, out: &mut String) -> fmt::Result {
        let function = self.function;
        let (callee, arguments) = function.operands(instruction).split_first().expect("a call has a callee");
        let declared = match function.values[callee.value].kind {
            ValueKind::Address(symbol) if instruction.opcode == Opcode::Call => {
                self.module.item(symbol).definition.signature().cloned()
            }
            _ => None,
        };
        let types = arguments.iter().map(|argument| function.values[argument.value].ty);
        let signature = declared.unwrap_or_else(|| Signature {
            parameters: types.collect(),
            is_variadic: false,
            result: instruction.result.map(|_| instruction.ty),
        });
        let mut passed = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            // Variadic arguments are widened as C's are.
            let (conversion, wide) = match function.values[argument.value].ty {
                Type::F32 => ("fpext", "double"),
                Type::I1 => ("zext", "i32"),
                Type::I8 | Type::I16 => ("sext", "i32"),
                _ => ("", ""),
            };
            if wide.is_empty() || index < signature.parameters.len() {
                passed.push(self.typed(argument.value).to_string());
            } else {
                let step = name("", "t", instruction.operands.start as usize + index);
                writeln!(out, "  %{step} = {conversion} {} to {wide}", self.typed(argument.value))?;
                passed.push(format!("{wide} %{step}"));
            }
        }
        out.push_str("  ");
        instruction.result.into_iter().try_for_each(|result| write!(out, "{} = ", self.value(result)))?;
        write!(
            out,
            "call {} ({}) {}({})",
            type_name(signature.result),
            parameter_types(&signature),
            self.value(callee.value),
            list(passed.iter())
        )
    }
}

/// LLVM's words for an opcode on a type.
fn operation(opcode: Opcode, ty: Type) -> &'static str {
    let by_type = |integer, float| if ty.is_float() { float } else { integer };
    match opcode {
        Opcode::Add => by_type("add", "fadd"),
        Opcode::Sub => by_type("sub", "fsub"),
        Opcode::Mul => by_type("mul", "fmul"),
        Opcode::Div => by_type("sdiv", "fdiv"),
        Opcode::Rem => "srem",
        Opcode::Shr => "ashr",
        Opcode::Ushr => "lshr",
        Opcode::Eq => by_type("icmp eq", "fcmp oeq"),
        Opcode::Ne => by_type("icmp ne", "fcmp une"),
        Opcode::Lt => by_type("icmp slt", "fcmp olt"),
        Opcode::Le => by_type("icmp sle", "fcmp ole"),
        Opcode::Gt => by_type("icmp sgt", "fcmp ogt"),
        Opcode::Ge => by_type("icmp sge", "fcmp oge"),
        Opcode::Ult => "icmp ult",
        Opcode::Ule => "icmp ule",
        Opcode::Ugt => "icmp ugt",
        Opcode::Uge => "icmp uge",
        Opcode::Itof => "sitofp",
        Opcode::Utof => "uitofp",
        Opcode::Ftoi => "fptosi",
        Opcode::Ftou => "fptoui",
        Opcode::Ftof if ty == Type::F32 => "fpext",
        Opcode::Ftof => "fptrunc",
        Opcode::Bitcast if ty == Type::Ptr => "ptrtoint",
        Opcode::VolatileLoad => "load volatile",
        Opcode::VolatileStore => "store volatile",
        _ => opcode.name(),
    }
}
