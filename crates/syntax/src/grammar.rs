//! The one declaration of a language's nodes, and what is derived from it.

use std::fmt::Debug;

use crate::scan::{self, Block, ByteSet, Level};
use crate::{Byte, Node};

/// A language's node kinds and their shapes. [`grammar!`](crate::grammar!) implements it.
pub trait Language: Copy + Send + Sync + 'static {
    /// The language's name in lower case.
    const NAME: &'static str;
    /// What a node is.
    type Kind: Copy + Eq + Debug + Send + Sync + Byte;
    /// What a node is to its parent.
    type Field: Copy + Eq + Debug + Send + Sync + Byte;
    /// The field of the root, which has no parent.
    const ROOT: Self::Field;
    /// An enum with a typed view for each kind.
    type Ast<'t>;

    /// What nodes of a kind are made of.
    fn shape(kind: Self::Kind) -> &'static Shape<Self>;
    /// The typed view of a node.
    fn view(node: Node<'_, Self>) -> Self::Ast<'_>;
}

/// A node that is known to be of some kind, or of one of a group of kinds.
pub trait View<'t>: Copy {
    /// The language of the node.
    type Language: Language;
    /// The kinds that have this view.
    const KINDS: KindSet;

    /// The view of `node`, if it is of one of [`View::KINDS`].
    fn cast(node: Node<'t, Self::Language>) -> Option<Self>;
}

/// What the nodes of one kind are made of.
#[derive(Debug)]
pub struct Shape<L: Language> {
    /// The name of the kind.
    pub name: &'static str,
    /// The roles that its children can have.
    pub fields: &'static [FieldShape<L>],
    /// The names of its flags, each with its bit in [`Node::flags`].
    pub flags: &'static [(&'static str, u8)],
    /// If not empty, [`Node::flags`] is an index into these operators.
    pub operators: &'static [&'static str],
}

/// One role that children of a kind can have.
#[derive(Debug)]
pub struct FieldShape<L: Language> {
    /// The name of the field, and of the typed view's method for it.
    pub name: &'static str,
    /// What such children are labelled with.
    pub field: L::Field,
    /// How many of them there are.
    pub arity: Arity,
    /// The kinds that they can be of.
    pub kinds: KindSet,
}

/// How many children fill a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one, even after a syntax error: a missing child is an empty node.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Many,
}

/// A set of node kinds of one language, by their bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KindSet {
    /// The kinds below 128, and the others less 128.
    halves: [ByteSet; 2],
}

impl KindSet {
    /// No kinds.
    pub const EMPTY: Self = Self { halves: [ByteSet::of(b""); 2] };

    /// The set of one kind.
    pub const fn only(kind: u8) -> Self {
        let mut set = Self::EMPTY;
        set.halves[kind as usize / 128] = ByteSet::of(&[kind % 128]);
        set
    }

    /// The kinds of both sets.
    pub const fn union(self, other: Self) -> Self {
        Self { halves: [self.halves[0].union(other.halves[0]), self.halves[1].union(other.halves[1])] }
    }

    /// Whether a kind is in the set.
    #[inline]
    pub const fn contains(&self, kind: u8) -> bool {
        self.halves[kind as usize / 128].contains(kind % 128)
    }

    /// For each byte, whether it is a kind in the set. That is larger, and quicker to ask.
    pub const fn to_table(self) -> [bool; 256] {
        let (mut table, mut kind) = ([false; 256], 0);
        while kind < table.len() {
            table[kind] = self.contains(kind as u8);
            kind += 1;
        }
        table
    }

    /// A bit for each of the first 64 of `kinds` that is in the set.
    pub(crate) fn members(&self, level: Level, kinds: &[u8]) -> u64 {
        let found = scan::dispatch!(level, simd => {
            let block = Block::load(simd, kinds, 0);
            block.within(&self.halves[0]) | block.minus(128).within(&self.halves[1])
        });
        found & !u64::MAX.unbounded_shl(kinds.len().min(scan::WIDTH) as u32)
    }
}

/// The [`KindSet`] of some typed views, given by their paths.
#[macro_export]
macro_rules! kinds {
    ($($view:ty),* $(,)?) => { $crate::KindSet::EMPTY $(.union(<$view as $crate::View>::KINDS))* };
}

/// The index of the variant (`ReturnType`) that a method (`return_type`) is named after.
#[doc(hidden)]
pub const fn find_field(variants: &[&str], method: &str) -> usize {
    const fn same_words(variant: &[u8], method: &[u8]) -> bool {
        match (variant, method) {
            (_, [b'_', method @ ..]) => same_words(variant, method),
            ([a, variant @ ..], [b, method @ ..]) => a.eq_ignore_ascii_case(b) && same_words(variant, method),
            _ => variant.is_empty() && method.is_empty(),
        }
    }
    let mut index = 0;
    while !same_words(variants[index].as_bytes(), method.as_bytes()) {
        index += 1;
        assert!(index < variants.len(), "a node has a field that `fields` does not list");
    }
    index
}

/// Declares a language's nodes. From the declaration come the [`Language`] impl, the enums `Kind`, `Field`
/// and `Operator`, and a module `ast` with a typed view of each kind and group.
///
/// ```
/// mod sums {
///     const NEGATED: u8 = 1;
///
///     plaice_syntax::grammar! {
///         /// Sums of numbers.
///         language Sums = "sums";
///         fields { Terms }
///         operators { Plus = "+" }
///         groups {
///             /// Anything with a value.
///             Term = Number | Sum;
///         }
///         nodes {
///             /// `1`
///             Number [is_negated = NEGATED] {}
///             /// `1 + 2`
///             Sum (operator) { terms: Many Term }
///         }
///     }
/// }
/// assert_eq!(sums::Kind::Sum.name(), "Sum");
/// ```
#[macro_export]
macro_rules! grammar {
    (
        $(#[$language_doc:meta])*
        language $language:ident = $language_name:literal;
        fields { $($field:ident),* $(,)? }
        operators { $($operator:ident = $symbol:literal),* $(,)? }
        groups { $($(#[$group_doc:meta])* $group:ident = $($member:ident)|+;)* }
        nodes {$(
            $(#[$doc:meta])*
            $kind:ident $(($operator_method:ident))? $([$($flag:ident = $bit:ident),* $(,)?])?
            { $($method:ident: $arity:ident $class:ident),* $(,)? }
        )*}
    ) => {
        $(#[$language_doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $language {}

        /// What a node is. Each kind has a typed view of the same name in [`ast`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum Kind { $($(#[$doc])* $kind,)* }

        /// What a node is to its parent. The typed views have methods of the same names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum Field {
            /// The root has no parent.
            Root,
            $(#[doc = concat!("The parent's `", stringify!($field), "`.")] $field,)*
        }

        /// The operator of a node that has one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Operator { $(#[doc = concat!("`", $symbol, "`")] $operator,)* }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The name of the kind, as it is spelled here.
            pub fn name(self) -> &'static str {
                <$language as $crate::Language>::shape(self).name
            }
        }

        impl Field {
            const ALL: &[Self] = &[Self::Root, $(Self::$field),*];

            const fn named(method: &str) -> Self {
                Self::ALL[1 + $crate::find_field(&[$(stringify!($field)),*], method)]
            }
        }

        impl Operator {
            const ALL: &[Self] = &[$(Self::$operator),*];
            const SYMBOLS: &[&str] = &[$($symbol),*];

            /// The operator as it is written.
            pub fn symbol(self) -> &'static str {
                Self::SYMBOLS[self as usize]
            }
        }

        $crate::grammar!(@byte Kind);
        $crate::grammar!(@byte Field);

        impl $crate::Language for $language {
            const NAME: &'static str = $language_name;
            type Kind = Kind;
            type Field = Field;
            const ROOT: Field = Field::Root;
            type Ast<'t> = ast::Ast<'t>;

            #[inline]
            fn shape(kind: Kind) -> &'static $crate::Shape<Self> {
                static SHAPES: &[$crate::Shape<$language>] = &[$($crate::Shape {
                    name: stringify!($kind),
                    fields: &[$($crate::FieldShape {
                        name: stringify!($method),
                        field: Field::named(stringify!($method)),
                        arity: $crate::Arity::$arity,
                        kinds: <ast::$class as $crate::View>::KINDS,
                    }),*],
                    flags: {
                        $(assert!(0 $(+ $bit as u32)* == (0 $(| $bit)*) as u32, "two flags share a bit");)?
                        &[$($((stringify!($flag).split_at("is_".len()).1, $bit)),*)?]
                    },
                    operators: $crate::grammar!(@operators $($operator_method)?),
                }),*];
                &SHAPES[kind as usize]
            }

            fn view(node: $crate::Node<'_, Self>) -> ast::Ast<'_> {
                match node.kind() { $(Kind::$kind => ast::Ast::$kind(ast::$kind(node)),)* }
            }
        }

        /// Typed views of nodes. Each is a thin wrapper that dereferences to its node.
        pub mod ast {
            use super::*;

            /// A node of any kind as its typed view, for matching.
            #[derive(Clone, Copy, Debug)]
            #[non_exhaustive]
            pub enum Ast<'t> { $($(#[$doc])* $kind($kind<'t>),)* }

            $(
                $crate::grammar!(@view $language, $(#[$group_doc])* $group, $crate::kinds!($($member),+));
            )*
            $(
                $crate::grammar!(@view $language, $(#[$doc])* $kind, $crate::KindSet::only(Kind::$kind as u8));

                impl<'t> $kind<'t> {
                    $($crate::grammar!(@method $method $arity $class);)*
                    $($(
                        #[doc = concat!("The flag `", stringify!($flag), "`.")]
                        #[inline]
                        pub fn $flag(self) -> bool {
                            self.0.flags() & $bit != 0
                        }
                    )*)?
                    $(
                        /// The operator.
                        #[inline]
                        pub fn $operator_method(self) -> Operator {
                            Operator::ALL[self.0.flags() as usize]
                        }
                    )?
                }
            )*
        }
    };

    (@byte $name:ident) => {
        // SAFETY: this macro has declared the enum, with no fields and as `#[repr(u8)]`.
        unsafe impl $crate::Byte for $name {}

        impl From<$name> for u8 {
            #[inline(always)]
            fn from(value: $name) -> u8 {
                value as u8
            }
        }
    };

    (@operators) => { &[] };
    (@operators $method:ident) => { Operator::SYMBOLS };

    (@view $language:ident, $(#[$doc:meta])* $name:ident, $kinds:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name<'t>(pub(super) $crate::Node<'t, $language>);

        impl<'t> $crate::View<'t> for $name<'t> {
            type Language = $language;
            const KINDS: $crate::KindSet = $kinds;

            #[inline]
            fn cast(node: $crate::Node<'t, $language>) -> Option<Self> {
                node.is::<Self>().then_some(Self(node))
            }
        }

        impl<'t> std::ops::Deref for $name<'t> {
            type Target = $crate::Node<'t, $language>;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }
    };

    (@method $method:ident One $class:ident) => {
        #[doc = concat!("The child in the field `", stringify!($method), "`.")]
        #[inline]
        pub fn $method(self) -> $class<'t> {
            $class(self.0.child(const { Field::named(stringify!($method)) }).expect("the parser fills this field"))
        }
    };
    (@method $method:ident Optional $class:ident) => {
        #[doc = concat!("The child in the field `", stringify!($method), "`, if there is one.")]
        #[inline]
        pub fn $method(self) -> Option<$class<'t>> {
            self.0.child(const { Field::named(stringify!($method)) }).map($class)
        }
    };
    (@method $method:ident Many $class:ident) => {
        #[doc = concat!("The children in the field `", stringify!($method), "`, in source order.")]
        #[inline]
        pub fn $method(self) -> impl DoubleEndedIterator<Item = $class<'t>> + ExactSizeIterator {
            self.0.children_in(const { Field::named(stringify!($method)) }).map($class)
        }
    };
}
