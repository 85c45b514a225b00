//! Values as JSON.

use std::borrow::Cow;
use std::mem::discriminant;

use bigdecimal::{BigDecimal, ToPrimitive};
use foldhash::fast::RandomState;
use hashbrown::HashMap;
use num_bigint::BigInt;
use num_rational::BigRational;
use plaice_syntax::text::{push_decimal, push_json_string};
use plaice_syntax::{Code, Diagnostic, quoted, recurse};

use crate::value::print;
use crate::{Data, Error, Map, Name, Value};

/// A value as JSON on one line. An error has the span of the value at fault.
pub fn to_string(value: &Value<'_>) -> Result<String, Error> {
    let mut json = Vec::new();
    write(value, &mut json)?;
    Ok(String::from_utf8(json).expect("JSON is UTF-8"))
}

/// Appends the same to `out`, which an error leaves as it was.
pub fn write(value: &Value<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
    let start = out.len();
    any(value, out).inspect_err(|_| out.truncate(start))
}

/// The text of a value that is written as a string, or that is a key.
#[inline(always)]
fn text<'v>(value: &'v Value<'_>) -> Cow<'v, str> {
    match &value.data {
        Data::String(text) | Data::Regex(text) | Data::Keyword(Name(text)) | Data::Symbol(Name(text)) => {
            Cow::Borrowed(text)
        }
        Data::Character(c) => c.to_string().into(),
        Data::Inst(time) => print::inst(*time, "Z").into(),
        Data::Uuid(uuid) => uuid.as_hyphenated().encode_lower(&mut [0; 36]).to_owned().into(),
        _ => value.to_string().into(),
    }
}

fn any(value: &Value<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
    let refusal =
        |why| Error::new(Code::Inconvertible, value.span, format!("JSON has {why} {}", quoted(&value.to_string())));
    match &value.data {
        Data::Nil => out.extend(b"null"),
        Data::Boolean(value) => out.extend(if *value { "true" } else { "false" }.as_bytes()),
        Data::Integer(value) => {
            out.extend((*value < 0).then_some(b'-'));
            push_decimal(out, value.unsigned_abs());
        }
        Data::BigInt(value) => out.extend(value.to_string().as_bytes()),
        Data::Float(value) if value.is_finite() => {
            serde_json::to_writer(out, value).expect("a vector takes any number")
        }
        Data::Float(_) => return Err(refusal("no number for")),
        Data::Decimal(value) => out.extend(print::decimal(value).as_bytes()),
        Data::Ratio(ratio) => {
            out.extend(print::decimal(&as_decimal(ratio).ok_or_else(|| refusal("no exact number for"))?).as_bytes())
        }
        Data::List(items) | Data::Vector(items) | Data::Set(items) => delimited(*b"[]", items, out, any)?,
        Data::Map(map) => {
            refuse_merging(map)?;
            delimited(*b"{}", map, out, |[key, value], out| member(&text(key), value, out))?;
        }
        Data::Tagged(tagged) => {
            delimited(*b"{}", &[()], out, |(), out| member(&["#", &tagged.0].concat(), &tagged.1, out))?
        }
        Data::Conditional { .. } => return Err(refusal("nothing for")),
        _ => push_json_string(out, &text(value)),
    }
    Ok(())
}

fn member(key: &str, value: &Value<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
    push_json_string(out, key);
    out.push(b':');
    any(value, out)
}

fn delimited<T>(
    [open, close]: [u8; 2],
    items: &[T],
    out: &mut Vec<u8>,
    each: impl Fn(&T, &mut Vec<u8>) -> Result<(), Error>,
) -> Result<(), Error> {
    out.push(open);
    recurse(|| {
        items.iter().enumerate().try_for_each(|(index, item)| {
            if index > 0 {
                out.push(b',');
            }
            each(item, out)
        })
    })?;
    out.push(close);
    Ok(())
}

/// Distinct keys of one of the usual sorts have distinct texts.
fn refuse_merging(map: &Map<'_>) -> Result<(), Error> {
    let sort =
        map.first().map(|entry| &entry[0].data).filter(|first| matches!(first, Data::Keyword(_) | Data::String(_)));
    if map.iter().all(|entry| Some(discriminant(&entry[0].data)) == sort.map(discriminant)) {
        return Ok(());
    }
    let mut seen = HashMap::with_capacity_and_hasher(map.len(), RandomState::default());
    for [key, _] in map.iter() {
        if let Some(first) = seen.insert(text(key), key) {
            let message = format!(
                "the keys {} and {} would be one in JSON",
                quoted(&first.to_string()),
                quoted(&key.to_string())
            );
            return Err(Diagnostic::new(Code::Inconvertible, key.span, message)
                .with_label(first.span, "the first")
                .into());
        }
    }
    Ok(())
}

/// The same number, if its digits come to an end. They do within as many places as the denominator has bits.
fn as_decimal(ratio: &BigRational) -> Option<BigDecimal> {
    let places = ratio.denom().bits().to_u32()?;
    let power = BigInt::from(10).pow(places);
    (&power % ratio.denom() == BigInt::ZERO)
        .then(|| BigDecimal::new(power / ratio.denom() * ratio.numer(), places.into()).normalized())
}
