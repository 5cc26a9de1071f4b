//! The generator that turns a seed into draws.

use rand::SeedableRng;

/// ChaCha with eight rounds: one seed gives the same numbers on every platform.
pub type SeededRng = rand::rngs::ChaCha8Rng;

/// The generator for `seed`.
pub fn seeded(seed: u64) -> SeededRng {
    SeededRng::seed_from_u64(seed)
}
