//! LLVM's textual IR, versions 19 to 22: the job of `opt -passes=mem2reg -S`, done as edits of the text.
//!
//! Functions are parsed as far as promotion needs: their blocks, their edges, and each use of a local value. All else is
//! copied as it stands.
//!
//! ```
//! let text = "define i32 @f(i32 %x) {
//!   %cell = alloca i32
//!   store i32 %x, ptr %cell
//!   %y = load i32, ptr %cell
//!   ret i32 %y
//! }";
//! assert_eq!(plaice_llvm::promote(text).unwrap(), "define i32 @f(i32 %x) {\n  ret i32 %x\n}");
//!
//! let errors = plaice_llvm::check("define void @f() { br label %nowhere }");
//! assert_eq!(errors[0].message, "`%nowhere` is not defined in this function");
//! ```
#![forbid(unsafe_code)]

mod body;
mod cursor;
mod facts;
mod function;
mod lexer;
mod module;
mod words;
mod writer;

use std::io;

pub use plaice_flow::Stage;
use plaice_syntax::Diagnostic;

/// The errors of syntax, and of the names and blocks of each function. Types and dominance are not checked.
pub fn check(text: &str) -> Vec<Diagnostic> {
    module::read(text, None, &mut |_| {})
}

/// The module with its allocas promoted, or the errors of [`check`].
pub fn promote(text: &str) -> Result<String, Vec<Diagnostic>> {
    let mut promoted = Vec::with_capacity(text.len());
    promote_to(text, &mut promoted, |_| {}).expect("a vector takes any bytes")?;
    Ok(String::from_utf8(promoted).expect("it is made of text"))
}

/// The same, written to `out` as it is made. After an error, `out` may have a part of it. `finished` is told whenever a
/// stage of a function ends.
pub fn promote_to(
    text: &str,
    mut out: impl io::Write,
    mut finished: impl FnMut(Stage),
) -> io::Result<Result<(), Vec<Diagnostic>>> {
    let mut writer = writer::Writer::new(text, &mut out);
    let errors = module::read(text, Some(&mut writer), &mut finished);
    if errors.is_empty() { writer.finish().map(Ok) } else { Ok(Err(errors)) }
}
