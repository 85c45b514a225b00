//! Generated programs whose shapes would show superlinear work, each in three notations.

use std::fmt::Write;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Llvm,
    /// Plaice IR with a slot for each alloca.
    Slots,
    /// The same with a local.
    Locals,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Loops,
    Live,
    Straight,
    Functions,
    Bytes,
    QuotedNames,
    Malformed,
}

pub const SHAPES: [(Shape, &str); 7] = [
    (Shape::Loops, "loops"),
    (Shape::Live, "all-live"),
    (Shape::Straight, "straight"),
    (Shape::Functions, "functions"),
    (Shape::Bytes, "bytes"),
    (Shape::QuotedNames, "quoted-names"),
    (Shape::Malformed, "malformed"),
];

/// A program of about so many instructions.
pub fn program(shape: Shape, notation: Notation, instructions: usize) -> String {
    let mut program =
        Program { notation, text: if notation == Notation::Llvm { String::new() } else { "plaice 1\n".into() } };
    match shape {
        Shape::Loops => program.loops("run", instructions / 19),
        Shape::Live => program.live(instructions / 12),
        Shape::Straight => program.straight(instructions / 5, |name, k| format!("%{name}{k}")),
        Shape::QuotedNames => {
            let escape = if notation == Notation::Llvm { "\\22" } else { "\\\"" };
            program.straight(instructions / 5, |name, k| {
                format!("%\"the {name} {}{k}\"", if k % 2 == 0 { escape } else { "" })
            });
        }
        Shape::Functions => (0..instructions / 20).for_each(|k| program.loops(&format!("f{k}"), 1)),
        Shape::Bytes => program.bytes(instructions),
        // LLVM's reader goes on after each error. Ours stops at the first, which is therefore at the end.
        Shape::Malformed if notation == Notation::Llvm => {
            return self::program(Shape::Loops, notation, instructions).replace("xor", "eor");
        }
        Shape::Malformed => {
            return self::program(Shape::Loops, notation, instructions).replace("return %", "return %missing.");
        }
    }
    program.text
}

struct Program {
    notation: Notation,
    text: String,
}

/// Writes the first line in LLVM's notation, and the second in ours.
macro_rules! line {
    ($program:expr, $llvm:literal, $ours:literal) => {
        _ = if $program.notation == Notation::Llvm {
            writeln!($program.text, $llvm)
        } else {
            writeln!($program.text, $ours)
        }
    };
}

impl Program {
    fn function(&mut self, name: &str, variables: impl Iterator<Item = String>) {
        line!(self, "define i64 @{name}(i64 %x) {{\nentry:", "fn @{name}(%x: i64) -> i64 {{\nentry:");
        let keyword = if self.notation == Notation::Locals { "local" } else { "slot" };
        variables.for_each(|variable| line!(self, "  {variable} = alloca i64", "  {keyword} {variable}: i64"));
    }

    fn end(&mut self, result: &str) {
        line!(self, "  ret i64 {result}\n}}", "  return {result}\n}}");
    }

    fn load(&mut self, result: String, variable: &str) -> String {
        let opcode = if self.notation == Notation::Locals { "copy" } else { "load" };
        line!(self, "  {result} = load i64, ptr {variable}", "  {result} = {opcode} i64 {variable}");
        result
    }

    fn store(&mut self, value: &str, variable: &str) {
        match self.notation {
            Notation::Locals => _ = writeln!(self.text, "  {variable} = {value}"),
            _ => line!(self, "  store i64 {value}, ptr {variable}", "  store i64 {value}, {variable}"),
        }
    }

    fn compute(&mut self, result: String, opcode: &str, a: &str, b: &str) -> String {
        _ = writeln!(self.text, "  {result} = {opcode} i64 {a}, {b}");
        result
    }

    /// Ends the block, and starts `next`.
    fn jump(&mut self, target: &str, next: &str) {
        line!(self, "  br label %{target}\n{next}:", "  jump {target}\n{next}:");
    }

    /// Starts `below`, which is taken if the value is below a limit.
    fn branch(&mut self, value: &str, k: usize, below: &str, other: &str) {
        let limit = k % 7 + 2;
        line!(self, "  %c{k} = icmp slt i64 {value}, {limit}", "  %c{k} = lt i64 {value}, {limit}");
        line!(
            self,
            "  br i1 %c{k}, label %{below}, label %{other}\n{below}:",
            "  branch %c{k}, {below}, {other}\n{below}:"
        );
    }

    /// Each has a counter and a total of its own.
    fn loops(&mut self, name: &str, count: usize) {
        self.function(name, (0..count).flat_map(|k| [format!("%i{k}"), format!("%t{k}")]));
        let mut result = "%x".to_string();
        for k in 0..count {
            let [counter, total, test, body, after] =
                ["%i", "%t", "test", "body", "after"].map(|name| format!("{name}{k}"));
            self.store("0", &counter);
            self.store(&result, &total);
            self.jump(&test, &test);
            let tested = self.load(format!("%a{k}"), &counter);
            self.branch(&tested, k, &body, &after);
            let (before, step) = (self.load(format!("%b{k}"), &total), self.load(format!("%d{k}"), &counter));
            let scaled = self.compute(format!("%e{k}"), "mul", &before, "33");
            let sum = self.compute(format!("%f{k}"), "add", &scaled, &step);
            self.store(&sum, &total);
            let step = self.load(format!("%g{k}"), &counter);
            let next = self.compute(format!("%h{k}"), "add", &step, "1");
            self.store(&next, &counter);
            self.jump(&test, &after);
            let last = self.load(format!("%l{k}"), &total);
            result = self.compute(format!("%r{k}"), "xor", &last, &k.to_string());
        }
        self.end(&result);
    }

    /// Each variable is set at the start, changed before one join, and read at the end.
    fn live(&mut self, count: usize) {
        let variable = |k: usize| format!("%v{}", k % count);
        self.function("run", (0..count).map(variable));
        (0..count).for_each(|k| self.store(&k.to_string(), &variable(k)));
        for k in 0..count {
            let (bits, join) = (self.compute(format!("%a{k}"), "and", "%x", &k.to_string()), format!("join{k}"));
            self.branch(&bits, k, &format!("set{k}"), &join);
            let other = self.load(format!("%b{k}"), &variable(5 * k + 3));
            let sum = self.compute(format!("%d{k}"), "add", &other, "%x");
            self.store(&sum, &variable(k));
            self.jump(&join, &join);
        }
        let result = (0..count).fold("%x".to_string(), |sum, k| {
            let value = self.load(format!("%l{k}"), &variable(k));
            self.compute(format!("%r{k}"), "add", &sum, &value)
        });
        self.end(&result);
    }

    fn straight(&mut self, count: usize, name: impl Fn(char, usize) -> String) {
        self.function("run", (0..count).map(|k| name('v', k)));
        let result = (0..count).fold("%x".to_string(), |sum, k| {
            self.store(&sum, &name('v', k));
            let (near, far) = (self.load(name('a', k), &name('v', k)), self.load(name('b', k), &name('v', k / 3)));
            self.compute(name('r', k), "add", &near, &far)
        });
        self.end(&result);
    }

    /// 16 bytes stand for an instruction.
    fn bytes(&mut self, count: usize) {
        let (size, text) = (
            16 * count,
            if self.notation == Notation::Llvm { "fourteen bytes\\0A\\FF" } else { "fourteen bytes\\n\\xff" }
                .repeat(count),
        );
        line!(self, "@data = constant [{size} x i8] c\"{text}\"", "const @data = \"{text}\"");
    }
}
