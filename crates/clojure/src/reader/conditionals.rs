//! Reader conditionals and discards, which can give no value, or several.

use super::collections::Keys;
use super::{Conditionals, Read, Reader, handled, invalid};
use crate::grammar::SPLICING;
use crate::{Data, Kind, Value};

impl<'t> Reader<'t, '_> {
    pub(super) fn conditional(&mut self, node: u32) -> Read<Option<Value<'t>>> {
        let (span, is_splicing) = (self.parser.tree.span(node), self.parser.tree.flags(node) == SPLICING);
        let (opener, is_top_level) =
            (crate::parser::opener(Kind::Conditional, span.start, self.parser.text), self.depth == 1);
        let value = match &self.options.conditionals {
            Conditionals::Off => {
                return Err(invalid(opener, "reader conditionals are not allowed here, as they are in a `.cljc` file"));
            }
            Conditionals::Allow(features) => {
                self.context.is_compared |= is_splicing;
                self.selected_branch(node, features)?
            }
            Conditionals::Preserve => return self.preserved(node, is_splicing).map(Some),
            Conditionals::With(handler) => Some(handled(handler(self.preserved(node, is_splicing)?), span)?),
        };
        match value {
            Some(Value { data: Data::List(_) | Data::Vector(_), .. }) if is_splicing && is_top_level => {
                Err(invalid(opener, "a `#?@` needs a collection around it"))
            }
            Some(Value { data: Data::List(items) | Data::Vector(items), .. }) if is_splicing => {
                self.spliced.extend(items.into_iter().rev());
                Ok(None)
            }
            Some(value) if is_splicing && matches!(self.options.conditionals, Conditionals::Allow(_)) => {
                Err(invalid(value.span, "only a list or a vector can be spliced"))
            }
            value => Ok(value),
        }
    }

    fn preserved(&mut self, node: u32, is_splicing: bool) -> Read<Value<'t>> {
        self.context.is_suppressed = true;
        let data = Data::Conditional { forms: self.forms(node, Keys::None)?.into(), is_splicing };
        Ok(Value::at(data, self.parser.tree.span(node)))
    }

    /// As in Clojure, what follows the selected branch need not be pairs.
    fn selected_branch(&mut self, node: u32, features: &[String]) -> Read<Option<Value<'t>>> {
        self.enter(node);
        while let Some(key) = self.next_value()? {
            let feature =
                key.as_keyword().ok_or_else(|| invalid(key.span, "expected a keyword that names a feature"))?;
            if matches!(feature, "else" | "none") {
                return Err(invalid(
                    key.span,
                    format!("the feature `:{feature}` is reserved; `:default` matches any platform"),
                ));
            }
            if feature == "default" || features.iter().any(|wanted| wanted == feature) {
                let branch = self
                    .next_value()?
                    .ok_or_else(|| invalid(key.span, format!("expected a form after `:{feature}`")))?;
                while self.skip_branch()? {}
                return Ok(Some(branch));
            }
            self.skip_branch()?;
        }
        Ok(None)
    }

    /// Reads a value for its errors alone. Returns whether there was one.
    fn skip_branch(&mut self) -> Read<bool> {
        let outer = self.context;
        (self.context.is_suppressed, self.context.is_compared) = (true, false);
        let is_there = self.skip_certain_value() || self.next_value()?.is_some();
        self.context = outer;
        Ok(is_there)
    }

    /// Drops the form after a `#_`, or else hands it to the caller with what follows.
    pub(super) fn discard(&mut self, node: u32) -> Read<Option<Value<'t>>> {
        let Some(handler) = &self.options.discarded else {
            if self.context.is_in_function || self.has_doubt(node) {
                self.context.is_compared = false;
                self.operand_of(node)?;
            }
            return Ok(None);
        };
        // Those in a row are taken in a loop, so that there can be any number.
        let mut discarded = vec![self.operand_of(node)?];
        while self.spliced.is_empty()
            && let Some(next) = self.next_node()?
        {
            if self.parser.tree.kind(next) != Kind::Discard {
                self.unread.push(next);
                break;
            }
            discarded.push(self.operand_of(next)?);
        }
        let span = self.parser.tree.span(node);
        discarded.into_iter().try_rfold(self.next_value()?, |next, form| handled(handler(form, next), span))
    }
}
