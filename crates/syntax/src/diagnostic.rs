use std::borrow::Cow;
use std::fmt;

use crate::{MAX_DEPTH, Span};

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The input is valid, but probably not what its author meant.
    Warning,
    /// The input is not valid.
    Error,
}

impl Severity {
    /// `"warning"` or `"error"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

macro_rules! codes {
    ($($code:ident = $name:literal, $severity:ident, $summary:literal;)*) => {
        /// What a diagnostic is about. Codes are the same in every language.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $summary] $code,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$code),*];

            /// The stable name, such as `"unused-local"`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$code => $name,)* }
            }

            /// The severity of every diagnostic with this code.
            pub fn severity(self) -> Severity {
                match self { $(Self::$code => Severity::$severity,)* }
            }

            /// One sentence on what the code means.
            pub fn summary(self) -> &'static str {
                match self { $(Self::$code => $summary,)* }
            }
        }
    };
}

codes! {
    NotUtf8 = "not-utf8", Error, "The file is not UTF-8 text.";
    TooLarge = "too-large", Error, "The file is larger than 2 GiB.";
    TooDeep = "too-deep", Error, "The code is nested more than 2,000 levels deep.";
    TooCostly = "too-costly", Error, "A number or a namespace is too long, or a reader macro expands to too much.";
    InvalidToken = "invalid-token", Error, "A character, name, literal or comment is malformed or not closed.";
    UnexpectedToken = "unexpected-token", Error, "The grammar needs another token here.";
    UnclosedDelimiter = "unclosed-delimiter", Error, "A bracket, brace or parenthesis is never closed.";
    InvalidSyntax = "invalid-syntax", Error, "The construct is not allowed in this place or form.";
    Redeclaration = "redeclaration", Error, "A name is declared twice where that is not allowed.";
    UndefinedName = "undefined-name", Error, "In IR, a name is used but never defined.";
    UnassignedLocal = "unassigned-local", Error, "In IR, a local is read where some path has not assigned it.";
    InvalidIr = "invalid-ir", Error, "An instruction's types, dominance or edges are wrong.";
    Trap = "trap", Error, "A program that is being run does what has no meaning, or passes a limit.";
    DuplicateKey = "duplicate-key", Error, "A map has two equal keys, or a set two equal members.";
    Inconvertible = "inconvertible", Error, "A value has no exact counterpart in the format or type that is asked for.";
    UnsupportedSyntax = "unsupported-syntax", Error, "The file is in a dialect that is not supported.";
    UnsafeEdit = "unsafe-edit", Error, "A rename or a pass of a build cannot be shown to keep the meaning.";
    ConstAssignment = "const-assignment", Warning, "A constant or an import is assigned to.";
    DeadZone = "dead-zone", Warning, "A local is read before it is initialised.";
    UnusedLocal = "unused-local", Warning, "A local is never read.";
}

/// A second place that explains a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// Where it points.
    pub span: Span,
    /// What it says of that place.
    pub message: Cow<'static, str>,
}

/// An error or warning with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What it is about.
    pub code: Code,
    /// The text at fault. It is empty where something is missing.
    pub span: Span,
    /// One line, in lower case and with no full stop.
    pub message: Cow<'static, str>,
    /// Related places.
    pub labels: Vec<Label>,
}

impl Diagnostic {
    /// A diagnostic with no labels.
    #[cold]
    pub fn new(code: Code, span: impl Into<Span>, message: impl Into<Cow<'static, str>>) -> Self {
        Self { code, span: span.into(), message: message.into(), labels: Vec::new() }
    }

    /// The error that the delimiter at `opener` in `text` is never closed.
    pub fn never_closed(text: &str, opener: Span) -> Self {
        Self::new(Code::UnclosedDelimiter, opener, format!("this `{}` is never closed", &text[opener]))
    }

    /// The error that nesting passes [`MAX_DEPTH`] at `span`.
    pub fn too_deep(span: Span) -> Self {
        Self::new(Code::TooDeep, span, format!("the code is nested more than {MAX_DEPTH} levels deep"))
    }

    /// The error that an edit is not made, for a reason that lies at `span`.
    pub fn unsafe_edit(span: Span, reason: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Code::UnsafeEdit, span, reason)
    }

    /// The message for a character that starts no token of a language.
    pub fn foreign_character(c: char, language: &str) -> String {
        let is_visible = !c.is_control() && !c.is_whitespace() && c != '\u{FEFF}';
        let shown = if is_visible { format!("`{c}` ") } else { String::new() };
        format!("the character {shown}U+{:04X} is not part of {language}'s syntax", u32::from(c))
    }

    /// Adds a related place.
    #[must_use]
    pub fn with_label(mut self, span: Span, message: impl Into<Cow<'static, str>>) -> Self {
        self.labels.push(Label { span, message: message.into() });
        self
    }

    /// Makes its spans index a text that starts so much later, and drops the labels before that.
    pub fn move_back(&mut self, by: u32) {
        let moved = |span: Span| Span::new(span.start.saturating_sub(by), span.end.saturating_sub(by));
        self.span = moved(self.span);
        self.labels.retain(|label| label.span.start >= by);
        self.labels.iter_mut().for_each(|label| label.span = moved(label.span));
    }

    /// The end of the last text that it points to.
    pub fn reach(&self) -> u32 {
        self.labels.iter().map(|label| label.span.end).fold(self.span.end, u32::max)
    }

    /// The severity of its code.
    pub fn severity(&self) -> Severity {
        self.code.severity()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: {}", self.severity().name(), self.code.name(), self.message)
    }
}

impl std::error::Error for Diagnostic {}

/// Some source text in backticks for a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    let mut ends = text.char_indices().enumerate();
    match ends.find(|&(count, (_, c))| count == 40 || c == '\n' || c == '\r') {
        Some((_, (end, _))) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// The result of a step that ends at its first error. That is boxed, since it is rare.
pub type Checked<T = ()> = Result<T, Box<Diagnostic>>;

/// Such an error.
#[cold]
pub fn error<T>(code: Code, span: Span, message: impl Into<Cow<'static, str>>) -> Checked<T> {
    Err(Diagnostic::new(code, span, message).into())
}
