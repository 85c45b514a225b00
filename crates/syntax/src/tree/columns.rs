//! The nodes' storage: parallel columns that share one length and one check of capacity.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use crate::{Language, Span};

/// An enum that is stored as one byte. [`grammar!`](crate::grammar!) implements it.
///
/// # Safety
///
/// The type has no fields and is `#[repr(u8)]`.
pub unsafe trait Byte: Copy + Into<u8> {}

/// The small facts about a node that are not its kind.
#[derive(Clone, Copy)]
pub(super) struct Tag<L: Language> {
    pub field: L::Field,
    pub flags: u8,
}

const NODE_SIZE: usize = 3 * size_of::<u8>() + size_of::<Span>() + size_of::<u32>();
const _: () = assert!(NODE_SIZE <= 16);

/// Invariant: the columns are equally long, and the first `len` cells of each are initialised.
pub(super) struct Columns<L: Language> {
    len: usize,
    kinds: Box<[MaybeUninit<L::Kind>]>,
    tags: Box<[MaybeUninit<Tag<L>>]>,
    spans: Box<[MaybeUninit<Span>]>,
    /// The index of each node's first descendant, or its own if it has none.
    firsts: Box<[MaybeUninit<u32>]>,
}

macro_rules! column {
    ($name:ident, $cell:ty $(, $name_mut:ident)?) => {
        #[inline(always)]
        pub fn $name(&self) -> &[$cell] {
            // SAFETY: by the invariant, `len` cells exist and are initialised.
            unsafe { std::slice::from_raw_parts(self.$name.as_ptr().cast(), self.len) }
        }
        $(
            #[inline(always)]
            pub fn $name_mut(&mut self) -> &mut [$cell] {
                // SAFETY: as above, and `self` is borrowed exclusively.
                unsafe { std::slice::from_raw_parts_mut(self.$name.as_mut_ptr().cast(), self.len) }
            }
        )?
    };
}

impl<L: Language> Default for Columns<L> {
    fn default() -> Self {
        Self { len: 0, kinds: Box::default(), tags: Box::default(), spans: Box::default(), firsts: Box::default() }
    }
}

impl<L: Language> Columns<L> {
    column!(kinds, L::Kind, kinds_mut);
    column!(tags, Tag<L>, tags_mut);
    column!(spans, Span, spans_mut);
    column!(firsts, u32);

    #[inline(always)]
    pub fn kind_bytes(&self) -> &[u8] {
        // SAFETY: a `Byte` is one initialised byte.
        unsafe { std::slice::from_raw_parts(self.kinds().as_ptr().cast(), self.len) }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, kind: L::Kind, tag: Tag<L>, span: Span, first: u32) {
        if self.len == self.kinds.len() {
            self.set_capacity(self.len * 2 + 64);
        }
        let index = self.len;
        // SAFETY: `index` is below the length of `kinds`, which by the invariant is that of every column.
        unsafe {
            self.tags.get_unchecked_mut(index).write(tag);
            self.spans.get_unchecked_mut(index).write(span);
            self.firsts.get_unchecked_mut(index).write(first);
            self.kinds.get_unchecked_mut(index).write(kind);
        }
        self.len = index + 1;
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub fn reserve(&mut self, capacity: usize) {
        if capacity > self.kinds.len() {
            self.set_capacity(capacity);
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.set_capacity(self.len);
    }

    /// `capacity` is at least `len`.
    #[cold]
    #[inline(never)]
    fn set_capacity(&mut self, capacity: usize) {
        fn resized<T: Copy>(column: Box<[MaybeUninit<T>]>, capacity: usize) -> Box<[MaybeUninit<T>]> {
            let mut cells = column.into_vec();
            cells.reserve_exact(capacity.saturating_sub(cells.len()));
            cells.resize_with(capacity, MaybeUninit::uninit);
            cells.into_boxed_slice()
        }
        // Should this panic half-way, `self` is left empty, which keeps the invariant.
        let Self { len, kinds, tags, spans, firsts } = std::mem::take(self);
        *self = Self {
            len,
            kinds: resized(kinds, capacity),
            tags: resized(tags, capacity),
            spans: resized(spans, capacity),
            firsts: resized(firsts, capacity),
        };
    }
}
