//! `plaice locals`

use std::borrow::Cow;
use std::iter;
use std::path::PathBuf;

use plaice::{Analyzer, Binding, Diagnostic, Role, Scoping, Span, ir};

use crate::console::{Console, Status};
use crate::file::File;
use crate::inputs::{Options, Target};
use crate::language::Language;
use crate::pipeline::{self, FileCommand};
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

    /// Prints all locals, or the one at the input's place, which `pick` finds by its offset.
    fn print<'a, R: Iterator<Item = (Span, Role)>>(
        &self,
        file: &mut File<'_>,
        all: impl Iterator<Item = Local<'a, R>>,
        free: impl Iterator<Item = (Cow<'a, str>, Span)>,
        pick: impl FnOnce(u32) -> Option<Local<'a, R>>,
    ) {
        if file.input.place.is_none() {
            return self.list(file, all, free);
        }
        if let Some(local) = file.pick_local(pick) {
            self.list(file, [local].into_iter(), free.take(0));
        }
    }

    fn list<'a, R: Iterator<Item = (Span, Role)>>(
        &self,
        file: &mut File<'_>,
        locals: impl Iterator<Item = Local<'a, R>>,
        free: impl Iterator<Item = (Cow<'a, str>, Span)>,
    ) {
        let (out, spill, source) = (&mut file.report.out, &mut file.spill, &file.source);
        if self.format == Format::Human {
            return locals.for_each(|local| {
                local.human(out, source);
                spill.offer(out);
            });
        }
        put!(out, "{\"path\":", Json(source.path), ",\"bindings\":");
        json_array(out, locals, |out, local| {
            local.json(out);
            spill.offer(out);
        });
        put!(out, ",\"free\":");
        json_array(out, free, |out, (name, span)| {
            put!(out, "{\"name\":", Json(&name), ",", span, "}");
            spill.offer(out);
        });
        put!(out, "}\n");
    }
}

impl FileCommand for Locals {
    const TAKES: &str = "`plaice locals` takes source code and Plaice IR";

    fn takes(language: Language) -> bool {
        matches!(language, Language::Source(_) | Language::PlaiceIr)
    }

    fn run<L: Scoping>(&self, file: &mut File<'_>, analyzer: &mut Analyzer<L>, options: L::Options) {
        let analysis = file.analyze(analyzer, options);
        let free = analysis.free_names().map(|free| (free.name(), free.span()));
        self.print(file, analysis.bindings().map(of_source), free, |offset| analysis.binding_at(offset).map(of_source));
        render::errors(file.report, &file.source, analysis.tree().errors(), Stream::Err);
        analyzer.recycle(analysis);
    }

    fn run_on_text(&self, file: &mut File<'_>) {
        let module = match file.parse_ir() {
            Ok(module) => module,
            Err(error) => return self.refuse(file, error),
        };
        let all = || module.functions().flat_map(|(_, function)| function.bindings());
        let is_at = |binding: &ir::Binding<'_>, offset| {
            binding
                .references
                .iter()
                .map(|mention| mention.span)
                .chain([binding.span])
                .any(|span| span.contains(offset))
        };
        self.print(file, all().map(of_ir), iter::empty(), |offset| {
            all().find(|binding| is_at(binding, offset)).map(of_ir)
        });
    }

    fn refuse(&self, file: &mut File<'_>, error: Diagnostic) {
        self.list(file, iter::empty().map(of_ir), iter::empty());
        render::errors(file.report, &file.source, &[error], Stream::Err);
    }
}

/// A binding of any language.
struct Local<'a, R> {
    name: Cow<'a, str>,
    kind: &'static str,
    span: Span,
    references: R,
}

fn of_source<L: Scoping>(binding: Binding<'_, L>) -> Local<'_, impl Iterator<Item = (Span, Role)>> {
    let references = binding.references().map(|reference| (reference.span(), reference.role()));
    Local { name: binding.name(), kind: binding.kind().into(), span: binding.span(), references }
}

fn of_ir(binding: ir::Binding<'_>) -> Local<'_, impl Iterator<Item = (Span, Role)>> {
    let references = binding
        .references
        .into_iter()
        .map(|mention| (mention.span, if mention.is_write { Role::Write } else { Role::Read }));
    Local { name: binding.name.into(), kind: binding.kind, span: binding.span, references }
}

impl<R: Iterator<Item = (Span, Role)>> Local<'_, R> {
    fn human(self, out: &mut Vec<u8>, source: &Source<'_>) {
        put!(
            out,
            Plain(source.path),
            ":",
            source.position(self.span.start),
            ": ",
            self.kind,
            " `",
            Plain(&self.name),
            "`\n"
        );
        self.references.for_each(|(span, role)| put!(out, "  ", source.position(span.start), " ", role.name(), "\n"));
    }

    fn json(self, out: &mut Vec<u8>) {
        put!(out, "{\"name\":", Json(&self.name), ",\"kind\":\"", self.kind, "\",", self.span, ",\"references\":");
        json_array(out, self.references, |out, (span, role)| put!(out, "{", span, ",\"role\":\"", role.name(), "\"}"));
        put!(out, "}");
    }
}
