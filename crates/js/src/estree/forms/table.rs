//! Every form. Its slots are in source order, and the kinds in parentheses take it unless the writer picks another.

use super::traits::*;
use super::{Property, Role, choice, constant, flag, has, list, maybe, node};
use crate::Field::*;
use crate::Kind;
use crate::grammar::{
    ABSTRACT, ASSERTS, ASYNC, AWAIT, COMPUTED, CONST, CONSTRUCTOR, DECLARE, DEFER, DEFINITE, DELEGATE, GENERATOR,
    GETTER, GLOBAL, LET, METHOD, MODULE, MODULE_KEYWORD, OPTIONAL, SELF_CLOSING, SETTER, SOURCE, STATIC, TYPE_ONLY,
    USING,
};

macro_rules! forms {
    ($($form:ident $(as $name:ident)? $(($($kind:ident),+))? $(..$shared:ident)* [$($property:expr),* $(,)?];)*) => {
        /// A type of ESTree node.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(in crate::estree) enum Form { $($form),* }

        impl Form {
            pub const ALL: &[Self] = &[$(Self::$form),*];

            /// The usual form of a kind.
            #[inline(always)]
            pub fn of(kind: Kind) -> Self {
                // As a `match`, it would become one more jump for each node.
                static FORMS: [Form; Kind::ALL.len()] = {
                    let (mut forms, mut index) = ([Form::Program; _], 0);
                    while index < Kind::ALL.len() {
                        forms[index] = match Kind::ALL[index] { $($($(Kind::$kind)|+ => Form::$form,)?)* };
                        index += 1;
                    }
                    forms
                };
                FORMS[kind as usize]
            }

            /// The value of `type`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$form => [$(stringify!($name),)? stringify!($form)][0],)* }
            }

            pub fn properties(self) -> impl Iterator<Item = Property> {
                static PROPERTIES: &[&[&[Property]]] = &[$(&[$($shared,)* &[$($property),*]]),*];
                PROPERTIES[self as usize].iter().copied().flatten().copied()
            }
        }
    };
}

/// The cases of a choice among strings.
macro_rules! cases {
    ($($traits:expr => $text:literal),*) => { &[$(($traits as u32, concat!('"', $text, '"'))),*] };
}

const OPERATOR: Property = Property::new("operator", super::Value::Operator);
const ANNOTATION: Property = maybe("typeAnnotation", TypeAnnotation);
const TYPE: Property = node("typeAnnotation", Ty);
const TYPE_ARGUMENTS: Property = maybe("typeArguments", TypeArguments);
const TYPE_PARAMETERS: Property = maybe("typeParameters", TypeParameters);
const IMPORT_KIND: Property = choice("importKind", cases![TYPE_ONLY => "type"], Some(r#""value""#)).ts();
const EXPORT_KIND: Property = Property { key: "exportKind", ..IMPORT_KIND };
const ACCESSIBILITY: Property =
    choice("accessibility", cases![PUBLIC => "public", PRIVATE => "private", PROTECTED => "protected"], None).ts();
const FROM: Property = node("source", Source);
const WITH: Property = list("attributes", Attributes);
const DECLARATION_KINDS: &[(u32, &str)] =
    cases![CONST => "const", LET => "let", AWAIT => "await using", USING => "using"];
const QUESTIONS: &[(u32, &str)] = &[(QUESTION, "true"), (ADDS_QUESTION, r#""+""#), (REMOVES_QUESTION, r#""-""#)];
const PHASES: &[(u32, &str)] = cases![DEFER => "defer", SOURCE => "source"];

// Acorn has no decorators and no phases, so JavaScript has these properties only where it uses them.
const DECORATED: &[Property] = &[list("decorators", Decorators).ts(), list("decorators", Decorators).or_absent().js()];
const PHASE: &[Property] = &[choice("phase", PHASES, Some("null")).ts(), choice("phase", PHASES, None).js()];

const PATTERN: &[Property] = &[has("optional", QUESTION).ts()];
const SIGNATURE: &[Property] = &[TYPE_PARAMETERS, list("params", Params), maybe("returnType", ReturnType)];
const FUNCTION: &[Property] = &[
    flag("async", ASYNC),
    flag("generator", GENERATOR),
    flag("declare", DECLARE).ts(),
    constant("expression", "false"),
    node("id", Id),
];
const CLASS: &[Property] = &[
    flag("abstract", ABSTRACT).ts(),
    flag("declare", DECLARE).ts(),
    node("id", Id),
    TYPE_PARAMETERS,
    node("superClass", SuperClass),
    maybe("superTypeArguments", TypeArguments),
    list("implements", Implements).ts(),
    node("body", Body),
];
const MEMBER: &[Property] = &[
    flag("static", STATIC),
    flag("computed", COMPUTED),
    flag("optional", OPTIONAL).ts(),
    ACCESSIBILITY,
    node("key", Key),
];
const CLASS_METHOD: &[Property] = &[
    has("override", OVERRIDE).ts(),
    choice("kind", cases![GETTER => "get", SETTER => "set", CONSTRUCTOR => "constructor"], Some(r#""method""#)),
    node("value", Value),
];
const CLASS_PROPERTY: &[Property] = &[
    has("override", OVERRIDE).ts(),
    has("readonly", READONLY).ts(),
    has("declare", DECLARE_MODIFIER).ts(),
    flag("definite", DEFINITE).ts(),
    ANNOTATION,
    node("value", Value),
];
const BINARY: &[Property] = &[OPERATOR, node("left", Left), node("right", Right)];
const FOR_EACH: &[Property] = &[node("left", Left), node("right", Right), node("body", Body)];
const HERITAGE: &[Property] = &[node("expression", Name).in_role(Role::Heritage), TYPE_ARGUMENTS];

forms! {
    // The kinds after the first are merged into their neighbours, and never written by themselves.
    Error (Error, Elision, Modifier, ParenthesizedExpression, ParenthesizedType, TypedPattern) [];
    Program (Program) [choice("sourceType", cases![MODULE => "module"], Some(r#""script""#)), list("body", Statements)];
    Line [];
    Block [];

    Identifier (Identifier, BindingIdentifier, Name, TypeIdentifier) ..DECORATED ..PATTERN [ANNOTATION];
    PrivateIdentifier (PrivateName) [];
    Literal (NumberLiteral, BigIntLiteral, StringLiteral, BooleanLiteral, NullLiteral, RegExpLiteral, JsxString) [];
    TemplateLiteral (TemplateLiteral) [list("quasis", Parts), list("expressions", Expressions)];
    TemplateElement (TemplateElement) [];
    ThisExpression (ThisExpression) [];
    Super (Super) [];
    ArrayExpression (ArrayExpression) [list("elements", Elements)];
    ObjectExpression (ObjectExpression) [list("properties", Properties)];
    Property (Property) [
        flag("method", METHOD), has("shorthand", SHORTHAND), flag("computed", COMPUTED),
        choice("kind", cases![GETTER => "get", SETTER => "set"], Some(r#""init""#)), constant("optional", "false").ts(),
        node("key", Key), node("value", Value),
    ];
    SpreadElement (SpreadElement) [node("argument", Argument)];
    FunctionExpression (FunctionExpression) ..FUNCTION ..SIGNATURE [node("body", Body)];
    ArrowFunctionExpression (ArrowFunctionExpression) ..SIGNATURE [
        flag("async", ASYNC), has("expression", EXPRESSION_BODY), constant("generator", "false"),
        constant("id", "null"),
        node("body", Body),
    ];
    ClassExpression (ClassExpression) ..DECORATED ..CLASS [];
    UnaryExpression (UnaryExpression) [OPERATOR, constant("prefix", "true"), node("argument", Argument)];
    PrefixUpdate as UpdateExpression (PrefixUpdate) [OPERATOR, constant("prefix", "true"), node("argument", Argument)];
    PostfixUpdate as UpdateExpression (PostfixUpdate) [
        OPERATOR, constant("prefix", "false"), node("argument", Argument),
    ];
    BinaryExpression (BinaryExpression) ..BINARY [];
    LogicalExpression (LogicalExpression) ..BINARY [];
    AssignmentExpression (AssignmentExpression) ..BINARY [];
    ConditionalExpression (ConditionalExpression) [
        node("test", Test), node("consequent", Consequent), node("alternate", Alternate),
    ];
    SequenceExpression (SequenceExpression) [list("expressions", Expressions)];
    MemberExpression (MemberExpression) [
        flag("computed", COMPUTED), flag("optional", OPTIONAL), node("object", Object), node("property", Property),
    ];
    CallExpression (CallExpression) [
        flag("optional", OPTIONAL), node("callee", Callee), TYPE_ARGUMENTS, list("arguments", Arguments),
    ];
    NewExpression (NewExpression) [node("callee", Callee), TYPE_ARGUMENTS, list("arguments", Arguments)];
    ChainExpression (ChainExpression) [node("expression", Expression)];
    TaggedTemplateExpression (TaggedTemplateExpression) [node("tag", Tag), TYPE_ARGUMENTS, node("quasi", Quasi)];
    YieldExpression (YieldExpression) [flag("delegate", DELEGATE), node("argument", Argument)];
    AwaitExpression (AwaitExpression) [node("argument", Argument)];
    ImportExpression (ImportExpression) ..PHASE [node("source", Source), node("options", Options)];
    MetaProperty (MetaProperty) [node("meta", Meta), node("property", Property)];

    ObjectPattern (ObjectPattern) ..DECORATED ..PATTERN [list("properties", Properties), ANNOTATION];
    ArrayPattern (ArrayPattern) ..DECORATED ..PATTERN [list("elements", Elements), ANNOTATION];
    AssignmentPattern (AssignmentPattern) ..DECORATED ..PATTERN [node("left", Left), node("right", Right)];
    RestElement (RestElement) ..DECORATED ..PATTERN [node("argument", Argument), ANNOTATION];

    ExpressionStatement (ExpressionStatement) [node("expression", Expression)];
    BlockStatement (BlockStatement, FunctionBody) [list("body", Statements)];
    EmptyStatement (EmptyStatement) [];
    DebuggerStatement (DebuggerStatement) [];
    WithStatement (WithStatement) [node("object", Object), node("body", Body)];
    ReturnStatement (ReturnStatement) [node("argument", Argument)];
    LabeledStatement (LabeledStatement) [node("label", Label), node("body", Body)];
    BreakStatement (BreakStatement) [node("label", Label)];
    ContinueStatement (ContinueStatement) [node("label", Label)];
    IfStatement (IfStatement) [node("test", Test), node("consequent", Consequent), node("alternate", Alternate)];
    SwitchStatement (SwitchStatement) [node("discriminant", Discriminant), list("cases", Cases)];
    SwitchCase (SwitchCase) [node("test", Test), list("consequent", Statements)];
    ThrowStatement (ThrowStatement) [node("argument", Argument)];
    TryStatement (TryStatement) [node("block", Block), node("handler", Handler), node("finalizer", Finalizer)];
    CatchClause (CatchClause) [node("param", Param), node("body", Body)];
    WhileStatement (WhileStatement) [node("test", Test), node("body", Body)];
    DoWhileStatement (DoWhileStatement) [node("body", Body), node("test", Test)];
    ForStatement (ForStatement) [node("init", Init), node("test", Test), node("update", Update), node("body", Body)];
    ForInStatement (ForInStatement) ..FOR_EACH [];
    ForOfStatement (ForOfStatement) ..FOR_EACH [flag("await", AWAIT)];
    VariableDeclaration (VariableDeclaration) [
        choice("kind", DECLARATION_KINDS, Some(r#""var""#)),
        flag("declare", DECLARE).ts(), list("declarations", Declarations),
    ];
    VariableDeclarator (VariableDeclarator) [flag("definite", DEFINITE).ts(), node("id", Id), node("init", Init)];
    FunctionDeclaration (FunctionDeclaration) ..FUNCTION ..SIGNATURE [node("body", Body)];
    ClassDeclaration (ClassDeclaration) ..DECORATED ..CLASS [];
    ClassBody (ClassBody) [list("body", Members)];
    MethodDefinition (MethodDefinition) ..DECORATED ..MEMBER ..CLASS_METHOD [];
    PropertyDefinition (PropertyDefinition) ..DECORATED ..MEMBER ..CLASS_PROPERTY [];
    AccessorProperty ..DECORATED ..MEMBER ..CLASS_PROPERTY [];
    StaticBlock (StaticBlock) [list("body", Statements)];
    Decorator (Decorator) [node("expression", Expression)];

    ImportDeclaration (ImportDeclaration) ..PHASE [IMPORT_KIND, list("specifiers", Specifiers), FROM, WITH];
    ImportSpecifier (ImportSpecifier) [IMPORT_KIND, node("imported", Imported), node("local", Local)];
    ImportDefaultSpecifier (ImportDefaultSpecifier) [node("local", Local)];
    ImportNamespaceSpecifier (ImportNamespaceSpecifier) [node("local", Local)];
    ImportAttribute (ImportAttribute) [node("key", Key), node("value", Value)];
    ExportNamedDeclaration (ExportNamedDeclaration) [
        EXPORT_KIND, node("declaration", Declaration), list("specifiers", Specifiers), FROM, WITH,
    ];
    ExportSpecifier (ExportSpecifier) [EXPORT_KIND, node("local", Local), node("exported", Exported)];
    ExportDefaultDeclaration (ExportDefaultDeclaration) [
        constant("exportKind", r#""value""#).ts(), node("declaration", Declaration),
    ];
    ExportAllDeclaration (ExportAllDeclaration) [EXPORT_KIND, node("exported", Exported), FROM, WITH];

    JSXElement (JsxElement) [
        node("openingElement", OpeningElement), list("children", Children), node("closingElement", ClosingElement),
    ];
    JSXFragment (JsxFragment) [
        node("openingFragment", OpeningElement), list("children", Children), node("closingFragment", ClosingElement),
    ];
    JSXOpeningElement (JsxOpeningElement) [
        flag("selfClosing", SELF_CLOSING), node("name", Name), TYPE_ARGUMENTS, list("attributes", Attributes),
    ];
    JSXOpeningFragment [constant("attributes", "[]").js(), constant("selfClosing", "false").js()];
    JSXClosingElement (JsxClosingElement) [node("name", Name)];
    JSXClosingFragment [];
    JSXIdentifier (JsxName, JsxIdentifier) [];
    JSXMemberExpression (JsxMemberExpression) [node("object", Object), node("property", Property)];
    JSXNamespacedName (JsxNamespacedName) [node("namespace", Namespace), node("name", Name)];
    JSXAttribute (JsxAttribute) [node("name", Name), node("value", Value)];
    JSXSpreadAttribute (JsxSpreadAttribute) [node("argument", Argument)];
    JSXExpressionContainer (JsxExpressionContainer) [node("expression", Expression)];
    JSXEmptyExpression [];
    JSXSpreadChild (JsxSpreadChild) [node("expression", Expression)];
    JSXText (JsxText) [];

    TSAsExpression (AsExpression) [node("expression", Expression), TYPE];
    TSSatisfiesExpression (SatisfiesExpression) [node("expression", Expression), TYPE];
    TSTypeAssertion (TypeAssertion) [TYPE, node("expression", Expression)];
    TSNonNullExpression (NonNullExpression) [node("expression", Expression)];
    TSInstantiationExpression (InstantiationExpression) [node("expression", Expression), TYPE_ARGUMENTS];
    TSParameterProperty (Parameter) ..DECORATED [
        ACCESSIBILITY, has("override", OVERRIDE), has("readonly", READONLY), constant("static", "false"),
        node("parameter", Pattern),
    ];
    TSTypeAnnotation (TypeAnnotation) [TYPE];
    TSTypeParameterDeclaration (TypeParameters) [list("params", Params)];
    TSTypeParameter (TypeParameter) [
        has("const", CONST_MODIFIER), has("in", IN), has("out", OUT), node("name", Name),
        maybe("constraint", Constraint),
        maybe("default", Value),
    ];
    TSTypeParameterInstantiation (TypeArguments) [list("params", Params)];

    TSDeclareFunction ..FUNCTION ..SIGNATURE [];
    TSEmptyBodyFunctionExpression ..FUNCTION ..SIGNATURE [constant("body", "null")];
    TSAbstractMethodDefinition ..DECORATED ..MEMBER ..CLASS_METHOD [];
    TSAbstractPropertyDefinition ..DECORATED ..MEMBER ..CLASS_PROPERTY [];
    TSAbstractAccessorProperty ..DECORATED ..MEMBER ..CLASS_PROPERTY [];
    TSClassImplements ..HERITAGE [];
    TSInterfaceHeritage ..HERITAGE [];
    HeritageMember as MemberExpression [
        constant("computed", "false"), constant("optional", "false"), node("object", Left).in_role(Role::Heritage),
        node("property", Right),
    ];
    TSInterfaceDeclaration (InterfaceDeclaration) [
        flag("declare", DECLARE), node("id", Id), TYPE_PARAMETERS, list("extends", Extends), node("body", Body),
    ];
    TSInterfaceBody [list("body", Members)];
    TSTypeAliasDeclaration (TypeAliasDeclaration) [flag("declare", DECLARE), node("id", Id), TYPE_PARAMETERS, TYPE];
    TSEnumDeclaration (EnumDeclaration) [
        flag("const", CONST), flag("declare", DECLARE), node("id", Id), node("body", Body),
    ];
    TSEnumBody (EnumBody) [list("members", Members)];
    TSEnumMember (EnumMember) [node("id", Id), maybe("initializer", Init)];
    TSModuleDeclaration (ModuleDeclaration) [
        choice("kind", cases![GLOBAL => "global", MODULE_KEYWORD => "module"], Some(r#""namespace""#)),
        flag("global", GLOBAL), flag("declare", DECLARE), choice("attributes", &[(QUOTED_NAME, "[]")], None),
        node("id", Id), maybe("body", Body),
    ];
    TSModuleBlock (ModuleBlock) [list("body", Statements)];
    TSImportEqualsDeclaration (ImportEqualsDeclaration) [IMPORT_KIND, node("id", Id), node("moduleReference", Value)];
    TSExternalModuleReference (ExternalModuleReference) [node("expression", Expression)];
    TSExportAssignment (ExportAssignment) [node("expression", Expression)];
    TSNamespaceExportDeclaration (NamespaceExportDeclaration) [node("id", Id)];

    TSAnyKeyword (KeywordType) [];
    TSBigIntKeyword [];
    TSBooleanKeyword [];
    TSIntrinsicKeyword [];
    TSNeverKeyword [];
    TSNullKeyword [];
    TSNumberKeyword [];
    TSObjectKeyword [];
    TSStringKeyword [];
    TSSymbolKeyword [];
    TSUndefinedKeyword [];
    TSUnknownKeyword [];
    TSVoidKeyword [];
    TSQualifiedName (QualifiedName) [node("left", Left), node("right", Right)];
    TSThisType (ThisType) [];
    TSLiteralType (LiteralType) [node("literal", Value)];
    TSTemplateLiteralType (TemplateLiteralType) [list("quasis", Parts), list("types", Expressions)];
    TSTypeReference (TypeReference) [node("typeName", Name), TYPE_ARGUMENTS];
    TSArrayType (ArrayType) [node("elementType", Ty)];
    TSIndexedAccessType (IndexedAccessType) [node("objectType", ObjectType), node("indexType", IndexType)];
    TSTupleType (TupleType) [list("elementTypes", Elements)];
    TSNamedTupleMember (NamedTupleMember) [flag("optional", OPTIONAL), node("label", Label), node("elementType", Ty)];
    TSOptionalType (OptionalType) [TYPE];
    TSRestType (RestType) [TYPE];
    TSUnionType (UnionType) [list("types", Types)];
    TSIntersectionType (IntersectionType) [list("types", Types)];
    TSConditionalType (ConditionalType) [
        node("checkType", CheckType), node("extendsType", ExtendsType), node("trueType", TrueType),
        node("falseType", FalseType),
    ];
    TSInferType (InferType) [node("typeParameter", Param)];
    TSFunctionType (FunctionType) ..SIGNATURE [];
    TSConstructorType (ConstructorType) ..SIGNATURE [flag("abstract", ABSTRACT)];
    TSTypeLiteral (TypeLiteral) [list("members", Members)];
    TSMappedType (MappedType) [
        choice("readonly", &[(READONLY, "true"), (ADDS_READONLY, r#""+""#), (REMOVES_READONLY, r#""-""#)], None),
        choice("optional", QUESTIONS, Some("false")),
        node("key", Key), node("constraint", Constraint), node("nameType", NameType), TYPE.or_absent(),
    ];
    TSTypeOperator (TypeOperator) [OPERATOR, TYPE];
    TSTypeQuery (TypeQuery) [node("exprName", Name), TYPE_ARGUMENTS];
    TSImportType (ImportType) [
        node("source", Argument).in_role(Role::Literal), node("options", Options), node("qualifier", Qualifier),
        node("typeArguments", TypeArguments),
    ];
    TSTypePredicate (TypePredicate) [
        flag("asserts", ASSERTS), node("parameterName", Name), TYPE.in_role(Role::Annotation),
    ];
    TSPropertySignature (PropertySignature) ..MEMBER [has("readonly", READONLY), ANNOTATION];
    TSMethodSignature (MethodSignature) ..MEMBER ..SIGNATURE [
        has("readonly", READONLY), choice("kind", cases![GETTER => "get", SETTER => "set"], Some(r#""method""#)),
    ];
    TSCallSignatureDeclaration (CallSignature) ..SIGNATURE [];
    TSConstructSignatureDeclaration (ConstructSignature) ..SIGNATURE [];
    TSIndexSignature (IndexSignature) [
        ACCESSIBILITY, has("readonly", READONLY), flag("static", STATIC), list("parameters", Params), ANNOTATION,
    ];
}
