//! An explanation as JSON.

use flipgame::{Board, Explanation, IllegalMove, Reply, Rule, Step, ValuedRun};
use serde::Serialize;

use super::sketch::drawn;

#[derive(Serialize)]
pub struct Report {
    rule: String,
    board: Option<String>,
    cells: u128,
    win: bool,
    value: u32,
    runs: Vec<RunReport>,
    unlisted_runs: u128,
    unlisted_value: u32,
    winning_move: Option<MoveReport>,
    replies: Vec<ReplyReport>,
    unlisted_replies: u128,
}

#[derive(Serialize)]
struct RunReport {
    start: u128,
    length: u64,
    value: u32,
}

#[derive(Serialize)]
struct MoveReport {
    start: u128,
    length: u64,
    run: RunReport,
    left: RunReport,
    right: RunReport,
    board: Option<String>,
    value: u32,
}

#[derive(Serialize)]
struct ReplyReport {
    #[serde(rename = "move")]
    attempt: MoveReport,
    reply: MoveReport,
}

impl Report {
    pub fn new(rule: &Rule, board: &Board, explanation: &Explanation) -> Result<Self, IllegalMove> {
        let small = drawn(board).map(|_| board);
        let play = |board: Option<&Board>, step: &Step| {
            board.map(|board| board.play(rule, step.flip)).transpose()
        };
        let winning = |step: &Step| Ok(MoveReport::new(step, play(small, step)?));
        let reply = |Reply { attempt, answer, .. }: &Reply| {
            let tried = play(small, attempt)?;
            let reply = MoveReport::new(answer, play(tried.as_ref(), answer)?);
            Ok(ReplyReport { attempt: MoveReport::new(attempt, tried), reply })
        };
        Ok(Self {
            rule: rule.to_string(),
            board: drawn(board),
            cells: board.len(),
            win: !explanation.value.is_zero(),
            value: explanation.value.get(),
            runs: explanation.runs.iter().copied().map(RunReport::from).collect(),
            unlisted_runs: explanation.unlisted_runs,
            unlisted_value: explanation.unlisted_value.get(),
            winning_move: explanation.winning.as_ref().map(winning).transpose()?,
            replies: explanation.replies.iter().map(reply).collect::<Result<_, _>>()?,
            unlisted_replies: explanation.unlisted_replies,
        })
    }
}

impl From<ValuedRun> for RunReport {
    fn from(run: ValuedRun) -> Self {
        Self { start: run.start, length: run.length, value: run.value.get() }
    }
}

impl MoveReport {
    fn new(step: &Step, board_left: Option<Board>) -> Self {
        Self {
            start: step.flip.start,
            length: step.flip.length,
            run: step.run.into(),
            left: step.left.into(),
            right: step.right.into(),
            board: board_left.map(|board| board.to_string()),
            value: step.value.get(),
        }
    }
}
