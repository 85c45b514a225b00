//! Character classes. Each `start` is the place of the first byte of what is being read.

use smallvec::SmallVec;

use super::escape::Atom;
use super::{Checker, Result};

/// How the operands of a class are joined, with the `v` flag.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Operation {
    Union,
    Intersection,
    Subtraction,
}

/// An open class, with the `v` flag.
struct Set {
    start: usize,
    is_negated: bool,
    is_empty: bool,
    /// It is known from the first range, operator or second operand on.
    operation: Option<Operation>,
    may_hold_strings: bool,
}

impl Set {
    fn add(&mut self, operand: Atom) {
        let has_strings = matches!(operand, Atom::Set { may_hold_strings: true });
        match self.operation {
            Some(Operation::Intersection) => self.may_hold_strings &= has_strings,
            Some(Operation::Subtraction) => {}
            _ => self.may_hold_strings |= has_strings,
        }
        self.is_empty = false;
    }
}

fn unclosed<T>(start: usize) -> Result<T> {
    Err((start..start + 1, "this class is never closed"))
}

impl Checker<'_> {
    /// The rest of a class, without the `v` flag.
    pub(super) fn class(&mut self, start: usize) -> Result {
        self.eat(b'^');
        // The atom that a `-` would start a range from, with its place.
        let mut low = None;
        loop {
            let at = self.at;
            low = match (self.rest(), low) {
                ([], _) => return unclosed(start),
                ([b']', ..], _) => {
                    self.at += 1;
                    return Ok(());
                }
                ([b'-', next, ..], Some((low, low_start))) if *next != b']' => {
                    self.at += 1;
                    let (high, second_half) = self.class_atom()?;
                    self.check_range(low_start, low, high)?;
                    second_half.map(|half| (half, at + 1))
                }
                _ => self.class_atom().map(|(first, second_half)| Some((second_half.unwrap_or(first), at)))?,
            };
        }
    }

    /// In a legacy pattern, a character outside the first plane is two atoms.
    #[inline]
    fn class_atom(&mut self) -> Result<(Atom, Option<Atom>)> {
        let start = self.at;
        let atom = match self.peek() {
            Some(b'\\') => {
                self.at += 1;
                self.escape(start, true)?
            }
            Some(byte @ ..0x80) => {
                self.at += 1;
                return Ok((Atom::Character(byte.into()), None));
            }
            _ => Atom::Character(self.next_char().map_or(0, u32::from)),
        };
        Ok(match atom {
            Atom::Character(value @ 0x10000..) if !self.is_unicode() => {
                (Atom::Character(0xD800 + ((value - 0x10000) >> 10)), Some(Atom::Character(0xDC00 + (value & 0x3FF))))
            }
            _ => (atom, None),
        })
    }

    fn check_range(&self, start: usize, low: Atom, high: Atom) -> Result {
        match (low, high) {
            (Atom::Character(low), Atom::Character(high)) if low > high => {
                self.fail(start, "this range is out of order")
            }
            (Atom::Set { .. }, _) | (_, Atom::Set { .. }) if self.is_unicode() => {
                self.fail(start, "each end of a range must be one character")
            }
            _ => Ok(()),
        }
    }

    /// The rest of a class with the `v` flag, and the classes in it.
    pub(super) fn class_set(&mut self, start: usize) -> Result {
        let mut outer = SmallVec::<Set, 4>::new();
        let mut set = self.open_set(start);
        loop {
            let at = self.at;
            if self.eat(b']') {
                if set.is_negated && set.may_hold_strings {
                    return self.fail(set.start, "a class that may hold strings cannot be negated");
                }
                let Some(parent) = outer.pop() else { return Ok(()) };
                let inner = std::mem::replace(&mut set, parent);
                set.add(Atom::Set { may_hold_strings: inner.may_hold_strings });
                continue;
            }
            if self.peek().is_none() {
                return unclosed(set.start);
            }
            if !set.is_empty {
                let operation = self.set_operator()?;
                self.join(&mut set, operation, at)?;
            }
            let at = self.at;
            if self.eat(b'[') {
                outer.push(std::mem::replace(&mut set, self.open_set(at)));
                continue;
            }
            let operand = if self.eat_pair(b"\\q") { self.strings(at)? } else { self.set_atom()? };
            if !self.rest().starts_with(b"--") && self.eat(b'-') {
                let high = self.set_atom()?;
                self.check_range(at, operand, high)?;
                self.join(&mut set, Operation::Union, at)?;
            }
            set.add(operand);
        }
    }

    fn open_set(&mut self, start: usize) -> Set {
        Set { start, is_negated: self.eat(b'^'), is_empty: true, operation: None, may_hold_strings: false }
    }

    fn set_operator(&mut self) -> Result<Operation> {
        let start = self.at;
        if self.eat_pair(b"--") {
            Ok(Operation::Subtraction)
        } else if !self.eat_pair(b"&&") {
            Ok(Operation::Union)
        } else if self.eat(b'&') {
            self.fail(start, "a `&` after `&&` needs a `\\`")
        } else {
            Ok(Operation::Intersection)
        }
    }

    fn join(&mut self, set: &mut Set, operation: Operation, start: usize) -> Result {
        if *set.operation.get_or_insert(operation) == operation {
            return Ok(());
        }
        if self.at == start {
            self.next_char();
        }
        self.fail(start, "a class cannot mix `&&`, `--` and a list or range: put one of them in brackets of its own")
    }

    /// A character or an escape, with the `v` flag.
    fn set_atom(&mut self) -> Result<Atom> {
        let start = self.at;
        match self.next_char() {
            Some('\\') => self.escape(start, true),
            None | Some(']') => self.fail(start, "expected a character here"),
            Some('(' | ')' | '[' | '{' | '}' | '/' | '-' | '|') => {
                self.fail(start, "in a class with the `v` flag, this character needs a `\\`")
            }
            Some(mark) if "&!#$%*+,.:;<=>?@^`~".contains(mark) && self.eat(mark as u8) => {
                self.fail(start, "in a class with the `v` flag, doubled punctuation needs a `\\`")
            }
            Some(character) => Ok(Atom::Character(character.into())),
        }
    }

    /// The `{ab|c}` after `\q`.
    fn strings(&mut self, start: usize) -> Result<Atom> {
        if !self.eat(b'{') {
            return self.fail(start, "`\\q` must be followed by strings in braces, as in `\\q{ab|c}`");
        }
        let (mut may_hold_strings, mut length) = (false, 0);
        loop {
            let at = self.at;
            match self.peek() {
                Some(end @ (b'|' | b'}')) => {
                    self.at += 1;
                    may_hold_strings |= std::mem::take(&mut length) != 1;
                    if end == b'}' {
                        return Ok(Atom::Set { may_hold_strings });
                    }
                }
                None | Some(b']') => return self.fail(start, "this `\\q{` is never closed"),
                _ => match self.set_atom()? {
                    Atom::Character(_) => length += 1_usize,
                    Atom::Set { .. } => return self.fail(at, "only characters can stand in `\\q{…}`"),
                },
            }
        }
    }
}
