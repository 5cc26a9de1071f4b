//! A player's keys and unlocks as they are shown to them.
//!
//! An opening is in the account before its first frame, so what is shown is the account without the prizes
//! whose reels are still falling.

use std::collections::HashSet;

use keyfall_config::Values;
use keyfall_core::{Keys, RewardId};
use keyfall_host::players::Player;

use crate::playback::unrevealed;
use crate::{Crate, Reward, playback, rules};

pub(crate) fn keys(player: Player<'_>, of: &Crate) -> Keys {
    let stored = player.account().crates.get(of.id()).map_or(Keys::ZERO, |account| account.keys);
    unrevealed(player, of.id()).iter().fold(stored, |keys, prize| keys.saturating_sub(prize.refund))
}

pub(crate) fn owns(player: Player<'_>, of: &Crate, reward: &Reward) -> bool {
    let stored = player.account().crates.get(of.id()).is_some_and(|held| held.unlocked.contains(&reward.id));
    stored && !unrevealed(player, of.id()).iter().any(|prize| prize.unlocked && prize.reward == reward.id)
        || of.catalogue.owns_otherwise(player, reward)
}

/// As [`owns`], for asking about many rewards in linear time.
pub(crate) fn ownership<'a>(player: Player<'a>, of: &'a Crate) -> impl Fn(&Reward) -> bool + 'a {
    let stored = player.account().crates.get(of.id()).map_or(&[][..], |account| &account.unlocked);
    let mut unlocked: HashSet<&RewardId> = stored.iter().collect();
    for prize in unrevealed(player, of.id()).iter().filter(|prize| prize.unlocked) {
        unlocked.remove(&prize.reward);
    }
    move |reward| unlocked.contains(&reward.id) || of.catalogue.owns_otherwise(player, reward)
}

/// How many of the catalogue's rewards the player has, by unlock or otherwise.
fn owned_count(player: Player<'_>, of: &Crate) -> usize {
    let owns = ownership(player, of);
    of.rewards.iter().filter(|reward| owns(reward)).count()
}

/// The placeholders in [`values`] that differ between players.
pub(crate) const PERSONAL: [&str; 4] = ["player", "keys", "unlocked_count", "progress"];

/// The placeholders that work anywhere in a crate's menus, labels and effects.
pub(crate) fn values(player: Player<'_>, of: &Crate) -> Values {
    Values::new()
        .with("player", player.name())
        .with("keys", keys(player, of).get())
        .with("unlocked_count", owned_count(player, of))
        .with("catalogue_count", of.rewards.len())
        .with("crate", of.settings.name.clone())
        .with("crate_id", of.id().as_str())
        .with("progress", rules::describe(player, of, &playback::progress(player, of.id())))
}
