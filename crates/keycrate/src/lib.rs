//! The crate library: one key goes in, one random reward comes out.
//!
//! A plugin says what its rewards are by implementing [`Catalogue`], and adds a [`CratePlugin`]. From that
//! it gets the draw, keys, the question screen, the [openings](Opening), bound blocks, a [`shop`] and every
//! player and admin command.
//! This crate must not know any one catalogue, any SQL or any packet.
//!
//! `examples/hats` in the repository is a whole plugin.

#[doc(hidden)]
pub mod reports;
pub mod shop;

mod bound;
mod catalogue;
mod commands;
mod crates;
mod declared;
mod events;
mod key_hints;
mod key_item;
mod opening;
mod own;
mod placeholders;
mod playback;
mod plugin;
mod preview;
mod prizes;
mod question;
mod reels;
mod rules;
mod settings;
mod show;
mod spatial;
mod standing;
mod tiers;

pub use catalogue::{Catalogue, Preview, Reward, Source};
pub use crates::{Crate, CrateFiles, Crates};
pub use declared::{DeclaredCrate, declare_crates};
pub use events::{CrateOpened, PrizeRevealed, Purchased};
pub use key_hints::KeyHints;
pub use own::{OwnCratesPlugin, endless_deals};
pub use plugin::CratePlugin;
pub use question::ask;
pub use show::{Animation, Opening, OpeningFiles, OpeningPlugin, Showing};
