//! Tiers, draws, odds and reel timing.
