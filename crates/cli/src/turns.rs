//! Prints the reports of several threads in the order of their files.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::console::{Console, Report};

/// Threads wait while so many bytes of output are held back behind a slow file.
const MAX_HELD_BYTES: usize = 16 << 20;

/// Whether output is to be seen at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    Now,
    WhenConvenient,
}

/// Each method takes a file's index in that order.
pub struct Turns<'a> {
    queue: Mutex<Queue<'a>>,
    has_moved: Condvar,
}

/// Reports on their way to the console.
struct Queue<'a> {
    console: &'a mut Console,
    next: usize,
    held: BTreeMap<usize, Report>,
    held_bytes: usize,
    /// How many threads wait for room or for their turn.
    waiting: usize,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Turns<'a> {
    pub fn new(console: &'a mut Console) -> Self {
        let queue = Queue { console, next: 0, held: BTreeMap::new(), held_bytes: 0, waiting: 0 };
        Self { queue: Mutex::new(queue), has_moved: Condvar::new() }
    }

    /// Prints and empties a buffer, if it is its turn.
    pub fn offer(&self, index: usize, out: &mut Vec<u8>) {
        let mut queue = lock(&self.queue);
        if queue.next == index {
            queue.console.print_output(out);
        }
    }

    /// Prints a report if it is its turn, or else holds it back. Returns whether output is still wanted.
    pub fn deliver(&self, index: usize, report: &mut Report) -> bool {
        let mut guard = lock(&self.queue);
        let queue = &mut *guard;
        if index != queue.next {
            queue.held_bytes += report.size();
            queue.held.insert(index, std::mem::take(report));
            let queue = self.wait(guard, |queue| queue.held_bytes > MAX_HELD_BYTES && queue.next <= index);
            return queue.console.is_open();
        }
        queue.console.print(report);
        queue.next += 1;
        while let Some(mut held) = queue.held.remove(&queue.next) {
            queue.held_bytes -= held.size();
            queue.console.print(&mut held);
            queue.next += 1;
        }
        if queue.waiting > 0 {
            self.has_moved.notify_all();
        }
        queue.console.is_open()
    }

    /// Prints what a stream has so far, if it is its turn or that is worth waiting for. Returns as the above does.
    pub fn deliver_part(&self, index: usize, report: &mut Report, urgency: Urgency) -> bool {
        let must_print = urgency == Urgency::Now || report.size() > MAX_HELD_BYTES / 4;
        let mut queue = self.wait(lock(&self.queue), |queue| must_print && queue.next != index);
        if queue.next == index {
            queue.console.print_part(report);
        }
        if urgency == Urgency::Now {
            queue.console.flush();
        }
        queue.console.is_open()
    }

    fn wait<'g>(
        &self,
        mut queue: MutexGuard<'g, Queue<'a>>,
        must_wait: impl Fn(&Queue<'a>) -> bool,
    ) -> MutexGuard<'g, Queue<'a>> {
        queue.waiting += 1;
        queue = self.has_moved.wait_while(queue, |queue| must_wait(queue)).unwrap_or_else(PoisonError::into_inner);
        queue.waiting -= 1;
        queue
    }
}
