//! What an expression starts with: names, literals, arrays and objects.

use plaice_syntax::{Cursor, Mark, Nested};

use super::expressions::{Precedence, Rules};
use super::functions::Method;
use super::patterns::Covered;
use super::{Context, Parser};
use crate::grammar::{ASYNC, COMPUTED, DEFER, GENERATOR, GETTER, METHOD, SETTER, SOURCE, TRAILING_COMMA};
use crate::lexer::{TokenKind as T, TokenSet};
use crate::{Field, Kind, Operator};

/// What may follow an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    /// Suffixes and infix operators.
    Plain,
    /// Infix operators only, since the operand of its prefix took the suffixes.
    Prefixed,
    /// Nothing, as after an arrow function.
    Whole,
}

static EXPRESSION_START: TokenSet =
    TokenSet::of(&[T::PrivateName, T::Number, T::BigInt, T::String, T::TemplateEnd, T::TemplatePart])
        .and(&[
            T::OpenParen,
            T::OpenBracket,
            T::OpenBrace,
            T::Slash,
            T::SlashEqual,
            T::Less,
            T::At,
            T::Tilde,
            T::Bang,
            T::Plus,
        ])
        .and(&[
            T::Minus,
            T::PlusPlus,
            T::MinusMinus,
            T::Class,
            T::Delete,
            T::False,
            T::Function,
            T::Import,
            T::New,
            T::Null,
        ])
        .and(&[T::Super, T::This, T::True, T::Typeof, T::Void]);

impl Parser<'_> {
    pub(super) fn at_expression(&self) -> bool {
        self.token.kind.is_name() || self.at_any(&EXPRESSION_START)
    }

    /// The kind of the operand that the current token is, if it is one in all code.
    #[inline(always)]
    pub(super) fn leaf_operand(&self) -> Option<Kind> {
        static LEAVES: [Option<Kind>; T::COUNT] = T::by_kind(
            None,
            &[
                (T::Identifier, Some(Kind::Identifier)),
                (T::This, Some(Kind::ThisExpression)),
                (T::String, Some(Kind::StringLiteral)),
                (T::Number, Some(Kind::NumberLiteral)),
                (T::BigInt, Some(Kind::BigIntLiteral)),
                (T::True, Some(Kind::BooleanLiteral)),
                (T::False, Some(Kind::BooleanLiteral)),
                (T::Null, Some(Kind::NullLiteral)),
            ],
        );
        LEAVES[self.token.kind as usize]
    }

    /// An operand that can be no arrow function.
    pub(super) fn operand(&mut self, mark: Mark) -> Operand {
        let Some(kind) = self.leaf_operand() else {
            return self.compound_operand(mark, Precedence::Prefix, Rules::NONE);
        };
        self.literal(kind, Field::Expression);
        Operand::Plain
    }

    #[inline(always)]
    pub(super) fn compound_operand(&mut self, mark: Mark, floor: Precedence, rules: Rules) -> Operand {
        let field = Field::Expression;
        match self.kind() {
            T::OpenParen => return self.parenthesized(mark, rules),
            T::OpenBracket => self.array(mark),
            T::OpenBrace => self.object(mark),
            T::Function => self.function_expression(mark, 0),
            T::New => self.new_expression(mark),
            T::TemplateEnd | T::TemplatePart => {
                self.template(Kind::TemplateLiteral, false, |parser| parser.expression(Field::Parts))
            }
            T::Slash | T::SlashEqual => self.regular_expression(),
            T::Class | T::At => self.class_expression(mark),
            T::Super => self.super_expression(),
            T::Import => self.import_expression(mark),
            T::Less => return self.angled_operand(mark, rules),
            T::Bang | T::Minus | T::Plus | T::Tilde | T::Typeof | T::Void | T::Delete | T::PlusPlus | T::MinusMinus => {
                self.prefixed(mark);
                return Operand::Prefixed;
            }
            // #a in b
            T::PrivateName if floor < Precedence::Relation && !rules.has(Rules::NO_IN) && self.peek() == T::In => {
                self.private_reference(field);
                return Operand::Prefixed;
            }
            kind if kind.is_name() => return self.special_name(mark, rules),
            _ => self.missing(Kind::Error, field, "an expression"),
        }
        Operand::Plain
    }

    #[inline(always)]
    fn prefixed(&mut self, mark: Mark) {
        let operator = match self.kind() {
            T::Bang => Operator::Not,
            T::Minus => Operator::Negate,
            T::Plus => Operator::Plus,
            T::Tilde => Operator::BitNot,
            T::Typeof => Operator::Typeof,
            T::Void => Operator::Void,
            T::Delete => Operator::Delete,
            token => {
                self.bump();
                self.prefix_operand(Field::Argument);
                return self.finish_update(mark, Kind::PrefixUpdate, token);
            }
        };
        self.unary(mark, operator);
    }

    /// A word that is a name unless it starts a special form.
    fn special_name(&mut self, mark: Mark, rules: Rules) -> Operand {
        if self.at_await() {
            self.await_expression(mark);
            return Operand::Prefixed;
        }
        if self.at(T::Yield) && self.context.has(Context::YIELD) && rules.has(Rules::WHOLE) {
            self.yield_expression(mark, rules);
            return Operand::Whole;
        }
        if self.at(T::Async) {
            let next = self.peek_on_line();
            if next == T::Function {
                self.bump();
                self.function_expression(mark, ASYNC);
                return Operand::Plain;
            }
            if rules.has(Rules::WHOLE) && self.async_arrow(mark, next, rules) {
                return Operand::Whole;
            }
        }
        self.name(Kind::Identifier, Field::Expression);
        Operand::Plain
    }

    /// `<T>(a) => b`, `<T>a` or a JSX element.
    fn angled_operand(&mut self, mark: Mark, rules: Rules) -> Operand {
        if self.is_typescript && rules.has(Rules::WHOLE) && self.generic_arrow(mark, rules) {
            return Operand::Whole;
        }
        if self.has_jsx {
            self.jsx_operand();
        } else if self.is_typescript {
            self.bump();
            self.nested(Self::type_or_const);
            self.expect(T::Greater);
            self.prefix_operand(Field::Expression);
            self.finish(mark, Kind::TypeAssertion);
            return Operand::Prefixed;
        } else {
            self.missing(Kind::Error, Field::Expression, "an expression");
        }
        Operand::Plain
    }

    fn regular_expression(&mut self) {
        let start = self.token.span.start as usize;
        self.token = self.lexer.regular_expression(start);
        if !self.at(T::RegExp) {
            return self.missing(Kind::Error, Field::Expression, "an expression");
        }
        if let Err((fault, message)) = crate::regexp::check(self.token_text()) {
            self.lexer.error(start + fault.start, start + fault.end, message);
        }
        self.leaf(Kind::RegExpLiteral, Field::Expression);
    }

    fn super_expression(&mut self) {
        self.leaf(Kind::Super, Field::Expression);
        let (needed, message) = match self.kind() {
            T::OpenParen => {
                (Context::SUPER_CALL, "`super()` is allowed only in the constructor of a class with `extends`")
            }
            T::Less if self.is_typescript => (Context::SUPER_CALL, "`super` takes no type arguments"),
            T::Dot if self.peek() == T::PrivateName => (Context::NONE, "`super` has no private members"),
            T::Dot | T::OpenBracket => (Context::SUPER_PROPERTY, "`super` is allowed only in a method"),
            _ => return self.expected("`(`, `.` or `[` after `super`"),
        };
        if !self.context.has(needed) {
            self.invalid(self.last_span(), message);
        }
    }

    /// `import("a")`, `import.defer("a")`, `import.meta`
    fn import_expression(&mut self, mark: Mark) {
        let next = self.after(self.token);
        let name = self.after(next);
        let flags = match (next.kind, &self.text()[name.span]) {
            (T::Dot, "defer") => DEFER,
            (T::Dot, "source") => SOURCE,
            (T::Dot, _) => {
                self.meta_property(mark, "meta");
                return self.module_only(self.last_span(), "`import.meta`");
            }
            _ => 0,
        };
        (0..if flags == 0 { 1 } else { 3 }).for_each(|_| self.bump());
        if !self.at(T::OpenParen) {
            self.missing(Kind::Error, Field::Source, "`(`");
        }
        self.delimited(T::OpenParen, "`)`", |parser| {
            parser.assignment(Field::Source);
            if parser.eat(T::Comma) && !parser.at(T::CloseParen) {
                parser.assignment(Field::Options);
                parser.eat(T::Comma);
            }
        });
        self.finish_with(mark, Kind::ImportExpression, flags);
    }

    /// The flag for whether the list that has just been closed ended in a comma after a spread.
    fn comma_after_spread(&self, mark: Mark, has_comma: bool) -> u8 {
        let has_spread_last = self.tree.next_index() > mark.first && self.last_kind() == Kind::SpreadElement;
        if has_spread_last && has_comma { TRAILING_COMMA } else { 0 }
    }

    fn array(&mut self, mark: Mark) {
        let mut comma = false;
        self.list(
            T::OpenBracket,
            #[inline(always)]
            |parser| {
                if parser.at(T::Comma) {
                    parser.tree.push_leaf(Kind::Elision, Field::Elements, parser.token.span);
                } else {
                    parser.element(Field::Elements);
                }
                comma = parser.at(T::Comma);
            },
        );
        self.finish_with(mark, Kind::ArrayExpression, self.comma_after_spread(mark, comma));
    }

    fn object(&mut self, mark: Mark) {
        let (mut comma, mut has_prototype, mut fault) = (false, false, None);
        self.list(
            T::OpenBrace,
            #[inline(always)]
            |parser| {
                if parser.at(T::Ellipsis) {
                    parser.spread(Field::Properties);
                } else if let Some(found) = parser.property(&mut has_prototype) {
                    fault.get_or_insert(found);
                }
                comma = parser.at(T::Comma);
            },
        );
        self.finish_with(mark, Kind::ObjectExpression, self.comma_after_spread(mark, comma));
        if let Some(fault) = fault.filter(|_| !self.is_stopped()) {
            self.lists.covered.push(Covered { object: self.tree.last(), ..fault });
        }
    }

    /// Returns a fault that is none in a pattern.
    #[inline(always)]
    fn property(&mut self, has_prototype: &mut bool) -> Option<Covered> {
        let mark = self.mark();
        let method = if self.at(T::Identifier) { Method::default() } else { self.method_prefix() };
        let key = self.token.kind;
        let mut flags = if self.key(Field::Key) { COMPUTED } else { 0 };
        let mut fault = None;
        if method == Method::default() && self.at(T::Colon) {
            if flags == 0 && self.last_key_is("__proto__") && std::mem::replace(has_prototype, true) {
                fault = Some((self.last_span(), "an object can set `__proto__` only once"));
            }
            self.bump();
            self.assignment(Field::Value);
        } else if method == Method::default()
            && key.is_name()
            && !matches!(self.token.kind, T::OpenParen | T::Less | T::Stop)
        {
            self.tree.set_kind(mark.first, Kind::Identifier);
            self.label(Field::Value);
            if !key.is_plain_name() {
                self.check_name(mark.first);
            }
            if self.at(T::Equal) {
                fault = Some((self.token.span, "expected `:`, since only a pattern can have a default value"));
                self.optional_default(mark, Field::Value);
            }
        } else if method == Method::default() && !matches!(self.token.kind, T::OpenParen | T::Less) {
            self.missing(Kind::Error, Field::Value, "`:`");
        } else {
            flags |= if method.accessor == 0 { METHOD } else { method.accessor };
            self.method(method, Context::NONE, false);
        }
        self.finish_as(mark, Kind::Property, flags, Field::Properties);
        fault.map(|(span, message)| Covered { object: 0, span, message })
    }

    /// `async`, `*`, `get` or `set` before the name of a method.
    pub(super) fn method_prefix(&mut self) -> Method {
        let mut method = Method::default();
        match self.kind() {
            T::Get | T::Set if Self::starts_key(self.peek()) => {
                method.accessor = if self.at(T::Get) { GETTER } else { SETTER };
                self.bump();
                return method;
            }
            T::Async if matches!(self.peek_on_line(), next if Self::starts_key(next) || next == T::Star) => {
                method.flags = self.eat_flag(T::Async, ASYNC);
            }
            _ => {}
        }
        method.flags |= self.eat_flag(T::Star, GENERATOR);
        method
    }
}
