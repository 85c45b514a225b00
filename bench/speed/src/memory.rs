//! The heap that each parser's results take, as the allocator counts it. That covers tree-sitter's C code too.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn heap_in_use() -> Option<usize> {
    // SAFETY: `mallinfo2` only reads the allocator's counters.
    let info = unsafe { libc::mallinfo2() };
    Some(info.uordblks + info.hblkhd)
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn heap_in_use() -> Option<usize> {
    None
}

/// The bytes that the results for all inputs take while they are held at once.
pub fn held_by_all<I: IntoIterator, T>(inputs: I, work: impl FnMut(I::Item) -> T) -> Option<usize> {
    let before = heap_in_use()?;
    let results: Vec<T> = std::hint::black_box(inputs.into_iter().map(work).collect());
    let held = heap_in_use()?.saturating_sub(before);
    drop(results);
    Some(held)
}
