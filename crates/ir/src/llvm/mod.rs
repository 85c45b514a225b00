//! A module as LLVM's text, for versions 19 and later.

mod debug;
mod function;

use std::fmt::{self, Display, Write};

use plaice_syntax::Diagnostic;

use crate::{Definition, Item, Module, Scalar, Signature, Type};

impl Module<'_> {
    /// Promotes the module, and gives it as LLVM's text. If it has a `@main`, that becomes a program which takes its
    /// arguments and prints its result as the interpreter's command does.
    pub fn to_llvm(&mut self) -> Result<String, Diagnostic> {
        self.promote()?;
        let mut text = String::new();
        module(self, &mut text).expect("a string takes any text");
        Ok(text)
    }
}

/// Something that is written by a closure.
struct WrittenBy<F>(F);

impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> Display for WrittenBy<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}

fn written_by(write: impl Fn(&mut fmt::Formatter<'_>) -> fmt::Result) -> impl Display {
    WrittenBy(write)
}

/// The items, with commas between them.
fn list(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    written_by(move |f| {
        items.clone().enumerate().try_for_each(|(index, item)| write!(f, "{}{item}", if index > 0 { ", " } else { "" }))
    })
}

/// What stands between the quotes of a string.
fn escaped(bytes: &[u8]) -> impl Display {
    written_by(move |f| {
        bytes.iter().try_for_each(|&byte| match byte {
            b' '..=b'~' if !matches!(byte, b'"' | b'\\') => f.write_char(byte.into()),
            _ => write!(f, "\\{byte:02X}"),
        })
    })
}

fn type_name(ty: impl Into<Option<Type>>) -> &'static str {
    match ty.into() {
        None => "void",
        Some(Type::F32) => "float",
        Some(Type::F64) => "double",
        Some(ty) => ty.name(),
    }
}

fn constant(scalar: Scalar) -> impl Display {
    written_by(move |f| match scalar.ty() {
        Type::F32 => write!(f, "bitcast (i32 {} to float)", scalar.bits()),
        Type::F64 => write!(f, "0x{:016X}", scalar.bits()),
        _ => scalar.fmt(f),
    })
}

fn parameter_types(signature: &Signature) -> impl Display {
    list(signature.parameters.iter().map(|&ty| type_name(ty)).chain(signature.is_variadic.then_some("...")))
}

fn is_main(item: &Item<'_>) -> bool {
    item.name == "main" && matches!(item.definition, Definition::Function(_))
}

/// A name gets `plaice.` before it if LLVM or C would give it a meaning, or if it starts so already.
fn symbol(item: &Item<'_>) -> impl Display {
    let is_taken = is_main(item) || item.name.starts_with("llvm.") || item.name.starts_with("plaice.");
    written_by(move |f| write!(f, "@\"{}{}\"", if is_taken { "plaice." } else { "" }, escaped(item.name.as_bytes())))
}

fn module(module: &Module<'_>, out: &mut String) -> fmt::Result {
    let mut debug = debug::Metadata::default();
    for item in &module.items {
        match &item.definition {
            Definition::Global { bytes, zeros, is_constant } => {
                let (name, sort, length) =
                    (symbol(item), if *is_constant { "constant" } else { "global" }, bytes.len());
                let (first, rest) = (format_args!("[{length} x i8]"), format_args!("[{zeros} x i8]"));
                writeln!(
                    out,
                    "{name} = {sort} <{{ {first}, {rest} }}> <{{ {first} c\"{}\", {rest} zeroinitializer }}>, align 16",
                    escaped(bytes)
                )?;
            }
            Definition::Extern(signature) => writeln!(
                out,
                "declare {} {}({})",
                type_name(signature.result),
                symbol(item),
                parameter_types(signature)
            )?,
            Definition::Function(body) => {
                function::write(module, item, body, &mut debug, out)?;
                if is_main(item) {
                    program(module, item, &body.signature, out)?;
                }
            }
        }
    }
    debug.finish(module.source().unwrap_or("source"), out)
}

/// C's `main`, which reads the arguments, calls ours and prints its result.
fn program(module: &Module<'_>, main: &Item<'_>, signature: &Signature, out: &mut String) -> fmt::Result {
    let library = [
        ("i32", "printf", "ptr, ..."),
        ("i64", "strtoull", "ptr, ptr, i32"),
        ("double", "strtod", "ptr, ptr"),
        ("float", "strtof", "ptr, ptr"),
    ];
    for (result, name, parameters) in
        library.into_iter().filter(|(_, name, _)| module.items.iter().all(|item| item.name != *name))
    {
        writeln!(out, "declare {result} @{name}({parameters})")?;
    }
    let count = signature.parameters.len();
    let usage = format!("the number of arguments must be {count}\n");
    for (name, text) in
        [("usage", &*usage), ("integer", "%lld\n"), ("float", "%.17g\n"), ("true", "true\n"), ("false", "false\n")]
    {
        writeln!(
            out,
            "@plaice.{name} = private constant [{} x i8] c\"{}\\00\"",
            text.len() + 1,
            escaped(text.as_bytes())
        )?;
    }
    let print = "call i32 (ptr, ...) @printf";
    writeln!(out, "define i32 @main(i32 %count, ptr %words) {{\n  %fits = icmp eq i32 %count, {}", count + 1)?;
    writeln!(
        out,
        "  br i1 %fits, label %run, label %refuse\nrefuse:\n  {print}(ptr @plaice.usage)\n  ret i32 2\nrun:"
    )?;
    for (n, &ty) in signature.parameters.iter().enumerate() {
        writeln!(out, "  %at{n} = getelementptr ptr, ptr %words, i64 {}\n  %word{n} = load ptr, ptr %at{n}", n + 1)?;
        let name = type_name(ty);
        if ty.is_float() {
            writeln!(
                out,
                "  %argument{n} = call {name} @strto{}(ptr %word{n}, ptr null)",
                if ty == Type::F32 { 'f' } else { 'd' }
            )?;
            continue;
        }
        let conversion = match ty {
            Type::I64 => "bitcast",
            Type::Ptr => "inttoptr",
            _ => "trunc",
        };
        writeln!(
            out,
            "  %number{n} = call i64 @strtoull(ptr %word{n}, ptr null, i32 0)\n  %argument{n} = {conversion} i64 %number{n} to {name}"
        )?;
    }
    let arguments =
        list(signature.parameters.iter().enumerate().map(|(n, &ty)| format!("{} %argument{n}", type_name(ty))));
    let (name, result) = (type_name(signature.result), if signature.result.is_some() { "%result = " } else { "" });
    writeln!(out, "  {result}call {name} {}({arguments})", symbol(main))?;
    let mut print_as = |conversion: &str, wide: &str, format: &str| {
        writeln!(out, "  %wide = {conversion} {name} %result to {wide}\n  {print}(ptr @plaice.{format}, {wide} %wide)")
    };
    match signature.result {
        None => {}
        Some(Type::F32) => print_as("fpext", "double", "float")?,
        Some(Type::F64) => print_as("bitcast", "double", "float")?,
        Some(Type::I64) => print_as("bitcast", "i64", "integer")?,
        Some(Type::Ptr) => print_as("ptrtoint", "i64", "integer")?,
        Some(Type::I1) => {
            writeln!(out, "  %text = select i1 %result, ptr @plaice.true, ptr @plaice.false\n  {print}(ptr %text)")?
        }
        Some(_) => print_as("sext", "i64", "integer")?,
    }
    writeln!(out, "  ret i32 0\n}}")
}
