//! A module: globals, external declarations and functions, under their names.

use std::borrow::Cow;

use index_vec::IndexVec;
use plaice_flow::{Flow, Stage, indices};
use plaice_syntax::{Checked, Code, Diagnostic, NameTable, Span, error};

use crate::accesses::Accesses;
use crate::strings::shown;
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

    /// Runs the verifier on each function, and checks that each local is assigned before it is read.
    fn verify(&self, finished: &mut dyn FnMut(Stage)) -> Checked {
        let (mut flow, mut verifier, mut accesses) = (Flow::default(), Verifier::default(), Accesses::default());
        for item in &self.items {
            let mut verify = || {
                verifier.item(self, item, &mut flow)?;
                finished(Stage::Verification);
                if let Definition::Function(function) = &item.definition {
                    accesses.check_assignment(function, &flow)?;
                    finished(Stage::Assignment);
                }
                Ok(())
            };
            verify().map_err(|mut error: Box<Diagnostic>| {
                // What was not parsed has no place.
                if error.span == Span::default() {
                    error.message = format!("in {}: {}", shown('@', &item.name), error.message).into();
                }
                error
            })?;
        }
        Ok(())
    }
}

/// Builds a [`Module`]. See [`FunctionBuilder`](crate::FunctionBuilder) for an example.
#[derive(Default)]
pub struct ModuleBuilder<'t> {
    module: Module<'t>,
    /// Each name, with its first mention.
    symbols: IndexVec<Symbol, (Name<'t>, Span)>,
    names: NameTable,
}

const UNDEFINED: u32 = u32::MAX;

impl<'t> ModuleBuilder<'t> {
    /// Names the file that debug information is about.
    pub fn set_source(&mut self, file: impl Into<Name<'t>>) {
        self.module.source = Some(file.into());
    }

    /// The symbol of a name, which can be defined before or after it is used.
    pub fn symbol(&mut self, name: impl Into<Name<'t>>) -> Symbol {
        self.mention(name.into(), Span::default())
    }

    /// Defines a name. It is an error if that has a definition already.
    pub fn define(&mut self, name: impl Into<Name<'t>>, definition: Definition<'t>) -> Result<Symbol, Diagnostic> {
        let name = name.into();
        let symbol = self.fresh(name.clone(), Span::default()).map_err(|error| *error)?;
        self.add(symbol, Item { name, span: Span::default(), definition });
        Ok(symbol)
    }

    /// The module, or the first fault in it.
    pub fn finish(self) -> Result<Module<'t>, Diagnostic> {
        self.verified(&mut |_| {}).map_err(|error| *error)
    }

    pub(crate) fn mention(&mut self, name: Name<'t>, span: Span) -> Symbol {
        let has_name = |number| self.symbols[Symbol::from_raw(number)].0 == name;
        self.names
            .find_or_add(name.as_bytes(), has_name, self.symbols.next_idx().raw())
            .map(Symbol::from_raw)
            .unwrap_or_else(|| {
                self.module.indices.push(UNDEFINED);
                self.symbols.push((name, span))
            })
    }

    /// The symbol of a name that is about to be defined.
    pub(crate) fn fresh(&mut self, name: Name<'t>, span: Span) -> Checked<Symbol> {
        let symbol = self.mention(name, span);
        match self.module.items.get(self.module.indices[symbol] as usize) {
            Some(first) => defined_twice(&shown('@', &first.name), span, first.span, ""),
            None => Ok(symbol),
        }
    }

    pub(crate) fn add(&mut self, symbol: Symbol, item: Item<'t>) {
        self.module.indices[symbol] = self.module.items.len() as u32;
        self.module.items.push(item);
    }

    pub(crate) fn verified(self, finished: &mut dyn FnMut(Stage)) -> Checked<Module<'t>> {
        if let Some(symbol) = self.module.indices.position(|&index| index == UNDEFINED) {
            let (name, span) = &self.symbols[symbol];
            let message = format!(
                "{} is not defined; declare it with `extern` if it is a function from elsewhere",
                shown('@', name)
            );
            return error(Code::UndefinedName, *span, message);
        }
        self.module.verify(finished)?;
        Ok(self.module)
    }
}

#[cold]
pub(crate) fn defined_twice<T>(name: &str, span: Span, first: Span, hint: &str) -> Checked<T> {
    Err(Diagnostic::new(Code::Redeclaration, span, format!("{name} is defined twice{hint}"))
        .with_label(first, "first defined here")
        .into())
}
