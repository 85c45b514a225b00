//! Promotion, one slot at a time. Promoting a slot that holds an address can free the slot at that address, which then
//! joins the queue. So the fixpoint takes no second pass over the function.

use super::{Memory, Role, Slot};
use crate::placement::{Action, Source};
use crate::{Flow, NONE, Value};

impl Memory {
    /// Promotes each slot that is only loaded and stored, and always with its own type. Returns how many that were.
    pub fn promote(&mut self, flow: &Flow) -> usize {
        self.placement.start_function(flow);
        self.ready.extend(self.slots.iter().map(|slot| slot.address));
        let mut promoted = 0;
        while let Some(address) = self.ready.pop_front() {
            let cell = self.cells[address];
            match cell.role {
                Role::Slot(index) if cell.pins == 0 => {
                    let slot = self.slots[index as usize];
                    let is_promotable =
                        Self::ring(&self.accesses, cell.accesses).all(|(_, access)| access.ty == slot.ty);
                    self.cells[address].role = if is_promotable { Role::Removed } else { Role::Plain };
                    if is_promotable {
                        self.promote_slot(flow, slot);
                        promoted += 1;
                    }
                }
                Role::View(base) if cell.pins == 0 && cell.accesses == NONE => {
                    // It is released only once.
                    self.cells[address].pins = 1;
                    self.released_views.push(address);
                    self.unpin(base);
                }
                _ => {}
            }
        }
        self.finish(flow);
        promoted
    }

    fn promote_slot(&mut self, flow: &Flow, slot: Slot) {
        self.place(flow, slot.address, true);
        let first_phi = self.cells.next_idx();
        let value_of = |memory: &Self, source: Source| match source {
            Source::Initial => Some(slot.initial),
            Source::Store(access) => Some(memory.accesses[access as usize].value),
            Source::Join(join) => {
                memory.placement.joins[join as usize].live_index.map(|index| first_phi + index as usize)
            }
            Source::Nowhere => None,
        };
        for _ in 0..self.placement.live.len() {
            self.new_value();
        }
        for index in 0..self.placement.live.len() {
            let join = &self.placement.joins[self.placement.live[index] as usize];
            let (block, operands) = (flow.tree.nodes[join.block].block, join.operands.clone());
            self.phis.begin(block, slot.address, first_phi + index);
            for operand in operands {
                // A phi is itself on an edge that is never taken, which keeps that edge from making it less trivial.
                let value = value_of(self, self.placement.operands[operand]).unwrap_or(first_phi + index);
                let value = self.find(value);
                self.pin(value);
                self.phis.add_operand(value);
            }
        }
        for index in 0..self.placement.steps.len() {
            let access = self.accesses[self.placement.steps[index].access as usize];
            if access.action != Action::Store {
                let value = value_of(self, self.placement.sources[index]);
                self.replace(access.value, value.unwrap_or(self.undefined()));
            }
        }
        self.remove_accesses(flow, slot.address);
        self.remove_trivial_phis();
    }

    fn remove_accesses(&mut self, flow: &Flow, address: Value) {
        let last = self.cells[address].accesses;
        let mut index = last;
        while index != NONE {
            let access = self.accesses[index as usize];
            if access.action == Action::Store {
                self.unpin(access.value);
            } else if !flow.is_reachable(access.block) {
                self.replace(access.value, self.undefined());
            }
            index = if access.next == last { NONE } else { access.next };
        }
    }

    /// What stands for a value so far.
    #[inline]
    pub(super) fn find(&mut self, mut value: Value) -> Value {
        loop {
            let next = self.cells[value].replacement;
            if next == value {
                return value;
            }
            self.cells[value].replacement = self.cells[next].replacement;
            value = self.cells[value].replacement;
        }
    }

    pub(super) fn replace(&mut self, old: Value, new: Value) {
        // Only code that uses a value before its definition can make it its own replacement.
        let new = Some(self.find(new)).filter(|&new| new != old).unwrap_or(self.undefined());
        let cell = self.cells[old];
        self.cells[old].replacement = new;
        self.cells[new].pins += cell.pins;
        if cell.accesses != NONE {
            self.add_ring(new, cell.accesses);
        }
        self.phis.wake(cell.watchers);
    }

    pub(super) fn unpin(&mut self, value: Value) {
        let value = self.find(value);
        let cell = &mut self.cells[value];
        cell.pins -= 1;
        if cell.pins == 0 && matches!(cell.role, Role::Slot(_) | Role::View(_)) {
            self.ready.push_back(value);
        }
    }

    fn finish(&mut self, flow: &Flow) {
        for value in self.cells.indices() {
            self.cells[value].replacement = self.find(value);
        }
        // A view is released before what it is a view of.
        while let Some(view) = self.released_views.pop() {
            if matches!(self.cells[view].role, Role::View(base) if self.is_removed(base)) {
                self.cells[view].role = Role::Removed;
            }
        }
        self.finish_phis(flow);
    }
}
