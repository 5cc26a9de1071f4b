//! What the store keeps for a player, in the framework's terms.

use keyfall_characters::{Character, Rolls};
use keyfall_config::Values;
use keyfall_core::Item;
use keyfall_host::files::Phrase;
use keyfall_host::players::Player;
use keyfall_store::{Record, Transaction};
use serde::{Deserialize, Serialize};

use crate::catalogue::Game;
use crate::{ID, WORN};

/// Its value is the profile, and its items are the charms that are worn.
pub(crate) const RECORD: &str = "character";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Profile {
    /// `None` until it is created.
    pub(crate) character: Option<Character>,
    /// What was rolled for a character that has yet to be created.
    pub(crate) rolls: Rolls,
}

impl Profile {
    /// The profile as of the player's last commit. The worn list is made from the stored items, so the two
    /// cannot disagree.
    pub(crate) fn of(game: &Game, player: Player<'_>) -> Result<Self, Phrase> {
        let stored = stored(player);
        if stored.version == 0 {
            return Ok(Self::default());
        }
        let unreadable = |why: serde_json::Error| Values::new().with("cause", why.to_string());
        let mut profile: Self =
            serde_json::from_str(&stored.value).map_err(|why| game.phrase("unreadable", unreadable(why)))?;
        if let Some(character) = &mut profile.character {
            // A charm whose preset is gone gives nothing, but still takes its place.
            let id = |item| game.preset(item).map(|preset| preset.id.clone()).unwrap_or_default();
            character.lists.insert(WORN.to_owned(), stored.items.iter().map(id).collect());
        }
        Ok(profile)
    }

    /// The rolls that the scores of a rolled pool have to be.
    pub(crate) fn record(&self) -> &Rolls {
        self.character.as_ref().map_or(&self.rolls, |character| &character.rolls)
    }

    /// The request that stores this in place of the player's profile.
    pub(crate) fn save(mut self, game: &Game, player: Player<'_>) -> Result<Transaction, Phrase> {
        if let Some(character) = &mut self.character {
            character.lists.remove(WORN);
        }
        let sheet = serde_json::to_string(&self)
            .map_err(|why| game.phrase("not-saved", Values::new().with("cause", why.to_string())))?;
        Ok(change(player, "character").put(RECORD, sheet))
    }
}

/// Begins a change that goes ahead only if no other server has changed the profile meanwhile.
pub(crate) fn change(player: Player<'_>, cause: &str) -> Transaction {
    Transaction::new(ID, cause, player.account().uuid).require_version(RECORD, version(player))
}

/// How often the player's profile has changed; 0 if they have none.
pub(crate) fn version(player: Player<'_>) -> i64 {
    stored(player).version
}

pub(crate) fn worn(player: Player<'_>) -> &[Item] {
    &stored(player).items
}

fn stored(player: Player<'_>) -> &Record {
    player.account().record(ID, RECORD)
}
