//! The streaming build: each function that can reach the hook becomes a generator, behind a function that looks as it did.
//!
//! [`calls`] finds those functions, and may find too many. That is only slower, since each call checks at run time whether it
//! has been suspended. `runtime.js` says how.

mod calls;
mod rewrite;
mod state;

use plaice_js::{Analysis, Field, Kind, Node};
use plaice_syntax::{Diagnostic, Edits, quoted};

use self::calls::Calls;
use crate::Refusal;
use crate::nodes::{fresh_prefix, insert_first, is_module};

const RUNTIME: &str = include_str!("runtime.js");
const DRIVER: &str = "createStream";

pub fn edits(analysis: &Analysis<'_>, hook: &str) -> Result<Edits, Refusal> {
    let (tree, prefix, mut edits) = (analysis.tree(), fresh_prefix(analysis), Edits::default());
    if let Some(binding) = analysis.bindings().find(|binding| binding.name() == DRIVER) {
        return Err(
            Diagnostic::unsafe_edit(binding.span(), "the streaming build needs this name for its driver").into()
        );
    }
    let calls = Calls::of(analysis, hook);
    let is_undeclared = analysis.free_names().any(|free| free.name() == hook);
    if calls.hooks.is_empty() && !is_undeclared {
        return Err(Refusal::Option(format!("no function or method is named {}", quoted(hook))));
    }
    let (certain, possible) = (calls.reach(true), calls.reach(false));
    calls.check(&certain)?;

    let mut runtime = format!("\n{}", RUNTIME.replace('$', &prefix));
    if is_undeclared {
        runtime += &format!("function {hook}() {{ return {prefix}input(); }}\n");
    }
    insert_first(tree.root(), &runtime, &mut edits);
    state::register_variables(analysis, &calls, &certain, &possible, &prefix, &mut edits)?;
    calls.hooks.iter().try_for_each(|&hook| divert_hook(hook, &prefix, &mut edits))?;
    rewrite::make_resumable(analysis, &possible, &prefix, &mut edits);
    if !analysis.free_names().any(|free| free.name() == DRIVER) {
        let export = match is_module(tree) {
            true => format!("\nexport {{ {DRIVER} }};\n"),
            false => format!("\nif (typeof module === \"object\") module.exports.{DRIVER} = {DRIVER};\n"),
        };
        edits.insert(tree.text().len() as u32, export);
    }
    Ok(edits)
}

/// In a stream, the hook's own body does not run.
fn divert_hook(hook: Node<'_>, prefix: &str, edits: &mut Edits) -> Result<(), Diagnostic> {
    let body = hook.child(Field::Body).filter(|_| !calls::is_async_or_generator(hook));
    match body.ok_or_else(|| Diagnostic::unsafe_edit(hook.span(), "the hook must be a plain function"))? {
        body if body.kind() == Kind::FunctionBody => {
            insert_first(body, &format!("if ({prefix}stream !== null) return {prefix}input();"), edits)
        }
        body => edits.insert(body.span().start, format!("{prefix}stream !== null ? {prefix}input() : ")),
    }
    Ok(())
}
