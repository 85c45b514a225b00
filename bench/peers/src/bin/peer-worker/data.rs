//! The clojure-reader crate, and serde_json.

use std::hint::black_box;

use anyhow::Result;
use bench_corpus::records::Order;
use bench_worker::{Task, each, making, serve};
use serde_json::{Deserializer, Value};

/// Each file is one vector of orders.
pub fn clojure_reader(task: &Task) -> Result<()> {
    fn orders(text: &str) -> Vec<Order<'_>> {
        clojure_reader::de::from_str(text).expect("orders")
    }
    let texts = task.texts()?;
    match &*task.job {
        "values" => serve(each(&texts, |text| clojure_reader::edn::read_string(text).expect("EDN"))),
        "deserialize" => serve(making(&texts, |text| orders(text))),
        "serialize" => {
            serve(making(&texts.iter().map(|text| orders(text)).collect::<Vec<_>>(), clojure_reader::ser::to_string))
        }
        _ => Ok(()),
    }
}

/// Reads JSON as values, or writes those again into a buffer that is kept. For that, the folder has Plaice's output.
pub fn serde_json(task: &Task) -> Result<()> {
    fn values(text: &str) -> impl Iterator<Item = Value> {
        let mut reader = Deserializer::from_str(text);
        reader.disable_recursion_limit();
        reader.into_iter().map(|value| value.expect("JSON"))
    }
    let texts = task.texts()?;
    if task.job == "values" {
        return serve(each(&texts, |text| values(text).map(black_box).count()));
    }
    // Trees can be deep.
    let write = move || {
        let mut out = Vec::new();
        serve(each(&texts.iter().flat_map(|text| values(text)).collect::<Vec<_>>(), |value| {
            out.clear();
            serde_json::to_writer(black_box(&mut out), value)
        }))
    };
    std::thread::Builder::new().stack_size(1 << 30).spawn(write)?.join().expect("it does not panic")
}
