//! `compare` and `trace`. The manual's examples pin down their text.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::run::{answer, answer_to, assert_refused, json, run};

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn compare_has_a_row_for_each_approach() {
    let rows = json("compare +++++ --json");
    assert_eq!(column(&rows, "approach"), json!(["brute", "memo", "smart", "grundy"]));
    assert_eq!(column(&rows, "finished"), json!([true, true, true, true]));
    assert_eq!(column(&rows, "win"), json!([false, false, false, false]));
    assert_eq!(column(&rows, "calls"), json!([9, 9, 5, 8]));
    assert_eq!(column(&rows, "hits"), json!([0, 1, 1, 1]));
    assert_eq!(column(&rows, "stored"), json!([0, 8, 4, 6]));
    assert!(rows[0]["seconds"].is_f64());
    assert_eq!(rows[0].as_object().unwrap().len(), 7);
}

#[test]
fn an_unfinished_row_is_no_error() {
    let rows = json("compare --runs 60 --max-calls 1e3 --json");
    assert_eq!(column(&rows, "finished"), json!([false, false, false, true]));
    assert_eq!(column(&rows, "win"), json!([null, null, null, true]));
    assert_eq!(column(&rows, "calls"), json!([1000, 1000, 1000, 63]));

    let table = answer("compare --runs 1e18");
    assert!(table.contains("brute: a single position would take more than 1 MiB"), "{table}");
    assert!(table.contains("smart: the search would go more than 1000 moves deep"), "{table}");
}

#[test]
fn boards_are_given_as_everywhere() {
    assert_eq!(json("trace --++ --json")["board"], "--++");
    assert_eq!(json("trace --json --")["calls"], 1);
    for command in ["compare --json", "trace --json"] {
        assert_eq!(answer_to(command, "s = \"++++\"\n\"\"\n").lines().count(), 2);
    }
    assert_refused("trace ++x++", 2, "column 3");
    assert_refused("trace ++ --approach fast", 2, "brute, memo, smart, grundy");
    assert_refused("trace --runs 501", 3, "the limit is 500 cells");
}

#[test]
fn a_trace_has_the_counts_of_compare() {
    for board in ["+", "++++", "+++++++++", "++-+++++-+-++++", "+++-+++-++++-++++"] {
        let rows = json(&format!("compare {board} --json"));
        for row in rows.as_array().unwrap() {
            let approach = row["approach"].as_str().unwrap();
            let trace = json(&format!("trace {board} --json --approach {approach}"));
            for key in ["approach", "finished", "win", "calls", "hits", "stored"] {
                assert_eq!(trace[key], row[key], "{key} of {approach} on {board}");
            }
            assert_eq!(trace["brute_calls"], rows[0]["calls"], "{approach} on {board}");

            let nodes = trace["nodes"].as_array().unwrap();
            assert_eq!(nodes.len(), row["calls"]);
            let hits: Vec<&Value> = nodes.iter().filter(|node| node["kind"] == "hit").collect();
            assert_eq!(hits.len(), row["hits"]);
            for hit in hits {
                let first = &nodes[hit["first"].as_u64().unwrap() as usize - 1];
                assert_eq!((&first["board"], &first["win"]), (&hit["board"], &hit["win"]));
                assert_eq!((&first["kind"], &first["stored"]), (&json!("first"), &json!(true)));
            }
        }
    }
}

#[test]
fn every_move_is_either_tried_or_pruned() {
    let trace = json("trace +++++++-+++ --json");
    let nodes = trace["nodes"].as_array().unwrap();
    for node in nodes.iter().filter(|node| node["kind"] != "hit") {
        let tried = nodes.iter().filter(|child| child["parent"] == node["id"]);
        let moves = tried.map(|child| &child["move"]).chain(node["pruned"].as_array().unwrap());
        let boards: Vec<&str> = moves.map(|flip| flip["board"].as_str().unwrap()).collect();
        let expected = flipgame::generate_possible_next_moves(node["board"].as_str().unwrap());
        assert_eq!(boards, expected.unwrap());
    }
}

#[test]
fn dot_draws_each_board_once() {
    for approach in ["brute", "memo", "smart"] {
        let trace = json(&format!("trace --runs 9 --json --approach {approach}"));
        let boards = column(&trace["nodes"], "board");
        let boards: BTreeSet<_> = boards.as_array().unwrap().iter().map(Value::as_str).collect();
        assert!(boards.len() < trace["nodes"].as_array().unwrap().len());

        let dot = answer(&format!("trace --runs 9 --dot --approach {approach}"));
        assert_eq!(dot.matches("fillcolor").count(), boards.len(), "{dot}");
        assert_eq!(dot.matches("cache hit").count(), trace["hits"], "{dot}");
    }
}

#[test]
fn a_long_trace_is_cut_off_but_well_formed() {
    let cut = |format: &[&str]| {
        let finished =
            run(&[&["trace", "--runs", "500", "--max-calls", "300"], format].concat(), "");
        assert_eq!(finished.status, 3);
        assert!(finished.err.contains("cut off") && finished.err.contains("--max-calls"));
        finished.out
    };
    assert!(cut(&[]).contains("memo made 300 calls"));
    assert!(cut(&["--dot"]).ends_with("}\n"));
    let trace: Value = serde_json::from_str(&cut(&["--json"])).unwrap();
    assert_eq!((&trace["finished"], &trace["win"]), (&json!(false), &Value::Null));
    assert_eq!(trace["nodes"].as_array().unwrap().len(), 300);

    for approach in ["brute", "memo", "smart", "grundy"] {
        assert_eq!(run(&["trace", "++", "--max-calls=0", "--approach", approach], "").status, 3);
    }
}
