//! Threads for the parts of a block that are worth sharing.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Rough processor cycles below which waking a thread costs more than it saves.
const WORTH_SHARING: usize = 60_000;
/// How many neighbouring heaps threads take on at once, each without the others' values.
pub(super) const BATCH: usize = 48;
/// A block has no work for more.
const MAX_THREADS: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Crew {
    threads: Option<NonZeroUsize>,
    worth_sharing: usize,
    /// Started on first need. Without one, the caller's thread does the work.
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

impl Crew {
    /// At most `threads` threads, or one a core.
    pub(super) fn new(threads: Option<NonZeroUsize>) -> Self {
        Self { threads, worth_sharing: WORTH_SHARING, pool: Arc::default() }
    }

    /// A crew that shares all work, however small.
    #[cfg(test)]
    pub(super) fn eager(threads: usize) -> Self {
        Self { worth_sharing: 0, ..Self::new(NonZeroUsize::new(threads)) }
    }

    fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let threads = self.threads.or_else(|| std::thread::available_parallelism().ok())?.get();
            (threads > 1).then(|| {
                ThreadPoolBuilder::new().num_threads(threads.min(MAX_THREADS)).build().ok()
            })?
        };
        self.pool.get_or_init(start).as_ref()
    }

    /// Runs `work` inside the pool if that has started, where sharing needs no hand-over.
    pub(super) fn host<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self.pool.get() {
            Some(Some(pool)) => pool.install(work),
            _ => work(),
        }
    }

    pub(super) fn would_share(&self, cost: usize) -> bool {
        cost >= self.worth_sharing && self.pool().is_some()
    }

    /// Calls `work` on pieces that make up `items`, with the index at which each begins.
    pub(super) fn share<T: Send>(
        &self,
        cost: usize,
        items: &mut [T],
        work: impl Fn(usize, &mut [T]) + Sync,
    ) {
        match self.would_share(cost).then(|| self.pool()).flatten() {
            Some(pool) => {
                let size = items.len().div_ceil(12 * pool.current_num_threads());
                let pieces = items.par_chunks_mut(size).enumerate();
                pool.install(|| pieces.for_each(|(index, piece)| work(index * size, piece)));
            }
            None => work(0, items),
        }
    }
}
