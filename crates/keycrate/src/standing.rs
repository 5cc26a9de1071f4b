//! A player's keys and unlocks as they are shown to them.
//!
//! An opening is in the account before its first frame, so what is shown is the account without the prizes
//! whose reels are still falling.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, PoisonError};

use keyfall_config::Values;
use keyfall_core::{Keys, Prize, RewardId};
use keyfall_host::files::Phrase;
use keyfall_host::players::{Player, Rights};

use crate::playback::unrevealed;
use crate::{Crate, Reward, playback, rules};

/// When this many sets of rights are remembered for a crate, all are forgotten.
const RIGHTS_MAX: usize = 512;

pub(crate) fn keys(player: Player<'_>, of: &Crate) -> Keys {
    let stored = player.account().crates.get(of.id()).map_or(Keys::ZERO, |account| account.keys);
    unrevealed(player, of.id()).iter().fold(stored, |keys, prize| keys.saturating_sub(prize.refund))
}

pub(crate) fn owns(player: Player<'_>, of: &Crate, reward: &Reward) -> bool {
    unlocked(player, of).any(|id| *id == reward.id) || of.catalogue.owns_otherwise(player, reward)
}

/// As [`owns`], for asking about many rewards in linear time.
pub(crate) fn ownership<'a>(player: Player<'a>, of: &'a Crate) -> impl Fn(&Reward) -> bool + 'a {
    let unlocked: HashSet<&RewardId> = unlocked(player, of).collect();
    move |reward| unlocked.contains(&reward.id) || of.catalogue.owns_otherwise(player, reward)
}

/// What each set of rights owns without unlocks, so that a count need not ask about the whole catalogue.
#[derive(Default)]
pub(crate) struct OwnedOtherwise(Mutex<HashMap<Rights, HashSet<RewardId>>>);

/// How many of the catalogue's rewards the player has, by unlock or otherwise.
fn owned_count(player: Player<'_>, of: &Crate) -> usize {
    let mut known = of.owned_otherwise.0.lock().unwrap_or_else(PoisonError::into_inner);
    if known.len() >= RIGHTS_MAX {
        known.clear();
    }
    let otherwise = known.entry(player.rights()).or_insert_with(|| {
        let owned = of.rewards.iter().filter(|reward| of.catalogue.owns_otherwise(player, reward));
        owned.map(|reward| reward.id.clone()).collect()
    });
    let is_listed = |id: &&RewardId| of.pool.index_of(id.as_str()).is_some();
    otherwise.len() + unlocked(player, of).filter(is_listed).filter(|id| !otherwise.contains(*id)).count()
}

fn unlocked<'a>(player: Player<'a>, of: &Crate) -> impl Iterator<Item = &'a RewardId> + use<'a> {
    let stored = player.account().crates.get(of.id()).map_or(&[][..], |account| &account.unlocked);
    let falling = unrevealed(player, of.id());
    stored.iter().filter(|id| !falling.iter().any(|prize| prize.unlocked && prize.reward == **id))
}

/// The placeholders in [`values`] that differ between players.
pub(crate) const PERSONAL: [&str; 5] = ["player", "keys", "unlocked_count", "progress", "next_step"];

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

/// What a player reads above a crate's block.
pub(crate) fn label(player: Player<'_>, of: &Crate) -> Phrase {
    of.phrase("crate-label", values(player, of))
}

/// `%refund%` and `%refunded%`: what a prize pays back, as a number of keys and in words.
pub(crate) fn refund_values(_: Player<'_>, _: &Crate, prize: &Prize) -> Values {
    Values::new().with("refund", prize.refund.get()).with("refunded", format!("{} keys", prize.refund))
}

/// The message that tells a player of a duplicate.
pub(crate) fn duplicate_message(_: &Crate) -> &'static str {
    "crate-duplicate"
}
