//! Serializing straight to text.

use serde::ser::{self, Error as _, Serialize};

use super::Wrapper;
use crate::literal::{is_edn_name, tagged};
use crate::value::print;
use crate::{Error, Printer};

type Result<T = ()> = std::result::Result<T, Error>;

/// A value as EDN on one line. A field or a variant whose name no keyword can have is written as a string.
pub fn to_string<T: Serialize + ?Sized>(value: &T) -> Result<String> {
    let mut out = String::new();
    value.serialize(Serializer { out: &mut out, wrapper: None })?;
    Ok(out)
}

struct Serializer<'a> {
    out: &'a mut String,
    wrapper: Option<Wrapper>,
}

#[inline(always)]
fn name(name: &str, out: &mut String) {
    if is_edn_name(name, true) { out.extend([":", name]) } else { Printer::default().string(name, out) }
}

impl<'a> Serializer<'a> {
    fn raw(self, text: &str) -> Result {
        self.out.push_str(text);
        Ok(())
    }

    /// EDN's integers have 64 bits, unless they are marked.
    fn wide_integer(self, value: impl itoa::Integer + TryInto<i64> + Copy) -> Result {
        self.out.push_str(itoa::Buffer::new().format(value));
        self.raw(if value.try_into().is_ok() { "" } else { "N" })
    }

    fn open(self, open: &str, close: &'static str) -> Result<Collection<'a>> {
        self.out.push_str(open);
        Ok(Collection { out: self.out, close, is_empty: true })
    }

    /// `{:variant `
    fn variant(self, variant: &str) -> Self {
        self.out.push('{');
        name(variant, self.out);
        self.out.push(' ');
        self
    }
}

macro_rules! integers {
    ($($method:ident: $type:ty),*) => { $(fn $method(self, value: $type) -> Result { self.wide_integer(value) })* };
}

impl<'a> ser::Serializer for Serializer<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Collection<'a>;
    type SerializeTuple = Collection<'a>;
    type SerializeTupleStruct = Collection<'a>;
    type SerializeTupleVariant = Collection<'a>;
    type SerializeMap = Collection<'a>;
    type SerializeStruct = Collection<'a>;
    type SerializeStructVariant = Collection<'a>;

    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128);
    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128);

    fn serialize_bool(self, value: bool) -> Result {
        self.raw(if value { "true" } else { "false" })
    }

    fn serialize_f32(self, value: f32) -> Result {
        print::float(value, self.out);
        Ok(())
    }

    fn serialize_f64(self, value: f64) -> Result {
        print::float(value, self.out);
        Ok(())
    }

    fn serialize_char(self, c: char) -> Result {
        Printer::default().character(c, self.out);
        Ok(())
    }

    fn serialize_str(self, text: &str) -> Result {
        let (is_valid, what, before, after) = match self.wrapper {
            Some(Wrapper::Keyword) => (is_edn_name(text, true), "a keyword", ":", ""),
            Some(Wrapper::Symbol) => (is_edn_name(text, false), "a symbol", "", ""),
            Some(Wrapper::Inst) => (tagged::inst(text).is_some(), "an `#inst`", "#inst \"", "\""),
            Some(Wrapper::Uuid) => (tagged::uuid(text).is_some(), "a `#uuid`", "#uuid \"", "\""),
            _ => {
                Printer::default().string(text, self.out);
                return Ok(());
            }
        };
        self.out.extend([before, text, after]);
        if is_valid { Ok(()) } else { Err(Error::custom(format!("{text:?} cannot be {what}"))) }
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result {
        self.raw("nil")
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result {
        name(variant, self.out);
        Ok(())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &'static str, value: &T) -> Result {
        value.serialize(Self { wrapper: Wrapper::named(name).or(self.wrapper), ..self })
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result {
        let mut entry = self.variant(variant).open("", "}")?;
        entry.item("", value)?;
        entry.close()
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Collection<'a>> {
        match self.wrapper {
            Some(Wrapper::List) => self.open("(", ")"),
            Some(Wrapper::Set) => self.open("#{", "}"),
            _ => self.open("[", "]"),
        }
    }

    fn serialize_tuple(self, _: usize) -> Result<Collection<'a>> {
        self.serialize_seq(None)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Collection<'a>> {
        self.serialize_seq(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Collection<'a>> {
        self.variant(variant).open("[", "]}")
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Collection<'a>> {
        self.open("{", "}")
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Collection<'a>> {
        self.open("{", "}")
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Collection<'a>> {
        self.variant(variant).open("{", "}}")
    }
}

struct Collection<'a> {
    out: &'a mut String,
    close: &'static str,
    is_empty: bool,
}

impl Collection<'_> {
    #[inline]
    fn separate(&mut self, separator: &str) {
        if !std::mem::take(&mut self.is_empty) {
            self.out.push_str(separator);
        }
    }

    #[inline]
    fn item<T: Serialize + ?Sized>(&mut self, separator: &str, value: &T) -> Result {
        self.separate(separator);
        value.serialize(Serializer { out: self.out, wrapper: None })
    }

    #[inline]
    fn field<T: Serialize + ?Sized>(&mut self, key: &str, value: &T) -> Result {
        self.separate(", ");
        name(key, self.out);
        self.item(" ", value)
    }

    fn close(self) -> Result {
        self.out.push_str(self.close);
        Ok(())
    }
}

macro_rules! collection {
    ($($trait:ident { $($method:ident($($key:ident)?) => $add:ident($argument:expr)),* })*) => {$(
        impl ser::$trait for Collection<'_> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Result {
                self.$add($argument, value)
            })*

            fn end(self) -> Result {
                self.close()
            }
        }
    )*};
}

collection! {
    SerializeSeq { serialize_element() => item(" ") }
    SerializeTuple { serialize_element() => item(" ") }
    SerializeTupleStruct { serialize_field() => item(" ") }
    SerializeTupleVariant { serialize_field() => item(" ") }
    SerializeMap { serialize_key() => item(", "), serialize_value() => item(" ") }
    SerializeStruct { serialize_field(key) => field(key) }
    SerializeStructVariant { serialize_field(key) => field(key) }
}
