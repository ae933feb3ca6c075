//! Words as sets of bits.

use std::iter;

/// A word with its lowest `count` bits set.
#[inline]
pub(crate) const fn low_bits(count: usize) -> u64 {
    if count < 64 {
        (1 << count) - 1
    } else {
        u64::MAX
    }
}

/// A word whose bits are set and clear by turns, `width` at a time.
#[inline(always)]
pub(crate) const fn alternate(width: usize) -> u64 {
    u64::MAX / ((1 << width) + 1)
}

/// The indices of the set bits, in order.
#[inline]
pub(crate) fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    let in_word = |(i, word): (usize, u64)| ones_in(word).map(move |bit| 64 * i + bit);
    words.into_iter().enumerate().flat_map(in_word)
}

#[inline(always)]
pub(crate) fn ones_in(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The number of bits that are set in `words`.
#[inline(always)]
pub(crate) fn count_ones(words: &[u64]) -> usize {
    words.iter().map(|it| it.count_ones() as usize).sum()
}
