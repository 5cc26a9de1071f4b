//! Who may ban or kick whom.

use keyfall_host::players::Player;
use keyfall_host::{commands, permissions};
use keyfall_store::{Account, Granted, Held};
use valence::prelude::*;

/// The nodes that make someone one of the staff.
const POWERS: [&str; 3] = ["keyfall.command.kick", "keyfall.command.ban", "keyfall.command.tempban"];

/// All that a player may do, now or from their next login.
pub(super) struct Rank {
    op: bool,
    granted: Vec<Granted>,
}

impl Rank {
    pub(super) fn of(account: Option<&Account>, held: Held) -> Self {
        let own = account.iter().flat_map(|account| &account.grants).map(|grant| grant.what.clone());
        Self {
            op: held.op || account.is_some_and(|account| account.op),
            granted: own.chain(held.grants).collect(),
        }
    }

    /// Whether this stands above the player who sent a command. Nobody stands above the console or an operator.
    ///
    /// An operator does, and so does one of the staff who may run a command that the sender may not.
    pub(super) fn outranks(&self, world: &World, sender: Option<Entity>) -> bool {
        let Some(sender) = sender else { return false };
        let Some(sender) = Player::get(world, sender) else { return true };
        if sender.account().op || self.op {
            return !sender.account().op;
        }
        let holds = |node: &str| permissions::decide_for(world, self.op, &self.granted, node).allows();
        POWERS.into_iter().any(holds)
            && commands::nodes(world).any(|node| holds(node) && !sender.has_permission(node))
    }
}
