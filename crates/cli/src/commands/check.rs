//! `plaice check`

use std::path::PathBuf;

use plaice::{Analyzer, Diagnostic, Scoping};

use crate::console::{Console, Status, Totals};
use crate::file::File;
use crate::inputs::{Options, Target};
use crate::language::Language;
use crate::pipeline::{self, FileCommand};
use crate::render::{self, Stream, put, sarif};
use crate::timings::Step;

#[derive(clap::Args)]
pub struct Check {
    /// Files and folders, or - for standard input
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,

    /// How to print diagnostics
    #[arg(long, value_enum, default_value = "human")]
    format: Format,

    /// Exit with status 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,

    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// With source snippets
    Human,
    /// path:line:column: severity[code]: message
    #[allow(rustdoc::broken_intra_doc_links)]
    Short,
    /// One JSON object a line
    Json,
    /// One SARIF 2.1.0 log
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

impl Check {
    pub fn run(&self) -> Status {
        let is_sarif = self.format == Format::Sarif;
        let mut console = Console::new(if is_sarif { sarif::SEPARATOR } else { "" });
        if is_sarif {
            console.write(&sarif::header());
        }
        pipeline::run(self, self.paths.iter().map(Target::from).collect(), &self.options, &mut console);
        if is_sarif {
            console.write(sarif::FOOTER.as_bytes());
        }

        let Totals { files, errors, warnings, .. } = console.totals;
        if files > 0 {
            let count = |number, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
            console.note(&format!(
                "Checked {}: {}, {}",
                count(files, "file"),
                count(errors, "error"),
                count(warnings, "warning")
            ));
        }
        console.finish().max(if self.deny_warnings && warnings > 0 { Status::InputHasErrors } else { Status::Clean })
    }

    fn print(&self, file: &mut File<'_>, diagnostics: &[Diagnostic]) {
        file.report.count(diagnostics);
        let (out, source) = (&mut file.report.out, &file.source);
        for (index, diagnostic) in diagnostics.iter().enumerate() {
            if index > 0 && self.format == Format::Sarif {
                put!(out, sarif::SEPARATOR);
            }
            match self.format {
                Format::Human => render::human(out, source, diagnostic, Stream::Out),
                Format::Short => render::short(out, source, diagnostic),
                Format::Json => render::json_line(out, source, diagnostic),
                Format::Sarif => sarif::result(out, source, diagnostic),
                Format::Github => render::github(out, source, diagnostic),
            }
            file.spill.offer(out);
        }
    }
}

impl FileCommand for Check {
    const TAKES: &str = "only `plaice read` takes JSON";

    fn takes(language: Language) -> bool {
        language != Language::Json
    }

    fn run<L: Scoping>(&self, file: &mut File<'_>, analyzer: &mut Analyzer<L>, options: L::Options) {
        let analysis = file.analyze(analyzer, options);
        let mut diagnostics = analysis.diagnostics();
        analyzer.recycle(analysis);
        if let (Language::Source(lang), false) = (file.input.language, file.input.is_standard_input()) {
            file.projects.drop_allowed(lang, &file.input.path, &mut diagnostics);
        }
        file.stopwatch.lap(Step::Lint);
        self.print(file, &diagnostics);
    }

    fn run_on_text(&self, file: &mut File<'_>) {
        let errors = file.check_ir();
        self.print(file, &errors);
    }

    fn refuse(&self, file: &mut File<'_>, error: Diagnostic) {
        self.print(file, &[error]);
    }
}
