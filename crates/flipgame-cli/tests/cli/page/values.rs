use super::browser::Browser;

#[test]
fn the_plot_marks_a_proved_period_or_says_that_there_is_none() {
    let Some(page) = Browser::open("#v=1&view=values&to=100") else { return };
    assert_eq!(page.text("#verdict"), "Period 34, from a run of 53");
    assert_eq!(page.text("#plot .period"), "period 34");
    assert_eq!(page.texts("#plot circle").len(), 101);
    assert_eq!(page.texts("#plot .lost")[2], "Run of 5: value 0");

    page.submit("#to", "10");
    assert_eq!(page.text("#plot .period"), "");
    page.click("#to-period");
    assert_eq!(page.text("#plot .period"), "period 34");

    page.click("#values-rule [value=officers]");
    assert_eq!(page.text("#verdict"), "No period is proved");
    assert!(page.texts("#plot .band, .periodic").is_empty());
    page.submit("#to", "5000");
    page.assert_says("#message", "the limit is 5000");
}
