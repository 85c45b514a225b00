//! Clojure, EDN and JSON as values.

use std::hint::black_box;

use anyhow::Result;
use bench_corpus::records::Order;
use bench_corpus::{Source, load};
use bench_worker::{Facts, Task, each, making, serve, serve_with};
use plaice::clojure::{self, Clojure, Locations, ReadOptions, Reader, Syntax, Values, ast, edn, json};

use crate::{source, streams};

/// The options of a file, as the JVM's side has them.
fn read_options(source: &Source<clojure::Options>, has_locations: bool) -> ReadOptions<'static> {
    let mut options = ReadOptions::new(if source.options.syntax == Syntax::Edn { Syntax::Edn } else { Syntax::Cljc });
    (options.keeps_unknown_aliases, options.locations) = (true, has_locations.then(Locations::default));
    options
}

pub fn clojure(task: &Task) -> Result<()> {
    let (job, sources) = (&*task.job, load::<Clojure>(&task.folder)?);
    // Each form is freed when it has been read.
    let read = |source: &Source<_>| {
        Reader::new(&source.text, &read_options(source, job == "located")).flatten().map(black_box).count()
    };
    let calls = |tree: &clojure::Tree<'_>| tree.all::<ast::List>().for_each(|list| _ = black_box(list.forms().next()));
    let is_call = |node: clojure::Node<'_>| matches!(node.view(), ast::Ast::List(_));
    match job {
        "values" | "located" => serve_with(each(&sources, read), || Facts::results(sources.iter().map(read).sum())),
        "deserialize" => {
            serve(making(&sources, |source| edn::from_str::<Vec<Order<'_>>>(&source.text).expect("orders")))
        }
        "serialize" => {
            let orders = sources.iter().map(|source| edn::from_str::<Vec<Order<'_>>>(&source.text));
            serve(making(&orders.collect::<Result<Vec<_>, _>>()?, edn::to_string))
        }
        "value-items" => streams::items::<Values, _>("items", &sources, |it| (&it.text, read_options(it, false))),
        _ => source::any_language(job, &sources, calls, is_call),
    }
}

pub fn json(task: &Task) -> Result<()> {
    let texts = task.texts()?;
    match &*task.job {
        "values" => serve(each(&texts, |text| json::Reader::new(text).map(black_box).count())),
        job => streams::items::<json::Values, _>(job, &texts, |text| (text, json::Keys::default())),
    }
}
