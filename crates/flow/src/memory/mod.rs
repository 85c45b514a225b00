//! What a function does with addresses.

mod assignment;
mod phis;
mod promotion;

use std::collections::VecDeque;

use index_vec::IndexVec;

pub use self::phis::Phi;
use self::phis::Phis;
use crate::placement::{Action, Placement, Step};
use crate::{Block, Flow, NONE, Value};

/// The slots, loads and stores of one function. Those of a block must be given in their order.
///
/// A type is any number that is equal for equal types. A mutable local is a slot whose address is never pinned.
#[derive(Default)]
pub struct Memory {
    cells: IndexVec<Value, Cell>,
    accesses: Vec<Access>,
    slots: Vec<Slot>,
    undefined: u32,
    /// Slots and views that may have lost their last pin.
    ready: VecDeque<Value>,
    released_views: Vec<Value>,
    phis: Phis,
    placement: Placement,
}

/// What is known of a value. When a value is replaced, its uses go over to its replacement.
#[derive(Clone, Copy)]
struct Cell {
    /// Itself, until it is replaced.
    replacement: Value,
    /// The number of its uses, other than as the address of an access.
    pins: u32,
    /// The last access of a ring of those whose address it is.
    accesses: u32,
    /// The list of the phis that may be trivial once it is replaced.
    watchers: u32,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Plain,
    Certain,
    /// An index into [`Memory::slots`].
    Slot(u32),
    /// Of this address.
    View(Value),
    /// A slot that was promoted, or a view of one.
    Removed,
}

#[derive(Clone, Copy)]
struct Slot {
    address: Value,
    ty: u32,
    initial: Value,
}

#[derive(Clone, Copy)]
struct Access {
    block: Block,
    action: Action,
    ty: u32,
    /// What is stored or loaded.
    value: Value,
    next: u32,
}

impl Memory {
    /// Starts on a function that has so many values for now.
    pub fn reset(&mut self, values: usize) {
        self.cells.clear();
        self.accesses.clear();
        self.slots.clear();
        self.ready.clear();
        self.phis.clear();
        self.cells.extend((0..values).map(|index| Cell::new(Value::new(index))));
        self.undefined = self.new_value().raw();
    }

    /// Makes room for a function of up to so many values and accesses, before [`Memory::reset`].
    pub fn reserve(&mut self, values: usize, accesses: usize) {
        self.cells.reserve(values.saturating_sub(self.cells.len()));
        self.accesses.reserve(accesses.saturating_sub(self.accesses.len()));
    }

    /// Adds a value.
    #[inline]
    pub fn new_value(&mut self) -> Value {
        self.cells.push(Cell::new(self.cells.next_idx()))
    }

    /// The number of values so far.
    pub fn value_count(&self) -> usize {
        self.cells.len()
    }

    /// What a load gives in a block that cannot be reached. It is the first value after those of [`Memory::reset`].
    #[inline]
    pub fn undefined(&self) -> Value {
        Value::from_raw(self.undefined)
    }

    /// Declares a slot, which holds `initial` until something is stored.
    pub fn slot(&mut self, address: Value, ty: u32, initial: Value) {
        self.cells[address].role = Role::Slot(self.slots.len() as u32);
        self.slots.push(Slot { address, ty, initial });
    }

    /// Notes a plain load. A volatile one is a [pin](Memory::pin).
    #[inline]
    pub fn load(&mut self, block: Block, address: Value, ty: u32, result: Value) {
        self.access(address, Access { block, action: Action::Load, ty, value: result, next: NONE });
    }

    /// Notes a load for a debugger's sake. It causes no phi, and is undefined where it would need one.
    pub fn peek(&mut self, block: Block, address: Value, ty: u32, result: Value) {
        self.access(address, Access { block, action: Action::Peek, ty, value: result, next: NONE });
    }

    /// Notes a plain store.
    #[inline]
    pub fn store(&mut self, block: Block, address: Value, ty: u32, value: Value) {
        self.pin(value);
        self.access(address, Access { block, action: Action::Store, ty, value, next: NONE });
    }

    /// Notes any other use of a value. If that is the address of a slot, the slot stays in memory.
    #[inline]
    pub fn pin(&mut self, value: Value) {
        self.cells[value].pins += 1;
    }

    /// Notes that `view` is `address` in another guise. It pins the address only for as long as it has uses itself.
    pub fn view(&mut self, address: Value, view: Value) {
        self.pin(address);
        self.cells[view].role = Role::View(address);
        self.ready.push_back(view);
    }

    /// Notes that a value is available everywhere and is as good as an undefined one, so that a phi of the two is it.
    pub fn mark_certain(&mut self, value: Value) {
        self.cells[value].role = Role::Certain;
    }

    /// After [promotion](Memory::promote), the value that stands for this one.
    #[inline]
    pub fn resolve(&self, value: Value) -> Value {
        self.cells[value].replacement
    }

    /// After promotion, whether an address is that of a promoted slot, or of a view of one. Its accesses are then gone.
    #[inline]
    pub fn is_removed(&self, address: Value) -> bool {
        self.cells[self.resolve(address)].role == Role::Removed
    }

    #[inline]
    fn access(&mut self, address: Value, access: Access) {
        let index = self.accesses.len() as u32;
        self.accesses.push(Access { next: index, ..access });
        self.add_ring(address, index);
    }

    /// Appends the ring of accesses that ends in `last`.
    #[inline]
    fn add_ring(&mut self, address: Value, last: u32) {
        let previous = std::mem::replace(&mut self.cells[address].accesses, last);
        if let Ok([previous, last]) = self.accesses.get_disjoint_mut([previous as usize, last as usize]) {
            std::mem::swap(&mut previous.next, &mut last.next);
        }
    }

    /// The accesses of an address, with their numbers.
    fn ring(accesses: &[Access], last: u32) -> impl Iterator<Item = (u32, Access)> {
        let after = |index: u32| accesses.get(index as usize).map(|access| access.next);
        std::iter::successors(after(last), move |&index| after(index).filter(|_| index != last))
            .map(|index| (index, accesses[index as usize]))
    }

    fn place(&mut self, flow: &Flow, address: Value, is_exact: bool) {
        let steps = Self::ring(&self.accesses, self.cells[address].accesses).filter_map(
            |(access, Access { block, action, .. })| Some(Step { block: flow.tree.rank(block)?, access, action }),
        );
        self.placement.steps.clear();
        self.placement.steps.extend(steps);
        self.placement.place(flow, is_exact);
    }
}

impl Cell {
    fn new(value: Value) -> Self {
        Self { replacement: value, pins: 0, accesses: NONE, watchers: NONE, role: Role::Plain }
    }
}
