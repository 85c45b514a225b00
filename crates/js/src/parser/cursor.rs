//! Moving over tokens: looking ahead, and skipping after an error.

use plaice_syntax::stream::Wait;
use plaice_syntax::{Cursor, Element, Mark, Recover, Span, TopLevel};

use super::{Context, Parser};
use crate::lexer::{Token, TokenKind as T, TokenSet, has_line_break};
use crate::{Field, JavaScript, Kind};

plaice_syntax::cursor_fields!(Parser, JavaScript, T, TokenSet);

impl Cursor for Parser<'_> {
    #[inline(always)]
    fn bump(&mut self) {
        debug_assert!(!matches!(self.token.kind, T::Stop | T::End));
        let end = self.token.span.end;
        // Assigning after both ways have met lets the new token stay in registers.
        let next = self.lexer.advance().unwrap_or_else(|| {
            self.read_on();
            self.token
        });
        self.token.set(next);
        self.previous_end = end;
    }

    #[inline(always)]
    fn read_pending(&mut self) {
        // Tokens are noted only when there is no batch to take the next one from.
        if self.notes_tokens {
            self.lexer.drop_ahead();
        }
        self.lexer.next_batch(self.previous_end, &mut self.token);
    }
}

impl Recover for Parser<'_> {
    /// Skipped text may be JSX or part of a template, so the lexer's errors in it mean nothing.
    fn skip_token(&mut self) {
        self.without_lexer_errors(Self::skip_whole_token);
    }

    fn continues_element(&self) -> bool {
        static CONTINUATION: TokenSet =
            TokenSet::of(&[T::Semicolon, T::Comma, T::Dot, T::QuestionDot, T::Else, T::Catch]).and(&[
                T::Finally,
                T::OpenBrace,
                T::CloseParen,
                T::CloseBracket,
                T::Greater,
                T::Arrow,
                T::Equal,
                T::From,
                T::Colon,
            ]);
        // What follows a `}` on its line is most often more of a tag or an import.
        self.at_any(&CONTINUATION)
            || (self.text()[..self.previous_end as usize].ends_with('}') && !self.is_on_new_line() && !self.at(T::End))
    }

    fn starts_element(&self) -> bool {
        matches!(self.token.kind, T::Var | T::Const | T::Return | T::If | T::For | T::Export | T::Throw)
            && self.is_on_new_line()
    }

    fn finish_skipped(&mut self, mark: Mark, element: Element) {
        self.lists.covered.clear();
        self.finish_as(
            mark,
            Kind::Error,
            0,
            if element == Element::Member { Field::Members } else { Field::Statements },
        );
    }

    #[inline(always)]
    fn ends_list(&self) -> bool {
        matches!(self.token.kind, T::Case | T::Default) && self.context.has(Context::IN_CASE)
    }
}

impl Parser<'_> {
    pub(super) fn without_lexer_errors(&mut self, read: impl FnOnce(&mut Self)) {
        let (errors, firm_errors) = (self.lexer.errors.len(), self.lexer.doubt_next_errors());
        read(self);
        self.lexer.firm_errors = firm_errors;
        self.lexer.errors.truncate(errors);
    }

    /// A regular expression or a template counts as one.
    fn skip_whole_token(&mut self) {
        let before = self.text()[..self.previous_end as usize].trim_end();
        if matches!(self.token.kind, T::Slash | T::SlashEqual)
            && before.ends_with(['(', ',', '=', ':', '!', '&', '|', '['])
        {
            self.token = self.lexer.regular_expression(self.token.span.start as usize);
        }
        let mut templates = 0_usize;
        loop {
            match self.kind() {
                T::TemplatePart => templates += 1,
                T::CloseBrace if templates > 0 => {
                    self.token = self.lexer.template(self.token.span.start as usize);
                    templates -= usize::from(self.token.kind != T::TemplatePart);
                }
                _ => {}
            }
            self.bump();
            if templates == 0 || self.at(T::End) {
                return;
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn read_on(&mut self) {
        self.previous_end = self.token.span.end;
        self.note_token(self.token);
        if !self.leave_pending() {
            self.read_pending();
        }
    }

    /// Whether a line break comes before the current token.
    #[inline(always)]
    pub(super) fn is_on_new_line(&self) -> bool {
        self.has_line_break(self.previous_end, self.token.span.start)
    }

    #[inline(always)]
    pub(super) fn has_line_break(&self, from: u32, to: u32) -> bool {
        has_line_break(&self.text().as_bytes()[from as usize..to as usize])
    }

    /// The token after `token`.
    #[inline(never)]
    pub(super) fn after(&mut self, token: Token) -> Token {
        self.lexer.peek(token.span.end)
    }

    #[inline(always)]
    pub(super) fn peek(&mut self) -> T {
        self.lexer.next_kind().unwrap_or_else(|| self.after(self.token).kind)
    }

    pub(super) fn peek_two(&mut self) -> (T, T) {
        let next = self.after(self.token);
        (next.kind, self.after(next).kind)
    }

    /// The kind of the next token, or `End` if that is on another line.
    pub(super) fn peek_on_line(&mut self) -> T {
        let next = self.after(self.token);
        if self.has_line_break(self.token.span.end, next.span.start) { T::End } else { next.kind }
    }

    /// Whether the parser is at the `}` of a template or of JSX, after any error about what came before it.
    #[inline(always)]
    pub(super) fn reach_close_brace(&mut self) -> bool {
        if !self.at(T::CloseBrace) {
            self.expected("`}`");
            self.resume_at_close_brace();
        }
        self.at(T::CloseBrace)
    }

    /// After an error in the braces of a template or of JSX, goes on at their `}` if that is near and on the same line.
    /// The text after it is not code, so skipping it as tokens would find more errors.
    #[cold]
    fn resume_at_close_brace(&mut self) {
        const NEAR: usize = 200;
        let start = self.token.span.start as usize;
        let mut open = 1 + self.trouble.owed.iter().take(NEAR).filter(|&&close| close == T::CloseBrace).count();
        let bytes = (start..start + NEAR).map_while(|at| self.lexer.reaches(at).then(|| self.text().as_bytes()[at]));
        let close = bytes.take_while(|&byte| byte != b'\n' && byte != b'\r').position(|byte| {
            open = open + usize::from(byte == b'{') - usize::from(byte == b'}');
            open == 0
        });
        if let Some(close) = close
            && self.resume()
        {
            self.trouble.owed.clear();
            self.lists.covered.clear();
            // The lexer's error in the current token may be the only one.
            self.lexer.rewind(self.token.span.end.max((start + close) as u32));
            self.token = self.lexer.next(start + close);
        }
    }

    /// Eats a `<` or `>`, also where it is the first character of a longer token, as in `A<B<C>>`.
    #[inline(always)]
    pub(super) fn eat_angle(&mut self, kind: T) -> bool {
        if self.eat(kind) {
            return true;
        }
        let rest = match (kind, self.token.kind) {
            (T::Less, T::ShiftLeft) => T::Less,
            (T::Greater, T::ShiftRight) => T::Greater,
            (T::Greater, T::ShiftRightUnsigned) => T::ShiftRight,
            (T::Greater, T::GreaterEqual) => T::Equal,
            (T::Greater, T::ShiftRightEqual) => T::GreaterEqual,
            (T::Greater, T::ShiftRightUnsignedEqual) => T::ShiftRightEqual,
            _ => return false,
        };
        self.note_token(Token { kind, span: Span::new(self.token.span.start, self.token.span.start + 1) });
        self.split_token(1, rest);
        true
    }

    /// A `;`, or a place where one is inserted.
    #[inline(always)]
    pub(super) fn semicolon(&mut self) {
        if !self.eat(T::Semicolon) && !self.can_insert_semicolon() {
            self.expected("`;`");
        }
    }

    #[inline(always)]
    pub(super) fn can_insert_semicolon(&self) -> bool {
        matches!(self.token.kind, T::CloseBrace | T::End) || self.is_on_new_line()
    }

    /// Whether the current token can be the name of a member.
    pub(super) fn starts_key(kind: T) -> bool {
        kind.is_word() || matches!(kind, T::String | T::Number | T::BigInt | T::OpenBracket | T::PrivateName)
    }
}
