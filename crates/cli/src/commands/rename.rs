//! `plaice rename`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use plaice::{Analyzer, Edits, Maybes, Renamer, Scoping, Span};

use crate::console::{Console, Status};
use crate::file::File;
use crate::inputs::{Options, Target};
use crate::language::Language;
use crate::output;
use crate::pipeline::{self, FileCommand};
use crate::render::{self, Plain, Stream, put};
use crate::timings::Step;

#[derive(clap::Args)]
pub struct Rename {
    /// A place where the local is declared or used
    #[arg(value_name = "FILE:LINE:COLUMN")]
    place: PathBuf,

    /// Its new name
    #[arg(allow_hyphen_values = true)]
    name: String,

    /// Change the file, and print no diff
    #[arg(long)]
    write: bool,

    /// What to do with the name where it stands in a macro whose meaning is not known [default: list those and refuse]
    #[arg(long, value_enum, value_name = "ACTION")]
    maybe: Option<Maybe>,

    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Maybe {
    /// It means the local there
    Rename,
    /// It means something else there
    Keep,
}

impl Rename {
    pub fn run(&self) -> Status {
        let target = Target::with_place(&self.place);
        if target.place.is_none() {
            return Console::refuse("name the local by a place: FILE:LINE:COLUMN");
        }
        if self.write && target.path.as_os_str() == "-" {
            return Console::refuse("--write needs a file");
        }
        let mut console = Console::new("");
        pipeline::run(self, vec![target], &self.options, &mut console);
        console.finish()
    }

    fn list_maybes(&self, file: &mut File<'_>, maybes: &[Span]) {
        let outcome = match self.maybe {
            Some(Maybe::Rename) => "renamed",
            Some(Maybe::Keep) => "kept",
            None => "pass `--maybe rename` or `--maybe keep` to decide",
        };
        for span in maybes {
            let (path, position) = (Plain(file.source.path), file.source.position(span.start));
            put!(&mut file.report.err, path, ":", position, ": maybe a reference; ", outcome, "\n");
        }
    }

    fn deliver(&self, file: &mut File<'_>, edits: &Edits) {
        if !self.write {
            return print_diff(file, edits);
        }
        if !edits.is_empty()
            && let Err(error) = output::write(&file.input.path, edits.apply(file.source.text).as_bytes())
        {
            file.report.fail(&format!("cannot write {}: {error}", file.source.path));
        }
    }
}

/// `patch` can apply it, unless it goes to a terminal and has characters that one would act on.
fn print_diff(file: &mut File<'_>, edits: &Edits) {
    let diff = render::diff::unified(file.source.path, file.source.text, edits);
    if !io::stdout().is_terminal() {
        return put!(&mut file.report.out, &*diff);
    }
    diff.lines().for_each(|line| put!(&mut file.report.out, Plain(&line.replace('\t', "    ")), "\n"));
}

impl FileCommand for Rename {
    const TAKES: &str = "`plaice rename` takes Rust, JavaScript, TypeScript and Clojure";

    fn takes(language: Language) -> bool {
        matches!(language, Language::Source(_))
    }

    fn run<L: Scoping>(&self, file: &mut File<'_>, analyzer: &mut Analyzer<L>, options: L::Options) {
        let analysis = file.analyze(analyzer, options.clone());
        if !analysis.tree().errors().is_empty() {
            return render::errors(file.report, &file.source, analysis.tree().errors(), Stream::Err);
        }
        let Some(binding) = file.pick_local(|offset| analysis.binding_at(offset)) else { return };
        let maybes = match self.maybe {
            Some(Maybe::Rename) => Maybes::Rename,
            Some(Maybe::Keep) => Maybes::Keep,
            None => Maybes::Refuse,
        };
        let mut renamer = Renamer::new(&analysis, options);
        let listed = renamer.maybes(binding);
        let edits = renamer.add(binding, &self.name, maybes).and_then(|()| renamer.finish());
        file.stopwatch.lap(Step::Edit);
        match &edits {
            Ok(edits) => self.deliver(file, edits),
            Err(error) => render::errors(file.report, &file.source, std::slice::from_ref(error), Stream::Err),
        }
        if edits.is_ok() || self.maybe.is_none() {
            self.list_maybes(file, &listed);
        }
    }
}
