use super::browser::{Browser, ENTER, LEFT, RIGHT, TAB};

#[test]
fn a_dealt_game_is_won_by_following_the_hints() {
    let Some(page) = Browser::open("") else { return };
    assert_eq!(page.text("#status"), "Your move");
    assert_eq!(page.text(".mark, .value, #why"), "", "hints are off at first");
    page.click("#hints");
    while page.text("#status") == "Your move" {
        page.click(".mark.win");
    }
    assert_eq!(page.text("#status"), "You win");
    assert!(!page.board().contains("++"));
}

#[test]
fn hints_mark_every_move_and_work_out_the_xor() {
    let Some(page) = Browser::open("") else { return };
    page.submit("#play-board", "currentState = \"++++-++\"");
    page.click("#hints");
    assert_eq!(page.texts(".mark"), ["✓0", "✗1", "✓0", "✗2"]);
    assert_eq!(page.texts(".value"), ["2", "1"]);
    let sum = ["Run Value Binary", "4 cells 2 010", "2 cells 1 001", "XOR 3 011"];
    assert_eq!(page.texts("#sum tr"), sum);
    page.assert_says("#sum", "You can force a win");

    page.submit("#play-board", "4");
    page.click("#play-misere");
    assert_eq!(page.texts(".mark, .value"), ["✓", "✗", "✓"]);
    page.click_cell(0);
    assert_eq!((page.board(), page.text("#status")), ("----".into(), "You win".into()));
}

#[test]
fn a_loss_leads_back_to_the_mistake_and_undo_skips_the_engine() {
    let Some(page) = Browser::open("#v=1&board=++-++-++++&moves=0.2,3.2") else { return };
    page.click_cell(6);
    assert_eq!(page.text("#status"), "The engine wins");
    page.assert_says("#offer", "You had a win until move 3 (flip cells 6–7)");
    page.click("#offer button");
    assert_eq!(page.board(), "------++++");

    page.click("#undo");
    assert_eq!(page.board(), "++-++-++++");
    assert_eq!(page.texts("#undo:disabled").len(), 1);
    page.click("#redo");
    assert_eq!(page.board(), "------++++");
    page.click_cell(7);
    assert_eq!((page.board(), page.text("#status")), ("------+--+".into(), "You win".into()));
    assert_eq!(page.texts("#redo:disabled").len(), 1);

    page.visit("#v=1&board=++++&opponent=engine-first");
    page.assert_says("#offer", "lost from the start");
}

#[test]
fn two_people_play_other_rules_by_mouse_and_keyboard() {
    let Some(page) = Browser::open("#v=1&board=7&opponent=person") else { return };
    page.click("#play-rule [value=kayles]");
    page.click_cell(2);
    assert_eq!(page.texts("#choices button"), ["flip cell 2", "flip cells 2–3"]);
    page.click_cell(3);
    assert_eq!((page.board(), page.text("#status")), ("++--+++".into(), "Player 2 to move".into()));
    page.click_cell(2);
    page.assert_says("#choices", "Only a + can be flipped");

    page.press(&[RIGHT, RIGHT, ENTER, TAB, ENTER]);
    assert_eq!(page.board(), "++---++");
    page.press(&[LEFT, LEFT, LEFT, LEFT, ENTER, ENTER]);
    assert_eq!(page.board(), "-+---++");

    page.click("#play-rule [value=grundy]");
    page.click_cell(2);
    assert_eq!(page.board(), "++-+++++");
    page.click_cell(1);
    page.assert_says("#choices", "No move of this rule");
}

#[test]
fn bad_input_is_explained_and_the_game_stays() {
    let Some(mut page) = Browser::open("#v=1&board=++++") else { return };
    page.submit("#play-board", "++x++");
    page.assert_says("#message", "column 3: found 'x'");
    page.submit("#play-board", "501");
    page.assert_says("#message", "501 cells, and the limit is 500");
    page.click("#play-rule [value='']");
    page.submit("#play-code", "0.08");
    page.assert_says("#message", "no octal digit");
    page.click_cell(1);
    assert_eq!((page.board(), page.text("#message")), ("+--+".into(), String::new()));

    page.server.stop();
    page.click("#undo");
    page.assert_says("#message", "The server does not answer");
}
