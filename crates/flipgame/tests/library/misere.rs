//! Misère play against its definition and against published results.

use std::collections::HashMap;

use flipgame::{Board, MisereSolver, Move};
use proptest::prelude::*;

use crate::oracle::{any_code, options, seeded};

/// Outcomes by a search over whole strings.
struct Definition<'a> {
    code: &'a str,
    won: HashMap<String, bool>,
}

impl Definition<'_> {
    fn is_won(&mut self, board: &str) -> bool {
        if let Some(&won) = self.won.get(board) {
            return won;
        }
        let options = options(self.code, board);
        let won = options.is_empty() || options.iter().any(|(_, next)| !self.is_won(next));
        self.won.insert(board.to_owned(), won);
        won
    }

    fn winning_moves(&mut self, board: &str) -> Vec<Move> {
        let options = options(self.code, board).into_iter();
        options.filter(|(_, next)| !self.is_won(next)).map(|(flip, _)| flip).collect()
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn answers_equal_a_search_on_strings(
        code in any_code(),
        texts in prop::collection::vec("[-+]{0,3}\\+{0,6}[-+]{0,3}", 1..4),
        limit in 0_usize..4,
    ) {
        let mut solver = MisereSolver::new(code.parse().unwrap());
        let mut definition = Definition { code: &code, won: HashMap::new() };
        for text in texts {
            let board: Board = text.parse().unwrap();
            let (win, winning) = (definition.is_won(&text), definition.winning_moves(&text));
            prop_assert_eq!(solver.can_win(&board)?, win);
            let first: Vec<Move> = solver.first_winning_moves(&board, limit as u64)?.collect();
            prop_assert_eq!(&first, &winning[..limit.min(winning.len())]);
            prop_assert_eq!(&solver.winning_moves(&board)?.collect::<Vec<_>>(), &winning);

            let explanation = solver.explain(&board)?;
            prop_assert_eq!((explanation.win, explanation.winning), (win, winning.first().copied()));
            let attempts = if win { Vec::new() } else { options(&code, &text) };
            prop_assert_eq!(explanation.replies.len(), attempts.len());
            for (reply, (flip, next)) in explanation.replies.iter().zip(attempts) {
                prop_assert_eq!(reply.attempt, flip);
                prop_assert_eq!(reply.answer, definition.winning_moves(&next).first().copied());
            }
        }
    }
}
