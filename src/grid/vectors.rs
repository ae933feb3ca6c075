//! Which vector instructions to use.

use fearless_simd::Level;

/// The widest that this processor has.
#[cfg(not(feature = "portable"))]
#[inline(always)]
pub(crate) fn vector_level() -> Level {
    Level::new()
}

/// None, so that the tests can run what a processor without any would.
#[cfg(feature = "portable")]
#[inline(always)]
pub(crate) fn vector_level() -> Level {
    Level::fallback()
}
