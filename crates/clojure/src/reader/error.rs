use std::borrow::Cow;
use std::fmt;

use plaice_syntax::{Code, Diagnostic, Position, Span};

use super::Positions;
use crate::parser::closer_of;

/// What went wrong in reading or writing a value, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    diagnostic: Diagnostic,
    position: Option<Position>,
    delimiter: Option<Delimiter>,
}

/// A collection or a string that is not closed as it should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delimiter {
    /// What would close it.
    pub expected: char,
    /// The `(`, `[`, `{` or `"` that opened it.
    pub opened: char,
    /// Where its opening token starts.
    pub opened_at: Position,
}

impl Error {
    /// Its code, message and span.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.0.diagnostic
    }

    /// Its row and its column in UTF-16 units. An error in writing has none.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }

    /// The delimiters, if it is about those.
    pub fn delimiter(&self) -> Option<Delimiter> {
        self.0.delimiter
    }

    #[cold]
    pub(crate) fn new(code: Code, span: Span, message: impl Into<Cow<'static, str>>) -> Self {
        Diagnostic::new(code, span, message).into()
    }

    /// Gives it a span, if it has none yet.
    #[cold]
    pub(crate) fn or_at(mut self, span: Span) -> Self {
        if self.0.diagnostic.span == Span::default() {
            self.0.diagnostic.span = span;
        }
        self
    }

    /// Works out its rows and columns.
    #[cold]
    pub(crate) fn locate(mut self, text: &str, positions: &mut Positions) -> Self {
        let Details { diagnostic, position, delimiter } = &mut *self.0;
        let opener = match diagnostic.code {
            Code::UnclosedDelimiter => Some(diagnostic.span),
            Code::UnexpectedToken => diagnostic.labels.first().map(|label| label.span),
            _ => None,
        };
        *delimiter = opener.and_then(|opener| {
            let token = &text[opener];
            Some(Delimiter {
                expected: closer_of(token),
                opened: token.chars().next_back()?,
                opened_at: positions.of(text, opener.start),
            })
        });
        *position = Some(positions.of(text, diagnostic.span.start));
        self
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(Box::new(Details { diagnostic, position: None, delimiter: None }))
    }
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        error.0.diagnostic
    }
}

/// `1:2: message`
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, column }) = self.position() {
            write!(f, "{line}:{column}: ")?;
        }
        f.write_str(&self.diagnostic().message)
    }
}

impl std::error::Error for Error {}
