//! Grundy values straight from their definition.

use crate::Rule;
use crate::moves::Cuts;

/// The value of the heap after those in `values`: the least number that no option has.
pub(super) fn next_value(rule: &Rule, values: &[u32]) -> u32 {
    let mut is_option = Vec::new();
    for cut in Cuts::new(rule, values.len() as u64) {
        let option = (values[cut.left as usize] ^ values[cut.right as usize]) as usize;
        if option >= is_option.len() {
            is_option.resize(option + 1, false);
        }
        is_option[option] = true;
    }
    is_option.iter().take_while(|&&found| found).count() as u32
}
