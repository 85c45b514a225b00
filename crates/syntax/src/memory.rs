//! Hints that make memory ready before it is used. None of them changes any value.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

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
        advised(bytes.as_mut_ptr(), bytes.capacity());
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
                advised(block.as_mut_ptr(), BLOCK);
            }
        }
    }
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    let _ = bytes;
}

/// The system's allocator, which asks for huge pages for each large block. It suits a program that soon fills what it takes.
pub struct HugePages;

// SAFETY: each call is passed on as it is.
unsafe impl GlobalAlloc for HugePages {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the same.
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Asks for huge pages for a block that can hold one, and returns it.
#[inline(always)]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    const HUGE_PAGE: usize = 2 << 20;
    if size >= HUGE_PAGE && !block.is_null() {
        // SAFETY: `sysconf` only reads, and this advice leaves the contents of any memory alone.
        #[cfg(target_os = "linux")]
        unsafe {
            let slack = block.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            libc::madvise(block.wrapping_sub(slack).cast(), slack + size, libc::MADV_HUGEPAGE);
        }
    }
    block
}
