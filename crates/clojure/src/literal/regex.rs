//! The mistakes that make `java.util.regex.Pattern` refuse a pattern. It reports only what is certain: the names of
//! properties and groups and the length of a look-behind are not checked, nor anything in comments mode.

use std::ops::Range;

type Fault = (Range<usize>, &'static str);

/// Checks the text between the quotes of a regular expression.
pub fn check(pattern: &str) -> Result<(), Fault> {
    // Java rewrites `\Q…\E` before it parses.
    if pattern.contains("\\Q") { Ok(()) } else { Pattern { text: pattern, at: 0 }.check() }
}

struct Pattern<'t> {
    text: &'t str,
    at: usize,
}

impl Pattern<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn next(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|c| self.at += c.len_utf8())
    }

    fn eat(&mut self, c: char) -> bool {
        self.rest().starts_with(c) && self.next().is_some()
    }

    fn take_while(&mut self, holds: impl Fn(char) -> bool) -> &str {
        let start = self.at;
        self.at = self.text.len() - self.rest().trim_start_matches(holds).len();
        &self.text[start..self.at]
    }

    fn require(&self, holds: bool, start: usize, message: &'static str) -> Result<(), Fault> {
        if holds { Ok(()) } else { Err((start..self.at, message)) }
    }

    fn check(mut self) -> Result<(), Fault> {
        let (mut groups, mut can_repeat) = (Vec::new(), false);
        while let (start, Some(c)) = (self.at, self.next()) {
            match c {
                '\\' => _ = self.escape(start)?,
                '[' => self.class(start)?,
                '(' => {
                    groups.push(start);
                    if self.eat('?') && !"=!><".chars().any(|kind| self.eat(kind)) {
                        if self.take_while(|c| "imsxducU-".contains(c)).contains('x') {
                            return Ok(());
                        }
                        let is_known = self.eat(':') || (self.eat(')') && groups.pop().is_some());
                        self.require(is_known, start, "there is no such kind of group")?;
                    }
                }
                ')' => self.require(groups.pop().is_some(), start, "this `)` closes no group")?,
                '*' | '+' | '?' => self.require(can_repeat, start, "there is nothing to repeat")?,
                '{' => self.count(start)?,
                _ => {}
            }
            let repeats = matches!(c, '*' | '+' | '?' | '{');
            _ = repeats && (self.eat('?') || self.eat('+'));
            can_repeat = !repeats && !matches!(c, '(' | '|');
        }
        groups.pop().map_or(Ok(()), |start| Err((start..start + 1, "this group is never closed")))
    }

    /// The rest of `{1}`, `{1,}` or `{1,2}`.
    fn count(&mut self, start: usize) -> Result<(), Fault> {
        let least = self.take_while(|c| c.is_ascii_digit()).parse::<i32>().ok();
        let most = if self.eat(',') { self.take_while(|c| c.is_ascii_digit()).parse().ok() } else { None };
        let is_valid = least.is_some() && self.eat('}') && (most.is_none() || least <= most);
        self.require(is_valid, start, "a `{` starts a count such as `{1,2}`, or else needs a `\\`")
    }

    /// The rest of an escape. Returns the character, if it stands for itself.
    fn escape(&mut self, start: usize) -> Result<Option<char>, Fault> {
        let Some(c) = self.next() else { return Ok(None) };
        let starts_with_digits = |count| self.rest().bytes().take(count).filter(u8::is_ascii_hexdigit).count() == count;
        let is_valid = match c {
            'p' | 'P' | 'x' | 'N' if self.rest().starts_with('{') => {
                !self.take_while(|c| c != '}').is_empty() && self.eat('}')
            }
            'b' if self.rest().starts_with("{g}") => (0..3).all(|_| self.next().is_some()),
            'p' | 'P' => self.next().is_some_and(|category| "CLMNPSZ".contains(category)),
            'c' => self.next().is_some(),
            'x' => starts_with_digits(2),
            'u' => starts_with_digits(4),
            '0' => self.rest().starts_with(|c: char| c.is_digit(8)),
            'k' => self.rest().starts_with('<'),
            _ => !c.is_ascii_alphabetic() || "aAbBdDefGhHnrRsStvVwWXzZ".contains(c),
        };
        self.require(is_valid, start, "this escape is not known, or not complete")?;
        Ok(Some(c).filter(|c| !c.is_ascii_alphanumeric()))
    }

    /// The rest of `[…]`, in which classes nest, and a `]` that comes first is a member.
    fn class(&mut self, start: usize) -> Result<(), Fault> {
        let (mut depth, mut is_first) = (1, true);
        // The previous member, if it is one character that can start a range. After a longer escape that is not tracked.
        let (mut previous, mut is_tracked) = (None, true);
        while depth > 0 {
            if is_first {
                self.eat('^');
            }
            let (at, Some(c)) = (self.at, self.next()) else {
                return Err((start..start + 1, "this class is never closed"));
            };
            previous = match (c, previous) {
                ('[', _) => {
                    depth += 1;
                    None
                }
                (']', _) if !is_first => {
                    depth -= 1;
                    None
                }
                ('-', Some(low)) if is_tracked && !self.rest().starts_with(['[', ']', '\\']) => {
                    let is_ordered = self.next().is_none_or(|high| low <= high);
                    self.require(is_ordered, at, "this range ends before it starts")?;
                    None
                }
                ('\\', _) | ('&' | '-', _) => {
                    is_tracked = false;
                    if c == '\\' { self.escape(at)? } else { None }
                }
                _ => Some(c),
            };
            is_first = c == '[';
        }
        Ok(())
    }
}
