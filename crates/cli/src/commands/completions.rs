//! `plaice completions`

use crate::console::{Console, Status};

#[derive(clap::Args)]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(&self, mut plaice: clap::Command) -> Status {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut plaice, "plaice", &mut script);
        Console::only_print(&script)
    }
}
