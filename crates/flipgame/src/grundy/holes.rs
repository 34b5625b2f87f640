//! The values that no option of a heap is known to have.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::values::Value;

/// Values are grouped by all but their lowest four bits.
pub(super) const GROUP: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Holes {
    groups: Vec<u16>,
}

impl Holes {
    pub(super) fn new(bound: usize) -> Self {
        Self { groups: vec![0; bound / GROUP] }
    }

    /// Becomes the zeros of `is_option`, which is left all zero.
    #[inline(always)]
    pub(super) fn take_from<S: Simd>(&mut self, simd: S, is_option: &mut [u8]) {
        for (holes, marks) in self.groups.iter_mut().zip(is_option.as_chunks_mut::<GROUP>().0) {
            *holes = u8x16::from_slice(simd, marks).simd_eq(0).to_bitmask() as u16;
            *marks = [0; GROUP];
        }
    }

    /// The bound is a hole too, since no option reaches it.
    #[inline(always)]
    pub(super) fn has(&self, value: usize) -> bool {
        self.groups.get(value / GROUP).is_none_or(|holes| holes >> (value % GROUP) & 1 == 1)
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, value: usize) {
        self.groups[value / GROUP] &= !(1 << (value % GROUP));
    }

    /// Fills the holes of the splits of `sum` whose larger part is `larger_from` or more.
    #[inline(always)]
    pub(super) fn fill_splits<V: Value>(&mut self, values: &[V], sum: usize, larger_from: usize) {
        for larger in larger_from..sum {
            self.fill(values[larger].get() ^ values[sum - larger].get());
        }
    }

    /// Becomes the holes that all of `others` have.
    #[inline(always)]
    pub(super) fn keep_common<'a>(&mut self, others: impl Iterator<Item = &'a Self>) {
        self.groups.fill(u16::MAX);
        for other in others {
            for (holes, other) in self.groups.iter_mut().zip(&other.groups) {
                *holes &= other;
            }
        }
    }

    /// The holes of a group as bits, without those from `ceiling` up.
    #[inline(always)]
    pub(super) fn group_below(&self, group: usize, ceiling: usize) -> u16 {
        let below = (ceiling - group * GROUP).min(GROUP);
        self.groups[group] & ((1_u32 << below) - 1) as u16
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        let values = |(group, &holes): (usize, &u16)| {
            let next = |&holes: &u16| Some(holes & (holes - 1)).filter(|&rest| rest != 0);
            let rests = std::iter::successors(Some(holes).filter(|&holes| holes != 0), next);
            rests.map(move |rest| group * GROUP + rest.trailing_zeros() as usize)
        };
        self.groups.iter().enumerate().flat_map(values)
    }
}
