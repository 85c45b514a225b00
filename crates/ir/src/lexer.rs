//! Tokens, from a generated DFA. No word is reserved, and a number's range is the parser's to check.

use logos::{Lexer, Logos};
use plaice_syntax::{Diagnostic, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(skip r"[ \t]+", skip(r";[^\r\n]*", allow_greedy = true))]
#[logos(subpattern name = r"[A-Za-z0-9_.$]+")]
#[logos(subpattern decimal = r"-?[0-9]+(\.[0-9]+)?")]
pub(crate) enum Token {
    #[regex(r"[\r\n][ \t\r\n]*")]
    Newline,
    #[regex("[A-Za-z_][A-Za-z0-9_.$]*")]
    Word,
    #[regex("%(?&name)")]
    #[token("%\"", string)]
    Value,
    #[regex("@(?&name)")]
    #[token("@\"", string)]
    Symbol,
    #[regex("!(?&name)")]
    #[token("!\"", string)]
    Scope,
    #[token("\"", string)]
    String,
    #[regex("(?&decimal)([eE][-+]?[0-9]+)?|-?0x[0-9A-Fa-f]+|-inf", priority = 3)]
    Number,
    #[regex("-?0x", priority = 3)]
    BareHexPrefix,
    #[regex("(?&decimal)[eE][-+]?", priority = 3)]
    BareExponent,
    #[regex("-?[0-9][A-Za-z0-9_.]*", priority = 1)]
    MalformedNumber,
    #[token("=")]
    Equals,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token("->")]
    Arrow,
    #[token("...")]
    Ellipsis,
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
    Invalid,
    End,
}

/// Takes the rest of a string, by vector search. Returns whether it is closed on its line.
fn string(lexer: &mut Lexer<'_, Token>) -> bool {
    let rest = lexer.remainder().as_bytes();
    let is_escaped =
        |at: usize| rest[at] == b'"' && rest[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
    let end = memchr::memchr3_iter(b'"', b'\n', b'\r', rest).find(|&at| !is_escaped(at)).unwrap_or(rest.len());
    let is_closed = rest.get(end) == Some(&b'"');
    lexer.bump(end + usize::from(is_closed));
    is_closed
}

impl Token {
    /// How a stream names its kind.
    pub fn name(self) -> &'static str {
        match self {
            Self::Word => "Word",
            Self::Value => "Value",
            Self::Symbol => "Symbol",
            Self::Scope => "Scope",
            Self::String => "String",
            Self::Number => "Number",
            Self::BareHexPrefix | Self::BareExponent | Self::MalformedNumber | Self::Invalid => "Invalid",
            _ => "Punctuation",
        }
    }

    /// What is wrong with a token that has this text, if it is malformed.
    pub fn fault(self, text: &str) -> Option<String> {
        Some(match (self, text.chars().next()?) {
            (Self::BareHexPrefix, _) => "`0x` needs hexadecimal digits after it".into(),
            (Self::BareExponent, _) => "this exponent has no digits".into(),
            (Self::MalformedNumber, _) => format!("{} is not a number", quoted(text)),
            (Self::Invalid, _) if text.contains('"') => "this string is not closed on its line".into(),
            (Self::Invalid, sigil @ ('%' | '@' | '!')) => {
                format!("a name must follow this `{sigil}`; one that is not ASCII needs quotes")
            }
            (Self::Invalid, c) if c.is_alphabetic() => format!("a name with `{c}` in it needs quotes"),
            (Self::Invalid, c) => Diagnostic::foreign_character(c, "Plaice IR"),
            _ => return None,
        })
    }
}

/// The number of tokens in a text. The parser scans as it goes, so this is how to time the scanning alone.
pub fn count_tokens(text: &str) -> usize {
    Token::lexer(text).count()
}
