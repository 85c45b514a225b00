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
mod expressions;
mod functions;
mod guesses;
mod jsx;
mod modules;
mod names;
mod operands;
mod patterns;
mod signatures;
mod statements;
mod suffixes;
mod tokens;
mod types;

use plaice_syntax::{Code, Cursor, Diagnostic, Mark, Nesting, Parse, Span, TreeBuilder, Trouble};

use crate::grammar::{COMMONJS, MODULE, TYPESCRIPT};
use crate::lexer::{Buffers, Lexer, Token, TokenKind};
use crate::{Field, Goal, JavaScript, Kind, Options, Syntax};

/// What the parser keeps from one file to the next.
#[derive(Default)]
pub struct Scratch {
    buffers: Option<Box<Buffers>>,
    nesting: Nesting,
    lists: Lists,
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
    /// The nodes that give exported names. `default` has none, so its place is kept.
    exports: Vec<Span>,
    guesses: guesses::Guesses,
}

impl Parse for JavaScript {
    type Options = Options;
    type Scratch = Scratch;

    fn parse(text: &str, options: Options, scratch: &mut Scratch, tree: &mut TreeBuilder<Self>) {
        scratch.buffers.get_or_insert_default().fill(text.as_bytes());
        tree.reserve(text.len() / 8);
        let earlier_errors = std::mem::take(&mut tree.errors);
        // A file whose goal is not known is read as a script that may import and export, which is right for nearly all.
        let evidence = parse_as(text, options, scratch, tree);
        let as_module = Options { goal: Goal::Module, ..options };
        if options.goal == Goal::Detect
            && evidence.has_module_syntax
            && (evidence.is_sloppy || evidence.has_sloppy_function)
        {
            parse_as(text, as_module, scratch, tree);
        } else if options.goal == Goal::Detect && evidence.has_top_level_await && !tree.errors.is_empty() {
            let first_error =
                |tree: &TreeBuilder<Self>| tree.errors.iter().map(|error| error.span.start).min().unwrap_or(u32::MAX);
            let as_script = first_error(tree);
            parse_as(text, as_module, scratch, tree);
            if first_error(tree) <= as_script {
                parse_as(text, options, scratch, tree);
            }
        }
        if !tree.errors.is_empty() && !options.syntax.is_typescript() {
            name_flow_as_the_cause(text, tree);
        }
        tree.errors.extend(earlier_errors);
    }

    fn tokenize(text: &str, options: Options, scratch: &mut Scratch, each: impl FnMut(plaice_syntax::Token)) {
        tokens::tokenize(text, options, scratch, each);
    }
}

/// What a file has shown of its goal.
#[derive(Clone, Copy, Default)]
struct Evidence {
    has_module_syntax: bool,
    has_top_level_await: bool,
    /// It has something that a module would reject or read in another way.
    is_sloppy: bool,
    /// It has a function that is flagged for what only sloppy code allows.
    has_sloppy_function: bool,
}

fn parse_as(text: &str, options: Options, scratch: &mut Scratch, tree: &mut TreeBuilder<JavaScript>) -> Evidence {
    tree.clear();
    let mut lexer = Lexer::new(text, scratch.buffers.take().unwrap_or_default(), std::mem::take(&mut tree.comments));
    lexer.has_html_comments = options.goal != Goal::Module && !options.syntax.is_typescript();
    let start = lexer.prelude();
    let mut parser = Parser {
        text,
        token: lexer.next(start),
        previous_end: start as u32,
        lexer,
        tree: std::mem::take(tree),
        nesting: std::mem::take(&mut scratch.nesting),
        lists: &mut scratch.lists,
        trouble: Trouble::default(),
        goal: options.goal,
        is_typescript: options.syntax.is_typescript(),
        has_jsx: options.syntax.has_jsx(),
        is_in_extends_type: false,
        context: Context::top_level(options),
        function: FunctionState::default(),
        last_restricted_name: None,
        evidence: Evidence::default(),
    };
    parser.program();

    let Parser { mut lexer, lists, evidence, .. } = parser;
    lists.guesses.clear();
    (*tree, scratch.nesting, scratch.buffers) = (parser.tree, parser.nesting, Some(lexer.buffers));
    tree.comments = lexer.comments;
    tree.errors.append(&mut lexer.errors);
    Evidence { is_sloppy: evidence.is_sloppy || lexer.met_html_comment, ..evidence }
}

/// A file with types for Flow gets one error that says so.
fn name_flow_as_the_cause(text: &str, tree: &mut TreeBuilder<JavaScript>) {
    let first_error = tree.errors.iter().map(|error| error.span).min().unwrap_or_default();
    let is_pragma = |comment: &Span| {
        text[*comment].split(|c: char| c.is_whitespace() || "/*".contains(c)).any(|word| word == "@flow")
    };
    if let Some(pragma) =
        tree.comments.iter().copied().take_while(|comment| comment.end <= first_error.start).find(is_pragma)
    {
        let error =
            Diagnostic::new(Code::UnsupportedSyntax, first_error, "Flow is not supported, and this is not JavaScript");
        tree.errors = vec![error.with_label(pragma, "the file is marked for Flow")];
    }
}

/// What the code around the current token allows.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Context(u16);

impl Context {
    const NONE: Self = Self(0);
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

    fn top_level(options: Options) -> Self {
        let by_goal = match options.goal {
            Goal::Module => Self::STRICT | Self::AWAIT,
            Goal::Script => Self::NONE,
            Goal::Detect | Goal::CommonJs => Self::RETURN | Self::NEW_TARGET,
        };
        by_goal | Self::AMBIENT.when(options.syntax == Syntax::Declarations)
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
    text: &'a str,
    lexer: Lexer<'a>,
    /// The current token, or what is left of it if it was split.
    token: Token,
    previous_end: u32,
    tree: TreeBuilder<JavaScript>,
    nesting: Nesting,
    lists: &'a mut Lists,
    trouble: Trouble<TokenKind>,
    goal: Goal,
    is_typescript: bool,
    has_jsx: bool,
    /// Whether `infer` can declare a type here.
    is_in_extends_type: bool,
    context: Context,
    function: FunctionState,
    /// The latest node of a name that not all code may declare or assign to, such as `eval`.
    last_restricted_name: Option<u32>,
    evidence: Evidence,
}

impl Parser<'_> {
    fn program(&mut self) {
        self.top_level_statements();
        self.report_covered_faults();
        self.report_duplicate_exports();
        let is_module = self.goal == Goal::Module || (self.goal == Goal::Detect && self.evidence.has_module_syntax);
        let flags = [(is_module, MODULE), (self.goal == Goal::CommonJs, COMMONJS), (self.is_typescript, TYPESCRIPT)];
        let flags = flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, flag)| flag).sum();
        self.tree.push(Kind::Program, flags, (0..self.text.len()).into(), 0);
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
        let is_strict = self.context.has(Context::STRICT);
        if is_strict {
            self.invalid(span, format!("{what} is not allowed in strict code"));
        }
        is_strict
    }

    /// Finishes the links of a chain, last first. Each becomes the last child of the one before.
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
