//! Every kind of JavaScript, JSX and TypeScript node, with its fields and flags. Names follow ESTree's.

pub(crate) use flag::*;

/// The bits of a node's flags. Flags that no kind has together share a bit.
mod flag {
    pub const MODULE: u8 = 1;
    pub const COMMONJS: u8 = 2;
    pub const TYPESCRIPT: u8 = 4;

    pub const ASSIGNED: u8 = 1;
    pub const UPDATED: u8 = 2;
    pub const IN_TYPE: u8 = 4;
    pub const EXPORTED: u8 = 8;
    pub const AMBIENT: u8 = 16;

    pub const ASYNC: u8 = 1;
    pub const GENERATOR: u8 = 2;
    pub const ANNEX_B: u8 = 4;
    pub const LENIENT: u8 = 8;
    pub const DECLARE: u8 = 128;
    pub const ABSTRACT: u8 = 1;

    pub const LET: u8 = 1;
    pub const CONST: u8 = 2;
    pub const USING: u8 = 4;
    pub const AWAIT: u8 = 8;

    pub const COMPUTED: u8 = 1;
    pub const OPTIONAL: u8 = 2;
    pub const STATIC: u8 = 4;
    pub const GETTER: u8 = 8;
    pub const SETTER: u8 = 16;
    pub const METHOD: u8 = 32;
    pub const CONSTRUCTOR: u8 = 32;
    pub const ACCESSOR: u8 = 32;
    pub const DEFINITE: u8 = 64;

    pub const DIRECTIVE: u8 = 1;
    pub const CATCH: u8 = 1;
    pub const DELEGATE: u8 = 1;
    pub const TYPE_ONLY: u8 = 1;
    pub const DEFER: u8 = 2;
    pub const SOURCE: u8 = 4;
    pub const SELF_CLOSING: u8 = 1;
    pub const TRAILING_COMMA: u8 = 1;
    pub const ASSERTS: u8 = 1;
    pub const GLOBAL: u8 = 1;
    pub const MODULE_KEYWORD: u8 = 2;
}

plaice_syntax::grammar! {
    /// JavaScript with JSX and TypeScript, as the type parameter of trees and analyses.
    language JavaScript = "javascript";

    fields {
        Alternate, Argument, Arguments, Attributes, Block, Body, Callee, Cases, CheckType, Children, ClosingElement,
        Consequent, Constraint, Declaration, Declarations, Decorators, Discriminant, Elements, Exported, Expression,
        Expressions, Extends, ExtendsType, FalseType, Finalizer, Handler, Id, Implements, Imported, IndexType, Init, Key,
        Label, Left, Local, Members, Meta, Modifiers, Name, NameType, Namespace, Object, ObjectType, OpeningElement,
        OptionalModifier, Options, Param, Params, Parts, Pattern, Properties, Property, Qualifier, Quasi, ReturnType,
        Right, Source, Specifiers, Statements, SuperClass, Tag, Test, TrueType, Ty, TypeAnnotation, TypeArguments,
        TypeParameters, Types, Update, Value,
    }

    operators {
        Add = "+", Subtract = "-", Multiply = "*", Divide = "/", Remainder = "%", Power = "**", BitAnd = "&", BitOr = "|",
        BitXor = "^", ShiftLeft = "<<", ShiftRight = ">>", ShiftRightUnsigned = ">>>", And = "&&", Or = "||",
        Coalesce = "??", Equal = "==", NotEqual = "!=", StrictEqual = "===", StrictNotEqual = "!==", Less = "<",
        LessOrEqual = "<=", Greater = ">", GreaterOrEqual = ">=", In = "in", Instanceof = "instanceof", Assign = "=",
        AddAssign = "+=", SubtractAssign = "-=", MultiplyAssign = "*=", DivideAssign = "/=", RemainderAssign = "%=",
        PowerAssign = "**=", BitAndAssign = "&=", BitOrAssign = "|=", BitXorAssign = "^=", ShiftLeftAssign = "<<=",
        ShiftRightAssign = ">>=", ShiftRightUnsignedAssign = ">>>=", AndAssign = "&&=", OrAssign = "||=",
        CoalesceAssign = "??=", Plus = "+", Negate = "-", Not = "!", BitNot = "~", Typeof = "typeof", Void = "void",
        Delete = "delete", Increment = "++", Decrement = "--", Keyof = "keyof", Unique = "unique", Readonly = "readonly",
    }

    groups {
        /// A statement or a declaration.
        Statement = ExpressionStatement | BlockStatement | EmptyStatement | DebuggerStatement | WithStatement
            | ReturnStatement | LabeledStatement | BreakStatement | ContinueStatement | IfStatement | SwitchStatement
            | ThrowStatement | TryStatement | WhileStatement | DoWhileStatement | ForStatement | ForInStatement
            | ForOfStatement | VariableDeclaration | FunctionDeclaration | ClassDeclaration | ImportDeclaration
            | ExportNamedDeclaration | ExportDefaultDeclaration | ExportAllDeclaration | InterfaceDeclaration
            | TypeAliasDeclaration | EnumDeclaration | ModuleDeclaration | ImportEqualsDeclaration | ExportAssignment
            | NamespaceExportDeclaration | Error;
        /// A literal that is one token.
        Literal = NumberLiteral | BigIntLiteral | StringLiteral | BooleanLiteral | NullLiteral | RegExpLiteral;
        /// An expression.
        Expression = Identifier | PrivateName | Literal | TemplateLiteral | ThisExpression | Super | ArrayExpression
            | ObjectExpression | FunctionExpression | ArrowFunctionExpression | ClassExpression | ParenthesizedExpression
            | UnaryExpression | PrefixUpdate | PostfixUpdate | BinaryExpression | LogicalExpression | AssignmentExpression
            | ConditionalExpression | SequenceExpression | MemberExpression | CallExpression | NewExpression
            | ChainExpression | TaggedTemplateExpression | YieldExpression | AwaitExpression | ImportExpression
            | MetaProperty | JsxElement | JsxFragment | AsExpression | SatisfiesExpression | TypeAssertion
            | NonNullExpression | InstantiationExpression | Error;
        /// What declares names, or is assigned to. The target of an assignment can be an expression, such as `a.b`.
        Pattern = BindingIdentifier | ObjectPattern | ArrayPattern | AssignmentPattern | RestElement | TypedPattern
            | Parameter | Name | Expression;
        /// An element of an array or an array pattern, or an argument.
        Element = Pattern | SpreadElement | Elision;
        /// What stands in an object or an object pattern.
        ObjectMember = Property | SpreadElement | RestElement;
        /// The name of a member, or the expression that computes it.
        PropertyKey = Name | Expression;
        /// The start of a `for`.
        ForHead = VariableDeclaration | Pattern;
        /// What follows a `=>`.
        ArrowBody = FunctionBody | Expression;
        /// What `export default` exports.
        DefaultExport = Statement | Expression;
        /// What stands in a class.
        ClassMember = MethodDefinition | PropertyDefinition | StaticBlock | IndexSignature | Error;
        /// What an `import` declares.
        AnyImportSpecifier = ImportSpecifier | ImportDefaultSpecifier | ImportNamespaceSpecifier;
        /// A name in an import or an export, or of an enum's member or a module.
        ModuleName = Name | Identifier | BindingIdentifier | TypeIdentifier | StringLiteral | QualifiedName | TemplateLiteral;
        /// What stands before the `.` of a qualified name.
        QualifiedLeft = ModuleName | ThisExpression;
        /// A piece of a template.
        TemplatePart = TemplateElement | Expression | Type;
        /// The name of a JSX element or attribute.
        AnyJsxName = JsxName | JsxIdentifier | JsxMemberExpression | JsxNamespacedName;
        /// What follows the name in an opening tag.
        AnyJsxAttribute = JsxAttribute | JsxSpreadAttribute;
        /// What stands between tags, or is the value of an attribute.
        JsxChild = JsxText | JsxString | JsxExpressionContainer | JsxSpreadChild | JsxElement | JsxFragment | Error;
        /// A type.
        Type = KeywordType | ThisType | LiteralType | TemplateLiteralType | TypeReference | ArrayType | IndexedAccessType
            | TupleType | NamedTupleMember | OptionalType | RestType | UnionType | IntersectionType | ConditionalType
            | InferType | ParenthesizedType | FunctionType | ConstructorType | TypeLiteral | MappedType | TypeOperator
            | TypeQuery | ImportType | TypePredicate | Error;
        /// `A` or `A.B.C` in a type, or what else `typeof` and `import x =` can name.
        EntityName = TypeIdentifier | Identifier | Name | ThisExpression | ThisType | QualifiedName | ImportType
            | ExternalModuleReference;
        /// What stands in an interface or an object type.
        Signature = PropertySignature | MethodSignature | CallSignature | ConstructSignature | IndexSignature | Error;
    }

    nodes {
        /// What could not be parsed. It is empty where something is missing, and spans what was skipped otherwise.
        Error { decorators: Many Decorator }
        /// A whole file.
        Program [is_module = MODULE, is_commonjs = COMMONJS, is_typescript = TYPESCRIPT] { statements: Many Statement }

        /// A use of a value's name. It is assigned before `=` and updated before `+=` or `++`, and both where nothing
        /// uses the updated value. It is in a type after `typeof`, and exported in `export { a }` and its like.
        Identifier [is_assigned = ASSIGNED, is_updated = UPDATED, is_in_type = IN_TYPE, is_exported = EXPORTED] {}
        /// A name that is declared here. It is ambient under `declare` and in a declaration file.
        BindingIdentifier [is_exported = EXPORTED, is_ambient = AMBIENT] {}
        /// A name that is no variable's: a property's, a label, `this` as a parameter.
        Name {}
        /// `#a`
        PrivateName {}
        /// `1`, `0xFF`, `1e3`
        NumberLiteral {}
        /// `1n`
        BigIntLiteral {}
        /// `"text"`, `'text'`
        StringLiteral {}
        /// `true`, `false`
        BooleanLiteral {}
        /// `null`
        NullLiteral {}
        /// `/a+/g`
        RegExpLiteral {}
        /// `` `a${b}c` ``. Text and expressions take turns in its parts, and text is first and last.
        TemplateLiteral { parts: Many TemplatePart }
        /// The text of a template, without the backticks, `${` and `}` around it.
        TemplateElement {}
        /// `this`
        ThisExpression {}
        /// `super`
        Super {}
        /// `[a, , ...b]`
        ArrayExpression [is_trailing_comma = TRAILING_COMMA] { elements: Many Element }
        /// The hole in `[a, , b]`. It spans its comma.
        Elision {}
        /// `{ a, b: c, ...d }`
        ObjectExpression [is_trailing_comma = TRAILING_COMMA] { properties: Many ObjectMember }
        /// `a: b`, `a() {}`, `get a() {}`. The shorthands `a` and `a = 1` have a `value` and no `key`.
        Property [is_computed = COMPUTED, is_getter = GETTER, is_setter = SETTER, is_method = METHOD] {
            key: Optional PropertyKey, value: One Pattern,
        }
        /// `...a`
        SpreadElement { argument: One Pattern }
        /// `function a(b) {}`, or a method from its `<` or `(` on, which in TypeScript may have no body. It is lenient
        /// if a script allows its parameters to repeat a name.
        FunctionExpression [is_async = ASYNC, is_generator = GENERATOR, is_lenient = LENIENT] {
            id: Optional BindingIdentifier, type_parameters: Optional TypeParameters, params: Many Pattern,
            return_type: Optional TypeAnnotation, body: Optional FunctionBody,
        }
        /// `(a) => b`
        ArrowFunctionExpression [is_async = ASYNC] {
            type_parameters: Optional TypeParameters, params: Many Element, return_type: Optional TypeAnnotation,
            body: One ArrowBody,
        }
        /// The braces of a function.
        FunctionBody { statements: Many Statement }
        /// `class A extends B {}` as a value.
        ClassExpression {
            decorators: Many Decorator, id: Optional BindingIdentifier, type_parameters: Optional TypeParameters,
            super_class: Optional Expression, type_arguments: Optional TypeArguments, implements: Many TypeReference,
            body: One ClassBody,
        }
        /// `(a)`
        ParenthesizedExpression { expression: One Element }
        /// `-a`, `typeof a`
        UnaryExpression (operator) { argument: One Expression }
        /// `++a`
        PrefixUpdate (operator) { argument: One Expression }
        /// `a++`
        PostfixUpdate (operator) { argument: One Expression }
        /// `a + b`
        BinaryExpression (operator) { left: One Expression, right: One Expression }
        /// `a && b`, `a || b`, `a ?? b`
        LogicalExpression (operator) { left: One Expression, right: One Expression }
        /// `a = b`, `[a] = b`, `a += b`
        AssignmentExpression (operator) { left: One Pattern, right: One Expression }
        /// `a ? b : c`
        ConditionalExpression { test: One Expression, consequent: One Expression, alternate: One Expression }
        /// `a, b`
        SequenceExpression { expressions: Many Element }
        /// `a.b`, `a[b]`, `a?.b`
        MemberExpression [is_computed = COMPUTED, is_optional = OPTIONAL] { object: One Expression, property: One PropertyKey }
        /// `a(b)`, `a?.(b)`
        CallExpression [is_optional = OPTIONAL] {
            callee: One Expression, type_arguments: Optional TypeArguments, arguments: Many Element,
        }
        /// `new A(b)`
        NewExpression { callee: One Expression, type_arguments: Optional TypeArguments, arguments: Many Element }
        /// A whole chain of members and calls that has a `?.`.
        ChainExpression { expression: One Expression }
        /// `` tag`text` ``
        TaggedTemplateExpression { tag: One Expression, type_arguments: Optional TypeArguments, quasi: One TemplateLiteral }
        /// `yield a`, `yield* a`
        YieldExpression [is_delegate = DELEGATE] { argument: Optional Expression }
        /// `await a`
        AwaitExpression { argument: One Expression }
        /// `import("a", options)`, `import.defer("a")`, `import.source("a")`
        ImportExpression [is_defer = DEFER, is_source = SOURCE] { source: One Expression, options: Optional Expression }
        /// `new.target`, `import.meta`
        MetaProperty { meta: One Name, property: One Name }

        /// `{ a, b: c = 1, ...d }`
        ObjectPattern [is_trailing_comma = TRAILING_COMMA] { properties: Many ObjectMember }
        /// `[a, , ...b]`
        ArrayPattern [is_trailing_comma = TRAILING_COMMA] { elements: Many Element }
        /// `a = 1` in a pattern or among parameters. Its operator is always `=`.
        AssignmentPattern (operator) { left: One Pattern, right: One Expression }
        /// `...a`
        RestElement { argument: One Pattern }

        /// `a;`. It is a directive if it is a string at the start of a file or function.
        ExpressionStatement [is_directive = DIRECTIVE] { expression: One Expression }
        /// `{ … }`
        BlockStatement [is_catch_body = CATCH] { statements: Many Statement }
        /// `;`
        EmptyStatement {}
        /// `debugger;`
        DebuggerStatement {}
        /// `with (a) b`
        WithStatement { object: One Expression, body: One Statement }
        /// `return a;`
        ReturnStatement { argument: Optional Expression }
        /// `a: b`
        LabeledStatement { label: One Name, body: One Statement }
        /// `break a;`
        BreakStatement { label: Optional Name }
        /// `continue a;`
        ContinueStatement { label: Optional Name }
        /// `if (a) b; else c;`
        IfStatement { test: One Expression, consequent: One Statement, alternate: Optional Statement }
        /// `switch (a) { … }`
        SwitchStatement { discriminant: One Expression, cases: Many SwitchCase }
        /// `case a: b`, `default: b`
        SwitchCase { test: Optional Expression, statements: Many Statement }
        /// `throw a;`
        ThrowStatement { argument: One Expression }
        /// `try {} catch {} finally {}`
        TryStatement { block: One BlockStatement, handler: Optional CatchClause, finalizer: Optional BlockStatement }
        /// `catch (a) {}`
        CatchClause { param: Optional Pattern, body: One BlockStatement }
        /// `while (a) b`
        WhileStatement { test: One Expression, body: One Statement }
        /// `do a; while (b)`
        DoWhileStatement { body: One Statement, test: One Expression }
        /// `for (a; b; c) d`
        ForStatement { init: Optional ForHead, test: Optional Expression, update: Optional Expression, body: One Statement }
        /// `for (a in b) c`
        ForInStatement { left: One ForHead, right: One Expression, body: One Statement }
        /// `for await (a of b) c`
        ForOfStatement [is_await = AWAIT] { left: One ForHead, right: One Expression, body: One Statement }
        /// `let a = 1, b;`. With none of the first three flags it is a `var`.
        VariableDeclaration [is_let = LET, is_const = CONST, is_using = USING, is_await = AWAIT, is_declare = DECLARE] {
            declarations: Many VariableDeclarator,
        }
        /// `a = 1`
        VariableDeclarator { id: One Pattern, init: Optional Expression }
        /// `function a(b) {}`. An overload has no body. It is of Annex B if it is a plain function that a script would have
        /// in sloppy code.
        FunctionDeclaration [
            is_async = ASYNC, is_generator = GENERATOR, is_annex_b = ANNEX_B, is_lenient = LENIENT, is_declare = DECLARE,
        ] {
            id: Optional BindingIdentifier, type_parameters: Optional TypeParameters, params: Many Pattern,
            return_type: Optional TypeAnnotation, body: Optional FunctionBody,
        }
        /// `class A<T> extends B<T> implements C {}`
        ClassDeclaration [is_abstract = ABSTRACT, is_declare = DECLARE] {
            decorators: Many Decorator, id: Optional BindingIdentifier, type_parameters: Optional TypeParameters,
            super_class: Optional Expression, type_arguments: Optional TypeArguments, implements: Many TypeReference,
            body: One ClassBody,
        }
        /// The braces of a class.
        ClassBody { members: Many ClassMember }
        /// `static a() {}`, `get a() {}`, `constructor() {}`
        MethodDefinition [
            is_computed = COMPUTED, is_optional = OPTIONAL, is_static = STATIC, is_getter = GETTER, is_setter = SETTER,
            is_constructor = CONSTRUCTOR,
        ] { decorators: Many Decorator, modifiers: Many Modifier, key: One PropertyKey, value: One FunctionExpression }
        /// `static a: T = 1;`, `accessor a;`
        PropertyDefinition [
            is_computed = COMPUTED, is_optional = OPTIONAL, is_static = STATIC, is_accessor = ACCESSOR, is_definite = DEFINITE,
        ] {
            decorators: Many Decorator, modifiers: Many Modifier, key: One PropertyKey,
            type_annotation: Optional TypeAnnotation, value: Optional Expression,
        }
        /// `static { … }`
        StaticBlock { decorators: Many Decorator, modifiers: Many Modifier, statements: Many Statement }
        /// `@a.b(c)`
        Decorator { expression: One Expression }

        /// `import a, { b } from "c" with { d: "e" };`
        ImportDeclaration [is_type_only = TYPE_ONLY, is_defer = DEFER, is_source = SOURCE] {
            specifiers: Many AnyImportSpecifier, source: One StringLiteral, attributes: Many ImportAttribute,
        }
        /// `a as b`. The shorthand `a` has no `imported`.
        ImportSpecifier [is_type_only = TYPE_ONLY] { imported: Optional ModuleName, local: One BindingIdentifier }
        /// `a` in `import a from "b"`.
        ImportDefaultSpecifier { local: One BindingIdentifier }
        /// `* as a`
        ImportNamespaceSpecifier { local: One BindingIdentifier }
        /// `type: "json"`
        ImportAttribute { key: One PropertyKey, value: One StringLiteral }
        /// `export let a;`, `export { a } from "b";`. Decorators before the `export` are its own children.
        ExportNamedDeclaration [is_type_only = TYPE_ONLY] {
            decorators: Many Decorator, declaration: Optional Statement, specifiers: Many ExportSpecifier,
            source: Optional StringLiteral, attributes: Many ImportAttribute,
        }
        /// `a as b`. The shorthand `a` has no `exported`.
        ExportSpecifier [is_type_only = TYPE_ONLY] { local: One ModuleName, exported: Optional ModuleName }
        /// `export default a;`. Decorators before the `export` are its own children.
        ExportDefaultDeclaration { decorators: Many Decorator, declaration: One DefaultExport }
        /// `export * as a from "b";`
        ExportAllDeclaration [is_type_only = TYPE_ONLY] {
            decorators: Many Decorator, exported: Optional ModuleName, source: One StringLiteral,
            attributes: Many ImportAttribute,
        }

        /// `<a>b</a>`, `<a />`
        JsxElement { opening_element: One JsxOpeningElement, children: Many JsxChild, closing_element: Optional JsxClosingElement }
        /// `<>a</>`. Its tags have no names.
        JsxFragment { opening_element: One JsxOpeningElement, children: Many JsxChild, closing_element: Optional JsxClosingElement }
        /// `<a b="c">`
        JsxOpeningElement [is_self_closing = SELF_CLOSING] {
            name: Optional AnyJsxName, type_arguments: Optional TypeArguments, attributes: Many AnyJsxAttribute,
        }
        /// `</a>`
        JsxClosingElement { name: Optional AnyJsxName }
        /// A name in JSX that is no variable's: `div`, an attribute's, `b` in `a.b`.
        JsxName {}
        /// A use of a variable in a tag: `A` in `<A>`, `a` in `<a.b>`.
        JsxIdentifier {}
        /// `a.b` in a tag.
        JsxMemberExpression { object: One AnyJsxName, property: One JsxName }
        /// `a:b`
        JsxNamespacedName { namespace: One JsxName, name: One JsxName }
        /// `a="b"`
        JsxAttribute { name: One AnyJsxName, value: Optional JsxChild }
        /// `{...a}` in a tag.
        JsxSpreadAttribute { argument: One Expression }
        /// `{a}`, `{}`
        JsxExpressionContainer { expression: Optional Expression }
        /// `{...a}` between tags.
        JsxSpreadChild { expression: One Expression }
        /// Text between tags.
        JsxText {}
        /// `"a"` as an attribute's value. It has entities, and no escapes.
        JsxString {}

        /// `a as T`
        AsExpression { expression: One Expression, ty: One Type }
        /// `a satisfies T`
        SatisfiesExpression { expression: One Expression, ty: One Type }
        /// `<T>a`
        TypeAssertion { ty: One Type, expression: One Expression }
        /// `a!`
        NonNullExpression { expression: One Expression }
        /// `a<T>` with no call.
        InstantiationExpression { expression: One Expression, type_arguments: One TypeArguments }
        /// `a?: T`, `a!: T`, `{ a }: T`, `...a: T`: a pattern with what TypeScript adds to it.
        TypedPattern [is_optional = OPTIONAL, is_definite = DEFINITE] { pattern: One Element, type_annotation: Optional TypeAnnotation }
        /// `@a private b = 1`: a parameter that has decorators or modifiers.
        Parameter { decorators: Many Decorator, modifiers: Many Modifier, pattern: One Pattern }
        /// `public`, `private`, `protected`, `readonly`, `override`, `declare`, `abstract`, `const`, `in` or `out`. In a
        /// mapped type also `+readonly`, `-readonly`, `?`, `+?` or `-?`.
        Modifier {}
        /// `: T`, or `=> T` in a function type.
        TypeAnnotation { ty: One Type }
        /// `<A, B extends C>`
        TypeParameters { params: Many TypeParameter }
        /// `const A extends B = C`
        TypeParameter { modifiers: Many Modifier, name: One BindingIdentifier, constraint: Optional Type, value: Optional Type }
        /// `<A, B>`
        TypeArguments { params: Many Type }

        /// `interface A<T> extends B { … }`
        InterfaceDeclaration [is_declare = DECLARE] {
            id: One BindingIdentifier, type_parameters: Optional TypeParameters, extends: Many TypeReference,
            body: One TypeLiteral,
        }
        /// `type A<T> = B;`
        TypeAliasDeclaration [is_declare = DECLARE] { id: One BindingIdentifier, type_parameters: Optional TypeParameters, ty: One Type }
        /// `const enum A { … }`
        EnumDeclaration [is_const = CONST, is_declare = DECLARE] { id: One BindingIdentifier, body: One EnumBody }
        /// The braces of an enum.
        EnumBody { members: Many EnumMember }
        /// `A = 1`
        EnumMember [is_computed = COMPUTED] { id: One ModuleName, init: Optional Expression }
        /// `namespace A.B { … }`, `declare module "a";`, `declare global { … }`
        ModuleDeclaration [is_global = GLOBAL, is_module_keyword = MODULE_KEYWORD, is_declare = DECLARE] {
            id: One ModuleName, body: Optional ModuleBlock,
        }
        /// The braces of a namespace or module.
        ModuleBlock { statements: Many Statement }
        /// `import a = b.c;`, `import a = require("b");`
        ImportEqualsDeclaration [is_type_only = TYPE_ONLY] { id: One BindingIdentifier, value: One EntityName }
        /// `require("a")` in such a declaration.
        ExternalModuleReference { expression: One StringLiteral }
        /// `export = a;`
        ExportAssignment { decorators: Many Decorator, expression: One Expression }
        /// `export as namespace A;`
        NamespaceExportDeclaration { decorators: Many Decorator, id: One Name }

        /// A use of a type's or a namespace's name.
        TypeIdentifier {}
        /// `A.B`
        QualifiedName { left: One QualifiedLeft, right: One PropertyKey }
        /// `string`, `null`, `void`, `intrinsic` and their like.
        KeywordType {}
        /// `this`
        ThisType {}
        /// `1`, `-1`, `"a"`, `true`, or a template with no `${`.
        LiteralType { value: One Expression }
        /// `` `a${T}` ``
        TemplateLiteralType { parts: Many TemplatePart }
        /// `A.B<C>`, also after `implements` and an interface's `extends`. In `as const` its name is a `Name`.
        TypeReference { name: One EntityName, type_arguments: Optional TypeArguments }
        /// `T[]`
        ArrayType { ty: One Type }
        /// `T[K]`
        IndexedAccessType { object_type: One Type, index_type: One Type }
        /// `[A, B?, ...C]`
        TupleType { elements: Many Type }
        /// `a?: T` in a tuple.
        NamedTupleMember [is_optional = OPTIONAL] { label: One Name, ty: One Type }
        /// `T?` in a tuple.
        OptionalType { ty: One Type }
        /// `...T` or `...a: T` in a tuple.
        RestType { ty: One Type }
        /// `A | B`. With a leading `|` it is a union even of one type.
        UnionType { types: Many Type }
        /// `A & B`. With a leading `&` it is an intersection even of one type.
        IntersectionType { types: Many Type }
        /// `A extends B ? C : D`
        ConditionalType { check_type: One Type, extends_type: One Type, true_type: One Type, false_type: One Type }
        /// `infer A extends B`
        InferType { param: One TypeParameter }
        /// `(T)`
        ParenthesizedType { ty: One Type }
        /// `<T>(a: A) => B`
        FunctionType { type_parameters: Optional TypeParameters, params: Many Pattern, return_type: One TypeAnnotation }
        /// `abstract new (a: A) => B`
        ConstructorType [is_abstract = ABSTRACT] {
            type_parameters: Optional TypeParameters, params: Many Pattern, return_type: One TypeAnnotation,
        }
        /// `{ a: A }`, also as the body of an interface.
        TypeLiteral { members: Many Signature }
        /// `{ readonly [K in A as B]?: C }`
        MappedType {
            modifiers: Optional Modifier, key: One BindingIdentifier, constraint: One Type, name_type: Optional Type,
            optional_modifier: Optional Modifier, ty: Optional Type,
        }
        /// `keyof T`, `unique symbol`, `readonly T[]`
        TypeOperator (operator) { ty: One Type }
        /// `typeof a.b<T>`
        TypeQuery { name: One EntityName, type_arguments: Optional TypeArguments }
        /// `import("a", options).B<T>`
        ImportType {
            argument: One Type, options: Optional Expression, qualifier: Optional EntityName,
            type_arguments: Optional TypeArguments,
        }
        /// `a is T`, `asserts a`, `asserts this is T`
        TypePredicate [is_asserts = ASSERTS] { name: One EntityName, ty: Optional Type }
        /// `readonly a?: T;`. Like all signatures, it spans its `;` or `,`.
        PropertySignature [is_computed = COMPUTED, is_optional = OPTIONAL] {
            modifiers: Many Modifier, key: One PropertyKey, type_annotation: Optional TypeAnnotation,
        }
        /// `a?<T>(b: B): C;`, `get a(): A;`
        MethodSignature [is_computed = COMPUTED, is_optional = OPTIONAL, is_getter = GETTER, is_setter = SETTER] {
            modifiers: Many Modifier, key: One PropertyKey, type_parameters: Optional TypeParameters, params: Many Pattern,
            return_type: Optional TypeAnnotation,
        }
        /// `(a: A): B;`
        CallSignature { type_parameters: Optional TypeParameters, params: Many Pattern, return_type: Optional TypeAnnotation }
        /// `new (a: A): B;`
        ConstructSignature { type_parameters: Optional TypeParameters, params: Many Pattern, return_type: Optional TypeAnnotation }
        /// `[key: string]: T;`
        IndexSignature [is_static = STATIC] {
            decorators: Many Decorator, modifiers: Many Modifier, params: Many TypedPattern,
            type_annotation: Optional TypeAnnotation,
        }
    }
}
