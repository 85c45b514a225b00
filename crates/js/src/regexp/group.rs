//! Groups, their names, and the references to them.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashMap;
use smallvec::SmallVec;
use unicode_id_start::{is_id_continue, is_id_start};

use super::{Checker, Result, add_letter};

const BAD_NAMED_REFERENCE: &str = "`\\k` must be followed by a group's name in `<` and `>`, and stand outside a class";

struct OpenGroup {
    start: usize,
    /// Where the alternative that holds this group starts.
    outer_alternative: usize,
    is_repeatable: bool,
}

#[derive(Default)]
pub(super) struct Groups<'a> {
    open: SmallVec<OpenGroup, 16>,
    /// Where the current alternative of the innermost open group starts.
    alternative: usize,
    captures: usize,
    /// Where the last group of each name starts.
    names: Option<HashMap<Cow<'a, str>, usize, RandomState>>,
}

impl Groups<'_> {
    pub(super) fn start_alternative(&mut self, at: usize) {
        self.alternative = at;
    }

    /// Whether no `|` parts an earlier place from the current one, in the innermost group that holds both.
    fn can_match_with(&self, earlier: usize) -> bool {
        let first_inner = self.open.partition_point(|group| group.start < earlier);
        earlier >= self.open.get(first_inner).map_or(self.alternative, |group| group.outer_alternative)
    }
}

/// What can be judged only when all groups are known.
#[derive(Default)]
pub(super) struct References<'a> {
    highest_number: Option<(usize, Range<usize>)>,
    named: Vec<(Cow<'a, str>, Range<usize>)>,
    /// The first `\k` that is no reference. It is a plain `k` only in a legacy pattern with no named group.
    stray_k: Option<Range<usize>>,
}

impl<'a> Checker<'a> {
    /// Reads what follows the `(` at `start`, up to the group's first alternative.
    pub(super) fn open_group(&mut self, start: usize) -> Result {
        let mut is_repeatable = true;
        if !self.eat(b'?') {
            self.groups.captures += 1;
        } else if self.eat(b':') {
        } else if self.eat(b'=') || self.eat(b'!') {
            is_repeatable = !self.is_unicode();
        } else if self.eat_pair(b"<=") || self.eat_pair(b"<!") {
            is_repeatable = false;
        } else if self.eat(b'<') {
            self.named_group(start)?;
        } else {
            self.modifiers(start)?;
        }
        let outer_alternative = std::mem::replace(&mut self.groups.alternative, start);
        self.groups.open.push(OpenGroup { start, outer_alternative, is_repeatable });
        Ok(())
    }

    /// Says whether a quantifier may follow.
    pub(super) fn close_group(&mut self, start: usize) -> Result<bool> {
        let Some(group) = self.groups.open.pop() else { return self.fail(start, "this `)` closes no group") };
        self.groups.alternative = group.outer_alternative;
        Ok(group.is_repeatable)
    }

    /// The `i-m:` of `(?i-m:`.
    fn modifiers(&mut self, start: usize) -> Result {
        let is_modifier = |byte| matches!(byte, b'i' | b'm' | b's');
        let added = self.take_while(is_modifier);
        let removed = if self.eat(b'-') { self.take_while(is_modifier) } else { "" };
        if self.next_char() != Some(':') || (added.is_empty() && removed.is_empty()) {
            let message = "after `(?`, expected `:`, `=`, `!`, `<`, or some of the flags `i`, `m` and `s` and then `:`";
            return self.fail(start, message);
        }
        let mut seen = 0;
        if !added.bytes().chain(removed.bytes()).all(|flag| add_letter(&mut seen, flag)) {
            return self.fail(start, "this group gives a flag twice");
        }
        Ok(())
    }

    fn named_group(&mut self, start: usize) -> Result {
        let Some(name) = self.group_name() else {
            return self.fail(start, "a group's name must be an identifier, followed by `>`");
        };
        self.groups.captures += 1;
        match self.groups.names.get_or_insert_default().insert(name, start) {
            Some(earlier) if self.groups.can_match_with(earlier) => {
                self.fail(start, "two groups can share a name only in different alternatives")
            }
            _ => Ok(()),
        }
    }

    /// A name with the `>` after it.
    fn group_name(&mut self) -> Option<Cow<'a, str>> {
        let start = self.at;
        let mut name = Cow::Borrowed("");
        while !self.eat(b'>') {
            let is_escape = self.eat_pair(b"\\u");
            let next = if is_escape { char::from_u32(self.code_point_escape()?)? } else { self.next_char()? };
            let fits = match next {
                '$' | '_' => true,
                _ if name.is_empty() => is_id_start(next),
                _ => is_id_continue(next) || matches!(next, '\u{200C}' | '\u{200D}'),
            };
            match name {
                _ if !fits => return None,
                Cow::Borrowed(_) if !is_escape => name = Cow::Borrowed(&self.text[start..self.at]),
                _ => name.to_mut().push(next),
            }
        }
        (!name.is_empty()).then_some(name)
    }

    /// Reads what follows the `\k` at `start`.
    pub(super) fn named_reference(&mut self, start: usize) {
        if self.eat(b'<')
            && let Some(name) = self.group_name()
        {
            self.references.named.push((name, start..self.at));
        } else {
            self.at = start + 2;
            self.stray_k(start);
        }
    }

    pub(super) fn stray_k(&mut self, start: usize) {
        self.references.stray_k.get_or_insert(start..start + 2);
    }

    /// Reads the digits after the `\` at `start`.
    pub(super) fn numbered_reference(&mut self, start: usize) {
        let number = self.take_while(|byte| byte.is_ascii_digit()).parse().unwrap_or(usize::MAX);
        if self.references.highest_number.as_ref().is_none_or(|highest| number > highest.0) {
            self.references.highest_number = Some((number, start..self.at));
        }
    }

    pub(super) fn end_groups(&self) -> Result {
        let (Groups { open, captures, names, .. }, references) = (&self.groups, &self.references);
        if let Some(group) = open.last() {
            return Err((group.start..group.start + 1, "this group is never closed"));
        }
        if !self.is_unicode() && names.is_none() {
            return Ok(());
        }
        if let Some(place) = &references.stray_k {
            return Err((place.clone(), BAD_NAMED_REFERENCE));
        }
        let is_known = |name| names.as_ref().is_some_and(|names| names.contains_key(name));
        if let Some((_, place)) = references.named.iter().find(|(name, _)| !is_known(name)) {
            return Err((place.clone(), "no group has this name"));
        }
        match &references.highest_number {
            Some((number, place)) if number > captures => Err((place.clone(), "no group has this number")),
            _ => Ok(()),
        }
    }
}
