//! Every `console` example in the manual.

#[test]
fn examples_print_what_the_docs_say() {
    trycmd::TestCases::new().case("../../README.md").case("../../docs/*.md");
}
