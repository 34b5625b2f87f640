//! The page, in a real browser.

mod browser;
mod links;
mod play;
mod search;
mod values;

use browser::Browser;

impl Browser {
    fn board(&self) -> String {
        self.text("#board .cell")
    }

    #[track_caller]
    fn click_cell(&self, cell: usize) {
        self.click(&format!(".slot:nth-child({}) .cell", cell + 1));
    }
}

#[test]
fn every_view_fits_a_phone_and_has_both_themes() {
    let Some(page) = Browser::open("") else { return };
    page.emulate(360, "light");
    for view in [
        "board=60&hints=1&moves=0.2,5.2&rule=0.0777777777777777777777777777777777777777777777",
        "view=search&board=++++++++---------------------------------------------++++++&step=40",
        "view=values",
        "view=values&from=999999999999000",
    ] {
        page.visit(&format!("#v=1&{view}"));
        assert_eq!(page.text("#message"), "");
        let root = "document.documentElement";
        assert_eq!(page.evaluate(&format!("{root}.scrollWidth - {root}.clientWidth")), 0, "{view}");
    }

    let background = || page.evaluate("getComputedStyle(document.documentElement).backgroundColor");
    let light = background();
    page.emulate(360, "dark");
    assert_ne!(background(), light);
    page.click("#theme");
    assert_eq!(background(), light);
}
