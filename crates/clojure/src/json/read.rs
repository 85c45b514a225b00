//! JSON as values. serde_json gives neither the digits of a number nor any place, so texts are walked here. It decodes
//! escapes, and where the walk fails it says what is wrong and where the text ends.

use std::borrow::Cow;

use plaice_syntax::text::plain_json_length;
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
    /// The items of the open collections.
    items: Vec<Value<'t>>,
}

impl<'t> Iterator for Reader<'t> {
    type Item = Result<Value<'t>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(value) = self.read_valid_collection() {
            return Some(Ok(value));
        }
        let checked = self.check_next()?;
        Some(self.read_checked(checked))
    }
}

impl<'t> Reader<'t> {
    /// Reads the next text if it is an array or an object with no fault. Otherwise nothing changes.
    pub(super) fn read_valid_collection(&mut self) -> Option<Value<'t>> {
        let start = self.at;
        let is_collection = matches!(self.peek(), b'[' | b'{') && check_size(self.text.len() as u64).is_ok();
        let value = is_collection.then(|| self.value(0).ok()).flatten();
        if value.is_none() {
            self.at = start;
            self.items.clear();
        }
        value
    }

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
        self.items.clear();
        read.map_err(|error| error.locate(self.text, &mut self.positions))
    }

    /// A reader at the start of a text.
    pub fn new(text: &'t str) -> Self {
        Self { text, at: bom_len(text), has_keywords: false, positions: Positions::after(None), items: Vec::new() }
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
        let at = self.text.floor_char_boundary(start + line + error.column().saturating_sub(1));
        let message = error.to_string();
        Error::new(
            Code::UnexpectedToken,
            (at..at).into(),
            format!("this is not JSON: {}", message.split(" at line ").next().unwrap_or_default()),
        )
    }

    /// Moves past white space, to the next byte. That is 0 at the end.
    #[inline(always)]
    fn peek(&mut self) -> u8 {
        loop {
            match self.byte() {
                b' ' | b'\t' | b'\r' | b'\n' => self.at += 1,
                byte => return byte,
            }
        }
    }

    #[inline(always)]
    fn byte(&self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn eat(&mut self, is_wanted: impl Fn(u8) -> bool) -> bool {
        let is_there = is_wanted(self.byte());
        self.at += usize::from(is_there);
        is_there
    }

    #[inline(always)]
    fn expect(&mut self, wanted: u8) -> Result<(), Error> {
        if self.peek() != wanted {
            return Err(malformed());
        }
        self.at += 1;
        Ok(())
    }

    #[inline(always)]
    fn value(&mut self, depth: u32) -> Result<Value<'t>, Error> {
        let (first, start) = (self.peek(), self.at);
        let data = match first {
            b'"' => Data::String(self.string()?),
            b'[' | b'{' if depth >= MAX_DEPTH => return Err(Diagnostic::too_deep((start..start + 1).into()).into()),
            b'[' => Data::Vector(self.array(depth + 1)?.into()),
            b'{' => Data::Map(Map(self.object(depth + 1)?.into())),
            b'n' => self.word("null", Data::Nil)?,
            b't' => self.word("true", Data::Boolean(true))?,
            b'f' => self.word("false", Data::Boolean(false))?,
            _ => self.number()?,
        };
        Ok(Value::at(data, (start..self.at).into()))
    }

    fn word(&mut self, word: &str, data: Data<'t>) -> Result<Data<'t>, Error> {
        let is_there = self.text.as_bytes()[self.at..].starts_with(word.as_bytes());
        self.at += word.len();
        if is_there { Ok(data) } else { Err(malformed()) }
    }

    /// Their value, which wraps round if they are many.
    #[inline(always)]
    fn digits(&mut self) -> Result<i64, Error> {
        let (start, mut value) = (self.at, 0_i64);
        while let digit @ b'0'..=b'9' = self.byte() {
            (self.at, value) = (self.at + 1, value.wrapping_mul(10).wrapping_add((digit - b'0').into()));
        }
        if self.at > start { Ok(value) } else { Err(malformed()) }
    }

    fn number(&mut self) -> Result<Data<'t>, Error> {
        /// An integer that is no longer fits in 64 bits.
        const SHORT: usize = 18;
        let (start, is_negative) = (self.at, self.eat(|byte| byte == b'-'));
        let whole = if self.eat(|byte| byte == b'0') { 0 } else { self.digits()? };
        let integer_end = self.at;
        if self.eat(|byte| byte == b'.') {
            self.digits()?;
        }
        if self.eat(|byte| matches!(byte, b'e' | b'E')) {
            self.eat(|byte| matches!(byte, b'+' | b'-'));
            self.digits()?;
        }
        let (token, span) = (&self.text[start..self.at], (start..self.at).into());
        match token.len() {
            _ if self.at > integer_end || token == "-0" => fraction(token, span),
            ..=SHORT => Ok(Data::Integer(if is_negative { -whole } else { whole })),
            _ => reader::data(Kind::Integer, 0, span, token, true),
        }
    }

    /// From an opener to its closer. `element` pushes items.
    #[inline(always)]
    fn collection(
        &mut self,
        closer: u8,
        mut element: impl FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<Vec<Value<'t>>, Error> {
        let first = self.items.len();
        self.at += 1;
        recurse(|| {
            let mut has_more = self.peek() != closer;
            while has_more {
                element(self)?;
                has_more = self.peek() == b',';
                self.at += usize::from(has_more);
            }
            self.expect(closer)
        })?;
        Ok(self.items.split_off(first))
    }

    fn array(&mut self, depth: u32) -> Result<Vec<Value<'t>>, Error> {
        self.collection(b']', |reader| reader.value(depth).map(|value| reader.items.push(value)))
    }

    fn object(&mut self, depth: u32) -> Result<Vec<Value<'t>>, Error> {
        // Each key sets a bit by its length and its ends. Most objects are small, and set none twice.
        let (mut seen, mut repeated) = (0_u128, 0);
        let items = self.collection(b'}', |reader| {
            let (first, start) = (reader.peek(), reader.at);
            let key = if first == b'"' { reader.string()? } else { return Err(malformed()) };
            let ends = [key.bytes().next(), key.bytes().next_back()].map(|byte| usize::from(byte.unwrap_or(0)));
            let bit = 1 << ((key.len() * 29 + ends[0] * 11 + ends[1]) % 128);
            (seen, repeated) = (seen | bit, repeated | (seen & bit));
            let is_keyword = reader.has_keywords && is_edn_name(&key, true);
            let data = if is_keyword { Data::Keyword(Name(key)) } else { Data::String(key) };
            reader.items.push(Value::at(data, (start..reader.at).into()));
            reader.expect(b':')?;
            reader.value(depth).map(|value| reader.items.push(value))
        })?;
        if let Some(pair) = (repeated != 0).then(|| first_repeat(items.len() / 2, |index| &items[2 * index])).flatten()
        {
            let [first, second] = pair.map(|index| items[2 * index].span);
            let message = format!("the object has the key {} twice", quoted(&self.text[second]));
            return Err(Diagnostic::new(Code::DuplicateKey, second, message).with_label(first, "first here").into());
        }
        Ok(items)
    }

    #[inline(always)]
    fn string(&mut self) -> Result<Cow<'t, str>, Error> {
        let start = self.at;
        self.at += 1 + plain_json_length(&self.text.as_bytes()[start + 1..]);
        if self.eat(|byte| byte == b'"') {
            Ok(self.text[start + 1..self.at - 1].into())
        } else {
            self.escaped_string(start).map(Cow::Owned)
        }
    }

    /// In a text that has been checked, only a lone surrogate makes this fail.
    fn escaped_string(&mut self, start: usize) -> Result<String, Error> {
        while self.byte() == b'\\' {
            self.at += 2 + plain_json_length(self.text.as_bytes().get(self.at + 2..).ok_or_else(malformed)?);
        }
        if !self.eat(|byte| byte == b'"') {
            return Err(malformed());
        }
        serde_json::from_str(&self.text[start..self.at]).map_err(|_| reader::lone_surrogate((start..self.at).into()))
    }
}

/// Nobody sees this error, since serde_json's takes its place.
#[cold]
fn malformed() -> Error {
    Error::new(Code::UnexpectedToken, Span::default(), "this is not JSON")
}

/// A double only where that prints as the same number.
fn fraction(token: &str, span: Span) -> Result<Data<'_>, Error> {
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
