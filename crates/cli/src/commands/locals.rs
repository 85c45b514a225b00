//! `plaice locals`

use std::path::PathBuf;

use plaice::{Analysis, Analyzer, Binding, ColumnUnit, Diagnostic, Position, Scoping};

use crate::console::{Console, Status};
use crate::inputs::{Options, Target};
use crate::pipeline::{self, File, FileCommand};
use crate::render::{self, Json, Plain, Source, Stream, json_array, put};

#[derive(clap::Args)]
pub struct Locals {
    /// Files and folders, - for standard input, or FILE:LINE:COLUMN for the one local that is named there
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// How to print them
    #[arg(long, value_enum, default_value = "human")]
    format: Format,

    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A line for each local and each reference
    Human,
    /// One JSON object a file
    Json,
}

impl Locals {
    pub fn run(&self) -> Status {
        let mut console = Console::new("");
        pipeline::run(self, self.paths.iter().map(Target::with_place).collect(), &self.options, &mut console);
        console.finish()
    }

    fn print<L: Scoping>(&self, file: &mut File<'_>, analysis: &Analysis<'_, L>, picked: Option<Binding<'_, L>>) {
        let (out, source) = (&mut file.report.out, &file.source);
        let bindings = analysis.bindings().filter(|&binding| picked.is_none_or(|picked| picked == binding));
        if self.format == Format::Human {
            return bindings.for_each(|binding| human(out, source, binding));
        }
        put!(out, "{\"path\":", Json(source.path), ",\"bindings\":");
        json_array(out, bindings, json);
        put!(out, ",\"free\":");
        json_array(out, analysis.free_names().filter(|_| picked.is_none()), |out, free| {
            put!(out, "{\"name\":", Json(&free.name()), ",", free.span(), "}");
        });
        put!(out, "}\n");
    }
}

impl FileCommand for Locals {
    fn run<L: Scoping>(&self, file: &mut File<'_>, analyzer: &mut Analyzer<L>, options: L::Options) {
        let analysis = file.analyze(analyzer, options);
        match file.input.place.map(|place| (place, pick(&analysis, place))) {
            None => self.print(file, &analysis, None),
            Some((_, Ok(binding))) => self.print(file, &analysis, Some(binding)),
            Some((Position { line, column }, Err(fault))) => {
                file.report.fail(&format!("{}:{line}:{column}: {fault}", file.source.path));
            }
        }
        render::errors(file, analysis.tree().errors(), Stream::Err);
        analyzer.recycle(analysis);
    }

    fn refuse(&self, file: &mut File<'_>, error: Diagnostic) {
        if self.format == Format::Json {
            put!(&mut file.report.out, "{\"path\":", Json(file.source.path), ",\"bindings\":[],\"free\":[]}\n");
        }
        render::errors(file, &[error], Stream::Err);
    }
}

fn pick<'a, L: Scoping>(analysis: &'a Analysis<'_, L>, place: Position) -> Result<Binding<'a, L>, &'static str> {
    let offset = analysis.tree().offset(place, ColumnUnit::Characters).ok_or("the file has no such place")?;
    analysis.binding_at(offset).ok_or("no local is named there")
}

fn human<L: Scoping>(out: &mut Vec<u8>, source: &Source<'_>, binding: Binding<'_, L>) {
    let (path, kind): (_, &str) = (Plain(source.path), binding.kind().into());
    put!(out, path, ":", source.position(binding.span().start), ": ", kind, " `", Plain(&binding.name()), "`\n");
    for reference in binding.references() {
        put!(out, "  ", source.position(reference.span().start), " ", reference.role().name(), "\n");
    }
}

fn json<L: Scoping>(out: &mut Vec<u8>, binding: Binding<'_, L>) {
    let kind: &str = binding.kind().into();
    put!(out, "{\"name\":", Json(&binding.name()), ",\"kind\":\"", kind, "\",", binding.span(), ",\"references\":");
    json_array(out, binding.references(), |out, reference| {
        put!(out, "{", reference.span(), ",\"role\":\"", reference.role().name(), "\"}");
    });
    put!(out, "}");
}
