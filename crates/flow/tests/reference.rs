//! Each answer is held against the textbook's, which is found with dense bit sets.

use fixedbitset::FixedBitSet;
use plaice_flow::{Block, Flow, Memory, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const VARIABLES: usize = 3;

#[derive(Clone, Copy, Debug)]
enum Access {
    Load(usize),
    Store(usize),
    /// From the first to the second.
    Copy(usize, usize),
    Peek(usize),
}

#[derive(Debug)]
struct Program {
    edges: Vec<(usize, usize)>,
    blocks: Vec<Vec<Access>>,
}

/// Most edges are short, so that the dominator tree gets deep.
fn program(has_copies: bool) -> impl Strategy<Value = Program> {
    let access = (0..6, 0..VARIABLES, 0..VARIABLES).prop_map(move |(kind, a, b)| match kind {
        0 => Access::Load(a),
        1 => Access::Peek(a),
        2 | 3 if has_copies => Access::Copy(a, b),
        _ => Access::Store(a),
    });
    let step = prop_oneof![3 => 1..4isize, 1 => -4..1isize, 1 => -30..30isize];
    let block = (prop::collection::vec(access, 0..3), prop::bool::weighted(0.9), prop::collection::vec(step, 0..3));
    prop::collection::vec(block, 2..30).prop_map(|blocks| {
        let count = blocks.len();
        let edges = blocks.iter().enumerate().flat_map(|(from, (_, goes_on, steps))| {
            let targets =
                steps.iter().copied().chain(goes_on.then_some(1)).filter_map(move |step| from.checked_add_signed(step));
            targets.filter(move |to| (1..count).contains(to)).map(move |to| (from, to))
        });
        Program { edges: edges.collect(), blocks: blocks.iter().map(|block| block.0.clone()).collect() }
    })
}

impl Program {
    /// The least sets for which each block's holds `gives(predecessor, its set)`. Edges can be followed backwards.
    fn solve(
        &self,
        first: FixedBitSet,
        backwards: bool,
        gives: impl Fn(usize, &FixedBitSet) -> FixedBitSet,
    ) -> Vec<FixedBitSet> {
        let mut sets = vec![FixedBitSet::with_capacity(first.len()); self.blocks.len()];
        sets[0] = first;
        loop {
            let before = sets.clone();
            for &(from, to) in &self.edges {
                let (from, to) = if backwards { (to, from) } else { (from, to) };
                let more = gives(from, &sets[from]);
                sets[to].union_with(&more);
            }
            if sets == before {
                return sets;
            }
        }
    }

    /// For each block, the blocks that some path to it avoids. A last bit says that there is a path.
    fn avoided(&self) -> Vec<FixedBitSet> {
        let mut sets = self.solve((0..=self.blocks.len()).collect(), false, |block, set| {
            set.ones().filter(|&other| other != block).collect()
        });
        sets.iter_mut().enumerate().for_each(|(block, set)| set.remove(block));
        sets
    }

    fn stores(&self, block: usize, variable: usize) -> bool {
        self.blocks[block].iter().any(|access| matches!(access, Access::Store(stored) if *stored == variable))
    }

    fn reads_first(&self, block: usize, variable: usize) -> bool {
        let first = self.blocks[block]
            .iter()
            .find(|access| matches!(access, Access::Load(used) | Access::Store(used) if *used == variable));
        matches!(first, Some(Access::Load(_)))
    }

    /// Slots are the first values. Each access has one more value, which it stores or loads.
    fn describe(&self) -> (Flow, Memory, Vec<Vec<Value>>) {
        let (mut flow, mut memory) = (Flow::default(), Memory::default());
        flow.build(self.blocks.len(), self.edges.iter().map(|&(from, to)| (Block::new(from), Block::new(to))));
        memory.reset(2 * VARIABLES);
        (0..VARIABLES).for_each(|slot| memory.slot(Value::new(slot), 0, Value::new(VARIABLES + slot)));
        let mut add = |block: usize, access: Access| {
            let (block, value) = (Block::new(block), memory.new_value());
            match access {
                Access::Load(slot) => memory.load(block, Value::new(slot), 0, value),
                Access::Peek(slot) => memory.peek(block, Value::new(slot), 0, value),
                Access::Store(slot) => memory.store(block, Value::new(slot), 0, value),
                Access::Copy(from, to) => {
                    memory.load(block, Value::new(from), 0, value);
                    memory.store(block, Value::new(to), 0, value);
                }
            }
            value
        };
        let blocks = self.blocks.iter().enumerate();
        let values =
            blocks.map(|(block, accesses)| accesses.iter().map(|&access| add(block, access)).collect()).collect();
        (flow, memory, values)
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn dominators(program in program(false)) {
        let (flow, ..) = program.describe();
        for (lower, avoided) in program.avoided().iter().enumerate() {
            prop_assert_eq!(flow.is_reachable(Block::new(lower)), avoided.contains(program.blocks.len()));
            for upper in 0..program.blocks.len() {
                prop_assert_eq!(flow.dominates(Block::new(upper), Block::new(lower)), !avoided.contains(upper));
            }
        }
    }

    #[test]
    fn the_first_unassigned_load(program in program(false)) {
        let (flow, mut memory, values) = program.describe();
        let unassigned = program.solve((0..VARIABLES).collect(), false, |block, set| {
            set.ones().filter(|&variable| !program.stores(block, variable)).collect()
        });
        let expected = program.blocks.iter().zip(unassigned).zip(values).find_map(|((accesses, mut unassigned), values)| {
            accesses.iter().zip(values).find_map(|(&access, value)| {
                if let Access::Store(variable) = access {
                    unassigned.remove(variable);
                }
                matches!(access, Access::Load(variable) if unassigned.contains(variable)).then_some(value)
            })
        });
        prop_assert_eq!(memory.first_unassigned(&flow, (0..VARIABLES).map(Value::new)), expected);
    }

    #[test]
    fn phis_are_the_live_part_of_the_iterated_frontier(program in program(false)) {
        let (flow, mut memory, _) = program.describe();
        prop_assert_eq!(memory.promote(&flow), VARIABLES);
        let (avoided, count) = (program.avoided(), program.blocks.len());
        let live_in = |block: usize, out: &FixedBitSet| -> FixedBitSet {
            (0..VARIABLES).filter(|&v| program.reads_first(block, v) || (out.contains(v) && !program.stores(block, v))).collect()
        };
        let live_out = program.solve(FixedBitSet::with_capacity(VARIABLES), true, live_in);
        for variable in 0..VARIABLES {
            let mut joins = FixedBitSet::with_capacity(count);
            let mut unvisited: Vec<_> = (0..count).filter(|&block| program.stores(block, variable)).collect();
            while let Some(block) = unvisited.pop() {
                for &(from, to) in program.edges.iter().filter(|&&(from, _)| avoided[from].contains(count)) {
                    if !avoided[from].contains(block) && (to == block || avoided[to].contains(block)) && !joins.put(to) {
                        unvisited.push(to);
                    }
                }
            }
            for (block, live_out) in live_out.iter().enumerate() {
                let has_phi = memory.phis_in(Block::new(block)).any(|phi| phi.slot == variable);
                prop_assert_eq!(has_phi, joins.contains(block) && live_in(block, live_out).contains(variable));
            }
        }
    }

    #[test]
    fn each_load_gives_what_memory_would(program in program(true), choices in prop::collection::vec(0..60usize, 200)) {
        let (flow, mut memory, values) = program.describe();
        memory.promote(&flow);
        for phi in (0..program.blocks.len()).flat_map(|block| memory.phis_in(Block::new(block))) {
            let others: FixedBitSet = phi.operands.iter().filter(|&&value| value != phi.value && value != memory.undefined()).map(|value| value.index()).collect();
            prop_assert!(others.count_ones(..) > 1, "{phi:?} is trivial");
        }

        // A number for each time that a store runs.
        let mut registers: std::collections::HashMap<Value, usize> = (0..VARIABLES).map(|v| (Value::new(VARIABLES + v), v)).collect();
        let (mut slots, mut clock, mut block) = (Vec::from_iter(0..VARIABLES), VARIABLES, 0);
        for choice in choices {
            for (&access, &value) in program.blocks[block].iter().zip(&values[block]) {
                match access {
                    Access::Store(slot) => {
                        clock += 1;
                        slots[slot] = clock;
                        registers.insert(value, clock);
                    }
                    Access::Peek(_) if memory.resolve(value) == memory.undefined() => {}
                    Access::Load(slot) | Access::Peek(slot) | Access::Copy(slot, _) => prop_assert_eq!(registers[&memory.resolve(value)], slots[slot]),
                }
                if let Access::Copy(from, to) = access {
                    slots[to] = slots[from];
                }
            }
            let edges: Vec<_> = (0..program.edges.len()).filter(|&edge| program.edges[edge].0 == block).collect();
            let Some(&edge) = edges.get(choice % edges.len().max(1)) else { break };
            block = program.edges[edge].1;
            let position = flow.incoming(Block::new(block)).iter().position(|&other| other == edge).unwrap();
            let passed: Vec<_> = memory.phis_in(Block::new(block)).map(|phi| (phi.value, registers[&phi.operands[position]])).collect();
            registers.extend(passed);
        }
    }
}
