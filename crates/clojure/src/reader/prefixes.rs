//! Reader macros, metadata and tags.

use plaice_syntax::{Code, Span};

use super::expand::{UNQUOTE, UNQUOTE_SPLICING};
use super::{Error, Macro, Read, Reader, handled, invalid};
use crate::literal::tagged;
use crate::parser::opener;
use crate::value::Place;
use crate::{Data, Kind, Map, Value};

impl<'t> Reader<'t, '_> {
    #[inline(never)]
    pub(super) fn prefixed(&mut self, node: u32, kind: Kind) -> Read<Value<'t>> {
        let (options, span) = (self.options, self.parser.tree.span(node));
        let (setting, head) = match kind {
            Kind::Meta => return self.with_metadata(node),
            Kind::Tagged => return self.tagged(node),
            Kind::NamespacedMap => return self.namespaced_map(node),
            Kind::Function => (&options.function, ""),
            Kind::SyntaxQuote => (&options.syntax_quote, ""),
            Kind::Quote => (&options.quote, "quote"),
            Kind::Unquote => (&options.unquote, UNQUOTE),
            Kind::UnquoteSplicing => (&options.unquote_splicing, UNQUOTE_SPLICING),
            Kind::Deref => (&options.deref, "clojure.core/deref"),
            Kind::Var => (&options.var, "var"),
            _ => (&options.read_eval, "read-eval"),
        };
        if let Macro::Off = setting {
            let opener = opener(kind, span.start, self.parser.text);
            return Err(invalid(opener, format!("`{}` is turned off", &self.parser.text[opener])));
        }
        let form = if kind == Kind::Function { self.function_body(node)? } else { self.operand_of(node)? };
        match (setting, kind) {
            (Macro::With(handler), _) => handled(handler(form), span),
            (_, Kind::Function) => Ok(self.function(form)),
            (_, Kind::SyntaxQuote) => self.syntax_quote(form, span),
            _ => Ok(Value::list([Value::symbol(head), form])),
        }
    }

    /// The first value after the prefix of a node.
    pub(super) fn operand_of(&mut self, node: u32) -> Read<Value<'t>> {
        self.unread_children(node);
        self.next_operand(node)
    }

    fn next_operand(&mut self, node: u32) -> Read<Value<'t>> {
        let prefix = opener(self.parser.tree.kind(node), self.parser.tree.span(node).start, self.parser.text);
        self.next_value()?.ok_or_else(|| {
            let message =
                format!("expected a form after this `{}`, but no branch is selected", &self.parser.text[prefix]);
            Error::new(Code::UnexpectedToken, prefix, message)
        })
    }

    /// What a tag gives is not known, so it can be metadata and can have some.
    fn with_metadata(&mut self, node: u32) -> Read<Value<'t>> {
        let mut head = self.operand_of(node)?;
        // As in edamame, the place of the whole is enough.
        head.meta.take_if(|meta| meta.entries.is_empty());
        head.place = Place::default();
        let one = |key, value| Map(vec![key, value].into());
        let entries = match head.data {
            Data::Map(map) => map,
            Data::Keyword(_) => one(head, Data::Boolean(true).into()),
            Data::Symbol(_) | Data::String(_) | Data::Tagged(_) | Data::Conditional { .. } => {
                one(Value::keyword("tag"), head)
            }
            Data::Vector(_) if !self.parser.is_edn() => one(Value::keyword("param-tags"), head),
            _ if self.parser.is_edn() => {
                return Err(invalid(head.span, "metadata is a map, a keyword, a symbol or a string"));
            }
            _ => return Err(invalid(head.span, "metadata is a map, a keyword, a symbol, a string or a vector")),
        };
        let mut form = self.next_operand(node)?;
        if !form.takes_metadata() && !matches!(form.data, Data::Tagged(_) | Data::Conditional { .. }) {
            return Err(invalid(form.span, "only a symbol or a collection can have metadata"));
        }
        form.meta.get_or_insert_default().entries.merge(entries);
        Ok(form)
    }

    fn tagged(&mut self, node: u32) -> Read<Value<'t>> {
        let head = self.operand_of(node)?;
        let Data::Symbol(tag) = head.data else {
            return Err(invalid(head.span, "expected a symbol as the tag after `#`"));
        };
        let (form, options) = (self.next_operand(node)?, self.options);
        let span = Span::new(self.parser.tree.span(node).start, self.end);
        if !options.suppresses_tags && !self.context.is_suppressed {
            let built_in =
                |data: Option<Data<'t>>, message| data.map(Value::from).ok_or_else(|| invalid(form.span, message));
            match (options.tags.get(&*tag), &*tag, &options.other_tags) {
                (Some(reader), ..) => return handled(reader(form), span),
                (_, "inst", _) => {
                    let message = "`#inst` needs a string with a real date and time, such as \"2020-01-31T12:00:00Z\"";
                    return built_in(form.as_str().and_then(tagged::inst).map(Data::Inst), message);
                }
                (_, "uuid", _) => {
                    let message = "`#uuid` needs a string of five groups of hexadecimal digits";
                    return built_in(form.as_str().and_then(tagged::uuid).map(Data::Uuid), message);
                }
                (.., Some(reader)) => return handled(reader(&tag, form), span),
                _ => {}
            }
        }
        Ok(Data::Tagged(Box::new((tag, form))).into())
    }
}
