use anyhow::Result;

use super::engine::Engine;
use super::listing::{Lister, Listing};
use crate::input::Boards;
use crate::output::Output;

/// List the boards that a winning move leaves; nothing if the board is lost
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  flipgame best ++++
  flipgame best --runs 13 --spans
  flipgame best --runs 1e18 --count")]
pub struct Args {
    #[command(flatten)]
    boards: Boards,

    #[command(flatten)]
    listing: Listing,

    #[command(flatten)]
    engine: Engine,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let mut solver = self.engine.solver();
        let mut lister = Lister::new(&self.listing, self.boards.runs);
        self.boards.each_board(out, |out, held| {
            let board = held.board;
            if self.listing.count {
                return Ok(lister.count(out, solver.count_winning_moves(board)?)?);
            }
            Ok(lister.list(out, held, solver.winning_moves(board)?)?)
        })
    }
}
