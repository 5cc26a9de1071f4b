//! Who may ban, kick or mute whom.

use keyfall_store::{Account, Granted, Held};
use valence::prelude::*;

use crate::permissions;
use crate::players::Player;

/// The nodes that make someone one of the staff.
const POWERS: [&str; 4] =
    ["keyfall.command.kick", "keyfall.command.ban", "keyfall.command.tempban", "keyfall.command.mute"];

/// All that a player may do, now or from their next login.
pub struct Rank {
    op: bool,
    granted: Vec<Granted>,
}

impl Rank {
    /// From an account, if there is one, and what is held for its name.
    pub fn of(account: Option<&Account>, held: Held) -> Self {
        let own = account.iter().flat_map(|account| &account.grants).map(|grant| grant.what.clone());
        Self {
            op: held.op || account.is_some_and(|account| account.op),
            granted: own.chain(held.grants).collect(),
        }
    }

    /// Whether this stands above the player who sent a command. Nobody stands above the console or an operator.
    ///
    /// An operator does, and so does one of the staff who may run a command that the sender may not.
    pub fn outranks(&self, world: &World, sender: Option<Entity>) -> bool {
        let Some(sender) = sender else { return false };
        let Some(sender) = Player::get(world, sender) else { return true };
        if sender.account().op || self.op {
            return !sender.account().op;
        }
        let holds = |node: &str| permissions::decide_for(world, self.op, &self.granted, node).allows();
        POWERS.into_iter().any(holds)
            && super::nodes(world).any(|node| holds(node) && !sender.has_permission(node))
    }
}
