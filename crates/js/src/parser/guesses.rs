//! Parsing on trial, in time that stays linear however guesses nest.
//!
//! No guess is made again where it has failed. That alone would still read a token once for each failed guess around
//! it. So within a guess, an expression that holds a failed one is read once and after that skipped. If the outermost
//! guess then holds, it is read again in full.

use foldhash::fast::RandomState;
use hashbrown::{HashMap, HashSet};
use plaice_syntax::{Cursor, Span};

use super::Parser;
use super::arrows::may_be_parameter;
use super::expressions::{Precedence, Rules};
use crate::{Field, Kind};

/// What is being guessed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Guess {
    ArrowHead,
    ArrowAfterColon,
    TypeArguments,
    FunctionType,
    ParenthesizedType,
    InferConstraint,
}

/// What the latest guesses have shown.
#[derive(Default)]
pub(super) struct Guesses {
    /// By their offsets.
    failed: HashSet<(u32, Guess), RandomState>,
    /// The expressions that can be skipped, by their offsets and the rules that they were read under.
    read: HashMap<(u32, Precedence, Rules), Extent, RandomState>,
    /// The last offset in either table.
    furthest: Option<u32>,
    /// How often a guess has failed, or was not made.
    failures: u64,
    has_skipped: bool,
    is_reading_in_full: bool,
}

#[derive(Clone, Copy)]
struct Extent {
    /// `None` if it has an error.
    end: Option<u32>,
    /// The kind of the leaf that stands for it.
    kind: Kind,
    is_whole: bool,
}

impl Guesses {
    /// Room that was once needed is not kept, since each clearing would pass over it.
    pub fn clear(&mut self) {
        const KEPT: usize = 64;
        if self.furthest.take().is_some() {
            self.failed.clear();
            self.read.clear();
            self.failed.shrink_to(KEPT);
            self.read.shrink_to(KEPT);
        }
    }

    pub fn has_failed(&self, offset: u32, guess: Guess) -> bool {
        self.failed.contains(&(offset, guess))
    }

    pub fn rule_out(&mut self, offset: u32, guess: Guess) {
        self.furthest = self.furthest.max(Some(offset));
        self.failed.insert((offset, guess));
    }

    fn note_read(&mut self, offset: u32, floor: Precedence, rules: Rules, extent: Extent) {
        self.furthest = self.furthest.max(Some(offset));
        self.read.insert((offset, floor, rules), extent);
    }
}

impl Parser<'_> {
    /// Runs `parse` on trial. If it meets any error, all that it did is undone, and the result is `None`.
    pub(super) fn guess<R>(&mut self, guess: Guess, mut parse: impl FnMut(&mut Self) -> R) -> Option<R> {
        let (offset, is_outermost) = (self.token.span.start, !self.trouble.is_guessing);
        if self.is_stopped() || self.lists.guesses.has_failed(offset, guess) {
            self.lists.guesses.failures += 1;
            return None;
        }
        // What lies behind is not asked for again, and would push the tables out of the cache.
        if is_outermost && self.lists.guesses.furthest < Some(offset) {
            self.lists.guesses.clear();
        }
        let (function, covered, privates) = (self.function, self.lists.covered.len(), self.lists.used_privates.len());
        loop {
            let mut lacks_nodes = false;
            let firm_errors = self.lexer.doubt_next_errors();
            let result = self.on_trial(|parser| {
                let result = parse(parser);
                if is_outermost && std::mem::take(&mut parser.lists.guesses.has_skipped) {
                    lacks_nodes = !parser.is_stopped();
                    parser.stop();
                }
                result
            });
            self.lexer.firm_errors = firm_errors;
            if is_outermost {
                self.lists.guesses.is_reading_in_full = lacks_nodes;
            }
            if result.is_some() {
                return result;
            }
            self.function = function;
            self.lists.covered.truncate(covered);
            self.lists.used_privates.truncate(privates);
            self.lexer.rewind(self.token.span.end);
            if !lacks_nodes {
                break;
            }
        }
        // Only a guess inside another is ever reached again.
        if !is_outermost {
            self.lists.guesses.rule_out(offset, guess);
            self.lists.guesses.failures += 1;
        }
        None
    }

    /// [`Parser::expression_above`], within a guess.
    #[cold]
    #[inline(never)]
    pub(super) fn guessed_expression(&mut self, floor: Precedence, rules: Rules, field: Field) -> bool {
        let (start, is_live) = (self.token.span.start, !self.is_stopped());
        let guesses = &mut self.lists.guesses;
        if is_live
            && !guesses.is_reading_in_full
            && let Some(&Extent { end, kind, is_whole }) = guesses.read.get(&(start, floor, rules))
        {
            (guesses.has_skipped, guesses.failures) = (true, guesses.failures + 1);
            self.tree.push_leaf(kind, field, Span::new(start, end.unwrap_or(start)));
            match end {
                Some(end) => {
                    self.lexer.rewind(end);
                    (self.previous_end, self.token) = (end, self.lexer.next(end as usize));
                }
                None => self.stop(),
            }
            return is_whole;
        }
        let failures = guesses.failures;
        let is_whole = self.read_expression(floor, rules, field);
        if is_live && self.lists.guesses.failures > failures {
            let end = (!self.is_stopped()).then_some(self.previous_end);
            let kind = if may_be_parameter(self.last_kind()) { Kind::Identifier } else { Kind::Error };
            self.lists.guesses.note_read(start, floor, rules, Extent { end, kind, is_whole });
        }
        is_whole
    }
}
