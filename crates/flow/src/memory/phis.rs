//! The phis that promotion makes, and the removal of those that have only one value to choose from.
//!
//! A phi watches the two operands that show it not to be trivial. When one is replaced, it reads on from where it stopped.

use plaice_syntax::Groups;

use super::{Memory, Role};
use crate::{Block, Flow, NONE, Value};

/// A value that depends on the edge by which its block was entered.
#[derive(Clone, Copy, Debug)]
pub struct Phi<'m> {
    /// The address of the slot that it stands for.
    pub slot: Value,
    /// Its own value. These come after all that the caller has made.
    pub value: Value,
    /// One for each of the block's [incoming edges](Flow::incoming).
    pub operands: &'m [Value],
}

#[derive(Clone, Copy)]
struct Entry {
    block: Block,
    slot: Value,
    value: Value,
    start: usize,
    end: usize,
    /// Each operand before this one is the phi itself, undefined, or `only`.
    next: usize,
    only: Value,
    has_undefined: bool,
    is_queued: bool,
}

#[derive(Default)]
pub(super) struct Phis {
    entries: Vec<Entry>,
    operands: Vec<Value>,
    /// Lists of watchers: a phi, and the next link.
    links: Vec<(u32, u32)>,
    queue: Vec<u32>,
    by_block: Groups<u32>,
}

impl Phis {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.operands.clear();
        self.links.clear();
    }

    pub fn begin(&mut self, block: Block, slot: Value, value: Value) {
        let [start, end, next] = [self.operands.len(); 3];
        self.queue.push(self.entries.len() as u32);
        self.entries.push(Entry {
            block,
            slot,
            value,
            start,
            end,
            next,
            only: value,
            has_undefined: false,
            is_queued: true,
        });
    }

    pub fn add_operand(&mut self, value: Value) {
        self.operands.push(value);
        self.entries.last_mut().expect("a phi has begun").end += 1;
    }

    #[inline]
    pub fn wake(&mut self, mut link: u32) {
        while link != NONE {
            let phi;
            (phi, link) = self.links[link as usize];
            if !std::mem::replace(&mut self.entries[phi as usize].is_queued, true) {
                self.queue.push(phi);
            }
        }
    }
}

impl Memory {
    /// After [promotion](Memory::promote), the phis of a block.
    pub fn phis_in(&self, block: Block) -> impl ExactSizeIterator<Item = Phi<'_>> {
        self.phis.by_block.get(block.index()).iter().map(|&index| {
            let Entry { slot, value, start, end, .. } = self.phis.entries[index as usize];
            Phi { slot, value, operands: &self.phis.operands[start..end] }
        })
    }

    pub(super) fn remove_trivial_phis(&mut self) {
        while let Some(index) = self.phis.queue.pop() {
            let Entry { value, start, end, .. } = self.phis.entries[index as usize];
            if let Some(only) = self.only_value(index) {
                // It stays marked as queued, and so is never woken again.
                self.replace(value, only);
                (start..end).for_each(|operand| self.unpin(self.phis.operands[operand]));
            }
        }
    }

    /// The value of a trivial phi. Any other is left watching.
    fn only_value(&mut self, index: u32) -> Option<Value> {
        let mut phi = self.phis.entries[index as usize];
        let (mut operand, mut other) = (std::mem::replace(&mut phi.only, phi.value), None);
        let mut at = phi.next;
        loop {
            match self.find(operand) {
                value if value == phi.value || value == phi.only => {}
                value if value == self.undefined() => phi.has_undefined = true,
                value if phi.only == phi.value => phi.only = value,
                value => other = Some(value),
            }
            if other.is_some() {
                break;
            }
            phi.next = at;
            if at == phi.end {
                break;
            }
            (operand, at) = (self.phis.operands[at], at + 1);
        }
        if phi.only == phi.value {
            return Some(self.undefined());
        }
        if other.is_none() && (!phi.has_undefined || self.cells[phi.only].role == Role::Certain) {
            return Some(phi.only);
        }
        for watched in other.into_iter().chain([phi.only]) {
            let next = std::mem::replace(&mut self.cells[watched].watchers, self.phis.links.len() as u32);
            self.phis.links.push((index, next));
        }
        self.phis.entries[index as usize] = Entry { is_queued: false, ..phi };
        None
    }

    pub(super) fn finish_phis(&mut self, flow: &Flow) {
        let (cells, undefined) = (&self.cells, self.undefined());
        let Phis { entries, operands, by_block, .. } = &mut self.phis;
        entries.retain(|phi| cells[phi.value].replacement == phi.value);
        for phi in entries.iter() {
            for (operand, &edge) in operands[phi.start..phi.end].iter_mut().zip(flow.incoming(phi.block)) {
                *operand = if flow.is_reachable(flow.source(edge)) { cells[*operand].replacement } else { undefined };
            }
        }
        by_block.fill(flow.graph.blocks, entries.iter().zip(0..).map(|(phi, index)| (phi.block.index(), index)));
    }
}
