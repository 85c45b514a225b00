//! Members, calls, `new`, templates and postfix operators.

use plaice_syntax::{Cursor, Mark, Nested, Span};

use super::expressions::Precedence;
use super::guesses::Guess;
use super::operands::Operand;
use super::{Context, Parser};
use crate::grammar::{COMPUTED, OPTIONAL};
use crate::lexer::{TokenKind as T, TokenSet};
use crate::literal::{Escape, escape};
use crate::{Field, Kind};

pub(super) const RARE_SUFFIX_STARTS: &[T] =
    &[T::QuestionDot, T::TemplateEnd, T::TemplatePart, T::PlusPlus, T::MinusMinus, T::Bang, T::Less, T::ShiftLeft];
static RARE_SUFFIXES: TokenSet = TokenSet::of(RARE_SUFFIX_STARTS);

/// Which suffixes are taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Suffixes {
    All,
    /// Those of a class after `new`.
    NoCalls,
    /// Those after `extends`.
    NoUpdate,
    /// Those of a decorator, after which a `[` starts a member's name.
    Decorator,
}

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn suffixes(&mut self, mark: Mark) {
        loop {
            match self.kind() {
                T::Dot => self.dot(mark),
                T::OpenParen => self.call(mark, 0),
                T::OpenBracket => self.index(mark, 0),
                _ if self.at_any(&RARE_SUFFIXES) => return self.any_suffixes(mark, Suffixes::All),
                _ => return,
            }
        }
    }

    #[inline(never)]
    pub(super) fn any_suffixes(&mut self, mark: Mark, allowed: Suffixes) {
        let mut is_chain = false;
        loop {
            match self.kind() {
                T::Dot => {
                    self.reject_instantiation();
                    self.dot(mark);
                }
                T::OpenParen if allowed != Suffixes::NoCalls => self.call(mark, 0),
                T::OpenBracket if allowed != Suffixes::Decorator => self.index(mark, 0),
                T::QuestionDot => {
                    if allowed == Suffixes::NoCalls {
                        self.invalid(self.token.span, "the class after `new` cannot have a `?.`");
                    }
                    is_chain = true;
                    self.optional_suffix(mark);
                }
                T::TemplateEnd | T::TemplatePart => {
                    self.label(Field::Tag);
                    self.tagged_template(mark, is_chain);
                }
                T::Bang if self.is_typescript && !self.is_on_new_line() => {
                    self.label(Field::Expression);
                    self.bump();
                    self.finish(mark, Kind::NonNullExpression);
                }
                T::Less | T::ShiftLeft if self.is_typescript && self.type_arguments_suffix(mark, allowed, is_chain) => {
                    if self.tree.field(self.tree.last()) == Field::TypeArguments {
                        break;
                    }
                }
                _ => break,
            }
        }
        if is_chain && self.last_kind() != Kind::TypeArguments {
            self.label(Field::Expression);
            self.finish(mark, Kind::ChainExpression);
        }
        if let token @ (T::PlusPlus | T::MinusMinus) = self.token.kind
            && allowed == Suffixes::All
            && !self.is_on_new_line()
        {
            self.bump();
            self.finish_update(mark, Kind::PostfixUpdate, token);
        }
    }

    #[inline(always)]
    fn dot(&mut self, mark: Mark) {
        self.label(Field::Object);
        self.bump();
        self.member_name();
        self.finish(mark, Kind::MemberExpression);
    }

    #[inline(always)]
    fn member_name(&mut self) {
        if self.at(T::PrivateName) { self.private_reference(Field::Property) } else { self.word(Field::Property) }
    }

    #[inline(always)]
    fn call(&mut self, mark: Mark, flags: u8) {
        self.label(Field::Callee);
        self.arguments();
        self.finish_with(mark, Kind::CallExpression, flags);
    }

    #[inline(always)]
    fn index(&mut self, mark: Mark, flags: u8) {
        self.label(Field::Object);
        self.delimited(T::OpenBracket, "`]`", |parser| parser.expression(Field::Property));
        self.finish_with(mark, Kind::MemberExpression, COMPUTED | flags);
    }

    #[inline(always)]
    fn arguments(&mut self) {
        self.list(
            T::OpenParen,
            #[inline(always)]
            |parser| parser.element(Field::Arguments),
        );
    }

    /// `a` or `...a`
    #[inline(always)]
    pub(super) fn element(&mut self, field: Field) {
        if self.at(T::Ellipsis) { self.spread(field) } else { self.assignment(field) }
    }

    pub(super) fn spread(&mut self, field: Field) {
        let mark = self.mark();
        self.bump();
        self.assignment(Field::Argument);
        self.finish_as(mark, Kind::SpreadElement, 0, field);
    }

    /// What follows a `?.`.
    fn optional_suffix(&mut self, mark: Mark) {
        if !matches!(self.peek(), T::OpenParen) {
            self.reject_instantiation();
        }
        self.bump();
        match self.kind() {
            T::OpenParen => self.call(mark, OPTIONAL),
            T::OpenBracket => self.index(mark, OPTIONAL),
            T::Less | T::ShiftLeft if self.is_typescript => {
                self.label(Field::Callee);
                self.type_arguments();
                self.arguments();
                self.finish_with(mark, Kind::CallExpression, OPTIONAL);
            }
            _ => {
                self.label(Field::Object);
                self.member_name();
                self.finish_with(mark, Kind::MemberExpression, OPTIONAL);
            }
        }
    }

    fn reject_instantiation(&mut self) {
        if self.last_kind() == Kind::InstantiationExpression {
            self.invalid(self.token.span, "type arguments need parentheses before a member is taken");
        }
    }

    /// `<T>` with any call or template after it, if the `<` starts type arguments. Those of a `new` or an `extends`
    /// are left as the newest node.
    fn type_arguments_suffix(&mut self, mark: Mark, allowed: Suffixes, is_chain: bool) -> bool {
        let operand = self.tree.last();
        let guessed = self.guess(Guess::TypeArguments, |parser| {
            parser.type_arguments();
            if !parser.can_follow_type_arguments(allowed) {
                parser.stop();
            }
        });
        if guessed.is_none() {
            return false;
        }
        match self.kind() {
            T::TemplateEnd | T::TemplatePart => {
                self.tree.set_field(operand, Field::Tag);
                self.tagged_template(mark, is_chain);
            }
            T::OpenParen if allowed != Suffixes::NoCalls => {
                self.tree.set_field(operand, Field::Callee);
                self.arguments();
                self.finish(mark, Kind::CallExpression);
            }
            _ if allowed == Suffixes::NoCalls => self.tree.set_field(operand, Field::Callee),
            _ if allowed == Suffixes::NoUpdate => self.tree.set_field(operand, Field::SuperClass),
            _ => {
                self.tree.set_field(operand, Field::Expression);
                self.finish(mark, Kind::InstantiationExpression);
            }
        }
        true
    }

    /// Whether the current token lets what is before it be type arguments in an expression.
    pub(super) fn can_follow_type_arguments(&self, allowed: Suffixes) -> bool {
        match self.kind() {
            // `a < b >= c` and `a < b >> c` are comparisons.
            _ if self.previous_end == self.token.span.start && self.token_text().starts_with(['>', '=']) => false,
            T::OpenParen | T::TemplateEnd | T::TemplatePart => true,
            T::OpenBrace | T::Implements if allowed == Suffixes::NoUpdate => true,
            T::Plus | T::Minus | T::Less | T::Greater | T::Stop => false,
            _ => self.is_on_new_line() || self.precedence() > Precedence::Lowest || !self.at_expression(),
        }
    }

    /// An operand with no prefix operator, and some of its suffixes. It is labelled `field`.
    pub(super) fn left_hand_side(&mut self, allowed: Suffixes, field: Field) {
        let mark = self.mark();
        if self.operand(mark) == Operand::Plain {
            self.any_suffixes(mark, allowed);
        } else {
            self.invalid(self.last_span(), "this needs parentheses here");
        }
        if self.last_kind() != Kind::TypeArguments {
            self.label(field);
        }
    }

    /// `new A(b)`, `new.target`
    pub(super) fn new_expression(&mut self, mark: Mark) {
        if self.text().as_bytes().get(self.token.span.end as usize + 1).is_none_or(|next| !next.is_ascii_uppercase())
            && self.peek() == T::Dot
        {
            self.meta_property(mark, "target");
            self.evidence.is_sloppy |= !self.context.has(Context::IN_FUNCTION);
            if !self.context.has(Context::NEW_TARGET) {
                self.invalid(self.last_span(), "`new.target` is allowed only in a function");
            }
            return;
        }
        self.bump();
        self.nested(|parser| {
            let first = parser.token;
            let is_call = matches!(first.kind, T::Import | T::Super) && {
                let (next, after) = (parser.after(first), parser.peek());
                after == T::OpenParen
                    || (first.kind == T::Import && {
                        let name = parser.after(next);
                        &parser.text()[name.span] != "meta"
                    })
            };
            if is_call {
                parser.invalid(first.span, "this call needs parentheses after `new`");
            }
            parser.left_hand_side(Suffixes::NoCalls, Field::Callee);
        });
        if self.at(T::OpenParen) {
            self.arguments();
        }
        self.finish(mark, Kind::NewExpression);
    }

    /// `new.target`, `import.meta`
    pub(super) fn meta_property(&mut self, mark: Mark, property: &str) {
        self.leaf(Kind::Name, Field::Meta);
        self.expect(T::Dot);
        if !self.at_word(property) {
            self.expected(&format!("`{property}`"));
        }
        self.word(Field::Property);
        self.finish(mark, Kind::MetaProperty);
    }

    fn tagged_template(&mut self, mark: Mark, is_chain: bool) {
        if is_chain {
            self.invalid(self.token.span, "a template cannot follow a `?.` chain");
        }
        self.template(Kind::TemplateLiteral, true, |parser| parser.expression(Field::Parts));
        self.label(Field::Quasi);
        self.finish(mark, Kind::TaggedTemplateExpression);
    }

    /// A template of values or of types. Only a tagged one may have malformed escapes.
    pub(super) fn template(&mut self, kind: Kind, is_tagged: bool, mut substitution: impl FnMut(&mut Self)) {
        let mark = self.mark();
        loop {
            let (Span { start, end }, is_last) = (self.token.span, self.at(T::TemplateEnd));
            let text = Span::new(start + 1, end - if is_last { 1 } else { 2 });
            if !is_tagged {
                self.check_template_escapes(text);
            }
            self.tree.push_leaf(Kind::TemplateElement, Field::Parts, text);
            self.bump();
            if is_last {
                break;
            }
            self.nested(&mut substitution);
            if self.reach_close_brace() {
                self.token = self.lexer.template(self.token.span.start as usize);
            }
            if !matches!(self.token.kind, T::TemplateEnd | T::TemplatePart) {
                self.missing(Kind::TemplateElement, Field::Parts, "the rest of the template");
                break;
            }
        }
        self.finish(mark, kind);
    }

    fn check_template_escapes(&mut self, text: Span) {
        let mut at = text.start as usize;
        while let Some(skipped) =
            self.text().as_bytes().get(at..text.end as usize).and_then(|rest| memchr::memchr(b'\\', rest))
        {
            let (escape, length) = escape(&self.text()[at + skipped..]);
            at += skipped + length;
            match escape {
                Escape::Invalid(message) => self.lexer.error(at - length, at, message),
                Escape::LegacyOctal(_) => self.lexer.error(at - length, at, "a template cannot have an octal escape"),
                Escape::CodePoint(_) | Escape::LineContinuation => {}
            }
        }
    }
}
