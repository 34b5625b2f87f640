//! The games on strings, by their definition, sharing no code with the library.

use std::collections::HashMap;

use flipgame::Move;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The same cases on every run, and no files written.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(294),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Short octal codes, with and without a leading 4, and Grundy's game.
pub fn any_code() -> impl Strategy<Value = String> {
    prop_oneof![12 => "0\\.[0-7]{1,5}", 3 => "4\\.[0-7]{1,3}", 1 => "grundy"]
}

/// Every board of `cells` cells.
pub fn all_boards(cells: u32) -> impl Iterator<Item = String> {
    (0..1_u32 << cells).map(move |bits| {
        (0..cells).map(|cell| if bits >> cell & 1 == 1 { '+' } else { '-' }).collect()
    })
}

/// Each move under an octal code or `grundy`, with the board that it leaves.
pub fn options(code: &str, board: &str) -> Vec<(Move, String)> {
    let digits = if code == "grundy" { "4".to_owned() } else { code.replace('.', "") };
    let mut options = Vec::new();
    for start in 0..board.len() {
        for (length, digit) in digits.bytes().enumerate() {
            let Some(flipped) = board.get(start..start + length) else { break };
            let (before, after) = (&board[..start], &board[start + length..]);
            let left = before.len() - before.trim_end_matches('+').len();
            let right = after.len() - after.trim_start_matches('+').len();
            let parts = u8::from(left > 0) + u8::from(right > 0);
            let allowed = (digit - b'0') >> parts & 1 == 1 && (code != "grundy" || left != right);
            if allowed && !flipped.contains('-') {
                let next = format!("{before}{}{after}", "-".repeat(length.max(1)));
                options.push((Move { start: start as u128, length: length as u64 }, next));
            }
        }
    }
    options
}

/// Values by a search over whole strings, with no use of runs or XOR.
pub struct Oracle {
    code: String,
    values: HashMap<String, u32>,
}

impl Oracle {
    pub fn new(code: &str) -> Self {
        Self { code: code.to_owned(), values: HashMap::new() }
    }

    pub fn value(&mut self, board: &str) -> u32 {
        if let Some(&value) = self.values.get(board) {
            return value;
        }
        let reached: Vec<u32> =
            options(&self.code, board).iter().map(|(_, next)| self.value(next)).collect();
        let value = (0..).find(|value| !reached.contains(value)).unwrap();
        self.values.insert(board.to_owned(), value);
        value
    }

    pub fn winning_moves(&mut self, board: &str) -> Vec<Move> {
        let options = options(&self.code, board).into_iter();
        options.filter(|(_, next)| self.value(next) == 0).map(|(flip, _)| flip).collect()
    }
}
