//! LLVM's tokens. Keywords, types and numbers are all words.

use logos::{FilterResult, Lexer, Logos, Skip};
use memchr::{memchr, memchr2, memmem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(skip r"[ \t\r\n]+", skip(";", line_comment))]
#[logos(subpattern name = r"[-a-zA-Z$._0-9]")]
pub(crate) enum Token {
    /// `%x`, `%1` or `%"x"`: a value, a block or a type.
    #[regex("%(?&name)+")]
    #[token("%\"", string)]
    Local,
    #[regex("@(?&name)+")]
    #[token("@\"", string)]
    Global,
    /// `!dbg`, `!1`, or the `!` of a node or a string.
    #[regex(r"!((?&name)|\\)*")]
    Metadata,
    /// `#0`
    AttributeGroup,
    /// `#dbg_value`
    #[regex("#[a-z_0-9]+", |lexer| if lexer.slice().as_bytes()[1].is_ascii_digit() { Token::AttributeGroup } else { Token::Record })]
    Record,
    /// `^0`
    #[regex(r"\^[0-9]+")]
    Summary,
    #[regex(r"[-+a-zA-Z$._0-9]+")]
    Word,
    #[regex("(?&name)+:")]
    Label,
    #[token("\"", string_or_label)]
    String,
    #[token("=")]
    Equals,
    #[token(",")]
    Comma,
    #[token("*")]
    Star,
    #[regex("[|:]")]
    Separator,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("<")]
    OpenAngle,
    #[token(">")]
    CloseAngle,
    /// A foreign character, or a string or a comment that is never closed.
    #[token("/*", block_comment)]
    Invalid,
    End,
}

impl Token {
    #[inline]
    pub fn closer(self) -> Option<Self> {
        match self {
            Self::OpenParen => Some(Self::CloseParen),
            Self::OpenBracket => Some(Self::CloseBracket),
            Self::OpenBrace => Some(Self::CloseBrace),
            Self::OpenAngle => Some(Self::CloseAngle),
            _ => None,
        }
    }

    #[inline]
    pub fn is_closer(self) -> bool {
        matches!(self, Self::CloseParen | Self::CloseBracket | Self::CloseBrace | Self::CloseAngle)
    }
}

fn line_comment(lexer: &mut Lexer<'_, Token>) -> Skip {
    let rest = lexer.remainder().as_bytes();
    lexer.bump(memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
    Skip
}

/// Takes the text up to an end at `found`, or else all of it.
fn take(lexer: &mut Lexer<'_, Token>, found: Option<usize>) -> bool {
    lexer.bump(found.unwrap_or(lexer.remainder().len()));
    found.is_some()
}

fn block_comment(lexer: &mut Lexer<'_, Token>) -> FilterResult<(), ()> {
    let end = memmem::find(lexer.remainder().as_bytes(), b"*/").map(|at| at + 2);
    if take(lexer, end) { FilterResult::Skip } else { FilterResult::Error(()) }
}

/// A quote in a string is written `\22`, so the next quote ends it.
fn string(lexer: &mut Lexer<'_, Token>) -> bool {
    let end = memchr(b'"', lexer.remainder().as_bytes()).map(|at| at + 1);
    take(lexer, end)
}

fn string_or_label(lexer: &mut Lexer<'_, Token>) -> Token {
    if !string(lexer) {
        return Token::Invalid;
    }
    let is_label = lexer.remainder().starts_with(':');
    lexer.bump(is_label.into());
    if is_label { Token::Label } else { Token::String }
}
