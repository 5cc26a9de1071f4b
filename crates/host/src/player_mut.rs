//! What a plugin does to one player, as methods.

use std::sync::Arc;

use keyfall_config::{Effect, Styled, Values};
use valence::prelude::*;

use crate::files::Phrase;
use crate::menus::{self, Screen};
use crate::players::Player;
use crate::{chat, effects, sessions};

/// Finds a player in Bevy's `World`.
pub trait HostWorld {
    /// `None` once the player has left.
    fn player(&mut self, entity: Entity) -> Option<PlayerMut<'_>>;

    /// The online player with this UUID.
    fn player_with_uuid(&mut self, uuid: Uuid) -> Option<PlayerMut<'_>>;
}

impl HostWorld for World {
    fn player(&mut self, entity: Entity) -> Option<PlayerMut<'_>> {
        let account = Player::get(self, entity)?.account();
        let (uuid, name) = (account.uuid, account.name.clone());
        Some(PlayerMut { world: self, entity, uuid, name })
    }

    fn player_with_uuid(&mut self, uuid: Uuid) -> Option<PlayerMut<'_>> {
        self.player(Player::with_uuid(self, uuid)?.entity())
    }
}

/// A player who was online when they were looked up, with the world to act on them. If they have left since, its
/// methods do nothing.
pub struct PlayerMut<'w> {
    world: &'w mut World,
    entity: Entity,
    uuid: Uuid,
    name: String,
}

/// A line of chat.
pub enum Line {
    /// A message, which each player reads in their language.
    Phrase(Phrase),
    /// The same for everyone. A string becomes this, and stays plain text whatever it holds.
    Text(Styled),
}

impl From<Phrase> for Line {
    fn from(phrase: Phrase) -> Self {
        Self::Phrase(phrase)
    }
}

impl From<Styled> for Line {
    fn from(text: Styled) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Line {
    fn from(text: &str) -> Self {
        Self::Text(Styled::literal(text))
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl PlayerMut<'_> {
    /// Their name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Their identity.
    pub fn uuid(&self) -> Uuid {
        self.uuid
    }

    /// For reading their account and their permissions.
    pub fn view(&self) -> Option<Player<'_>> {
        Player::get(self.world, self.entity)
    }

    /// Sends them a line of chat.
    pub fn tell(&mut self, line: impl Into<Line>) {
        match line.into() {
            Line::Phrase(phrase) => chat::tell(self.world, self.entity, &phrase),
            Line::Text(text) => chat::tell_text(self.world, self.entity, &text),
        }
    }

    /// Plays an effect, with `values` in its text.
    pub fn play(&mut self, effect: &Effect, values: &Values) {
        effects::play(self.world, self.entity, effect, values);
    }

    /// Shows a menu in place of the one that is open.
    pub fn open(&mut self, screen: impl Screen) {
        menus::open(self.world, self.entity, Arc::new(screen));
    }

    /// Closes whatever menu they have open.
    pub fn close_menu(&mut self) {
        menus::close(self.world, self.entity);
    }

    /// Moves them.
    pub fn teleport(&mut self, to: DVec3) {
        sessions::teleport(self.world, self.entity, to);
    }

    /// Sends them off with a reason on their screen.
    pub fn kick(self, reason: &Phrase) {
        sessions::disconnect(self.world, self.entity, reason);
    }
}
