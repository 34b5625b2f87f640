//! Where a table's numbers come from.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use flipgame::{Board, MisereSolver, Rule, Table};

use super::totals::Totals;

pub enum Source {
    /// Grundy values.
    Normal(Box<Table>),
    /// 1 where the player to move wins, else 0. Those from heap `first` are kept once found.
    Misere { solver: Box<MisereSolver>, first: u64, outcomes: Vec<u32> },
}

impl Source {
    pub fn misere(solver: MisereSolver, first: u64) -> Self {
        Self::Misere { solver: Box::new(solver), first, outcomes: Vec::new() }
    }

    pub fn rule(&self) -> &Rule {
        match self {
            Self::Normal(table) => table.rule(),
            Self::Misere { solver, .. } => solver.rule(),
        }
    }

    /// The numbers of a range that is short enough to hold.
    pub fn values(&mut self, heaps: RangeInclusive<u64>) -> Result<Vec<u32>> {
        match self {
            Self::Normal(table) => Ok(table.values(heaps)?.map(|value| value.get()).collect()),
            Self::Misere { solver, first, outcomes } => {
                for heap in *first + outcomes.len() as u64..=*heaps.end() {
                    let wins = solver.can_win(&Board::from_runs([heap]));
                    outcomes.push(wins.with_context(|| format!("heap {heap}"))?.into());
                }
                Ok(heaps.map(|heap| outcomes[(heap - *first) as usize]).collect())
            }
        }
    }

    /// Totals over a range that is not empty.
    pub fn totals(&mut self, heaps: RangeInclusive<u64>) -> Result<Totals> {
        match self {
            Self::Normal(table) => {
                let summary = table.summary(heaps.clone())?.context("there are no heaps")?;
                Ok(Totals::of_summary(heaps, summary))
            }
            Self::Misere { .. } => Ok(Totals::of_outcomes(heaps.clone(), &self.values(heaps)?)),
        }
    }
}
