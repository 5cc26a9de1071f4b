//! What bounds the time and memory of any file and any text.

/// Files in one generator, with its includes.
pub(crate) const FILES_MAX: usize = 64;
/// Brackets inside brackets, and markers that expand to markers.
pub(crate) const DEPTH_MAX: usize = 64;
/// Draws of one marker.
pub(crate) const REPEATS_MAX: u32 = 1000;
/// Markers, draws, dice and filters for one text.
pub(crate) const STEPS_MAX: usize = 100_000;
/// The length of one text.
pub(crate) const TEXT_BYTES_MAX: usize = 1024 * 1024;
/// What filters and built names may read again for one text.
pub(crate) const REREAD_BYTES_MAX: usize = 8 * TEXT_BYTES_MAX;
/// The weight of a row. It keeps every sum finite.
pub(crate) const WEIGHT_MAX: f64 = 1e15;
