//! Grundy values straight from their definition: the plain twin of the tuned methods.

use super::values::Value;
use crate::Rule;
use crate::moves::Cuts;

/// The value of the heap after those in `values`: the least number that no option has.
pub(super) fn next_value<V: Value>(rule: &Rule, values: &[V]) -> usize {
    let mut is_option = Vec::new();
    for cut in Cuts::new(rule, values.len() as u64) {
        let option = values[cut.left as usize].get() ^ values[cut.right as usize].get();
        if option >= is_option.len() {
            is_option.resize(option + 1, false);
        }
        is_option[option] = true;
    }
    is_option.iter().take_while(|&&found| found).count()
}
