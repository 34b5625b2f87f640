//! Totals over a range of heaps.

use std::ops::RangeInclusive;

use crate::{LimitError, Nimber, Table};

/// Totals over a range of heaps. See [`Table::summary`] for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The value of the last heap.
    pub last: Nimber,
    /// The largest value.
    pub largest: Nimber,
    /// The first heap of the range that has it.
    pub largest_at: u64,
    /// How many heaps have the value 0.
    pub losing: u128,
    /// How many have another.
    pub winning: u128,
    /// How many heaps have each value, from 0 to the largest.
    pub histogram: Vec<u128>,
}

impl Table {
    /// Totals over a range of heaps, or `None` if it is empty. With a proved period they take no
    /// longer for 10^18 heaps than for a few.
    ///
    /// ```
    /// use flipgame::{Rule, Table};
    ///
    /// let summary = Table::new(Rule::default()).summary(1..=9)?.unwrap();
    /// assert_eq!((summary.losing, summary.winning), (3, 6));
    /// assert_eq!((summary.largest.get(), summary.largest_at), (3, 6));
    /// # Ok::<(), flipgame::LimitError>(())
    /// ```
    ///
    /// # Errors
    /// As for the [`value`](Self::value) of the last heap.
    pub fn summary(&mut self, heaps: RangeInclusive<u64>) -> Result<Option<Summary>, LimitError> {
        if heaps.is_empty() {
            return Ok(None);
        }
        let (from, to) = heaps.into_inner();
        let last = self.value(to)?;
        let (mut histogram, mut largest_at) = (Vec::new(), from);
        let mut count = |heap: u64, times: u128| {
            let value = self.known(heap).get() as usize;
            if value >= histogram.len() {
                histogram.resize(value + 1, 0);
                largest_at = heap;
            }
            histogram[value] += times;
        };
        match self.proved_period() {
            Some(period) => {
                (from..=to).take_while(|&heap| heap < period.start).for_each(|heap| count(heap, 1));
                for heap in (from.max(period.start)..=to).take(period.length as usize) {
                    count(heap, u128::from((to - heap) / period.length) + 1);
                }
            }
            None => (from..=to).for_each(|heap| count(heap, 1)),
        }
        Ok(Some(Summary {
            last,
            largest: Nimber::new(histogram.len() as u32 - 1),
            largest_at,
            losing: histogram[0],
            winning: histogram[1..].iter().sum(),
            histogram,
        }))
    }
}
