//! Loot chests, which each player may loot once per cooldown, and mines, which regrow and pay for digging.
//!
//! This plugin is written against the host's public API, and must not know any other plugin.

mod chests;
mod labels;
mod mines;
mod places;
mod waits;

use keyfall_config::Values;
use keyfall_host::clock::now;
use keyfall_host::commands::{Call, Command, Outcome};
use keyfall_host::files::{Messages, Phrase};
use keyfall_host::loot::Haul;
use keyfall_host::players::Account;
use keyfall_host::{HostApp, chat};
use keyfall_store::Transaction;
use valence::prelude::*;

/// The name under which labels are shown, and waits are stored.
const OWNER: &str = "loot";
const ADMIN_NODE: &str = "loot.admin";
/// How often a player's surroundings are looked at.
const PATROL_TICKS: i64 = 10;

/// Adds the chests of `config/loot/chests.yml`, the mines of `config/loot/mines.yml`, and `/lootadmin`.
pub struct LootPlugin;

impl Plugin for LootPlugin {
    fn build(&self, app: &mut App) {
        app.add_default_file("messages/en/loot.yml", include_str!("../../../../messages/en/loot.yml"))
            .add_default_file("messages/es/loot.yml", include_str!("../../../../messages/es/loot.yml"))
            .add_config(|_, loader| LootMessages(loader.messages(&["loot"], &[])))
            .add_plugins((chests::ChestsPlugin, mines::MinesPlugin))
            .add_systems(Update, labels::show_nearby);
    }
}

#[derive(Resource)]
struct LootMessages(Messages);

fn phrase(world: &World, key: &'static str, values: Values) -> Phrase {
    world.resource::<LootMessages>().0.phrase(key, values)
}

fn tell(world: &mut World, player: Entity, key: &'static str, values: Values) {
    chat::tell(world, player, &phrase(world, key, values));
}

fn admin_command(syntax: &str, help: &'static str, run: fn(&mut World, &Call) -> Outcome) -> Command {
    Command::new(&format!("lootadmin {syntax}"), run)
        .permission(ADMIN_NODE)
        .about(move |world| phrase(world, help, Values::new()))
}

/// What pays a haul from the chest or mine `source`. `cause` is its word in the player's history.
fn payout(player: Uuid, cause: &str, source: &str, haul: &Haul) -> Transaction {
    Transaction::new(OWNER, cause, player).about(source).give_all(haul.gifts()).run(&haul.commands)
}

type Patrolled = QueryState<(Entity, &'static Position), With<Account>>;

/// The players whose turn it is, each with where they stand. Taking turns spreads the work over the ticks.
fn patrol(world: &World, players: &mut Patrolled) -> Vec<(Entity, DVec3)> {
    let now = now(world);
    let due = players.iter(world).filter(|(player, _)| (now + i64::from(player.index())) % PATROL_TICKS == 0);
    due.map(|(player, position)| (player, position.0)).collect()
}
