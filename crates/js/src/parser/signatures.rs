//! Object types, the bodies of interfaces, and mapped types.

use plaice_syntax::{Cursor, Element, Mark, Recover};

use super::{Context, Parser};
use crate::grammar::{COMPUTED, GETTER, IN_TYPE, OPTIONAL, SETTER};
use crate::lexer::TokenKind as T;
use crate::{Field, Kind};

impl Parser<'_> {
    /// `{ a: A }`, `{ [K in A]: B }`
    pub(super) fn object_type(&mut self, mark: Mark) {
        let mut token = self.after(self.token);
        let is_signed = matches!(token.kind, T::Plus | T::Minus);
        if token.kind == T::Readonly {
            token = self.after(token);
        }
        let is_mapped = token.kind == T::OpenBracket && {
            let name = self.after(token);
            self.after(name).kind == T::In
        };
        if is_signed || is_mapped { self.mapped_type(mark) } else { self.type_literal() }
    }

    pub(super) fn type_literal(&mut self) {
        let mark = self.mark();
        self.with_context(self.context.without(Context::IN_CASE), |parser| {
            parser.delimited(T::OpenBrace, "`}`", |parser| parser.elements(Element::Member, Self::type_member));
        });
        self.finish(mark, Kind::TypeLiteral);
    }

    fn mapped_type(&mut self, mark: Mark) {
        self.delimited(T::OpenBrace, "`}`", |parser| {
            parser.signed_modifier(T::Readonly, Field::Modifiers);
            parser.expect(T::OpenBracket);
            parser.binding_name(Field::Key);
            parser.expect(T::In);
            parser.ty(Field::Constraint);
            if parser.eat(T::As) {
                parser.ty(Field::NameType);
            }
            parser.expect(T::CloseBracket);
            parser.signed_modifier(T::Question, Field::OptionalModifier);
            if parser.eat(T::Colon) {
                parser.ty(Field::Ty);
            }
            parser.eat(T::Semicolon);
        });
        self.finish(mark, Kind::MappedType);
    }

    /// `readonly`, `-readonly`, `+?` and the like, if it is there.
    fn signed_modifier(&mut self, modifier: T, field: Field) {
        let mark = self.mark();
        if (self.eat(T::Plus) || self.eat(T::Minus) || self.at(modifier)) && self.expect(modifier) {
            self.finish_as(mark, Kind::Modifier, 0, field);
        }
    }

    fn type_member(&mut self) {
        let mark = self.mark();
        let mut flags = 0;
        if self.at(T::Readonly) && Self::starts_key(self.peek_on_line()) {
            self.leaf(Kind::Modifier, Field::Modifiers);
        }
        let is_first = self.tree.next_index() == mark.first;
        let kind = match self.kind() {
            T::OpenParen | T::Less if is_first => Kind::CallSignature,
            T::New if is_first && matches!(self.peek(), T::OpenParen | T::Less) => {
                self.bump();
                Kind::ConstructSignature
            }
            T::OpenBracket if self.at_index_signature() => {
                self.index_signature();
                return self.finish_as(mark, Kind::IndexSignature, 0, Field::Members);
            }
            word => {
                if matches!(word, T::Get | T::Set) && Self::starts_key(self.peek()) {
                    flags = self.eat_flag(word, if word == T::Get { GETTER } else { SETTER });
                }
                let is_accessor = flags != 0;
                flags |= self.type_member_key() | self.eat_flag(T::Question, OPTIONAL);
                if is_accessor || matches!(self.token.kind, T::OpenParen | T::Less) {
                    Kind::MethodSignature
                } else {
                    Kind::PropertySignature
                }
            }
        };
        if kind == Kind::PropertySignature {
            self.optional_type_annotation();
        } else {
            let signature = self.mark();
            self.signature();
            self.check_accessor(signature, flags & (GETTER | SETTER));
        }
        self.member_separator();
        self.finish_as(mark, kind, flags, Field::Members);
    }

    /// Returns `COMPUTED` if it is. The names in such a key are used in a type.
    fn type_member_key(&mut self) -> u8 {
        let first = self.tree.next_index();
        if !self.key(Field::Key) {
            return 0;
        }
        if self.tree.kind(first) == Kind::Identifier {
            self.tree.add_flags(first, IN_TYPE);
        }
        COMPUTED
    }

    fn member_separator(&mut self) {
        if !self.eat(T::Comma) {
            self.semicolon();
        }
    }

    pub(super) fn at_index_signature(&mut self) -> bool {
        self.at(T::OpenBracket) && matches!(self.peek_two(), (name, T::Colon) if name.is_name())
    }

    /// The parts of `[key: string]: T;`.
    pub(super) fn index_signature(&mut self) {
        self.delimited(T::OpenBracket, "`]`", |parser| {
            let mark = parser.mark();
            parser.word(Field::Pattern);
            parser.optional_type_annotation();
            parser.finish_as(mark, Kind::TypedPattern, 0, Field::Params);
        });
        self.optional_type_annotation();
        self.member_separator();
    }
}
