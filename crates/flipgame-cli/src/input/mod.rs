//! Boards as people paste and save them.
//!
//! Bytes come from a [`Source`], a [`Cursor`](cursor::Cursor) follows lines and columns, the
//! grammar finds the boards, and a [`Sink`](sink::Sink) either holds them or only values them.

mod cursor;
mod fault;
mod grammar;
mod holder;
mod lengths;
mod sink;
mod source;
#[cfg(unix)]
mod split_scan;
#[cfg(test)]
mod tests;
mod valuer;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use flipgame::{Board, Nimber, Solver};

use crate::output::{self, Output};
use grammar::Syntax;
pub use holder::Held;
use holder::Holder;
use source::Source;
use valuer::Valuer;

/// Where the boards come from, and how they are written.
#[derive(clap::Args)]
pub struct Boards {
    /// The board, such as ++-+++ [default: one a line from standard input]
    #[arg(id = crate::arguments::BOARD, value_name = "BOARD")]
    words: Vec<OsString>,

    /// Read one board a line from a file; - is standard input
    #[arg(short, long, value_name = "PATH", conflicts_with = crate::arguments::BOARD)]
    file: Option<PathBuf>,

    /// Boards are run lengths, such as 20,19 or 1e18
    #[arg(long)]
    pub runs: bool,
}

impl Boards {
    /// Calls `answer` with each board in turn.
    pub fn each_board(
        &self,
        out: &mut Output,
        mut answer: impl FnMut(&mut Output, Held) -> Result<()>,
    ) -> Result<()> {
        grammar::read(self.source()?, self.syntax(), &mut Holder::new(out, &mut answer))
    }

    /// Calls `answer` with the boards' values, several at a time, and never holds a board.
    pub fn each_value(
        &self,
        solver: &mut Solver,
        threads: NonZeroUsize,
        out: &mut Output,
        mut answer: impl FnMut(&mut Output, &[Nimber]) -> io::Result<()>,
    ) -> Result<()> {
        let source = self.source()?.with_threads(threads);
        grammar::read(source, self.syntax(), &mut Valuer::new(solver, out, &mut answer))
    }

    fn syntax(&self) -> Syntax {
        Syntax { runs: self.runs, is_argument: !self.words.is_empty(), note: output::note }
    }

    fn source(&self) -> Result<Source> {
        match &self.file {
            _ if !self.words.is_empty() => argument(&self.words),
            Some(path) if path.as_os_str() != "-" => Source::file(path),
            None if io::stdin().is_terminal() => bail!(
                "no board given; pass one as the argument (++++), name a file (--file boards.txt), \
                 pipe boards in, or type them after --file -"
            ),
            _ => Ok(Source::stdin()),
        }
    }
}

/// The one board that a command's arguments hold, as cells or as `runs`.
pub fn one_board(words: &[OsString], runs: bool) -> Result<Board> {
    let mut found = None;
    let mut keep = |_: &mut io::Sink, held: Held| {
        ensure!(found.replace(held.board.clone()).is_none(), "give one board, not several");
        Ok(())
    };
    let syntax = Syntax { runs, is_argument: true, note: output::note };
    grammar::read(argument(words)?, syntax, &mut Holder::new(&mut io::sink(), &mut keep))?;
    found.context("the list holds no board; the empty board is \"\"")
}

/// The shell splits `s = "++"` and `20 19` into words, so they are one line again here.
fn argument(words: &[OsString]) -> Result<Source> {
    if let [only] = words
        && only.is_empty()
    {
        return Ok(Source::text(b"\"\"".to_vec()));
    }
    ensure!(words.iter().all(|word| !word.is_empty()), "give one board, not several arguments");
    let words: Vec<&[u8]> = words.iter().map(|word| word.as_encoded_bytes()).collect();
    Ok(Source::text(words.join(&b' ')))
}
