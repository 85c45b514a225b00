//! The early errors of regular expression literals, by ECMA-262 with Annex B.
//!
//! One pass reads a pattern and builds nothing. Open groups and classes are on stacks, so any depth is fine.

mod class;
mod escape;
mod group;
mod property;
#[cfg(test)]
mod tests;

use std::ops::Range;

use group::{Groups, References};

/// A place in the literal, and what is wrong there.
type Error = (Range<usize>, &'static str);
type Result<T = ()> = std::result::Result<T, Error>;

/// Finds the first mistake in a whole token, `/body/flags`.
pub(crate) fn check(literal: &str) -> Result {
    let Some(end) = literal.bytes().rposition(|byte| byte == b'/').filter(|&end| end > 0) else {
        return Err((0..literal.len(), "this regular expression has no closing `/`"));
    };
    let mode = mode_of_flags(literal, end + 1)?;
    Checker { text: &literal[..end], at: 1, mode, groups: Groups::default(), references: References::default() }
        .pattern()
}

/// The grammar that the flags choose.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// That of Annex B, which reads UTF-16 units and takes most stray syntax for text.
    Legacy,
    /// With `u`.
    Unicode,
    /// With `v`.
    UnicodeSets,
}

fn mode_of_flags(literal: &str, start: usize) -> Result<Mode> {
    let (mut mode, mut seen) = (Mode::Legacy, 0);
    for (offset, flag) in literal[start..].char_indices() {
        let error = |message| Err((start + offset..start + offset + flag.len_utf8(), message));
        if !matches!(flag, 'd' | 'g' | 'i' | 'm' | 's' | 'u' | 'v' | 'y') {
            return error("a regular expression's flags are `d`, `g`, `i`, `m`, `s`, `u`, `v` and `y`");
        }
        if !add_letter(&mut seen, flag as u8) {
            return error("this flag is given twice");
        }
        mode = match (flag, mode) {
            ('u', Mode::Legacy) => Mode::Unicode,
            ('v', Mode::Legacy) => Mode::UnicodeSets,
            ('u' | 'v', _) => return error("the flags `u` and `v` cannot be used together"),
            _ => mode,
        };
    }
    Ok(mode)
}

/// Adds a lowercase letter to a set of them, and says whether it is new.
fn add_letter(set: &mut u32, letter: u8) -> bool {
    let before = *set;
    *set |= 1 << (letter - b'a');
    *set != before
}

/// For each byte, whether it can be more than an atom outside a class.
const IS_SYNTAX: [bool; 256] = {
    let (mut table, mut bytes) = ([false; 256], br"^$\*+?()[]{}|".as_slice());
    while let [byte, rest @ ..] = bytes {
        table[*byte as usize] = true;
        bytes = rest;
    }
    table
};

struct Checker<'a> {
    /// The literal up to its closing `/`.
    text: &'a str,
    at: usize,
    mode: Mode,
    groups: Groups<'a>,
    references: References<'a>,
}

impl<'a> Checker<'a> {
    fn pattern(&mut self) -> Result {
        let mut is_repeatable = false;
        while let Some(byte) = self.peek() {
            let start = self.at;
            self.at += 1;
            if !IS_SYNTAX[byte as usize] {
                self.take_while(|byte| !IS_SYNTAX[byte as usize]);
                is_repeatable = true;
                continue;
            }
            is_repeatable = match byte {
                b'\\' => self.atom_escape(start)?,
                b'[' if self.mode == Mode::UnicodeSets => self.class_set(start).map(|()| true)?,
                b'[' => self.class(start).map(|()| true)?,
                b'(' => self.open_group(start).map(|()| false)?,
                b')' => self.close_group(start)?,
                b'|' => {
                    self.groups.start_alternative(start);
                    false
                }
                b'^' | b'$' => false,
                b'*' | b'+' | b'?' => self.end_quantifier(start, is_repeatable).map(|()| false)?,
                b'{' if self.bounds(start)? => self.end_quantifier(start, is_repeatable).map(|()| false)?,
                _ if self.is_unicode() => {
                    return self.fail(start, "with the `u` or `v` flag, this bracket needs a `\\`");
                }
                _ => true,
            };
        }
        self.end_groups()
    }

    fn end_quantifier(&mut self, start: usize, is_repeatable: bool) -> Result {
        if !is_repeatable {
            return self.fail(start, "there is nothing here to repeat");
        }
        self.eat(b'?');
        Ok(())
    }

    /// Reads the rest of `{1}`, `{1,}` or `{1,2}`, if that is what the `{` at `start` begins.
    fn bounds(&mut self, start: usize) -> Result<bool> {
        let least = self.take_while(|byte| byte.is_ascii_digit());
        let most = if self.eat(b',') { self.take_while(|byte| byte.is_ascii_digit()) } else { "" };
        if least.is_empty() || !self.eat(b'}') {
            self.at = start + 1;
            return Ok(false);
        }
        // The numbers can be of any size.
        let magnitude = |digits: &'a str| {
            let digits = digits.trim_start_matches('0');
            (digits.len(), digits)
        };
        if !most.is_empty() && magnitude(least) > magnitude(most) {
            return self.fail(start, "the bounds of this quantifier are out of order");
        }
        Ok(true)
    }

    fn is_unicode(&self) -> bool {
        self.mode != Mode::Legacy
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn eat_pair(&mut self, pair: &[u8; 2]) -> bool {
        let is_next = self.rest().starts_with(pair);
        self.at += 2 * usize::from(is_next);
        is_next
    }

    fn next_char(&mut self) -> Option<char> {
        let next = self.text.get(self.at..)?.chars().next()?;
        self.at += next.len_utf8();
        Some(next)
    }

    /// Passes the bytes that fit, and returns them if they are whole characters.
    #[inline]
    fn take_while(&mut self, fits: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        self.at += self.rest().iter().take_while(|&&byte| fits(byte)).count();
        self.text.get(start..self.at).unwrap_or_default()
    }

    /// An error in what has been read since `start`.
    #[cold]
    fn fail<T>(&self, start: usize, message: &'static str) -> Result<T> {
        Err((start..self.at, message))
    }
}
