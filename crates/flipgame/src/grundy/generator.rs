//! Picks the method that extends a table, and picks again as the table grows.

use fearless_simd::Level;

use super::census::Census;
use super::crew::Crew;
use super::full::Full;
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
    Full,
}

impl Kind {
    pub(super) const ALL: [Self; 3] = [Self::Sieve, Self::Sweep, Self::Full];

    /// Rough processor cycles for a heap, going by the counts alone.
    pub(super) fn cost(self, shape: &Shape, census: &Census) -> usize {
        match self {
            Self::Sieve => Sieve::cost(shape, census),
            Self::Sweep => Sweep::cost(shape, census),
            Self::Full => Full::cost(shape, census),
        }
    }
}

#[derive(Clone, Debug)]
enum Method {
    Sieve(Box<Sieve>),
    Sweep(Box<Sweep>),
    Full(Box<Full>),
}

impl Method {
    fn kind(&self) -> Kind {
        match self {
            Self::Sieve(_) => Kind::Sieve,
            Self::Sweep(_) => Kind::Sweep,
            Self::Full(_) => Kind::Full,
        }
    }

    fn measured_cost(&self) -> Option<usize> {
        match self {
            Self::Sieve(sieve) => sieve.measured_cost(),
            Self::Sweep(sweep) => Some(sweep.measured_cost()),
            Self::Full(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Generator {
    level: Level,
    shape: Shape,
    census: Census,
    method: Option<Method>,
    /// How many values the method is prepared for.
    prepared_for: usize,
    /// For each kind, how many times its estimate it cost when it was last in use.
    corrections: [f64; 3],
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
            corrections: [1.0; 3],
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
                Method::Full(full) => full.extend(values, heaps, &self.crew),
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
        self.census.update(values);
        let cheapest = self.cheapest(previous.as_ref());
        let kind = self.forced.unwrap_or(cheapest);
        let Self { level, shape, census, .. } = self;
        let mut method =
            previous.filter(|method| method.kind() == kind).unwrap_or_else(|| match kind {
                Kind::Sieve => Method::Sieve(Box::new(Sieve::new(*level, shape, values, census))),
                Kind::Sweep => Method::Sweep(Box::new(Sweep::new(*level, shape))),
                Kind::Full => Method::Full(Box::new(Full::new(*level, shape))),
            });
        self.prepared_for = match &mut method {
            Method::Sieve(sieve) => sieve.renew(values, census, &self.crew),
            Method::Sweep(sweep) => sweep.renew(values, census),
            Method::Full(full) => full.renew(values, census),
        };
        method
    }

    fn cheapest(&mut self, current: Option<&Method>) -> Kind {
        let mut costs = Kind::ALL.map(|kind| kind.cost(&self.shape, &self.census) as f64);
        for ((kind, cost), correction) in
            Kind::ALL.into_iter().zip(&mut costs).zip(&mut self.corrections)
        {
            let current = current.filter(|method| method.kind() == kind);
            // An old measurement fades, so that a method gets another try some day.
            *correction = match current.and_then(Method::measured_cost) {
                Some(measured) => measured as f64 / cost.max(1.0),
                None => 0.97 * *correction + 0.03,
            };
            // A change of method costs what the old one had learnt.
            *cost = cost.max(1.0) * *correction * if current.is_some() { 0.85 } else { 1.0 };
        }
        let cheapest = Kind::ALL.into_iter().zip(costs).min_by(|a, b| a.1.total_cmp(&b.1));
        cheapest.map_or(Kind::Sieve, |(kind, _)| kind)
    }
}
