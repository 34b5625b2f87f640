//! A Bloom filter of the lost positions. Those are few, so it stays in the processor's cache long
//! after the table has outgrown it. It says where a look-up is worth while.

use super::budget::Budget;
use super::slots::{scale, scramble};

/// With two bits set for each, about one look-up in thirty is then in vain.
const LEAST_BITS_PER_MEMBER: usize = 10;
const FIRST_WORDS: usize = 256;

#[derive(Debug)]
pub(super) struct Filter {
    words: Vec<u64>,
    members: usize,
}

impl Default for Filter {
    fn default() -> Self {
        Self { words: vec![0; FIRST_WORDS], members: 0 }
    }
}

impl Filter {
    /// Never false for a member.
    #[inline]
    pub(super) fn may_hold(&self, number: u64) -> bool {
        let (index, bits) = self.place(number);
        self.words[index] & bits == bits
    }

    #[inline]
    pub(super) fn insert(&mut self, number: u64) {
        let (index, bits) = self.place(number);
        self.words[index] |= bits;
        self.members += 1;
    }

    /// If it is crowded and memory allows, doubles it and fills it again with all its members.
    #[inline]
    pub(super) fn make_room(&mut self, members: impl Iterator<Item = u64>, budget: &mut Budget) {
        let words = 2 * self.words.len();
        if self.members * LEAST_BITS_PER_MEMBER > 64 * self.words.len()
            && budget.take(words * size_of::<u64>()).is_ok()
        {
            *self = Self { words: vec![0; words], members: 0 };
            members.for_each(|number| self.insert(number));
        }
    }

    #[inline]
    fn place(&self, number: u64) -> (usize, u64) {
        let hash = scramble(number);
        (scale(hash, self.words.len()), 1 << (hash >> 24 & 63) | 1 << (hash >> 30 & 63))
    }
}
