//! Types, and their values as bits and as literals.

use std::fmt;
use std::num::IntErrorKind;

use plaice_syntax::quoted;

/// The type of a value. An integer has no sign of its own: opcodes give it one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs)]
pub enum Type {
    /// The result of a comparison.
    I1,
    I8,
    I16,
    I32,
    #[default]
    I64,
    F32,
    F64,
    /// An address, of 64 bits.
    Ptr,
}

impl Type {
    /// Every type.
    pub const ALL: [Self; 8] = [Self::I1, Self::I8, Self::I16, Self::I32, Self::I64, Self::F32, Self::F64, Self::Ptr];

    /// How it is written.
    pub fn name(self) -> &'static str {
        ["i1", "i8", "i16", "i32", "i64", "f32", "f64", "ptr"][self as usize]
    }

    #[inline]
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "i1" => Self::I1,
            "i8" => Self::I8,
            "i16" => Self::I16,
            "i32" => Self::I32,
            "i64" => Self::I64,
            "f32" => Self::F32,
            "f64" => Self::F64,
            "ptr" => Self::Ptr,
            _ => return None,
        })
    }

    /// Its width.
    pub fn bits(self) -> u32 {
        [1, 8, 16, 32, 64, 32, 64, 64][self as usize]
    }

    /// The bytes that it takes in memory.
    pub fn size(self) -> u32 {
        self.bits().div_ceil(8)
    }

    /// Whether it is `f32` or `f64`.
    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// Whether it is one of `i1` to `i64`.
    pub fn is_integer(self) -> bool {
        !self.is_float() && self != Self::Ptr
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A value of a type. Two are equal if their bits are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scalar {
    ty: Type,
    bits: u64,
}

impl Scalar {
    /// The value with these bits, of which those beyond the type's width are dropped.
    #[inline]
    pub fn from_bits(ty: Type, bits: u64) -> Self {
        Self { ty, bits: bits & (u64::MAX >> (64 - ty.bits())) }
    }

    /// An integer, wrapped round to the type's width.
    pub fn integer(ty: Type, number: i64) -> Self {
        Self::from_bits(ty, number as u64)
    }

    /// A number, rounded to `f32` or `f64`.
    pub fn float(ty: Type, number: f64) -> Self {
        Self::from_bits(ty, if ty == Type::F32 { (number as f32).to_bits().into() } else { number.to_bits() })
    }

    /// Its type.
    pub fn ty(self) -> Type {
        self.ty
    }

    /// Its bits, which for an integer are its unsigned value.
    pub fn bits(self) -> u64 {
        self.bits
    }

    /// The signed value of an integer.
    pub fn signed(self) -> i64 {
        let spare = 64 - self.ty.bits();
        (self.bits << spare) as i64 >> spare
    }

    /// The value of a float.
    pub fn as_float(self) -> f64 {
        if self.ty == Type::F32 { f32::from_bits(self.bits as u32).into() } else { f64::from_bits(self.bits) }
    }

    /// Reads a literal. The error is a message.
    pub fn parse(ty: Type, literal: &str) -> Result<Self, String> {
        let foreign = || format!("{} is not a literal of type `{ty}`", quoted(literal));
        let too_large = || format!("{} is out of range for `{ty}`", quoted(literal));
        let (is_negative, unsigned) = literal.strip_prefix('-').map_or((false, literal), |rest| (true, rest));
        let hex = unsigned.strip_prefix("0x");
        match (ty, literal) {
            (Type::I1, "true") => return Ok(Self::from_bits(ty, 1)),
            (Type::I1, "false") | (Type::Ptr, "null") => return Ok(Self::from_bits(ty, 0)),
            (Type::Ptr, _) => return Err(foreign()),
            (Type::F32 | Type::F64, _) if hex.is_none() || is_negative => {
                let number = if ty == Type::F32 { literal.parse::<f32>().map(f64::from) } else { literal.parse() };
                let number = number.map_err(|_| foreign())?;
                return if number.is_infinite() && unsigned != "inf" {
                    Err(too_large())
                } else {
                    Ok(Self::float(ty, number))
                };
            }
            _ => {}
        }
        let magnitude = u64::from_str_radix(hex.unwrap_or(unsigned), if hex.is_some() { 16 } else { 10 })
            .map_err(|error| if *error.kind() == IntErrorKind::PosOverflow { too_large() } else { foreign() })?;
        let most = if is_negative { 1 << (ty.bits() - 1) } else { Self::integer(ty, -1).bits };
        if magnitude > most {
            return Err(too_large());
        }
        Ok(Self::from_bits(ty, if is_negative { magnitude.wrapping_neg() } else { magnitude }))
    }
}

/// Its literal. An address other than `null` has none, and is shown in hexadecimal.
impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ty {
            Type::I1 => write!(f, "{}", self.bits == 1),
            ty if ty.is_integer() => f.write_str(itoa::Buffer::new().format(self.signed())),
            Type::Ptr if self.bits == 0 => f.write_str("null"),
            ty if ty.is_float() && *self == Self::float(ty, f64::NAN) => f.write_str("nan"),
            ty if ty == Type::Ptr || self.as_float().is_nan() => write!(f, "{:#x}", self.bits),
            Type::F32 => write!(f, "{:?}", self.as_float() as f32),
            _ => write!(f, "{:?}", self.as_float()),
        }
    }
}
