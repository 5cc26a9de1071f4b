//! From a player's choice to a committed result. Nothing is shown before the commit.

mod all;
mod leftover;
mod offer;
mod refusals;
mod request;
mod season;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use keyfall_config::Values;
use keyfall_core::{CrateId, Keys, Opening, Progress, REELS_MAX, reel_columns};
use keyfall_host::events::raise;
use keyfall_host::players::Player;
use keyfall_host::{chat, inventory};
use keyfall_store::{OpenOutcome, Paid, Payment};
use valence::prelude::*;

pub(crate) use self::all::begin_all;
pub(crate) use self::leftover::exchange;
pub(crate) use self::offer::resume;
use self::refusals::{Obstacle, refuse};
pub(crate) use self::refusals::{check_access, lack};
pub(crate) use self::request::{payment, request};
pub(crate) use self::season::{Phase, Season, rounded};
use crate::playback::{self, Playback, Won};
use crate::{Crate, CrateOpened, crates, key_item, preview, show, standing};

pub(crate) struct OpeningPlugin;

impl Plugin for OpeningPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((all::OpenAllPlugin, offer::OffersPlugin, season::SeasonsPlugin));
    }
}

/// Pays for `amount` openings, or tells the player why not. Returns whether it was accepted.
pub(crate) fn begin(world: &mut World, player: Entity, id: &CrateId, amount: i64) -> bool {
    let Some(opened) = crates::find(world, id) else { return false };
    let count = amount.clamp(1, opened.settings.max_at_once.into()) as u8;
    submit(world, player, opened, count, None)
}

/// Spends the key in the player's hand on one opening.
pub(crate) fn begin_with_item(world: &mut World, player: Entity, opened: Arc<Crate>, payment: Payment) {
    submit(world, player, opened, 1, Some(payment));
}

/// Opens one more: with account keys, or else with the key in the player's hand.
pub(crate) fn begin_another(world: &mut World, player: Entity, opened: Arc<Crate>) {
    let is_short = |opener| standing::keys(opener, &opened) < opened.rules.cost.keys;
    let in_hand = key_item::in_hand(world, player, &opened)
        .filter(|_| Player::get(world, player).is_some_and(is_short));
    submit(world, player, opened, 1, in_hand);
}

fn submit(
    world: &mut World,
    player: Entity,
    opened: Arc<Crate>,
    count: u8,
    in_hand: Option<Payment>,
) -> bool {
    if offer::resume(world, player, &opened) {
        return true;
    }
    let Some(opener) = Player::get(world, player) else { return false };
    let in_hand = in_hand.filter(|_| opened.rules.cost.keys > Keys::ZERO);
    if let Err(obstacle) = refusals::check(opener, &opened, count, in_hand.is_some()) {
        refuse(world, player, &opened, count, obstacle);
        return false;
    }

    // Reel `n` falls in the column of choice `n`. A key in the hand made no choice, and gets the middle.
    // Several prizes for one opening match no choice either.
    let reels = match opened.rules.prizes() {
        1 if in_hand.is_none() => opened.settings.max_at_once,
        each => u8::try_from(each * usize::from(count)).unwrap_or(u8::MAX),
    };
    let mut request = request(opener, &opened, count, Payment::Account, opened.settings.next_seed());
    let before = playback::progress(opener, opened.id());
    // Even account keys go this way: it keeps a claim from handing a token over before its reel lands.
    let accepted = inventory::when_settled(world, player, move |world| {
        let carried = || payment(Player::get(world, player)?, &opened, count);
        let uuid = request.uuid;
        request.payment = in_hand.or_else(carried).unwrap_or(Payment::Account);
        inventory::transact(world, player, request, move |world, result| {
            match result.ok().map(|committed| committed.outcome) {
                Some(OpenOutcome::Opened { opening, paid }) if reels > REELS_MAX => {
                    count_openings(world, uuid, &opened, std::slice::from_ref(&opening));
                    all::summarise(world, player, opened, opening, paid);
                }
                Some(OpenOutcome::Opened { opening, paid }) => {
                    if let Some(won) = begin_playback(world, player, &opened, &opening, paid, before) {
                        show::start(world, player, won, reel_columns(reels));
                    }
                    count_openings(world, uuid, &opened, &[opening]);
                }
                other => conclude_without_prize(world, player, &opened, count, other),
            }
        });
    });
    if accepted {
        playback::expect(world, player);
    }
    accepted
}

/// `None` if the player has left.
fn begin_playback(
    world: &mut World,
    player: Entity,
    opened: &Arc<Crate>,
    opening: &Opening,
    paid: Vec<Paid>,
    before: Progress,
) -> Option<Arc<Won>> {
    Player::get(world, player)?;
    let (prizes, milestones) = (opening.prizes.clone(), opening.milestones.clone());
    let won = Arc::new(Won { opened: opened.clone(), prizes, milestones, paid, before });
    playback::begin(world, player, &won);
    Some(won)
}

/// Tells the metrics, open previews and other plugins of committed openings.
fn count_openings(world: &mut World, uuid: Uuid, of: &Arc<Crate>, openings: &[Opening]) {
    let prizes = || openings.iter().flat_map(|opening| &opening.prizes);
    let count = prizes().count().div_ceil(of.rules.prizes());
    keyfall_host::metrics::count_openings(world, of.id(), count);
    if prizes().any(|prize| of.rules.server_limits.contains_key(&prize.reward)) {
        preview::recount(world, of.id(), |_| {});
    }
    raise(world, &CrateOpened { uuid, of: of.clone(), count });
}

fn conclude_without_prize(
    world: &mut World,
    player: Entity,
    of: &Arc<Crate>,
    count: u8,
    outcome: Option<OpenOutcome>,
) {
    let Some(name) = Player::get(world, player).map(|opener| opener.name().to_owned()) else { return };
    world.entity_mut(player).remove::<Playback>();
    let key = match outcome {
        Some(OpenOutcome::Offered(_)) => {
            offer::resume(world, player, of);
            return;
        }
        Some(OpenOutcome::Refused(refusal)) => {
            return refuse(world, player, of, count, Obstacle::Refused(refusal));
        }
        Some(OpenOutcome::KeyVoid) => "crate-key-void",
        Some(OpenOutcome::KeyUsedUp) => {
            static LOGGED: AtomicU32 = AtomicU32::new(0);
            // Each try is in the ledger. The log only has to point there, and must not be flooded.
            if LOGGED.fetch_add(1, Ordering::Relaxed).wrapping_add(1).is_power_of_two() {
                tracing::warn!(
                    "{name} tried a copied or revoked key on the crate {}; see `history {name}`",
                    of.id()
                );
            }
            "crate-key-used-up"
        }
        _ => "crate-failed",
    };
    chat::tell(world, player, &of.phrase(key, Values::new()));
}
