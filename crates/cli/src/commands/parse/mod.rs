//! `plaice parse`

mod streamed;

use std::any::Any;
use std::io;
use std::path::PathBuf;

use plaice::js::{self, estree};
use plaice::stream::Token;
use plaice::{Analyzer, ColumnUnit, Diagnostic, Dialect, Scoping};

use crate::console::{Console, Status};
use crate::feed::Feed;
use crate::file::File;
use crate::inputs::{Input, Options, Target};
use crate::language::Language;
use crate::pipeline::{self, FileCommand};
use crate::render::{self, Json, Plain, Quoted, Stream, put, tree};
use crate::timings::Step;

#[derive(clap::Args)]
pub struct Parse {
    /// Files and folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// What to print
    #[arg(long, value_enum, default_value = "tree")]
    format: Format,

    /// In ESTree, give each node its lines and columns
    #[arg(long)]
    loc: bool,

    /// In ESTree, give each node its offsets as a pair
    #[arg(long)]
    range: bool,

    /// In ESTree, list the comments
    #[arg(long)]
    comments: bool,

    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// An indented outline, one node a line
    Tree,
    /// One JSON object a file
    Json,
    /// One ESTree program a line, for JavaScript and TypeScript
    Estree,
    /// One token a line
    Tokens,
    /// Only the errors
    None,
}

impl Parse {
    pub fn run(&self) -> Status {
        if self.format != Format::Estree && self.estree_options() != estree::Options::default() {
            return Console::refuse("--loc, --range and --comments need --format estree");
        }
        let mut console = Console::new(if matches!(self.format, Format::Tree | Format::Tokens) { "\n" } else { "" });
        pipeline::run(self, self.paths.iter().map(Target::from).collect(), &self.options, &mut console);
        console.finish()
    }

    fn estree_options(&self) -> estree::Options {
        estree::Options { loc: self.loc, range: self.range, comments: self.comments }
    }

    /// Prints a file as ESTree, if the parser is JavaScript's.
    fn estree(&self, file: &mut File<'_>, parser: &mut dyn Any) {
        let (Some(parser), &Some(Dialect::JavaScript(options))) = (parser.downcast_mut::<js::Parser>(), &file.dialect)
        else {
            return file.fail("only JavaScript and TypeScript have ESTree; try --format json");
        };
        let tree = parser.parse(file.source.text, options);
        file.stopwatch.lap(Step::Parse);
        estree::write(&tree, self.estree_options(), &mut file.report.out);
        put!(&mut file.report.out, "\n");
        self.finish_file(file, tree.errors());
        parser.recycle(tree);
    }

    /// Prints the errors, which for JSON also ends the file's object.
    fn finish_file(&self, file: &mut File<'_>, errors: &[Diagnostic]) {
        if self.format == Format::Json {
            put!(&mut file.report.out, ",\"errors\":");
            render::json_array(&mut file.report.out, errors, |out, error| {
                render::json(out, &file.source, error);
                file.spill.offer(out);
            });
            put!(&mut file.report.out, "}\n");
        }
        render::errors(file.report, &file.source, errors, self.error_stream());
    }

    fn error_stream(&self) -> Stream {
        if self.format == Format::None { Stream::Out } else { Stream::Err }
    }
}

fn start_json(out: &mut Vec<u8>, path: &str, language: &str) {
    put!(out, "{\"path\":", Json(path), ",\"language\":\"", language, "\",\"tree\":");
}

fn token_line(out: &mut Vec<u8>, Token { kind, offset, position, text }: Token<'_>) {
    put!(out, position, " ", kind, " ", offset, "..", offset + text.len() as u64, " ", Quoted(text), "\n");
}

impl FileCommand for Parse {
    const TAKES: &str = "only `plaice read` takes JSON";

    fn takes(language: Language) -> bool {
        language != Language::Json
    }

    /// What cannot be streamed, or cannot be printed in this format, takes the road of a file.
    fn streams(&self, input: &Input) -> bool {
        input.is_standard_input()
            && match (input.language, self.format) {
                (Language::Source(lang), Format::Estree) => matches!(lang.default_dialect(), Dialect::JavaScript(_)),
                (Language::Source(_), _) | (Language::PlaiceIr, Format::Tree | Format::None) => true,
                _ => false,
            }
    }

    fn run_on_stream(&self, feed: &mut Feed<'_>) -> io::Result<()> {
        streamed::run(self, feed)
    }

    /// IR has no tree. Plaice's own is printed as it was understood.
    fn run_on_text(&self, file: &mut File<'_>) {
        match (file.input.language, self.format) {
            (_, Format::None) => {
                let errors = file.check_ir();
                self.finish_file(file, &errors);
            }
            (Language::PlaiceIr, Format::Tree) => match file.parse_ir() {
                Ok(module) => put!(&mut file.report.out, "; ", Plain(file.source.path), "\n", &*module.to_string()),
                Err(error) => self.finish_file(file, &[error]),
            },
            _ if file.input.is_named => {
                file.fail("IR cannot be printed in this format; try --format none, or `plaice ssa`")
            }
            _ => file.report.totals.files = 0,
        }
    }

    fn run<L: Scoping>(&self, file: &mut File<'_>, analyzer: &mut Analyzer<L>, options: L::Options) {
        if self.format == Format::Estree {
            return self.estree(file, analyzer.parser());
        }
        let (parser, source) = (analyzer.parser(), &file.source);
        let tree = parser.parse(source.text, options.clone());
        file.stopwatch.lap(Step::Parse);
        let (out, spill) = (&mut file.report.out, &mut file.spill);
        match self.format {
            Format::Tree => {
                put!(out, Plain(source.path), "\n");
                tree::outline(out, spill, &tree);
            }
            Format::Json => {
                start_json(out, source.path, L::NAME);
                tree::json(out, spill, &tree);
                put!(out, ",\"comments\":");
                render::json_array(out, tree.comments(), |out, comment| put!(out, "{", comment.span, "}"));
            }
            Format::Tokens => {
                put!(out, Plain(source.path), "\n");
                parser.tokenize(source.text, options, |token| {
                    let position = tree.position(token.span.start, ColumnUnit::Characters);
                    let (offset, text) = (token.span.start.into(), &source.text[token.span]);
                    token_line(out, Token { kind: token.kind, offset, position, text });
                    spill.offer(out);
                });
            }
            Format::Estree | Format::None => {}
        }
        self.finish_file(file, tree.errors());
        parser.recycle(tree);
    }

    fn refuse(&self, file: &mut File<'_>, error: Diagnostic) {
        if self.format == Format::Json {
            put!(
                &mut file.report.out,
                "{\"path\":",
                Json(file.source.path),
                ",\"language\":null,\"tree\":null,\"comments\":[]"
            );
        } else if self.format == Format::Estree {
            put!(&mut file.report.out, "null\n");
        }
        self.finish_file(file, &[error]);
    }
}
