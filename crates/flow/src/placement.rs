//! For one variable: what reaches each of its loads, and where that takes a phi.
//!
//! No step visits a block that has neither an access nor a candidate for a phi. Candidates are the iterated frontier of
//! the stores, down from a *floor*: the level above which no phi can be live. Liveness is never computed. A candidate is
//! live when a load, or an operand of a live one, finds it to be the nearest definition that dominates it.

use std::ops::Range;

use index_vec::IndexVec;

use crate::Flow;
use crate::dominators::Rank;
use crate::frontiers::Frontiers;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Action {
    Load,
    Store,
    /// A load that makes no phi live.
    Peek,
}

/// An access in a reachable block. Their order is that of the dominator tree, and then of the program.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    pub block: Rank,
    /// The caller's number for it.
    pub access: u32,
    pub action: Action,
}

/// Where a variable has its value from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    /// The start of the function.
    Initial,
    /// The store with this number.
    Store(u32),
    /// An index into [`Placement::joins`].
    Join(u32),
    /// A block that cannot be reached, or a join at which the variable is dead.
    Nowhere,
}

/// A candidate for a phi.
pub(crate) struct Join {
    pub block: Rank,
    /// Its place in [`Placement::live`].
    pub live_index: Option<u32>,
    /// If it is live, its range of [`Placement::operands`], with one for each incoming edge.
    pub operands: Range<usize>,
}

/// A range of *points* that a definition dominates. A block has two: its start is twice its rank, and its end one more.
#[derive(Clone, Copy)]
struct Reach {
    start: u32,
    end: u32,
    source: Source,
}

#[derive(Default)]
pub(crate) struct Placement {
    /// The accesses, which the caller fills.
    pub steps: Vec<Step>,
    /// What each of those that load finds.
    pub sources: Vec<Source>,
    pub joins: Vec<Join>,
    /// The indices of the live ones.
    pub live: Vec<u32>,
    pub operands: Vec<Source>,
    /// Whether a load may find [`Source::Initial`].
    pub is_read_unassigned: bool,

    floor: u32,
    /// The steps that load before any store in their block.
    exposed: Vec<usize>,
    /// The last store of each block, and then the candidates.
    reaches: Vec<Reach>,
    open: Vec<Reach>,
    /// The nearest definition from each of these points on.
    nearest: Vec<(u32, Source)>,
    is_candidate: IndexVec<Rank, bool>,
    frontiers: Frontiers,
}

impl Placement {
    pub fn start_function(&mut self, flow: &Flow) {
        self.frontiers.build(flow);
        self.is_candidate.resize(flow.tree.nodes.len(), false);
    }

    /// Places the variable of [`Placement::steps`]. A load that finds [`Source::Initial`] does have a path with no store,
    /// but may have others too unless `is_exact`.
    pub fn place(&mut self, flow: &Flow, is_exact: bool) {
        self.steps.sort_unstable();
        self.place_below(flow, u32::MAX);
        if self.is_read_unassigned && is_exact && self.floor > 0 {
            self.place_below(flow, 0);
        }
    }

    fn place_below(&mut self, flow: &Flow, highest_floor: u32) {
        self.joins.clear();
        self.live.clear();
        self.operands.clear();
        self.floor = self.follow_stores(flow);
        if let ([first, .., last], [_, ..]) = (&self.steps[..], &self.exposed[..]) {
            // A variable that is assigned on every path is dead where the subtree of its accesses begins.
            self.floor = self.floor.max(flow.tree.common_level(first.block, last.block)).min(highest_floor);
            self.find_candidates(flow);
        }
        if !self.joins.is_empty() {
            self.flatten_reaches();
            self.follow_joins(flow);
        }
        let loads = self.exposed.iter().filter(|&&index| self.steps[index].action == Action::Load);
        self.is_read_unassigned =
            loads.map(|&index| &self.sources[index]).chain(&self.operands).any(|&source| source == Source::Initial);
        for &index in self.exposed.iter().filter(|&&index| self.steps[index].action == Action::Peek) {
            match self.sources[index] {
                Source::Join(join) if self.joins[join as usize].live_index.is_some() => {}
                Source::Store(_) => {}
                _ => self.sources[index] = Source::Nowhere,
            }
        }
    }

    /// Gives each load the nearest store that dominates it. Returns the least level of those that are in other blocks,
    /// or 0 if a load has none.
    fn follow_stores(&mut self, flow: &Flow) -> u32 {
        self.sources.clear();
        self.exposed.clear();
        self.reaches.clear();
        self.open.clear();
        let mut floor = u32::MAX;
        for steps in self.steps.chunk_by(|a, b| a.block == b.block) {
            let start = 2 * steps[0].block.raw();
            while self.open.pop_if(|reach| reach.end <= start).is_some() {}
            let (above, mut latest) = (self.open.last(), None);
            for step in steps {
                if step.action == Action::Store {
                    latest = Some(Source::Store(step.access));
                } else if latest.is_none() {
                    self.exposed.push(self.sources.len());
                    floor = floor.min(above.map_or(0, |reach| flow.tree.nodes[Rank::from_raw(reach.start / 2)].level));
                }
                self.sources.push(latest.or(above.map(|reach| reach.source)).unwrap_or(Source::Initial));
            }
            if let Some(source) = latest {
                let reach = Reach { start: start + 1, end: 2 * flow.tree.nodes[steps[0].block].end.raw(), source };
                self.open.push(reach);
                self.reaches.push(reach);
            }
        }
        floor
    }

    fn find_candidates(&mut self, flow: &Flow) {
        let mut next = 0;
        while let Some(definition) = self.reaches.get(next) {
            self.frontiers.take(flow, Rank::from_raw(definition.start / 2), self.floor, |block| {
                if !std::mem::replace(&mut self.is_candidate[block], true) {
                    let source = Source::Join(self.joins.len() as u32);
                    self.reaches.push(Reach {
                        start: 2 * block.raw(),
                        end: 2 * flow.tree.nodes[block].end.raw(),
                        source,
                    });
                    self.joins.push(Join { block, live_index: None, operands: 0..0 });
                }
            });
            next += 1;
        }
        self.frontiers.restore();
        self.joins.iter().for_each(|join| self.is_candidate[join.block] = false);
    }

    /// Reaches nest, so the innermost one at each point is a step function.
    fn flatten_reaches(&mut self) {
        self.reaches.sort_unstable_by_key(|reach| reach.start);
        self.open.clear();
        self.nearest.clear();
        self.nearest.push((0, Source::Initial));
        let last = Reach { start: u32::MAX, end: u32::MAX, source: Source::Nowhere };
        for reach in self.reaches.iter().copied().chain([last]) {
            while let Some(closed) = self.open.pop_if(|open| open.end <= reach.start) {
                self.nearest.push((closed.end, self.open.last().map_or(Source::Initial, |open| open.source)));
            }
            self.open.push(reach);
            self.nearest.push((reach.start, reach.source));
        }
    }

    fn source_at(&mut self, point: u32, makes_live: bool) -> Source {
        let (_, source) = self.nearest[self.nearest.partition_point(|&(start, _)| start <= point) - 1];
        if let Source::Join(index) = source
            && let join @ Join { live_index: None, .. } = &mut self.joins[index as usize]
            && makes_live
        {
            join.live_index = Some(self.live.len() as u32);
            self.live.push(index);
        }
        source
    }

    fn follow_joins(&mut self, flow: &Flow) {
        for at in 0..self.exposed.len() {
            let index = self.exposed[at];
            let Step { block, action, .. } = self.steps[index];
            self.sources[index] = self.source_at(2 * block.raw(), action == Action::Load);
        }
        let mut next = 0;
        while let Some(&index) = self.live.get(next) {
            let first = self.operands.len();
            for predecessor in flow.graph.predecessors(flow.tree.nodes[self.joins[index as usize].block].block) {
                let end = flow.tree.rank(predecessor).map(|rank| 2 * rank.raw() + 1);
                let source = end.map_or(Source::Nowhere, |end| self.source_at(end, true));
                self.operands.push(source);
            }
            self.joins[index as usize].operands = first..self.operands.len();
            next += 1;
        }
    }
}
