//! What the opcodes compute.

use std::cmp::Ordering;

use super::Fault;
use crate::{Opcode, Scalar, Type};

pub(super) fn unary(opcode: Opcode, a: Scalar) -> u64 {
    match opcode {
        Opcode::Neg if a.ty().is_float() => a.bits() ^ 1 << (a.ty().bits() - 1),
        Opcode::Neg => a.bits().wrapping_neg(),
        Opcode::Not => !a.bits(),
        _ => a.bits(),
    }
}

pub(super) fn binary(opcode: Opcode, a: Scalar, b: Scalar) -> Result<u64, Fault> {
    let ty = a.ty();
    if ty.is_float() {
        // For these four, rounding to `f64` and then to `f32` is the same as rounding once.
        let (a, b) = (a.as_float(), b.as_float());
        let result = match opcode {
            Opcode::Add => a + b,
            Opcode::Sub => a - b,
            Opcode::Mul => a * b,
            _ => a / b,
        };
        return Ok(Scalar::float(ty, result).bits());
    }
    let (x, y, shift) = (a.bits(), b.bits(), b.bits() % u64::from(ty.bits()));
    Ok(match opcode {
        Opcode::Div | Opcode::Rem | Opcode::Udiv | Opcode::Urem if y == 0 => return Err("this divides by zero".into()),
        Opcode::Div | Opcode::Rem if b.signed() == -1 && x == 1 << (ty.bits() - 1) => {
            return Err("this division overflows".into());
        }
        Opcode::Add => x.wrapping_add(y),
        Opcode::Sub => x.wrapping_sub(y),
        Opcode::Mul => x.wrapping_mul(y),
        Opcode::Div => (a.signed() / b.signed()) as u64,
        Opcode::Rem => (a.signed() % b.signed()) as u64,
        Opcode::Udiv => x / y,
        Opcode::Urem => x % y,
        Opcode::And => x & y,
        Opcode::Or => x | y,
        Opcode::Xor => x ^ y,
        Opcode::Shl => x << shift,
        Opcode::Shr => (a.signed() >> shift) as u64,
        _ => x >> shift,
    })
}

pub(super) fn compare(opcode: Opcode, a: Scalar, b: Scalar) -> bool {
    let order = match opcode {
        _ if a.ty().is_float() => a.as_float().partial_cmp(&b.as_float()),
        Opcode::Lt | Opcode::Le | Opcode::Gt | Opcode::Ge => Some(a.signed().cmp(&b.signed())),
        _ => Some(a.bits().cmp(&b.bits())),
    };
    order.map_or(
        opcode == Opcode::Ne,
        match opcode {
            Opcode::Eq => Ordering::is_eq,
            Opcode::Ne => Ordering::is_ne,
            Opcode::Lt | Opcode::Ult => Ordering::is_lt,
            Opcode::Le | Opcode::Ule => Ordering::is_le,
            Opcode::Gt | Opcode::Ugt => Ordering::is_gt,
            _ => Ordering::is_ge,
        },
    )
}

pub(super) fn convert(opcode: Opcode, a: Scalar, to: Type) -> u64 {
    let most = Scalar::integer(to, -1).bits();
    match (opcode, to) {
        (Opcode::Sext, _) => a.signed() as u64,
        (Opcode::Itof, Type::F32) => (a.signed() as f32).to_bits().into(),
        (Opcode::Itof, _) => (a.signed() as f64).to_bits(),
        (Opcode::Utof, Type::F32) => (a.bits() as f32).to_bits().into(),
        (Opcode::Utof, _) => (a.bits() as f64).to_bits(),
        (Opcode::Ftoi, _) => (a.as_float() as i64).clamp(!(most >> 1) as i64, (most >> 1) as i64) as u64,
        (Opcode::Ftou, _) => (a.as_float() as u64).min(most),
        (Opcode::Ftof, _) => Scalar::float(to, a.as_float()).bits(),
        _ => a.bits(),
    }
}
