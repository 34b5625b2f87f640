//! What `--summary` prints.

use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::Result;
use flipgame::Summary;

use crate::output::Output;

#[derive(serde::Serialize)]
pub struct Totals {
    from: u64,
    to: u64,
    last: u32,
    pub largest: u32,
    largest_at: u64,
    losing: u128,
    winning: u128,
    pub histogram: Vec<u128>,
}

impl Totals {
    pub fn of_summary(heaps: RangeInclusive<u64>, summary: Summary) -> Self {
        let (from, to) = heaps.into_inner();
        let Summary { last, largest, largest_at, losing, winning, histogram, .. } = summary;
        Self {
            from,
            to,
            last: last.get(),
            largest: largest.get(),
            largest_at,
            losing,
            winning,
            histogram,
        }
    }

    /// `outcomes` has a 0 or a 1 for each of the heaps, of which there is at least one.
    pub fn of_outcomes(heaps: RangeInclusive<u64>, outcomes: &[u32]) -> Self {
        let (from, to) = heaps.into_inner();
        let winning = outcomes.iter().map(|&outcome| u128::from(outcome)).sum();
        let losing = outcomes.len() as u128 - winning;
        let first_win = outcomes.iter().position(|&outcome| outcome == 1);
        Self {
            from,
            to,
            last: outcomes[outcomes.len() - 1],
            largest: first_win.is_some().into(),
            largest_at: from + first_win.unwrap_or(0) as u64,
            losing,
            winning,
            histogram: if winning == 0 { vec![losing] } else { vec![losing, winning] },
        }
    }

    pub fn write(&self, out: &mut Output, json: bool) -> Result<()> {
        if json {
            return Ok(out.json_line(self)?);
        }
        let Self { from, to, last, largest, largest_at, losing, winning, .. } = self;
        writeln!(out, "heaps    {from} to {to}")?;
        writeln!(out, "winning  {winning}")?;
        writeln!(out, "losing   {losing}")?;
        writeln!(out, "largest  {largest}, first at heap {largest_at}")?;
        Ok(writeln!(out, "last     {last}")?)
    }
}
