//! Picks the method that extends a table, and picks again as the table grows.

use fearless_simd::Level;

use super::census::Census;
use super::crew::Crew;
use super::shape::Shape;
use super::sieve::Sieve;
use super::sweep::Sweep;
use super::values::{Stop, TooWide, Value, push};
use super::{definition, subtraction};
use crate::Rule;

/// The tuned methods start here: past the longest code by enough splits to fill their vectors.
const FIRST_TUNED_HEAP: usize = 640;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Sieve,
    Sweep,
}

#[derive(Clone, Debug)]
enum Method {
    Sieve(Box<Sieve>),
    Sweep(Box<Sweep>),
}

#[derive(Clone, Debug)]
pub(super) struct Generator {
    level: Level,
    shape: Shape,
    census: Census,
    method: Option<Method>,
    /// How many values the method is prepared for.
    prepared_for: usize,
    pub(super) crew: Crew,
    /// Lets tests try a method on rules for which it is not the cheaper.
    pub(super) forced: Option<Kind>,
}

impl Generator {
    pub(super) fn new(rule: &Rule, level: Level) -> Self {
        let shape = Shape::new(rule);
        let census = Census::new(&shape);
        Self {
            level,
            shape,
            census,
            method: None,
            prepared_for: 0,
            crew: Crew::new(None),
            forced: None,
        }
    }

    /// Extends `values` to `heaps` values. Every call must be given the same rule and table.
    pub(super) fn extend<V: Value>(
        &mut self,
        rule: &Rule,
        values: &mut Vec<V>,
        heaps: usize,
    ) -> Result<(), TooWide> {
        while values.len() < heaps.min(FIRST_TUNED_HEAP) {
            let value = definition::next_value(rule, values);
            push(values, value)?;
        }
        if self.shape.splits.is_empty() {
            return subtraction::extend(&self.shape.takes, values, heaps);
        }
        self.crew.clone().host(|| self.extend_tuned(values, heaps))
    }

    fn extend_tuned<V: Value>(&mut self, values: &mut Vec<V>, heaps: usize) -> Result<(), TooWide> {
        while values.len() < heaps {
            let mut method = match self.method.take() {
                Some(method) if values.len() < self.prepared_for => method,
                previous => self.prepare(previous, values),
            };
            let heaps = heaps.min(self.prepared_for);
            let outcome = match &mut method {
                Method::Sieve(sieve) => sieve.extend(values, heaps, &self.crew),
                Method::Sweep(sweep) => sweep.extend(values, heaps, &self.crew),
            };
            self.method = Some(method);
            match outcome {
                Ok(()) => {}
                Err(Stop::OutgrewBound) => self.prepared_for = 0,
                Err(Stop::TooWide) => return Err(TooWide),
            }
        }
        Ok(())
    }

    fn prepare<V: Value>(&mut self, previous: Option<Method>, values: &[V]) -> Method {
        let Self { level, shape, census, .. } = self;
        census.update(values);
        // A change of method costs what the old one had learnt, so it must be worth a quarter.
        let sieve_weight = if matches!(previous, Some(Method::Sieve(_))) { 3 } else { 4 };
        let sieve_is_cheaper =
            sieve_weight * Sieve::cost(shape, census) <= 4 * Sweep::cost(shape, census);
        let kind = self.forced.unwrap_or(if sieve_is_cheaper { Kind::Sieve } else { Kind::Sweep });
        let mut method = match (kind, previous) {
            (Kind::Sieve, Some(method @ Method::Sieve(_)))
            | (Kind::Sweep, Some(method @ Method::Sweep(_))) => method,
            (Kind::Sieve, _) => Method::Sieve(Box::new(Sieve::new(*level, shape, values, census))),
            (Kind::Sweep, _) => Method::Sweep(Box::new(Sweep::new(*level, shape))),
        };
        self.prepared_for = match &mut method {
            Method::Sieve(sieve) => sieve.renew(values, census, &self.crew),
            Method::Sweep(sweep) => sweep.renew(values, census),
        };
        method
    }
}
