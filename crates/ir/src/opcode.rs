//! Each opcode, with its name and its rules for types.

use crate::Type;

/// Which operands an instruction has. `T` is its own type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `T → T`
    Unary,
    /// `T, T → T`
    Binary,
    /// `T, T → i1`
    Compare,
    /// `i1, T, T → T`
    Select,
    /// `T →` the type of its result
    Convert,
    /// `ptr, i64 → ptr`
    Offset,
    /// `ptr → T`
    Load,
    /// `T, ptr`
    Store,
    /// `ptr`, arguments `→ T` or nothing
    Call,
    /// Any one value, or none
    Debug,
    /// `i1`, and two edges
    Branch,
    /// `T`, and edges
    Switch,
    /// Any other terminator
    Exit,
}

/// The types that an opcode takes.
#[derive(Clone, Copy)]
enum Domain {
    Any,
    Number,
    Integer,
    Float,
    IntegerOrPointer,
}

macro_rules! opcodes {
    ($($opcode:ident = $name:literal, $form:ident, $domain:ident;)*) => {
        /// What an instruction does. The manual defines each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Opcode {
            $(#[doc = concat!("`", $name, "`")] $opcode,)*
        }

        impl Opcode {
            /// Every opcode.
            pub const ALL: &[Self] = &[$(Self::$opcode),*];

            /// How it is written.
            pub fn name(self) -> &'static str {
                match self { $(Self::$opcode => $name,)* }
            }

            #[inline]
            pub(crate) fn named(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$opcode),)* _ => None }
            }

            #[inline]
            pub(crate) fn form(self) -> Form {
                [$(Form::$form),*][self as usize]
            }

            #[inline]
            fn domain(self) -> Domain {
                [$(Domain::$domain),*][self as usize]
            }
        }
    };
}

opcodes! {
    Copy = "copy", Unary, Any;
    Neg = "neg", Unary, Number;
    Not = "not", Unary, Integer;
    Add = "add", Binary, Number;
    Sub = "sub", Binary, Number;
    Mul = "mul", Binary, Number;
    Div = "div", Binary, Number;
    Rem = "rem", Binary, Integer;
    Udiv = "udiv", Binary, Integer;
    Urem = "urem", Binary, Integer;
    And = "and", Binary, Integer;
    Or = "or", Binary, Integer;
    Xor = "xor", Binary, Integer;
    Shl = "shl", Binary, Integer;
    Shr = "shr", Binary, Integer;
    Ushr = "ushr", Binary, Integer;
    Eq = "eq", Compare, Any;
    Ne = "ne", Compare, Any;
    Lt = "lt", Compare, Number;
    Le = "le", Compare, Number;
    Gt = "gt", Compare, Number;
    Ge = "ge", Compare, Number;
    Ult = "ult", Compare, IntegerOrPointer;
    Ule = "ule", Compare, IntegerOrPointer;
    Ugt = "ugt", Compare, IntegerOrPointer;
    Uge = "uge", Compare, IntegerOrPointer;
    Select = "select", Select, Any;
    Sext = "sext", Convert, Integer;
    Zext = "zext", Convert, Integer;
    Trunc = "trunc", Convert, Integer;
    Itof = "itof", Convert, Integer;
    Utof = "utof", Convert, Integer;
    Ftoi = "ftoi", Convert, Float;
    Ftou = "ftou", Convert, Float;
    Ftof = "ftof", Convert, Float;
    Bitcast = "bitcast", Convert, Any;
    Offset = "offset", Offset, Any;
    Load = "load", Load, Any;
    VolatileLoad = "load.volatile", Load, Any;
    Store = "store", Store, Any;
    VolatileStore = "store.volatile", Store, Any;
    Call = "call", Call, Any;
    IndirectCall = "call.indirect", Call, Any;
    Debug = "debug", Debug, Any;
    Jump = "jump", Exit, Any;
    Fallthrough = "fallthrough", Exit, Any;
    Branch = "branch", Branch, Any;
    Switch = "switch", Switch, Integer;
    Return = "return", Exit, Any;
    Unreachable = "unreachable", Exit, Any;
}

impl Opcode {
    /// Whether it ends a block.
    pub fn is_terminator(self) -> bool {
        matches!(self.form(), Form::Branch | Form::Switch | Form::Exit)
    }

    /// Whether it works on a type.
    #[inline]
    pub fn takes(self, ty: Type) -> bool {
        match self.domain() {
            Domain::Any => true,
            Domain::Number => ty != Type::Ptr,
            Domain::Integer => ty.is_integer(),
            Domain::Float => ty.is_float(),
            Domain::IntegerOrPointer => !ty.is_float(),
        }
    }

    /// Whether it is a conversion from the one type to the other.
    pub fn converts(self, from: Type, to: Type) -> bool {
        self.takes(from)
            && match self {
                Self::Sext | Self::Zext => to.is_integer() && to.bits() > from.bits(),
                Self::Trunc => to.is_integer() && to.bits() < from.bits(),
                Self::Itof | Self::Utof => to.is_float(),
                Self::Ftoi | Self::Ftou => to.is_integer(),
                Self::Ftof => to.is_float() && to != from,
                Self::Bitcast => to.bits() == from.bits() && to.is_integer() != from.is_integer(),
                _ => false,
            }
    }

    /// The types of the operands that it always has.
    #[inline]
    pub(crate) fn operand_types(self, ty: Type) -> impl ExactSizeIterator<Item = Type> {
        const T: Option<Type> = None;
        let types: &[Option<Type>] = match self.form() {
            Form::Unary | Form::Convert | Form::Switch => &[T],
            Form::Binary | Form::Compare => &[T, T],
            Form::Select => &[Some(Type::I1), T, T],
            Form::Offset => &[Some(Type::Ptr), Some(Type::I64)],
            Form::Load | Form::Call => &[Some(Type::Ptr)],
            Form::Store => &[T, Some(Type::Ptr)],
            Form::Branch => &[Some(Type::I1)],
            Form::Debug | Form::Exit => &[],
        };
        types.iter().map(move |fixed| fixed.unwrap_or(ty))
    }

    /// The type of its result, if it can have one. A conversion's is not known from this.
    #[inline]
    pub(crate) fn result_type(self, ty: Type) -> Option<Type> {
        match self.form() {
            Form::Unary | Form::Binary | Form::Select | Form::Convert | Form::Load | Form::Call => Some(ty),
            Form::Compare => Some(Type::I1),
            Form::Offset => Some(Type::Ptr),
            Form::Store | Form::Debug | Form::Branch | Form::Switch | Form::Exit => None,
        }
    }

    /// Whether its type is written after it. A call's is if it has a result.
    #[inline]
    pub(crate) fn names_type(self, has_result: bool) -> bool {
        match self.form() {
            Form::Call => has_result,
            Form::Offset | Form::Debug | Form::Branch | Form::Exit => false,
            _ => true,
        }
    }
}
