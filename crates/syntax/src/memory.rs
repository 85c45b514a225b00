//! Hints that make memory ready before it is used. None of them changes any value.
#![allow(unsafe_code)]

/// Starts to bring some cells into the cache, so that their misses overlap each other and the work before them.
#[inline(always)]
pub fn prefetch<T>(cells: &[T]) {
    const LINE: usize = 64;
    for _line in cells.iter().step_by(LINE.div_ceil(size_of::<T>())) {
        // SAFETY: every x86-64 processor has this instruction, which reads nothing into the program.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_line).cast());
        }
    }
}

/// Makes room for bytes that will be written in order. Much room is asked for in huge pages, since the faults of small
/// ones can take longer than the writing.
pub fn reserve(bytes: &mut Vec<u8>, additional: usize) {
    let capacity = bytes.capacity();
    bytes.reserve(additional);
    if bytes.capacity() > capacity {
        advise_huge_pages(bytes);
    }
}

/// Has the calling thread's next allocations, of about so many bytes in all, come from huge pages and stay in the heap. A
/// short-lived process saves a quarter of its time on a large file so.
///
/// It changes the settings of glibc's allocator for the whole process, so it is for programs and not for libraries.
pub fn prepare_heap(bytes: usize) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        /// The most that glibc lets a block in its heap have.
        const LARGEST: usize = 32 << 20;
        const BLOCK: usize = LARGEST / 2;
        const MOST: usize = 8 * LARGEST;
        // SAFETY: these settings only decide when the allocator maps and unmaps memory.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST as i32);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * MOST as i32);
        }
        // Each is freed untouched, and the advice stays with its addresses.
        let mut blocks: Vec<Vec<u8>> = vec![Vec::new(); bytes.min(MOST).div_ceil(BLOCK)];
        for block in &mut blocks {
            if block.try_reserve_exact(BLOCK).is_ok() {
                advise_huge_pages(block);
            }
        }
    }
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    let _ = bytes;
}

#[cfg(target_os = "linux")]
fn advise_huge_pages(bytes: &mut Vec<u8>) {
    const HUGE_PAGE: usize = 2 << 20;
    let room = bytes.spare_capacity_mut();
    if room.len() >= HUGE_PAGE {
        // SAFETY: `sysconf` only reads. The range is the pages that hold memory of `bytes`, and this advice leaves the
        // contents of all of them alone.
        unsafe {
            let slack = room.as_ptr().addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            libc::madvise(room.as_mut_ptr().wrapping_sub(slack).cast(), slack + room.len(), libc::MADV_HUGEPAGE);
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn advise_huge_pages(_: &mut Vec<u8>) {}
