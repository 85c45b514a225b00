//! Definite assignment: a load is unassigned if the start of the function reaches it, directly or through phis.

use plaice_syntax::Groups;

use super::Memory;
use crate::placement::{Action, Placement, Source};
use crate::{Flow, Value};

impl Memory {
    /// The result of the first load, in the order given, to which some path stores nothing in one of these slots.
    pub fn first_unassigned(&mut self, flow: &Flow, slots: impl IntoIterator<Item = Value>) -> Option<Value> {
        self.placement.start_function(flow);
        let first_of_each = slots.into_iter().filter_map(|slot| {
            self.place(flow, slot, false);
            self.placement.is_read_unassigned.then(|| first_unassigned(&self.placement))?
        });
        first_of_each.min().map(|access| self.accesses[access as usize].value)
    }
}

#[cold]
fn first_unassigned(placement: &Placement) -> Option<u32> {
    // The start of the function counts as one more join.
    let start = placement.joins.len();
    let index_of = |source: Source| match source {
        Source::Initial => Some(start),
        Source::Join(index) => Some(index as usize),
        Source::Store(_) | Source::Nowhere => None,
    };
    let uses = placement.joins.iter().enumerate().flat_map(|(user, join)| {
        placement.operands[join.operands.clone()].iter().filter_map(move |&operand| Some((index_of(operand)?, user)))
    });
    let mut users = Groups::default();
    users.fill(start + 1, uses);

    let (mut is_unassigned, mut unvisited) = (vec![false; start + 1], vec![start]);
    while let Some(index) = unvisited.pop() {
        if !std::mem::replace(&mut is_unassigned[index], true) {
            unvisited.extend(users.get(index));
        }
    }
    let loads = placement.steps.iter().zip(&placement.sources).filter(|(step, _)| step.action == Action::Load);
    loads
        .filter(|&(_, &source)| index_of(source).is_some_and(|index| is_unassigned[index]))
        .map(|(step, _)| step.access)
        .min()
}
