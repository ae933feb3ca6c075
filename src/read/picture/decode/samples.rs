//! Sixteen-bit samples to eight.

use std::ops::Range;

use image::ColorType;

/// Narrows `wide` into `narrow`, and gives the greys that this spans. Samples that use little of their
/// range are stretched: an array of 0 and 1 that was saved as it stood would otherwise be all black.
pub(super) fn narrow(wide: &[u8], color: ColorType, narrow: &mut [u8]) -> Range<f32> {
    const FULL: u32 = u16::MAX as u32;
    let channels = usize::from(color.channel_count());
    let is_opacity = |index: usize| color.has_alpha() && index % channels == channels - 1;
    let samples = wide.as_chunks().0.iter().map(|&it| u16::from_ne_bytes(it));
    let samples = samples.map(u32::from).enumerate();
    let (mut least, mut most) = (FULL, 0);
    for (_, sample) in samples.clone().filter(|&(index, _)| !is_opacity(index)) {
        (least, most) = (least.min(sample), most.max(sample));
    }
    let (black, span) = match most.saturating_sub(least) {
        // By whole bits, so that eight-bit values keep their meaning.
        span @ 1..0x4000 => (least, (span + 1).next_power_of_two() - 1),
        _ => (0, FULL),
    };
    for (byte, (index, sample)) in narrow.iter_mut().zip(samples) {
        let (black, span) = if is_opacity(index) {
            (0, FULL)
        } else {
            (black, span)
        };
        *byte = (((sample - black) * 255 + span / 2) / span) as u8;
    }
    black as f32 / 257.0..(black + span) as f32 / 257.0
}
