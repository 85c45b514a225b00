//! The two reader macros that write code: `#(…)` and syntax-quote.

use std::collections::BTreeMap;

use foldhash::fast::RandomState;
use hashbrown::HashMap;
use plaice_syntax::{Code, Span, recurse};

use super::collections::Keys;
use super::{Error, Macro, Read, Reader, check_namespace, invalid};
use crate::literal::split_name;
use crate::namespace::is_special_form;
use crate::value::Place;
use crate::{Data, Items, Kind, Map, Meta, Name, Value, literal};

pub(super) const UNQUOTE: &str = "clojure.core/unquote";
pub(super) const UNQUOTE_SPLICING: &str = "clojure.core/unquote-splicing";

pub(super) struct Expansion {
    last_id: u64,
    /// The ids of the arguments of the open `#(`, by their numbers. That of `%&` is 0.
    arguments: BTreeMap<u32, u64>,
    /// How many more forms may be expanded. Each syntax-quote around another multiplies its size.
    budget: usize,
}

/// A top-level form can expand to so many forms, and to four for each of its bytes.
const ALLOWANCE: usize = 200_000;

impl Default for Expansion {
    fn default() -> Self {
        Self { last_id: 0, arguments: BTreeMap::new(), budget: ALLOWANCE }
    }
}

impl Expansion {
    /// Starts on a top-level form. The allowance is for all forms together, which keeps the total linear.
    pub fn allow(&mut self, form: Span) {
        self.budget = self.budget.min(ALLOWANCE) + 4 * form.len() as usize;
    }

    fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    fn spend(&mut self, forms: usize, span: Span) -> Read<()> {
        self.budget = self
            .budget
            .checked_sub(forms)
            .ok_or_else(|| Error::new(Code::TooCostly, span, "this expands to too many forms"))?;
        Ok(())
    }

    fn argument(&mut self, number: u32) -> Value<'static> {
        let id = self.arguments.get(&number).copied().unwrap_or_else(|| self.next_id());
        self.arguments.insert(number, id);
        Value::symbol(if number == 0 { format!("rest__{id}#") } else { format!("p{number}__{id}#") })
    }
}

/// What one syntax-quote keeps.
struct Quoting {
    span: Span,
    gensyms: HashMap<String, String, RandomState>,
}

#[inline(always)]
fn call<'t, const N: usize>(function: &'static str, arguments: [Value<'t>; N]) -> Value<'t> {
    let mut items = Vec::with_capacity(N + 1);
    items.push(Value::symbol(function));
    items.extend(arguments);
    Data::List(items.into()).into()
}

/// The operand of a list that starts with `head`, or else the form itself as the error.
fn operand<'t>(form: Value<'t>, head: &str) -> Result<Value<'t>, Value<'t>> {
    match form.data {
        Data::List(items) if items.first().and_then(Value::as_symbol) == Some(head) => {
            Ok(items.into_iter().nth(1).unwrap_or_default())
        }
        _ => Err(form),
    }
}

impl<'t> Reader<'t, '_> {
    pub(super) fn function_body(&mut self, node: u32) -> Read<Value<'t>> {
        let span = self.parser.tree.span(node);
        let list = Span::new(span.start + 1, span.end);
        self.expansion.arguments.clear();
        self.context.is_in_function = !self.is_checking;
        let location = self.start_location(list.start);
        let mut body = Data::List(self.forms(node, Keys::None)?.into()).into();
        self.complete(&mut body, list, location).map(|()| body)
    }

    pub(super) fn argument(&mut self, token: &'t str, span: Span) -> Read<Value<'t>> {
        let (Macro::On, Some(number)) = (&self.options.function, literal::argument(token)) else {
            return Ok(Value::symbol(token));
        };
        // A check makes no parameters, and needs only to tell these from those of other functions.
        if self.is_checking {
            return Ok(Value::symbol(format!("%{number}:{}", span.start)));
        }
        self.expansion.spend(number as usize, span)?;
        Ok(self.expansion.argument(number))
    }

    /// Whether a node is a `%`, with any metadata, for which a symbol is generated.
    #[inline(always)]
    pub(super) fn is_expanded_argument(&self, node: u32) -> bool {
        let beneath_metadata =
            || (0..=node).rev().map(|node| self.parser.tree.kind(node)).find(|&kind| kind != Kind::Meta);
        self.context.is_in_function
            && matches!(self.options.function, Macro::On)
            && beneath_metadata() == Some(Kind::Argument)
    }

    pub(super) fn function(&mut self, body: Value<'t>) -> Value<'t> {
        let arguments = &mut self.expansion;
        let last = arguments.arguments.last_key_value().map_or(0, |(&number, _)| number);
        let mut parameters: Items<'t> = (1..=last).map(|number| arguments.argument(number)).collect();
        if arguments.arguments.contains_key(&0) {
            parameters.extend([Value::symbol("&"), arguments.argument(0)]);
        }
        call("fn*", [Data::Vector(parameters).into(), body])
    }

    pub(super) fn syntax_quote(&mut self, form: Value<'t>, span: Span) -> Read<Value<'t>> {
        self.quoted(form, &mut Quoting { span, gensyms: HashMap::default() })
    }

    fn quoted(&mut self, form: Value<'t>, quoting: &mut Quoting) -> Read<Value<'t>> {
        let span = form.span;
        let form = match operand(form, UNQUOTE).map_err(|form| operand(form, UNQUOTE_SPLICING)) {
            Ok(unquoted) => return Ok(unquoted),
            Err(Ok(_)) => return Err(invalid(span, "a `~@` needs a collection around it in its syntax-quote")),
            Err(Err(form)) => form,
        };
        let Value { data, mut meta, place, .. } = form;
        // A check expands no collection. It keeps each apart from all others, as a gensym in it would.
        if self.is_checking && matches!(data, Data::List(_) | Data::Vector(_) | Data::Set(_) | Data::Map(_)) {
            return Ok(call("syntax-quote", [Data::Integer(quoting.span.start.into()).into()]));
        }
        self.expansion.spend(1, quoting.span)?;
        let entries = meta.as_mut().map(|meta| std::mem::take(&mut meta.entries)).filter(|entries| !entries.is_empty());
        let built = recurse(|| match data {
            Data::Symbol(name) => {
                let resolved = self.quoted_symbol(&name, quoting);
                check_namespace(split_name(&resolved).0.unwrap_or_default(), span)?;
                // Clojure makes no new symbol where the name stays, and so that keeps its metadata. Its place holds anyway.
                let entries = entries.clone().filter(|_| resolved == *name).unwrap_or_default();
                let is_generated = name.ends_with('#') && resolved != *name;
                let meta = meta.filter(|_| !is_generated).map(|meta| Box::new(Meta { entries, ..*meta }));
                let place = if is_generated { Place::default() } else { place };
                Ok(call("quote", [Value { meta, span, place, data: Data::Symbol(Name(resolved.into())) }]))
            }
            Data::List(items) if items.is_empty() => Ok(call("clojure.core/list", [])),
            Data::List(items) => self.concatenation(items, quoting),
            Data::Vector(items) => self.application("clojure.core/vector", items, quoting),
            Data::Set(items) => self.application("clojure.core/hash-set", items, quoting),
            Data::Map(map) => self.quoted_map(map, quoting),
            Data::Keyword(_) | Data::String(_) | Data::Character(_) => Ok(data.into()),
            Data::Integer(_) | Data::BigInt(_) | Data::Ratio(_) | Data::Float(_) | Data::Decimal(_) => Ok(data.into()),
            _ => Ok(call("quote", [data.into()])),
        })?;
        match entries {
            Some(entries) => {
                Ok(call("clojure.core/with-meta", [built, recurse(|| self.quoted_map(entries, quoting))?]))
            }
            None => Ok(built),
        }
    }

    fn quoted_symbol(&mut self, name: &Name<'t>, quoting: &mut Quoting) -> String {
        match (name.strip_suffix('#').filter(|_| name.namespace().is_none()), &self.options.resolve_symbol) {
            _ if is_special_form(name) => name.to_string(),
            (Some(stem), _) if self.is_checking => format!("{stem}:{}", quoting.span.start),
            (Some(stem), _) => quoting
                .gensyms
                .entry_ref(stem)
                .or_insert_with(|| format!("{stem}__{}__auto__", self.expansion.next_id()))
                .clone(),
            (None, _) if self.is_checking => [":", name].concat(),
            (None, Some(resolve)) => resolve(name, &self.namespace),
            (None, None) => self.namespace.resolve(name),
        }
    }

    fn quoted_map(&mut self, map: Map<'t>, quoting: &mut Quoting) -> Read<Value<'t>> {
        self.application("clojure.core/hash-map", map.0, quoting)
    }

    fn application(&mut self, constructor: &'static str, items: Items<'t>, quoting: &mut Quoting) -> Read<Value<'t>> {
        Ok(call("clojure.core/apply", [Value::symbol(constructor), self.concatenation(items, quoting)?]))
    }

    fn concatenation(&mut self, items: Items<'t>, quoting: &mut Quoting) -> Read<Value<'t>> {
        let mut parts = Vec::with_capacity(items.len() + 1);
        parts.push(Value::symbol("clojure.core/concat"));
        for item in items {
            parts.push(
                operand(item, UNQUOTE_SPLICING)
                    .or_else(|item| Read::Ok(call("clojure.core/list", [self.quoted(item, quoting)?])))?,
            );
        }
        Ok(call("clojure.core/seq", [Data::List(parts.into()).into()]))
    }
}
