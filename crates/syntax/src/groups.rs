/// Items grouped by small keys, in two flat columns.
pub struct Groups<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Groups<T> {
    fn default() -> Self {
        Self { starts: Vec::new(), items: Vec::new() }
    }
}

impl<T: Copy> Groups<T> {
    /// Replaces the groups with those of `pairs`, whose keys are below `keys`. Each group keeps its items' order.
    pub fn fill(&mut self, keys: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) {
        self.starts.clear();
        self.starts.resize(keys + 2, 0);
        self.items.clear();
        self.items.extend(pairs.clone().map(|(key, item)| {
            self.starts[key + 2] += 1;
            item
        }));
        for key in 0..keys {
            self.starts[key + 2] += self.starts[key + 1];
        }
        // Each start is one place late, and has moved on to the next group's when its own group is full.
        for (key, item) in pairs {
            self.items[self.starts[key + 1] as usize] = item;
            self.starts[key + 1] += 1;
        }
    }

    /// The items of one key.
    #[inline]
    pub fn get(&self, key: usize) -> &[T] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}
