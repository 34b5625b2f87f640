//! The sink of commands that need only a board's value, and so take any length.

use std::io::{self, Write};

use anyhow::Result;
use flipgame::{Nimber, Scan, Solver};

use super::sink::{Lines, Sink};

pub struct Valuer<'a, W> {
    solver: &'a mut Solver,
    scan: Scan,
    /// The value of the runs that were given as lengths.
    sum: Nimber,
    batch: Vec<Nimber>,
    out: &'a mut W,
    answer: &'a mut dyn FnMut(&mut W, &[Nimber]) -> io::Result<()>,
}

impl<'a, W> Valuer<'a, W> {
    pub fn new(
        solver: &'a mut Solver,
        out: &'a mut W,
        answer: &'a mut dyn FnMut(&mut W, &[Nimber]) -> io::Result<()>,
    ) -> Self {
        Self { solver, scan: Scan::new(), sum: Nimber::ZERO, batch: Vec::new(), out, answer }
    }
}

impl<W: Write> Sink for Valuer<'_, W> {
    fn cells(&mut self, bytes: &[u8]) -> Result<usize> {
        Ok(self.scan.feed(bytes))
    }

    fn run(&mut self, length: u64) -> Result<()> {
        self.sum ^= self.solver.run_value(length)?;
        Ok(())
    }

    fn end_board(&mut self) -> Result<()> {
        let scanned = self.solver.scan_value(&std::mem::take(&mut self.scan))?;
        Ok((self.answer)(self.out, &[scanned ^ std::mem::take(&mut self.sum)])?)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    fn plain_lines(&mut self, text: &[u8]) -> Result<Lines> {
        self.batch.clear();
        let bytes = self.solver.line_values(text, &mut self.batch);
        (self.answer)(self.out, &self.batch)?;
        Ok(Lines { count: self.batch.len(), bytes })
    }

    fn scan(&mut self) -> Option<&mut Scan> {
        Some(&mut self.scan)
    }
}
