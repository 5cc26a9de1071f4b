//! Chat: how it looks, what the server says by itself, and what moderators can do about it.

mod announcements;
mod arrivals;
mod broadcast;
mod filter;
mod mutes;
mod private;
mod ranks;
mod room;
mod rules;

use keyfall_config::{Node, Values};
use keyfall_host::chat;
use keyfall_host::commands::{Call, Command, Outcome, Refusal};
use keyfall_host::players::Player;
use valence::prelude::*;

use crate::config::{TICKS_PER_SECOND, phrase};

const DAY_SECONDS: f64 = 86_400.0;

pub(crate) struct ChatPlugin;

impl Plugin for ChatPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            ranks::RanksPlugin,
            rules::RulesPlugin,
            room::RoomPlugin,
            mutes::MutesPlugin,
            private::PrivatePlugin,
            broadcast::BroadcastPlugin,
            arrivals::ArrivalsPlugin,
            announcements::AnnouncementsPlugin,
        ));
    }
}

/// A form behind the node `keyfall.command.<name>`, which `help` describes with the message `about`.
fn command(syntax: &str, about: &'static str, run: fn(&mut World, &Call) -> Outcome) -> Command {
    let name = syntax.split([' ', '|']).next().unwrap_or_default();
    Command::new(syntax, run)
        .about(move |world| phrase(world, about, Values::new()))
        .permission(&format!("keyfall.command.{name}"))
}

/// Refuses a command that passes on the words of a player who is muted.
fn check_voice(world: &mut World, call: &Call) -> Result<(), Refusal> {
    call.sender().player().map_or(Ok(()), |player| chat::check_voice(world, player).map_err(Refusal::from))
}

/// What players read for whoever sent a command.
fn sender_name<'w>(world: &'w World, call: &Call) -> &'w str {
    call.sender().player().and_then(|player| Player::get(world, player)).map_or("Server", Player::name)
}

/// Reads a time of up to a day.
fn read_ticks(node: &Node<'_>) -> Option<i64> {
    let seconds = node.seconds()?;
    if seconds > DAY_SECONDS {
        node.error("this time is a day at most");
        return None;
    }
    Some((seconds * TICKS_PER_SECOND as f64).round() as i64)
}

/// A list's entries. More than `max` of `what` are an error.
fn read_list<'a>(list: &Node<'a>, max: usize, what: &str) -> Vec<Node<'a>> {
    let mut items = list.items();
    if items.len() > max {
        list.error(format!("there are {max} {what} at most"));
        items.truncate(max);
    }
    items
}
