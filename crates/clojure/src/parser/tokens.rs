//! Any token on its own. The common ones have a short road in [`scan`](super::scan).

use plaice_syntax::stream::Wait;
use plaice_syntax::{Code, quoted};

use super::scan::kind_of_word;
use super::{Halt, Parser, Step};
use crate::grammar::{AUTO_RESOLVED, ESCAPED, IRREGULAR, SPLICING};
use crate::literal::number::Number;
use crate::literal::{self, ends_number, ends_symbol, is_space, regex, text};
use crate::{Field, Kind, Syntax};

impl Parser<'_> {
    /// Reads a word, a prefix, a comment or an unusual space, and moves `at` past it.
    #[inline(never)]
    pub(super) fn other_token(&mut self, start: usize) -> Step {
        let rest = &self.text[start..];
        let (kind, length) = match rest.as_bytes() {
            [b';', ..] => return self.comment(start),
            [b'#', ..] => return self.dispatch(start),
            [b'^', ..] => (Kind::Meta, 1),
            [b'\\', ..] => return self.character(start),
            _ if self.is_edn() && rest.starts_with(['@', '~', '`']) => return self.not_edn(start, 1),
            [b'\'', ..] if !self.is_edn() => (Kind::Quote, 1),
            [b'`', ..] => (Kind::SyntaxQuote, 1),
            [b'~', b'@', ..] => (Kind::UnquoteSplicing, 2),
            [b'~', ..] => (Kind::Unquote, 1),
            [b'@', ..] => (Kind::Deref, 1),
            _ if rest.starts_with(is_space) => {
                self.at = self.skip_space(start);
                return Ok(());
            }
            _ if literal::starts_number(rest) => return self.number(start),
            _ => return self.word(start),
        };
        self.prefix(kind, 0, start, start + length)
    }

    /// What starts with `#`.
    fn dispatch(&mut self, start: usize) -> Step {
        let rest = &self.text[start + 1..];
        let kind = match rest.as_bytes() {
            [b'{', ..] => Kind::Set,
            [b'_', ..] => Kind::Discard,
            [b'^', ..] => Kind::Meta,
            [b'#', ..] => return self.symbolic(start),
            [b':', b':', ..] if self.is_edn() => return self.not_edn(start, 3),
            [b':', ..] => return self.namespaced_map(start),
            [b'<', ..] => {
                return self.lose(
                    Code::InvalidToken,
                    start..start + 2,
                    "`#<` marks what was printed but cannot be read",
                );
            }
            _ if self.is_edn() && !rest.starts_with(char::is_alphabetic) => {
                return self.not_edn(start, 1 + rest.chars().next().map_or(0, char::len_utf8));
            }
            [b'!', ..] => return self.comment(start),
            [b'"', ..] => return self.regex(start),
            [b'?', ..] => return self.conditional(start),
            [b'(', ..] => Kind::Function,
            [b'\'', ..] => Kind::Var,
            [b'=', ..] => Kind::Eval,
            _ => return self.prefix(Kind::Tagged, 0, start, start + 1),
        };
        if kind == Kind::Function {
            if self.functions > 0 {
                self.error(Code::InvalidSyntax, start..start + 2, "a `#(` cannot stand in another");
            }
            self.functions += 1;
        }
        self.prefix(kind, 0, start, start + 2)
    }

    /// Opens a node with the token from `start` to `end`.
    fn prefix(&mut self, kind: Kind, flags: u8, start: usize, end: usize) -> Step {
        self.at = end;
        self.open(kind, flags, start)
    }

    fn atom(&mut self, kind: Kind, flags: u8, start: usize, end: usize) -> Step {
        self.at = end;
        self.push_leaf(kind, flags, start, end);
        self.end_form(end)
    }

    #[cold]
    fn bad_atom(&mut self, start: usize, end: usize, what: &str) -> Step {
        self.error(Code::InvalidToken, start..end, format!("{} {what}", quoted(&self.text[start..end])));
        self.atom(Kind::Error, 0, start, end)
    }

    #[cold]
    fn not_edn(&mut self, start: usize, length: usize) -> Step {
        let span = start..start + length;
        self.lose(Code::InvalidToken, span.clone(), format!("{} is not part of EDN's syntax", quoted(&self.text[span])))
    }

    pub(super) fn skip_space(&mut self, from: usize) -> usize {
        self.find(from, |c| !is_space(c))
    }

    /// In EDN, a word goes on over the characters that only code has, and is then malformed.
    fn word_end(&mut self, from: usize) -> usize {
        let is_edn = self.is_edn();
        self.find(from, |c| ends_symbol(c) && !(is_edn && matches!(c, '@' | '~' | '`')))
    }

    fn comment(&mut self, start: usize) -> Step {
        self.at = self.search(start, |rest| memchr::memchr2(b'\n', b'\r', rest)).unwrap_or(self.text.len());
        self.tree.comments.push((start..self.at).into());
        Ok(())
    }

    fn word(&mut self, start: usize) -> Step {
        if self.syntax == Syntax::Cljr
            && let Some(end) = self.barred_word_end(start)
        {
            return self.atom(kind_of_word(self.text.as_bytes(), start, end), 0, start, end);
        }
        let end = self.word_end(start);
        let (token, kind) = (&self.text[start..end], kind_of_word(self.text.as_bytes(), start, end));
        if self.functions > 0 && token.starts_with('%') {
            return match literal::argument(token) {
                Some(_) => self.atom(Kind::Argument, 0, start, end),
                None => self.bad_atom(start, end, "is no argument: in `#(`, those are `%`, `%&`, `%1`, `%2` and so on"),
            };
        }
        if !literal::is_well_formed(token, self.is_edn()) || (self.is_edn() && token.contains(['@', '~', '`'])) {
            let what = format!(
                "is not a valid {}{}",
                if kind == Kind::Keyword { "keyword" } else { "symbol" },
                if self.is_edn() { " in EDN" } else { "" }
            );
            return self.bad_atom(start, end, &what);
        }
        self.atom(kind, if token.starts_with("::") { AUTO_RESOLVED } else { 0 }, start, end)
    }

    /// The end of a word that has a `|…|`, between which ClojureCLR takes any character.
    fn barred_word_end(&mut self, start: usize) -> Option<usize> {
        let mut end = None;
        loop {
            let next = self.find(end.unwrap_or(start), |c| c == '|' || ends_symbol(c));
            let is_barred = self.text[next..].starts_with('|');
            match is_barred.then(|| self.search(next + 1, |rest| memchr::memchr(b'|', rest))).flatten() {
                Some(close) => end = Some(close + 1),
                None => return end.and(Some(next)),
            }
        }
    }

    fn number(&mut self, start: usize) -> Step {
        let is_edn = self.is_edn();
        let end = self.find(start, |c| ends_number(c, is_edn));
        let token = &self.text[start..end];
        let (kind, flags) = match Number::split(token) {
            Ok(Number::Integer { radix: 10, is_big: false, digits, is_negative })
                if digits.len() + usize::from(is_negative) == token.len() && token != "-0" =>
            {
                (Kind::Integer, 0)
            }
            Ok(Number::Integer { .. }) => (Kind::Integer, IRREGULAR),
            Ok(Number::Float(_)) => (Kind::Float, 0),
            Ok(Number::Decimal { .. }) => (Kind::Decimal, 0),
            Ok(Number::Ratio(..)) => (Kind::Ratio, 0),
            Err(reason) => return self.bad_atom(start, end, &format!("is not a valid number: {reason}")),
        };
        self.atom(kind, flags, start, end)
    }

    fn character(&mut self, start: usize) -> Step {
        let rest = &self.text[start + 1..];
        let first = if rest.starts_with("\r\n") { 2 } else { rest.chars().next().map_or(0, char::len_utf8) };
        let end = self.word_end(start + 1 + first);
        match text::character(&self.text[start..end]) {
            Ok(_) => self.atom(Kind::Character, 0, start, end),
            Err(reason) => self.bad_atom(start, end, &format!("is not a valid character: {reason}")),
        }
    }

    fn symbolic(&mut self, start: usize) -> Step {
        let name = self.skip_space(start + 2);
        let end = self.word_end(name);
        match literal::symbolic(&self.text[start..end]) {
            Some(_) => self.atom(Kind::Symbolic, 0, start, end),
            None => self.bad_atom(start, end, "is none of `##Inf`, `##-Inf` and `##NaN`"),
        }
    }

    /// Pushes the string whose first quote, backslash or CR is at `stop`, and returns its end.
    #[inline(always)]
    pub(super) fn string(&mut self, start: usize, stop: usize) -> Result<usize, Halt> {
        if self.text.as_bytes().get(stop) != Some(&b'"') {
            return self.escaped_string(start, stop);
        }
        self.push_leaf(Kind::String, 0, start, stop + 1);
        Ok(stop + 1)
    }

    #[inline(never)]
    fn escaped_string(&mut self, start: usize, stop: usize) -> Result<usize, Halt> {
        // It may only have been cut short.
        let stop = self.search(stop, |rest| memchr::memchr3(b'"', b'\\', b'\r', rest)).unwrap_or(self.text.len());
        let flags = if self.text[stop..].starts_with('"') { 0 } else { ESCAPED };
        self.at = self.closing_quote(start, stop, |parser, at| {
            let (unit, length) = text::escape(&parser.text[at..], parser.is_edn());
            if let Err(message) = unit {
                parser.error(Code::InvalidToken, at..at + length, message);
            }
            length
        })?;
        self.push_leaf(Kind::String, flags, start, self.at);
        Ok(self.at)
    }

    fn regex(&mut self, start: usize) -> Step {
        let end = self.closing_quote(start, start + 2, |_, _| 2)?;
        if self.syntax.has_java_patterns()
            && let Err((fault, message)) = regex::check(&self.text[start + 2..end - 1])
        {
            self.error(Code::InvalidToken, start + 2 + fault.start..start + 2 + fault.end, message);
        }
        self.atom(Kind::Regex, 0, start, end)
    }

    /// The end of what was opened at `start`, searched from `at` on. `escape` gives the length of the escape at an offset.
    fn closing_quote(
        &mut self,
        start: usize,
        mut at: usize,
        escape: impl Fn(&mut Self, usize) -> usize,
    ) -> Result<usize, Halt> {
        let errors = self.tree.errors.len();
        while let Some(stop) = self.search(at, |rest| memchr::memchr2(b'"', b'\\', rest)) {
            if self.text.as_bytes()[stop] == b'"' {
                return Ok(stop + 1);
            }
            at = stop + escape(self, stop);
        }
        self.tree.errors.truncate(errors);
        self.at = start;
        self.never_closed((start..start + 1 + usize::from(self.text.as_bytes()[start] == b'#')).into());
        Err(Halt::Abandoned)
    }

    /// `#?(`, `#?@(`
    fn conditional(&mut self, start: usize) -> Step {
        let flags = if self.text[start + 2..].starts_with('@') { SPLICING } else { 0 };
        let end = start + 2 + usize::from(flags);
        let open = self.skip_space(end);
        if !self.text[open..].starts_with('(') {
            return self.lose(
                Code::UnexpectedToken,
                start..end,
                format!("expected `(` after `{}`", &self.text[start..end]),
            );
        }
        self.prefix(Kind::Conditional, flags, start, open + 1)
    }

    /// `#:a`, `#::a` or `#::`, before a `{`.
    fn namespaced_map(&mut self, start: usize) -> Step {
        let flags = if self.text[start + 2..].starts_with(':') { AUTO_RESOLVED } else { 0 };
        let from = start + 2 + usize::from(flags);
        let end = self.word_end(from);
        let name = &self.text[from..end];
        let is_named = literal::is_edn_name(name, false) && literal::split_name(name).0.is_none();
        if !(is_named || (name.is_empty() && flags == AUTO_RESOLVED)) {
            return self.lose(Code::InvalidToken, start..end, "expected a namespace right after the `#:`");
        }
        let open = self.skip_space(end);
        if !self.text[open..].starts_with('{') {
            return self.lose(
                Code::UnexpectedToken,
                start..end,
                format!("expected `{{` after {}", quoted(&self.text[start..end])),
            );
        }
        self.prefix(Kind::NamespacedMap, flags, start, end)?;
        if is_named {
            self.tree.push_leaf(Kind::Symbol, Field::Head, (from..end).into());
        }
        Ok(())
    }
}
