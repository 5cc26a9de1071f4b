//! Multipliers whose fraction is rolled, so that small amounts gain what the multiplier says.

use rand::{Rng, RngExt};

use crate::Stack;

/// The most stacks that one stack grows into.
const STACKS_MAX: usize = 4096;

/// Scales amounts by factors that need not be whole.
#[derive(Clone, Copy, Debug)]
pub enum Multipliers {}

impl Multipliers {
    /// `amount` times `factor`, with the fraction as the chance of one more: 3 times 1.2 is 3 or 4, and 3.6 on
    /// average. A factor below 0 counts as 0, and the result stops at `u32::MAX`.
    pub fn scale(amount: u32, factor: f64, rng: &mut impl Rng) -> u32 {
        let exact = f64::from(amount) * factor.max(0.0);
        (exact as u32).saturating_add((rng.random::<f64>() < exact.fract()).into())
    }

    /// Scales each stack alone. One that comes to nothing is dropped, and one that outgrows its slot is split,
    /// into 4,096 stacks at most.
    pub fn scale_stacks(stacks: &[Stack], factor: f64, rng: &mut impl Rng) -> Vec<Stack> {
        let mut scaled = Vec::new();
        for Stack { item, count } in stacks {
            let (total, size) = (Self::scale((*count).into(), factor, rng), item.max_stack());
            let counts = (0..total).step_by(size.into()).map(|done| (total - done).min(size.into()) as u8);
            scaled.extend(counts.take(STACKS_MAX).map(|count| Stack { item: item.clone(), count }));
        }
        scaled
    }

    /// A factor as players read it: two decimals at most, rounded half up.
    pub fn format(factor: f64) -> String {
        // 1.005 is stored as a little less, so it is first rounded to what was written.
        let hundredths = ((factor * 1e9).round() / 1e7).round();
        (hundredths / 100.0).to_string()
    }
}
