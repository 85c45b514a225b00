//! Recursion that cannot overflow the stack.

use std::cell::{Cell, RefCell};

use corosensei::stack::DefaultStack;

/// The deepest nesting that a parser accepts.
pub const MAX_DEPTH: u32 = 2000;

/// Real code is shallower than this, and runs on the caller's stack. Deeper levels run on our own.
const SWITCH_DEPTH: u32 = 48;

/// Several times what a level needs in a debug build. Only the pages that get used are committed.
const LEVEL_SIZE: usize = 32 << 10;
const OWN_STACK_SIZE: usize = MAX_DEPTH as usize * LEVEL_SIZE;

/// A parser's depth, and the stack that it keeps for deep input.
#[derive(Default)]
pub struct Nesting {
    depth: u32,
    stack: Option<OwnStack>,
}

impl Nesting {
    #[inline(always)]
    pub(crate) fn depth(&self) -> u32 {
        self.depth
    }
}

struct OwnStack(DefaultStack);

// SAFETY: the stack is a private mapping that is tied to no thread. While it is stored, nothing runs on it.
#[allow(unsafe_code)]
unsafe impl Send for OwnStack {}

/// A parser whose recursion goes through [`Nested::nested`].
pub trait Nested: Sized {
    /// The parser's count of levels.
    fn nesting(&mut self) -> &mut Nesting;

    /// Reports that input is too deep, and stops the parser so that it recurses no further.
    fn refuse_depth(&mut self);

    /// Runs `parse` one level deeper. Past [`MAX_DEPTH`] it runs with the parser stopped.
    #[inline(always)]
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        self.nesting().depth += 1;
        let result = if self.nesting().depth < SWITCH_DEPTH { parse(self) } else { deeply(self, parse) };
        self.nesting().depth -= 1;
        result
    }
}

#[cold]
#[inline(never)]
fn deeply<P: Nested, T>(parser: &mut P, parse: impl FnOnce(&mut P) -> T) -> T {
    let depth = parser.nesting().depth;
    if depth > MAX_DEPTH {
        parser.refuse_depth();
    }
    if depth > SWITCH_DEPTH {
        return parse(parser);
    }
    let stack = parser.nesting().stack.take().map_or_else(|| DefaultStack::new(OWN_STACK_SIZE), |own| Ok(own.0));
    let Ok(mut stack) = stack else {
        parser.refuse_depth();
        return parse(parser);
    };
    let result = corosensei::on_stack(&mut stack, || parse(parser));
    parser.nesting().stack = Some(OwnStack(stack));
    result
}

thread_local! {
    static LEVELS: Cell<u32> = const { Cell::new(0) };
    static SPARE_STACKS: RefCell<Vec<DefaultStack>> = const { RefCell::new(Vec::new()) };
}

/// Gives the thread its count of levels back.
struct Restore(u32);

impl Drop for Restore {
    #[inline(always)]
    fn drop(&mut self) {
        LEVELS.set(self.0);
    }
}

/// Runs `work`, which switches to another stack, with that stack's count of levels.
#[inline]
pub(crate) fn with_levels<T>(levels: &mut u32, work: impl FnOnce() -> T) -> T {
    let _outer = Restore(LEVELS.replace(*levels));
    let result = work();
    *levels = LEVELS.get();
    result
}

/// Runs one level of a recursion that has no parser to count it, such as printing or dropping a value. Any depth is safe.
#[inline(always)]
pub fn recurse<T>(work: impl FnOnce() -> T) -> T {
    let outer = Restore(LEVELS.get());
    LEVELS.set(outer.0 + 1);
    if outer.0 % (MAX_DEPTH.next_power_of_two() / 2) == SWITCH_DEPTH { on_spare_stack(work) } else { work() }
}

#[cold]
#[inline(never)]
fn on_spare_stack<T>(work: impl FnOnce() -> T) -> T {
    // The spare ones are gone if the thread is ending.
    let spare = SPARE_STACKS.try_with(|spares| spares.borrow_mut().pop()).ok().flatten();
    let mut stack = spare.unwrap_or_else(|| DefaultStack::new(OWN_STACK_SIZE).expect("there is memory for a stack"));
    let result = corosensei::on_stack(&mut stack, work);
    let _ = SPARE_STACKS.try_with(|spares| spares.borrow_mut().push(stack));
    result
}
