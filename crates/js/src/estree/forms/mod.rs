//! The terms in which ESTree's nodes are declared. A *form* is a type of node with its properties.

mod table;

pub(super) use table::Form;

use crate::Field;

/// What is known of a node that decides its plain properties. The low byte is the node's own flags.
pub(super) mod traits {
    pub const PUBLIC: u32 = 1 << 8;
    pub const PRIVATE: u32 = 1 << 9;
    pub const PROTECTED: u32 = 1 << 10;
    pub const READONLY: u32 = 1 << 11;
    pub const OVERRIDE: u32 = 1 << 12;
    pub const DECLARE_MODIFIER: u32 = 1 << 13;
    pub const ABSTRACT_MODIFIER: u32 = 1 << 14;
    pub const CONST_MODIFIER: u32 = 1 << 15;
    pub const IN: u32 = 1 << 16;
    pub const OUT: u32 = 1 << 17;
    pub const ADDS_READONLY: u32 = 1 << 18;
    pub const REMOVES_READONLY: u32 = 1 << 19;
    pub const QUESTION: u32 = 1 << 20;
    pub const ADDS_QUESTION: u32 = 1 << 21;
    pub const REMOVES_QUESTION: u32 = 1 << 22;

    // The kinds that have these leave this bit of their flags free, and the low byte is quicker to look up.
    pub const SHORTHAND: u32 = 1 << 6;
    pub const EXPRESSION_BODY: u32 = 1 << 6;
    pub const QUOTED_NAME: u32 = 1 << 6;

    /// The trait that a `Modifier` gives its parent.
    pub fn of_modifier(text: &str) -> u32 {
        // A sign may stand apart from what it applies to.
        match text.as_bytes() {
            b"public" => PUBLIC,
            b"private" => PRIVATE,
            b"protected" => PROTECTED,
            b"readonly" => READONLY,
            b"override" => OVERRIDE,
            b"declare" => DECLARE_MODIFIER,
            b"abstract" => ABSTRACT_MODIFIER,
            b"const" => CONST_MODIFIER,
            b"in" => IN,
            b"out" => OUT,
            b"?" => QUESTION,
            [b'+', .., b'?'] => ADDS_QUESTION,
            [b'-', .., b'?'] => REMOVES_QUESTION,
            [b'+', ..] => ADDS_READONLY,
            [b'-', ..] => REMOVES_READONLY,
            _ => 0,
        }
    }
}

/// How a node is written, where its kind does not settle that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// As itself.
    Plain,
    /// Not at all: the text before it ends its parent.
    Nothing,
    /// A qualified name is a member expression.
    Heritage,
    /// An expression is wrapped in a chain.
    Chain,
    /// A type is wrapped in an annotation.
    Annotation,
    /// A literal type is its literal.
    Literal,
    /// The braces stand for the empty expression between them.
    EmptyExpression,
    /// A statement is a directive.
    Directive,
    /// A class takes the decorators before its `export`.
    Decorated,
}

/// A property of a form.
#[derive(Clone, Copy)]
pub(super) struct Property {
    pub key: &'static str,
    pub value: Value,
    /// Whether only TypeScript has it, or only JavaScript.
    only_if_typescript: Option<bool>,
}

/// Where the value of a property comes from. Where its JSON is `None`, the property is left out.
#[derive(Clone, Copy)]
pub(super) enum Value {
    /// It is always this.
    Constant(&'static str),
    /// The node's operator.
    Operator,
    /// Whether the node has some traits.
    Flag(u32),
    /// The first case whose traits the node has, or else the last value.
    Choice(&'static [(u32, &'static str)], Option<&'static str>),
    /// The children in a field.
    Slot { field: Field, is_list: bool, empty: Option<&'static str>, role: Role },
}

impl Property {
    const fn new(key: &'static str, value: Value) -> Self {
        Self { key, value, only_if_typescript: None }
    }

    const fn ts(self) -> Self {
        Self { only_if_typescript: Some(true), ..self }
    }

    const fn js(self) -> Self {
        Self { only_if_typescript: Some(false), ..self }
    }

    /// The same slot, left out where it is empty.
    const fn or_absent(mut self) -> Self {
        if let Value::Slot { empty, .. } = &mut self.value {
            *empty = None;
        }
        self
    }

    /// The same slot, with a role for its children.
    const fn in_role(mut self, wanted: Role) -> Self {
        if let Value::Slot { role, .. } = &mut self.value {
            *role = wanted;
        }
        self
    }

    pub fn is_in(&self, is_typescript: bool) -> bool {
        self.only_if_typescript.is_none_or(|only| only == is_typescript)
    }
}

/// A child, or `null`.
const fn node(key: &'static str, field: Field) -> Property {
    Property::new(key, Value::Slot { field, is_list: false, empty: Some("null"), role: Role::Plain })
}

/// A child, or no property.
const fn maybe(key: &'static str, field: Field) -> Property {
    node(key, field).or_absent()
}

const fn list(key: &'static str, field: Field) -> Property {
    Property::new(key, Value::Slot { field, is_list: true, empty: Some("[]"), role: Role::Plain })
}

const fn constant(key: &'static str, json: &'static str) -> Property {
    Property::new(key, Value::Constant(json))
}

/// Whether the node has one of its own flags.
const fn flag(key: &'static str, bit: u8) -> Property {
    has(key, bit as u32)
}

/// Whether the node has a trait.
const fn has(key: &'static str, traits: u32) -> Property {
    Property::new(key, Value::Flag(traits))
}

const fn choice(key: &'static str, cases: &'static [(u32, &'static str)], otherwise: Option<&'static str>) -> Property {
    Property::new(key, Value::Choice(cases, otherwise))
}
