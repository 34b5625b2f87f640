//! Marks the values of some splits, a byte for each value.
//!
//! Many processors, and most virtual machines, hold a load back until the addresses of all earlier
//! stores are known. A mark's address comes from a load, so marks made one by one wait for each
//! other. Here a batch is loaded into registers first.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::grundy::rare::Part;
use crate::grundy::values::Value;

/// A sample is made of stretches of this many splits: two vectors.
pub(super) const fn stretch<V>() -> usize {
    128 / size_of::<V>()
}

/// Marks the splits of `sum` with each of these parts.
#[inline(always)]
pub(super) fn mark_listed<V: Value>(
    is_option: &mut [u8],
    values: &[V],
    sum: usize,
    parts: &[Part],
) {
    const BATCH: usize = 8;
    let option = |part: &Part| part.value ^ values[sum - part.heap].get();
    let (batches, rest) = parts.as_chunks::<BATCH>();
    for batch in batches {
        let mut options = [0; BATCH];
        for (slot, part) in options.iter_mut().zip(batch) {
            *slot = option(part);
        }
        for option in options {
            is_option[option] = 1;
        }
    }
    for part in rest {
        is_option[option(part)] = 1;
    }
}

/// Marks the splits of `sum` whose smaller parts are the stretch from `start`.
#[inline(always)]
pub(super) fn mark_stretch<S: Simd, V: Value>(
    simd: S,
    is_option: &mut [u8],
    values: &[V],
    sum: usize,
    start: usize,
) {
    let lanes = V::Vector::<S>::LEN;
    let lefts = &values[start..][..2 * lanes];
    let rights = &values[sum - start + 1 - 2 * lanes..][..2 * lanes];
    let load = |values| V::Vector::<S>::from_slice(simd, values);
    let first = load(&lefts[..lanes]) ^ load(&rights[lanes..]).reverse();
    let second = load(&lefts[lanes..]) ^ load(&rights[..lanes]).reverse();

    // The mask cuts a value out of its word, and spares the bounds check.
    let bits = 8 * size_of::<V>();
    let mask = is_option.len() - 1;
    let is_option = &mut is_option[..=mask];
    for options in [first, second] {
        for mut word in u64x8::from_bytes(options.to_bytes()).to_array() {
            for _ in 0..64 / bits {
                is_option[word as usize & mask] = 1;
                word >>= bits;
            }
        }
    }
}
