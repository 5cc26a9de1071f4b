//! Chat lines, from the server and between players.

use std::cell::Cell;
use std::collections::HashMap;

use keyfall_config::{Styled, Values};
use keyfall_wire::Shared;
use keyfall_wire::messages::Chat;
use valence::prelude::*;

use crate::clock::now;
use crate::events::{self, Raised, raise};
use crate::files::{Phrase, server_phrase};
use crate::players::{Entered, Joined, Player};
use crate::rate::Rate;
use crate::{effects, outgoing};

pub(crate) struct ChatPlugin;

impl Plugin for ChatPlugin {
    fn build(&self, app: &mut App) {
        events::listen(app, |world, entered: &Entered| {
            _ = world.entity_mut(entered.player).insert(Voice::default())
        });
        events::listen(app, welcome);
    }
}

/// Raised when a player has typed a line of chat, before anyone reads it.
#[non_exhaustive]
pub struct ChatLine {
    /// Who typed it.
    pub player: Entity,
    /// What they typed, without control characters.
    pub line: String,
    is_cancelled: Cell<bool>,
}

impl Raised for ChatLine {}

impl ChatLine {
    /// Keeps it from being sent. The player is not told.
    pub fn cancel(&self) {
        self.is_cancelled.set(true);
    }

    /// Whether an earlier hook has cancelled it.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.get()
    }
}

/// How fast a player may chat: ten lines at once, then one a second.
#[derive(Component)]
struct Voice(Rate);

impl Default for Voice {
    fn default() -> Self {
        Self(Rate::new(10, 20))
    }
}

/// Sends a message in the player's language, with the effect it opens with. A blank one is not sent.
pub fn tell(world: &mut World, player: Entity, phrase: &Phrase) {
    tell_after(world, player, Styled::default(), phrase);
}

/// Sends a line that is the same in every language.
pub fn tell_text(world: &mut World, player: Entity, line: &Styled) {
    outgoing::send(world, player, &Chat(line));
}

/// Sends a message to everyone, each in their language, and to the log.
pub fn broadcast(world: &mut World, phrase: &Phrase) {
    tracing::info!("{}", phrase.render().plain());
    let mut audiences: HashMap<&str, Vec<Entity>> = HashMap::new();
    for player in Player::all(world) {
        audiences.entry(player.locale()).or_default().push(player.entity());
    }
    let audiences: Vec<_> =
        audiences.into_iter().map(|(locale, players)| (locale.to_owned(), players)).collect();
    for (locale, players) in audiences {
        let line = phrase.render_in(&locale);
        let message = Shared::new(Chat(&line));
        for player in players {
            if !line.is_empty() {
                outgoing::send(world, player, &message);
            }
            play_opening(world, player, phrase, &locale);
        }
    }
}

/// As [`tell`], with `lead` in front of the text.
pub(crate) fn tell_after(world: &mut World, player: Entity, mut lead: Styled, phrase: &Phrase) {
    let Some(locale) = Player::get(world, player).map(|player| player.locale().to_owned()) else { return };
    let line = phrase.render_in(&locale);
    if !line.is_empty() {
        lead.append(line);
        outgoing::send(world, player, &Chat(&lead));
    }
    play_opening(world, player, phrase, &locale);
}

fn play_opening(world: &mut World, player: Entity, phrase: &Phrase, locale: &str) {
    if let Some(message) = phrase.message(locale) {
        effects::play(world, player, &message.effect, phrase.values());
    }
}

/// What a player typed, without the characters that would drive a terminal, or break or reorder a line of the log.
pub(crate) fn visible(typed: &str) -> String {
    let is_mark = |c| matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    typed.replace(|c: char| c.is_control() || is_mark(c), "")
}

pub(crate) fn said(world: &mut World, player: Entity, line: &str) {
    let now = now(world);
    if !world.get_mut::<Voice>(player).is_some_and(|mut voice| voice.0.allows(now)) {
        return tell(world, player, &server_phrase(world, "too-fast", Values::new()));
    }
    let said = ChatLine { player, line: line.trim().to_owned(), is_cancelled: Cell::new(false) };
    if said.line.is_empty() {
        return;
    }
    raise(world, &said);
    if let Some(speaker) = Player::get(world, player).filter(|_| !said.is_cancelled()) {
        let values = Values::new().with("player", speaker.name()).with("message", &said.line);
        broadcast(world, &server_phrase(world, "chat", values));
    }
}

fn welcome(world: &mut World, joined: &Joined) {
    if let Some(player) = Player::get(world, joined.player) {
        tell(
            world,
            joined.player,
            &server_phrase(world, "welcome", Values::new().with("player", player.name())),
        );
    }
}
