//! A rule's values, computed as far as they are asked for.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use super::definition;
use super::period::{self, Period, Search};
use crate::progress::Reporter;
use crate::{LimitError, Nimber, Progress, Rule};

const DEFAULT_MAX_HEAP: u64 = 20_000;

/// The Grundy value of each heap, that is each run length, under one rule.
///
/// A table grows on demand. Once it has proved a period it stops growing and answers for any
/// heap at once. Until then it stops at a limit: see [`with_max_heap`](Self::with_max_heap).
///
/// ```
/// use flipgame::{Rule, Table};
///
/// let mut table = Table::new(Rule::default());
/// assert_eq!(table.value(16)?.get(), 5);
/// assert_eq!(table.value(10_u64.pow(18))?.get(), 3);
/// # Ok::<(), flipgame::LimitError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    rule: Rule,
    values: Vec<u32>,
    period: Option<Period>,
    /// The number of values at which to look for a period next.
    next_search: usize,
    max_heap: Option<u64>,
    threads: Option<NonZeroUsize>,
    reporter: Reporter,
}

impl Table {
    /// An empty table for `rule`.
    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            values: Vec::new(),
            period: None,
            next_search: 0,
            max_heap: None,
            threads: None,
            reporter: Reporter::default(),
        }
    }

    /// Lets the table compute heaps up to `max_heap` and no further.
    #[must_use]
    pub fn with_max_heap(mut self, max_heap: u64) -> Self {
        self.max_heap = Some(max_heap);
        self
    }

    /// Bounds the threads, which are all cores by default. No result depends on it.
    #[must_use]
    pub fn with_threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Calls `report` now and then while the table grows. Its unit is heaps.
    ///
    /// ```
    /// use flipgame::Table;
    ///
    /// let (sender, reports) = std::sync::mpsc::channel();
    /// let mut table = Table::new("officers".parse()?).with_progress(move |progress| {
    ///     sender.send(progress).unwrap();
    /// });
    /// table.value(999)?;
    /// let last = reports.try_iter().last().unwrap();
    /// assert!(last.finished && last.done >= 1000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.reporter = Reporter::new(report);
        self
    }

    /// The rule whose values these are.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// How many heaps, from 0, have been computed rather than read off the period.
    pub fn computed(&self) -> u64 {
        self.values.len() as u64
    }

    /// The value of one heap.
    ///
    /// # Errors
    /// The heap lies past the table's limit, and no period is proved within it.
    #[inline]
    pub fn value(&mut self, heap: u64) -> Result<Nimber, LimitError> {
        self.cover(heap)?;
        Ok(self.known(heap))
    }

    /// The values of a range of heaps, in order.
    ///
    /// ```
    /// use flipgame::{Nimber, Rule, Table};
    ///
    /// let values: Vec<u32> = Table::new(Rule::default()).values(0..=6)?.map(Nimber::get).collect();
    /// assert_eq!(values, [0, 0, 1, 1, 2, 0, 3]);
    /// # Ok::<(), flipgame::LimitError>(())
    /// ```
    ///
    /// # Errors
    /// As for the [`value`](Self::value) of the last heap.
    pub fn values(
        &mut self,
        heaps: RangeInclusive<u64>,
    ) -> Result<impl Iterator<Item = Nimber>, LimitError> {
        if !heaps.is_empty() {
            self.cover(*heaps.end())?;
        }
        Ok(heaps.map(|heap| self.known(heap)))
    }

    /// Grows the table until it proves a period.
    ///
    /// ```
    /// use flipgame::{Rule, Table};
    ///
    /// let period = Table::new(Rule::default()).period()?;
    /// assert_eq!((period.length, period.start, period.proof_heaps), (34, 53, 176));
    /// # Ok::<(), flipgame::LimitError>(())
    /// ```
    ///
    /// # Errors
    /// No period is proved within the table's limit.
    pub fn period(&mut self) -> Result<Period, LimitError> {
        self.cover(u64::MAX)?;
        self.period.ok_or_else(|| self.limit_error())
    }

    /// The period, if it has been proved already.
    pub(crate) fn proved_period(&self) -> Option<Period> {
        self.period
    }

    /// The value of a heap that [`cover`](Self::cover) has reached.
    #[inline]
    pub(crate) fn known(&self, heap: u64) -> Nimber {
        let index = match self.period {
            Some(period) if heap >= self.computed() => period.reduce(heap),
            _ => heap,
        };
        Nimber::new(self.values[index as usize])
    }

    /// Makes every heap up to `heap` known.
    #[inline]
    pub(crate) fn cover(&mut self, heap: u64) -> Result<(), LimitError> {
        if self.covers(heap) { Ok(()) } else { self.grow(heap) }
    }

    #[inline]
    fn covers(&self, heap: u64) -> bool {
        heap < self.computed() || self.period.is_some()
    }

    fn grow(&mut self, heap: u64) -> Result<(), LimitError> {
        let max_heap = self.max_heap.unwrap_or(DEFAULT_MAX_HEAP);
        while !self.covers(heap) && self.computed() <= max_heap {
            self.values.push(definition::next_value(&self.rule, &self.values));
            if self.values.len() >= self.next_search || self.computed() > max_heap {
                self.search_period();
                self.reporter.advance(self.computed(), Some(heap.min(max_heap).saturating_add(1)));
            }
        }
        self.reporter.finish(self.computed());
        if self.covers(heap) { Ok(()) } else { Err(self.limit_error()) }
    }

    fn search_period(&mut self) {
        if !self.rule.is_octal() {
            return;
        }
        let bytes: Vec<u8> = self.values.iter().flat_map(|value| value.to_ne_bytes()).collect();
        match period::search(&bytes, size_of::<u32>(), self.rule.most_cells() as usize) {
            Search::Proved(period) => self.period = Some(period),
            Search::RetryAt(heaps) => self.next_search = heaps,
        }
    }

    fn limit_error(&self) -> LimitError {
        LimitError::Heap { last_heap: self.computed() - 1 }
    }
}
