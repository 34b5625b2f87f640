//! Which parts the sieve tries for each value.
//!
//! Sieving costs time, and so does hunting for a value that the sieve missed. The plan measures
//! both, and moves each value's effort towards their balance. A poor plan is slow, never wrong.

use fearless_simd::Simd;

use super::planes::View;
use super::probes::{BLOCK, Probes, Sums};
use crate::grundy::rare::{Part, Rare};
use crate::grundy::values::Value;

/// Rough processor cycles for one probe of a block.
const PROBE_COST: usize = 4;
const LEAST_EFFORT: usize = 16;
/// The rare heaps are probed in tiles whose planes fit the first-level cache.
const TILE_HEAPS: usize = 1024;
const TILE_PARTS: usize = 96;

#[derive(Clone, Debug, Default)]
struct Sought {
    /// The parts most likely to give this value.
    likely: Probes,
    /// How many of them are wanted.
    effort: usize,
    /// If every rare heap within reach is tried too: the effort that this made unnecessary.
    exhaustive: Option<usize>,
    /// The cost of recent hunts that found the value after all.
    missed: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    /// The largest part that is tried, a multiple of 8.
    pub(super) reach: usize,
    by_value: Vec<Sought>,
    rare_tiles: Vec<Probes>,
    /// How many rare heaps those hold.
    pub(super) probed_rare: usize,
    /// The heaps within reach, by value.
    parts: Vec<Vec<u32>>,
    /// How many of the last `reach` heaps have each value, and those values, most frequent first.
    recent: Vec<usize>,
    frequent: Vec<usize>,
}

impl Plan {
    /// Plans afresh for the heaps after `values`, and keeps what was learnt about effort.
    /// `saving` is what a heap saves if the sieve has tried the rare heaps for its value.
    pub(super) fn renew<V: Value>(
        &mut self,
        values: &[V],
        bound: usize,
        reach: usize,
        rare: &Rare,
        saving: usize,
    ) {
        if reach != self.reach || bound != self.parts.len() {
            self.parts = vec![Vec::new(); bound];
            for (heap, value) in values[..=reach].iter().enumerate().skip(1) {
                self.parts[value.get()].push(heap as u32);
            }
        }
        self.reach = reach;
        self.recent = vec![0; bound];
        for value in &values[values.len() - reach..] {
            self.recent[value.get()] += 1;
        }
        self.frequent = (0..bound).filter(|&value| self.recent[value] > 0).collect();
        self.frequent.sort_unstable_by_key(|&value| std::cmp::Reverse(self.recent[value]));

        let probed = rare.below(reach + 1);
        self.probed_rare = probed.len();
        self.rare_tiles = tiles(probed).map(|tile| Probes::new(tile, reach)).collect();

        self.by_value.resize_with(bound, Sought::default);
        for value in 0..bound {
            let sought = &mut self.by_value[value];
            let spared = sought.exhaustive.unwrap_or(sought.effort);
            let gain =
                (self.recent[value] * BLOCK).saturating_mul(saving) / reach + PROBE_COST * spared;
            let common = [0, 1].map(|heap| rare.space.is_common(heap, value));
            let pays = common.contains(&true) && 2 * gain > PROBE_COST * probed.len();
            match (pays, sought.exhaustive) {
                (true, None) if common == [true, true] => sought.effort = 0,
                (false, Some(spared)) => sought.effort = sought.effort.max(spared),
                _ => {}
            }
            sought.exhaustive = pays.then_some(spared);
            self.choose_likely(value);
        }
    }

    #[inline(always)]
    pub(super) fn is_exhaustive(&self, value: usize) -> bool {
        self.by_value[value].exhaustive.is_some()
    }

    #[inline(always)]
    pub(super) fn note_miss(&mut self, value: usize, cost: usize) {
        self.by_value[value].missed += cost;
    }

    /// Weighs the misses of the last `blocks` blocks against the effort.
    pub(super) fn adapt(&mut self, blocks: usize) {
        for value in 0..self.by_value.len() {
            let sought = &mut self.by_value[value];
            let missed = std::mem::take(&mut sought.missed) / blocks;
            let effort = sought.effort;
            // Misses fall exponentially with effort, so at the optimum they are the smaller cost.
            let spent = PROBE_COST * (effort + LEAST_EFFORT);
            let has_more_parts = sought.likely.len() >= effort;
            sought.effort = match missed {
                _ if missed > spent && has_more_parts => 2 * effort + LEAST_EFFORT,
                _ if 3 * missed > spent && has_more_parts => effort + effort / 4 + LEAST_EFFORT,
                _ if 16 * missed < spent => effort - effort.div_ceil(8),
                _ => effort,
            };
            if sought.effort != effort {
                self.choose_likely(value);
            }
        }
    }

    /// The best parts are those whose other part needs a frequent value.
    fn choose_likely(&mut self, sought: usize) {
        let effort = self.by_value[sought].effort;
        // Values can keep to patterns, so no one of them is relied on.
        let share = effort.div_ceil(8);
        let mut chosen = Vec::with_capacity(effort);
        for &other in &self.frequent {
            if chosen.len() == effort {
                break;
            }
            let value = sought ^ other;
            let heaps = self.parts[value].iter().take(share.min(effort - chosen.len()));
            chosen.extend(heaps.map(|&heap| Part { heap: heap as usize, value }));
        }
        self.by_value[sought].likely = Probes::new(&chosen, self.reach);
    }

    /// Rough processor cycles for sieving one block.
    pub(super) fn cost(&self) -> usize {
        let probes = |sought: &Sought| {
            sought.likely.len() + sought.exhaustive.map_or(0, |_| self.probed_rare)
        };
        PROBE_COST * self.by_value.iter().map(probes).sum::<usize>()
    }

    /// Sieves a block for the values from `first`, one for each of `sums`.
    #[inline(always)]
    pub(super) fn probe<S: Simd>(&self, simd: S, planes: View, first: usize, sums: &mut [Sums]) {
        let by_value = &self.by_value[first..];
        for (index, (sought, sums)) in by_value.iter().zip(&mut *sums).enumerate() {
            *sums = Sums::default();
            sought.likely.mark(simd, planes, first + index, sums);
        }
        for tile in &self.rare_tiles {
            for (index, (sought, sums)) in by_value.iter().zip(&mut *sums).enumerate() {
                if sought.exhaustive.is_some() {
                    tile.mark(simd, planes, first + index, sums);
                }
            }
        }
    }
}

fn tiles(mut parts: &[Part]) -> impl Iterator<Item = &[Part]> {
    std::iter::from_fn(move || {
        let end = parts.first()?.heap + TILE_HEAPS;
        let size = parts.partition_point(|part| part.heap < end).max(TILE_PARTS);
        parts.split_off(..size.min(parts.len()))
    })
}
