//! Dominance frontiers as range queries, since their sets can have a quadratic size.
//!
//! A join is in the frontier of a block if it is no deeper in the tree, and has an edge from the block's subtree. With
//! edges sorted by the ranks of their sources, a subtree's are a range. Each edge has a *threshold*: the least level at
//! which it is the first edge of that range to its join, and the join is no deeper. A tree of minima over the thresholds
//! gives each member of a frontier once, in logarithmic time.

use index_vec::IndexVec;

use crate::Flow;
use crate::dominators::Rank;

/// An edge, or a range of edges.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Bounds {
    least_threshold: u32,
    deepest_join: u32,
}

const NO_EDGE: Bounds = Bounds { least_threshold: u32::MAX, deepest_join: 0 };

#[derive(Default)]
pub(crate) struct Frontiers {
    /// The join of each edge.
    joins: Vec<Rank>,
    /// For each rank, and for one more, the first edge from there on.
    starts: IndexVec<Rank, u32>,
    /// Node `i` covers `2i` and `2i + 1`. The second half are the edges.
    tree: Vec<Bounds>,
    taken: Vec<(usize, Bounds)>,
    latest_sources: IndexVec<Rank, Option<Rank>>,
    unvisited: Vec<usize>,
}

impl Frontiers {
    pub fn build(&mut self, Flow { graph, tree }: &Flow) {
        self.joins.clear();
        self.starts.clear();
        self.tree.clear();
        self.latest_sources.clear();
        self.latest_sources.resize(tree.nodes.len(), None);
        for (source, node) in tree.nodes.iter_enumerated() {
            self.starts.push(self.joins.len() as u32);
            for join in graph.successors(node.block).iter().filter_map(|&block| tree.rank(block)) {
                let level = tree.nodes[join].level;
                if level <= node.level {
                    let previous = self.latest_sources[join].replace(source);
                    let first_from = previous.map_or(0, |previous| tree.common_level(previous, source) + 1);
                    self.joins.push(join);
                    self.tree.push(Bounds { least_threshold: level.max(first_from), deepest_join: level });
                }
            }
        }
        self.starts.push(self.joins.len() as u32);
        self.tree.extend_from_within(..);
        for index in (1..self.joins.len()).rev() {
            self.tree[index] = self.of_children(index);
        }
    }

    fn of_children(&self, index: usize) -> Bounds {
        let (left, right) = (self.tree[2 * index], self.tree[2 * index + 1]);
        Bounds {
            least_threshold: left.least_threshold.min(right.least_threshold),
            deepest_join: left.deepest_join.max(right.deepest_join),
        }
    }

    fn set(&mut self, mut index: usize, bounds: Bounds) {
        self.tree[index] = bounds;
        while index > 1 && self.tree[index / 2] != self.of_children(index / 2) {
            index /= 2;
            self.tree[index] = self.of_children(index);
        }
    }

    /// Gives the members of a block's frontier whose levels are above `floor`. An edge that has given one gives none
    /// again until [`Frontiers::restore`], so an iterated frontier costs no more than the edges that lead to it.
    pub fn take(&mut self, flow: &Flow, block: Rank, floor: u32, mut found: impl FnMut(Rank)) {
        let (node, edges) = (flow.tree.nodes[block], self.joins.len());
        if node.level <= floor {
            return;
        }
        let has_member = |bounds: Bounds| bounds.least_threshold <= node.level && bounds.deepest_join > floor;
        let (mut low, mut high) = (edges + self.starts[block] as usize, edges + self.starts[node.end] as usize);
        while low < high {
            for (index, is_whole) in [(low, low % 2 == 1), (high - 1, high % 2 == 1)] {
                if is_whole & has_member(self.tree[index]) {
                    self.unvisited.push(index);
                }
            }
            (low, high) = (low.div_ceil(2), high / 2);
        }
        while let Some(index) = self.unvisited.pop() {
            if index < edges {
                self.unvisited.extend([2 * index, 2 * index + 1].into_iter().filter(|&at| has_member(self.tree[at])));
            } else {
                found(self.joins[index - edges]);
                self.taken.push((index, self.tree[index]));
                self.set(index, NO_EDGE);
            }
        }
    }

    pub fn restore(&mut self) {
        while let Some((index, bounds)) = self.taken.pop() {
            self.set(index, bounds);
        }
    }
}
