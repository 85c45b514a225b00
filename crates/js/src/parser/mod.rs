//! One recursive-descent parser for JavaScript, JSX and TypeScript, which writes straight into the flat tree.
//!
//! Each grammar function pushes exactly one node (lists aside), even on bad input. See [`Cursor`] for errors. What
//! may turn out to be a pattern is parsed as an expression, whose nodes then change their kinds in place. The early
//! errors that need a table of names, such as a `let` declared twice, are found with the scopes.

mod arrows;
mod classes;
mod control;
mod cursor;
mod declarations;
mod exports;
mod expressions;
mod functions;
mod guesses;
mod jsx;
mod modules;
mod names;
mod operands;
mod patterns;
mod program;
mod signatures;
mod statements;
mod suffixes;
mod tokens;
mod types;

use plaice_syntax::scan::ByteSet;
use plaice_syntax::stream::{Cutter, Input};
use plaice_syntax::{Cursor, Ending, Mark, Nesting, Parse, Span, TreeBuilder, Trouble};

use crate::lexer::{BARRIERS, Buffers, Lexer, Token, TokenKind};
use crate::{Field, Goal, JavaScript, Kind, Options, Syntax};

/// What the parser keeps from one file to the next.
#[derive(Default)]
pub struct Scratch {
    buffers: Option<Box<Buffers>>,
    nesting: Nesting,
    lists: Lists,
    paused: Option<program::Boundary>,
}

#[derive(Default)]
struct Lists {
    /// The unfinished links of chains that group to the right, such as `else if`, with their kinds and flags.
    chain: Vec<(Mark, Kind, u8)>,
    labels: Vec<control::Label>,
    /// Faults that are none if their object turns out to be a pattern.
    covered: Vec<patterns::Covered>,
    /// The nodes of the private names that the open classes declare, and of those that they use.
    declared_privates: Vec<classes::Private>,
    used_privates: Vec<u32>,
    exports: exports::Exports,
    guesses: guesses::Guesses,
    /// The tokens that have been taken and not handed out, if they are noted.
    tokens: Vec<Token>,
}

impl Parse for JavaScript {
    type Options = Options;
    type Scratch = Scratch;

    const BARRIERS: ByteSet = BARRIERS;

    fn parse<'a>(
        input: Input<'a>,
        cutter: Cutter<'a, Self>,
        options: Options,
        scratch: &mut Scratch,
        tree: &mut TreeBuilder<Self>,
    ) {
        parse(input, cutter, options, input.is_observed(), scratch, tree);
    }

    fn tokenize(text: &str, options: Options, scratch: &mut Scratch, each: impl FnMut(plaice_syntax::Token)) {
        parse(text.into(), Cutter::NONE, options, true, scratch, &mut TreeBuilder::default());
        scratch.lists.tokens.drain(..).map(Into::into).for_each(each);
    }
}

fn parse<'a>(
    input: Input<'a>,
    cutter: Cutter<'a, JavaScript>,
    options: Options,
    notes_tokens: bool,
    scratch: &mut Scratch,
    tree: &mut TreeBuilder<JavaScript>,
) {
    if !cutter.takes_items() {
        tree.reserve(input.text().len() / 8);
    }
    let mut lexer = Lexer::new(input, scratch.buffers.take().unwrap_or_default(), std::mem::take(&mut tree.comments));
    let boundary = match input.resumes_at().zip(scratch.paused.take()) {
        Some((at, paused)) => paused.resumed_at(at),
        None => {
            scratch.lists.exports.clear();
            scratch.lists.tokens.clear();
            program::Boundary::top(lexer.prelude() as u32, options.goal, tree.errors.len())
        }
    };
    let mut parser = Parser {
        token: Token { kind: TokenKind::Pending, span: Span::default() },
        previous_end: 0,
        lexer,
        tree: std::mem::take(tree),
        cutter,
        nesting: std::mem::take(&mut scratch.nesting),
        ending: Ending::default(),
        lists: &mut scratch.lists,
        trouble: Trouble::default(),
        goal: options.goal,
        syntax: options.syntax,
        is_typescript: options.syntax.is_typescript(),
        has_jsx: options.syntax.has_jsx(),
        notes_tokens,
        is_in_extends_type: false,
        context: Context::NONE,
        function: FunctionState::default(),
        last_restricted_name: None,
        evidence: program::Evidence::default(),
        is_in_prologue: false,
        boundary,
    };
    let has_paused = parser.program();
    parser.lists.guesses.clear();
    scratch.paused = has_paused.then_some(parser.boundary);
    (*tree, scratch.nesting, scratch.buffers) = (parser.tree, parser.nesting, Some(parser.lexer.buffers));
}

/// What the code around the current token allows.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Context(u16);

impl Context {
    const NONE: Self = Self(0);
    /// In a class or under `"use strict"`. A module is strict without it.
    const STRICT: Self = Self(1);
    /// `yield` is an operator.
    const YIELD: Self = Self(1 << 1);
    /// `await` is an operator.
    const AWAIT: Self = Self(1 << 2);
    /// `await` is not even a name, as in a static block.
    const NO_AWAIT: Self = Self(1 << 3);
    const RETURN: Self = Self(1 << 4);
    const NEW_TARGET: Self = Self(1 << 5);
    const SUPER_PROPERTY: Self = Self(1 << 6);
    const SUPER_CALL: Self = Self(1 << 7);
    const NO_ARGUMENTS: Self = Self(1 << 8);
    const BREAK: Self = Self(1 << 9);
    const CONTINUE: Self = Self(1 << 10);
    /// Under `declare`, or in a declaration file.
    const AMBIENT: Self = Self(1 << 11);
    const IN_FUNCTION: Self = Self(1 << 12);
    const IN_CLASS: Self = Self(1 << 13);
    /// Directly among the statements of a `case`.
    const IN_CASE: Self = Self(1 << 14);
    /// Among the parameters of a constructor.
    const CONSTRUCTOR: Self = Self(1 << 15);

    fn top_level(goal: Goal, syntax: Syntax) -> Self {
        let by_goal = match goal {
            Goal::Module => Self::AWAIT,
            Goal::Script => Self::NONE,
            Goal::Detect | Goal::CommonJs => Self::RETURN | Self::NEW_TARGET,
        };
        by_goal | Self::AMBIENT.when(syntax == Syntax::Declarations)
    }

    #[inline(always)]
    fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    #[inline(always)]
    fn only(self, kept: Self) -> Self {
        Self(self.0 & kept.0)
    }

    #[inline(always)]
    fn without(self, dropped: Self) -> Self {
        Self(self.0 & !dropped.0)
    }

    #[inline(always)]
    fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}

impl std::ops::BitOr for Context {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What each function starts anew.
#[derive(Clone, Copy, Default)]
struct FunctionState {
    /// The labels before this index belong to outer functions.
    first_label: usize,
    /// The latest `yield` or `await` expression, which parameters cannot hold.
    last_suspension: Option<u32>,
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    /// The current token, or what is left of it if it was split.
    token: Token,
    previous_end: u32,
    tree: TreeBuilder<JavaScript>,
    cutter: Cutter<'a, JavaScript>,
    nesting: Nesting,
    ending: Ending,
    lists: &'a mut Lists,
    trouble: Trouble<TokenKind>,
    goal: Goal,
    syntax: Syntax,
    is_typescript: bool,
    has_jsx: bool,
    notes_tokens: bool,
    /// Whether `infer` can declare a type here.
    is_in_extends_type: bool,
    context: Context,
    function: FunctionState,
    /// The latest node of a name that not all code may declare or assign to, such as `eval`.
    last_restricted_name: Option<u32>,
    evidence: program::Evidence,
    /// Whether all top-level statements so far are directives.
    is_in_prologue: bool,
    boundary: program::Boundary,
}

impl Parser<'_> {
    fn is_strict(&self) -> bool {
        self.context.has(Context::STRICT) || self.goal == Goal::Module
    }

    #[inline(always)]
    fn with_context<R>(&mut self, context: Context, parse: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.context, context);
        let result = parse(self);
        self.context = outer;
        result
    }

    /// Reports what only sloppy code allows, if this code is strict. Returns whether it is.
    #[cold]
    fn sloppy_only(&mut self, span: Span, what: &str) -> bool {
        self.evidence.is_sloppy = true;
        let is_strict = self.is_strict();
        if is_strict {
            self.invalid(span, format!("{what} is not allowed in strict code"));
        }
        is_strict
    }

    /// Finishes the links of a chain, last first. Each becomes the last child of the one before.
    #[inline(always)]
    fn finish_chain(&mut self, outer_links: usize) {
        while self.lists.chain.len() > outer_links
            && let Some((mark, kind, flags)) = self.lists.chain.pop()
        {
            self.label(match kind {
                Kind::IfStatement | Kind::ConditionalExpression => Field::Alternate,
                Kind::ConditionalType => Field::FalseType,
                _ => Field::Right,
            });
            self.finish_with(mark, kind, flags);
        }
    }
}
