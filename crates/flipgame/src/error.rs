//! Errors that several operations share.

use crate::ParseBoardError;

/// Why [`can_win`](crate::can_win) or
/// [`generate_possible_next_moves`](crate::generate_possible_next_moves) gave no answer.
///
/// ```
/// assert!(matches!(flipgame::can_win("+?"), Err(flipgame::Error::Board(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is no board.
    #[error(transparent)]
    Board(#[from] ParseBoardError),
    /// The answer lies past a limit.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

/// An exact answer lies past a limit, so none is given.
///
/// ```
/// use flipgame::{LimitError, Rule, Table};
///
/// let error = Table::new(Rule::default()).with_max_heap(100).period().unwrap_err();
/// assert!(matches!(error, LimitError::Heap { last_heap: 100, .. }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LimitError {
    /// A [`Table`](crate::Table) reached its limit before it proved a period.
    #[error("the table stops at heap {last_heap}, and no period is proved by then")]
    #[non_exhaustive]
    Heap {
        /// The last heap that the table may compute.
        last_heap: u64,
    },
    /// A list of boards would be too large to hold.
    #[error("the next boards would fill more than {max_bytes} bytes; list the moves lazily")]
    #[non_exhaustive]
    Listing {
        /// The size that a list may have.
        max_bytes: u64,
    },
}
