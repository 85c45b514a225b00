//! What every Plaice language shares below its grammar: vector scanning, spans and lines, the flat
//! tree, diagnostics, limits and streams.
//!
//! A language declares its nodes with [`grammar!`] and implements [`Parse`]. It then has a reusable
//! [`Parser`], a [`Tree`] with typed views, and a shape verifier. Most users want the `plaice` crate,
//! which exports the parts that they need.
//!
//! ```
//! use plaice_syntax::{ColumnUnit, LineIndex, Position};
//!
//! let text = "α = 1\nβ = 2";
//! let lines = LineIndex::new(text);
//! assert_eq!(lines.position(text, 10, ColumnUnit::Characters), Position { line: 2, column: 3 });
//! ```

pub mod batch;
mod cursor;
mod diagnostic;
mod edits;
mod grammar;
mod groups;
mod lines;
pub mod memory;
mod name_table;
mod nesting;
mod parser;
mod recovery;
pub mod scan;
mod source;
mod span;
pub mod stream;
pub mod text;
mod tokens;
mod top_level;
mod tree;
pub mod words;

pub use cursor::{Cursor, Fields, Mark, Parts};
pub use diagnostic::{Checked, Code, Diagnostic, Label, Severity, error, quoted};
pub use edits::{Edits, Piece};
pub use grammar::{Arity, FieldShape, KindSet, Language, Shape, View, find_field};
pub use groups::Groups;
pub use lines::{ColumnUnit, LineIndex, Position, count_line_ends, line_start};
pub use name_table::NameTable;
pub use nesting::{MAX_DEPTH, Nested, Nesting, recurse};
pub use parser::{Parse, Parser, Token};
pub use recovery::{Element, Recover, Trouble, indentation};
pub use source::{MAX_SIZE, bom_len, check_size, decode, is_unprintable};
pub use span::Span;
pub use tokens::{Lexeme, TokenKind};
pub use top_level::{Ending, TopLevel};
pub use tree::{Byte, Children, Comment, Enclosing, Node, NodeId, Step, Tree, TreeBuilder, Walk};
