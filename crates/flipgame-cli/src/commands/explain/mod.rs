mod json;
mod sketch;
mod text;

use std::io::Write;

use anyhow::Result;

use super::engine::Engine;
use crate::input::Boards;
use crate::output::Output;

/// Show why a board is won or lost, so that it can be checked by hand
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  flipgame explain ++-++++
  flipgame explain +++++
  flipgame explain --runs 1e18,20 --json")]
pub struct Args {
    #[command(flatten)]
    boards: Boards,

    /// Print one JSON object a board
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    engine: Engine,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let mut solver = self.engine.solver();
        let mut is_first_board = true;
        self.boards.each_board(out, |out, held| {
            let explanation = solver.explain(held.board)?;
            if self.json {
                return Ok(out.json_line(&json::Report::new(
                    solver.rule(),
                    held.board,
                    &explanation,
                )?)?);
            }
            if !std::mem::take(&mut is_first_board) {
                writeln!(out)?;
            }
            text::write(out, solver.rule(), held.board, &explanation)
        })
    }
}
