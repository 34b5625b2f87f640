//! A rule as the tuned methods see it: for heaps longer than its code.

use std::ops::Range;

use crate::Rule;
use crate::rule::Digit;

#[derive(Clone, Debug)]
pub(super) struct Shape {
    /// The cells that a move flips to leave one part, ascending.
    pub(super) takes: Vec<usize>,
    /// The cells that a move flips to leave two, ascending.
    pub(super) splits: Vec<usize>,
    pub(super) unequal_parts: bool,
}

impl Shape {
    pub(super) fn new(rule: &Rule) -> Self {
        let cells = |allows: fn(Digit) -> bool| {
            let digits = rule.digits().iter().filter(|&&digit| allows(digit));
            digits.map(|digit| digit.cells as usize).collect()
        };
        Self {
            takes: cells(Digit::shortens),
            splits: cells(Digit::splits),
            unequal_parts: !rule.is_octal(),
        }
    }

    /// The smaller part of each split of `sum` whose larger part is below `known`.
    #[inline(always)]
    pub(super) fn smaller_parts(&self, sum: usize, known: usize) -> Range<usize> {
        sum + 1 - known.min(sum)..(sum - usize::from(self.unequal_parts)) / 2 + 1
    }
}
