mod json;
mod misere;
mod sketch;
mod text;

use std::io::Write;

use anyhow::Result;

use super::engine::Engine;
use super::misere::Misere;
use crate::input::{Boards, Held};
use crate::output::Output;

/// Show why a board is won or lost, so that it can be checked by hand
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  flipgame explain ++-++++
  flipgame explain +++++
  flipgame explain +++++++ --misere
  flipgame explain --runs 1e18,20 --json")]
pub struct Args {
    #[command(flatten)]
    boards: Boards,

    /// Print one JSON object a board
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    engine: Engine,

    #[command(flatten)]
    misere: Misere,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let rule = &self.engine.rule;
        let mut is_first_board = true;
        let mut separate = |out: &mut Output| {
            if std::mem::take(&mut is_first_board) { Ok(()) } else { writeln!(out) }
        };
        if let Some(mut solver) = self.misere.solver(&self.engine) {
            return self.boards.each_board(out, |out, Held { board, .. }| {
                let report = misere::Report::new(rule, board, &solver.explain(board)?)?;
                if self.json {
                    return Ok(out.json_line(&report)?);
                }
                separate(out)?;
                report.write_text(out, rule, board)
            });
        }
        let mut solver = self.engine.solver();
        self.boards.each_board(out, |out, Held { board, .. }| {
            let explanation = solver.explain(board)?;
            if self.json {
                return Ok(out.json_line(&json::Report::new(rule, board, &explanation)?)?);
            }
            separate(out)?;
            text::write(out, rule, board, &explanation)
        })
    }
}
