//! From a player's choice to a committed result. Nothing is shown before the commit.

use keyfall_config::Values;
use keyfall_core::{CrateId, Keys, Order, Refusal};
use keyfall_host::files::Phrase;
use keyfall_host::players::Player;
use keyfall_host::{chat, storage};
use keyfall_store::Open;
use valence::prelude::*;

use crate::reels::{self, Playback};
use crate::{Crate, crates, standing};

/// The player's opening is with the writer.
#[derive(Component)]
struct Committing;

/// Spends keys on `amount` reels, or tells the player why not. Returns whether the opening was accepted.
pub(crate) fn begin(world: &mut World, player: Entity, id: &CrateId, amount: i64) -> bool {
    let (Some(opened), Some(opener)) = (crates::find(world, id), Player::get(world, player)) else {
        return false;
    };
    let count = amount.clamp(1, opened.settings.max_at_once.into()) as u8;
    if let Err(refusal) = check(opener, &opened, count) {
        chat::tell(world, player, &refusal);
        return false;
    }

    let request = Open {
        uuid: opener.account().uuid,
        crate_id: id.clone(),
        pool: opened.pool.clone(),
        order: Order { count, refund: opened.settings.refund },
        seed: rand::random(),
    };
    world.entity_mut(player).insert(Committing);
    storage::submit(world, request, move |world, result| {
        if Player::get(world, player).is_none() {
            return;
        }
        world.entity_mut(player).remove::<Committing>();
        match result.map(|committed| committed.outcome) {
            Ok(Ok(opening)) => reels::start(world, player, opened, opening.prizes),
            Ok(Err(refusal)) => chat::tell(world, player, &explain(&opened, refusal)),
            Err(_) => chat::tell(world, player, &opened.phrase("crate-failed", Values::new())),
        }
    });
    true
}

/// What has to hold even to see the question.
pub(crate) fn check_access(player: Player<'_>, opened: &Crate) -> Result<(), Phrase> {
    if !player.has_permission(&opened.spec.node("crate")) {
        return Err(opened.phrase("no-permission", Values::new()));
    }
    if !opened.settings.enabled {
        return Err(opened.phrase("crate-disabled", Values::new()));
    }
    Ok(())
}

/// Refuses at once what is plain to see. The transaction checks the keys again, against the stored row.
fn check(player: Player<'_>, opened: &Crate, count: u8) -> Result<(), Phrase> {
    check_access(player, opened)?;
    let state = player.world().entity(player.entity());
    if state.contains::<Committing>() || state.contains::<Playback>() {
        return Err(opened.phrase("crate-busy", Values::new()));
    }
    let (cost, held) = (Keys::from(count), standing::keys(player, opened));
    if held < cost {
        return Err(explain(opened, Refusal::NoKeys { cost, held }));
    }
    if !opened.pool.can_draw() {
        return Err(explain(opened, Refusal::Empty));
    }
    Ok(())
}

fn explain(opened: &Crate, refusal: Refusal) -> Phrase {
    match refusal {
        Refusal::NoKeys { cost, held } => {
            let missing = cost.saturating_sub(held).get();
            let values =
                Values::new().with("amount", cost.get()).with("keys", held.get()).with("missing", missing);
            opened.phrase("crate-no-keys", values)
        }
        Refusal::Empty => opened.phrase("crate-empty", Values::new()),
        Refusal::TooManyKeys => opened.phrase("crate-too-many-keys", Values::new()),
    }
}
