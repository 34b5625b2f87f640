//! The method for rules with very many values, or many digits that split.
//!
//! It marks every split of each sum, but only once: all digits of a code share the result.

use std::collections::VecDeque;

use fearless_simd::{Level, Simd, dispatch};

use super::census::Census;
use super::crew::{BATCH, Crew};
use super::holes::Holes;
use super::marks;
use super::shape::Shape;
use super::values::{Stop, Value, push};

#[derive(Clone, Debug)]
pub(super) struct Full {
    level: Level,
    shape: Shape,
    /// Above every value: a power of two, and at least one word of bits.
    bound: usize,
    /// The values that no split of a sum has, for the latest sum first.
    sums: VecDeque<Holes>,
    batch: Vec<Holes>,
    heap_cost: usize,
}

impl Full {
    /// Rough processor cycles for a heap.
    pub(super) fn cost(shape: &Shape, census: &Census) -> usize {
        let for_each_digit = 10 + census.bound() / 128;
        200 + census.heaps() * 5 / 8 + census.bound() / 6 + shape.splits.len() * for_each_digit
    }

    /// Call [`renew`](Self::renew) next.
    pub(super) fn new(level: Level, shape: &Shape) -> Self {
        Self {
            level,
            shape: shape.clone(),
            bound: 0,
            sums: VecDeque::new(),
            batch: Vec::new(),
            heap_cost: 0,
        }
    }

    /// Prepares for the heaps after `values`, and returns up to how many values that holds.
    pub(super) fn renew<V: Value>(&mut self, values: &[V], census: &Census) -> usize {
        self.heap_cost = Self::cost(&self.shape, census);
        if self.bound != census.mark_bound() {
            self.bound = census.mark_bound();
            self.batch = vec![Holes::new(self.bound); BATCH];
            let kept = self.shape.splits.last().map_or(0, |cells| cells + 1);
            let mut sums = vec![Holes::new(self.bound); kept];
            dispatch!(self.level, simd => self.split(simd, values, values.len() - kept, &mut sums));
            self.sums = sums.into_iter().rev().collect();
        }
        values.len() + values.len() / 16
    }

    /// Extends `values` to `heaps` values.
    pub(super) fn extend<V: Value>(
        &mut self,
        values: &mut Vec<V>,
        heaps: usize,
        crew: &Crew,
    ) -> Result<(), Stop> {
        let mut batch = std::mem::take(&mut self.batch);
        let mut outcome = Ok(());
        while values.len() < heaps && outcome.is_ok() {
            let batch = &mut batch[..BATCH.min(heaps - values.len())];
            crew.share(batch.len() * self.heap_cost, batch, |first, share| {
                dispatch!(self.level, simd => self.split(simd, values, values.len() + first, share));
            });
            outcome = dispatch!(self.level, _ => self.settle(values, batch));
        }
        self.batch = batch;
        outcome
    }

    /// Finds the holes of the sums from `first`, by their splits within `values`.
    #[inline(always)]
    fn split<S: Simd, V: Value>(&self, simd: S, values: &[V], first: usize, share: &mut [Holes]) {
        let mut is_option = vec![0; self.bound];
        for (sum, holes) in (first..).zip(share) {
            let parts = self.shape.smaller_parts(sum, values.len());
            marks::mark_stretches(simd, &mut is_option, values, sum, parts, usize::MAX);
            holes.take_from(simd, &mut is_option);
        }
    }

    /// Adds the splits with a part in the batch, and values its heaps.
    #[inline(always)]
    fn settle<V: Value>(&mut self, values: &mut Vec<V>, batch: &mut [Holes]) -> Result<(), Stop> {
        let first = values.len();
        let mut holes = Holes::new(self.bound);
        for (heap, latest) in (first..).zip(batch) {
            latest.fill_splits(values, heap, first);
            let row =
                |cells: usize| cells.checked_sub(1).map_or(&*latest, |older| &self.sums[older]);
            holes.keep_common(self.shape.splits.iter().map(|&cells| row(cells)));
            for cells in &self.shape.takes {
                holes.fill(values[heap - cells].get());
            }
            let value = holes.iter().next().unwrap_or(self.bound);
            push(values, value)?;
            self.sums.rotate_right(1);
            std::mem::swap(&mut self.sums[0], latest);
            if value == self.bound {
                return Err(Stop::OutgrewBound);
            }
        }
        Ok(())
    }
}
