//! Every kind of Rust node, with its fields and flags.

pub(crate) use flag::*;

/// The bits of a node's flags. Flags that no kind has together share a bit.
mod flag {
    pub const MUT: u8 = 1;
    pub const REF: u8 = 2;
    pub const PIN: u8 = 4;
    pub const RAW: u8 = 8;
    pub const BINDING_MUT: u8 = 16;

    pub const CONST: u8 = 2;
    pub const ASYNC: u8 = 4;
    pub const GEN: u8 = 8;
    pub const UNSAFE: u8 = 16;
    pub const SAFE: u8 = 32;
    pub const DEFAULT: u8 = 64;
    pub const FINAL: u8 = 128;
    pub const AUTO: u8 = 1;
    pub const NEGATIVE: u8 = 1;
    pub const INLINE: u8 = 1;
    pub const MOVE: u8 = 1;
    pub const TRY: u8 = 32;
    pub const STATIC: u8 = 32;
    pub const USE: u8 = 64;

    pub const MAYBE: u8 = 8;
    pub const MAYBE_CONST: u8 = 16;
    pub const PARENTHESIZED: u8 = 32;
    pub const TUPLE: u8 = 1;
    pub const UNIT: u8 = 2;
    pub const GLOB: u8 = 2;
    pub const GROUP: u8 = 4;
    pub const GLOBAL: u8 = 1;
    pub const INNER: u8 = 1;
    pub const DYN: u8 = 1;
    pub const SUPER: u8 = 1;
    pub const TERMINATED: u8 = 1;
    pub const OPEN: u8 = 1;
    pub const REPEAT: u8 = 1;
    pub const INCLUSIVE: u8 = 1;
    pub const POSTFIX: u8 = 1;
    pub const ASSIGNED: u8 = 1;
    pub const UPDATED: u8 = 2;
    pub const REFUTABLE: u8 = 1;
    pub const ALTERNATIVE: u8 = 2;
    pub const EARLY_ARM: u8 = 4;
}

plaice_syntax::grammar! {
    /// The Rust language, as the type parameter of trees and analyses.
    language Rust = "rust";

    fields {
        Abi, Alias, Alternatives, Arguments, Arms, Attributes, Base, Binder, Body, Bounds, Callee, Captures, Condition,
        Elements, ElseBranch, Expression, Fields, Generics, GenericArguments, Guard, High, Index, InnerAttributes, Items,
        Iterable, Label, Left, Length, Lifetime, Low, Name, Operand, Parameters, Path, Pattern, Predicates, Qualifier,
        Receiver, Restriction, ReturnType, Right, Scrutinee, Segments, Statements, Tail, ThenBranch, Tokens, TraitPath, Trees,
        Ty, Value, Variants, Visibility, WhereClause,
    }

    operators {
        Add = "+", Subtract = "-", Multiply = "*", Divide = "/", Remainder = "%", BitAnd = "&", BitOr = "|",
        BitXor = "^", ShiftLeft = "<<", ShiftRight = ">>", And = "&&", Or = "||", Equal = "==", NotEqual = "!=",
        Less = "<", LessOrEqual = "<=", Greater = ">", GreaterOrEqual = ">=", Assign = "=", AddAssign = "+=",
        SubtractAssign = "-=", MultiplyAssign = "*=", DivideAssign = "/=", RemainderAssign = "%=", BitAndAssign = "&=",
        BitOrAssign = "|=", BitXorAssign = "^=", ShiftLeftAssign = "<<=", ShiftRightAssign = ">>=", Negate = "-",
        Not = "!", Dereference = "*",
    }

    groups {
        /// An attribute or a doc comment.
        Annotation = Attribute | DocComment;
        /// A path where a single name is not a value or a type, such as a macro's or a trait's.
        AnyPath = Name | Path;
        /// One step of a path.
        PathSegment = Name | Segment;
        /// A declaration in a module, trait, impl, extern block or block.
        Item = Function | Struct | Enum | Union | Trait | TraitAlias | Impl | TypeAlias | Const | Static | Module
            | ExternCrate | ExternBlock | Use | MacroRules | MacroDefinition | MacroCall | Delegation | ConstBlock | Error;
        /// What a function takes.
        AnyParameter = Parameter | SelfParameter;
        /// What stands between the angle brackets of a declaration.
        GenericParameter = LifetimeParameter | TypeParameter | ConstParameter;
        /// What stands between the angle brackets of a path.
        GenericArgument = Type | Lifetime | Constraint | Parameter | Literal | Unary | Block;
        /// What follows a colon in generics, `impl` or `dyn`.
        Bound = TraitBound | Lifetime | UseBound | ParenthesizedType;
        /// A type.
        Type = TypeName | Path | ReferenceType | PointerType | SliceType | ArrayType | TupleType | ParenthesizedType
            | FunctionType | NeverType | InferredType | ImplType | DynType | VariadicType | UnsafeBinderType | MacroCall
            | Error;
        /// A pattern.
        Pattern = NamePattern | BindingPattern | WildcardPattern | RestPattern | NeverPattern | Literal | Unary | Path
            | RangePattern | ReferencePattern | BoxPattern | TuplePattern | ParenthesizedPattern | SlicePattern
            | TupleStructPattern | StructPattern | OrPattern | GuardPattern | MacroCall | Builtin | Error;
        /// A statement.
        Statement = Let | ExpressionStatement | Item;
        /// A literal.
        Literal = IntegerLiteral | FloatLiteral | StringLiteral | ByteStringLiteral | CStringLiteral | CharLiteral
            | ByteLiteral | BoolLiteral;
        /// An expression.
        Expression = Identifier | Path | Literal | Unary | Borrow | Binary | Assignment | Cast | Range | Call
            | MethodCall | FieldAccess | Index | Try | Await | PostfixUse | Move | Tuple | Parenthesized | Array
            | ArrayRepeat
            | StructLiteral | Block | If | LetCondition | Match | Loop | While | For | Closure | Return | Break
            | Continue | Yield | Become | Yeet | Underscore | Attributed | FormatString | MacroCall | Builtin | Error;
        /// An arm, or what was skipped in place of one.
        Arm = MatchArm | Error;
        /// An argument of a standard macro.
        MacroArgument = Expression | NamedArgument | MatchArm;
        /// What stands in the delimiters of a macro whose meaning is not known.
        MacroInput = MacroCode | TokenTree;
        /// What is kept of a macro's or an attribute's tokens.
        MacroToken = MacroInput | Name | MacroName | Literal | FormatString;
        /// One piece of code in an unknown macro.
        MacroStatement = Statement | Expression;
        /// A name in a format string.
        Capture = Identifier | MacroName | Name;
    }

    nodes {
        /// What could not be parsed. It is empty where something is missing, and holds what was skipped otherwise.
        Error {
            attributes: Many Annotation, visibility: Optional Visibility, restriction: Optional Restriction,
            tokens: Many MacroToken,
        }
        /// A whole file.
        File { inner_attributes: Many Annotation, items: Many Item }

        /// A name that is not a use of a local: an item's, a field's, a step of a path. Also `0` in `pair.0`.
        Name {}
        /// `'a`, as a lifetime or a label.
        Lifetime {}
        /// `a::b::<C>`, `Vec<T>`, `<T as Trait>::Item`: any path that is more than one name.
        Path [is_global = GLOBAL] { qualifier: Optional Qualifier, segments: Many PathSegment }
        /// `<T as Trait>` at the start of a path.
        Qualifier { ty: One Type, trait_path: Optional AnyPath }
        /// `Vec<T>`, `Fn(A) -> B`: a step of a path that has arguments.
        Segment [is_parenthesized = PARENTHESIZED] {
            name: One Name, arguments: Many GenericArgument, return_type: Optional Type,
        }
        /// `Item = T`, `Item: Copy`
        Constraint { path: One AnyPath, value: Optional GenericArgument, bounds: Many Bound }

        /// `#[path(tokens)]`, `#![path = value]`
        Attribute [is_inner = INNER, is_unsafe = UNSAFE] {
            path: One AnyPath, tokens: Optional TokenTree, value: Optional Expression,
        }
        /// `/** text */`, or a run of `///` or `//!` lines.
        DocComment [is_inner = INNER] {}
        /// `pub`, `pub(crate)`, `pub(in path)`
        Visibility { path: Optional AnyPath }
        /// `impl(crate)` before a trait, `mut(in path)` before a field (unstable)
        Restriction { path: One AnyPath }
        /// `extern "C"`
        Abi { name: Optional StringLiteral }

        /// `fn name<T>(a: A) -> R where T: B { … }`
        Function [
            is_const = CONST, is_async = ASYNC, is_gen = GEN, is_unsafe = UNSAFE, is_safe = SAFE, is_default = DEFAULT,
            is_final = FINAL,
        ] {
            attributes: Many Annotation, visibility: Optional Visibility, abi: Optional Abi, name: One Name,
            generics: Optional Generics, parameters: Many AnyParameter, return_type: Optional Type,
            where_clause: Optional WhereClause, body: Optional Block,
        }
        /// `a: A`. A closure's may lack the type. A function type's has at most a `name`, which binds nothing.
        Parameter { attributes: Many Annotation, name: Optional Name, pattern: Optional Pattern, ty: Optional Type }
        /// `self`, `&'a mut self`, `self: Box<Self>`
        SelfParameter [is_ref = REF, is_mut = MUT, is_pin = PIN] {
            attributes: Many Annotation, lifetime: Optional Lifetime, name: One NamePattern, ty: Optional Type,
        }
        /// `struct S { a: A }`, `struct S(A);`, `struct S;`
        Struct [is_tuple = TUPLE, is_unit = UNIT] {
            attributes: Many Annotation, visibility: Optional Visibility, name: One Name, generics: Optional Generics,
            where_clause: Optional WhereClause, fields: Many FieldDefinition,
        }
        /// `union U { a: A }`
        Union {
            attributes: Many Annotation, visibility: Optional Visibility, name: One Name, generics: Optional Generics,
            where_clause: Optional WhereClause, fields: Many FieldDefinition,
        }
        /// `pub a: A`, or `pub A` in a tuple struct.
        FieldDefinition [is_unsafe = UNSAFE] {
            attributes: Many Annotation, visibility: Optional Visibility, restriction: Optional Restriction,
            name: Optional Name, ty: One Type, value: Optional Expression,
        }
        /// `enum E { A, B(T) }`
        Enum {
            attributes: Many Annotation, visibility: Optional Visibility, name: One Name, generics: Optional Generics,
            where_clause: Optional WhereClause, variants: Many Variant,
        }
        /// `A = 1`, `B(T)`, `C { a: A }`
        Variant [is_tuple = TUPLE, is_unit = UNIT] {
            attributes: Many Annotation, visibility: Optional Visibility, name: One Name, fields: Many FieldDefinition,
            value: Optional Expression,
        }
        /// `trait T: Bound { … }`
        Trait [is_const = CONST, is_unsafe = UNSAFE, is_auto = AUTO] {
            attributes: Many Annotation, visibility: Optional Visibility, restriction: Optional Restriction,
            name: One Name, generics: Optional Generics, bounds: Many Bound, where_clause: Optional WhereClause,
            inner_attributes: Many Annotation, items: Many Item,
        }
        /// `trait T = A + B;` (unstable)
        TraitAlias [is_const = CONST] {
            attributes: Many Annotation, visibility: Optional Visibility, name: One Name, generics: Optional Generics,
            bounds: Many Bound, where_clause: Optional WhereClause,
        }
        /// `impl<T> Trait for Type { … }`
        Impl [is_const = CONST, is_unsafe = UNSAFE, is_default = DEFAULT, is_negative = NEGATIVE] {
            attributes: Many Annotation, visibility: Optional Visibility, generics: Optional Generics,
            trait_path: Optional Type, ty: One Type, where_clause: Optional WhereClause,
            inner_attributes: Many Annotation, items: Many Item,
        }
        /// `type T<A>: Bound = Type where A: B;`. A `where` before the `=` is `where_clause`, one after it `tail`.
        TypeAlias [is_default = DEFAULT, is_final = FINAL] {
            attributes: Many Annotation, visibility: Optional Visibility, name: One Name, generics: Optional Generics,
            bounds: Many Bound, where_clause: Optional WhereClause, ty: Optional Type, tail: Optional WhereClause,
        }
        /// `const NAME: T = value;`
        Const [is_default = DEFAULT, is_final = FINAL] {
            attributes: Many Annotation, visibility: Optional Visibility, name: One Name, generics: Optional Generics,
            ty: One Type, value: Optional Expression, where_clause: Optional WhereClause,
        }
        /// `static mut NAME: T = value;`
        Static [is_mut = MUT, is_unsafe = UNSAFE, is_safe = SAFE] {
            attributes: Many Annotation, visibility: Optional Visibility, name: One Name, ty: One Type,
            value: Optional Expression,
        }
        /// `mod name;`, `mod name { … }`
        Module [is_inline = INLINE, is_unsafe = UNSAFE] {
            attributes: Many Annotation, visibility: Optional Visibility, name: One Name,
            inner_attributes: Many Annotation, items: Many Item,
        }
        /// `extern crate name as alias;`
        ExternCrate { attributes: Many Annotation, visibility: Optional Visibility, name: One Name, alias: Optional Name }
        /// `unsafe extern "C" { … }`
        ExternBlock [is_unsafe = UNSAFE] {
            attributes: Many Annotation, visibility: Optional Visibility, abi: One Abi,
            inner_attributes: Many Annotation, items: Many Item,
        }
        /// `use a::{b, c::*};`
        Use { attributes: Many Annotation, visibility: Optional Visibility, value: One UseTree }
        /// `a::b as c`, `a::*`, `a::{b, c}`
        UseTree [is_global = GLOBAL, is_glob = GLOB, is_group = GROUP] {
            path: Optional AnyPath, alias: Optional Name, trees: Many UseTree,
        }
        /// `macro_rules! name { … }`
        MacroRules { attributes: Many Annotation, name: One Name, body: One TokenTree }
        /// `macro name(…) { … }` (unstable)
        MacroDefinition {
            attributes: Many Annotation, visibility: Optional Visibility, name: One Name,
            parameters: Optional TokenTree, body: One TokenTree,
        }
        /// `reuse path { self.0 }` (unstable)
        Delegation {
            attributes: Many Annotation, visibility: Optional Visibility, value: One UseTree, body: Optional Block,
        }
        /// `const { … }` in a module (unstable)
        ConstBlock { attributes: Many Annotation, visibility: Optional Visibility, body: One Block }

        /// `<'a, T: Bound, const N: usize>`, also after `for`.
        Generics { parameters: Many GenericParameter }
        /// `'a: 'b + 'c`
        LifetimeParameter { attributes: Many Annotation, name: One Lifetime, bounds: Many Lifetime }
        /// `T: Bound = Default`
        TypeParameter { attributes: Many Annotation, name: One Name, bounds: Many Bound, value: Optional Type }
        /// `const N: usize = 1`
        ConstParameter { attributes: Many Annotation, name: One Name, ty: One Type, value: Optional GenericArgument }
        /// `where T: Bound, 'a: 'b`
        WhereClause { predicates: Many Predicate }
        /// `for<'a> T: Bound`, `'a: 'b`
        Predicate {
            attributes: Many Annotation, binder: Optional Generics, left: One GenericArgument, bounds: Many Bound,
            right: Optional Type,
        }
        /// `Trait`, `?Sized`, `for<'a> Fn(&'a T)`
        TraitBound [
            is_maybe = MAYBE, is_negative = NEGATIVE, is_const = CONST, is_maybe_const = MAYBE_CONST, is_async = ASYNC,
            is_parenthesized = PARENTHESIZED,
        ] { binder: Optional Generics, path: One AnyPath }
        /// `use<'a, T>`
        UseBound { arguments: Many GenericArgument }

        /// `u8`, `T`, `Self`: a type that is a single name.
        TypeName {}
        /// `&'a mut T`
        ReferenceType [is_mut = MUT, is_pin = PIN] { lifetime: Optional Lifetime, ty: One Type }
        /// `*const T`, `*mut T`
        PointerType [is_mut = MUT] { ty: One Type }
        /// `[T]`
        SliceType { ty: One Type }
        /// `[T; N]`
        ArrayType { ty: One Type, length: One Expression }
        /// `()`, `(A, B)`
        TupleType { elements: Many Type }
        /// `(T)`
        ParenthesizedType { ty: One Type }
        /// `for<'a> unsafe extern "C" fn(A) -> R`
        FunctionType [is_unsafe = UNSAFE, is_safe = SAFE] {
            binder: Optional Generics, abi: Optional Abi, parameters: Many AnyParameter, return_type: Optional Type,
        }
        /// `!`
        NeverType {}
        /// `_`
        InferredType {}
        /// `impl A + B`
        ImplType { bounds: Many Bound }
        /// `dyn A + B`, or in old code `A + B`.
        DynType [is_dyn = DYN] { bounds: Many Bound }
        /// `...` as the last parameter, and `..` where the unstable syntax allows it for a type.
        VariadicType {}
        /// `unsafe<'a> &'a T` (unstable)
        UnsafeBinderType { binder: One Generics, ty: One Type }

        /// A name in a pattern. It binds, unless it names a constant or a unit variant. It is refutable in a pattern
        /// that may fail to match, an alternative if it follows a `|`, and an early arm if it alone is all before the
        /// `=>` of an arm that is not the last.
        NamePattern [is_refutable = REFUTABLE, is_alternative = ALTERNATIVE, is_early_arm = EARLY_ARM] {}
        /// `ref mut name @ pattern`: a name with more than the name.
        BindingPattern [is_ref = REF, is_mut = MUT, is_pin = PIN, is_rebindable = BINDING_MUT] {
            name: One NamePattern, pattern: Optional Pattern,
        }
        /// `_`
        WildcardPattern {}
        /// `..`
        RestPattern {}
        /// `!` (unstable)
        NeverPattern {}
        /// `1..=9`, `..MAX`
        RangePattern [is_inclusive = INCLUSIVE] { low: Optional Expression, high: Optional Expression }
        /// `&mut pattern`
        ReferencePattern [is_mut = MUT, is_pin = PIN] { pattern: One Pattern }
        /// `box pattern` (unstable, in older compilers)
        BoxPattern { pattern: One Pattern }
        /// `(a, b)`
        TuplePattern { elements: Many Pattern }
        /// `(a | b)`
        ParenthesizedPattern { pattern: One Pattern }
        /// `[first, ..]`
        SlicePattern { elements: Many Pattern }
        /// `Some(a)`
        TupleStructPattern { path: One AnyPath, elements: Many Pattern }
        /// `S { a, b: c, .. }`. It is open if it ends in `..`.
        StructPattern [is_open = OPEN] { path: One AnyPath, fields: Many FieldPattern }
        /// `b: c`. The shorthand `a` has no `name`.
        FieldPattern { attributes: Many Annotation, name: Optional Name, pattern: One Pattern }
        /// `a | b`
        OrPattern { alternatives: Many Pattern }
        /// `a if condition` inside another pattern (unstable)
        GuardPattern { pattern: One Pattern, guard: One Expression }

        /// `let pattern: T = value else { … };`
        Let [is_super = SUPER] {
            attributes: Many Annotation, pattern: One Pattern, ty: Optional Type, value: Optional Expression,
            else_branch: Optional Block,
        }
        /// `expression;`. It is terminated if it has the semicolon.
        ExpressionStatement [is_terminated = TERMINATED] { attributes: Many Annotation, expression: One Expression }

        /// `x`, `self`: a value that is a single name. It is assigned before `=`, and updated before `+=`.
        Identifier [is_assigned = ASSIGNED, is_updated = UPDATED] {}
        /// `1`, `0xFFu8`
        IntegerLiteral {}
        /// `1.5e3`
        FloatLiteral {}
        /// `"text"`, `r#"text"#`
        StringLiteral {}
        /// `b"bytes"`, `br"bytes"`
        ByteStringLiteral {}
        /// `c"text"`, `cr"text"`
        CStringLiteral {}
        /// `'a'`
        CharLiteral {}
        /// `b'a'`
        ByteLiteral {}
        /// `true`, `false`
        BoolLiteral {}
        /// `-a`, `!a`, `*a`
        Unary (operator) { operand: One Expression }
        /// `&mut a`, `&raw const a`
        Borrow [is_mut = MUT, is_raw = RAW, is_pin = PIN] { operand: One Expression }
        /// `a + b`
        Binary (operator) { left: One Expression, right: One Expression }
        /// `a = b`, `a += b`
        Assignment (operator) { left: One Expression, right: One Expression }
        /// `a as T`
        Cast { operand: One Expression, ty: One Type }
        /// `a..b`, `..=b`
        Range [is_inclusive = INCLUSIVE] { low: Optional Expression, high: Optional Expression }
        /// `f(a, b)`
        Call { callee: One Expression, arguments: Many Expression }
        /// `a.f::<T>(b)`
        MethodCall {
            receiver: One Expression, name: One Name, generic_arguments: Many GenericArgument, arguments: Many Expression,
        }
        /// `a.b`, `a.0`
        FieldAccess { receiver: One Expression, name: One Name }
        /// `a[i]`
        Index { receiver: One Expression, index: One Expression }
        /// `a?`
        Try { receiver: One Expression }
        /// `a.await`
        Await { receiver: One Expression }
        /// `a.use` (unstable)
        PostfixUse { receiver: One Expression }
        /// `move(a)` in a closure (unstable)
        Move { expression: One Expression }
        /// `()`, `(a, b)`
        Tuple { elements: Many Expression }
        /// `(a)`
        Parenthesized { expression: One Expression }
        /// `[a, b]`
        Array { elements: Many Expression }
        /// `[a; n]`
        ArrayRepeat { value: One Expression, length: One Expression }
        /// `S { a, b: c, ..base }`. It is open if it has the `..`.
        StructLiteral [is_open = OPEN] { path: One AnyPath, fields: Many FieldValue, base: Optional Expression }
        /// `b: c`. The shorthand `a` has no `name`.
        FieldValue { attributes: Many Annotation, name: Optional Name, value: One Expression }
        /// `{ statements; tail }`, with any label or keyword before it.
        Block [
            is_unsafe = UNSAFE, is_const = CONST, is_async = ASYNC, is_gen = GEN, is_try = TRY, is_move = MOVE,
            is_use = USE,
        ] {
            label: Optional Lifetime, ty: Optional Type, inner_attributes: Many Annotation, statements: Many Statement,
            tail: Optional Expression,
        }
        /// `if condition { … } else { … }`
        If { condition: One Expression, then_branch: One Block, else_branch: Optional Expression }
        /// `let pattern = scrutinee` in a condition.
        LetCondition { pattern: One Pattern, scrutinee: One Expression }
        /// `match scrutinee { … }`
        Match [is_postfix = POSTFIX] { scrutinee: One Expression, inner_attributes: Many Annotation, arms: Many Arm }
        /// `pattern if guard => body`. In `matches!` it has no body.
        MatchArm { attributes: Many Annotation, pattern: One Pattern, guard: Optional Expression, body: Optional Expression }
        /// `'label: loop { … }`
        Loop { label: Optional Lifetime, body: One Block }
        /// `while condition { … }`
        While { label: Optional Lifetime, condition: One Expression, body: One Block }
        /// `for pattern in iterable { … }`
        For [is_await = ASYNC] { label: Optional Lifetime, pattern: One Pattern, iterable: One Expression, body: One Block }
        /// `move |a: A| -> R { … }`
        Closure [is_move = MOVE, is_use = USE, is_async = ASYNC, is_gen = GEN, is_const = CONST, is_static = STATIC] {
            binder: Optional Generics, parameters: Many Parameter, return_type: Optional Type, body: One Expression,
        }
        /// `return value`
        Return { value: Optional Expression }
        /// `break 'label value`
        Break { label: Optional Lifetime, value: Optional Expression }
        /// `continue 'label`
        Continue { label: Optional Lifetime }
        /// `yield value`, `value.yield` (unstable)
        Yield [is_postfix = POSTFIX] { value: Optional Expression }
        /// `become f()` (unstable)
        Become { value: One Expression }
        /// `do yeet value` (unstable)
        Yeet { value: Optional Expression }
        /// `_` on the left of an assignment.
        Underscore {}
        /// `#[attribute] expression`
        Attributed { attributes: Many Annotation, expression: One Expression }
        /// `builtin # name(…)` (unstable)
        Builtin { name: One Name, tokens: One TokenTree }

        /// `path!(…)`. A standard macro has parsed `arguments`, and any other has `tokens`. `vec![a; n]` is a repeat.
        MacroCall [is_repeat = REPEAT] {
            attributes: Many Annotation, path: One AnyPath, arguments: Many MacroArgument, tokens: Optional MacroInput,
        }
        /// `"{name:width$}"` as the template of a formatting macro, or a string with such names in an unknown one.
        FormatString { captures: Many Capture }
        /// `name = value` in a formatting macro.
        NamedArgument { name: One Name, value: One Expression }
        /// The tokens of an unknown macro, where they read as items, statements or expressions. What the macro makes
        /// of them is not known, so all references in them are `maybe`.
        MacroCode { statements: Many MacroStatement }
        /// Tokens in delimiters. Its names, literals and inner groups are nodes; keywords and punctuation are not.
        TokenTree { tokens: Many MacroToken }
        /// A name among a macro's tokens, which may be a use of a local.
        MacroName {}
    }
}
