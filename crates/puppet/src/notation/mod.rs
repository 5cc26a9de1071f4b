//! The grammar that all lines share: `[TOKEN] head;key:value`, and the keyframes of a `keys:` value.

mod ease;
mod keyframes;
mod line;
mod vocabulary;

pub(crate) use keyframes::Keyframes;
pub(crate) use line::Line;
pub(crate) use vocabulary::{Channel, Unit, Vocabulary};

/// The longest that keyframes and delays may last, before `tempo`.
pub(crate) const SECONDS_MAX: f32 = 60.0;
/// The farthest that anything is placed from what it hangs on, in blocks.
pub(crate) const REACH_MAX: f32 = 16.0;

/// A finite number.
fn number(text: &str) -> Option<f32> {
    keyfall_config::parse_number(text).map(|number| number as f32).filter(|number| number.is_finite())
}

/// The form in which words are compared.
pub(crate) fn fold(word: &str) -> String {
    word.trim().to_lowercase().replace('-', "_")
}
