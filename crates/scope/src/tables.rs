//! The three tables that an analysis keeps. Places in them are node ids, which grow along the text.

use plaice_syntax::NodeId;

use crate::{Name, Scoping};

/// Stands for no row, where a row's index would be.
pub(crate) const NONE: u32 = u32::MAX;

/// What a reference does with its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It uses the value.
    Read,
    /// It replaces the value, as in `x = 1`.
    Write,
    /// It reads the value and writes it, as in `x += 1`.
    Update,
    /// It stands in a type, as in TypeScript's `let a: T` and `typeof a`.
    Type,
    /// It declares the name again, as a later alternative of an or-pattern does.
    Declare,
    /// It stands in a macro whose meaning is not known, and may or may not be a use.
    Maybe,
}

impl Role {
    /// The role's name in the command's output, where an update is a `"write"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Write | Self::Update => "write",
            Self::Type => "type",
            Self::Declare => "declare",
            Self::Maybe => "maybe",
        }
    }

    /// Whether the reference reads the value, or might.
    pub fn may_read(self) -> bool {
        !matches!(self, Self::Write | Self::Declare)
    }
}

pub(crate) struct ScopeRow<L: Scoping> {
    pub first: NodeId,
    pub last: NodeId,
    pub parent: u32,
    pub kind: L::ScopeKind,
    pub is_dynamic: bool,
}

pub(crate) struct BindingRow<L: Scoping> {
    pub node: NodeId,
    pub name: Name,
    pub scope: u32,
    pub kind: L::BindingKind,
    pub is_spared: bool,
}

/// Bindings and references are in source order. Scopes are in post-order.
pub(crate) struct Tables<L: Scoping> {
    pub scopes: Vec<ScopeRow<L>>,
    pub bindings: Vec<BindingRow<L>>,
    pub reference_nodes: Vec<NodeId>,
    pub reference_roles: Vec<Role>,
    /// The binding of each reference, or [`NONE`] if the name is free.
    pub reference_targets: Vec<u32>,
}

impl<L: Scoping> Default for Tables<L> {
    fn default() -> Self {
        Self {
            scopes: Vec::new(),
            bindings: Vec::new(),
            reference_nodes: Vec::new(),
            reference_roles: Vec::new(),
            reference_targets: Vec::new(),
        }
    }
}

/// Runs an expression for each table's vector.
macro_rules! for_each_column {
    ($tables:expr, $column:ident => $body:expr) => {
        for_each_column!(@ $tables, $column => $body; scopes bindings reference_nodes reference_roles reference_targets)
    };
    (@ $tables:expr, $column:ident => $body:expr; $($field:ident)*) => {{
        let Tables { $($field),* } = $tables;
        $({ let $column = $field; $body; })*
    }};
}

impl<L: Scoping> Tables<L> {
    pub fn clear(&mut self) {
        for_each_column!(self, column => column.clear());
    }

    pub fn shrink_to_fit(&mut self) {
        for_each_column!(self, column => column.shrink_to_fit());
    }
}
