//! From a node to its parent, which the tree does not store.

use std::hint::select_unpredictable;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Searching through a tree so many times costs a good part of what building the column does.
const PASSES: usize = 4;
/// A search costs as much to start as to pass so many nodes.
const START: usize = 64;

/// A lint asks for the parents of a few nodes, and other tools for those of all. Searches serve the one until they have
/// cost enough to show that it is the other.
#[derive(Default)]
pub(super) struct Parents {
    column: OnceLock<Box<[u32]>>,
    /// Threads may lose some of this count, which does no harm.
    searched: AtomicUsize,
}

impl Parents {
    /// The root is its own. `firsts` has the first descendant of each node.
    #[inline]
    pub fn of(&self, node: u32, firsts: &[u32]) -> u32 {
        self.column.get().map_or_else(|| self.without_column(node, firsts), |column| column[node as usize])
    }

    fn without_column(&self, node: u32, firsts: &[u32]) -> u32 {
        let searched = self.searched.load(Ordering::Relaxed);
        if searched > PASSES * firsts.len() {
            return self.column.get_or_init(|| column(firsts))[node as usize];
        }
        let parent = search(node, firsts);
        self.searched.store(searched + START + (parent - node) as usize, Ordering::Relaxed);
        parent
    }
}

/// The first later node whose subtree starts no later.
fn search(node: u32, firsts: &[u32]) -> u32 {
    let later = &firsts[node as usize + 1..];
    let is_passed = |chunk: &&[u32; 16]| chunk.iter().fold(true, |all, &first| all & (first > node));
    let passed = 16 * later.as_chunks().0.iter().take_while(is_passed).count();
    later[passed..].iter().position(|&first| first <= node).map_or(node, |index| node + 1 + (passed + index) as u32)
}

/// From the root down, each node tells its last child and its previous sibling. Where it has none, it writes to a spare
/// cell, which saves two branches that cannot be predicted.
fn column(firsts: &[u32]) -> Box<[u32]> {
    let spare = firsts.len();
    let mut parents = vec![spare as u32 - 1; spare + 1];
    for (node, &first) in firsts.iter().enumerate().rev() {
        let (first, parent) = (first as usize, parents[node]);
        parents[select_unpredictable(first < node, node.wrapping_sub(1), spare)] = node as u32;
        let has_sibling = first > firsts[parent as usize] as usize;
        parents[select_unpredictable(has_sibling, first.wrapping_sub(1), spare)] = parent;
    }
    parents.into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), ..ProptestConfig::default() })]

        #[test]
        fn both_ways_find_the_node_that_took_a_child(child_counts in prop::collection::vec(0..3_usize, 0..200)) {
            let (mut firsts, mut parents, mut roots) = (Vec::<u32>::new(), Vec::new(), Vec::<usize>::new());
            for (node, count) in child_counts.into_iter().chain([usize::MAX]).enumerate() {
                let children = roots.split_off(roots.len().saturating_sub(count));
                firsts.push(children.first().map_or(node as u32, |&child| firsts[child]));
                parents.push(node as u32);
                children.into_iter().for_each(|child| parents[child] = node as u32);
                roots.push(node);
            }
            prop_assert_eq!(&column(&firsts)[..firsts.len()], &parents);
            prop_assert_eq!((0..firsts.len() as u32).map(|node| search(node, &firsts)).collect::<Vec<_>>(), parents);
        }
    }
}
