//! The kinds of tokens, and the tables that find keywords and operators.

use plaice_syntax::scan::ByteSet;
use plaice_syntax::words::WordTable;

use crate::Edition;

pub(crate) type Token = plaice_syntax::Lexeme<TokenKind>;

// The keywords of later editions come last.
plaice_syntax::token_kinds! {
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
    }
    punctuation {
        Colon = ":", PathSeparator = "::", Dot = ".", DotDot = "..", DotDotDot = "...",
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
            let others = [(ByteSet::DIGITS, TokenKind::Integer), (ByteSet::of(b"\""), TokenKind::String)];
            WordTable::new(
                TokenKind::FIXED.split_at(last as usize - TokenKind::Stop as usize).0,
                &others,
                TokenKind::Identifier,
            )
        }
        static TABLES: [WordTable<TokenKind>; 3] =
            [up_to(TokenKind::Yield), up_to(TokenKind::Try), up_to(TokenKind::Gen)];
        match edition {
            Edition::E2015 => &TABLES[0],
            Edition::E2018 | Edition::E2021 => &TABLES[1],
            Edition::E2024 => &TABLES[2],
        }
    }

    /// Whether it is a name, a keyword or `_`.
    pub fn is_word(self) -> bool {
        self == Self::Identifier || self >= Self::Underscore
    }

    /// Whether it can be a step of a path.
    pub fn is_segment(self) -> bool {
        matches!(self, Self::Identifier | Self::SelfValue | Self::SelfType | Self::Super | Self::Crate)
    }
}
