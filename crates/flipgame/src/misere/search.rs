//! Depth-first search over multisets of runs, on a stack of its own.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::budget::Budget;
use crate::moves::{Cut, Cuts};
use crate::{LimitError, Rule, Run};

/// Each length that has a move, with its number of runs.
type Position = Vec<(u64, u64)>;

#[derive(Debug)]
pub(super) struct Search {
    rule: Rule,
    pub(super) budget: Budget,
    solved: FxHashMap<Position, bool>,
    root: Position,
}

impl Search {
    pub(super) fn new(rule: Rule) -> Self {
        Self { rule, budget: Budget::new(), solved: FxHashMap::default(), root: Vec::new() }
    }

    pub(super) fn rule(&self) -> &Rule {
        &self.rule
    }

    pub(super) fn max_run(&self) -> u64 {
        if self.rule.splits() { 10_000 } else { 1_000_000 }
    }

    /// Runs one public call.
    pub(super) fn call<T>(
        &mut self,
        work: impl Fn(&mut Self) -> Result<T, LimitError>,
    ) -> Result<T, LimitError> {
        let result = work(self);
        if result.is_err() {
            self.solved = FxHashMap::default();
            self.budget.release_all();
        }
        self.budget.end_call();
        result
    }

    /// Makes these runs the position that the next questions are about.
    pub(super) fn set_up(&mut self, runs: impl Iterator<Item = Run>) -> Result<(), LimitError> {
        let mut counts = BTreeMap::new();
        for Run { length, .. } in runs {
            if length > self.max_run() {
                return Err(LimitError::SearchRun { length, max_run: self.max_run() });
            }
            *counts.entry(length).or_insert(0) += 1;
        }
        self.root = counts.into_iter().filter(|&(length, _)| self.has_move(length)).collect();
        Ok(())
    }

    pub(super) fn is_won(&mut self) -> Result<bool, LimitError> {
        self.solve(self.root.clone())
    }

    /// Whether the opponent wins after this cut in one of the position's runs.
    pub(super) fn is_won_after(&mut self, cut: Cut) -> Result<bool, LimitError> {
        self.solve(self.after(&self.root, cut))
    }

    fn has_move(&self, length: u64) -> bool {
        Cuts::new(&self.rule, length).next().is_some()
    }

    fn after(&self, position: &Position, cut: Cut) -> Position {
        let mut next = position.clone();
        let run = cut.left + cut.cells + cut.right;
        next.retain_mut(|(length, count)| {
            *count -= u64::from(*length == run);
            *count > 0
        });
        for part in [cut.left, cut.right].into_iter().filter(|&part| self.has_move(part)) {
            match next.binary_search_by_key(&part, |&(length, _)| length) {
                Ok(index) => next[index].1 += 1,
                Err(index) => next.insert(index, (part, 1)),
            }
        }
        next
    }

    fn solve(&mut self, root: Position) -> Result<bool, LimitError> {
        let mut stack = vec![root];
        let mut won = true;
        while let Some(position) = stack.pop() {
            won = position.is_empty();
            let mut open = None;
            for cut in position.iter().flat_map(|&(length, _)| Cuts::new(&self.rule, length)) {
                let next = self.after(&position, cut);
                match self.solved.get(&next) {
                    Some(&next_won) => won |= !next_won,
                    None => open = open.or(Some(next)),
                }
            }
            if let Some(next) = open.filter(|_| !won) {
                self.budget.visit(1)?;
                self.budget.take(128 + 2 * size_of_val(&next[..]))?;
                stack.extend([position, next]);
            } else {
                self.solved.insert(position, won);
            }
        }
        Ok(won)
    }
}
