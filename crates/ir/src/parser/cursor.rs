//! The current token, and what is made of a single one.

use logos::{Lexer, Logos};
use plaice_syntax::stream::Input;
use plaice_syntax::{Checked, Code, Span, bom_len, error, quoted};

use crate::lexer::Token;
use crate::{Name, Scalar, Type, strings};

pub(super) struct Cursor<'t> {
    pub input: Input<'t>,
    pub text: &'t str,
    lexer: Lexer<'t, Token>,
    pub token: Token,
    pub span: Span,
    /// The text of the current token.
    slice: &'t str,
    is_observed: bool,
}

impl<'t> Cursor<'t> {
    pub fn new(mut input: Input<'t>) -> Self {
        let text = Some(input.text()).filter(|text| !text.is_empty()).or_else(|| input.more()).unwrap_or_default();
        let mut lexer = Token::lexer(text);
        lexer.bump(input.resumes_at().map_or(bom_len(text), |at| at as usize));
        if input.resumes_at().is_none() && lexer.remainder().starts_with("#!") {
            lexer.bump(lexer.remainder().find(['\n', '\r']).unwrap_or(lexer.remainder().len()));
        }
        let is_observed = input.is_observed();
        let mut cursor = Self { input, text, lexer, token: Token::End, span: Span::default(), slice: "", is_observed };
        cursor.bump();
        cursor
    }

    /// Moves on, and gives the span of the token that it leaves.
    #[inline(never)]
    pub fn bump(&mut self) -> Span {
        self.token = match self.lexer.next() {
            Some(token) => token.unwrap_or(Token::Invalid),
            None => return self.read_on(),
        };
        self.slice = self.lexer.slice();
        let left = std::mem::replace(&mut self.span, self.lexer.span().into());
        if self.is_observed {
            self.observe();
        }
        left
    }

    /// At the end of the text so far, which is that of a line.
    #[cold]
    #[inline(never)]
    fn read_on(&mut self) -> Span {
        while let Some(text) = self.input.more() {
            let mut lexer = Token::lexer(text);
            lexer.bump(std::mem::replace(&mut self.text, text).len());
            if lexer.clone().next().is_some() {
                self.lexer = lexer;
                return self.bump();
            }
        }
        (self.token, self.slice) = (Token::End, "");
        std::mem::replace(&mut self.span, (self.text.len()..self.text.len()).into())
    }

    /// Line ends are left out, since how they are grouped depends on the chunks.
    #[cold]
    #[inline(never)]
    fn observe(&self) {
        if self.token != Token::Newline {
            self.input.observe(plaice_syntax::Token { kind: self.token.name(), span: self.span });
        }
    }

    /// The current word, or nothing.
    #[inline]
    pub fn word(&self) -> &'t str {
        if self.token == Token::Word { self.slice } else { "" }
    }

    #[inline]
    pub fn eat(&mut self, token: Token) -> bool {
        (self.token == token).then(|| self.bump()).is_some()
    }

    #[inline]
    pub fn eat_word(&mut self, word: &str) -> bool {
        self.word() == word && self.eat(Token::Word)
    }

    /// A line goes on after a comma.
    #[inline]
    pub fn eat_comma(&mut self) -> bool {
        self.eat(Token::Comma).then(|| self.skip_newlines()).is_some()
    }

    #[inline]
    pub fn comma(&mut self) -> Checked {
        if self.eat_comma() { Ok(()) } else { self.unexpected("`,`") }
    }

    #[inline]
    pub fn skip_newlines(&mut self) {
        while self.eat(Token::Newline) {}
    }

    #[inline]
    pub fn is_at_end_of_line(&self) -> bool {
        matches!(self.token, Token::Newline | Token::End | Token::CloseBrace)
    }

    #[inline]
    pub fn end_of_line(&mut self) -> Checked {
        if !self.is_at_end_of_line() {
            return self.unexpected("the end of the line");
        }
        self.skip_newlines();
        Ok(())
    }

    #[inline]
    pub fn expect(&mut self, token: Token, what: &str) -> Checked<Span> {
        if self.token == token { Ok(self.bump()) } else { self.unexpected(what) }
    }

    #[cold]
    pub fn unexpected<T>(&self, expected: &str) -> Checked<T> {
        let (text, before) = (self.slice, Span::new(self.span.start, self.span.start));
        let (span, found) = match (self.token, self.token.fault(text)) {
            (_, Some(fault)) => return error(Code::InvalidToken, self.span, fault),
            (Token::Newline, _) => (before, "the end of the line".into()),
            (Token::End, _) => (before, "the end of the file".into()),
            _ => (self.span, quoted(text)),
        };
        error(Code::UnexpectedToken, span, format!("expected {expected}, found {found}"))
    }

    /// A name, with the span of its whole token.
    #[inline(always)]
    pub fn name(&mut self, token: Token, what: &str) -> Checked<(Name<'t>, Span)> {
        let span = self.expect(token, what)?;
        // A name that runs into a foreign letter is not the name that was meant.
        if self.token == Token::Invalid && self.span.start == span.end {
            return self.unexpected("");
        }
        let sigil = u32::from(!matches!(token, Token::Word | Token::String));
        Ok((strings::name(self.text, Span::new(span.start + sigil, span.end))?, span))
    }

    /// A word or a string.
    #[inline(always)]
    pub fn bare_name(&mut self, what: &str) -> Checked<(Name<'t>, Span)> {
        self.name(if self.token == Token::String { Token::String } else { Token::Word }, what)
    }

    #[inline(always)]
    pub fn ty(&mut self) -> Checked<Type> {
        let Some(ty) = Type::named(self.word()) else { return self.unexpected("a type, such as `i64`") };
        self.bump();
        Ok(ty)
    }

    #[inline]
    pub fn is_at_literal(&self) -> bool {
        self.token == Token::Number || matches!(self.word(), "true" | "false" | "null" | "inf" | "nan")
    }

    #[inline]
    pub fn literal(&mut self, ty: Type, what: &str) -> Checked<Scalar> {
        if !self.is_at_literal() {
            return self.unexpected(what);
        }
        let span = self.bump();
        Scalar::parse(ty, &self.text[span]).or_else(|message| error(Code::InvalidToken, span, message))
    }

    /// A size, a line or a column.
    pub fn count(&mut self) -> Checked<u32> {
        if self.slice.starts_with('-') {
            return self.unexpected("a number that is not negative");
        }
        Ok(self.literal(Type::I32, "a number")?.bits() as u32)
    }
}
