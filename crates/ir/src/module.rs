//! A module: globals, external declarations and functions, under their names.

use std::borrow::Cow;

use index_vec::IndexVec;
use plaice_flow::{Flow, Stage, indices};
use plaice_syntax::{Checked, Diagnostic, Span};

use crate::accesses::Accesses;
use crate::strings::shown;
use crate::symbols::{Callee, SymbolTable, Symbols};
use crate::verifier::Verifier;
use crate::{Function, Name, Type};

/// The size of the largest global or slot, and of all the memory of a program that is run.
pub const MAX_BYTES: u32 = 1 << 30;

indices! {
    /// The name of a global or a function in one module.
    pub Symbol;
}

/// What a function takes and gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    /// The types of its parameters.
    pub parameters: Vec<Type>,
    /// Whether more arguments can follow. Only an external function can take them.
    pub is_variadic: bool,
    /// The type of its result.
    pub result: Option<Type>,
}

/// What a symbol stands for.
#[derive(Clone, Debug)]
pub enum Definition<'t> {
    /// Memory that lasts as long as the program.
    Global {
        /// What it starts with.
        bytes: Cow<'t, [u8]>,
        /// The number of zero bytes after those.
        zeros: u32,
        /// Whether it can only be read.
        is_constant: bool,
    },
    /// A function that is defined elsewhere.
    Extern(Signature),
    /// One that is defined here.
    Function(Box<Function<'t>>),
}

impl Definition<'_> {
    /// That of a function of either sort.
    pub fn signature(&self) -> Option<&Signature> {
        match self {
            Self::Global { .. } => None,
            Self::Extern(signature) => Some(signature),
            Self::Function(function) => Some(function.signature()),
        }
    }
}

/// A symbol with its definition.
#[derive(Clone, Debug)]
pub struct Item<'t> {
    /// Its name, without the `@`.
    pub name: Name<'t>,
    /// That name where it is defined.
    pub span: Span,
    /// What it stands for.
    pub definition: Definition<'t>,
}

/// A verified program. It prints as its text, which reads back as the same program.
#[derive(Clone, Debug, Default)]
pub struct Module<'t> {
    pub(crate) source: Option<Name<'t>>,
    pub(crate) items: Vec<Item<'t>>,
    /// The index of each symbol's item.
    pub(crate) indices: IndexVec<Symbol, u32>,
}

impl<'t> Module<'t> {
    /// The file that its debug information is about.
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// All that it defines, in order.
    pub fn items(&self) -> &[Item<'t>] {
        &self.items
    }

    /// One of those.
    #[inline]
    pub fn item(&self, symbol: Symbol) -> &Item<'t> {
        &self.items[self.indices[symbol] as usize]
    }

    /// Its functions, with their names.
    pub fn functions(&self) -> impl Iterator<Item = (&str, &Function<'t>)> {
        self.items.iter().filter_map(|item| match &item.definition {
            Definition::Function(function) => Some((&*item.name, &**function)),
            _ => None,
        })
    }

    pub(crate) fn add(&mut self, symbol: Symbol, item: Item<'t>) {
        self.indices.resize(self.indices.len().max(symbol.index() + 1), 0);
        self.indices[symbol] = self.items.len() as u32;
        self.items.push(item);
    }
}

impl Symbols for Module<'_> {
    fn name(&self, symbol: Symbol) -> &str {
        &self.item(symbol).name
    }

    fn callee(&self, symbol: Symbol) -> Option<Callee<&[Type]>> {
        Some(Callee::from(&self.item(symbol).definition))
    }
}

/// All the checks of an item.
#[derive(Default)]
pub(crate) struct Checker {
    flow: Flow,
    verifier: Verifier,
    accesses: Accesses,
}

impl Checker {
    /// Runs the verifier, and checks that each local is assigned before it is read. A call of what is not defined yet is
    /// left with the table.
    pub fn check(&mut self, symbols: &mut SymbolTable, item: &Item<'_>, finished: &mut dyn FnMut(Stage)) -> Checked {
        self.verifier.item(symbols, item, &mut self.flow)?;
        self.verifier.forward_calls.drain(..).for_each(|(callee, call)| symbols.defer(callee, call));
        finished(Stage::Verification);
        if let Definition::Function(function) = &item.definition {
            self.accesses.check_assignment(function, &self.flow)?;
            finished(Stage::Assignment);
        }
        Ok(())
    }
}

/// Builds a [`Module`]. See [`FunctionBuilder`](crate::FunctionBuilder) for an example.
#[derive(Default)]
pub struct ModuleBuilder<'t> {
    module: Module<'t>,
    symbols: SymbolTable,
}

impl<'t> ModuleBuilder<'t> {
    /// Names the file that debug information is about.
    pub fn set_source(&mut self, file: impl Into<Name<'t>>) {
        self.module.source = Some(file.into());
    }

    /// The symbol of a name, which can be defined before or after it is used.
    pub fn symbol(&mut self, name: impl Into<Name<'t>>) -> Symbol {
        self.symbols.mention(&name.into(), Span::default())
    }

    /// Defines a name. It is an error if that has a definition already.
    pub fn define(&mut self, name: impl Into<Name<'t>>, definition: Definition<'t>) -> Result<Symbol, Diagnostic> {
        let item = Item { name: name.into(), span: Span::default(), definition };
        let symbol = self.symbols.fresh(&item.name, item.span).map_err(|error| *error)?;
        self.symbols.define(symbol, &item).map_err(|error| *error)?;
        self.module.add(symbol, item);
        Ok(symbol)
    }

    /// The module, or the first fault in it.
    pub fn finish(mut self) -> Result<Module<'t>, Diagnostic> {
        self.symbols.check_all_defined().map_err(|error| *error)?;
        let mut checker = Checker::default();
        for item in &self.module.items {
            checker.check(&mut self.symbols, item, &mut |_| {}).map_err(|mut error| {
                // What was not parsed has no place.
                if error.span == Span::default() {
                    error.message = format!("in {}: {}", shown('@', &item.name), error.message).into();
                }
                *error
            })?;
        }
        Ok(self.module)
    }
}
