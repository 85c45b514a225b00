//! Recursion that cannot overflow the stack.

use corosensei::stack::DefaultStack;

/// The deepest nesting that a parser accepts.
pub const MAX_DEPTH: u32 = 2000;

/// Real code is shallower than this, and runs on the caller's stack. Deeper levels run on our own.
const SWITCH_DEPTH: u32 = 48;

/// 32 KiB a level is several times what a debug build needs. Only the pages that get used are committed.
const OWN_STACK_SIZE: usize = MAX_DEPTH as usize * (32 << 10);

/// A parser's depth, and the stack that it keeps for deep input.
#[derive(Default)]
pub struct Nesting {
    depth: u32,
    stack: Option<OwnStack>,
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
