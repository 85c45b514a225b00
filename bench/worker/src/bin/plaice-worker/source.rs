//! Trees and locals.

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use bench_corpus::{Source, load};
use bench_worker::{Facts, Task, each, local_to_rename, rename, serve, serve_with, timed};
use plaice::js::{self, JavaScript, estree};
use plaice::rust::{self, Rust};
use plaice::{Analyzer, Node, Parser, Scoping, Stage, Step, Tree, build};

use crate::{StageTimer, streams};

pub fn rust(task: &Task) -> Result<()> {
    let sources = load::<Rust>(&task.folder)?;
    let calls = |tree: &Tree<'_, Rust>| tree.all::<rust::ast::Call>().for_each(|call| _ = black_box(call.callee()));
    let is_call = |node: Node<'_, Rust>| matches!(node.view(), rust::ast::Ast::Call(_));
    any_language(&task.job, &sources, calls, is_call)
}

pub fn javascript(task: &Task) -> Result<()> {
    let (sources, mut parser) = (load::<JavaScript>(&task.folder)?, js::Parser::new());
    let calls =
        |tree: &js::Tree<'_>| tree.all::<js::ast::CallExpression>().for_each(|call| _ = black_box(call.callee()));
    let is_call = |node: js::Node<'_>| matches!(node.view(), js::ast::Ast::CallExpression(_));
    match &*task.job {
        "estree" => serve(each(&sources, |source| {
            let (tree, mut json) = (parser.parse(&source.text, source.options), Vec::new());
            estree::write(&tree, estree::Options::default(), &mut json);
            parser.recycle(tree);
            json
        })),
        "build" => serve(each(&sources, |Source { text, options, .. }| {
            build::build(&[build::Source { text, options: *options }], &build::Options::default())
        })),
        job => any_language(job, &sources, calls, is_call),
    }
}

pub fn any_language<L: Scoping>(
    job: &str,
    sources: &[Source<L::Options>],
    calls: impl Fn(&Tree<'_, L>),
    is_call: impl Fn(Node<'_, L>) -> bool,
) -> Result<()> {
    let (mut parser, mut analyzer) = (Parser::<L>::new(), Analyzer::<L>::new());
    let trees = || sources.iter().map(parse_anew::<L>).collect::<Vec<_>>();
    match job {
        "scan" => serve(each(sources, |source| parser.tokenize(&source.text, source.options.clone(), |_| {}))),
        "parse" => serve_with(
            each(sources, |source| {
                let tree = black_box(parser.parse(&source.text, source.options.clone()));
                parser.recycle(tree);
            }),
            || Facts::of_parser(sources, parse_anew::<L>, |tree| tree.errors().is_empty()),
        ),
        "parse-anew" => serve(each(sources, parse_anew::<L>)),
        "scopes" | "resolve" => serve(|| {
            let mut timer = StageTimer::start(if job == "scopes" { Stage::Scopes } else { Stage::Resolve });
            for Source { text, options, .. } in sources {
                let analysis = analyzer.analyze_in_stages(text, options.clone(), |stage| timer.finished(stage));
                analyzer.recycle(analysis);
            }
            timer.total
        }),
        "lint" => serve(|| {
            sources.iter().map(|source| analyzed(&mut analyzer, source, |it| timed(|| it.diagnostics()).0)).sum()
        }),
        "analyze" => serve_with(each(sources, |source| analyzed(&mut analyzer, source, |_| ())), || {
            Facts::of_parser(sources, analyze_anew::<L>, |analysis| analysis.tree().errors().is_empty())
        }),
        "diagnose" => serve(each(sources, |source| analyzed(&mut analyzer, source, |it| it.diagnostics()))),
        "diagnose-2-threads" => serve(|| timed(|| diagnose_on_two_threads::<L>(sources)).0),
        "find-calls" => serve(each(&trees(), calls)),
        "walk" => serve(each(&trees(), |tree| {
            tree.root().walk().filter(|&step| matches!(step, Step::Enter(node) if is_call(node))).count()
        })),
        "rename" => {
            let analyses: Vec<_> = sources.iter().map(|source| (analyze_anew::<L>(source), &source.options)).collect();
            let locals =
                analyses.iter().filter_map(|(it, options)| Some((it, local_to_rename(it, options)?, *options)));
            serve(each(&locals.collect::<Vec<_>>(), |&(analysis, local, options)| {
                rename(analysis, local, options.clone()).map(|edits| edits.apply(analysis.tree().text()))
            }))
        }
        _ => streams::trees::<L>(job, sources),
    }
}

fn parse_anew<L: Scoping>(source: &Source<L::Options>) -> Tree<'_, L> {
    Parser::new().parse(&source.text, source.options.clone())
}

fn analyze_anew<L: Scoping>(source: &Source<L::Options>) -> plaice::Analysis<'_, L> {
    Analyzer::new().analyze(&source.text, source.options.clone())
}

fn analyzed<L: Scoping, T>(
    analyzer: &mut Analyzer<L>,
    source: &Source<L::Options>,
    then: impl FnOnce(&plaice::Analysis<'_, L>) -> T,
) -> T {
    let analysis = analyzer.analyze(&source.text, source.options.clone());
    let result = then(black_box(&analysis));
    analyzer.recycle(analysis);
    result
}

fn diagnose_on_two_threads<L: Scoping>(sources: &[Source<L::Options>]) {
    let next = AtomicUsize::new(0);
    let work = || {
        let mut analyzer = Analyzer::<L>::new();
        while let Some(source) = sources.get(next.fetch_add(1, Ordering::Relaxed)) {
            black_box(analyzed(&mut analyzer, source, |analysis| analysis.diagnostics()));
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(work);
        work();
    });
}
