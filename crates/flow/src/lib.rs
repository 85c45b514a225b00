//! Control flow, dominators, definite assignment and promotion to pruned SSA, for any IR.
//!
//! A reader describes a function's edges to a [`Flow`], and what the function does with addresses to a [`Memory`]. It is
//! then told what each load gives, and which phis that takes. Nothing recurses, and both can be kept for many functions.
//!
//! ```
//! use plaice_flow::{Block, Flow, Memory};
//!
//! // A diamond, with a store on each side and a load at the bottom.
//! let [top, left, right, bottom] = [0, 1, 2, 3].map(Block::new);
//! let mut flow = Flow::default();
//! flow.build(4, [(top, left), (top, right), (left, bottom), (right, bottom)]);
//!
//! let mut memory = Memory::default();
//! memory.reset(0);
//! let [slot, one, two, loaded] = [(); 4].map(|()| memory.new_value());
//! memory.slot(slot, 0, memory.undefined());
//! memory.store(left, slot, 0, one);
//! memory.store(right, slot, 0, two);
//! memory.load(bottom, slot, 0, loaded);
//! assert_eq!(memory.first_unassigned(&flow, [slot]), None);
//!
//! memory.promote(&flow);
//! let phi = memory.phis_in(bottom).next().unwrap();
//! assert_eq!((memory.resolve(loaded), phi.operands), (phi.value, &[one, two][..]));
//! ```
#![forbid(unsafe_code)]

mod dominators;
mod frontiers;
mod graph;
mod memory;
mod placement;

pub use graph::Flow;
pub use memory::{Memory, Phi};

/// Declares types of 32-bit indices, with `index_vec`.
#[macro_export]
macro_rules! indices {
    ($($(#[$doc:meta])* $visibility:vis $name:ident;)*) => {$(
        index_vec::define_index_type! {
            $(#[$doc])*
            $visibility struct $name = u32;
            MAX_INDEX = u32::MAX as usize;
        }
    )*};
}

indices! {
    /// A basic block of one function. The entry is number 0.
    pub Block;
    /// An edge between two blocks, numbered in the order in which edges were given.
    pub Edge;
    /// A value of one function.
    pub Value;
}

impl Block {
    /// Where a function starts. No edge leads to it.
    pub const ENTRY: Self = Self::from_raw_unchecked(0);
}

/// A stage in the work on IR, which is reported as it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// From text to instructions.
    Build,
    /// The check that each local is assigned before it is read.
    Assignment,
    /// From locals and slots to SSA.
    Promotion,
    /// The check of types, edges and dominance.
    Verification,
    /// From instructions to text.
    Output,
}

/// The end of a linked list, or an index that is not there.
const NONE: u32 = u32::MAX;
