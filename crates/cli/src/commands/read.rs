//! `plaice read`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use plaice::clojure::{Conditionals, Error, Locations, Namespace, Printer, ReadOptions, Value, Values, json};
use plaice::stream::{Excerpt, Streamed};
use plaice::{Diagnostic, Dialect, Lang};

use crate::console::{Console, Status};
use crate::feed::{Consumer, Feed};
use crate::inputs::{Input, Options, Target};
use crate::language::Language;
use crate::pipeline::{self, FileCommand};
use crate::render::{Plain, put};

#[derive(clap::Args)]
pub struct Read {
    /// Files and folders, or - for standard input, which is EDN by default. JSON is read from a .json file that is named, or with --lang json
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
}

impl FileCommand for Read {
    const TAKES: &str = "only Clojure, EDN and JSON can be read as values";
    const PIPED: Option<Language> = Some(Language::Source(Lang::Edn));

    fn takes(language: Language) -> bool {
        matches!(language, Language::Source(Lang::Clojure | Lang::Edn) | Language::Json)
    }

    fn streams(&self, _: &Input) -> bool {
        true
    }

    fn run_on_stream(&self, feed: &mut Feed<'_>) -> io::Result<()> {
        let edn = Printer { metadata: self.metadata || self.locations, escapes_controls: self.is_to_terminal };
        let mut lines = Lines { format: self.to, edn, line: String::new() };
        let keys = if self.keywords { json::Keys::Keywords } else { json::Keys::Strings };
        match &feed.dialect {
            Some(Dialect::Clojure(options)) => feed.run::<Values>(self.read_options(options.syntax.into()), &mut lines),
            _ => feed.run::<json::Values>(keys, &mut lines),
        }
    }
}

/// Prints one value a line.
struct Lines {
    format: Format,
    edn: Printer,
    line: String,
}

impl Lines {
    fn print(&mut self, value: &Value<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
        if self.format == Format::Json {
            return json::write(value, out).map(|()| put!(out, "\n"));
        }
        self.line.clear();
        self.edn.write(value, &mut self.line);
        // A symbol or a regular expression can hold control characters too, and has no escapes for them.
        if self.edn.escapes_controls {
            put!(out, Plain(&self.line), "\n");
        } else {
            put!(out, &*self.line, "\n");
        }
        Ok(())
    }
}

impl<S: for<'s> Streamed<Item<'s> = Result<Value<'s>, Error>>> Consumer<S> for Lines {
    fn item(&mut self, value: S::Item<'_>, _: Excerpt<'_>, errors: &mut Vec<Diagnostic>, out: &mut Vec<u8>) {
        if let Err(error) = value.and_then(|value| self.print(&value, out)) {
            errors.push(error.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_value_can_steer_a_terminal() {
        let value =
            plaice::clojure::read("[\"\x1b\" a\x1b :b\x1b #\"\x1b\"]", &ReadOptions::default()).unwrap().unwrap();
        let (edn, mut out) = (Printer { metadata: false, escapes_controls: true }, Vec::new());
        Lines { format: Format::Edn, edn, line: String::new() }.print(&value, &mut out).unwrap();
        assert_eq!(str::from_utf8(&out).unwrap().trim_end(), r#"["\u001B" a\u{1b} :b\u{1b} #"\u{1b}"]"#);
    }
}
