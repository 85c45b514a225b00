//! Values as text that reads back equal, in the spelling of Clojure's `pr-str`.

use std::fmt::Write;

use bigdecimal::BigDecimal;
use chrono::{DateTime, Datelike, FixedOffset, SecondsFormat, Utc};
use plaice_syntax::recurse;

use super::{Data, Map, Value};
use crate::literal::text::{ESCAPES, NAMED};

/// How values are printed. The default is Clojure's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Printer {
    /// Metadata and locations are printed too, as `^{…}`.
    pub metadata: bool,
    /// In strings and characters, all that a terminal would act on is written as `\u…`.
    pub escapes_controls: bool,
}

macro_rules! put {
    ($out:expr, $($format:tt)*) => { write!($out, $($format)*).expect("a string takes any text") };
}

impl Printer {
    /// A value's text.
    pub fn to_string(self, value: &Value<'_>) -> String {
        let mut text = String::new();
        self.write(value, &mut text);
        text
    }

    /// Appends a value's text to `out`.
    pub fn write(self, value: &Value<'_>, out: &mut String) {
        if self.metadata && (value.takes_metadata() || matches!(value.data, Data::Tagged(_))) {
            let metadata = value.metadata();
            if !metadata.is_empty() {
                out.push('^');
                self.map(&metadata, out);
                out.push(' ');
            }
        }
        match &value.data {
            Data::Nil => out.push_str("nil"),
            Data::Boolean(value) => out.push_str(if *value { "true" } else { "false" }),
            Data::Integer(value) => out.push_str(itoa::Buffer::new().format(*value)),
            Data::BigInt(value) => put!(out, "{value}N"),
            Data::Ratio(value) => put!(out, "{value}"),
            Data::Float(value) => float(*value, out),
            Data::Decimal(value) => put!(out, "{}M", decimal(value)),
            Data::Character(c) => self.character(*c, out),
            Data::String(text) => self.string(text, out),
            Data::Keyword(name) => out.extend([":", name]),
            Data::Symbol(name) => out.push_str(name),
            Data::Regex(pattern) => out.extend(["#\"", pattern, "\""]),
            Data::Inst(time) => out.extend(["#inst \"", &inst(*time, CLOJURE_UTC), "\""]),
            Data::Uuid(uuid) => out.extend(["#uuid \"", uuid.as_hyphenated().encode_lower(&mut [0; 36]), "\""]),
            Data::List(items) => self.items("(", items, ')', out),
            Data::Vector(items) => self.items("[", items, ']', out),
            Data::Set(items) => self.items("#{", items, '}', out),
            Data::Map(map) => self.map(map, out),
            Data::Tagged(tagged) => {
                out.extend(["#", &tagged.0, " "]);
                recurse(|| self.write(&tagged.1, out));
            }
            Data::Conditional { forms, is_splicing } => {
                self.items(if *is_splicing { "#?@(" } else { "#?(" }, forms, ')', out)
            }
        }
    }

    fn items(self, open: &str, items: &[Value<'_>], close: char, out: &mut String) {
        out.push_str(open);
        recurse(|| {
            for (index, item) in items.iter().enumerate() {
                if index > 0 {
                    out.push(' ');
                }
                self.write(item, out);
            }
        });
        out.push(close);
    }

    fn map(self, map: &Map<'_>, out: &mut String) {
        out.push('{');
        recurse(|| {
            for (index, [key, value]) in map.iter().enumerate() {
                if index > 0 {
                    out.push_str(", ");
                }
                self.write(key, out);
                out.push(' ');
                self.write(value, out);
            }
        });
        out.push('}');
    }

    fn needs_number(self, c: char) -> bool {
        self.escapes_controls && plaice_syntax::is_unprintable(c)
    }

    /// One that takes two UTF-16 units can only be a string.
    pub(crate) fn character(self, c: char, out: &mut String) {
        match NAMED.iter().find(|named| named.1 == c) {
            Some((name, _)) => out.extend(["\\", name]),
            None if c.len_utf16() > 1 => out.extend(['"', c, '"']),
            None if self.needs_number(c) => put!(out, "\\u{:04X}", u32::from(c)),
            None => out.extend(['\\', c]),
        }
    }

    pub(crate) fn string(self, text: &str, out: &mut String) {
        let may_need_escape = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b'\\');
        out.push('"');
        if self.escapes_controls || text.bytes().fold(false, |any, byte| any | may_need_escape(byte)) {
            for c in text.chars() {
                match ESCAPES.iter().find(|escape| escape.0 == c) {
                    Some(&(_, letter)) => out.extend(['\\', letter]),
                    None if self.needs_number(c) => put!(out, "\\u{:04X}", u32::from(c)),
                    None => out.push(c),
                }
            }
        } else {
            out.push_str(text);
        }
        out.push('"');
    }
}

/// The shortest digits that read back as the value, laid out as Java does.
pub(crate) fn float<F: Copy + Into<f64> + ryu_js::Float + std::fmt::UpperExp>(value: F, out: &mut String) {
    match value.into() {
        f64::INFINITY => out.push_str("##Inf"),
        f64::NEG_INFINITY => out.push_str("##-Inf"),
        wide if wide.is_nan() => out.push_str("##NaN"),
        wide if wide == 0.0 => out.push_str(if wide.is_sign_negative() { "-0.0" } else { "0.0" }),
        wide if (1e-3..1e7).contains(&wide.abs()) => {
            out.push_str(ryu_js::Buffer::new().format_finite(value));
            out.push_str(if wide == f64::from(wide as i32) { ".0" } else { "" });
        }
        _ => {
            let text = format!("{value:E}");
            out.push_str(&if text.contains('.') { text } else { text.replace('E', ".0E") });
        }
    }
}

/// As Java lays it out, which keeps its scale.
pub(crate) fn decimal(value: &BigDecimal) -> String {
    let (unscaled, scale) = value.as_bigint_and_scale();
    let (digits, sign) = (unscaled.magnitude().to_string(), if *unscaled < 0.into() { "-" } else { "" });
    let exponent = digits.len() as i64 - 1 - scale;
    match usize::try_from(scale) {
        Ok(0) => format!("{sign}{digits}"),
        Ok(scale) if exponent >= -6 => {
            let padded = format!("{digits:0>width$}", width = scale + 1);
            let (whole, fraction) = padded.split_at(padded.len() - scale);
            format!("{sign}{whole}.{fraction}")
        }
        _ => format!("{sign}{}{}{}E{exponent:+}", &digits[..1], if digits.len() > 1 { "." } else { "" }, &digits[1..]),
    }
}

const CLOJURE_UTC: &str = "-00:00";

/// In UTC, which is written as `utc`, unless only an offset keeps the year to four digits.
pub(crate) fn inst(time: DateTime<Utc>, utc: &str) -> String {
    let sign = i32::from(time.year() < 0) - i32::from(time.year() > 9999);
    let zone = FixedOffset::east_opt(sign * (24 * 60 - 1) * 60).expect("it is less than a day");
    let mut text = time.with_timezone(&zone).to_rfc3339_opts(SecondsFormat::Millis, true);
    if text.ends_with('Z') {
        text.pop();
        text.push_str(utc);
    }
    text
}
