//! How often each value occurs, and the sparse space that those counts suggest.

use super::shape::Shape;
use super::values::Value;

/// Sorts heaps into common and rare, such that no split into two common heaps has the value that
/// would make its own heap common. Any mask is correct; a good one leaves few heaps rare.
///
/// A heap is common when an odd number of the mask's bits are set in its key:
///
/// ```text
/// key = value << 1 | parity of what a split leaves of the heap
/// ```
#[derive(Clone, Copy, Debug)]
pub(super) struct Space {
    mask: usize,
    /// The parity of the number of cells that every split flips.
    flipped: usize,
}

impl Space {
    #[inline(always)]
    fn key(self, heap: usize, value: usize) -> usize {
        value << 1 | (heap + self.flipped) & 1
    }

    #[inline(always)]
    pub(super) fn is_common(self, heap: usize, value: usize) -> bool {
        (self.key(heap, value) & self.mask).count_ones() % 2 == 1
    }
}

#[derive(Clone, Debug)]
pub(super) struct Census {
    /// By key. Heap 0 is no part of a split, and is not counted.
    counts: Vec<i64>,
    counted: usize,
    /// The sparsest space, and how many heaps are rare in it.
    space: Space,
    rare_heaps: usize,
    /// A heap's parity says nothing if some splits flip an odd number of cells and others not.
    parity_counts: bool,
}

impl Census {
    pub(super) fn new(shape: &Shape) -> Self {
        let mut parities = shape.splits.iter().map(|cells| cells % 2);
        let flipped = parities.next().unwrap_or(0);
        let parity_counts = parities.all(|parity| parity == flipped);
        Self {
            counts: vec![0; 2],
            counted: 1,
            space: Space { mask: 0, flipped },
            rare_heaps: 0,
            parity_counts,
        }
    }

    pub(super) fn update<V: Value>(&mut self, values: &[V]) {
        for (heap, value) in values.iter().enumerate().skip(self.counted) {
            let key = self.space.key(heap, value.get());
            if key >= self.counts.len() {
                self.counts.resize((key + 1).next_power_of_two(), 0);
            }
            self.counts[key] += 1;
        }
        self.counted = values.len().max(1);
        self.find_sparsest();
    }

    pub(super) fn heaps(&self) -> usize {
        self.counted
    }

    pub(super) fn space(&self) -> Space {
        self.space
    }

    pub(super) fn rare_heaps(&self) -> usize {
        self.rare_heaps
    }

    /// The least power of two above every value, and so above every XOR of two.
    pub(super) fn bound(&self) -> usize {
        self.counts.len() / 2
    }

    /// The bound in whole words: how many values a set of marks has room for.
    pub(super) fn mark_bound(&self) -> usize {
        self.bound().max(64)
    }

    pub(super) fn distinct_values(&self) -> usize {
        self.counts.chunks(2).filter(|counts| counts != &[0, 0]).count()
    }

    fn find_sparsest(&mut self) {
        // The Walsh-Hadamard transform gives rare minus common heaps for every mask at once.
        let mut balance = self.counts.clone();
        for bit in 0..balance.len().ilog2() {
            for pair in balance.chunks_mut(2 << bit) {
                let (clear, set) = pair.split_at_mut(1 << bit);
                for (clear, set) in clear.iter_mut().zip(set) {
                    (*clear, *set) = (*clear + *set, *clear - *set);
                }
            }
        }
        let masks = (0..balance.len()).step_by(if self.parity_counts { 1 } else { 2 });
        self.space.mask = masks.min_by_key(|&mask| balance[mask]).unwrap_or(0);
        self.rare_heaps = ((balance[0] + balance[self.space.mask]) / 2) as usize;
    }
}
