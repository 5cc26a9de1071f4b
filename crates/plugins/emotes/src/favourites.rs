//! The emotes that a player has starred, which are choices in their account.

use keyfall_config::Values;
use keyfall_host::commands::Sender;
use keyfall_host::files::Phrase;
use keyfall_host::players::Player;
use keyfall_host::storage;
use keyfall_store::{Account, Choose};
use valence::prelude::*;

use crate::rules::{self, describe};
use crate::{CRATE, phrase, the_crate};

/// Before the emote's id. The value is its place in the order of starring.
const KEY: &str = "favourite:";
const FAVOURITES_MAX: usize = 256;

/// Their ids, oldest first. One that has left the catalogue is kept, as an unlock is.
pub(crate) fn of(account: &Account) -> Vec<&str> {
    ranked(account).into_iter().map(|(_, id)| id).collect()
}

/// Stars an emote, or takes its star away.
pub(crate) fn toggle(world: &World, player: Entity, written: &str) -> Result<(), Phrase> {
    let Some(account) = Player::get(world, player).map(Player::account) else { return Ok(()) };
    let (id, starred) = (rules::find(world, written)?.id.as_str(), ranked(account));
    let (place, done) = if starred.iter().any(|(_, other)| *other == id) {
        (None, "favourite-removed")
    } else if starred.len() < FAVOURITES_MAX {
        (Some(starred.last().map_or(0, |(last, _)| last.saturating_add(1)).to_string()), "favourite-added")
    } else {
        return Err(phrase(world, "favourites-full", Values::new().with("amount", FAVOURITES_MAX)));
    };
    let done = phrase(world, done, describe(the_crate(world), id));
    save(world, account, vec![(format!("{KEY}{id}"), place)], player.into(), done);
    Ok(())
}

/// Takes all stars of an account away, and tells `sender` once that is stored.
pub(crate) fn clear(world: &World, account: &Account, sender: Sender) -> Result<(), Phrase> {
    let changes: Vec<_> = of(account).into_iter().map(|id| (format!("{KEY}{id}"), None)).collect();
    let values = Values::new().with("player", &account.name).with("amount", changes.len());
    if changes.is_empty() {
        return Err(phrase(world, "favourites-empty", values));
    }
    save(world, account, changes, sender, phrase(world, "favourites-cleared", values));
    Ok(())
}

fn ranked(account: &Account) -> Vec<(u64, &str)> {
    let choices = account.choices.get(CRATE).into_iter().flatten();
    let mut starred: Vec<_> = choices
        .filter_map(|(key, place)| Some((place.parse().unwrap_or(0), key.strip_prefix(KEY)?)))
        .collect();
    starred.sort_unstable();
    starred
}

fn save(
    world: &World,
    account: &Account,
    changes: Vec<(String, Option<String>)>,
    sender: Sender,
    done: Phrase,
) {
    let request = Choose { player: account.uuid, crate_id: the_crate(world).id().clone(), changes };
    storage::submit(world, request, move |world, result| {
        let failed = phrase(world, "favourites-failed", Values::new());
        sender.conclude(world, result.map(|_| done).map_err(|_| failed.into()));
    });
}
