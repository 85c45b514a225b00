//! The values of tokens.

use std::borrow::Cow;

use plaice_syntax::{Code, Span};

use super::{Error, Macro, Read, Reader, handled, invalid};
use crate::literal::number::{self, MAX_DIGITS};
use crate::literal::{self, split_name, text};
use crate::{Data, Kind, Name, Value};

/// The data of a well-formed atom, where `::a` is still named `:a`.
#[inline(always)]
pub(crate) fn data(kind: Kind, flags: u8, span: Span, token: &str, is_edn: bool) -> Read<Data<'_>> {
    Ok(match kind {
        Kind::Symbol | Kind::Argument => Data::Symbol(Name(token.into())),
        Kind::Keyword => Data::Keyword(Name(token[1..].into())),
        Kind::String if flags == 0 => Data::String(token[1..token.len() - 1].into()),
        Kind::Integer if flags == 0 && token.len() < 19 => Data::Integer(token.parse().expect("18 digits fit")),
        Kind::Float => Data::Float(token.parse().expect("the parser has checked it")),
        Kind::Boolean => Data::Boolean(token == "true"),
        Kind::Nil => Data::Nil,
        _ => rarer_data(kind, span, token, is_edn)?,
    })
}

#[inline(never)]
fn rarer_data(kind: Kind, span: Span, token: &str, is_edn: bool) -> Read<Data<'_>> {
    Ok(match kind {
        Kind::String => {
            Data::String(text::unescape(&token[1..token.len() - 1], is_edn).ok_or_else(|| lone_surrogate(span))?.into())
        }
        Kind::Integer | Kind::Decimal | Kind::Ratio => number::value(token).ok_or_else(|| {
            Error::new(Code::TooCostly, span, format!("the number has more than {MAX_DIGITS} digits"))
        })?,
        Kind::Symbolic => literal::symbolic(token).map_or(Data::Nil, Data::Float),
        Kind::Character => text::character(token).map_or(Data::Nil, Data::Character),
        Kind::Regex => Data::Regex(text::with_line_feeds(&token[2..token.len() - 1])),
        _ => Data::Nil,
    })
}

pub(crate) fn lone_surrogate(string: Span) -> Error {
    Error::new(Code::Inconvertible, string, "the string has a lone surrogate, which UTF-8 cannot hold")
}

impl<'t> Reader<'t, '_> {
    #[inline(always)]
    pub(super) fn atom(&mut self, node: u32, kind: Kind, span: Span) -> Read<Value<'t>> {
        let (token, flags) = (&self.parser.text[span], self.parser.tree.flags(node));
        match kind {
            Kind::Symbol | Kind::Keyword | Kind::String if flags == 0 => {
                data(kind, 0, span, token, false).map(Value::from)
            }
            _ => self.other_atom(kind, flags, span, token),
        }
    }

    #[inline(never)]
    fn other_atom(&mut self, kind: Kind, flags: u8, span: Span, token: &'t str) -> Read<Value<'t>> {
        match (kind, &self.options.regex) {
            (Kind::Keyword, _) => {
                let (alias, name) = split_name(&token[2..]);
                return Ok(Value::keyword([&self.resolve_alias(alias, span)?, "/", name].concat()));
            }
            (Kind::Argument, _) => return self.argument(token, span),
            (Kind::Regex, Macro::Off) => return Err(invalid(span, "regular expressions are turned off")),
            _ => {}
        }
        match (data(kind, flags, span, token, self.parser.is_edn()), &self.options.regex) {
            (Ok(Data::Regex(pattern)), Macro::With(handler)) => handled(handler(Data::String(pattern).into()), span),
            // What has no value here is still right, and is compared by its spelling.
            (Err(_), _) if self.is_checking || self.context.is_suppressed => Ok(Value::symbol(token)),
            (data, _) => data.map(Value::from),
        }
    }

    /// The namespace that an alias stands for, or with none the current one.
    pub(super) fn resolve_alias<'a>(&'a self, alias: Option<&'a str>, span: Span) -> Read<Cow<'a, str>> {
        // A check knows no namespaces, so it keeps each apart from all that can be spelled out.
        if self.is_checking {
            return Ok([":", alias.unwrap_or_default()].concat().into());
        }
        let Some(alias) = alias else { return Ok(self.namespace.name.as_str().into()) };
        match self.namespace.aliases.get(alias) {
            Some(namespace) => Ok(namespace.into()),
            None if self.options.keeps_unknown_aliases || self.context.is_suppressed => Ok(alias.into()),
            None => Err(invalid(span, format!("there is no alias `{alias}`"))),
        }
    }
}
