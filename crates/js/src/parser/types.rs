//! TypeScript's types.

use plaice_syntax::words::WordTable;
use plaice_syntax::{Cursor, Mark, Nested};

use super::Parser;
use super::guesses::Guess;
use super::suffixes::Suffixes;
use crate::grammar::{ABSTRACT, ASSERTS, IN_TYPE, OPTIONAL};
use crate::lexer::TokenKind as T;
use crate::{Field, Kind, Operator};

/// Whether an `extends` after a type starts a conditional type. It does not in the type after another `extends`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Conditional {
    Allowed,
    Forbidden,
}

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn ty(&mut self, field: Field) {
        self.type_with(Conditional::Allowed, field);
    }

    /// A chain of conditional types is a loop, so that any length fits.
    #[inline(never)]
    fn type_with(&mut self, conditional: Conditional, field: Field) {
        let outer_links = self.lists.chain.len();
        loop {
            let mark = self.mark();
            if self.function_type(mark) {
                break;
            }
            self.union(mark, conditional);
            if !self.at(T::Extends) || conditional == Conditional::Forbidden || self.is_on_new_line() {
                break;
            }
            self.label(Field::CheckType);
            self.bump();
            self.nested(|parser| {
                let outer = std::mem::replace(&mut parser.is_in_extends_type, true);
                parser.type_with(Conditional::Forbidden, Field::ExtendsType);
                parser.is_in_extends_type = outer;
                parser.expect(T::Question);
                parser.ty(Field::TrueType);
            });
            self.expect(T::Colon);
            self.lists.chain.push((mark, Kind::ConditionalType, 0));
        }
        self.finish_chain(outer_links);
        self.label(field);
    }

    /// The type of an assertion, which may be `const`.
    pub(super) fn type_or_const(&mut self) {
        if !self.at(T::Const) {
            return self.ty(Field::Ty);
        }
        let mark = self.mark();
        self.leaf(Kind::Name, Field::Name);
        self.finish_as(mark, Kind::TypeReference, 0, Field::Ty);
    }

    /// `(a: A) => B`, `new () => A`, if one starts here.
    #[inline(always)]
    fn function_type(&mut self, mark: Mark) -> bool {
        let (kind, flags) = match self.kind() {
            T::Less => (Kind::FunctionType, 0),
            T::OpenParen if self.starts_parameters() => (Kind::FunctionType, 0),
            T::New => (Kind::ConstructorType, self.eat_flag(T::New, 0)),
            T::Abstract if self.peek() == T::New => {
                (Kind::ConstructorType, self.eat_flag(T::Abstract, ABSTRACT) | self.eat_flag(T::New, 0))
            }
            _ => return false,
        };
        self.optional_type_parameters();
        self.parameters();
        let arrow = self.mark();
        self.expect(T::Arrow);
        self.nested(Self::type_or_predicate);
        self.finish_as(arrow, Kind::TypeAnnotation, 0, Field::ReturnType);
        self.finish_with(mark, kind, flags);
        true
    }

    /// Whether the current `(` starts parameters, and not a type in parentheses.
    fn starts_parameters(&mut self) -> bool {
        let first = self.after(self.token);
        let second = self.after(first);
        match (first.kind, second.kind) {
            (T::CloseParen | T::Ellipsis, _) => true,
            (T::OpenBrace | T::OpenBracket, _) => self.starts_pattern_parameter(),
            (name, T::Colon | T::Comma | T::Question | T::Equal) => name.is_name() || name == T::This,
            (name, T::CloseParen) => (name.is_name() || name == T::This) && self.after(second).kind == T::Arrow,
            _ => false,
        }
    }

    /// Only a trial can tell a pattern after the `(` from a type. It is always undone, and so its answer is kept.
    fn starts_pattern_parameter(&mut self) -> bool {
        let offset = self.token.span.start;
        let mut is_parameter = self.lists.guesses.has_failed(offset, Guess::ParenthesizedType);
        self.guess(Guess::FunctionType, |parser| {
            parser.bump();
            parser.binding(Field::Params);
            is_parameter = matches!(parser.token.kind, T::Colon | T::Comma | T::Question | T::Equal)
                || (parser.at(T::CloseParen) && parser.peek() == T::Arrow);
            parser.stop();
        });
        if is_parameter && self.trouble.is_guessing {
            self.lists.guesses.rule_out(offset, Guess::ParenthesizedType);
        }
        is_parameter
    }

    /// `| A | B & C`, from `mark` on.
    #[inline(always)]
    fn union(&mut self, mark: Mark, conditional: Conditional) {
        let is_joined = |parser: &Self| matches!(parser.token.kind, T::Or | T::And);
        if !is_joined(self) {
            self.type_operand(conditional);
        }
        if is_joined(self) {
            self.joined_types(mark, T::Or, conditional);
        }
    }

    /// The types that `|` or `&` joins. If there is any node since `mark`, that is the first operand.
    fn joined_types(&mut self, mark: Mark, separator: T, conditional: Conditional) {
        let member = |parser: &mut Self, mark: Mark| {
            if separator == T::Or {
                parser.joined_types(mark, T::And, conditional);
            } else if parser.tree.next_index() == mark.first {
                parser.any_type_operand(conditional);
            }
        };
        let has_leading = self.tree.next_index() == mark.first && self.eat(separator);
        member(self, if has_leading { self.mark() } else { mark });
        if has_leading || self.at(separator) {
            self.label(Field::Types);
            while self.eat(separator) {
                member(self, self.mark());
                self.label(Field::Types);
            }
            self.finish(mark, if separator == T::Or { Kind::UnionType } else { Kind::IntersectionType });
        }
    }

    #[inline(always)]
    fn type_operand(&mut self, conditional: Conditional) {
        if !self.at(T::Identifier) {
            return self.any_type_operand(conditional);
        }
        let mark = self.mark();
        self.named_type(mark);
        self.type_indices(mark);
    }

    /// A type with any prefix operators and `[…]`.
    fn any_type_operand(&mut self, conditional: Conditional) {
        let mark = self.mark();
        let operator = match self.kind() {
            T::Keyof => Operator::Keyof,
            T::Unique => Operator::Unique,
            T::Readonly => Operator::Readonly,
            T::Infer => return self.infer_type(mark, conditional),
            _ => {
                self.primary_type(mark);
                return self.type_indices(mark);
            }
        };
        self.bump();
        self.nested(|parser| parser.any_type_operand(conditional));
        if operator == Operator::Readonly && !matches!(self.last_kind(), Kind::ArrayType | Kind::TupleType) {
            self.invalid(self.last_span(), "only an array or a tuple type can follow `readonly`");
        }
        self.label(Field::Ty);
        self.finish_with(mark, Kind::TypeOperator, operator as u8);
    }

    #[inline(always)]
    fn type_indices(&mut self, mark: Mark) {
        while self.at(T::OpenBracket) && !self.is_on_new_line() {
            self.type_index(mark);
        }
    }

    /// `[]`, `[K]`
    fn type_index(&mut self, mark: Mark) {
        let object = self.tree.last();
        let has_index = self.delimited(T::OpenBracket, "`]`", |parser| {
            (!parser.at(T::CloseBracket)).then(|| parser.ty(Field::IndexType)).is_some()
        });
        self.tree.set_field(object, if has_index { Field::ObjectType } else { Field::Ty });
        self.finish(mark, if has_index { Kind::IndexedAccessType } else { Kind::ArrayType });
    }

    /// `infer A extends B`. Where a `?` follows, the `extends` starts a conditional type instead.
    fn infer_type(&mut self, mark: Mark, conditional: Conditional) {
        if !self.is_in_extends_type && self.peek().is_name() {
            self.invalid(self.token.span, "`infer` is allowed only after the `extends` of a conditional type");
        }
        self.bump();
        let parameter = self.mark();
        self.binding_name(Field::Name);
        if self.at(T::Extends) {
            self.guess(Guess::InferConstraint, |parser| {
                parser.bump();
                parser.nested(|parser| parser.type_with(Conditional::Forbidden, Field::Constraint));
                if conditional == Conditional::Allowed && parser.at(T::Question) {
                    parser.stop();
                }
            });
        }
        self.finish_as(parameter, Kind::TypeParameter, 0, Field::Param);
        self.finish(mark, Kind::InferType);
    }

    fn primary_type(&mut self, mark: Mark) {
        match self.kind() {
            T::Identifier => self.named_type(mark),
            kind if kind.is_name() => self.type_reference(Field::Ty),
            T::Void | T::Null => self.leaf(Kind::KeywordType, Field::Ty),
            T::This => self.leaf(Kind::ThisType, Field::Ty),
            T::OpenBrace => self.object_type(mark),
            T::OpenBracket => {
                self.list(T::OpenBracket, Self::tuple_element);
                self.finish(mark, Kind::TupleType);
            }
            T::OpenParen => {
                self.delimited(T::OpenParen, "`)`", |parser| parser.ty(Field::Ty));
                self.finish(mark, Kind::ParenthesizedType);
            }
            T::Typeof => self.type_query(mark),
            T::Import => self.import_type(mark),
            T::TemplatePart => self.template(Kind::TemplateLiteralType, false, |parser| parser.ty(Field::Parts)),
            T::String | T::Number | T::BigInt | T::True | T::False | T::TemplateEnd | T::Minus => {
                self.literal_type(mark)
            }
            _ => self.missing(Kind::Error, Field::Ty, "a type"),
        }
    }

    /// `string`, `A.B<C>`, where the first word is a plain name.
    #[inline(always)]
    fn named_type(&mut self, mark: Mark) {
        static KEYWORD_TYPES: WordTable<bool> = WordTable::new(
            &[
                ("string", true),
                ("number", true),
                ("boolean", true),
                ("any", true),
                ("unknown", true),
                ("never", true),
                ("undefined", true),
                ("object", true),
                ("symbol", true),
                ("bigint", true),
            ],
            &[],
            false,
        );
        let span = self.token.span;
        let is_keyword =
            KEYWORD_TYPES.get(self.text().as_bytes(), span) && (span.len() <= 8 || self.at_word("undefined"));
        self.leaf(Kind::TypeIdentifier, Field::Name);
        if is_keyword && !self.at(T::Dot) {
            self.tree.set_kind(mark.first, Kind::KeywordType);
        } else {
            self.type_reference_rest(mark, Field::Ty);
        }
    }

    fn literal_type(&mut self, mark: Mark) {
        let is_negative = self.eat(T::Minus);
        match self.kind() {
            T::Number => self.literal(Kind::NumberLiteral, Field::Argument),
            T::BigInt => self.leaf(Kind::BigIntLiteral, Field::Argument),
            _ if is_negative => self.missing(Kind::Error, Field::Argument, "a number"),
            T::String => self.string(Field::Value),
            T::TemplateEnd => self.template(Kind::TemplateLiteral, false, |_| {}),
            _ => self.leaf(Kind::BooleanLiteral, Field::Value),
        }
        if is_negative {
            self.finish_with(mark, Kind::UnaryExpression, Operator::Negate as u8);
        }
        self.label(Field::Value);
        self.finish(mark, Kind::LiteralType);
    }

    /// `A.B<C>`
    pub(super) fn type_reference(&mut self, field: Field) {
        let mark = self.mark();
        if self.token.kind.is_name() {
            self.name(Kind::TypeIdentifier, Field::Name)
        } else {
            self.missing(Kind::TypeIdentifier, Field::Name, "a type")
        }
        self.type_reference_rest(mark, field);
    }

    #[inline(always)]
    fn type_reference_rest(&mut self, mark: Mark, field: Field) {
        self.qualified_name(mark, Field::Name);
        self.optional_type_arguments();
        self.finish_as(mark, Kind::TypeReference, 0, field);
    }

    /// Any `.b.c` after the name that began at `mark`.
    #[inline(always)]
    pub(super) fn qualified_name(&mut self, mark: Mark, field: Field) {
        while self.eat(T::Dot) {
            self.label(Field::Left);
            if self.at(T::PrivateName) {
                self.private_reference(Field::Right)
            } else {
                self.word(Field::Right)
            }
            self.finish_as(mark, Kind::QualifiedName, 0, field);
        }
    }

    /// A value's name in a type.
    fn value_name(&mut self, this: Kind) {
        if self.at(T::This) {
            return self.leaf(this, Field::Name);
        }
        self.word(Field::Name);
        self.tree.set_kind(self.tree.last(), Kind::Identifier);
        self.tree.add_flags(self.tree.last(), IN_TYPE);
    }

    /// `typeof a.b<C>`
    fn type_query(&mut self, mark: Mark) {
        self.bump();
        let name = self.mark();
        if self.at(T::Import) {
            self.import_type(name);
            self.label(Field::Name);
        } else {
            self.value_name(Kind::ThisExpression);
            self.qualified_name(name, Field::Name);
            self.optional_type_arguments();
        }
        self.finish(mark, Kind::TypeQuery);
    }

    /// `import("a", { with: { b: "c" } }).D<E>`
    fn import_type(&mut self, mark: Mark) {
        self.bump();
        if !self.at(T::OpenParen) {
            self.missing(Kind::Error, Field::Argument, "`(`");
        }
        self.delimited(T::OpenParen, "`)`", |parser| {
            parser.ty(Field::Argument);
            if parser.last_kind() != Kind::LiteralType
                || parser.tree.kind(parser.tree.last() - 1) != Kind::StringLiteral
            {
                parser.invalid(parser.last_span(), "the module of an import must be a string");
            }
            if parser.eat(T::Comma) {
                parser.import_type_options();
            }
        });
        if self.eat(T::Dot) {
            let name = self.mark();
            self.word(Field::Qualifier);
            self.qualified_name(name, Field::Qualifier);
        }
        self.optional_type_arguments();
        self.finish(mark, Kind::ImportType);
    }

    fn import_type_options(&mut self) {
        let (first, key) = (self.tree.next_index(), self.after(self.token));
        if !self.at(T::OpenBrace) || !matches!(&self.text()[key.span], "with" | "assert") {
            return self.expected("`{ with: … }`");
        }
        self.assignment(Field::Options);
        let is_plain = |node| match self.tree.kind(node) {
            Kind::Property => self.tree.flags(node) == 0,
            kind => kind != Kind::SpreadElement,
        };
        if self.last_kind() != Kind::ObjectExpression || !(first..self.tree.next_index()).all(is_plain) {
            self.invalid(self.last_span(), "the attributes of an import must be plain keys with values");
        }
    }

    /// `A`, `A?`, `...A`, `a?: A`, `...a: A`
    fn tuple_element(&mut self) {
        let outer = self.mark();
        let is_rest = self.eat(T::Ellipsis);
        let mark = self.mark();
        if self.token.kind.is_word() && matches!(self.peek_two(), (T::Colon, _) | (T::Question, T::Colon)) {
            self.word(Field::Label);
            let flags = self.eat_flag(T::Question, OPTIONAL);
            self.bump();
            self.ty(Field::Ty);
            self.finish_as(mark, Kind::NamedTupleMember, flags, Field::Ty);
        } else {
            self.ty(Field::Ty);
            if self.eat(T::Question) {
                self.finish_as(mark, Kind::OptionalType, 0, Field::Ty);
            }
        }
        if is_rest {
            self.finish(outer, Kind::RestType);
        }
        self.label(Field::Elements);
    }

    /// `: T`, if it is there.
    #[inline(always)]
    pub(super) fn optional_type_annotation(&mut self) {
        let mark = self.mark();
        if self.eat(T::Colon) {
            self.ty(Field::Ty);
            self.finish_as(mark, Kind::TypeAnnotation, 0, Field::TypeAnnotation);
        }
    }

    #[inline(always)]
    pub(super) fn optional_return_type(&mut self) {
        let mark = self.mark();
        if self.is_typescript && self.eat(T::Colon) {
            self.type_or_predicate();
            self.finish_as(mark, Kind::TypeAnnotation, 0, Field::ReturnType);
        }
    }

    /// `T`, `a is T`, `asserts a`, `asserts this is T`
    fn type_or_predicate(&mut self) {
        let mark = self.mark();
        let is_subject = |kind: T| kind.is_name() || kind == T::This;
        let is_before_is = |parser: &mut Self| {
            let next = parser.after(parser.token);
            &parser.text()[next.span] == "is" && !parser.has_line_break(parser.token.span.end, next.span.start)
        };
        // In `asserts is T`, `asserts` is the subject.
        let asserts = self.at(T::Asserts)
            && is_subject(self.peek_on_line())
            && !(is_before_is(self) && self.peek_two().1.is_word());
        let flags = if asserts { self.eat_flag(T::Asserts, ASSERTS) } else { 0 };
        let is_predicate = asserts || (is_subject(self.token.kind) && is_before_is(self));
        if !is_predicate {
            return self.ty(Field::Ty);
        }
        self.value_name(Kind::ThisType);
        if !self.is_on_new_line() && self.eat_word("is") {
            self.nested(|parser| parser.ty(Field::Ty));
        }
        self.finish_as(mark, Kind::TypePredicate, flags, Field::Ty);
    }

    #[inline(always)]
    fn optional_type_arguments(&mut self) {
        if matches!(self.token.kind, T::Less | T::ShiftLeft) && !self.is_on_new_line() {
            self.type_arguments();
        }
    }

    /// `<A, B>`
    pub(super) fn type_arguments(&mut self) {
        let mark = self.mark();
        self.eat_angle(T::Less);
        self.nested(|parser| {
            parser.ty(Field::Params);
            while parser.eat(T::Comma) {
                parser.ty(Field::Params);
            }
        });
        if !self.eat_angle(T::Greater) {
            self.expected("`,` or `>`");
        }
        // In `a < b < c < …`, one failure settles every `<`.
        if self.trouble.is_guessing && !self.can_follow_type_arguments(Suffixes::NoUpdate) {
            self.lists.guesses.rule_out(mark.start, Guess::TypeArguments);
        }
        self.finish_as(mark, Kind::TypeArguments, 0, Field::TypeArguments);
    }

    /// `<const A extends B = C, in out D,>`, if it is there.
    #[inline(always)]
    pub(super) fn optional_type_parameters(&mut self) {
        if self.at(T::Less) && self.is_typescript {
            self.type_parameters();
        }
    }

    fn type_parameters(&mut self) {
        let mark = self.mark();
        self.bump();
        self.nested(|parser| {
            parser.type_parameter();
            while parser.eat(T::Comma) && !parser.token_text().starts_with('>') {
                parser.type_parameter();
            }
        });
        if !self.eat_angle(T::Greater) {
            self.expected("`,` or `>`");
        }
        self.finish_as(mark, Kind::TypeParameters, 0, Field::TypeParameters);
    }

    fn type_parameter(&mut self) {
        let mark = self.mark();
        let mut variance = "";
        while (matches!(self.token.kind, T::Const | T::In) || self.at_word("out")) && self.peek().is_word() {
            if !self.at(T::Const) {
                if variance == "out" || variance == self.token_text() {
                    self.invalid(self.token.span, "the variance of a type parameter is `in`, `out` or `in out`");
                }
                variance = self.token_text();
            }
            self.leaf(Kind::Modifier, Field::Modifiers);
        }
        if matches!(self.token.kind, T::Abstract | T::Accessor | T::Async | T::Declare | T::Override | T::Readonly)
            && self.peek_on_line().is_word()
        {
            self.invalid(self.token.span, "the modifiers of a type parameter are `const`, `in` and `out`");
        }
        self.binding_name(Field::Name);
        if self.eat(T::Extends) {
            self.ty(Field::Constraint);
        }
        if self.eat(T::Equal) {
            self.ty(Field::Value);
        }
        self.finish_as(mark, Kind::TypeParameter, 0, Field::Params);
    }
}
