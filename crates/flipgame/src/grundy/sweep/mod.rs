//! The method for rules with many distinct values or many rare heaps. For each heap:
//!
//! 1. A sample of its splits, spread over their whole range, leaves some [`Holes`]: values that
//!    no option has so far. Where rare heaps are few enough, all their splits are in the sample,
//!    and then a hole that would make the heap common is final.
//! 2. Vectors pass over the splits, round and round, and [`watch`] for the lowest holes. The
//!    heap's value is the lowest hole that is final or has lasted a whole round.
//!
//! Threads do that for a few heaps at once, without the splits that have one of those as a part.

mod nibbles;
mod watch;

use fearless_simd::{Level, Simd, dispatch};

use super::census::Census;
use super::crew::{BATCH, Crew};
use super::holes::Holes;
use super::marks;
use super::rare::{Rare, within};
use super::shape::Shape;
use super::values::{Stop, Value, push};
use nibbles::Nibbles;
use watch::Watch;

/// How many splits are sampled for each distinct value.
const SAMPLE: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Sweep {
    level: Level,
    shape: Shape,
    /// Kept only while going through the rare heaps pays.
    rare: Option<Rare>,
    nibbles: Nibbles,
    /// Above every value: a power of two, and at least one word of bits.
    bound: usize,
    /// How many stretches to sample for each digit that splits.
    stretches: usize,
    /// Rough processor cycles for a heap's sample, and for its watch of late.
    sample_cost: usize,
    watch_cost: usize,
    batch: Vec<Guess>,
}

/// A heap as seen without the other heaps of its batch.
#[derive(Clone, Debug)]
struct Guess {
    holes: Holes,
    value: usize,
    watch_cost: usize,
}

/// Rough processor cycles for ruling a value out, by every split and by the rare heaps.
fn proof_costs(census: &Census) -> (usize, usize) {
    (census.heaps() / 9, 3 * census.rare_heaps())
}

impl Sweep {
    /// Rough processor cycles for a heap.
    pub(super) fn cost(shape: &Shape, census: &Census) -> usize {
        let (every_split, through_rare) = proof_costs(census);
        500 + 9 * census.distinct_values() + shape.splits.len() * every_split.min(through_rare)
    }

    /// Call [`renew`](Self::renew) next.
    pub(super) fn new(level: Level, shape: &Shape) -> Self {
        Self {
            level,
            shape: shape.clone(),
            rare: None,
            nibbles: Nibbles::default(),
            bound: 0,
            stretches: 0,
            sample_cost: 0,
            watch_cost: 0,
            batch: Vec::new(),
        }
    }

    /// Prepares for the heaps after `values`, and returns up to how many values that holds.
    pub(super) fn renew<V: Value>(&mut self, values: &[V], census: &Census) -> usize {
        let (every_split, through_rare) = proof_costs(census);
        match &mut self.rare {
            _ if through_rare >= every_split => self.rare = None,
            Some(rare) => rare.renew(values, census),
            None => self.rare = Some(Rare::new(values, census.space())),
        }
        self.bound = census.mark_bound();
        self.stretches = (SAMPLE * census.distinct_values())
            .div_ceil(marks::stretch::<V>() * self.shape.splits.len());
        let listed = self.rare.as_ref().map_or(0, |rare| rare.heaps.len());
        let marks = self.stretches * marks::stretch::<V>() + 2 * listed;
        self.sample_cost = 300 + self.bound / 6 + self.shape.splits.len() * marks * 5 / 4;
        self.batch = vec![Guess { holes: Holes::new(self.bound), value: 0, watch_cost: 0 }; BATCH];
        let until = values.len() + values.len() / 16;
        self.nibbles.reset(values, until);
        until
    }

    /// Rough processor cycles for one of the latest heaps.
    pub(super) fn measured_cost(&self) -> usize {
        self.sample_cost + self.watch_cost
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
            let size = if crew.would_share(BATCH * self.measured_cost()) { BATCH } else { 1 };
            let batch = &mut batch[..size.min(heaps - values.len())];
            crew.share(batch.len() * self.measured_cost(), batch, |first, share| {
                dispatch!(self.level, simd => self.guess(simd, values, values.len() + first, share));
            });
            outcome = dispatch!(self.level, simd => self.confirm(simd, values, batch));
        }
        self.batch = batch;
        outcome
    }

    /// Values the heaps from `first` by their options within `values`.
    #[inline(always)]
    fn guess<S: Simd, V: Value>(&self, simd: S, values: &[V], first: usize, share: &mut [Guess]) {
        let mut is_option = vec![0; self.bound];
        for (heap, Guess { holes, value, watch_cost }) in (first..).zip(share) {
            self.sample(simd, values, heap, &mut is_option);
            holes.take_from(simd, &mut is_option);
            (*value, *watch_cost) = self.lowest_true_hole(simd, values, heap, holes);
        }
    }

    /// Adds the options that the guesses could not know, and searches again where one mattered.
    #[inline(always)]
    fn confirm<S: Simd, V: Value>(
        &mut self,
        simd: S,
        values: &mut Vec<V>,
        batch: &mut [Guess],
    ) -> Result<(), Stop> {
        let first = values.len();
        for (heap, Guess { holes, value: guess, watch_cost }) in (first..).zip(batch) {
            self.watch_cost = (63 * self.watch_cost + *watch_cost) / 64;
            for cells in &self.shape.takes {
                holes.fill(values[heap - cells].get());
            }
            for cells in &self.shape.splits {
                holes.fill_splits(values, heap - cells, first);
            }
            let value = if holes.has(*guess) {
                *guess
            } else {
                self.lowest_true_hole(simd, values, heap, holes).0
            };
            push(values, value)?;
            self.nibbles.push(value);
            if let Some(rare) = &mut self.rare {
                rare.note(heap, value);
            }
            if value == self.bound {
                return Err(Stop::OutgrewBound);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn sample<S: Simd, V: Value>(&self, simd: S, values: &[V], heap: usize, is_option: &mut [u8]) {
        for option in self.shape.takes.iter().filter_map(|cells| values.get(heap - cells)) {
            is_option[option.get()] = 1;
        }
        for cells in &self.shape.splits {
            let sum = heap - cells;
            let parts = self.shape.smaller_parts(sum, values.len());
            if let Some(rare) = &self.rare {
                marks::mark_listed(is_option, values, sum, within(&rare.heaps, parts.start..sum));
            }
            marks::mark_stretches(simd, is_option, values, sum, parts, self.stretches);
        }
    }

    /// Fills holes until the lowest is sure to be no option of `heap` within `values`.
    /// Returns it, and what that cost.
    #[inline(always)]
    fn lowest_true_hole<S: Simd, V: Value>(
        &self,
        simd: S,
        values: &[V],
        heap: usize,
        holes: &mut Holes,
    ) -> (usize, usize) {
        let is_final = |&value: &usize| {
            self.rare.as_ref().is_some_and(|rare| rare.space.is_common(heap, value))
        };
        let ceiling =
            self.rare.as_ref().and_then(|_| holes.iter().find(is_final)).unwrap_or(self.bound);
        let splits =
            |cells: &usize| (heap - cells, self.shape.smaller_parts(heap - cells, values.len()));
        let round = self.shape.splits.iter().map(|cells| splits(cells).1.len()).sum();

        let mut watch = Watch::new(simd, holes, ceiling, round);
        loop {
            for (sum, parts) in self.shape.splits.iter().map(splits) {
                if let Some(value) = watch.pass(values, &self.nibbles, sum, parts) {
                    return (value, watch.cost());
                }
            }
        }
    }
}
