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

pub use plaice_flow::Stage;
use plaice_syntax::Diagnostic;

/// The errors of syntax, and of the names and blocks of each function. Types and dominance are not checked.
pub fn check(text: &str) -> Vec<Diagnostic> {
    module::read(text, None, &mut |_| {})
}

/// The module with its allocas promoted, or the errors of [`check`].
pub fn promote(text: &str) -> Result<String, Vec<Diagnostic>> {
    promote_in_stages(text, |_| {})
}

/// The same, and `finished` is told whenever a stage of a function ends.
pub fn promote_in_stages(text: &str, mut finished: impl FnMut(Stage)) -> Result<String, Vec<Diagnostic>> {
    plaice_syntax::check_size(text.len() as u64).map_err(|error| vec![error])?;
    let mut writer = writer::Writer::new(text);
    let errors = module::read(text, Some(&mut writer), &mut finished);
    if errors.is_empty() { Ok(writer.finish()) } else { Err(errors) }
}
