//! Commands that give. Each says only what it gives and how to word that; running it is the same for all.

use keyfall_config::Values;
use keyfall_store::{Gift, Give, GiveOutcome, Holding};
use valence::prelude::*;

use super::{Call, Outcome, Refusal};
use crate::events::{Raised, raise};
use crate::files::{Phrase, server_phrase};
use crate::players::Player;

/// What a [gift command](super::Command::gift) would give.
pub struct Offer {
    pub(super) gift: Gift,
    reply: Box<dyn FnOnce(&mut World, Receipt) -> Phrase + Send>,
}

impl Offer {
    /// `reply` words the answer if the command is run. It is not called when a reward pays the gift.
    pub fn new(gift: Gift, reply: impl FnOnce(&mut World, Receipt) -> Phrase + Send + 'static) -> Self {
        Self { gift, reply: Box::new(reply) }
    }
}

/// What became of an [`Offer`].
#[non_exhaustive]
pub struct Receipt {
    /// Where the gift is.
    pub fate: Fate,
    /// What the player now has of its kind.
    pub holding: Holding,
    /// `%player%`.
    pub values: Values,
    /// The player, if they are online and got it.
    pub online: Option<Entity>,
}

/// Where a gift is after its command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// On the account.
    Given,
    /// Held for the player's first login.
    Held,
    /// Nowhere: the account has no room, so the reply is a refusal. Items and unlocks always fit.
    Full,
}

/// Raised when an online player has been given something by a command, whether it was typed or found as loot.
pub struct Received {
    /// Who got it.
    pub player: Entity,
    /// What they got.
    pub gift: Gift,
}

impl Raised for Received {}

pub(super) type Plan = dyn Fn(&World, &Call) -> Result<Offer, Refusal> + Send + Sync;

pub(super) fn run(world: &World, call: &Call, Offer { gift, reply }: Offer) -> Outcome {
    let player = call.player_id("player")?;
    let request = Give {
        player: player.clone(),
        gift: gift.clone(),
        reference: call.reference()?,
        actor: call.actor(),
    };
    call.commit(world, request, move |world, committed| {
        let values = super::named(&player, &committed.accounts);
        let (fate, holding) = match committed.outcome {
            GiveOutcome::Given(holding) => (Fate::Given, holding),
            GiveOutcome::Held(holding) => (Fate::Held, holding),
            GiveOutcome::Full(holding) => (Fate::Full, holding),
            GiveOutcome::HeldForName => return Ok(server_phrase(world, "held-for-name", values)),
            GiveOutcome::AlreadyApplied => return Ok(server_phrase(world, "ref-repeated", values)),
            GiveOutcome::Blocked => return Ok(server_phrase(world, "ref-blocked", values)),
            GiveOutcome::RefConflict => return Err(server_phrase(world, "ref-conflict", values).into()),
        };
        let account = committed.accounts.first().filter(|_| fate == Fate::Given);
        let online = account.and_then(|account| Player::with_uuid(world, account.uuid)).map(Player::entity);
        if let Some(player) = online {
            raise(world, &Received { player, gift });
        }
        let reply = reply(world, Receipt { fate, holding, values, online });
        if fate == Fate::Full { Err(reply.into()) } else { Ok(reply) }
    })
}
