//! The kinds of a language's tokens.

use std::fmt::Debug;

use crate::{Span, Token};

/// What the shared parts of a parser need to know of a token. [`token_kinds!`](crate::token_kinds!) implements it.
pub trait TokenKind: Copy + Eq + Debug {
    /// Text that is no token. The lexer has reported it.
    const INVALID: Self;
    /// The end of the text.
    const END: Self;
    /// Never in the text. It stands for the token after a top-level item, for which a stream need not wait yet.
    const PENDING: Self;
    /// Never in the text. The parser sees it after an error, and no rule matches it.
    const STOP: Self;
    /// A name that is no keyword.
    const IDENTIFIER: Self;
    /// `,`
    const COMMA: Self;
    /// `;`
    const SEMICOLON: Self;
    /// `()`, `[]` and `{}`
    const DELIMITERS: [[Self; 2]; 3];

    /// The name of its variant.
    fn name(self) -> &'static str;

    /// How a message names the kind.
    fn description(self) -> &'static str;

    /// Whether it is one of the declared keywords.
    fn is_keyword(self) -> bool;

    /// The kind that closes this one, if this is an opening delimiter.
    #[inline(always)]
    fn closer(self) -> Option<Self> {
        Self::DELIMITERS.into_iter().find(|&[open, _]| open == self).map(|[_, close]| close)
    }

    /// Whether it is a closing delimiter.
    #[inline(always)]
    fn is_closer(self) -> bool {
        Self::DELIMITERS.into_iter().any(|[_, close]| close == self)
    }
}

/// A token as a parser sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lexeme<K> {
    /// Its place.
    pub span: Span,
    /// Its kind.
    pub kind: K,
}

impl<K: TokenKind> From<Lexeme<K>> for Token {
    #[inline]
    fn from(Lexeme { kind, span }: Lexeme<K>) -> Self {
        Self { kind: kind.name(), span }
    }
}

impl<K> Lexeme<K> {
    /// Assigns field by field. A copy of the whole would wait for the stores that have just made `next`.
    #[inline(always)]
    pub fn set(&mut self, next: Self) {
        (self.kind, self.span.start, self.span.end) = (next.kind, next.span.start, next.span.end);
    }
}

/// Declares the enum `TokenKind` and the type `TokenSet`. Kinds compare in the order in which they are declared.
///
/// It adds `Invalid`, `End`, `Pending`, `Stop`, the delimiters, `Comma` and `Semicolon`. `varying` must have an `Identifier`.
#[macro_export]
macro_rules! token_kinds {
    (
        varying { $($(#[$doc:meta])* $varying:ident = $description:literal,)* }
        punctuation { $($punctuation:ident = $symbol:literal,)* }
        keywords { $($keyword:ident = $word:literal,)* }
    ) => {
        $crate::token_kinds! {
            @all {
                $($(#[$doc])* $varying = $description,)* Invalid = "an invalid token", End = "the end of the file",
                Pending = "more input", Stop = "an error",
            }
            {
                OpenParen = "(", OpenBracket = "[", OpenBrace = "{", CloseParen = ")", CloseBracket = "]", CloseBrace = "}",
                Comma = ",", Semicolon = ";", $($punctuation = $symbol,)*
            }
            { $($keyword = $word,)* }
        }
    };
    (
        @all { $($(#[$doc:meta])* $varying:ident = $description:literal,)* }
        { $($punctuation:ident = $symbol:literal,)* }
        { $($keyword:ident = $word:literal,)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[repr(u8)]
        pub enum TokenKind { $($(#[$doc])* $varying,)* $($punctuation,)* $($keyword,)* }

        impl TokenKind {
            /// The kinds that have one spelling: punctuation, then keywords.
            pub const FIXED: &[(&str, Self)] = &[$(($symbol, Self::$punctuation),)* $(($word, Self::$keyword),)*];
            pub const KEYWORDS: &[(&str, Self)] = &[$(($word, Self::$keyword),)*];
            pub const COUNT: usize = [$(Self::$varying),*].len() + Self::FIXED.len();

            /// A value for each kind, to be indexed by it.
            pub const fn by_kind<V: Copy>(otherwise: V, mut entries: &[(Self, V)]) -> [V; Self::COUNT] {
                let mut table = [otherwise; Self::COUNT];
                while let [(kind, value), rest @ ..] = entries {
                    table[*kind as usize] = *value;
                    entries = rest;
                }
                table
            }

            /// Such a table, with another value for some kinds.
            pub const fn with_kinds<V: Copy>(mut table: [V; Self::COUNT], mut kinds: &[Self], value: V) -> [V; Self::COUNT] {
                while let [kind, rest @ ..] = kinds {
                    table[*kind as usize] = value;
                    kinds = rest;
                }
                table
            }
        }

        impl $crate::TokenKind for TokenKind {
            const INVALID: Self = Self::Invalid;
            const END: Self = Self::End;
            const PENDING: Self = Self::Pending;
            const STOP: Self = Self::Stop;
            const IDENTIFIER: Self = Self::Identifier;
            const COMMA: Self = Self::Comma;
            const SEMICOLON: Self = Self::Semicolon;
            const DELIMITERS: [[Self; 2]; 3] =
                [[Self::OpenParen, Self::CloseParen], [Self::OpenBracket, Self::CloseBracket], [Self::OpenBrace, Self::CloseBrace]];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$varying => stringify!($varying),)*
                    $(Self::$punctuation => stringify!($punctuation),)*
                    $(Self::$keyword => stringify!($keyword),)*
                }
            }

            fn description(self) -> &'static str {
                match self {
                    $(Self::$varying => $description,)*
                    $(Self::$punctuation => concat!("`", $symbol, "`"),)*
                    $(Self::$keyword => concat!("`", $word, "`"),)*
                }
            }

            #[inline(always)]
            fn is_keyword(self) -> bool {
                self >= Self::KEYWORDS[0].1
            }
        }

        /// A set of token kinds that is tested with one load.
        #[derive(Clone, Copy)]
        pub struct TokenSet([bool; TokenKind::COUNT]);

        impl TokenSet {
            pub const fn of(kinds: &[TokenKind]) -> Self {
                Self([false; TokenKind::COUNT]).and(kinds)
            }

            pub const fn and(self, kinds: &[TokenKind]) -> Self {
                Self(TokenKind::with_kinds(self.0, kinds, true))
            }

            #[inline(always)]
            pub fn contains(&self, kind: TokenKind) -> bool {
                self.0[kind as usize]
            }
        }
    };
}
