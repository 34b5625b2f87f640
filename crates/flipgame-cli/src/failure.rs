//! From an error to its message and the exit status.

use std::io;
use std::process::ExitCode;

use flipgame::LimitError;

use crate::output;

const BAD_INPUT: u8 = 2;
const LIMIT_REACHED: u8 = 3;

/// A limit of the program's own was reached. The text names it, and its flag if it has one.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct LimitReached(pub String);

pub fn report(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(output::is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    let limit = error.downcast_ref::<LimitError>();
    output::error(format_args!("{error:#}{}", limit.map_or("", advice)));
    ExitCode::from(if limit.is_some() || error.is::<LimitReached>() {
        LIMIT_REACHED
    } else {
        BAD_INPUT
    })
}

/// Names the flag that raises a limit of the library.
fn advice(limit: &LimitError) -> &'static str {
    match limit {
        LimitError::Heap { .. } => "; --max-heap raises the limit, as far as memory allows",
        LimitError::SearchMemory { .. } => "; --max-memory raises the limit",
        _ => "",
    }
}
