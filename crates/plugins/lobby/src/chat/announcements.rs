//! Messages that everyone is sent in turn, as time passes.

use keyfall_config::Node;
use keyfall_host::clock::now;
use keyfall_host::files::Loader;
use keyfall_host::placeholders::Text;
use keyfall_host::players::Player;
use keyfall_host::{HostApp, chat};
use valence::prelude::*;

use super::{read_list, read_ticks};
use crate::config::{self, TICKS_PER_SECOND};

const MESSAGES_MAX: usize = 100;
const PAUSE_TICKS_MIN: i64 = TICKS_PER_SECOND;
const DEFAULT_PAUSE_TICKS: i64 = 300 * TICKS_PER_SECOND;
/// Each reader has placeholders of their own, so a crowd is served over several ticks.
const READERS_IN_A_TICK: usize = 25;

pub(super) struct AnnouncementsPlugin;

impl Plugin for AnnouncementsPlugin {
    fn build(&self, app: &mut App) {
        app.add_config(|_, loader| {
            config::part(loader, "announcements", |part| Announcements::read(loader, part))
                .unwrap_or_default()
        })
        .add_systems(Update, announce);
    }
}

#[derive(Resource, Default)]
struct Announcements {
    pause_ticks: i64,
    messages: Vec<Text>,
}

impl Announcements {
    fn read(loader: &Loader<'_>, part: &Node<'_>) -> Self {
        let every = part.get("every");
        let pause_ticks = read_ticks(&every).unwrap_or(DEFAULT_PAUSE_TICKS);
        if pause_ticks < PAUSE_TICKS_MIN {
            every.error("announcements are at least a second apart; `enabled: false` turns them off");
        }
        let messages = read_list(&part.get("messages"), MESSAGES_MAX, "announcements");
        Self { pause_ticks, messages: messages.iter().filter_map(|node| Text::read(loader, node)).collect() }
    }
}

/// The latest announcement, and who has yet to get it.
#[derive(Default)]
struct Round {
    number: usize,
    began: i64,
    text: Text,
    readers: Vec<Entity>,
}

fn announce(world: &mut World, mut round: Local<Round>) {
    let (now, Announcements { pause_ticks, messages }) = (now(world), world.resource());
    if round.readers.is_empty() && !messages.is_empty() && now - round.began >= *pause_ticks {
        let text = messages[round.number % messages.len()].clone();
        *round = Round { number: round.number + 1, began: now, text, readers: Player::entities(world) };
    }
    let later = round.readers.len().saturating_sub(READERS_IN_A_TICK);
    for reader in round.readers.split_off(later) {
        let line = Player::get(world, reader).map(|reader| round.text.render(reader));
        if let Some(line) = line.filter(|line| !line.is_empty()) {
            chat::tell_text(world, reader, &line);
        }
    }
}
