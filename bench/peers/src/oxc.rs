//! oxc, set to do the same work as Plaice and no more.

pub use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::ast_visit::utf8_to_utf16::Utf8ToUtf16;
use oxc::diagnostics::OxcDiagnostic;
use oxc::parser::{ParseOptions, Parser, ParserReturn};
use oxc::semantic::{SemanticBuilder, SemanticBuilderReturn};
use oxc::span::SourceType;
use plaice::js::{Goal, Options, Syntax};

/// What follows parsing. Only scopes need the hashes of names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Then {
    Nothing,
    Scopes,
}

pub fn parse<'a>(arena: &'a Allocator, text: &'a str, options: Options, then: Then) -> ParserReturn<'a> {
    let language = match options.syntax {
        Syntax::Declarations => SourceType::d_ts(),
        syntax => SourceType::mjs().with_typescript(syntax.is_typescript()).with_jsx(syntax.has_jsx()),
    };
    let source_type = match options.goal {
        Goal::Script => language.with_script(true),
        Goal::Module => language.with_module(true),
        Goal::CommonJs => language.with_commonjs(true),
        _ => language.with_unambiguous(true),
    };
    let options = ParseOptions {
        parse_regular_expression: true,
        allow_return_outside_function: options.goal == Goal::Detect,
        preserve_parens: false,
        enable_ident_hashes: then == Then::Scopes,
        ..ParseOptions::default()
    };
    Parser::new(arena, text, source_type).with_options(options).parse()
}

/// Scopes, symbols, references and the remaining early errors, without the table of nodes that a linter would add.
pub fn scopes<'a>(program: &'a Program<'a>) -> SemanticBuilderReturn<'a> {
    SemanticBuilder::new_compiler().build(program)
}

/// Compact JSON with UTF-16 offsets.
pub fn estree(arena: &Allocator, text: &str, options: Options) -> String {
    let mut program = parse(arena, text, options, Then::Nothing).program;
    Utf8ToUtf16::new(text).convert_program(&mut program);
    program.to_estree_json(options.syntax.is_typescript(), false)
}

/// The first error of the parser, or else of the semantic checks.
pub fn first_error(text: &str, options: Options) -> Option<OxcDiagnostic> {
    let arena = Allocator::new();
    let parsed = parse(&arena, text, options, Then::Scopes);
    if let Some(error) = parsed.diagnostics.first() {
        return Some(error.clone());
    }
    // A top-level `return` was allowed in case the file is a script.
    if options.goal == Goal::Detect && parsed.program.source_type.is_module() {
        return first_error(text, Options { goal: Goal::Module, ..options });
    }
    scopes(&parsed.program).diagnostics.first().cloned()
}
