//! Plaice IR and LLVM IR.

use std::hint::black_box;

use anyhow::Result;
use bench_worker::{Task, each, making, serve, timed};
use plaice::ir::{self, Ir, Module, Stage};
use plaice::llvm;
use plaice::stream::Stream;

use crate::{StageTimer, streams};

fn stage_named(job: &str) -> Option<Stage> {
    let stages = [
        ("instructions", Stage::Build),
        ("assignment", Stage::Assignment),
        ("promotion", Stage::Promotion),
        ("verification", Stage::Verification),
        ("print", Stage::Output),
    ];
    stages.into_iter().find(|&(name, _)| name == job).map(|(_, stage)| stage)
}

fn promoted(text: &str, mut finished: impl FnMut(Stage)) -> Option<Module<'_>> {
    let mut module = ir::parse_in_stages(text, &mut finished).ok()?;
    module.promote_in_stages(finished).ok().map(|()| module)
}

fn serve_stage(texts: &[String], stage: Stage, work: impl Fn(&str, &mut dyn FnMut(Stage))) -> Result<()> {
    let time = |text: &String| {
        let mut timer = StageTimer::start(stage);
        work(text, &mut |stage| timer.finished(stage));
        timer.total
    };
    serve(|| texts.iter().map(time).sum())
}

pub fn plaice(task: &Task) -> Result<()> {
    let texts = task.texts()?;
    let modules = || texts.iter().filter_map(|text| promoted(text, |_| {})).collect::<Vec<_>>();
    match (&*task.job, stage_named(&task.job)) {
        ("scan", _) => serve(each(&texts, |text| ir::count_tokens(text))),
        ("parse", _) => serve(each(&texts, |text| ir::parse(text))),
        ("promote", _) => serve(making(&texts, |text| promoted(text, |_| {}))),
        ("print", _) => serve(each(&modules(), Module::to_string)),
        ("print-llvm", _) => {
            let mut modules = modules();
            serve(|| modules.iter_mut().map(|module| timed(|| module.to_llvm()).0).sum())
        }
        ("stream", _) => {
            let mut stream = Stream::<Ir>::new(());
            serve(each(&texts, |text| {
                stream.reset(());
                _ = text.as_bytes().chunks(streams::CHUNK).try_for_each(|chunk| stream.feed(chunk));
                _ = black_box(stream.finish());
            }))
        }
        (_, Some(stage)) => serve_stage(&texts, stage, |text, finished| _ = promoted(text, finished)),
        (job, None) => streams::items::<Ir, _>(job, &texts, |text| (text, ())),
    }
}

pub fn llvm(task: &Task) -> Result<()> {
    let texts = task.texts()?;
    match (&*task.job, stage_named(&task.job)) {
        ("parse", _) => serve(each(&texts, |text| llvm::check(text))),
        ("promote", _) => serve(each(&texts, |text| llvm::promote(text))),
        (_, Some(stage)) => {
            serve_stage(&texts, stage, |text, finished| _ = llvm::promote_to(text, Vec::new(), finished))
        }
        _ => Ok(()),
    }
}
