//! EDN data, against the clojure-reader crate.

use std::hint::black_box;

use anyhow::{Result, anyhow, ensure};
use plaice::clojure::{self, Parser, ReadOptions, Syntax, edn};

use super::records::{self, Order};
use crate::Settings;
use crate::timing::{Samples, timed};

const ORDERS: usize = 4500;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Tree,
    Values,
    Structs,
    Writing,
}

const JOBS: [(Job, &str); 4] = [
    (Job::Tree, "Checked tree"),
    (Job::Values, "Values"),
    (Job::Structs, "serde into structs"),
    (Job::Writing, "serde from structs"),
];

pub fn run(settings: &Settings) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let text = match &settings.edn {
        Some(path) => std::fs::read_to_string(path)?,
        None => edn::to_string(&(0..ORDERS).map(|_| records::order(&mut random)).collect::<Vec<_>>())?,
    };
    // The peer reads no tag into a struct, so for serde both sides get the bare strings.
    let untagged = text.replace("#inst ", "").replace("#uuid ", "");
    let orders: Vec<Order<'_>> = edn::from_str(&untagged)?;
    let theirs: Vec<Order<'_>> =
        clojure_reader::de::from_str(&untagged).map_err(|error| anyhow!("clojure-reader: {error}"))?;
    ensure!(orders.len() == theirs.len(), "the sides read other counts of orders");

    let (mut parser, options) = (Parser::new(), ReadOptions::new(Syntax::Edn));
    let (mut ours, mut theirs) = (Samples::default(), Samples::default());
    for _ in 0..settings.rounds {
        ours.add(
            Job::Tree,
            timed(|| {
                let tree = black_box(parser.parse(&text, Syntax::Edn.into()));
                parser.recycle(tree);
            }),
        );
        ours.time_making(Job::Values, || clojure::read(&text, &options));
        ours.time_making(Job::Structs, || edn::from_str::<Vec<Order<'_>>>(&untagged));
        ours.time_making(Job::Writing, || edn::to_string(&orders));
        if !settings.alone {
            theirs.time_making(Job::Values, || clojure_reader::edn::read_string(&text));
            theirs.time_making(Job::Structs, || clojure_reader::de::from_str::<Vec<Order<'_>>>(&untagged));
            theirs.time_making(Job::Writing, || clojure_reader::ser::to_string(&orders));
        }
    }
    let megabytes = text.len() as f64 / 1e6;
    println!(
        "\n| EDN records, {megabytes:.2} MB | Plaice, MB/s | clojure-reader, MB/s | Times as fast |\n|---|--:|--:|--:|"
    );
    for (job, name) in JOBS {
        let (ours, theirs) = (ours.seconds(job), (!settings.alone).then(|| theirs.seconds(job.max(Job::Values))));
        let beside = theirs.map_or("|".into(), |theirs| format!("{:.0} | {:.1}", megabytes / theirs, theirs / ours));
        println!("| {name} | {:.0} | {beside} |", megabytes / ours);
    }
    Ok(())
}
