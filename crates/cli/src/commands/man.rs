//! `plaice man`

use std::io;

use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::console::{Console, Status};

/// One page, with a section for each subcommand.
pub fn man(mut plaice: clap::Command) -> Status {
    plaice = plaice.disable_help_subcommand(true);
    plaice.build();
    Console::only_print(&page(&plaice).expect("a vector takes any text"))
}

fn page(plaice: &clap::Command) -> io::Result<Vec<u8>> {
    let (top, mut page) = (Man::new(plaice.clone()), Vec::new());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    top.render_description_section(&mut page)?;
    for command in plaice.get_subcommands() {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        Roff::new().control("SH", [&*command.get_name().to_uppercase()]).text([roman(about)]).to_writer(&mut page)?;
        let (own, mut sections) = (Man::new(command.clone()), Vec::new());
        own.render_synopsis_section(&mut sections)?;
        own.render_options_section(&mut sections)?;
        page.extend(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").as_bytes());
    }
    Ok(page)
}
