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

#[cfg(target_os = "linux")]
fn advise_huge_pages(bytes: &mut Vec<u8>) {
    const HUGE_PAGE: usize = 2 << 20;
    let room = bytes.spare_capacity_mut();
    let aligned = room.get_mut(room.as_ptr().align_offset(HUGE_PAGE)..).unwrap_or_default();
    if aligned.len() >= HUGE_PAGE {
        // SAFETY: the range lies in memory that `bytes` owns, and this advice leaves its contents alone.
        unsafe {
            libc::madvise(aligned.as_mut_ptr().cast(), aligned.len() / HUGE_PAGE * HUGE_PAGE, libc::MADV_HUGEPAGE)
        };
    }
}

#[cfg(not(target_os = "linux"))]
fn advise_huge_pages(_: &mut Vec<u8>) {}
