//! How time grows with threads, and with the size of one function.

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};

use bench_common::corpus::Source;
use plaice::rust::{Analyzer, Edition};

use crate::timing::{median, timed};

pub fn print(sources: &[Source], rounds: u32) {
    println!("\n| Growth | Ratio |\n|---|--:|");
    let ratio = |slow: &dyn Fn(), fast: &dyn Fn()| {
        let (slow, fast) = (0..rounds).map(|_| (timed(slow), timed(fast))).unzip();
        median(slow) / median(fast)
    };
    let speedup = ratio(&|| check_on_threads(sources, 1), &|| check_on_threads(sources, 2));
    println!("| Speed of two threads over one | {speedup:.2} |");

    let shapes: [(&str, &dyn Fn(usize) -> String); 2] = [
        ("distinct", &|index| format!("let v{:06} = v{:06} + v000000;\n", index + 1, index / 2)),
        ("shadowing", &|_| "let v000000 = v000000 + 1;\n".into()),
    ];
    for (name, statement) in shapes {
        let function = |count| format!("fn f(v000000: u8) {{\n{}}}", (0..count).map(statement).collect::<String>());
        let (large, small) = (function(200_000), function(20_000));
        let analyze = |text| drop(black_box(plaice::rust::analyze(text, Edition::E2024)));
        println!(
            "| Time of 200,000 {name} `let`s over 20,000 | {:.1} |",
            ratio(&|| analyze(&large), &|| analyze(&small))
        );
    }
}

fn check_on_threads(sources: &[Source], threads: usize) {
    let next = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                let mut analyzer = Analyzer::new();
                while let Some(source) = sources.get(next.fetch_add(1, Ordering::Relaxed)) {
                    let analysis = analyzer.analyze(&source.text, source.options);
                    black_box(analysis.diagnostics());
                    analyzer.recycle(analysis);
                }
            });
        }
    });
}
