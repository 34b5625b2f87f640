//! The default limit of a table: a fixed amount of work.
//!
//! Work is estimated from the values alone, at fixed heaps. So the limit of a rule is the same on
//! every machine, with any threads, and in whatever order heaps are asked for.

use super::census::Census;
use super::generator::Kind;
use super::shape::Shape;
use super::values::Value;
use crate::Rule;

/// In units of about a processor cycle: a few seconds.
const WORK: u64 = 8_000_000_000;
const FIRST_HEAPS: usize = 1024;

#[derive(Clone, Debug)]
pub(super) struct Budget {
    shape: Shape,
    census: Census,
    granted: usize,
    left: u64,
    /// What a heap cost at the last grant.
    cost: u64,
}

impl Budget {
    pub(super) fn new(rule: &Rule) -> Self {
        let shape = Shape::new(rule);
        Self { census: Census::new(&shape), shape, granted: FIRST_HEAPS, left: WORK, cost: 1000 }
    }

    /// How many values the table may have. That is more than it has, unless the work is used up.
    pub(super) fn allowance<V: Value>(&mut self, values: &[V]) -> usize {
        if values.len() == self.granted && self.left > 0 {
            self.census.update(values);
            self.cost = self.cost_of_a_heap();
            let heaps = (self.granted as u64 / 16).min(self.left.div_ceil(self.cost));
            self.left = self.left.saturating_sub(heaps * self.cost);
            self.granted += heaps as usize;
        }
        self.granted
    }

    /// About where the work will be used up.
    pub(super) fn forecast(&self) -> u64 {
        self.granted as u64 + self.left / self.cost
    }

    fn cost_of_a_heap(&self) -> u64 {
        let Self { shape, census, .. } = self;
        let splits = if shape.splits.is_empty() {
            0
        } else {
            // Only the full method's estimate is sure; the others can be far too low.
            let [sieve, sweep, full] = Kind::ALL.map(|kind| kind.cost(shape, census));
            100 + full
                .min(2 * sieve.min(sweep) + census.heaps() / 2048 * census.rare_heaps() / 2048)
        };
        (100 + 4 * shape.takes.len() + splits) as u64
    }
}
