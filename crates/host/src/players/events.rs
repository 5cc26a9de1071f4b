//! What happens to a player.

use keyfall_core::{CrateId, Inventory, Keys};
use keyfall_store::LoggedIn;
use valence::prelude::*;

use crate::events::Raised;

/// Raised as soon as a player's entity exists, for each of the host's features to add its own state.
pub(crate) struct Entered {
    pub(crate) player: Entity,
    /// As their login read it.
    pub(crate) inventory: Inventory,
}

impl Raised for Entered {}

/// Raised once for each login, when the player is in the lobby and can be spoken to in their language.
#[non_exhaustive]
pub struct Joined {
    /// Who joined.
    pub player: Entity,
    /// What the login wrote to their account.
    pub login: LoggedIn,
}

impl Raised for Joined {}

/// Raised once for each player, while their components are still there. A kicked player still
/// receives what a hook sends.
#[non_exhaustive]
pub struct Quitting {
    /// Who is leaving.
    pub player: Entity,
}

impl Raised for Quitting {}

/// Raised when a player right-clicks another within six blocks, and five times a second while they hold the button.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PlayerClick {
    /// Who clicked.
    pub player: Entity,
    /// Whom they clicked.
    pub target: Entity,
}

impl Raised for PlayerClick {}

/// Raised when a commit has brought a fresh copy of an online player's account.
pub(crate) struct AccountRead {
    pub(crate) player: Entity,
}

impl Raised for AccountRead {}

/// Raised when an online player's account keys have changed, whatever the cause and on whichever hub. An
/// opening raises it at its commit, refunds included, so it can give away a prize that is still falling.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KeysChanged {
    /// Whose.
    pub player: Entity,
    /// For which crate.
    pub crate_id: CrateId,
    /// How many they had.
    pub before: Keys,
    /// How many they have.
    pub after: Keys,
}

impl Raised for KeysChanged {}
