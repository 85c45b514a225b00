//! The resolver: from each reference up to its declaration.
//!
//! It reads the tables from the bottom of the file to the top. Each name has a chain of the declarations whose
//! regions end after the current place, the latest first. A reference climbs its name's chain to the first region
//! that has begun. What it climbs past can be seen by no reference further up, and is cut off. So the time is linear,
//! however many names a scope has and however often one is shadowed.

use plaice_syntax::NodeId;

use crate::Name;
use crate::tables::NONE;

/// The nodes from which one declaration of a name is visible, both ends included.
///
/// Regions are listed by their ends. Of two that overlap, the one that is listed first wins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub name: Name,
    pub from: NodeId,
    pub to: NodeId,
    /// What the name means here. It is [`NONE`] for something that is not a local, but hides one.
    pub binding: u32,
}

/// A region that has been reached, on its name's chain.
#[derive(Clone, Copy)]
struct Link {
    from: NodeId,
    binding: u32,
    outer: u32,
}

/// Every chain ends in this link, which has index 0. It makes a name free.
const END: Link = Link { from: NodeId(0), binding: NONE, outer: 0 };

#[derive(Default)]
pub(crate) struct Resolver {
    /// For each name, the first link of its chain.
    latest: Vec<u32>,
    /// Outer regions are reached before inner ones, so they have lower indices.
    links: Vec<Link>,
}

impl Resolver {
    /// Sets the target of each reference. References are given by their nodes and names, in source order.
    pub fn resolve(
        &mut self,
        name_count: usize,
        regions: &[Region],
        nodes: &[NodeId],
        names: &[Name],
        targets: &mut [u32],
    ) {
        self.latest.clear();
        self.latest.resize(name_count, 0);
        // Each link is written before it is read, so old ones can stay.
        self.links.resize(self.links.len().max(regions.len() + 1), END);
        let (latest, links) = (&mut self.latest[..], &mut self.links[..]);

        let mut unreached = regions;
        for ((&node, &name), target) in nodes.iter().zip(names).zip(targets).rev() {
            while let [earlier @ .., region] = unreached
                && region.to >= node
            {
                let index = regions.len() - earlier.len();
                let outer = std::mem::replace(&mut latest[region.name.index()], index as u32);
                links[index] = Link { from: region.from, binding: region.binding, outer };
                unreached = earlier;
            }
            let mut climb = |name: Name| {
                let index = &mut latest[name.index()];
                while links[*index as usize].from > node {
                    *index = links[*index as usize].outer;
                }
                *index
            };
            let (declaration, boundary) = (climb(name), climb(Name::BOUNDARY));
            *target =
                std::hint::select_unpredictable(declaration > boundary, links[declaration as usize].binding, NONE);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The rule itself: the first listed region of the name that holds the node, unless a boundary comes before it.
    fn by_search(regions: &[Region], node: NodeId, name: Name) -> u32 {
        let mut around = regions.iter().filter(|region| (region.from..=region.to).contains(&node));
        around.find(|region| [name, Name::BOUNDARY].contains(&region.name)).map_or(NONE, |region| region.binding)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

        #[test]
        fn each_reference_finds_its_innermost_region(
            shapes in prop::collection::vec((0..4_u32, 0..60_u32, 0..60_u32), 0..40),
            names in prop::collection::vec((1..5_u32).prop_map(Name), 60),
        ) {
            let region = |(&(name, a, b), index): (&(u32, u32, u32), u32)| {
                Region { name: Name(name), from: NodeId(a.min(b)), to: NodeId(a.max(b)), binding: if name == 0 { NONE } else { index } }
            };
            let mut regions: Vec<_> = shapes.iter().zip(0..).map(region).collect();
            regions.sort_by_key(|region| region.to);
            let nodes: Vec<_> = (0..60).map(NodeId).collect();
            let mut targets = vec![0; nodes.len()];
            Resolver::default().resolve(5, &regions, &nodes, &names, &mut targets);
            let expected: Vec<_> = nodes.iter().zip(&names).map(|(&node, &name)| by_search(&regions, node, name)).collect();
            prop_assert_eq!(targets, expected);
        }
    }
}
