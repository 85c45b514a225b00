//! The nodes of Clojure and EDN.

/// Of a keyword or a namespaced map: it starts with `::`.
pub(crate) const AUTO_RESOLVED: u8 = 1;
/// Of a string: it has an escape or a CR.
pub(crate) const ESCAPED: u8 = 1;
/// Of an integer: it is not in its shortest decimal spelling.
pub(crate) const IRREGULAR: u8 = 1;
/// Of a reader conditional: it starts with `#?@`.
pub(crate) const SPLICING: u8 = 1;
/// Of a map or a set: the spelling of its keys shows them to be distinct, and each has a value.
pub(crate) const PLAIN: u8 = 1;

plaice_syntax::grammar! {
    /// Clojure, its dialects, and EDN.
    language Clojure = "clojure";
    fields { Discarded, Form, Forms, Head, Skipped }
    operators {}
    groups {
        /// Anything that can stand in a file or a collection.
        Form = Nil | Boolean | Symbol | Keyword | Integer | String | Float | Decimal | Ratio | Symbolic | Character | Regex
            | Argument | List | Vector | Map | Set | Function | Conditional | Quote | SyntaxQuote | Unquote
            | UnquoteSplicing | Deref | Var | Eval | Discard | Meta | Tagged | NamespacedMap | Error;
    }
    nodes {
        /// `nil`
        Nil {}
        /// `true`, `false`
        Boolean {}
        /// `a`, `a.b/c`, `String/1`
        Symbol {}
        /// `:a`, `::b/c`
        Keyword [is_auto_resolved = AUTO_RESOLVED] {}
        /// `1`. The irregular ones are like `+1`, `0x1F`, `017`, `2r11` and `1N`.
        Integer [is_irregular = IRREGULAR] {}
        /// `"a"`
        String [is_escaped = ESCAPED] {}
        /// `1.5`, `1e3`
        Float {}
        /// `1.5M`
        Decimal {}
        /// `1/2`
        Ratio {}
        /// `##Inf`, `##-Inf`, `##NaN`
        Symbolic {}
        /// `\a`, `\newline`, `\u00E9`
        Character {}
        /// `#"a+"`
        Regex {}
        /// `%`, `%2` or `%&` in a [`Function`].
        Argument {}
        /// What could not be read, or an empty node in place of what is missing.
        Error {}

        /// `(a b)`
        List { forms: Many Form }
        /// `[a b]`
        Vector { forms: Many Form }
        /// `{a b}`. It is plain if its keys are atoms whose spelling shows them to be distinct.
        Map [is_plain = PLAIN] { forms: Many Form }
        /// `#{a b}`. It is plain as a map is.
        Set [is_plain = PLAIN] { forms: Many Form }
        /// `#(a %)`
        Function { forms: Many Form }
        /// `#?(:clj a)`, `#?@(:clj [a])`, with all its features and branches.
        Conditional [is_splicing = SPLICING] { forms: Many Form }

        /// `'a`
        Quote { discarded: Many Discard, form: One Form }
        /// `` `a ``
        SyntaxQuote { discarded: Many Discard, form: One Form }
        /// `~a`
        Unquote { discarded: Many Discard, form: One Form }
        /// `~@a`
        UnquoteSplicing { discarded: Many Discard, form: One Form }
        /// `@a`
        Deref { discarded: Many Discard, form: One Form }
        /// `#'a`
        Var { discarded: Many Discard, form: One Form }
        /// `#=a`
        Eval { discarded: Many Discard, form: One Form }
        /// `#_a`
        Discard { discarded: Many Discard, form: One Form }
        /// `^head form`
        Meta { skipped: Many Discard, head: One Form, discarded: Many Discard, form: One Form }
        /// `#head form`
        Tagged { skipped: Many Discard, head: One Form, discarded: Many Discard, form: One Form }
        /// `#:head{…}`, `#::head{…}`, `#::{…}`
        NamespacedMap [is_auto_resolved = AUTO_RESOLVED] { head: Optional Form, form: One Form }

        /// The whole text.
        File { forms: Many Form }
    }
}
