//! Hostile input for the parsers' tests. Set `PROPTEST_CASES` for a longer run.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

pub(crate) fn repeatable() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Arbitrary bytes, or `valid` with a few bytes changed, added, removed or cut off.
pub(crate) fn hostile(valid: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let mutated = vec((0..7, any::<Index>(), any::<u8>()), 0..4).prop_map(move |edits| {
        let mut bytes = valid.clone();
        for (edit, place, byte) in edits {
            let at = place.index(bytes.len() + 1);
            let next = bytes.len().min(at + 1);
            match edit {
                0 => bytes.truncate(at),
                1 => drop(bytes.drain(at..next)),
                2 => bytes.insert(at, byte),
                _ => drop(bytes.splice(at..next, [byte])),
            }
        }
        bytes
    });
    prop_oneof![1 => vec(any::<u8>(), 0..300), 3 => mutated]
}
