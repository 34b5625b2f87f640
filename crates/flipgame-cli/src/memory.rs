//! How much memory the machine can spare.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// What a table takes at its peak: its values, and the tuned methods' copies of them.
const BYTES_A_HEAP: u64 = 5;
/// A table this small is not worth asking the system about.
const SURELY_FITS: u64 = 1 << 24;

/// The last heap of the largest table that fits, if a table up to `heap` does not.
pub fn lower_table_limit(heap: u64) -> Option<u64> {
    if heap <= SURELY_FITS {
        return None;
    }
    let mut limit = heap.min(available_bytes() / BYTES_A_HEAP);
    // A limit on the address space shows only when memory is asked for.
    let can_reserve = |heaps: u64| {
        usize::try_from(heaps * BYTES_A_HEAP)
            .is_ok_and(|bytes| Vec::<u8>::new().try_reserve_exact(bytes).is_ok())
    };
    while !can_reserve(limit) {
        limit /= 2;
    }
    (limit < heap).then_some(limit)
}

fn available_bytes() -> u64 {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    let in_container = system
        .cgroup_limits()
        .map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    // Zero means that the system does not say.
    Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(u64::MAX).min(in_container)
}
