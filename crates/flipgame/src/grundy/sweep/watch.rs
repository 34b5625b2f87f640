//! Looks for the holes of eight groups at once among a heap's splits.
//!
//! Each watched group has a slot, and each slot a bit in three tables of 16 bytes: one by a
//! value's place in its group, and one by each nibble of the group. Three shuffles and two ANDs
//! then say of a vector of splits whether any falls into a watched hole.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use super::holes::{GROUP, Holes};
use super::nibbles::{Nibbles, STEP};
use crate::grundy::values::Value;

const SLOTS: usize = 8;
const FREE: usize = usize::MAX;

pub(super) struct Watch<'a> {
    holes: &'a mut Holes,
    /// The answer if no hole below it lasts.
    ceiling: usize,
    /// Time counts steps, of which this many cover every split.
    round: usize,
    time: usize,
    /// Each slot's group, and the time at which its holes will have lasted a round.
    groups: [usize; SLOTS],
    deadlines: [usize; SLOTS],
    /// The deadline of the lowest group, which is the earliest.
    deadline: usize,
    next_group: usize,
    tables: [[u8; 16]; 3],
}

impl<'a> Watch<'a> {
    #[inline(always)]
    pub(super) fn new(holes: &'a mut Holes, ceiling: usize, round: usize) -> Self {
        let (groups, deadlines, tables) = ([FREE; SLOTS], [FREE; SLOTS], [[0; 16]; 3]);
        let mut watch = Self {
            holes,
            ceiling,
            round,
            time: 0,
            groups,
            deadlines,
            deadline: 0,
            next_group: 0,
            tables,
        };
        for slot in 0..SLOTS {
            watch.reuse(slot);
        }
        watch
    }

    /// Passes over the splits of `sum` with these smaller parts, at least a step's worth.
    /// Returns the heap's value as soon as it is sure.
    #[inline(always)]
    pub(super) fn pass<S: Simd, V: Value>(
        &mut self,
        simd: S,
        values: &[V],
        nibbles: &Nibbles,
        sum: usize,
        parts: Range<usize>,
    ) -> Option<usize> {
        let columns = nibbles.splits(sum, parts.clone());
        // The last step overlaps the one before it, so that no splits are left over.
        let last = parts.len() - STEP;
        let mut offset = 0;
        while offset < parts.len() {
            if self.time >= self.deadline {
                return Some(self.lowest());
            }
            let tables = [
                broadcast(simd, &self.tables[0]),
                broadcast(simd, &self.tables[1]),
                broadcast(simd, &self.tables[2]),
            ];
            let end = parts.len().min(offset + (self.deadline - self.time) * STEP);
            let (start, mut hits, mut at) = (offset, 0, 0);
            while hits == 0 && offset < end {
                at = offset.min(last);
                hits = look_up(simd, &tables, &columns, at);
                offset += STEP;
            }
            self.time += (offset - start) / STEP;
            while hits != 0 {
                let part = parts.start + at + hits.trailing_zeros() as usize;
                self.fill(values[part].get() ^ values[sum - part].get());
                hits &= hits - 1;
            }
        }
        None
    }

    #[inline(always)]
    fn lowest(&self) -> usize {
        self.holes.iter().next().unwrap_or(self.ceiling)
    }

    /// Past 4096 values the tables also answer for groups that are not watched, which does no harm.
    #[inline(always)]
    fn fill(&mut self, value: usize) {
        self.holes.fill(value);
        let Some(slot) = self.groups.iter().position(|&group| group == value / GROUP) else {
            return;
        };
        self.tables[0][value % GROUP] &= !(1 << slot);
        if self.holes.group_below(value / GROUP, self.ceiling) == 0 {
            self.tables[1][value / GROUP % 16] &= !(1 << slot);
            self.tables[2][value / GROUP / 16 % 16] &= !(1 << slot);
            self.reuse(slot);
        }
    }

    /// Gives a slot that is in no table to the next group with a hole.
    #[inline(always)]
    fn reuse(&mut self, slot: usize) {
        (self.groups[slot], self.deadlines[slot]) = (FREE, FREE);
        while self.next_group * GROUP < self.ceiling {
            let group = self.next_group;
            self.next_group += 1;
            let holes = self.holes.group_below(group, self.ceiling);
            if holes != 0 {
                (self.groups[slot], self.deadlines[slot]) = (group, self.time + self.round);
                for (place, slots) in self.tables[0].iter_mut().enumerate() {
                    *slots |= u8::from(holes & 1 << place != 0) << slot;
                }
                self.tables[1][group % 16] |= 1 << slot;
                self.tables[2][group / 16 % 16] |= 1 << slot;
                break;
            }
        }
        self.deadline = self.deadlines.into_iter().min().filter(|&time| time != FREE).unwrap_or(0);
    }
}

#[inline(always)]
fn broadcast<S: Simd>(simd: S, table: &[u8; 16]) -> u8x64<S> {
    u8x64::block_splat(u8x16::from_slice(simd, table))
}

/// A bit for each of a step's splits, set if its value may be a watched hole.
#[inline(always)]
fn look_up<S: Simd>(simd: S, tables: &[u8x64<S>; 3], columns: &[&[u8]; 4], at: usize) -> u128 {
    let columns = [
        &columns[0][at..][..STEP],
        &columns[1][at..][..STEP],
        &columns[2][at..][..STEP],
        &columns[3][at..][..STEP],
    ];
    let mut slots = [u8x64::splat(simd, 0); 2];
    for (half, slots) in slots.iter_mut().enumerate() {
        let bytes = 64 * half..64 * (half + 1);
        let places = u8x64::from_slice(simd, &columns[0][bytes.clone()])
            ^ u8x64::from_slice(simd, &columns[2][bytes.clone()]);
        let groups = u8x64::from_slice(simd, &columns[1][bytes.clone()])
            ^ u8x64::from_slice(simd, &columns[3][bytes]);
        *slots = tables[0].swizzle_dyn_within_blocks(places)
            & tables[1].swizzle_dyn_within_blocks(groups & 15)
            & tables[2].swizzle_dyn_within_blocks(groups >> 4);
    }
    let (low, high) = (slots[0] | slots[1]).split();
    if (low | high).simd_eq(0).all_true() {
        return 0;
    }
    !(u128::from(slots[0].simd_eq(0).to_bitmask())
        | u128::from(slots[1].simd_eq(0).to_bitmask()) << 64)
}
