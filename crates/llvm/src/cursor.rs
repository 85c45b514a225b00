//! The current token, and the parts of the grammar that hold no local value: types, constants and attributes.

use plaice_syntax::{Checked, Code, Diagnostic, Span, error, quoted};

use crate::lexer::{Lexer, Token};
use crate::words::{self, Constant};

pub(crate) struct Cursor<'t> {
    pub text: &'t str,
    lexer: Lexer<'t>,
    pub token: Token,
    pub span: Span,
    /// The end of the token before.
    pub previous_end: u32,
    /// The brackets that [`Cursor::group`] is in.
    openers: Vec<(Token, Span)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Type {
    pub span: Span,
    /// It is one token.
    pub is_simple: bool,
    /// It is `void`, or a function that returns that.
    pub is_void: bool,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str) -> Self {
        let lexer = Lexer::new(text);
        let mut cursor =
            Self { text, lexer, token: Token::End, span: Span::default(), previous_end: 0, openers: Vec::new() };
        cursor.bump();
        cursor
    }

    /// Moves on, and gives the span of the token that it leaves.
    pub fn bump(&mut self) -> Span {
        let left = self.span;
        (self.token, self.span) = self.lexer.next();
        self.previous_end = left.end;
        left
    }

    #[inline]
    pub fn slice(&self) -> &'t str {
        &self.text[self.span]
    }

    /// The current word, or nothing.
    #[inline]
    pub fn word(&self) -> &'t str {
        if self.token == Token::Word { self.slice() } else { "" }
    }

    /// From `start` to the end of the token before.
    #[inline]
    pub fn since(&self, start: u32) -> Span {
        Span::new(start, self.previous_end)
    }

    /// The white space and comments before the token.
    pub fn gap(&self) -> &'t str {
        &self.text[Span::new(self.previous_end, self.span.start)]
    }

    pub fn starts_line(&self) -> bool {
        self.gap().bytes().any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    #[inline]
    pub fn eat(&mut self, token: Token) -> bool {
        let is_there = self.token == token;
        if is_there {
            self.bump();
        }
        is_there
    }

    #[inline]
    pub fn eat_word(&mut self, word: &str) -> bool {
        self.word() == word && self.eat(Token::Word)
    }

    #[inline]
    pub fn expect(&mut self, token: Token, what: &str) -> Checked<Span> {
        if self.token == token { Ok(self.bump()) } else { self.unexpected(what) }
    }

    #[inline]
    pub fn comma(&mut self) -> Checked {
        self.expect(Token::Comma, "`,`").map(drop)
    }

    pub fn keyword(&mut self, word: &str) -> Checked {
        if self.eat_word(word) { Ok(()) } else { self.unexpected(&quoted(word)) }
    }

    #[cold]
    pub fn unexpected<T>(&self, expected: &str) -> Checked<T> {
        let (span, text) = (self.span, self.slice());
        let opening = Span::new(span.start, span.end.min(span.start + 1));
        match (self.token, text.chars().next()) {
            (Token::Invalid, _) if text.contains('"') && !text.starts_with('/') => {
                error(Code::InvalidToken, opening, "this string is never closed")
            }
            (Token::Invalid, _) if text.starts_with("/*") => {
                error(Code::InvalidToken, opening, "this comment is never closed")
            }
            (Token::Invalid, Some('%' | '@' | '#' | '^')) => {
                error(Code::InvalidToken, span, format!("a name must follow this `{text}`"))
            }
            (Token::Invalid, Some(c)) => error(Code::InvalidToken, span, Diagnostic::foreign_character(c, "LLVM")),
            (Token::End, _) => {
                let end = Span::new(self.previous_end, self.previous_end);
                error(Code::UnexpectedToken, end, format!("expected {expected}, found the end of the file"))
            }
            _ => error(Code::UnexpectedToken, span, format!("expected {expected}, found {}", quoted(text))),
        }
    }

    /// Passes over a bracket and all up to its closer.
    pub fn group(&mut self) -> Checked {
        self.group_of::<false>()
    }

    /// In a constant, a local name can only be a type, or the block of a `blockaddress`.
    fn group_of<const IS_CONSTANT: bool>(&mut self) -> Checked {
        self.openers.clear();
        let (mut previous, mut previous_span) = (Token::End, Span::default());
        loop {
            match self.token {
                Token::OpenParen | Token::OpenBracket | Token::OpenBrace | Token::OpenAngle => {
                    self.openers.push((self.token, self.span))
                }
                Token::Invalid => return self.unexpected(""),
                Token::Local
                    if IS_CONSTANT && (previous == Token::Local || words::is_type(&self.text[previous_span])) =>
                {
                    return error(Code::InvalidSyntax, self.span, "a constant cannot hold a local value");
                }
                // These start something else.
                Token::End => break,
                Token::Equals if !matches!(previous, Token::String | Token::Word) => break,
                Token::Word if self.slice() == "define" => break,
                closer if closer.is_closer() => {
                    if self.openers.pop_if(|(opener, _)| opener.closer() == Some(closer)).is_none() {
                        break;
                    }
                    if self.openers.is_empty() {
                        self.bump();
                        return Ok(());
                    }
                }
                _ => {}
            }
            (previous, previous_span) = (self.token, self.bump());
        }
        match self.openers.last() {
            Some(&(_, opener)) => Err(Diagnostic::never_closed(self.text, opener).into()),
            None => self.unexpected("a bracket"),
        }
    }

    /// A word, with its arguments if it has any.
    #[inline]
    pub fn word_with_arguments(&mut self) -> Checked {
        self.bump();
        if self.token == Token::OpenParen { self.group() } else { Ok(()) }
    }

    #[inline]
    pub fn ty(&mut self) -> Checked<Type> {
        let (first, word) = (self.span, self.word());
        match self.token {
            Token::Word if word == "target" => self.word_with_arguments()?,
            Token::Word if words::is_type(word) => _ = self.bump(),
            Token::Local => _ = self.bump(),
            Token::OpenBracket | Token::OpenBrace | Token::OpenAngle => self.group()?,
            _ => return self.unexpected("a type"),
        }
        let mut is_void = word == "void";
        loop {
            match self.token {
                Token::Star => is_void &= !self.eat(Token::Star),
                Token::OpenParen => self.group()?,
                Token::Word if self.slice() == "addrspace" => self.word_with_arguments()?,
                _ => {
                    return Ok(Type {
                        span: self.since(first.start),
                        is_simple: self.previous_end == first.end,
                        is_void,
                    });
                }
            }
        }
    }

    /// `nsw`, `slt` and the like.
    #[inline]
    pub fn flags(&mut self) {
        while self.token == Token::Word && !words::is_type(self.slice()) && words::is_flag(self.slice()) {
            self.bump();
        }
    }

    /// Passes over attributes, up to a word that `ends` them. Returns whether `noundef` is among them.
    #[inline]
    pub fn attributes(&mut self, ends: impl Fn(&str) -> bool) -> Checked<bool> {
        let mut has_noundef = false;
        loop {
            match (self.token, self.word()) {
                (Token::String | Token::Equals, _) => _ = self.bump(),
                (Token::Word, word) if !ends(word) => {
                    has_noundef |= word == "noundef";
                    self.word_with_arguments()?;
                    if word == "align" {
                        self.eat(Token::Word);
                    }
                }
                _ => return Ok(has_noundef),
            }
        }
    }

    /// Returns its sort. An aggregate counts as an expression, since either may be poison.
    #[inline]
    pub fn constant(&mut self) -> Checked<Constant> {
        let sort = match self.token {
            Token::Global => Some(Constant::Simple),
            Token::Word => Constant::of(self.slice()),
            Token::OpenBracket | Token::OpenBrace | Token::OpenAngle => {
                return self.group_of::<true>().map(|()| Constant::Expression);
            }
            _ => None,
        };
        let Some(sort) = sort else { return self.unexpected("a value") };
        self.bump();
        match sort {
            Constant::Simple | Constant::Undefined => {}
            Constant::Bytes => _ = self.expect(Token::String, "a string")?,
            Constant::Function => _ = self.expect(Token::Global, "a function")?,
            Constant::Assembly => {
                while self.eat(Token::Word) {}
                self.expect(Token::String, "a string")?;
                self.comma()?;
                self.expect(Token::String, "a string")?;
            }
            Constant::Expression => {
                self.flags();
                if self.word() == "inrange" {
                    self.word_with_arguments()?;
                }
                if self.token != Token::OpenParen {
                    return self.unexpected("`(`");
                }
                self.group_of::<true>()?;
            }
        }
        Ok(sort)
    }

    /// `!1`, `!{…}`, `!"…"` or `!DIExpression(…)`.
    #[inline]
    pub fn metadata(&mut self) -> Checked<Span> {
        let name = self.expect(Token::Metadata, "metadata")?;
        match self.token {
            Token::OpenParen => self.group()?,
            Token::OpenBrace if name.len() == 1 => self.group()?,
            _ if name.len() == 1 => _ = self.expect(Token::String, "`{` or a string")?,
            _ => {}
        }
        Ok(self.since(name.start))
    }
}
