//! The kinds of tokens, and the tables that find keywords and operators.

use plaice_syntax::Span;
use plaice_syntax::words::WordTable;

use crate::Edition;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub span: Span,
    pub kind: TokenKind,
}

macro_rules! token_kinds {
    (
        varying { $($(#[$doc:meta])* $varying:ident = $description:literal,)* }
        punctuation { $($punctuation:ident = $symbol:literal,)* }
        keywords { $($keyword:ident = $word:literal,)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[repr(u8)]
        pub(crate) enum TokenKind { $($(#[$doc])* $varying,)* $($punctuation,)* $($keyword,)* }

        impl TokenKind {
            /// The kinds that have one spelling. The keywords of later editions come last.
            const FIXED: &[(&str, Self)] = &[$(($symbol, Self::$punctuation),)* $(($word, Self::$keyword),)*];
            pub const COUNT: usize = [$(Self::$varying),*].len() + Self::FIXED.len();

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$varying => stringify!($varying),)*
                    $(Self::$punctuation => stringify!($punctuation),)*
                    $(Self::$keyword => stringify!($keyword),)*
                }
            }

            /// How a message names the kind.
            pub fn description(self) -> &'static str {
                match self {
                    $(Self::$varying => $description,)*
                    $(Self::$punctuation => concat!("`", $symbol, "`"),)*
                    $(Self::$keyword => concat!("`", $word, "`"),)*
                }
            }
        }
    };
}

token_kinds! {
    varying {
        Identifier = "a name",
        Integer = "a number",
        Float = "a number",
        String = "a string",
        ByteString = "a byte string",
        CString = "a C string",
        Char = "a character",
        Byte = "a byte",
        Lifetime = "a lifetime",
        OuterDoc = "a doc comment",
        InnerDoc = "an inner doc comment",
        /// Text that is no token. The lexer has reported it.
        Invalid = "an invalid token",
        End = "the end of the file",
        /// Never in the text. The parser sees it after an error, and no rule matches it.
        Stop = "an error",
    }
    punctuation {
        OpenParen = "(", OpenBracket = "[", OpenBrace = "{", CloseParen = ")", CloseBracket = "]", CloseBrace = "}",
        Comma = ",", Semicolon = ";", Colon = ":", PathSeparator = "::", Dot = ".", DotDot = "..", DotDotDot = "...",
        DotDotEqual = "..=", Arrow = "->", FatArrow = "=>", LeftArrow = "<-", Pound = "#", Dollar = "$",
        Question = "?", At = "@", Tilde = "~", Bang = "!", Plus = "+", Minus = "-", Star = "*", Slash = "/",
        Percent = "%", Caret = "^", And = "&", Or = "|", ShiftLeft = "<<", ShiftRight = ">>", AndAnd = "&&",
        OrOr = "||", EqualEqual = "==", NotEqual = "!=", Less = "<", LessEqual = "<=", Greater = ">",
        GreaterEqual = ">=", Equal = "=", PlusEqual = "+=", MinusEqual = "-=", StarEqual = "*=", SlashEqual = "/=",
        PercentEqual = "%=", CaretEqual = "^=", AndEqual = "&=", OrEqual = "|=", ShiftLeftEqual = "<<=",
        ShiftRightEqual = ">>=",
    }
    keywords {
        Underscore = "_", SelfValue = "self", SelfType = "Self", Super = "super", Crate = "crate", As = "as",
        Break = "break", Const = "const", Continue = "continue", Else = "else", Enum = "enum", Extern = "extern",
        False = "false", Fn = "fn", For = "for", If = "if", Impl = "impl", In = "in", Let = "let", Loop = "loop",
        Match = "match", Mod = "mod", Move = "move", Mut = "mut", Pub = "pub", Ref = "ref", Return = "return",
        Static = "static", Struct = "struct", Trait = "trait", True = "true", Type = "type", Unsafe = "unsafe",
        Use = "use", Where = "where", While = "while", Abstract = "abstract", Become = "become", Box = "box",
        Do = "do", Final = "final", Macro = "macro", Override = "override", Priv = "priv", Typeof = "typeof",
        Unsized = "unsized", Virtual = "virtual", Yield = "yield",
        Async = "async", Await = "await", Dyn = "dyn", Try = "try",
        Gen = "gen",
    }
}

impl TokenKind {
    /// The keywords and operators of an edition.
    pub fn table(edition: Edition) -> &'static WordTable<Self> {
        const fn up_to(last: TokenKind) -> WordTable<TokenKind> {
            WordTable::new(TokenKind::FIXED.split_at(last as usize - TokenKind::Stop as usize).0)
        }
        static TABLES: [WordTable<TokenKind>; 3] =
            [up_to(TokenKind::Yield), up_to(TokenKind::Try), up_to(TokenKind::Gen)];
        match edition {
            Edition::E2015 => &TABLES[0],
            Edition::E2018 | Edition::E2021 => &TABLES[1],
            Edition::E2024 => &TABLES[2],
        }
    }

    pub fn is_keyword(self) -> bool {
        self > Self::Underscore
    }

    /// Whether it is a name, a keyword or `_`.
    pub fn is_word(self) -> bool {
        self == Self::Identifier || self >= Self::Underscore
    }

    /// Whether it can be a step of a path.
    pub fn is_segment(self) -> bool {
        matches!(self, Self::Identifier | Self::SelfValue | Self::SelfType | Self::Super | Self::Crate)
    }

    /// The kind that closes this one, if this is an opening delimiter.
    pub fn closer(self) -> Option<Self> {
        match self {
            Self::OpenParen => Some(Self::CloseParen),
            Self::OpenBracket => Some(Self::CloseBracket),
            Self::OpenBrace => Some(Self::CloseBrace),
            _ => None,
        }
    }

    pub fn is_closer(self) -> bool {
        matches!(self, Self::CloseParen | Self::CloseBracket | Self::CloseBrace)
    }
}

/// A set of token kinds that is tested with one load.
#[derive(Clone, Copy)]
pub(crate) struct TokenSet([bool; TokenKind::COUNT]);

impl TokenSet {
    pub const fn of(kinds: &[TokenKind]) -> Self {
        Self([false; TokenKind::COUNT]).and(kinds)
    }

    pub const fn and(mut self, mut kinds: &[TokenKind]) -> Self {
        while let [kind, rest @ ..] = kinds {
            self.0[*kind as usize] = true;
            kinds = rest;
        }
        self
    }

    #[inline(always)]
    pub fn contains(&self, kind: TokenKind) -> bool {
        self.0[kind as usize]
    }
}
