//! Making one binding of several declarations, and one reference of several that agree.

use crate::tables::{NONE, Tables};
use crate::{Role, Scoping};

impl<L: Scoping> Tables<L> {
    /// Keeps the first of the references that have the same node and the same target.
    pub fn drop_repeated_references(&mut self) {
        let Self { reference_nodes: nodes, reference_roles: roles, reference_targets: targets, .. } = self;
        let mut kept = 0;
        for index in 0..nodes.len() {
            let mut same_node = (0..kept).rev().take_while(|&earlier| nodes[earlier] == nodes[index]);
            if !same_node.any(|earlier| targets[earlier] == targets[index]) {
                (nodes[kept], roles[kept], targets[kept]) = (nodes[index], roles[index], targets[index]);
                kept += 1;
            }
        }
        nodes.truncate(kept);
        roles.truncate(kept);
        targets.truncate(kept);
    }

    /// Keeps the first of each group of merged bindings, and turns the others into references to it.
    pub fn merge_bindings(&mut self, merges: &[(u32, u32)]) {
        // Each binding points to an earlier one of its group, or to itself.
        let mut earlier: Vec<u32> = (0..self.bindings.len() as u32).collect();
        for &(a, b) in merges {
            let [a, b] = [a, b].map(|mut binding| {
                while earlier[binding as usize] != binding {
                    earlier[binding as usize] = earlier[earlier[binding as usize] as usize];
                    binding = earlier[binding as usize];
                }
                binding
            });
            earlier[a.max(b) as usize] = a.min(b);
        }

        // In order, each entry becomes its group's new index.
        let (mut new_index, mut index, mut kept, mut repeats) = (earlier, 0, 0, Vec::new());
        self.bindings.retain(|binding| {
            let is_first = new_index[index] as usize == index;
            new_index[index] = if is_first { kept } else { new_index[new_index[index] as usize] };
            if !is_first {
                repeats.push((binding.node, new_index[index]));
            }
            (index, kept) = (index + 1, kept + u32::from(is_first));
            is_first
        });
        for target in &mut self.reference_targets {
            *target = new_index.get(*target as usize).copied().unwrap_or(NONE);
        }

        // The new references are put in their places from the back, by moving each run of old ones once.
        let Self { reference_nodes: nodes, reference_roles: roles, reference_targets: targets, .. } = self;
        let mut end = nodes.len();
        nodes.extend(repeats.iter().map(|&(node, _)| node));
        roles.resize(nodes.len(), Role::Declare);
        targets.resize(nodes.len(), NONE);
        for (before, &(node, target)) in repeats.iter().enumerate().rev() {
            let start = nodes[..end].partition_point(|&old| old < node);
            nodes.copy_within(start..end, start + before + 1);
            roles.copy_within(start..end, start + before + 1);
            targets.copy_within(start..end, start + before + 1);
            (nodes[start + before], roles[start + before], targets[start + before]) = (node, Role::Declare, target);
            end = start;
        }
    }
}
