//! The top level: its statements, and the goal that they show.
//!
//! A file whose goal is not known is read as a script that may import and export, which is right for nearly all. A
//! statement that a module would read in another way is *in doubt*. From there on nothing is settled or handed out, until
//! module syntax or the end of the file says whether to read that part again.

use plaice_syntax::stream::Wait;
use plaice_syntax::{Code, Cursor, Diagnostic, Span, TopLevel, Trouble};

use super::statements::Place;
use super::{Context, FunctionState, Parser};
use crate::grammar::{COMMONJS, MODULE, TYPESCRIPT};
use crate::lexer::{Token, TokenKind as T};
use crate::{Field, Goal, Kind};

/// What a file has shown of its goal.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    pub has_module_syntax: bool,
    /// It has `await` as a name outside functions.
    pub has_top_level_await: bool,
    /// It has something that a module would reject or read in another way.
    pub is_sloppy: bool,
}

/// The end of the last statement that is settled, and all that is needed to go on from there.
pub(super) struct Boundary {
    at: u32,
    /// The numbers of nodes and of errors before it.
    nodes: u32,
    errors: usize,
    goal: Goal,
    certainty: Certainty,
    has_module_syntax: bool,
    is_strict: bool,
    is_in_prologue: bool,
    flow: Flow,
    trouble: Trouble<T>,
    /// A recovery has read the next token, and has dropped any error in it.
    is_next_excused: bool,
}

/// How sure the parser is of the goal.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Certainty {
    Open,
    /// It is trying one, to see the errors.
    OnTrial,
    Sure,
}

/// A file with types for Flow gets one error that says so.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Unmarked,
    Marked,
    Reported,
}

impl Boundary {
    pub fn top(at: u32, goal: Goal, errors: usize) -> Self {
        Self {
            at,
            nodes: 0,
            errors,
            goal,
            certainty: if goal == Goal::Detect { Certainty::Open } else { Certainty::Sure },
            has_module_syntax: false,
            is_strict: false,
            is_in_prologue: true,
            flow: Flow::Unmarked,
            trouble: Trouble::default(),
            is_next_excused: false,
        }
    }

    /// The same place, after a pause has moved it.
    pub fn resumed_at(self, at: u32) -> Self {
        Self { at, trouble: self.trouble.after_pause(), ..self }
    }
}

impl TopLevel for Parser<'_> {
    #[inline(always)]
    fn top_level_item(&mut self) {
        if self.is_in_prologue {
            self.look_for_flow_pragma();
            if self.at(T::String) {
                return self.is_in_prologue = self.directive(0).is_some();
            }
            self.is_in_prologue = false;
        }
        if self.at(T::CloseBrace) && self.trouble.is_unbalanced {
            self.stop();
        }
        self.statement(Place::Top, Field::Statements);
        self.check_ambient_statement();
    }

    #[inline(always)]
    fn end_item(&mut self) -> bool {
        self.report_covered_faults();
        if self.is_in_doubt() {
            if self.boundary.certainty == Certainty::Open && self.evidence.has_module_syntax {
                self.read_again(Goal::Module, Certainty::Sure);
            }
            return false;
        }
        self.settle_errors(self.previous_end);
        let is_stream = self.lexer.input.is_stream();
        if is_stream {
            self.hand_out_item();
        }
        if is_stream || self.boundary.certainty == Certainty::Open || self.boundary.flow != Flow::Unmarked {
            self.move_boundary();
        }
        is_stream && !self.is_in_prologue && !self.has_just_recovered() && self.lexer.input.pause().is_some()
    }
}

impl Parser<'_> {
    /// Parses from the boundary on. Returns whether it has paused.
    pub(super) fn program(&mut self) -> bool {
        self.go_to_boundary();
        if self.top_level_items() {
            self.lists.exports.forget_places();
            return true;
        }
        // After too deep a nesting, the rest is not read.
        while self.lexer.more() {}
        self.report_covered_faults();
        if self.is_in_doubt() {
            self.decide_goal();
        }
        self.lexer.rewind(self.token.span.end);
        self.settle_errors(u32::MAX);
        self.hand_out_tokens();
        self.tree.comments = std::mem::take(&mut self.lexer.comments);
        let (root, length) = (self.root(), self.text().len());
        self.cutter.end_text(&mut self.tree, root, length);
        false
    }

    fn root(&self) -> (Kind, u8) {
        let is_module = self.goal == Goal::Module || (self.goal == Goal::Detect && self.evidence.has_module_syntax);
        let flags = [(is_module, MODULE), (self.goal == Goal::CommonJs, COMMONJS), (self.is_typescript, TYPESCRIPT)];
        (Kind::Program, flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, flag)| flag).sum())
    }

    #[inline(always)]
    fn hand_out_item(&mut self) {
        self.hand_out_tokens();
        let root = self.root();
        self.cutter.end_item(&mut self.tree, &mut self.lexer.comments, root, self.previous_end);
        (self.function, self.last_restricted_name) = (FunctionState::default(), None);
        if self.boundary.flow == Flow::Reported {
            self.lexer.input.mute();
        }
    }

    #[inline(always)]
    fn move_boundary(&mut self) {
        self.boundary.is_next_excused = self.has_just_recovered() && self.lexer.errors.is_empty();
        let boundary = &mut self.boundary;
        (boundary.at, boundary.nodes, boundary.errors) =
            (self.previous_end, self.tree.next_index(), self.tree.errors.len());
        (boundary.goal, boundary.has_module_syntax) = (self.goal, self.evidence.has_module_syntax);
        (boundary.is_strict, boundary.is_in_prologue) = (self.context.has(Context::STRICT), self.is_in_prologue);
        boundary.trouble = self.trouble.lasting();
        if self.goal == Goal::Module {
            boundary.certainty = Certainty::Sure;
        }
    }

    fn go_to_boundary(&mut self) {
        let Boundary { at, goal, has_module_syntax, is_strict, is_in_prologue, .. } = self.boundary;
        (self.previous_end, self.token) = (at, Token { kind: T::Pending, span: Span::new(at, at) });
        (self.goal, self.is_in_prologue, self.trouble) = (goal, is_in_prologue, self.boundary.trouble.lasting());
        self.context = Context::top_level(goal, self.syntax) | Context::STRICT.when(is_strict);
        self.evidence = Evidence { has_module_syntax, ..Evidence::default() };
        self.lexer.has_html_comments = goal != Goal::Module && !self.is_typescript;
    }

    #[inline(always)]
    fn is_in_doubt(&self) -> bool {
        match self.boundary.certainty {
            Certainty::Open => self.evidence.is_sloppy || self.lexer.met_html_comment,
            certainty => certainty == Certainty::OnTrial,
        }
    }

    /// Whether the text since the boundary may turn out to have other tokens.
    pub(super) fn may_be_misread(&self) -> bool {
        self.is_in_doubt()
            && (self.evidence.has_top_level_await
                || self.lexer.met_html_comment
                || self.boundary.certainty == Certainty::OnTrial)
    }

    /// Undoes all since the boundary.
    #[cold]
    fn read_again(&mut self, goal: Goal, certainty: Certainty) {
        self.tree.truncate(self.boundary.nodes);
        self.tree.errors.truncate(self.boundary.errors);
        self.lexer.rewind(self.boundary.at);
        self.lists.exports.unsettled.retain(|name| name.start < self.boundary.at);
        self.lists.guesses.clear();
        (self.function, self.last_restricted_name, self.lexer.legacy_end) = (FunctionState::default(), None, 0);
        (self.boundary.goal, self.boundary.certainty) = (goal, certainty);
        self.go_to_boundary();
        if self.boundary.is_next_excused {
            self.without_lexer_errors(Self::read_pending);
        }
    }

    /// At the end of a file that is in doubt. With `await` as a name, it is a module if it then gets further.
    #[cold]
    fn decide_goal(&mut self) {
        let mut is_module = self.evidence.has_module_syntax;
        if let Some(as_script) = self.first_error().filter(|_| !is_module && self.evidence.has_top_level_await) {
            self.read_again(Goal::Module, Certainty::OnTrial);
            self.top_level_items();
            is_module = self.first_error().is_none_or(|as_module| as_module.start > as_script.start);
        } else if !is_module && !self.cutter.takes_items() {
            return;
        }
        self.read_again(if is_module { Goal::Module } else { Goal::Detect }, Certainty::Sure);
        self.top_level_items();
        self.report_covered_faults();
    }

    /// The place of the first error since the boundary.
    fn first_error(&self) -> Option<Span> {
        self.tree.errors[self.boundary.errors..].iter().chain(&self.lexer.errors).map(|error| error.span).min()
    }

    /// Completes the errors since the boundary with those of exports, and with the lexer's before `end`.
    #[inline(always)]
    fn settle_errors(&mut self, end: u32) {
        if self.lists.exports.need_settling(self.lexer.input.is_stream()) {
            self.report_duplicate_exports();
        }
        if !self.lexer.errors.is_empty() {
            self.tree.errors.extend(self.lexer.errors.extract_if(.., |error| error.span.start < end));
        }
        if self.boundary.flow != Flow::Unmarked {
            self.name_flow_as_the_cause();
        }
    }

    /// It can stand in the comments before the first statement that is no directive.
    fn look_for_flow_pragma(&mut self) {
        let (text, gap) = (self.text(), self.previous_end..self.token.span.start);
        let is_pragma = |comment: &str| {
            memchr::memchr_iter(b'@', comment.as_bytes()).any(|at| {
                let is_edge = |c: Option<char>| c.is_none_or(|c| c.is_whitespace() || "/*".contains(c));
                comment[at..].strip_prefix("@flow").is_some_and(|after| is_edge(after.chars().next()))
                    && is_edge(comment[..at].chars().next_back())
            })
        };
        let mut comments = self.lexer.comments.iter().rev().take_while(|comment| comment.start >= gap.start);
        if !self.is_typescript
            && self.boundary.flow == Flow::Unmarked
            && comments.any(|&comment| comment.start < gap.end && is_pragma(&text[comment]))
        {
            self.boundary.flow = Flow::Marked;
        }
    }

    #[cold]
    fn name_flow_as_the_cause(&mut self) {
        let first = self.tree.errors.drain(self.boundary.errors..).map(|error| error.span).min();
        if let Some(span) = first.filter(|_| self.boundary.flow == Flow::Marked) {
            let message = "this is not JavaScript, and Flow, for which the file is marked, is not supported";
            self.tree.errors.push(Diagnostic::new(Code::UnsupportedSyntax, span, message));
            self.boundary.flow = Flow::Reported;
        }
    }
}
