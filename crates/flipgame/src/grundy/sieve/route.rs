//! The cheapest way to try some rare heaps as the part of a split.

use std::ops::Range;

use fearless_simd::Simd;

use super::hunt::{Hunt, LISTED_COST, stretch_cost};
use crate::grundy::rare::{Rare, within};
use crate::grundy::values::Value;

/// The rare heaps from some index on. While they lie close together, vectors pass over the whole
/// `stretch` faster than a loop visits each; the later ones are visited from `listed_from`.
#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    stretch: Range<usize>,
    listed_from: usize,
}

impl Route {
    /// The cheapest route over all rare heaps but the first `skipped`.
    pub(super) fn new<V>(rare: &Rare, skipped: usize) -> Self {
        let route = |listed_from: usize| match &rare.heaps[skipped..listed_from] {
            [first, .., last] => Self { stretch: first.heap..last.heap + 1, listed_from },
            _ => Self { stretch: 0..0, listed_from: skipped },
        };
        let routes = (skipped..=rare.heaps.len()).map(route);
        routes.min_by_key(|route| route.cost::<V>(rare)).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn cost<V>(&self, rare: &Rare) -> usize {
        stretch_cost::<V>(self.stretch.len()) + LISTED_COST * (rare.heaps.len() - self.listed_from)
    }

    /// Whether a split of `sum` with a part on the route has the hunt's value.
    #[inline(always)]
    pub(super) fn follow<S: Simd, V: Value>(
        &self,
        simd: S,
        rare: &Rare,
        hunt: &mut Hunt<V>,
        sum: usize,
    ) -> bool {
        hunt.in_stretch(simd, sum, self.stretch.start..self.stretch.end.min(sum))
            || hunt.among_listed(sum, within(&rare.heaps[self.listed_from..], 1..sum))
    }
}
