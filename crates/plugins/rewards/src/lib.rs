//! Reasons to come back: a daily reward, vote streaks and parties, keys for coins, leaderboards, and news for Discord.
//!
//! This plugin is written against the public API, and must not know any other plugin. It pays from what is stored,
//! never from an event alone, so that a crash loses nothing.

mod calendar;
mod config;
mod daily;
mod discord;
mod feed;
mod key_shop;
mod profit;
mod reward;
mod streak;
mod top;
mod votes;

use keyfall_config::Values;
use keyfall_host::commands::{Call, Command, Outcome};
use keyfall_host::files::Phrase;
use keyfall_host::{HostApp, chat};
use keyfall_store::Record;
use serde::Serialize;
use serde::de::DeserializeOwned;
use valence::prelude::*;

use self::config::Config;

/// The name under which records are stored.
const PLUGIN: &str = "rewards";

/// Adds what `config/rewards.yml` sets up: `/daily`, `/vote`, `/keys shop`, `/top` and the messages for Discord.
pub struct RewardsPlugin;

impl Plugin for RewardsPlugin {
    fn build(&self, app: &mut App) {
        app.add_default_file(config::PATH, include_str!("../../../../config/rewards.yml"))
            .add_default_file("messages/en/rewards.yml", include_str!("../../../../messages/en/rewards.yml"))
            .add_default_file("messages/es/rewards.yml", include_str!("../../../../messages/es/rewards.yml"))
            .add_config(|_, loader| Config::load(loader))
            .add_config_check(config::check_crates)
            .add_config_check(profit::check)
            .add_config_check(discord::Discord::check)
            .allow_everyone("keyfall.rewards.*")
            .add_plugins((daily::DailyPlugin, votes::VotesPlugin, key_shop::KeyShopPlugin, top::TopPlugin))
            .add_plugins((feed::FeedPlugin, discord::DiscordPlugin));
    }
}

fn config(world: &World) -> &Config {
    world.resource()
}

fn phrase(world: &World, key: &'static str, values: Values) -> Phrase {
    config(world).messages.phrase(key, values)
}

fn tell(world: &mut World, player: Entity, key: &'static str, values: Values) {
    chat::tell(world, player, &phrase(world, key, values));
}

fn command(syntax: &str, node: &str, help: &'static str, run: fn(&mut World, &Call) -> Outcome) -> Command {
    Command::new(syntax, run).permission(node).about(move |world| phrase(world, help, Values::new()))
}

/// Whether a player may press a button. Any menu can hold one, so it asks for the node that its command needs.
fn may(world: &World, player: Entity, node: &str) -> bool {
    keyfall_host::players::Player::get(world, player).is_some_and(|player| player.has_permission(node))
}

/// What a record holds. One that was never written has the default.
fn decode<T: DeserializeOwned + Default>(record: &Record) -> T {
    serde_json::from_str(&record.value).unwrap_or_default()
}

fn encode(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("numbers and lists of them are always JSON")
}
