//! The `plaice` command.
#![forbid(unsafe_code)]

mod commands;
mod console;
mod feed;
mod file;
mod inputs;
mod language;
mod output;
mod pipeline;
mod render;
mod timings;
mod turns;
mod walk;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

#[global_allocator]
static ALLOCATOR: plaice_syntax::memory::HugePages = plaice_syntax::memory::HugePages;

/// A fast and exact compiler front end: it parses source files and resolves their locals, with no build.
///
/// Exit status: 0 if there is no error, 1 if an input has one, 2 for wrong usage or a path that cannot be read.
#[derive(Parser)]
#[command(name = "plaice", version, max_term_width = 100, defer = true)]
enum Command {
    /// Report syntax errors and faults of locals
    Check(commands::Check),
    /// Print syntax trees or tokens
    Parse(commands::Parse),
    /// List each local with its references
    Locals(commands::Locals),
    /// Rename one local, and print the change or make it
    Rename(commands::Rename),
    /// Read Clojure, EDN or JSON as values, and print one a line as EDN or JSON
    Read(commands::Read),
    /// Promote the locals of Plaice IR or LLVM IR to SSA form
    Ssa(commands::Ssa),
    /// Interpret a program in Plaice IR, and print its result
    Run(commands::Run),
    /// Build JavaScript sources into one specialised file
    Build(commands::Build),
    /// Print completions for a shell
    Completions(commands::Completions),
    /// Print the man page
    Man,
}

fn main() -> ExitCode {
    let status = match Command::parse() {
        Command::Check(check) => check.run(),
        Command::Parse(parse) => parse.run(),
        Command::Locals(locals) => locals.run(),
        Command::Rename(rename) => rename.run(),
        Command::Read(read) => read.run(),
        Command::Ssa(ssa) => ssa.run(),
        Command::Build(build) => build.run(),
        Command::Completions(completions) => completions.run(Command::command()),
        Command::Man => commands::man(Command::command()),
        Command::Run(run) => return run.run().into(),
    };
    ExitCode::from(status as u8)
}
