//! Rows of the scope tables, as users see them.

use std::borrow::Cow;
use std::fmt;

use plaice_syntax::{Node, Span};

use crate::tables::{BindingRow, NONE, ScopeRow};
use crate::{Analysis, Name, Role, Scoping};

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'a, L: Scoping> {
            analysis: &'a Analysis<'a, L>,
            index: u32,
        }

        impl<'a, L: Scoping> $name<'a, L> {
            pub(crate) fn new(analysis: &'a Analysis<'a, L>, index: u32) -> Self {
                Self { analysis, index }
            }

            /// Its number in its analysis, for side tables.
            pub fn index(self) -> usize {
                self.index as usize
            }
        }

        impl<L: Scoping> PartialEq for $name<'_, L> {
            fn eq(&self, other: &Self) -> bool {
                self.index == other.index && std::ptr::eq(self.analysis, other.analysis)
            }
        }

        impl<L: Scoping> Eq for $name<'_, L> {}

        impl<L: Scoping> fmt::Debug for $name<'_, L> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}@{:?}", stringify!($name), self.span())
            }
        }
    };
}

handle! {
    /// A local variable or parameter.
    Binding
}
handle! {
    /// A use of a name.
    Reference
}
handle! {
    /// A stretch of code that bindings belong to.
    Scope
}

impl<'a, L: Scoping> Binding<'a, L> {
    fn row(self) -> &'a BindingRow<L> {
        &self.analysis.tables.bindings[self.index()]
    }

    /// The node of the name in its first declaration.
    pub fn node(self) -> Node<'a, L> {
        self.analysis.tree.node(self.row().node)
    }

    /// The place of that name.
    pub fn span(self) -> Span {
        self.node().span()
    }

    /// Its name, without any marks of quoting.
    pub fn name(self) -> Cow<'a, str> {
        L::name(self.node())
    }

    /// A number that it shares with the bindings of the same name in its file.
    pub fn name_id(self) -> Name {
        self.row().name
    }

    /// What declares it.
    pub fn kind(self) -> L::BindingKind {
        self.row().kind
    }

    /// Whether the form that declares it, or its project's settings, allow it to be unused.
    #[doc(hidden)]
    pub fn is_spared(self) -> bool {
        self.row().is_spared
    }

    /// The scope that it belongs to.
    pub fn scope(self) -> Scope<'a, L> {
        Scope::new(self.analysis, self.row().scope)
    }

    /// Its references in source order. The first call for an analysis groups all references by binding.
    pub fn references(self) -> impl DoubleEndedIterator<Item = Reference<'a, L>> + ExactSizeIterator {
        self.analysis.uses_of(self.index()).iter().map(move |&index| Reference::new(self.analysis, index))
    }
}

impl<'a, L: Scoping> Reference<'a, L> {
    /// The node of the name.
    pub fn node(self) -> Node<'a, L> {
        self.analysis.tree.node(self.analysis.tables.reference_nodes[self.index()])
    }

    /// The place of the name.
    pub fn span(self) -> Span {
        self.node().span()
    }

    /// The name, without any marks of quoting.
    pub fn name(self) -> Cow<'a, str> {
        L::name(self.node())
    }

    /// What it does with the name.
    pub fn role(self) -> Role {
        self.analysis.tables.reference_roles[self.index()]
    }

    /// The local that it means, or `None` if the name is free.
    pub fn binding(self) -> Option<Binding<'a, L>> {
        let target = self.analysis.tables.reference_targets[self.index()];
        (target != NONE).then(|| Binding::new(self.analysis, target))
    }
}

impl<'a, L: Scoping> Scope<'a, L> {
    fn row(self) -> &'a ScopeRow<L> {
        &self.analysis.tables.scopes[self.index()]
    }

    /// What makes it a scope.
    pub fn kind(self) -> L::ScopeKind {
        self.row().kind
    }

    /// Whether code that is made at run time can reach its bindings, as with JavaScript's `with` and direct `eval`.
    pub fn is_dynamic(self) -> bool {
        self.row().is_dynamic
    }

    /// The node that it ends with, such as a block or a function.
    pub fn node(self) -> Node<'a, L> {
        self.analysis.tree.node(self.row().last)
    }

    /// The text that it covers.
    pub fn span(self) -> Span {
        let (first, last) = (self.analysis.tree.node(self.row().first).span(), self.node().span());
        Span::new(first.start.min(last.start), last.end)
    }

    /// The nearest scope around it that declares something.
    pub fn parent(self) -> Option<Self> {
        (self.row().parent != NONE).then(|| Self::new(self.analysis, self.row().parent))
    }
}
