//! What a search may spend, and what it has spent.

use std::fmt;

use crate::progress::Reporter;
use crate::{LimitError, MisereSolver};

/// A position counts once more for each this many of its moves.
const MOVES_PER_POSITION: usize = 64;
const POSITIONS_PER_REPORT: u64 = 1 << 14;

#[derive(Debug)]
pub(super) struct Budget {
    pub(super) max_bytes: u64,
    pub(super) max_positions: u64,
    pub(super) reporter: Reporter,
    bytes: u64,
    /// Those of the present call.
    positions: u64,
    reported: u64,
}

impl Budget {
    pub(super) fn new() -> Self {
        Self {
            max_bytes: MisereSolver::DEFAULT_MAX_MEMORY,
            max_positions: u64::MAX,
            reporter: Reporter::default(),
            bytes: 0,
            positions: 0,
            reported: 0,
        }
    }

    /// Pays for memory before it is allocated.
    pub(super) fn take(&mut self, bytes: usize) -> Result<(), LimitError> {
        if self.bytes + bytes as u64 > self.max_bytes {
            return Err(LimitError::SearchMemory { max_bytes: self.max_bytes });
        }
        self.bytes += bytes as u64;
        Ok(())
    }

    pub(super) fn release_all(&mut self) {
        self.bytes = 0;
    }

    /// Pays for searching a position that has this many moves.
    #[inline]
    pub(super) fn visit(&mut self, moves: usize) -> Result<(), LimitError> {
        self.positions += moves.div_ceil(MOVES_PER_POSITION) as u64;
        if self.positions > self.max_positions {
            return Err(LimitError::SearchPositions { max_positions: self.max_positions });
        }
        if self.positions >= self.reported + POSITIONS_PER_REPORT {
            self.reported = self.positions;
            self.reporter.advance(self.positions, None);
        }
        Ok(())
    }

    pub(super) fn end_call(&mut self) {
        let positions = std::mem::take(&mut self.positions);
        if std::mem::take(&mut self.reported) > 0 {
            self.reporter.finish(positions);
        }
    }
}

/// Bytes in the largest unit that shows them exactly.
pub(crate) struct Size(pub(crate) u64);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 5] = ["bytes", "KiB", "MiB", "GiB", "TiB"];
        let power = if self.0 == 0 { 0 } else { (self.0.trailing_zeros() / 10).min(4) };
        write!(f, "{} {}", self.0 >> (10 * power), UNITS[power as usize])
    }
}
