//! The values of tokens.

use std::borrow::Cow;

use plaice_syntax::{Code, Span};

use super::{Error, Macro, Read, Reader, check_namespace, handled, invalid};
use crate::grammar::AUTO_RESOLVED;
use crate::literal::number::{self, MAX_DIGITS};
use crate::literal::{self, split_name, text};
use crate::{Data, Kind, Name, Value};

/// The data of a well-formed atom, where `::a` is still named `:a`.
#[inline(always)]
pub(crate) fn data(kind: Kind, flags: u8, span: Span, token: &str, is_edn: bool) -> Read<Data<'_>> {
    Ok(match kind {
        Kind::Symbol | Kind::Argument | Kind::Keyword => plain_data(kind, token),
        Kind::String if flags == 0 => plain_data(kind, token),
        _ => match simple_data(kind, flags, token) {
            Some(data) => data,
            None => rarer_data(kind, span, token, is_edn)?,
        },
    })
}

/// That of an atom which no option changes and which cannot fail, other than those of [`plain_data`].
#[inline(always)]
fn simple_data(kind: Kind, flags: u8, token: &str) -> Option<Data<'static>> {
    Some(match kind {
        Kind::Integer if flags == 0 => Data::Integer(token.parse().ok()?),
        Kind::Float => Data::Float(token.parse().ok()?),
        Kind::Boolean => Data::Boolean(token == "true"),
        Kind::Nil => Data::Nil,
        _ => return None,
    })
}

/// That of a symbol, a keyword or a string that stands for itself.
#[inline(always)]
pub(super) fn plain_data(kind: Kind, token: &str) -> Data<'_> {
    let (is_keyword, is_string) = (kind == Kind::Keyword, kind == Kind::String);
    let text = token[usize::from(is_keyword | is_string)..token.len() - usize::from(is_string)].into();
    match kind {
        Kind::Keyword => Data::Keyword(Name(text)),
        Kind::String => Data::String(text),
        _ => Data::Symbol(Name(text)),
    }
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
    pub(super) fn atom(&mut self, node: u32, kind: Kind, slot: &mut Value<'t>) -> Read<()> {
        let (span, flags) = (self.parser.tree.span(node), self.parser.tree.flags(node));
        match simple_data(kind, flags, &self.parser.text[span]) {
            Some(data) => slot.fill(data),
            None => *slot = self.other_atom(kind, flags, span, &self.parser.text[span])?,
        }
        Ok(())
    }

    #[inline(never)]
    fn other_atom(&mut self, kind: Kind, flags: u8, span: Span, token: &'t str) -> Read<Value<'t>> {
        match (kind, &self.options.regex) {
            (Kind::Keyword, _) if flags == AUTO_RESOLVED => {
                let (alias, name) = split_name(&token[2..]);
                let namespace = self.resolve_alias(alias, span)?;
                return check_namespace(&namespace, span).map(|()| Value::keyword([&namespace, "/", name].concat()));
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
