//! JSON as values. serde_json checks each text and decodes its strings, but it gives neither the digits of a number nor
//! any place. So what it has passed is then walked here.

use std::borrow::Cow;

use plaice_syntax::{Code, Diagnostic, MAX_DEPTH, Span, bom_len, check_size, quoted, recurse};
use serde::de::IgnoredAny;

use crate::literal::is_edn_name;
use crate::literal::number::Number;
use crate::reader::{self, Positions};
use crate::value::first_repeat;
use crate::{Data, Error, Kind, Map, Name, Value};

/// An iterator over the JSON texts that follow each other in a text, as in JSON Lines. It ends after an error of syntax.
pub struct Reader<'t> {
    pub(super) text: &'t str,
    pub(super) at: usize,
    has_keywords: bool,
    pub(super) positions: Positions,
}

impl<'t> Iterator for Reader<'t> {
    type Item = Result<Value<'t>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let checked = self.check_next()?;
        Some(self.read_checked(checked))
    }
}

impl<'t> Reader<'t> {
    /// Has serde_json check the next text, if there is one, and gives its length.
    pub(super) fn check_next(&self) -> Option<serde_json::Result<usize>> {
        let mut texts = serde_json::Deserializer::from_str(&self.text[self.at..]).into_iter::<IgnoredAny>();
        Some(texts.next()?.map(|_| texts.byte_offset()))
    }

    /// Reads the text that has been checked.
    pub(super) fn read_checked(&mut self, checked: serde_json::Result<usize>) -> Result<Value<'t>, Error> {
        let start = self.at;
        let (read, end) = match (checked, check_size(self.text.len() as u64)) {
            (_, Err(error)) => (Err(error.into()), self.text.len()),
            (Err(error), _) => (Err(self.syntax_error(start, &error)), self.text.len()),
            (Ok(length), _) => (self.value(0), start + length),
        };
        self.at = end;
        read.map_err(|error| error.locate(self.text, &mut self.positions))
    }

    /// A reader at the start of a text.
    pub fn new(text: &'t str) -> Self {
        Self { text, at: bom_len(text), has_keywords: false, positions: Positions::after(None) }
    }

    /// Whether the keys of objects become keywords, where a keyword can have their text. By default they stay strings.
    #[must_use]
    pub fn with_keywords(self, has_keywords: bool) -> Self {
        Self { has_keywords, ..self }
    }

    /// The error that serde_json has found in the text from `start` on.
    fn syntax_error(&self, start: usize, error: &serde_json::Error) -> Error {
        let line: usize =
            self.text[start..].split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = (0..=start + line + error.column().saturating_sub(1))
            .rfind(|&at| self.text.is_char_boundary(at))
            .unwrap_or(0);
        let message = error.to_string();
        Error::new(
            Code::UnexpectedToken,
            (at..at).into(),
            format!("this is not JSON: {}", message.split(" at line ").next().unwrap_or_default()),
        )
    }

    /// Moves past white space and separators, to the first byte of a value or to a closer.
    fn peek(&mut self) -> u8 {
        let bytes = self.text.as_bytes();
        while matches!(bytes[self.at], 0..=b' ' | b',' | b':') {
            self.at += 1;
        }
        bytes[self.at]
    }

    fn value(&mut self, depth: u32) -> Result<Value<'t>, Error> {
        let (first, start) = (self.peek(), self.at);
        let data = match first {
            b'[' | b'{' if depth >= MAX_DEPTH => return Err(Diagnostic::too_deep((start..start + 1).into()).into()),
            b'[' => Data::Vector(self.items(|reader| reader.value(depth + 1))?.into()),
            b'{' => self.object(depth + 1)?,
            b'"' => Data::String(self.string()?),
            _ => {
                let length = match first {
                    b'n' | b't' => 4,
                    b'f' => 5,
                    _ => self.text[start..]
                        .bytes()
                        .take_while(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E'))
                        .count(),
                };
                self.at += length;
                match &self.text[start..self.at] {
                    "null" => Data::Nil,
                    word @ ("true" | "false") => Data::Boolean(word == "true"),
                    token => number(token, (start..self.at).into())?,
                }
            }
        };
        Ok(Value::at(data, (start..self.at).into()))
    }

    fn items<T>(&mut self, item: impl Fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        self.at += 1;
        while !matches!(self.peek(), b']' | b'}') {
            items.push(recurse(|| item(self))?);
        }
        self.at += 1;
        Ok(items)
    }

    fn object(&mut self, depth: u32) -> Result<Data<'t>, Error> {
        let entries = self.items(|reader| {
            let (start, key) = (reader.at, reader.string()?);
            let data = if reader.has_keywords && is_edn_name(&key, true) {
                Data::Keyword(Name(key))
            } else {
                Data::String(key)
            };
            Ok([Value::at(data, (start..reader.at).into()), reader.value(depth)?])
        })?;
        if let Some([first, second]) =
            first_repeat(entries.len(), |index| &entries[index][0]).map(|pair| pair.map(|index| entries[index][0].span))
        {
            let message = format!("the object has the key {} twice", quoted(&self.text[second]));
            return Err(Diagnostic::new(Code::DuplicateKey, second, message).with_label(first, "first here").into());
        }
        Ok(Data::Map(Map(entries.into_flattened().into())))
    }

    fn string(&mut self) -> Result<Cow<'t, str>, Error> {
        let (start, bytes, mut is_escaped) = (self.at, self.text.as_bytes(), false);
        loop {
            self.at += 1 + memchr::memchr2(b'"', b'\\', &bytes[self.at + 1..]).expect("the string is closed");
            self.at += 1;
            if bytes[self.at - 1] == b'"' {
                break;
            }
            is_escaped = true;
        }
        if !is_escaped {
            return Ok(self.text[start + 1..self.at - 1].into());
        }
        serde_json::from_str::<String>(&self.text[start..self.at])
            .map(Cow::Owned)
            .map_err(|_| reader::lone_surrogate((start..self.at).into()))
    }
}

/// A double only where that prints as the same number.
fn number(token: &str, span: Span) -> Result<Data<'_>, Error> {
    if token != "-0" && !token.contains(['.', 'e', 'E']) {
        return reader::data(Kind::Integer, 0, span, token, true);
    }
    let double: f64 = token.parse().expect("JSON's numbers are Rust's");
    // So few digits always survive.
    if token.len() <= 16 && (double.is_normal() || !token.contains(['e', 'E'])) {
        return Ok(Data::Float(double));
    }
    let exact = |digits: &str| Number::split(&[digits, "M"].concat()).ok()?.value();
    let too_long = || Error::new(Code::TooCostly, span, "the number has too many digits");
    let decimal = exact(token).ok_or_else(too_long)?;
    Ok(if double.is_finite() && exact(&format!("{double:e}")).as_ref() == Some(&decimal) {
        Data::Float(double)
    } else {
        decimal
    })
}
