//! The interpreter. Whatever has no meaning is a trap, and calls take no room on the host's stack.

mod arithmetic;
mod heap;
mod library;
mod thread;

use std::borrow::Cow;
use std::{fmt, io};

use plaice_syntax::Diagnostic;

use self::thread::Thread;
use crate::strings::shown;
use crate::{Annotation, Function, Module, Scalar};

/// Runs the functions of a module.
pub struct Machine<'m, 't> {
    module: &'m Module<'t>,
    /// A call traps after so many steps. An instruction is one, and so are each 64 bytes of a frame or of a library call.
    pub step_limit: u64,
    /// Is told of each `debug` that runs: its annotation, and the value unless that is unavailable.
    pub on_debug: Option<&'m mut Debugger<'m>>,
}

type Debugger<'m> = dyn FnMut(&Function<'_>, &Annotation<'_>, Option<Scalar>) + 'm;

/// How a call ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// With the function's result, if it has one.
    Returned(Option<Scalar>),
    /// With a call of `@exit`.
    Exited(i32),
}

/// Why a call does not end.
#[derive(Debug)]
pub enum RunError {
    /// There is no such function, or it takes other arguments.
    Usage(String),
    /// The program did what has no meaning, or passed a limit.
    Trap(Diagnostic),
    /// Its output could not be written.
    Output(io::Error),
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(message) => message.fmt(f),
            Self::Trap(trap) => trap.fmt(f),
            Self::Output(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for RunError {}

/// The message of a trap.
type Fault = Cow<'static, str>;

/// What ends the steps of a thread.
enum Stop {
    Return(Option<Scalar>),
    Exit(i32),
    Fault(Fault),
    Output(io::Error),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl<'m, 't> Machine<'m, 't> {
    /// The default of [`Machine::step_limit`].
    pub const STEP_LIMIT: u64 = 100_000_000;

    /// One with the default limit and no debugger.
    pub fn new(module: &'m Module<'t>) -> Self {
        Self { module, step_limit: Self::STEP_LIMIT, on_debug: None }
    }

    /// Reads the literals of a function's arguments.
    pub fn parse_arguments(&self, function: &str, literals: &[impl AsRef<str>]) -> Result<Vec<Scalar>, RunError> {
        let types = &self.function(function, literals.len())?.signature.parameters;
        types
            .iter()
            .zip(literals)
            .map(|(&ty, literal)| Scalar::parse(ty, literal.as_ref()).map_err(RunError::Usage))
            .collect()
    }

    /// Calls a function, with all globals as they start. What it prints goes to `out`.
    pub fn call(&mut self, function: &str, arguments: &[Scalar], out: &mut dyn io::Write) -> Result<Outcome, RunError> {
        let callee = self.function(function, arguments.len())?;
        if !arguments.iter().map(|argument| argument.ty()).eq(callee.signature.parameters.iter().copied()) {
            return Err(RunError::Usage(format!("{} takes arguments of other types", shown('@', function))));
        }
        let mut thread = Thread::new(self.module, self.step_limit, out);
        let Err(stop) = thread.run(callee, arguments, &mut self.on_debug);
        match stop {
            Stop::Return(result) => Ok(Outcome::Returned(result)),
            Stop::Exit(status) => Ok(Outcome::Exited(status)),
            Stop::Fault(fault) => Err(RunError::Trap(thread.trap(fault))),
            Stop::Output(error) => Err(RunError::Output(error)),
        }
    }

    fn function(&self, name: &str, arguments: usize) -> Result<&'m Function<'t>, RunError> {
        let found = self.module.functions().find(|&(other, _)| other == name);
        let (_, function) =
            found.ok_or_else(|| RunError::Usage(format!("there is no function {}", shown('@', name))))?;
        match function.signature.parameters.len() {
            count if count == arguments => Ok(function),
            count => Err(RunError::Usage(format!(
                "{} takes {count} argument{}, and is given {arguments}",
                shown('@', name),
                if count == 1 { "" } else { "s" }
            ))),
        }
    }
}
