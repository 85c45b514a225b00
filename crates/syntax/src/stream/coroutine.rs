//! A parser on a stack of its own, so that it can be suspended at any depth.
#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;
use std::ptr::NonNull;
use std::rc::Rc;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};

use super::input::Shared;
use super::{Input, Streamed};
use crate::{Diagnostic, Span, nesting};

/// That of a thread. Deep input moves on to a larger one.
const STACK_SIZE: usize = 2 << 20;

/// Why a parser has suspended itself.
#[derive(Clone, Copy)]
enum Signal {
    Starved,
    /// It has an `Option` with an item on its stack, whose spans index this part of the window.
    Lends(NonNull<()>, Span),
}

/// The way from a parser back to its stream.
#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    pub shared: &'a Shared,
    yielder: &'a Yielder<(), Signal>,
}

impl<'a> Link<'a> {
    /// The text, once it is longer than `known`.
    #[cold]
    pub fn wait(self, known: usize) -> Option<&'a str> {
        let Shared { window, is_cancelled, .. } = self.shared;
        while !is_cancelled.get() {
            if window.shown().len() > known {
                return Some(window.shown());
            }
            if window.is_finished() {
                break;
            }
            self.yielder.suspend(Signal::Starved);
        }
        None
    }
}

/// Where a parser hands out its items.
pub struct Outlet<'a, S: Streamed>(Link<'a>, PhantomData<fn(S) -> S>);

impl<S: Streamed> Clone for Outlet<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Streamed> Copy for Outlet<'_, S> {}

impl<'a, S: Streamed> Outlet<'a, S> {
    /// All that the parser may see so far.
    #[inline]
    pub fn input(self) -> Input<'a> {
        Input::of_stream(self.0)
    }

    /// All text that has arrived.
    #[inline]
    pub(super) fn text(self) -> &'a str {
        self.0.shared.window.text()
    }

    #[inline]
    pub(super) fn end_item(self, end: u32, errors: &[Diagnostic]) {
        self.0.shared.end_item(end, errors);
    }

    /// Whether the caller takes items one by one. If not, it wants the whole at the end.
    #[inline]
    pub fn takes_items(self) -> bool {
        self.0.shared.takes_items
    }

    /// Where the unfinished item starts.
    #[inline]
    pub fn item_start(self) -> u32 {
        self.0.shared.window.item_start.get() as u32
    }

    /// Suspends the parser while the caller has an item, whose spans count from the start of `text`.
    #[inline]
    pub fn lend(self, item: S::Item<'_>, text: Span) {
        if !self.0.shared.is_cancelled.get() {
            let mut slot = Some(item);
            self.0.yielder.suspend(Signal::Lends(NonNull::from(&mut slot).cast(), text));
        }
    }
}

/// How far a parser has come.
pub(super) enum Progress<State> {
    /// It needs more input.
    Starved,
    /// It has an item.
    Lending,
    /// It has ended or paused, and gives back its state and its stack.
    Returned(Box<State>, Stack),
}

pub(super) struct Stack(DefaultStack);

impl Stack {
    pub fn new() -> io::Result<Self> {
        DefaultStack::new(STACK_SIZE).map(Self)
    }
}

/// A parser that has started.
pub(super) struct Running<S: Streamed> {
    /// There until it returns.
    coroutine: Option<Coroutine<(), Signal, Box<S::State>, DefaultStack>>,
    shared: Rc<Shared>,
    signal: Signal,
    /// Its depth in [`recurse`](crate::recurse), which counts for each stack.
    levels: u32,
}

impl<S: Streamed> Running<S> {
    pub fn new(stack: Stack, shared: &Rc<Shared>, options: &Rc<S::Options>, mut state: Box<S::State>) -> Self {
        let (own_shared, options) = (Rc::clone(shared), Rc::clone(options));
        let coroutine = Coroutine::with_stack(stack.0, move |yielder, ()| {
            let link = Link { shared: &own_shared, yielder };
            S::run(Outlet(link, PhantomData), &options, &mut state);
            state
        });
        Self { coroutine: Some(coroutine), shared: Rc::clone(shared), signal: Signal::Starved, levels: 0 }
    }

    /// Must not be called again once the parser has returned.
    #[inline(always)]
    pub fn resume(&mut self) -> Progress<S::State> {
        self.signal = Signal::Starved;
        let coroutine = self.coroutine.as_mut().expect("the parser has not returned");
        match nesting::with_levels(&mut self.levels, || coroutine.resume(())) {
            CoroutineResult::Yield(Signal::Starved) => Progress::Starved,
            CoroutineResult::Yield(signal) => {
                self.signal = signal;
                Progress::Lending
            }
            CoroutineResult::Return(state) => {
                Progress::Returned(state, Stack(self.coroutine.take().expect("it was there").into_stack()))
            }
        }
    }

    /// The item that is being lent, if there is one.
    #[inline]
    pub fn take_item(&mut self) -> Option<(S::Item<'_>, Span)> {
        let Signal::Lends(slot, text) = std::mem::replace(&mut self.signal, Signal::Starved) else { return None };
        // SAFETY: the parser is suspended in `lend` of an `Outlet<S>`, whose slot this is. All that the item borrows
        // outlives that call, which cannot return while `self` is borrowed. By `shorten`, a shorter lifetime is as good.
        let item = unsafe { slot.cast::<Option<S::Item<'_>>>().as_mut() }.take()?;
        Some((S::shorten(item), text))
    }

    /// Has the parser run to its end with no more input. That frees what it holds, even where panics abort.
    pub fn cancel(&mut self) -> Option<(Box<S::State>, Stack)> {
        self.coroutine.as_ref().filter(|coroutine| !coroutine.done())?;
        self.shared.is_cancelled.set(true);
        match self.resume() {
            Progress::Returned(state, stack) => Some((state, stack)),
            _ => unreachable!("a parser that is cancelled never suspends"),
        }
    }
}

impl<S: Streamed> Drop for Running<S> {
    fn drop(&mut self) {
        self.cancel();
    }
}
