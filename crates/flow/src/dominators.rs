//! The dominator tree, by Lengauer and Tarjan's algorithm with path compression, laid out in preorder.

use index_vec::IndexVec;

use crate::graph::Graph;
use crate::{Block, NONE, indices};

indices! {
    /// A reachable block's place in a preorder walk of the dominator tree. A block dominates a range of ranks.
    pub(crate) Rank;
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub block: Block,
    /// The entry's is 0.
    pub level: u32,
    /// The first rank after those that it dominates.
    pub end: Rank,
    parent: Rank,
    /// A farther ancestor. These are spaced so that any ancestor is a logarithmic number of steps away.
    jump: Rank,
}

/// A block by its number in a depth-first search, as are all its fields.
#[derive(Clone, Copy)]
struct Vertex {
    block: Block,
    parent: u32,
    semidominator: u32,
    dominator: u32,
    /// Its link in the forest of finished vertices, and the vertex with the least semidominator on the way there.
    ancestor: u32,
    least: u32,
    /// The list of the vertices whose semidominator it is, and its own link in such a list.
    bucket: u32,
    next: u32,
    /// The number of blocks that it dominates.
    size: u32,
}

#[derive(Default)]
pub(crate) struct Dominators {
    pub nodes: IndexVec<Rank, Node>,
    /// First the number of each block in the search, and in the end its rank.
    numbers: IndexVec<Block, u32>,
    vertices: Vec<Vertex>,
    unvisited: Vec<(Block, u32)>,
    path: Vec<u32>,
}

impl Dominators {
    #[inline]
    pub fn rank(&self, block: Block) -> Option<Rank> {
        Some(self.numbers[block]).filter(|&rank| rank != NONE).map(Rank::from_raw)
    }

    #[inline]
    pub fn dominates(&self, upper: Rank, lower: Rank) -> bool {
        upper <= lower && lower < self.nodes[upper].end
    }

    /// The level of the lowest block that dominates both.
    pub fn common_level(&self, mut upper: Rank, other: Rank) -> u32 {
        while !self.dominates(upper, other) {
            let Node { parent, jump, .. } = self.nodes[upper];
            upper = if self.dominates(jump, other) { parent } else { jump };
        }
        self.nodes[upper].level
    }

    pub fn build(&mut self, graph: &Graph) {
        self.search(graph);
        self.find_dominators(graph);
        self.lay_out();
    }

    fn search(&mut self, graph: &Graph) {
        self.numbers.clear();
        self.numbers.resize(graph.blocks, NONE);
        self.vertices.clear();
        self.vertices.reserve(graph.blocks);
        self.unvisited.push((Block::ENTRY, 0));
        while let Some((block, parent)) = self.unvisited.pop() {
            if self.numbers[block] != NONE {
                continue;
            }
            let number = self.vertices.len() as u32;
            self.numbers[block] = number;
            let ([semidominator, least], [ancestor, bucket, next]) = ([number; 2], [NONE; 3]);
            let vertex = Vertex { block, parent, semidominator, dominator: 0, ancestor, least, bucket, next, size: 1 };
            self.vertices.push(vertex);
            self.unvisited.extend(graph.successors(block).iter().rev().map(|&successor| (successor, number)));
        }
    }

    fn at(&mut self, number: u32) -> &mut Vertex {
        &mut self.vertices[number as usize]
    }

    fn find_dominators(&mut self, graph: &Graph) {
        for number in (1..self.vertices.len() as u32).rev() {
            let Vertex { block, parent, mut semidominator, .. } = *self.at(number);
            for predecessor in graph.predecessors(block) {
                if self.numbers[predecessor] != NONE {
                    let least = self.least_above(self.numbers[predecessor]);
                    semidominator = semidominator.min(self.at(least).semidominator);
                }
            }
            let next = std::mem::replace(&mut self.at(semidominator).bucket, number);
            *self.at(number) = Vertex { semidominator, ancestor: parent, next, ..*self.at(number) };

            let mut waiting = std::mem::replace(&mut self.at(parent).bucket, NONE);
            while waiting != NONE {
                let least = self.least_above(waiting);
                self.at(waiting).dominator = if self.at(least).semidominator < parent { least } else { parent };
                waiting = self.at(waiting).next;
            }
        }
        for number in 1..self.vertices.len() as u32 {
            let Vertex { dominator, semidominator, .. } = *self.at(number);
            if dominator != semidominator {
                self.at(number).dominator = self.at(dominator).dominator;
            }
        }
    }

    /// The vertex with the least semidominator from this one up to its root in the forest, which is left out.
    fn least_above(&mut self, number: u32) -> u32 {
        let mut top = number;
        while self.at(top).ancestor != NONE {
            self.path.push(top);
            top = self.at(top).ancestor;
        }
        let Some(highest) = self.path.pop() else { return number };
        let mut least = self.at(highest).least;
        while let Some(lower) = self.path.pop() {
            let own = self.at(lower).least;
            if self.at(own).semidominator <= self.at(least).semidominator {
                least = own;
            }
            (self.at(lower).least, self.at(lower).ancestor) = (least, top);
        }
        least
    }

    /// A vertex comes after its dominator, so one pass upwards gives sizes and one downwards gives ranks.
    fn lay_out(&mut self) {
        let count = self.vertices.len();
        for number in (1..count).rev() {
            let Vertex { dominator, size, .. } = self.vertices[number];
            self.at(dominator).size += size;
        }
        let root = Rank::new(0);
        self.nodes.clear();
        self.nodes.resize(count, Node { block: Block::ENTRY, level: 0, end: root + count, parent: root, jump: root });
        // From here on, `next` is the rank of a vertex's next child.
        self.at(0).next = 1;
        for number in 1..count {
            let Vertex { block, dominator, size, .. } = self.vertices[number];
            let rank = self.at(dominator).next;
            self.at(dominator).next += size;
            (self.vertices[number].next, self.numbers[block]) = (rank + 1, rank);

            let parent = Rank::from_raw(self.numbers[self.vertices[dominator as usize].block]);
            let near = self.nodes[parent];
            let far = self.nodes[near.jump];
            let jump = if near.level - far.level == far.level - self.nodes[far.jump].level { far.jump } else { parent };
            let end = Rank::from_raw(rank + size);
            self.nodes[Rank::from_raw(rank)] = Node { block, level: near.level + 1, end, parent, jump };
        }
    }
}
