//! An open-addressed hash table that grows without ever holding two copies of itself.
//!
//! An entry's home is its hash scaled to the capacity, so entries lie in about the same order at
//! any capacity. The slots are kept in pages, and growth frees each old page as it fills new ones.

use super::budget::Budget;
use crate::LimitError;

/// An entry's first word is its tag, then this many bits that are the owner's and not all 0.
pub(super) const STATE_BITS: u32 = 3;

const PAGE_SLOTS: usize = 4096;
/// The old and the new pages that are partly moved, and those that entries spill into.
const PAGES_IN_TRANSIT: usize = 4;
/// A page's share of the old and the new list of pages, and the allocator's header.
const PAGE_OVERHEAD: usize = 96;

type Page<const WORDS: usize> = Box<[[u64; WORDS]]>;

#[derive(Debug, Default)]
pub(super) struct Slots<const WORDS: usize> {
    pages: Vec<Page<WORDS>>,
    capacity: usize,
    len: usize,
    /// The `len` at which to try to grow.
    crowded: usize,
}

impl<const WORDS: usize> Slots<WORDS> {
    const FREE: [u64; WORDS] = [0; WORDS];

    /// The first word at a tag's home. Reading several ahead overlaps their cache misses.
    #[inline]
    pub(super) fn peek(&self, tag: u64) -> u64 {
        let index = self.home(tag);
        self.pages.get(index / PAGE_SLOTS).map_or(0, |page| page[index % PAGE_SLOTS][0])
    }

    /// The entry with this tag that `is_match` accepts, or else a free one, with its index.
    #[inline]
    pub(super) fn find(
        &self,
        tag: u64,
        mut is_match: impl FnMut(&[u64; WORDS]) -> bool,
    ) -> (usize, [u64; WORDS]) {
        let mut index = self.home(tag);
        while let Some(page) = self.pages.get(index / PAGE_SLOTS) {
            let entry = &page[index % PAGE_SLOTS];
            if entry[0] == 0 || entry[0] >> STATE_BITS == tag && is_match(entry) {
                return (index, *entry);
            }
            index = self.after(index);
        }
        (0, Self::FREE)
    }

    /// Writes the entry that [`find`](Self::find) gave, after [`reserve`](Self::reserve).
    #[inline]
    pub(super) fn set(&mut self, index: usize, entry: [u64; WORDS]) {
        let slot = &mut self.pages[index / PAGE_SLOTS][index % PAGE_SLOTS];
        self.len += usize::from(slot[0] == 0);
        *slot = entry;
    }

    /// The first word of each slot, which is 0 if it is free.
    pub(super) fn first_words(&self) -> impl Iterator<Item = u64> {
        self.pages.iter().flatten().map(|entry| entry[0])
    }

    /// Makes room for one more entry.
    #[inline]
    pub(super) fn reserve(&mut self, budget: &mut Budget) -> Result<(), LimitError> {
        if self.len < self.crowded { Ok(()) } else { self.grow(budget) }
    }

    /// Doubles when half full. Where the budget does not allow that, it grows as far as it may,
    /// and fills up to seven eighths.
    #[cold]
    fn grow(&mut self, budget: &mut Budget) -> Result<(), LimitError> {
        let page_bytes = PAGE_SLOTS * size_of::<[u64; WORDS]>() + PAGE_OVERHEAD;
        let old = self.pages.len();
        let room = budget.room_to_grow(old * page_bytes, PAGES_IN_TRANSIT.min(old) * page_bytes);
        let added = if old == 0 { 1 } else { old.min(room / page_bytes) };
        let full = self.capacity / 8 * 7;
        if added > old / 16 {
            budget.take(added * page_bytes)?;
            self.move_to(old + added);
            self.crowded = self.capacity / 2;
        } else if self.len < full {
            self.crowded = full;
        } else {
            return Err(budget.out_of_memory());
        }
        Ok(())
    }

    fn move_to(&mut self, pages: usize) {
        let new_page = || vec![Self::FREE; PAGE_SLOTS].into_boxed_slice();
        let old = std::mem::replace(&mut self.pages, vec![Page::default(); pages]);
        self.capacity = pages * PAGE_SLOTS;
        for page in old {
            for entry in page.iter().filter(|entry| entry[0] != 0) {
                let mut index = self.home(entry[0] >> STATE_BITS);
                loop {
                    let page = &mut self.pages[index / PAGE_SLOTS];
                    if page.is_empty() {
                        *page = new_page();
                    }
                    if page[index % PAGE_SLOTS][0] == 0 {
                        break page[index % PAGE_SLOTS] = *entry;
                    }
                    index = self.after(index);
                }
            }
        }
        self.pages.iter_mut().filter(|page| page.is_empty()).for_each(|page| *page = new_page());
    }

    #[inline]
    fn home(&self, tag: u64) -> usize {
        scale(scramble(tag), self.capacity)
    }

    #[inline]
    fn after(&self, index: usize) -> usize {
        if index + 1 == self.capacity { 0 } else { index + 1 }
    }
}

/// Mixes a number into the high bits of its hash. The factor is 2^64 over the golden ratio.
#[inline]
pub(super) fn scramble(number: u64) -> u64 {
    (number ^ number >> 7).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// An index below `count`, which rises with the hash.
#[inline]
pub(super) fn scale(hash: u64, count: usize) -> usize {
    ((u128::from(hash) * count as u128) >> 64) as usize
}
