//! Checked memory. The upper half of an address numbers its allocation, and no number is used twice.

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use super::Fault;
use crate::MAX_BYTES;

/// The lower half of an allocation's first address, which leaves room to step back from it.
const START: u32 = 1 << 31;

/// What each allocation or call counts for, beside its contents.
const OVERHEAD: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    /// A constant, or a function, which has no bytes.
    ReadOnly,
    /// A global or a slot.
    Declared,
    Dynamic,
}

#[derive(Default)]
pub(super) struct Heap {
    allocations: HashMap<u32, (Vec<u8>, Sort), RandomState>,
    count: u32,
    used: u64,
}

fn number_of(address: u64) -> u32 {
    (address >> 32) as u32
}

/// The address of the allocation that is made after so many others.
pub(super) fn address_of(index: u32) -> u64 {
    u64::from(index + 1) << 32 | u64::from(START)
}

/// The reverse, for an address at which an allocation starts.
pub(super) fn index_of(address: u64) -> Option<u32> {
    number_of(address).checked_sub(1).filter(|_| address as u32 == START)
}

pub(super) fn offset(address: u64, bytes: u64) -> Result<u64, Fault> {
    let moved = address.wrapping_add(bytes);
    if number_of(moved) == number_of(address) {
        Ok(moved)
    } else {
        Err("this address is far outside its allocation".into())
    }
}

impl Heap {
    /// Counts some bytes against the limit.
    pub fn reserve(&mut self, bytes: u64) -> Result<(), Fault> {
        if bytes > u64::from(MAX_BYTES).saturating_sub(self.used) || self.count == u32::MAX - 1 {
            return Err("the program needs more than 1 GiB of memory".into());
        }
        self.used += bytes + OVERHEAD;
        Ok(())
    }

    pub fn release(&mut self, bytes: u64) {
        self.used -= bytes + OVERHEAD;
    }

    /// Memory that starts with `first`, and is zero after that.
    pub fn allocate(&mut self, size: u64, first: &[u8], sort: Sort) -> Result<u64, Fault> {
        self.reserve(size)?;
        let (address, mut bytes) = (address_of(self.count), vec![0; size as usize]);
        bytes[..first.len()].copy_from_slice(first);
        self.count += 1;
        self.allocations.insert(number_of(address), (bytes, sort));
        Ok(address)
    }

    /// Gives back what it held.
    pub fn free(&mut self, address: u64, sort: Sort) -> Result<Vec<u8>, Fault> {
        if index_of(address).is_none() || self.allocation(address)?.1 != sort {
            return Err("this address did not come from `@malloc`".into());
        }
        let (bytes, _) = self.allocations.remove(&number_of(address)).expect("it was found");
        self.release(bytes.len() as u64);
        Ok(bytes)
    }

    fn allocation(&mut self, address: u64) -> Result<&mut (Vec<u8>, Sort), Fault> {
        let number = number_of(address);
        let fault = match number {
            0 => "this address is null",
            _ if number <= self.count => "this memory has been freed, or its function has returned",
            _ => "this address is of no allocation",
        };
        self.allocations.get_mut(&number).ok_or_else(|| fault.into())
    }

    fn bytes(&mut self, address: u64, size: u64, writes: bool) -> Result<&mut [u8], Fault> {
        let (bytes, sort) = self.allocation(address)?;
        if writes && *sort == Sort::ReadOnly {
            return Err("this writes to a constant".into());
        }
        let (start, length) = (i64::from(address as u32) - i64::from(START), bytes.len());
        let found = usize::try_from(start)
            .ok()
            .and_then(|start| bytes.get_mut(start..)?.get_mut(..usize::try_from(size).ok()?));
        found.ok_or_else(|| {
            format!("this access of size {size} at offset {start} is outside an allocation of size {length}").into()
        })
    }

    pub fn read(&mut self, address: u64, size: u64) -> Result<&[u8], Fault> {
        self.bytes(address, size, false).map(|bytes| &*bytes)
    }

    pub fn write(&mut self, address: u64, size: u64) -> Result<&mut [u8], Fault> {
        self.bytes(address, size, true)
    }

    /// The bytes up to a NUL.
    pub fn string(&mut self, address: u64) -> Result<&[u8], Fault> {
        self.read(address, 1)?;
        let rest = &self.allocation(address)?.0[(address as u32 - START) as usize..];
        Ok(&rest[..memchr::memchr(0, rest).ok_or("this string has no NUL in its allocation")?])
    }
}
