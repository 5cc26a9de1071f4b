//! A player's keys and unlocks as they are shown to them.
//!
//! An opening is in the account before its first frame, so what is shown is the account without the prizes
//! whose reels are still falling.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, PoisonError};

use keyfall_config::{Styled, Values};
use keyfall_core::{Cost, Inventory, Item, Keys, Payout, Prize, RewardId, Stack};
use keyfall_host::files::Phrase;
use keyfall_host::inventory;
use keyfall_host::money::Currencies;
use keyfall_host::players::{Player, Rights};

use crate::opening::{self, Phase};
use crate::own::Own;
use crate::playback::unrevealed;
use crate::{Crate, Reward, playback, rules};

/// When this many sets of rights are remembered for a crate, all are forgotten.
const RIGHTS_MAX: usize = 512;

/// The keys on the account.
pub(crate) fn keys(player: Player<'_>, of: &Crate) -> Keys {
    let stored = player.account().crates.get(of.id()).map_or(Keys::ZERO, |account| account.keys);
    unrevealed(player, of.id()).iter().fold(stored, |keys, prize| keys.saturating_sub(prize.refund))
}

/// The slots that hold this crate's key items, each with how many.
pub(crate) fn key_stacks<'a>(player: Player<'a>, of: &'a Crate) -> impl Iterator<Item = (usize, u8)> + 'a {
    let carried = inventory::of(player.world(), player.entity());
    (0..Inventory::SLOTS).filter_map(move |slot| match carried?.slot(slot)? {
        Stack { item: Item::Key { crate_id, .. }, count } if crate_id == of.id() => Some((slot, *count)),
        _ => None,
    })
}

pub(crate) fn key_items(player: Player<'_>, of: &Crate) -> u32 {
    key_stacks(player, of).map(|(_, count)| u32::from(count)).sum()
}

/// Whether the player has every reward that can drop, in a crate where that leaves only duplicates.
pub(crate) fn is_complete(player: Player<'_>, of: &Crate) -> bool {
    let owned: HashSet<&RewardId> = unlocked(player, of).collect();
    let mut droppable =
        of.pool.rewards().enumerate().filter(|(index, _)| of.pool.probability(*index) > 0.0).peekable();
    droppable.peek().is_some() && droppable.all(|(_, id)| owned.contains(id) && of.has_duplicates(id))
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
pub(crate) const PERSONAL: [&str; 7] =
    ["player", "keys", "key_items", "unlocked_count", "collection", "progress", "next_step"];

/// The placeholders that work anywhere in a crate's menus, labels and effects.
pub(crate) fn values(player: Player<'_>, of: &Crate) -> Values {
    let (items, owned) = (key_items(player, of), owned_count(player, of));
    Values::new()
        .with("player", player.name())
        .with("keys", keys(player, of).get() + items)
        .with("key_items", items)
        .with("unlocked_count", owned)
        .with("catalogue_count", of.rewards.len())
        .with("collection", collection(player, of, owned))
        .with("crate", of.settings.name.clone())
        .with("crate_id", of.id().as_str())
        .with("progress", rules::describe(player, of, &playback::progress(player, of.id())))
}

/// `%collection%`: how far the player has come. Rewards that can be won again and again make no collection.
fn collection(player: Player<'_>, of: &Crate, owned: usize) -> Styled {
    let key = match of.catalogue::<Own>() {
        None if of.settings.payout != Payout::Item || owned > 0 => "crate-collection",
        _ => "crate-reward-count",
    };
    of.phrase(key, Values::new().with("owned", owned).with("total", of.rewards.len())).render_for(player)
}

/// What a player reads above a crate's block.
pub(crate) fn label(player: Player<'_>, of: &Crate) -> Phrase {
    let (mut values, status) = (values(player, of), status(player, of));
    if status.is_empty() {
        return of.phrase("crate-label", values);
    }
    values.set("status", status);
    of.phrase(
        if of.rules.cost.keys == Keys::ZERO { "crate-label-keyless" } else { "crate-label-status" },
        values,
    )
}

/// What a player should know of a crate before they spend anything. It is empty for one that simply opens for a key.
pub(crate) fn status(player: Player<'_>, of: &Crate) -> Styled {
    let line = |key, values| of.phrase(key, values);
    let timed = |key, left| line(key, Values::new().with("time", opening::rounded(left)));
    let phase = of.settings.season.phase(player.world());
    let closed = match phase {
        _ if player.account().offers.contains_key(of.id()) => Some(line("crate-status-offer", Values::new())),
        _ if !of.settings.enabled => Some(line("crate-status-closed", Values::new())),
        Phase::Before(wait) => Some(timed("crate-status-soon", wait)),
        Phase::Over => Some(line("crate-status-over", Values::new())),
        Phase::Open(_) => None,
    };
    if closed.is_some() {
        return lines(player, closed);
    }
    let cost = Some(&of.rules.cost).filter(|cost| **cost != Cost::default());
    let notes = [
        cost.map(|cost| line("crate-status-cost", Values::new().with("cost", in_words(player, of, cost)))),
        if let Phase::Open(Some(left)) = phase { Some(timed("crate-status-ending", left)) } else { None },
        is_complete(player, of).then(|| line("crate-status-complete", Values::new())),
    ];
    lines(player, notes.into_iter().flatten())
}

/// Keys and money as a player reads them, like `3 keys + 100 coins`.
pub(crate) fn in_words(player: Player<'_>, of: &Crate, Cost { keys, money }: &Cost) -> Styled {
    let mut words = Styled::default();
    if *keys > Keys::ZERO || money.is_none() {
        words.append(of.phrase("crate-keys", Values::new().with("amount", keys.get())).render_for(player));
    }
    if let Some(money) = money {
        words.append(Styled::literal(if words.is_empty() { "" } else { " + " }));
        words.append(player.world().resource::<Currencies>().show([money]));
    }
    words
}

/// Phrases in the player's language, one below the other.
pub(crate) fn lines(player: Player<'_>, phrases: impl IntoIterator<Item = Phrase>) -> Styled {
    let mut lines = Styled::default();
    for line in phrases {
        lines.append(Styled::literal(if lines.is_empty() { "" } else { "\n" }));
        lines.append(line.render_for(player));
    }
    lines
}

/// `%refund%` and `%refunded%`: the keys that a prize pays back, and all that a duplicate does.
pub(crate) fn refund_values(player: Player<'_>, of: &Crate, prize: &Prize) -> Values {
    Values::new().with("refund", prize.refund.get()).with("refunded", refunded(player, of))
}

pub(crate) fn refunded(player: Player<'_>, of: &Crate) -> Styled {
    in_words(player, of, &Cost { keys: of.settings.refund, money: of.rules.refund_money.clone() })
}

/// The message that tells a player of a duplicate.
pub(crate) fn duplicate_message(of: &Crate) -> &'static str {
    if of.rules.refund_money.is_some() { "crate-duplicate-money" } else { "crate-duplicate" }
}
