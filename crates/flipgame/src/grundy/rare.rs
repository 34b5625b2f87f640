//! The heaps that a sparse space calls rare.

use std::ops::Range;

use super::census::{Census, Space};
use super::values::Value;

/// A heap as the known part of a split.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub(super) heap: usize,
    pub(super) value: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Rare {
    pub(super) space: Space,
    /// In ascending order.
    pub(super) heaps: Vec<Part>,
}

impl Rare {
    pub(super) fn new<V: Value>(values: &[V], space: Space) -> Self {
        let mut rare = Self { space, heaps: Vec::new() };
        for (heap, value) in values.iter().enumerate().skip(1) {
            rare.note(heap, value.get());
        }
        rare
    }

    /// Changes to the sparsest space, unless this one is as good.
    pub(super) fn renew<V: Value>(&mut self, values: &[V], census: &Census) {
        if self.heaps.len() != census.rare_heaps() {
            *self = Self::new(values, census.space());
        }
    }

    #[inline(always)]
    pub(super) fn note(&mut self, heap: usize, value: usize) {
        if !self.space.is_common(heap, value) {
            self.heaps.push(Part { heap, value });
        }
    }

    /// The rare heaps below `heap`.
    pub(super) fn below(&self, heap: usize) -> &[Part] {
        &self.heaps[..self.heaps.partition_point(|part| part.heap < heap)]
    }
}

/// The ascending `parts` that lie in `heaps`. Quick if few do not.
#[inline(always)]
pub(super) fn within(mut parts: &[Part], heaps: Range<usize>) -> &[Part] {
    while let [rest @ .., last] = parts
        && last.heap >= heaps.end
    {
        parts = rest;
    }
    while let [first, rest @ ..] = parts
        && first.heap < heaps.start
    {
        parts = rest;
    }
    parts
}
