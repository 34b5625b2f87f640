//! The outcomes found so far, under exact keys.
//!
//! A position and the same plus * share an entry. One is a move from the other, so if either is
//! lost, the other is won.
//!
//! ```text
//! 63                              3     2          1             0
//! | product, less its lowest bit  | one is lost | won with * | won without |
//! ```
//!
//! A wide product is only a hash, so its entry has a second word: where its atoms are spelled out.

use super::budget::Budget;
use super::filter::Filter;
use super::key::{Key, NARROW_BITS};
use super::position::Position;
use super::slots::{STATE_BITS, Slots};
use crate::LimitError;

const ONE_IS_LOST: u64 = 0b100;
const CHUNK_BYTES: usize = 32 << 10;

#[derive(Debug, Default)]
pub(super) struct Solved {
    narrow: Slots<1>,
    wide: Slots<2>,
    lost: Filter,
    /// The spellings, in chunks that never move. A place is a chunk's number, then an offset.
    chunks: Vec<Vec<u8>>,
    spelling: Vec<u8>,
}

#[inline]
fn tag(key: Key) -> u64 {
    key.product % (1 << NARROW_BITS) / 2
}

/// What stands for a position in the filter.
#[inline]
fn mark(tag: u64, star: bool) -> u64 {
    tag << 1 | u64::from(star)
}

#[inline]
fn won_bit(star: bool) -> u64 {
    1 << u64::from(star)
}

#[inline]
fn outcome(word: u64, star: bool) -> Option<bool> {
    let won = word & won_bit(star) != 0;
    (won || word & ONE_IS_LOST != 0).then_some(won)
}

impl Solved {
    /// False if the position is not known to be lost. This is much quicker than a look-up.
    #[inline]
    pub(super) fn may_be_lost(&self, key: Key) -> bool {
        self.lost.may_hold(mark(tag(key), key.star))
    }

    /// Starts to fetch a key's entry from memory. The result means nothing.
    #[inline]
    pub(super) fn peek(&self, key: Key) -> u64 {
        if key.is_narrow() { self.narrow.peek(tag(key)) } else { self.wide.peek(tag(key)) }
    }

    /// Whether the position of a narrow key is won, if that is known.
    #[inline]
    pub(super) fn get_narrow(&self, key: Key) -> Option<bool> {
        let (_, [word]) = self.narrow.find(tag(key), |_| true);
        outcome(word, key.star)
    }

    /// False if no position with this wide key is known.
    pub(super) fn may_hold_wide(&self, key: Key) -> bool {
        self.wide.find(tag(key), |&[word, _]| outcome(word, key.star).is_some()).1[0] != 0
    }

    pub(super) fn get(&mut self, position: &Position) -> Option<bool> {
        let key = position.key();
        if key.is_narrow() {
            return self.get_narrow(key);
        }
        let (_, [word, _]) = self.find_wide(position);
        outcome(word, key.star)
    }

    #[inline]
    pub(super) fn insert(
        &mut self,
        position: &Position,
        won: bool,
        budget: &mut Budget,
    ) -> Result<(), LimitError> {
        let key = position.key();
        let state = if won { won_bit(key.star) } else { won_bit(!key.star) | ONE_IS_LOST };
        let news = tag(key) << STATE_BITS | state;
        if key.is_narrow() {
            self.narrow.reserve(budget)?;
            let (index, [word]) = self.narrow.find(tag(key), |_| true);
            self.narrow.set(index, [word | news]);
        } else {
            self.wide.reserve(budget)?;
            let (index, [word, place]) = self.find_wide(position);
            let place = if word == 0 { self.keep_spelling(budget)? } else { place };
            self.wide.set(index, [word | news, place]);
        }
        if !won {
            self.lost.insert(mark(tag(key), key.star));
            let words = self.narrow.first_words().chain(self.wide.first_words());
            let lost = words.filter(|word| word & ONE_IS_LOST != 0);
            let marks = lost.map(|word| mark(word >> STATE_BITS, word & won_bit(true) == 0));
            self.lost.make_room(marks, budget);
        }
        Ok(())
    }

    fn find_wide(&mut self, position: &Position) -> (usize, [u64; 2]) {
        position.spell(&mut self.spelling);
        self.wide.find(tag(position.key()), |&[_, place]| {
            self.chunks[(place >> 32) as usize][place as u32 as usize..].starts_with(&self.spelling)
        })
    }

    fn keep_spelling(&mut self, budget: &mut Budget) -> Result<u64, LimitError> {
        let room = self.chunks.last().map_or(0, |chunk| chunk.capacity() - chunk.len());
        if room < self.spelling.len() {
            let bytes = CHUNK_BYTES.max(self.spelling.len());
            budget.take(bytes)?;
            budget.reserve(&mut self.chunks, 1)?;
            self.chunks.push(Vec::with_capacity(bytes));
        }
        let number = self.chunks.len() - 1;
        let offset = self.chunks[number].len();
        self.chunks[number].extend_from_slice(&self.spelling);
        Ok((number as u64) << 32 | offset as u64)
    }
}
