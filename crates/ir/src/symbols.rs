//! The names of a module's globals and functions, and the calls that wait for them.

use std::ops::Range;

use index_vec::IndexVec;
use plaice_syntax::{Checked, Code, Diagnostic, NameTable, Span, error};

use crate::strings::shown;
use crate::verifier::Call;
use crate::{Definition, Item, Signature, Symbol, Type};

/// What the verifier and the printer ask about the symbols in a function.
pub(crate) trait Symbols {
    fn name(&self, symbol: Symbol) -> &str;

    /// There is none if it is not defined yet.
    fn callee(&self, symbol: Symbol) -> Option<Callee<&[Type]>>;
}

/// What a call needs to know of a symbol.
#[derive(Clone, Copy)]
pub(crate) enum Callee<Types> {
    Global,
    Function { parameters: Types, is_variadic: bool, result: Option<Type> },
}

impl<'d> From<&'d Definition<'_>> for Callee<&'d [Type]> {
    fn from(definition: &'d Definition<'_>) -> Self {
        let Some(&Signature { ref parameters, is_variadic, result }) = definition.signature() else {
            return Self::Global;
        };
        Self::Function { parameters, is_variadic, result }
    }
}

impl<Types> Callee<Types> {
    fn map<Others>(self, convert: impl FnOnce(Types) -> Others) -> Callee<Others> {
        let Self::Function { parameters, is_variadic, result } = self else { return Callee::Global };
        Callee::Function { parameters: convert(parameters), is_variadic, result }
    }
}

/// It borrows no text, so it can outlast the items of a stream.
#[derive(Default)]
pub(crate) struct SymbolTable {
    names: String,
    parameters: Vec<Type>,
    entries: IndexVec<Symbol, Entry>,
    table: NameTable,
    undefined: usize,
    /// The spans of so many are of text that is gone.
    unplaced: usize,
}

struct Entry {
    name: Range<usize>,
    /// Its definition, or until then its first mention.
    span: Span,
    state: State,
}

enum State {
    Undefined(Vec<Call>),
    Defined(Callee<Range<usize>>),
}

impl Symbols for SymbolTable {
    fn name(&self, symbol: Symbol) -> &str {
        &self.names[self.entries[symbol].name.clone()]
    }

    fn callee(&self, symbol: Symbol) -> Option<Callee<&[Type]>> {
        match &self.entries[symbol].state {
            State::Undefined(_) => None,
            State::Defined(callee) => Some(callee.clone().map(|range| &self.parameters[range])),
        }
    }
}

impl SymbolTable {
    pub fn mention(&mut self, name: &str, span: Span) -> Symbol {
        let has_name = |number| self.names[self.entries[Symbol::from_raw(number)].name.clone()] == *name;
        let known = self.table.find_or_add(name.as_bytes(), has_name, self.entries.next_idx().raw());
        known.map(Symbol::from_raw).unwrap_or_else(|| {
            self.names.push_str(name);
            self.undefined += 1;
            let name = self.names.len() - name.len()..self.names.len();
            self.entries.push(Entry { name, span, state: State::Undefined(Vec::new()) })
        })
    }

    /// The symbol of a name that is about to be defined.
    pub fn fresh(&mut self, name: &str, span: Span) -> Checked<Symbol> {
        let symbol = self.mention(name, span);
        if self.callee(symbol).is_none() {
            return Ok(symbol);
        }
        defined_twice(&shown('@', name), span, self.entries[symbol].span, "").map_err(|mut error| {
            error.labels.retain(|_| symbol.index() >= self.unplaced);
            error
        })
    }

    /// Defines a fresh symbol, and checks the calls that have waited for it.
    pub fn define(&mut self, symbol: Symbol, item: &Item<'_>) -> Checked {
        let (entry, callee, first) = (&mut self.entries[symbol], Callee::from(&item.definition), self.parameters.len());
        let kept = callee.map(|types| {
            self.parameters.extend_from_slice(types);
            first..self.parameters.len()
        });
        (entry.span, self.undefined) = (item.span, self.undefined - 1);
        match std::mem::replace(&mut entry.state, State::Defined(kept)) {
            State::Undefined(calls) => calls.iter().try_for_each(|call| call.check(callee)),
            State::Defined(_) => Ok(()),
        }
    }

    /// Keeps a call until its callee is defined.
    pub fn defer(&mut self, callee: Symbol, call: Call) {
        if let State::Undefined(calls) = &mut self.entries[callee].state {
            calls.push(call);
        }
    }

    pub fn are_all_defined(&self) -> bool {
        self.undefined == 0
    }

    /// At the end of a module, reports the first symbol that has no definition.
    pub fn check_all_defined(&self) -> Checked {
        let Some(symbol) = self.entries.position(|entry| matches!(entry.state, State::Undefined(_))) else {
            return Ok(());
        };
        let name = shown('@', self.name(symbol));
        let message = format!("{name} is not defined; declare it with `extern` if it is a function from elsewhere");
        error(Code::UndefinedName, self.entries[symbol].span, message)
    }

    pub fn forget_places(&mut self) {
        self.unplaced = self.entries.len();
    }
}

#[cold]
pub(crate) fn defined_twice<T>(name: &str, span: Span, first: Span, hint: &str) -> Checked<T> {
    Err(Diagnostic::new(Code::Redeclaration, span, format!("{name} is defined twice{hint}"))
        .with_label(first, "first defined here")
        .into())
}
