//! `plaice run`

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::OnceLock;

use plaice::ir::{Annotation, Function, Machine, Module, Outcome, RunError, Scalar};

use crate::file::File;
use crate::inputs::Options;
use crate::language::Language;
use crate::pipeline::{self, FileCommand};
use crate::render::{self, Plain, Stream, put};
use crate::timings::Step;

#[derive(clap::Args)]
pub struct Run {
    /// A file of Plaice IR, or - for standard input
    file: PathBuf,

    /// A literal for each parameter of the function
    #[arg(value_name = "ARG", allow_negative_numbers = true)]
    arguments: Vec<String>,

    /// The function to call, without its @
    #[arg(long, value_name = "NAME", default_value = "main")]
    entry: String,

    /// Stop with an error after so many steps, of which an instruction is one
    #[arg(long, value_name = "N", default_value_t = Machine::STEP_LIMIT)]
    max_steps: u64,

    /// Print each debug value on standard error as it is set
    #[arg(long)]
    trace: bool,

    #[command(flatten)]
    options: Options,

    /// What the program gave to `@exit`.
    #[arg(skip)]
    status: OnceLock<u8>,
}

impl Run {
    pub fn run(&self) -> u8 {
        let status = pipeline::run_one(self, &self.file, &self.options);
        self.status.get().copied().unwrap_or(status as u8)
    }

    fn call(&self, module: &Module<'_>) -> Result<(), RunError> {
        let mut trace = trace;
        let mut machine = Machine::new(module);
        machine.step_limit = self.max_steps;
        if self.trace {
            machine.on_debug = Some(&mut trace);
        }
        let arguments = machine.parse_arguments(&self.entry, &self.arguments)?;
        let mut out =
            BufWriter::with_capacity(if io::stdout().is_terminal() { 0 } else { 64 << 10 }, io::stdout().lock());
        match machine.call(&self.entry, &arguments, &mut out)? {
            Outcome::Returned(result) => {
                result.into_iter().try_for_each(|result| writeln!(out, "{result}")).map_err(RunError::Output)?
            }
            Outcome::Exited(status) => _ = self.status.set(status as u8),
        }
        out.flush().map_err(RunError::Output)
    }
}

/// `total = 3 in !loop`
fn trace(function: &Function<'_>, annotation: &Annotation<'_>, value: Option<Scalar>) {
    let (mut line, value) = (Vec::new(), value.map_or("unavailable".into(), |value| value.to_string()));
    put!(&mut line, Plain(annotation.variable.as_deref().unwrap_or_default()), " = ", &*value);
    if let Some(scope) = annotation.place.scope {
        put!(&mut line, " in !", Plain(&function.scope(scope).name));
    }
    put!(&mut line, "\n");
    _ = io::stderr().write_all(&line);
}

impl FileCommand for Run {
    const TAKES: &str = "`plaice run` takes Plaice IR";

    fn takes(language: Language) -> bool {
        language == Language::PlaiceIr
    }

    fn run_on_text(&self, file: &mut File<'_>) {
        let result = file.parse_ir().map_err(RunError::Trap).and_then(|module| self.call(&module));
        file.stopwatch.lap(Step::Run);
        match result {
            Ok(()) => {}
            Err(RunError::Trap(error)) => render::errors(file.report, &file.source, &[error], Stream::Err),
            Err(RunError::Usage(message)) => file.fail(&message),
            Err(RunError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
            Err(RunError::Output(error)) => file.report.fail(&format!("cannot write the output: {error}")),
        }
    }
}
