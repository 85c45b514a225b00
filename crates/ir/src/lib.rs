//! Plaice IR: a compiler emits mutable locals, and gets back verified SSA.
//!
//! A [`Module`] comes from [`parse`] or from a [`ModuleBuilder`], and is always valid.
//!
//! ```
//! use plaice_ir::{Machine, Outcome, Scalar, Type, parse};
//!
//! let mut module = parse("plaice 1
//! fn @abs(%x: i64) -> i64 {
//!   local %result: i64
//!   %result = %x
//!   %is_negative = lt i64 %x, 0
//!   branch %is_negative, flip, done
//! flip:
//!   %result = neg i64 %x
//! done:
//!   return %result
//! }").unwrap();
//!
//! module.promote().unwrap();
//! assert!(module.to_string().contains("done(%result.1: i64):"));
//!
//! let outcome = Machine::new(&module).call("abs", &[Scalar::integer(Type::I64, -7)], &mut std::io::sink());
//! assert_eq!(outcome.unwrap(), Outcome::Returned(Some(Scalar::integer(Type::I64, 7))));
//! ```
#![forbid(unsafe_code)]

mod accesses;
mod bindings;
mod builder;
mod function;
mod lexer;
mod llvm;
mod module;
mod opcode;
mod parser;
mod printer;
mod promotion;
mod run;
mod scalar;
mod stream;
mod strings;
mod symbols;
mod verifier;

pub use bindings::{Binding, Mention};
pub use builder::{FunctionBuilder, Target};
pub use function::{
    Annotation, BlockData, EdgeData, Function, Instruction, Operand, Place, Scope, ScopeData, ValueData, ValueKind,
};
pub use lexer::count_tokens;
pub use module::{Definition, Item, MAX_BYTES, Module, ModuleBuilder, Signature, Symbol};
pub use opcode::Opcode;
pub use parser::{parse, parse_in_stages};
pub use plaice_flow::{Block, Stage, Value};
pub use run::{Machine, Outcome, RunError};
pub use scalar::{Scalar, Type};
pub use stream::{Ir, Part};

/// A name, which borrows the source unless it has escapes.
pub type Name<'t> = std::borrow::Cow<'t, str>;
