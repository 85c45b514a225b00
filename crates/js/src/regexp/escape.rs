//! What follows a `\`. Each `start` is the place of that `\`, which has been read.

use super::property::{self, Property};
use super::{Checker, IS_SYNTAX, Mode, Result};

/// What an escape or a member of a class stands for.
#[derive(Clone, Copy)]
pub(super) enum Atom {
    /// A code point, or a lone surrogate.
    Character(u32),
    /// Such as `\d`. Only with `v` can it hold strings.
    Set { may_hold_strings: bool },
}

impl Checker<'_> {
    /// An escape outside a class. Says whether a quantifier may follow.
    pub(super) fn atom_escape(&mut self, start: usize) -> Result<bool> {
        match self.peek() {
            Some(b'b' | b'B') => {
                self.at += 1;
                return Ok(false);
            }
            Some(b'k') => {
                self.at += 1;
                self.named_reference(start);
            }
            // In a legacy pattern, a number that is no group's is an octal escape or plain digits.
            Some(b'1'..=b'9') if self.is_unicode() => self.numbered_reference(start),
            _ => drop(self.escape(start, false)?),
        }
        Ok(true)
    }

    /// An escape that stands for a character or a set.
    pub(super) fn escape(&mut self, start: usize, is_in_class: bool) -> Result<Atom> {
        let Some(letter) = self.next_char() else { return self.fail(start, "a pattern cannot end in `\\`") };
        let is_legacy = !self.is_unicode();
        let value = match letter {
            'd' | 'D' | 's' | 'S' | 'w' | 'W' => return Ok(Atom::Set { may_hold_strings: false }),
            'p' | 'P' if !is_legacy => return self.property(start, letter == 'P'),
            'b' => Some(0x08),
            't' => Some(0x09),
            'n' => Some(0x0A),
            'v' => Some(0x0B),
            'f' => Some(0x0C),
            'r' => Some(0x0D),
            'c' => self.control_letter(is_legacy && is_in_class),
            'x' => self.hex_digits(2),
            'u' if is_legacy => self.hex_digits(4),
            'u' => self.code_point_escape(),
            '0'..='7' if is_legacy => Some(self.legacy_octal(letter as u32 - '0' as u32)),
            '0' => self.peek().is_none_or(|next| !next.is_ascii_digit()).then_some(0),
            _ => self.needs_escape(letter, is_in_class).then_some(letter as u32),
        };
        match (value, letter) {
            (Some(value), _) => Ok(Atom::Character(value)),
            (None, _) if !is_legacy => self.fail(start, message_for_escape(letter)),
            // The `\` stands for itself, and the `c` is the next atom.
            (None, 'c') => {
                self.at = start + 1;
                Ok(Atom::Character('\\' as u32))
            }
            (None, _) => {
                if letter == 'k' {
                    self.stray_k(start);
                }
                Ok(Atom::Character(letter as u32))
            }
        }
    }

    /// Whether a character can be syntax here. With `u` or `v`, only such a one can be escaped to stand for itself.
    fn needs_escape(&self, character: char, is_in_class: bool) -> bool {
        match character {
            '.' | '/' => true,
            '-' => is_in_class,
            '&' | '!' | '#' | '%' | ',' | ':' | ';' | '<' | '=' | '>' | '@' | '`' | '~' => {
                is_in_class && self.mode == Mode::UnicodeSets
            }
            _ => character.is_ascii() && IS_SYNTAX[character as usize],
        }
    }

    fn control_letter(&mut self, allows_word_characters: bool) -> Option<u32> {
        let fits =
            |next: &u8| next.is_ascii_alphabetic() || (allows_word_characters && matches!(next, b'0'..=b'9' | b'_'));
        let letter = self.peek().filter(fits)?;
        self.at += 1;
        Some(u32::from(letter % 32))
    }

    /// Up to two more digits, while the value fits a byte.
    fn legacy_octal(&mut self, mut value: u32) -> u32 {
        for _ in 0..if value < 4 { 2 } else { 1 } {
            let Some(digit @ b'0'..=b'7') = self.peek() else { break };
            value = value * 8 + u32::from(digit - b'0');
            self.at += 1;
        }
        value
    }

    /// Reads exactly so many digits, or nothing.
    fn hex_digits(&mut self, count: usize) -> Option<u32> {
        let mut digits = self.rest().get(..count)?.iter();
        let value = digits.try_fold(0, |value, &digit| Some(value * 16 + char::from(digit).to_digit(16)?))?;
        self.at += count;
        Some(value)
    }

    /// What follows `\u` in a name or with `u` or `v`: `{1F600}`, `00E9`, or a pair such as `D83D\uDE00`.
    pub(super) fn code_point_escape(&mut self) -> Option<u32> {
        if self.eat(b'{') {
            let value = u32::from_str_radix(self.take_while(|byte| byte.is_ascii_hexdigit()), 16).ok()?;
            return (self.eat(b'}') && value <= char::MAX as u32).then_some(value);
        }
        let first = self.hex_digits(4)?;
        let end = self.at;
        if (0xD800..0xDC00).contains(&first)
            && self.eat_pair(b"\\u")
            && let Some(second @ 0xDC00..0xE000) = self.hex_digits(4)
        {
            return Some(0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00));
        }
        self.at = end;
        Some(first)
    }

    /// The braces after `\p` or `\P`.
    fn property(&mut self, start: usize, is_negated: bool) -> Result<Atom> {
        let is_open = self.eat(b'{');
        let name = self.take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'='));
        if !is_open || !self.eat(b'}') {
            return self.fail(start, "expected a Unicode property in braces, as in `\\p{L}` or `\\p{Script=Greek}`");
        }
        match property::look_up(name) {
            None => self.fail(start, "there is no such Unicode property or value"),
            Some(Property::OfCharacters) => Ok(Atom::Set { may_hold_strings: false }),
            Some(_) if self.mode != Mode::UnicodeSets => self.fail(start, "a property of strings needs the `v` flag"),
            Some(_) if is_negated => self.fail(start, "a property of strings cannot be negated"),
            Some(Property::OfStrings) => Ok(Atom::Set { may_hold_strings: true }),
        }
    }
}

fn message_for_escape(letter: char) -> &'static str {
    match letter {
        'c' => "`\\c` must be followed by a letter",
        'x' => "`\\x` must be followed by two hexadecimal digits",
        'u' => "`\\u` must be followed by four hexadecimal digits, or by at most `10FFFF` in braces",
        '0'..='9' => "with the `u` or `v` flag, there are no octal escapes",
        _ => "with the `u` or `v` flag, this escape is not allowed here",
    }
}
