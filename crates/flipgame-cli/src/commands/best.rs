use anyhow::Result;

use super::engine::Engine;
use super::listing::{Lister, Listing};
use super::misere::Misere;
use crate::input::Boards;
use crate::output::Output;

/// List the boards that a winning move leaves; nothing if the board is lost
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  flipgame best ++++
  flipgame best --runs 13 --spans
  flipgame best --runs 1e18 --count
  flipgame best --runs 60 --misere --limit 1")]
pub struct Args {
    #[command(flatten)]
    boards: Boards,

    #[command(flatten)]
    listing: Listing,

    #[command(flatten)]
    engine: Engine,

    #[command(flatten)]
    misere: Misere,
}

impl Args {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let mut lister = Lister::new(&self.listing, self.boards.runs);
        if let Some(mut solver) = self.misere.solver(&self.engine) {
            let limit = self.listing.limit.unwrap_or(u64::MAX);
            return self.boards.each_board(out, |out, held| {
                let moves = solver.first_winning_moves(held.board, limit)?;
                if self.listing.count {
                    return Ok(lister.count(out, moves.count() as u128)?);
                }
                Ok(lister.list(out, held, moves)?)
            });
        }
        let mut solver = self.engine.solver();
        self.boards.each_board(out, |out, held| {
            let board = held.board;
            if self.listing.count {
                return Ok(lister.count(out, solver.count_winning_moves(board)?)?);
            }
            Ok(lister.list(out, held, solver.winning_moves(board)?)?)
        })
    }
}
