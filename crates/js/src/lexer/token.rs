//! The kinds of tokens.

use plaice_syntax::scan::ByteSet;
use plaice_syntax::words::WordTable;
use plaice_syntax::{Span, TokenKind as _};

use super::WORD;

pub(crate) type Token = plaice_syntax::Lexeme<TokenKind>;

// Keywords come in three runs: those that are names wherever they start no special form, those that are names in some
// code only, and the reserved ones.
plaice_syntax::token_kinds! {
    varying {
        Identifier = "a name",
        /// A word with a `\u` escape that would otherwise be reserved, or restricted in some code.
        EscapedWord = "a keyword with an escape",
        PrivateName = "a private name",
        Number = "a number",
        BigInt = "a number",
        String = "a string",
        RegExp = "a regular expression",
        /// The part of a template up to its closing backtick.
        TemplateEnd = "a template",
        /// The part of a template up to a `${`.
        TemplatePart = "a template",
        JsxText = "text",
    }
    punctuation {
        Dot = ".", Ellipsis = "...", Colon = ":", Question = "?", QuestionDot = "?.", Arrow = "=>", At = "@", Tilde = "~",
        Bang = "!", PlusPlus = "++", MinusMinus = "--", Plus = "+", Minus = "-", Star = "*", Slash = "/", Percent = "%",
        StarStar = "**", And = "&", Or = "|", Caret = "^", ShiftLeft = "<<", ShiftRight = ">>", ShiftRightUnsigned = ">>>",
        AndAnd = "&&", OrOr = "||", Coalesce = "??", EqualEqual = "==", NotEqual = "!=", StrictEqual = "===",
        StrictNotEqual = "!==", Less = "<", LessEqual = "<=", Greater = ">", GreaterEqual = ">=", Equal = "=",
        PlusEqual = "+=", MinusEqual = "-=", StarEqual = "*=", SlashEqual = "/=", PercentEqual = "%=",
        StarStarEqual = "**=", AndEqual = "&=", OrEqual = "|=", CaretEqual = "^=", ShiftLeftEqual = "<<=",
        ShiftRightEqual = ">>=", ShiftRightUnsignedEqual = ">>>=", AndAndEqual = "&&=", OrOrEqual = "||=",
        CoalesceEqual = "??=",
    }
    keywords {
        Abstract = "abstract", Accessor = "accessor", As = "as", Asserts = "asserts", Declare = "declare", From = "from",
        Get = "get", Global = "global", Infer = "infer", Keyof = "keyof", Module = "module", Namespace = "namespace",
        Of = "of", Override = "override", Readonly = "readonly", Satisfies = "satisfies", Set = "set", Type = "type",
        Unique = "unique", Using = "using", Async = "async",

        Arguments = "arguments", Eval = "eval", Await = "await", Yield = "yield", Let = "let", Static = "static",
        Implements = "implements", Interface = "interface", Package = "package", Private = "private",
        Protected = "protected", Public = "public",

        Break = "break", Case = "case", Catch = "catch", Class = "class", Const = "const", Continue = "continue",
        Debugger = "debugger", Default = "default", Delete = "delete", Do = "do", Else = "else", Enum = "enum",
        Export = "export", Extends = "extends", False = "false", Finally = "finally", For = "for", Function = "function",
        If = "if", Import = "import", In = "in", Instanceof = "instanceof", New = "new", Null = "null", Return = "return",
        Super = "super", Switch = "switch", This = "this", Throw = "throw", True = "true", Try = "try", Typeof = "typeof",
        Var = "var", Void = "void", While = "while", With = "with",
    }
}

/// A token of this kind is to be read again, on its own. One ends each batch.
pub(super) const UNKNOWN: TokenKind = TokenKind::Stop;

/// Stands in the table for the keywords that are too long for it to be sure of.
pub(super) const LONG: TokenKind = TokenKind::Pending;

pub(super) static WORDS: WordTable<TokenKind> = {
    let mut words = *TokenKind::FIXED.first_chunk::<{ TokenKind::FIXED.len() }>().expect("it is as long");
    let mut index = 0;
    while index < words.len() {
        if words[index].0.len() > 8 {
            words[index].1 = LONG;
        }
        index += 1;
    }
    let others =
        [(ByteSet::DIGITS, TokenKind::Number), (WORD, TokenKind::Identifier), (ByteSet::of(b"\"'"), TokenKind::String)];
    WordTable::new(&words, &others, UNKNOWN)
};

impl TokenKind {
    /// The kind of the word at `span`, which has no escape.
    #[inline(always)]
    pub fn of_word(text: &[u8], span: Span) -> Self {
        match Self::of_plain(text, span) {
            UNKNOWN => Self::Identifier,
            kind => kind,
        }
    }

    /// The kind of the plain token at `span`, or [`UNKNOWN`].
    #[inline(always)]
    pub(super) fn of_plain(text: &[u8], span: Span) -> Self {
        match WORDS.get(text, span) {
            LONG => Self::of_long_word(text, span),
            kind => kind,
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn of_long_word(text: &[u8], span: Span) -> Self {
        use TokenKind::*;
        let is_spelled =
            |kind: &Self| Self::FIXED[*kind as usize - OpenParen as usize].0.as_bytes() == &text[span.range()];
        [Instanceof, Interface, Arguments, Namespace, Protected, Implements, Satisfies]
            .into_iter()
            .find(is_spelled)
            .unwrap_or(Identifier)
    }

    /// Whether it is any name or keyword, as can follow a `.`.
    #[inline(always)]
    pub fn is_word(self) -> bool {
        self <= Self::EscapedWord || self.is_keyword()
    }

    /// Whether it can be a variable's name in all code.
    #[inline(always)]
    pub fn is_plain_name(self) -> bool {
        self == Self::Identifier || (Self::Abstract..=Self::Async).contains(&self)
    }

    /// Whether it can be a variable's name in some code.
    #[inline(always)]
    pub fn is_name(self) -> bool {
        self <= Self::EscapedWord || (Self::Abstract..=Self::Public).contains(&self)
    }
}
