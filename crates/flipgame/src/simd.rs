//! Which vector instructions to use.

use std::sync::OnceLock;

use fearless_simd::Level;

/// The best back end of this machine, unless `FLIPGAME_SIMD` names another that it has.
pub(crate) fn level() -> Level {
    static LEVEL: OnceLock<Level> = OnceLock::new();
    *LEVEL.get_or_init(|| {
        let wanted = std::env::var("FLIPGAME_SIMD").unwrap_or_default();
        let named = back_ends().into_iter().find(|(name, _)| *name == wanted);
        named.map_or_else(Level::new, |(_, level)| level)
    })
}

/// Every back end that this machine can run, by name.
pub(crate) fn back_ends() -> Vec<(&'static str, Level)> {
    let levels = [
        #[cfg(test)]
        ("scalar", Some(Level::fallback())),
        ("baseline", Some(Level::baseline())),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse4.2", Level::new().as_sse4_2().map(Level::Sse4_2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx2", Level::new().as_avx2().map(Level::Avx2)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx512", Level::new().as_avx512().map(Level::Avx512)),
    ];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}
