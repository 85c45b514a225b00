//! From a module to its text.

use std::fmt::{self, Write};

use plaice_flow::{Block, Value};
use plaice_syntax::NameTable;

use crate::opcode::Form;
use crate::stream::{Content, Part};
use crate::strings::{write_bytes, write_name};
use crate::symbols::Symbols;
use crate::{
    Annotation, Definition, EdgeData, Function, Instruction, Item, Module, Opcode, Operand, Place, Scalar, Scope, Type,
    ValueKind,
};

impl fmt::Display for Module<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut printer, mut spacing) = (Printer::new(self), Spacing::default());
        printer.put(HEADER);
        self.source().filter(|source| !source.is_empty()).into_iter().for_each(|source| printer.source(source));
        self.items.iter().try_for_each(|item| printer.item(item, spacing.is_set_apart(item), f))?;
        f.write_str(&printer.out)
    }
}

/// The parts of a stream print as the lines of their module.
impl fmt::Display for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = Printer::new(self.symbols);
        match &self.content {
            Content::Header => printer.put(HEADER),
            Content::Source(source) => printer.source(source),
            Content::Item { item, is_set_apart } => printer.item(item, *is_set_apart, f)?,
        }
        f.write_str(&printer.out)
    }
}

const HEADER: &str = "plaice 1\n";

/// A blank line comes before the first item, and on either side of a function.
#[derive(Default)]
pub(crate) struct Spacing {
    follows_declaration: bool,
}

impl Spacing {
    pub fn is_set_apart(&mut self, item: &Item<'_>) -> bool {
        let is_declaration = !matches!(item.definition, Definition::Function(_));
        !(std::mem::replace(&mut self.follows_declaration, is_declaration) && is_declaration)
    }
}

/// Makes names distinct. The first of a name keeps it, and the others get `.1`, `.2` and so on.
#[derive(Default)]
struct Suffixes {
    suffixes: Vec<u32>,
    /// For each index, the first with its name.
    firsts: Vec<u32>,
    table: NameTable,
}

impl Suffixes {
    /// `name` has none for what needs none.
    fn assign<'n>(&mut self, count: usize, name: impl Fn(u32) -> Option<&'n str>) {
        self.table.clear();
        self.table.reserve(count);
        self.firsts.clear();
        self.firsts.extend((0..count as u32).map(|index| {
            name(index)
                .and_then(|own| self.table.find_or_add(own.as_bytes(), |other| name(other) == Some(own), index))
                .unwrap_or(index)
        }));
        // For now, the first of a name holds the last suffix that was tried for it.
        self.suffixes.clear();
        self.suffixes.resize(count, 0);
        let mut tried = String::new();
        for (index, &first) in self.firsts.iter().enumerate().filter(|&(index, &first)| first as usize != index) {
            while self.suffixes[index] == 0
                || self.table.find(tried.as_bytes(), |other| name(other) == Some(&tried)).is_some()
            {
                self.suffixes[first as usize] += 1;
                self.suffixes[index] = self.suffixes[first as usize];
                tried.clear();
                tried.extend([name(first).unwrap_or_default(), ".", itoa::Buffer::new().format(self.suffixes[index])]);
            }
        }
    }

    #[inline]
    fn of(&self, index: usize) -> u32 {
        if self.firsts[index] as usize == index { 0 } else { self.suffixes[index] }
    }
}

/// What stands for a name that is empty.
#[inline]
fn or<'n>(name: &'n str, default: &'n str) -> &'n str {
    if name.is_empty() { default } else { name }
}

struct Printer<'s> {
    symbols: &'s dyn Symbols,
    out: String,
    values: Suffixes,
    blocks: Suffixes,
    scopes: Suffixes,
}

impl<'s> Printer<'s> {
    fn new(symbols: &'s dyn Symbols) -> Self {
        let (out, values, blocks, scopes) = Default::default();
        Self { symbols, out, values, blocks, scopes }
    }

    #[inline]
    fn put(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut each: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.put(", ");
            }
            each(self, item);
        }
    }

    fn result_type(&mut self, result: Option<Type>) {
        result.into_iter().for_each(|ty| self.out.extend([" -> ", ty.name()]));
    }

    fn source(&mut self, file: &str) {
        self.put("source ");
        write_bytes(file.as_bytes(), &mut self.out);
        self.put("\n");
    }

    fn item(&mut self, item: &Item<'_>, is_set_apart: bool, sink: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.put(if is_set_apart { "\n" } else { "" });
        self.put(match item.definition {
            Definition::Global { is_constant: true, .. } => "const ",
            Definition::Global { .. } => "global ",
            Definition::Extern(_) => "extern ",
            Definition::Function(_) => "fn ",
        });
        write_name(Some('@'), &item.name, 0, &mut self.out);
        match &item.definition {
            Definition::Global { bytes, zeros, .. } if bytes.is_empty() => write!(self.out, " = zeros {zeros}")?,
            Definition::Global { bytes, zeros, .. } => {
                self.put(" = ");
                write_bytes(bytes, &mut self.out);
                if *zeros > 0 {
                    write!(self.out, ", zeros {zeros}")?;
                }
            }
            Definition::Extern(signature) => {
                self.put("(");
                self.list(
                    signature.parameters.iter().map(|ty| ty.name()).chain(signature.is_variadic.then_some("...")),
                    Self::put,
                );
                self.put(")");
                self.result_type(signature.result);
            }
            Definition::Function(function) => self.function(function, sink)?,
        }
        self.put("\n");
        self.flush(sink)
    }

    /// Hands on the text so far, if it is much.
    #[inline]
    fn flush(&mut self, sink: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.out.len() > 64 << 10 {
            sink.write_str(&self.out)?;
            self.out.clear();
        }
        Ok(())
    }

    fn function(&mut self, function: &Function<'_>, sink: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values.assign(function.values.len(), |index| {
            let value = &function.values[Value::from_raw(index)];
            (!matches!(value.kind, ValueKind::Constant(_) | ValueKind::Address(_))).then(|| or(&value.name, "v"))
        });
        self.blocks.assign(function.blocks.len(), |index| Some(function.label(Block::from_raw(index))));
        self.scopes
            .assign(function.scopes.len(), |index| Some(or(&function.scopes[Scope::from_raw(index)].name, "scope")));
        self.parameters(function, Block::ENTRY);
        self.result_type(function.signature.result);
        self.put(" {\n");
        self.declarations(function);
        for &block in &function.layout {
            self.label(function, block);
            if block != Block::ENTRY && !function.parameters(block).is_empty() {
                self.parameters(function, block);
            }
            self.put(":\n");
            for instruction in function.instructions(block) {
                self.instruction(function, block, instruction);
                self.flush(sink)?;
            }
        }
        self.put("}");
        Ok(())
    }

    fn parameters(&mut self, function: &Function<'_>, block: Block) {
        self.put("(");
        self.list(function.parameters(block), |printer, parameter| {
            printer.value(function, parameter.value);
            printer.out.extend([": ", function.values[parameter.value].ty.name()]);
        });
        self.put(")");
    }

    fn declarations(&mut self, function: &Function<'_>) {
        for (scope, data) in function.scopes.iter_enumerated() {
            self.put(if data.inlined.is_some() { "  inline " } else { "  scope " });
            self.scope(function, scope);
            data.inlined.iter().for_each(|callee| self.string(callee));
            self.place(function, data.place);
            self.put("\n");
        }
        for (value, data) in function.values() {
            let (keyword, ty, count) = match data.kind {
                ValueKind::Local => ("  local ", data.ty, 1),
                ValueKind::Slot(ty, count) => ("  slot ", ty, count),
                _ => continue,
            };
            self.put(keyword);
            self.value(function, value);
            self.out.extend([": ", ty.name()]);
            if count != 1 {
                self.out.extend(["[", itoa::Buffer::new().format(count), "]"]);
            }
            if let Some(Annotation { place, variable: Some(variable) }) = function.variable_in(value) {
                self.put(" debug");
                self.string(variable);
                self.place(function, *place);
            }
            self.put("\n");
        }
    }

    /// A space, and a name from the source program.
    fn string(&mut self, name: &str) {
        self.put(" ");
        write_bytes(or(name, "_").as_bytes(), &mut self.out);
    }

    fn label(&mut self, function: &Function<'_>, block: Block) {
        write_name(None, function.label(block), self.blocks.of(block.index()), &mut self.out);
    }

    fn scope(&mut self, function: &Function<'_>, scope: Scope) {
        write_name(Some('!'), or(&function.scopes[scope].name, "scope"), self.scopes.of(scope.index()), &mut self.out);
    }

    fn place(&mut self, function: &Function<'_>, Place { scope, line, column }: Place) {
        if let Some(scope) = scope {
            self.put(" in ");
            self.scope(function, scope);
        }
        if (line, column) != (0, 0) {
            _ = write!(self.out, " at {line}:{column}");
        }
    }

    #[inline]
    fn value(&mut self, function: &Function<'_>, value: Value) {
        let data = &function.values[value];
        match data.kind {
            ValueKind::Constant(bits) => _ = write!(self.out, "{}", Scalar::from_bits(data.ty, bits)),
            ValueKind::Address(symbol) => write_name(Some('@'), self.symbols.name(symbol), 0, &mut self.out),
            _ => write_name(Some('%'), or(&data.name, "v"), self.values.of(value.index()), &mut self.out),
        }
    }

    fn arguments(&mut self, function: &Function<'_>, [before, after]: [&str; 2], arguments: &[Operand]) {
        self.put(before);
        self.list(arguments, |printer, argument| {
            if let Some(number) = function.values[argument.value]
                .constant()
                .filter(|constant| !matches!(constant.ty(), Type::I1 | Type::Ptr))
            {
                printer.out.extend([number.ty().name(), " "]);
            }
            printer.value(function, argument.value);
        });
        self.put(after);
    }

    fn instruction(&mut self, function: &Function<'_>, block: Block, instruction: &Instruction) {
        let (Instruction { opcode, ty, result, .. }, operands) = (*instruction, function.operands(instruction));
        let annotation = function.annotation(instruction);
        self.put(" ");
        if let Some(result) = result {
            self.put(" ");
            self.value(function, result);
            self.put(" =");
        }
        if opcode != Opcode::Copy || function.local_assigned_by(instruction).is_none() {
            self.out.extend([" ", opcode.name()]);
            if opcode.names_type(result.is_some()) {
                self.out.extend([" ", ty.name()]);
            }
        }
        let (plain, arguments) =
            operands.split_at(if opcode == Opcode::Return { operands.len() } else { opcode.operand_types(ty).len() });
        for (index, operand) in plain.iter().enumerate() {
            self.put(if index == 0 { " " } else { ", " });
            self.value(function, operand.value);
        }
        match (opcode.form(), result, annotation.and_then(|annotation| annotation.variable.as_deref())) {
            (Form::Convert, Some(result), _) => self.out.extend([" to ", function.values[result].ty.name()]),
            (Form::Call, ..) => self.arguments(function, ["(", ")"], arguments),
            (Form::Debug, _, Some(variable)) => {
                self.string(variable);
                self.arguments(function, [" = ", if arguments.is_empty() { "unavailable" } else { "" }], arguments);
            }
            _ if opcode.is_terminator() => function
                .edges(block)
                .iter()
                .enumerate()
                .for_each(|(index, edge)| self.edge(function, instruction, index, edge)),
            _ => {}
        }
        annotation.into_iter().for_each(|annotation| self.place(function, annotation.place));
        self.put("\n");
    }

    fn edge(&mut self, function: &Function<'_>, terminator: &Instruction, index: usize, edge: &EdgeData) {
        match terminator.opcode {
            Opcode::Fallthrough => {}
            Opcode::Jump => self.put(" "),
            Opcode::Switch if index > 0 => {
                _ = write!(self.out, ",\n    {} -> ", Scalar::from_bits(terminator.ty, edge.case))
            }
            _ => self.put(", "),
        }
        let is_named = terminator.opcode != Opcode::Fallthrough;
        if is_named {
            self.label(function, edge.target);
        }
        if !edge.arguments.is_empty() {
            self.arguments(function, if is_named { ["(", ")"] } else { [" ", ""] }, function.arguments(edge));
        }
    }
}
