//! rust-analyzer's parser, syn, tree-sitter, and the conventional resolver on syn's tree.

use std::hint::black_box;

use anyhow::Result;
use bench_corpus::{Source, load};
use bench_peers::baseline::{self, Macros};
use bench_worker::{Facts, Task, each, making, serve, serve_with, timed};
use plaice::rust::{Edition, Rust};
use ra_ap_syntax::{Parse, SourceFile};
use syn::visit::{self, Visit};

pub fn run(peer: &str, task: &Task) -> Result<()> {
    let sources = &load::<Rust>(&task.folder)?;
    let syn = |source: &Source| syn::parse_file(&source.text);
    match (peer, &*task.job) {
        ("ra_ap_syntax", "parse") => serve_with(making(sources, rust_analyzer), || {
            Facts::of_parser(sources, rust_analyzer, |parse| parse.errors().is_empty())
        }),
        ("syn", "parse") => serve_with(making(sources, syn), || Facts::of_parser(sources, syn, Result::is_ok)),
        ("syn", "walk" | "find-calls") => {
            serve(each(&sources.iter().flat_map(syn).collect::<Vec<_>>(), |file| Calls.visit_file(file)))
        }
        ("tree-sitter", "parse") => serve_with(making(sources, tree_sitter()), || {
            Facts::of_parser(sources, tree_sitter(), |tree| !tree.root_node().has_error())
        }),
        // As in Plaice, a tree is resolved while it is still in the cache.
        ("baseline", "resolve") => serve(|| {
            let resolve = |source: &Source| {
                let file = syn(source).ok()?;
                let macros = Macros::parse(&file, source.options);
                Some(timed(|| baseline::resolve(&file, &macros)).0)
            };
            sources.iter().filter_map(resolve).sum()
        }),
        _ => Ok(()),
    }
}

fn rust_analyzer(source: &Source) -> Parse<SourceFile> {
    let edition = match source.options {
        Edition::E2015 => ra_ap_syntax::Edition::Edition2015,
        Edition::E2018 => ra_ap_syntax::Edition::Edition2018,
        Edition::E2021 => ra_ap_syntax::Edition::Edition2021,
        _ => ra_ap_syntax::Edition::Edition2024,
    };
    SourceFile::parse(&source.text, edition)
}

/// Its parser is kept from file to file.
fn tree_sitter() -> impl FnMut(&Source) -> tree_sitter::Tree {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_rust::LANGUAGE.into()).expect("the versions fit");
    move |source| parser.parse(&source.text, None).expect("it has a language")
}

struct Calls;

impl Visit<'_> for Calls {
    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        black_box(&call.func);
        visit::visit_expr_call(self, call);
    }
}
