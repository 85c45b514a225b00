//! The peers' side of the library's jobs, each called as its documentation shows. The first argument names the peer.

mod data;
mod js;
mod rust;

use anyhow::Result;
use bench_worker::Task;

fn main() -> Result<()> {
    let (peer, task) = (std::env::args().nth(1).unwrap_or_default(), Task::from_arguments()?);
    match &*peer {
        "oxc" => js::oxc(&task),
        "clojure-reader" => data::clojure_reader(&task),
        "serde_json" => data::serde_json(&task),
        peer => rust::run(peer, &task),
    }
}
