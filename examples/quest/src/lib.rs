//! A quest: open five crates, and get a key for the trim crate.

use keyfall::prelude::*;

const GOAL: i64 = 5;
const OPENED: &str = "opened";
const REWARD: &str = "armortrims";

/// Counts each player's openings, and pays them once.
pub struct Quest;

impl Plugin for Quest {
    fn build(&self, app: &mut App) {
        app.add_hook(count).add_hook(catch_up);
    }
}

fn transaction(uuid: Uuid) -> Transaction {
    Transaction::new("quests", "quest", uuid)
}

fn count(world: &mut World, opened: &CrateOpened) {
    let uuid = opened.uuid;
    let step = transaction(uuid).add(OPENED, i64::try_from(opened.count).unwrap_or(GOAL));
    storage::insist(world, step, move |world| pay(world, uuid));
}

/// The server may have crashed between the last count and its payout.
fn catch_up(world: &mut World, joined: &Joined) {
    if let Some(player) = Player::get(world, joined.player) {
        pay(world, player.account().uuid);
    }
}

/// Storage refuses this when it is too early or was paid before, so it is safe to ask at any time.
fn pay(world: &World, uuid: Uuid) {
    let Ok(reward) = REWARD.parse() else { return };
    let payout = transaction(uuid).require_count(OPENED, GOAL).once("five-crates").give_keys(reward, 1);
    storage::submit(world, payout, move |world, result| {
        if result.is_ok_and(|committed| committed.outcome.is_ok())
            && let Some(mut player) = world.player_with_uuid(uuid)
        {
            player.tell("Quest done: you opened five crates, and get a trim key!");
        }
    });
}
