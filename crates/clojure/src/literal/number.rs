//! Numbers.

use bigdecimal::{BigDecimal, ToPrimitive};
use num_bigint::BigInt;
use num_rational::BigRational;

use crate::Data;

/// Exact arithmetic takes more than linear time, so longer numbers have no value.
pub const MAX_DIGITS: usize = 10_000;

/// A well-formed number, in its parts.
#[derive(Clone, Copy)]
pub enum Number<'t> {
    Integer { is_negative: bool, digits: &'t str, radix: u32, is_big: bool },
    Float(&'t str),
    Decimal { whole: &'t str, fraction: &'t str, scale: i32 },
    Ratio(&'t str, &'t str),
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

impl<'t> Number<'t> {
    /// Takes apart a token that starts as a number does. The error says what is wrong with it.
    pub fn split(token: &'t str) -> Result<Self, &'static str> {
        const MALFORMED: &str = "it has a character that no number can have there";
        let unsigned = token.strip_prefix(['+', '-']).unwrap_or(token);
        let (digits, rest) = split_digits(unsigned);
        let whole = &token[..token.len() - rest.len()];
        let integer = |digits: &'t str, radix, is_big| {
            if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
                return Err(if radix == 8 {
                    "an octal number has only the digits 0 to 7"
                } else {
                    "a digit does not fit its radix"
                });
            }
            Ok(Self::Integer { is_negative: token.starts_with('-'), digits, radix, is_big })
        };
        match rest.as_bytes() {
            [] | [b'N'] => {
                integer(digits, if digits.len() > 1 && digits.starts_with('0') { 8 } else { 10 }, rest == "N")
            }
            [b'x' | b'X', ..] if digits == "0" => {
                integer(rest[1..].strip_suffix('N').unwrap_or(&rest[1..]), 16, rest.ends_with('N'))
            }
            [b'r' | b'R', ..] => match digits.parse() {
                Ok(radix @ 2..=36) if !digits.starts_with('0') => integer(&rest[1..], radix, false),
                _ => Err("a radix is from 2 to 36"),
            },
            [b'/', ..] => match split_digits(&rest[1..]) {
                ("", _) => Err(MALFORMED),
                (below, "") if below.bytes().all(|digit| digit == b'0') => Err("it divides by zero"),
                (below, "") => Ok(Self::Ratio(whole, below)),
                _ => Err(MALFORMED),
            },
            _ => {
                let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
                let (rest, is_exact) = rest.strip_suffix('M').map_or((rest, false), |rest| (rest, true));
                let exponent = if rest.is_empty() { "0" } else { rest.strip_prefix(['e', 'E']).ok_or(MALFORMED)? };
                if !matches!(split_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent)), (digits, "") if !digits.is_empty())
                {
                    return Err(MALFORMED);
                }
                if !is_exact {
                    return Ok(Self::Float(token));
                }
                let scale = exponent
                    .parse::<i32>()
                    .ok()
                    .and_then(|exponent| i32::try_from(fraction.len()).ok()?.checked_sub(exponent));
                Ok(Self::Decimal { whole, fraction, scale: scale.ok_or("its exponent is out of range")? })
            }
        }
    }

    /// Its value, unless it is exact and has more than [`MAX_DIGITS`].
    pub fn value(self) -> Option<Data<'static>> {
        let big = |digits: &str, radix| {
            (digits.len() <= MAX_DIGITS).then(|| BigInt::parse_bytes(digits.as_bytes(), radix))?
        };
        let integer = |value: BigInt, is_big: bool| {
            value.to_i64().filter(|_| !is_big).map_or_else(|| Data::BigInt(value.into()), Data::Integer)
        };
        Some(match self {
            Self::Integer { is_negative, digits, radix, is_big } => {
                let magnitude = big(digits, radix)?;
                integer(if is_negative { -magnitude } else { magnitude }, is_big)
            }
            Self::Float(token) => Data::Float(token.parse().ok()?),
            Self::Decimal { whole, fraction, scale } => {
                Data::Decimal(BigDecimal::new(big(&[whole, fraction].concat(), 10)?, scale.into()).into())
            }
            Self::Ratio(above, below) => {
                let (above, below) = (big(above, 10)?, big(below, 10)?);
                let is_big = above.to_i64().and(below.to_i64()).is_none();
                let ratio = BigRational::new(above, below);
                if ratio.is_integer() { integer(ratio.to_integer(), is_big) } else { Data::Ratio(ratio.into()) }
            }
        })
    }
}

/// The value of a well-formed number, unless it has too many digits.
#[inline]
pub fn value(token: &str) -> Option<Data<'static>> {
    Number::split(token).ok()?.value()
}
