//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::Rule;

/// The same cases on every run, and no files written.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0x007),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Short octal codes, with and without a leading 4, and Grundy's game.
pub(crate) fn any_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![12 => "0\\.[0-7]{1,5}", 3 => "4\\.[0-7]{1,3}", 1 => "grundy"]
        .prop_map(|code| code.parse().unwrap())
}
