//! The other parsers, each called as its documentation shows.

use anyhow::Result;
use bench_common::corpus::Source;
use plaice::rust::Edition;
use ra_ap_syntax::{Parse, SourceFile};

/// The parsers that are kept from file to file.
pub struct Peers {
    tree_sitter: tree_sitter::Parser,
}

impl Peers {
    pub fn new() -> Result<Self> {
        let mut tree_sitter = tree_sitter::Parser::new();
        tree_sitter.set_language(&tree_sitter_rust::LANGUAGE.into())?;
        Ok(Self { tree_sitter })
    }

    pub fn tree_sitter(&mut self, source: &Source) -> Option<tree_sitter::Tree> {
        self.tree_sitter.parse(&source.text, None)
    }
}

pub fn rust_analyzer(source: &Source) -> Parse<SourceFile> {
    let edition = match source.options {
        Edition::E2015 => ra_ap_syntax::Edition::Edition2015,
        Edition::E2018 => ra_ap_syntax::Edition::Edition2018,
        Edition::E2021 => ra_ap_syntax::Edition::Edition2021,
        _ => ra_ap_syntax::Edition::Edition2024,
    };
    SourceFile::parse(&source.text, edition)
}
