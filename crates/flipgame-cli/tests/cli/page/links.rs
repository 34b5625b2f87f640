use super::browser::Browser;

/// People keep such links. Never change this one; add others.
const VERSION_1: &str = "#v=1&view=play&board=++++++-++++&rule=flip:1,2&misere=1\
                         &moves=1.2,7.1,4.2&at=2&hints=1&opponent=person";

#[test]
fn links_of_version_1_open() {
    let Some(page) = Browser::open(VERSION_1) else { return };
    assert_eq!(page.board(), "+--+++--+++");
    assert_eq!(page.text("#status"), "Player 1 to move");
    assert_eq!(page.text("#rules"), "The rule is 0.77. Who makes the last move loses.");
    assert_eq!(page.texts(".mark").len(), 11);
    assert_eq!(page.evaluate("location.hash"), VERSION_1);
    page.click("#redo");
    assert_eq!(page.board(), "+--+----+++");

    page.visit("#v=1&view=search&board=%2B%2B-++++-++&approach=brute&step=2&later=ignored");
    assert_eq!(page.texts("#tree .cells"), ["++-++++-++", "---++++-++"]);
    page.assert_says("#stages", "Repeated work");
    page.visit("#v=1&view=values&rule=kayles&misere=1&from=8&to=10");
    assert_eq!(page.texts("#figures td"), ["win", "lose", "win"]);
}

#[test]
fn a_game_survives_a_reload_and_a_look_at_another_view() {
    let Some(page) = Browser::open("#v=1&board=13") else { return };
    page.click_cell(3);
    let (board, history) = (page.board(), page.texts("#history li"));
    assert_eq!(history.len(), 2);
    page.reload();
    assert_eq!((page.board(), page.texts("#history li")), (board.clone(), history));

    for view in ["values", "play"] {
        page.click(&format!("#{view}-tab"));
        page.wait_until(&format!(
            "document.querySelector('#{view}:not([hidden])[aria-busy=false]')"
        ));
    }
    assert_eq!(page.board(), board);
}

#[test]
fn a_damaged_link_shows_a_message_and_a_usable_page() {
    let Some(page) = Browser::open("") else { return };
    let cases = [
        ("#v=1&view=play&boa", "key=value"),
        ("#v=2&board=++", "newer flipgame"),
        ("#v=1&view=constructor", "View must be one of"),
        ("#v=1&board=%E2%88", "% escape"),
        ("#v=1&board=++++&moves=0.2,1", "Move 2 is not of the form"),
        ("#v=1&board=++++&moves=0.2,1.2&at=0", "Move 2 is illegal"),
        ("#v=1&board=++++&at=3", "no move 3"),
        ("#v=1&moves=0.2", "no board"),
        ("#v=1&board=1e18", "the limit is 500"),
        ("#v=1&board=++&rule=flip:%3Cb%3Ebold%3C/b%3E", "<b>bold</b>"),
    ];
    for (link, cause) in cases {
        page.visit(link);
        page.assert_says("#message", cause);
        assert_eq!(page.evaluate("location.hash"), link, "it stays, to be mended");
        assert_eq!(page.text("#status"), "Your move");
    }
    page.click_cell(0);
    assert!(page.board().starts_with("--") && page.text("#message").is_empty());

    page.visit("#v=1&view=search&step=999");
    page.assert_says("#message", "no step 999");
    page.assert_says("#progress", "Step 1 of");
}
