//! What bindings and scopes can be, and which declarations can share a name.

/// What declares a local.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BindingKind {
    /// `var`
    Var,
    /// `let`
    Let,
    /// `const`
    Const,
    /// `using` or `await using`
    Using,
    /// The name of a function.
    Function,
    /// The name of a class.
    Class,
    /// A parameter.
    Parameter,
    /// The parameter of a `catch`.
    Catch,
    /// An import.
    Import,
    /// `type`
    TypeAlias,
    /// `interface`
    Interface,
    /// `enum`
    Enum,
    /// A member of an enum, which the values of other members can name.
    EnumMember,
    /// `namespace`
    Namespace,
    /// A type parameter, the key of a mapped type, or what `infer` declares.
    TypeParameter,
}

impl From<BindingKind> for &'static str {
    fn from(kind: BindingKind) -> Self {
        match kind {
            BindingKind::Var => "var",
            BindingKind::Let => "let",
            BindingKind::Const => "const",
            BindingKind::Using => "using",
            BindingKind::Function => "function",
            BindingKind::Class => "class",
            BindingKind::Parameter => "parameter",
            BindingKind::Catch => "catch",
            BindingKind::Import => "import",
            BindingKind::TypeAlias => "type",
            BindingKind::Interface => "interface",
            BindingKind::Enum => "enum",
            BindingKind::EnumMember => "enum-member",
            BindingKind::Namespace => "namespace",
            BindingKind::TypeParameter => "type-parameter",
        }
    }
}

impl BindingKind {
    #[inline(always)]
    pub(super) fn is_value(self) -> bool {
        !matches!(self, Self::TypeAlias | Self::Interface | Self::TypeParameter)
    }

    #[inline(always)]
    pub(super) fn is_type(self) -> bool {
        !self.is_value() || matches!(self, Self::Class | Self::Import | Self::Enum | Self::EnumMember | Self::Namespace)
    }

    /// Whether TypeScript lets two declarations of a name merge, where JavaScript has no such rule.
    pub(super) fn merges_with(self, other: Self) -> bool {
        use BindingKind::*;
        match (self, other) {
            (Import, Import) => false,
            // What an import or a namespace declares depends on more than its syntax.
            (Import | Namespace, _) | (_, Import | Namespace) => true,
            (Function, Function) | (Enum, Enum) | (Interface, Interface | Class) | (Class, Interface) => true,
            _ => (self == TypeParameter) != (other == TypeParameter),
        }
    }
}

/// What makes a scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScopeKind {
    /// The file.
    Program,
    /// A function or a signature. Its parameters' defaults do not see what its body declares.
    Function,
    /// The name of a function or class expression.
    Name,
    /// A block.
    Block,
    /// A `for` loop.
    For,
    /// The cases of a `switch`.
    Switch,
    /// A `catch`.
    Catch,
    /// The type parameters of a class.
    Class,
    /// A static block.
    StaticBlock,
    /// The parameters of a type.
    Type,
    /// The members of an enum.
    Enum,
    /// A namespace, or a module's declaration.
    Namespace,
}
