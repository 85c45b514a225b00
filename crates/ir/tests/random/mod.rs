//! Seeded programs that end, never trap, and have any control flow, irreducible loops included.

use std::fmt::Write;

use plaice_ir::{Opcode, Type};

const NUMBERS: [Type; 7] = [Type::I1, Type::I8, Type::I16, Type::I32, Type::I64, Type::F32, Type::F64];

const PRELUDE: &str = r#"plaice 1
global @memory = "\x01\x02\x03", zeros 13
const @format = "%d %hhd %.3f %s\n\0"
const @word = "caf\xc3\xa9\0"
extern @printf(ptr, ...) -> i32
fn @bump(%cell: ptr) -> i64 {
  %old = load i64 %cell
  %new = add i64 %old, 7
  store i64 %new, %cell
  return %old
}
"#;

/// The text of a program whose `@main` takes an `i64`.
pub fn program(seed: u64) -> String {
    let mut generator = Generator {
        random: fastrand::Rng::with_seed(seed),
        body: String::new(),
        temporaries: 0,
        has_parameter: Vec::new(),
    };
    generator.blocks();
    let mut head = format!(
        "{PRELUDE}fn @main(%seed: i64) -> i64 {{\n  scope !inner\n  inline !frame \"callee\" in !inner at 3:4\n"
    );
    for ty in NUMBERS {
        writeln!(
            head,
            "  local %a.{ty}: {ty}\n  local %b.{ty}: {ty} debug \"b.{ty}\" in !frame\n  slot %cell.{ty}: {ty}"
        )
        .unwrap();
    }
    head += "  local %fuel: i64\n  local %sum: i64\n  local %pointer: ptr\n  slot %other: i64 debug \"other\"\n  slot %holder: ptr\n";
    head += "  %fuel = 40\n  %sum = %seed\n  store ptr %other, %holder\n";

    // A local is assigned at the start only if it must be.
    loop {
        let text = format!("{head}{}", generator.body);
        let Err(error) = plaice_ir::parse(&text) else { return text };
        assert_eq!(error.code.name(), "unassigned-local", "{error} at {}\n{text}", &text[error.span]);
        let local = &text[error.span];
        writeln!(head, "  {local} = {}", if local == "%pointer" { "%other" } else { "1" }).unwrap();
    }
}

struct Generator {
    random: fastrand::Rng,
    body: String,
    temporaries: u32,
    has_parameter: Vec<bool>,
}

macro_rules! line {
    ($generator:expr, $($text:tt)*) => {{
        let line = format!($($text)*);
        writeln!($generator.body, "  {line}").unwrap()
    }};
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn local(&mut self, ty: Type) -> String {
        format!("%{}.{ty}", self.pick(&["a", "b"]))
    }

    fn temporary(&mut self, definition: String) -> String {
        self.temporaries += 1;
        line!(self, "%t{} = {definition}", self.temporaries);
        format!("%t{}", self.temporaries)
    }

    fn operand(&mut self, ty: Type) -> String {
        match (self.random.u8(..8), ty) {
            (0, Type::I1) => self.random.bool().to_string(),
            (0, Type::F32 | Type::F64) => self.pick(&["0.1", "-2.5", "1e30", "-0.0", "inf", "nan", "3"]).into(),
            (0, _) => self.pick(&["0", "1", "-1", "0x80", "-128", "77"]).into(),
            (1, Type::I64) => "%sum".into(),
            (1, _) => self.temporary(format!("{} i64 %sum to {ty}", if ty.is_float() { "itof" } else { "trunc" })),
            (2 | 3, _) => self.temporary(format!("load {ty} %cell.{ty}")),
            _ => self.local(ty),
        }
    }

    /// An instruction that computes, without its result, and that result's type.
    fn computation(&mut self) -> (String, Type) {
        loop {
            let (opcode, ty, to) = (self.pick(Opcode::ALL), self.pick(&NUMBERS), self.pick(&NUMBERS));
            let name = opcode.name();
            if !opcode.takes(ty) {
                continue;
            }
            return match name {
                "copy" | "neg" | "not" => (format!("{name} {ty} {}", self.operand(ty)), ty),
                "div" | "rem" | "udiv" | "urem" if ty.is_integer() && ty != Type::I1 => {
                    let divisor = format!("and {ty} {}, 63", self.operand(ty));
                    let divisor = format!("or {ty} {}, 1", self.temporary(divisor));
                    (format!("{name} {ty} {}, {}", self.operand(ty), self.temporary(divisor)), ty)
                }
                "add" | "sub" | "mul" | "div" | "and" | "or" | "xor" | "shl" | "shr" | "ushr"
                    if name != "div" || ty.is_float() =>
                {
                    (format!("{name} {ty} {}, {}", self.operand(ty), self.operand(ty)), ty)
                }
                "eq" | "ne" | "lt" | "le" | "gt" | "ge" | "ult" | "ule" | "ugt" | "uge" => {
                    (format!("{name} {ty} {}, {}", self.operand(ty), self.operand(ty)), Type::I1)
                }
                "select" => {
                    (format!("select {ty} {}, {}, {}", self.operand(Type::I1), self.operand(ty), self.operand(ty)), ty)
                }
                "bitcast" if ty.is_float() && opcode.converts(ty, to) => {
                    (format!("bitcast {ty} {} to {to}", self.number(ty)), to)
                }
                _ if opcode.converts(ty, to) => (format!("{name} {ty} {} to {to}", self.operand(ty)), to),
                _ => continue,
            };
        }
    }

    /// A float that is no NaN, whose bits would depend on the processor.
    fn number(&mut self, ty: Type) -> String {
        let value = self.operand(ty);
        let is_number = self.temporary(format!("eq {ty} {value}, {value}"));
        self.temporary(format!("select {ty} {is_number}, {value}, 2"))
    }

    fn mix_in(&mut self, value: String, ty: Type) {
        let wide = if ty == Type::I64 {
            value
        } else {
            self.temporary(format!("{} {ty} {value} to i64", if ty.is_float() { "ftoi" } else { "zext" }))
        };
        line!(self, "%sum = mul i64 %sum, 31\n  %sum = xor i64 %sum, {wide}");
    }

    fn statement(&mut self) {
        let ty = self.pick(&NUMBERS);
        match self.random.u8(..60) {
            0 => line!(self, "%sum = call i64 @bump({})", self.pick(&["%cell.i64", "%pointer", "@memory"])),
            1 => line!(self, "%a.i64 = call.indirect i64 @bump(@memory)"),
            2 => line!(self, "store.volatile i32 {}, %cell.i32", self.operand(Type::I32)),
            3 => line!(self, "%a.i8 = load i8 %cell.i16"),
            4 => line!(self, "%pointer = {}", self.pick(&["%cell.i64", "%other", "load ptr %holder"])),
            5 => line!(self, "store ptr %pointer, %holder"),
            6 | 7 => line!(self, "store i64 {}, %pointer", self.operand(Type::I64)),
            8 | 9 => line!(self, "%b.i64 = load i64 %pointer"),
            10 => line!(self, "%b.i16 = load.volatile i16 {}", self.temporary("offset @memory, 1".into())),
            11 => line!(self, "call @printf(@format, %a.i1, %b.i8, {}, @word)", self.number(Type::F32)),
            12..16 => line!(self, "debug \"seen\" = {} in !inner at 7:1", self.local(ty)),
            16..24 => line!(self, "store {ty} {}, %cell.{ty}", self.operand(ty)),
            24..30 => line!(self, "{} = {}", self.local(ty), self.operand(ty)),
            30..38 => {
                let value = self.operand(ty);
                self.mix_in(value, ty);
            }
            _ => {
                let (computation, ty) = self.computation();
                let local = self.local(ty);
                line!(self, "{local} = {computation}");
                if self.random.bool() {
                    self.mix_in(local, ty);
                }
            }
        }
    }

    fn target(&mut self) -> String {
        let block = self.random.usize(..self.has_parameter.len());
        format!(
            "b{block}{}",
            if self.has_parameter[block] { self.pick(&["(%a.i32)", "(%b.i32)", "(i32 5)"]) } else { "" }
        )
    }

    fn blocks(&mut self) {
        let count = self.random.usize(1..10);
        self.has_parameter = (0..count).map(|block| block > 0 && self.random.u8(..5) == 0).collect();
        for block in 0..count {
            if self.has_parameter[block] {
                line!(self, "b{block}(%p{block}: i32):\n  %a.i32 = add i32 %p{block}, 1");
            } else {
                line!(self, "b{block}:");
            }
            (0..self.random.u8(..5)).for_each(|_| self.statement());
            if self.random.u8(..4) == 0 {
                line!(
                    self,
                    "{}",
                    if self.has_parameter.get(block + 1) == Some(&true) { "fallthrough %b.i32" } else { "" }
                );
                continue;
            }
            line!(
                self,
                "%fuel = sub i64 %fuel, 1\n  %on{block} = gt i64 %fuel, 0\n  branch %on{block}, go{block}, end\ngo{block}:"
            );
            let (selector, condition) =
                (self.temporary("urem i64 %sum, 5".into()), self.temporary("trunc i64 %fuel to i1".into()));
            match self.random.u8(..4) {
                0 => line!(self, "jump {}", self.target()),
                1 => line!(
                    self,
                    "switch i64 {selector}, {}, 0 -> {}, 3 -> {}",
                    self.target(),
                    self.target(),
                    self.target()
                ),
                _ => line!(self, "branch {condition}, {}, {}", self.target(), self.target()),
            }
        }
        line!(self, "end:");
        (0..3).for_each(|_| self.statement());
        line!(self, "return %sum\n}}");
    }
}
