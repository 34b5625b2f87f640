//! Boards on which the problem statements and published solutions go wrong.

use flipgame::{Board, Rule, Solver, Table, can_win, generate_possible_next_moves};

fn runs(lengths: &[u64]) -> String {
    Board::from_runs(lengths.iter().copied()).to_string()
}

fn winning_starts(text: &str) -> Vec<u128> {
    let board = text.parse().unwrap();
    Solver::default().winning_moves(&board).unwrap().map(|flip| flip.start).collect()
}

#[test]
fn next_boards_of_the_statements_corrected() {
    let cases: [(&str, &[&str]); 7] = [
        ("++++", &["--++", "+--+", "++--"]),
        ("+", &[]),
        ("++", &["--"]),
        ("-", &[]),
        ("+++", &["--+", "+--"]),
        ("+-++-+", &["+----+"]),
        // LintCode 914, which lists them from the right.
        ("---+++-+++-+", &["-----+-+++-+", "---+---+++-+", "---+++---+-+", "---+++-+---+"]),
    ];
    for (board, next) in cases {
        assert_eq!(generate_possible_next_moves(board).unwrap(), next);
    }
    let next = generate_possible_next_moves(&runs(&[500])).unwrap();
    assert_eq!(next.len(), 499);
    assert_eq!(next[2], format!("++--{}", runs(&[496])));
}

#[test]
fn outcomes_of_the_statements_corrected() {
    for (board, won) in [("++++", true), ("+", false), ("+++", true), ("+++++", false)] {
        assert_eq!(can_win(board).unwrap(), won, "{board}");
    }
    assert_eq!(winning_starts("++++"), [1]);
}

#[test]
fn outcomes_that_faulty_solutions_miss() {
    let cases = [
        (runs(&[13]), true),
        (runs(&[7, 2]), false),
        (runs(&[2, 2]), false),
        (runs(&[2, 4]), true),
        (format!("+{}+-", "-".repeat(30)), false),
        (runs(&[25]), false),
        (runs(&[60]), true),
        (runs(&[20, 19]), false),
        (runs(&[20, 20]), false),
        (runs(&[20, 20, 18]), true),
    ];
    for (board, won) in cases {
        assert_eq!(can_win(&board).unwrap(), won, "{board}");
    }
    assert_eq!(winning_starts(&runs(&[13])), [3, 8]);
    assert_eq!(winning_starts(&runs(&[60])).len(), 11);
}

#[test]
fn values_that_published_tables_miss() {
    let mut table = Table::new(Rule::default());
    for (heap, value) in [(4, 2), (5, 0), (16, 5), (60, 2), (10_u64.pow(18), 3)] {
        assert_eq!(table.value(heap).unwrap().get(), value, "heap {heap}");
    }
}

#[test]
fn periods_are_the_smallest() {
    let cases = [
        ("take:1,2", 3),
        ("take:1,3", 2),
        ("take:1,2,5", 3),
        ("take:1,3,4", 7),
        ("take:2,5,7", 22),
    ];
    for (rule, length) in cases {
        assert_eq!(Table::new(rule.parse().unwrap()).period().unwrap().length, length, "{rule}");
    }
    for (rule, expected) in [("0.07", (34, 53)), ("0.77", (12, 71))] {
        let period = Table::new(rule.parse().unwrap()).period().unwrap();
        assert_eq!((period.length, period.start), expected, "{rule}");
    }
}

#[test]
fn too_few_values_prove_no_period() {
    let period =
        |rule: &str, max_heap| Table::new(rule.parse().unwrap()).with_max_heap(max_heap).period();
    for (rule, max_heap) in [("0.07", 100), ("0.07", 174), ("0.04", 3), ("0.12", 4)] {
        assert!(period(rule, max_heap).is_err(), "{rule} to heap {max_heap}");
    }
    assert!(period("0.07", 175).is_ok());
}
