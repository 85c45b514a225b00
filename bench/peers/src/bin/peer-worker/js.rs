//! oxc, whose arena is kept from file to file.

use std::hint::black_box;

use ::oxc::ast::ast::CallExpression;
use ::oxc::ast_visit::{Visit, walk};
use anyhow::Result;
use bench_corpus::load;
use bench_peers::oxc::{self, Allocator, Then};
use bench_worker::{Facts, Task, each, serve, serve_with};
use plaice::js::{JavaScript, Options};

type Source = bench_corpus::Source<Options>;

pub fn oxc(task: &Task) -> Result<()> {
    let (sources, mut arena) = (&load::<JavaScript>(&task.folder)?, Allocator::new());
    let work: fn(&Allocator, &str, Options) = match &*task.job {
        "parse" => |arena, text, options| _ = black_box(oxc::parse(arena, text, options, Then::Nothing)),
        "analyze" => |arena, text, options| {
            black_box(oxc::scopes(&oxc::parse(arena, text, options, Then::Scopes).program));
        },
        "estree" => |arena, text, options| _ = black_box(oxc::estree(arena, text, options)),
        "walk" | "find-calls" => return serve(each(&programs(&arena, sources), |it| Calls.visit_program(it))),
        _ => return Ok(()),
    };
    let pass = each(sources, |source| {
        work(&arena, &source.text, source.options);
        arena.reset();
    });
    serve_with(pass, || facts(&task.job, sources))
}

fn programs<'a>(arena: &'a Allocator, sources: &'a [Source]) -> Vec<::oxc::ast::ast::Program<'a>> {
    sources.iter().map(|source| oxc::parse(arena, &source.text, source.options, Then::Scopes).program).collect()
}

/// All files share one arena, and only its used part counts.
fn facts(job: &str, sources: &[Source]) -> Facts {
    let arena = Allocator::new();
    let programs = programs(&arena, sources);
    let beside = match job {
        "parse" => Some(0),
        "analyze" => Facts::of_parser(&programs, |program| oxc::scopes(program).semantic, |_| true).held_bytes,
        _ => return Facts::default(),
    };
    let rejected = sources.iter().filter(|source| oxc::first_error(&source.text, source.options).is_some()).count();
    Facts { held_bytes: beside.map(|beside| arena.used_bytes() + beside), rejected: Some(rejected), results: None }
}

struct Calls;

impl<'a> Visit<'a> for Calls {
    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        black_box(&call.callee);
        walk::walk_call_expression(self, call);
    }
}
