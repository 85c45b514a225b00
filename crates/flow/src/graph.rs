use index_vec::IndexVec;
use plaice_syntax::Groups;

use crate::dominators::Dominators;
use crate::{Block, Edge};

/// The control flow of one function, with its dominator tree.
#[derive(Default)]
pub struct Flow {
    pub(crate) graph: Graph,
    pub(crate) tree: Dominators,
}

#[derive(Default)]
pub(crate) struct Graph {
    pub blocks: usize,
    edges: IndexVec<Edge, (Block, Block)>,
    successors: Groups<Block>,
    incoming: Groups<Edge>,
}

impl Graph {
    #[inline]
    pub fn successors(&self, block: Block) -> &[Block] {
        self.successors.get(block.index())
    }

    #[inline]
    pub fn predecessors(&self, block: Block) -> impl Iterator<Item = Block> {
        self.incoming.get(block.index()).iter().map(|&edge| self.edges[edge].0)
    }
}

impl Flow {
    /// Starts on a function of at least one block. Two blocks can have several edges between them.
    pub fn build(&mut self, blocks: usize, edges: impl IntoIterator<Item = (Block, Block)>) {
        let graph = &mut self.graph;
        graph.blocks = blocks;
        graph.edges.clear();
        graph.edges.reserve(2 * blocks);
        edges.into_iter().for_each(|edge| _ = graph.edges.push(edge));
        graph.successors.fill(blocks, graph.edges.iter().map(|&(from, to)| (from.index(), to)));
        graph.incoming.fill(blocks, graph.edges.iter_enumerated().map(|(edge, &(_, to))| (to.index(), edge)));
        self.tree.build(graph);
    }

    /// The edges that lead to a block, in ascending order.
    #[inline]
    pub fn incoming(&self, block: Block) -> &[Edge] {
        self.graph.incoming.get(block.index())
    }

    /// The block that an edge leaves.
    #[inline]
    pub fn source(&self, edge: Edge) -> Block {
        self.graph.edges[edge].0
    }

    /// Whether a path leads from the entry to a block.
    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.tree.rank(block).is_some()
    }

    /// Whether every path from the entry to `lower` passes `upper`. A block dominates itself.
    #[inline]
    pub fn dominates(&self, upper: Block, lower: Block) -> bool {
        let Some(lower) = self.tree.rank(lower) else { return true };
        self.tree.rank(upper).is_some_and(|upper| self.tree.dominates(upper, lower))
    }
}
