//! `plaice read`

use std::io::IsTerminal;
use std::path::PathBuf;

use plaice::clojure::{Conditionals, Error, Locations, Namespace, Printer, ReadOptions, Reader, Value, json};
use plaice::{Dialect, Lang};

use crate::console::{Console, Status};
use crate::file::File;
use crate::inputs::{Options, Target};
use crate::language::Language;
use crate::pipeline::{self, FileCommand};
use crate::render::{self, Stream, put};
use crate::timings::Step;

#[derive(clap::Args)]
pub struct Read {
    /// Files and folders, or - for standard input. JSON is read from a .json file that is named, or with --lang json
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// How to print each value
    #[arg(long, value_enum, default_value = "edn")]
    to: Format,

    /// The features of reader conditionals [default: the extension's, and clj for .cljc]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    features: Option<Vec<String>>,

    /// Keep reader conditionals, with all their branches
    #[arg(long, conflicts_with = "features")]
    keep_conditionals: bool,

    /// Read all forms in this namespace [default: user, and then what the file's ns forms say]
    #[arg(long, value_name = "NAME")]
    namespace: Option<String>,

    /// In EDN, print metadata too
    #[arg(long)]
    metadata: bool,

    /// In EDN, print metadata with the rows and columns of symbols and collections
    #[arg(long)]
    locations: bool,

    /// Make keywords of the keys of JSON objects
    #[arg(long)]
    keywords: bool,

    #[command(flatten)]
    options: Options,

    #[arg(skip = std::io::stdout().is_terminal())]
    is_to_terminal: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// As Clojure prints it
    Edn,
    /// As JSON, unless that would merge two keys or change a number
    Json,
}

impl Read {
    pub fn run(&self) -> Status {
        if self.to == Format::Json && (self.metadata || self.locations) {
            return Console::refuse("--metadata and --locations need --to edn");
        }
        let mut console = Console::new("");
        pipeline::run(self, self.paths.iter().map(Target::from).collect(), &self.options, &mut console);
        console.finish()
    }

    fn read_options(&self, mut options: ReadOptions<'static>) -> ReadOptions<'static> {
        // An alias may be made by code that is not run, or in another file.
        options.keeps_unknown_aliases = true;
        options.locations = self.locations.then(Locations::default);
        if let Some(name) = &self.namespace {
            (options.namespace, options.follows_namespace) = (Namespace::new(name), false);
        }
        if let Some(features) = &self.features {
            options.conditionals =
                Conditionals::Allow(features.iter().map(|name| name.trim_start_matches(':').into()).collect());
        } else if self.keep_conditionals {
            options.conditionals = Conditionals::Preserve;
        }
        options
    }

    fn print<'t>(&self, file: &mut File<'_>, values: impl Iterator<Item = Result<Value<'t>, Error>>) {
        let printer = Printer { metadata: self.metadata || self.locations, escapes_controls: self.is_to_terminal };
        let (mut line, mut errors) = (String::new(), Vec::new());
        for value in values {
            file.stopwatch.lap(Step::Parse);
            let out = &mut file.report.out;
            let printed = value.and_then(|value| match self.to {
                Format::Json => json::write(&value, out),
                Format::Edn => {
                    line.clear();
                    printer.write(&value, &mut line);
                    out.extend_from_slice(line.as_bytes());
                    Ok(())
                }
            });
            match printed {
                Ok(()) => put!(out, "\n"),
                Err(error) => errors.push(error.into()),
            }
            file.stopwatch.lap(Step::Output);
        }
        render::errors(file, &errors, Stream::Err);
    }
}

impl FileCommand for Read {
    const TAKES: &str = "only Clojure, EDN and JSON can be read as values";

    fn takes(language: Language) -> bool {
        matches!(language, Language::Source(Lang::Clojure | Lang::Edn) | Language::Json)
    }

    fn run_on_text(&self, file: &mut File<'_>) {
        let text = file.source.text;
        match &file.dialect {
            Some(Dialect::Clojure(options)) => {
                self.print(file, Reader::new(text, &self.read_options(ReadOptions::new(options.syntax))));
            }
            _ => self.print(file, json::Reader::new(text).with_keywords(self.keywords)),
        }
    }
}
