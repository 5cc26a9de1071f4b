//! From a player's choice to a committed result. Nothing is shown before the commit.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use keyfall_config::Values;
use keyfall_core::{
    Award, CrateId, Keys, Order, Progress, Refusal, RewardId, SeededRng, Stack, reel_columns,
};
use keyfall_host::events::raise;
use keyfall_host::files::Phrase;
use keyfall_host::players::Player;
use keyfall_host::{chat, inventory};
use keyfall_store::{Awards, Bundle, Open, OpenOutcome, Payment};
use valence::prelude::*;

use crate::playback::{self, Playback, Won};
use crate::{Crate, CrateOpened, crates, key_item, preview, rules, show, standing};

pub(crate) struct OpeningPlugin;

impl Plugin for OpeningPlugin {
    fn build(&self, _: &mut App) {}
}

/// Spends account keys on `amount` reels, or tells the player why not. Returns whether it was accepted.
pub(crate) fn begin(world: &mut World, player: Entity, id: &CrateId, amount: i64) -> bool {
    let Some(opened) = crates::find(world, id) else { return false };
    let count = amount.clamp(1, opened.settings.max_at_once.into()) as u8;
    submit(world, player, opened, count, Payment::Account)
}

/// Spends the key in the player's hand on one reel.
pub(crate) fn begin_with_item(world: &mut World, player: Entity, opened: Arc<Crate>, payment: Payment) {
    submit(world, player, opened, 1, payment);
}

/// Opens one more: with an account key, or else with the key in the player's hand.
pub(crate) fn begin_another(world: &mut World, player: Entity, opened: Arc<Crate>) {
    let broke =
        Player::get(world, player).is_some_and(|opener| standing::keys(opener, &opened) == Keys::ZERO);
    let payment = key_item::in_hand(world, player, &opened).filter(|_| broke).unwrap_or(Payment::Account);
    submit(world, player, opened, 1, payment);
}

fn submit(world: &mut World, player: Entity, opened: Arc<Crate>, count: u8, payment: Payment) -> bool {
    let Some(opener) = Player::get(world, player) else { return false };
    let from_account = payment == Payment::Account;
    if let Err(refusal) = check(opener, &opened, if from_account { count.into() } else { Keys::ZERO }) {
        let is_broke = standing::keys(opener, &opened) == Keys::ZERO;
        chat::tell(world, player, &refusal);
        if is_broke {
            crate::KeyHints::tell(world, player, opened.id());
        }
        return false;
    }

    // Reel `n` falls in the column of choice `n`. A key in the hand made no choice, and gets the middle.
    let columns = reel_columns(if from_account { opened.settings.max_at_once } else { 1 });
    let request = request(opener, &opened, count, payment, opened.settings.next_seed());
    let before = playback::progress(opener, opened.id());
    // Even account keys go this way: it keeps a claim from handing a token over before its reel lands.
    let accepted = inventory::when_settled(world, player, move |world| {
        let uuid = request.uuid;
        inventory::transact(world, player, request, move |world, result| {
            let outcome = result.ok().map(|committed| committed.outcome);
            let spent = if let Some(OpenOutcome::Opened { opening, .. }) = &outcome {
                opening.prizes.len()
            } else {
                0
            };
            conclude(world, player, opened.clone(), before, columns, outcome);
            if spent > 0 {
                raise(world, &CrateOpened { uuid, of: opened, count: spent });
            }
        });
    });
    if accepted {
        playback::expect(world, player);
    }
    accepted
}

/// What an opening asks of the store.
pub(crate) fn request(opener: Player<'_>, opened: &Crate, count: u8, payment: Payment, seed: u64) -> Open {
    Open {
        uuid: opener.account().uuid,
        crate_id: opened.id().clone(),
        pool: opened.pool.clone(),
        order: Order { count, refund: opened.settings.refund },
        seed,
        payment,
        awards: awards(opener, opened),
        rules: opened.rules.clone(),
        barred: rules::barred(opener, opened),
    }
}

/// The crate's own are shared, unless its catalogue makes one for this player.
fn awards(opener: Player<'_>, opened: &Crate) -> Arc<dyn Awards> {
    let shared = opened.awards.clone();
    let tokens: BTreeMap<_, _> = (opened.rewards.iter())
        .filter(|reward| shared.award(&reward.id).token().is_some())
        .filter_map(|reward| Some((reward.id.clone(), opened.catalogue.token_for(opener, reward)?)))
        .collect();
    if tokens.is_empty() { shared } else { Arc::new(Personal { shared, tokens }) }
}

/// A crate's awards, with the tokens that were made for one player.
#[derive(Debug)]
struct Personal {
    shared: Arc<dyn Awards>,
    tokens: BTreeMap<RewardId, Stack>,
}

impl Awards for Personal {
    fn award(&self, reward: &RewardId) -> Award<'_> {
        let award = self.shared.award(reward);
        self.tokens.get(reward).map_or(award, |token| award.with_token(token))
    }

    fn draw(&self, reward: &RewardId, winner: &str, rng: &mut SeededRng) -> Bundle {
        self.shared.draw(reward, winner, rng)
    }
}

fn conclude(
    world: &mut World,
    player: Entity,
    opened: Arc<Crate>,
    before: Progress,
    columns: &'static [u8],
    outcome: Option<OpenOutcome>,
) {
    if let Some(OpenOutcome::Opened { opening, .. }) = &outcome {
        keyfall_host::metrics::count_openings(world, opened.id(), opening.prizes.len());
        if opening.prizes.iter().any(|prize| opened.rules.server_limits.contains_key(&prize.reward)) {
            preview::recount(world, opened.id(), |_| {});
        }
    }
    let Some(name) = Player::get(world, player).map(|opener| opener.name().to_owned()) else { return };
    let refusal = match outcome {
        Some(OpenOutcome::Opened { opening, paid }) => {
            let won = Arc::new(Won {
                opened,
                prizes: opening.prizes,
                milestones: opening.milestones,
                paid,
                before,
            });
            playback::begin(world, player, &won);
            return show::start(world, player, won, columns);
        }
        Some(OpenOutcome::Refused(refusal)) => explain(&opened, refusal),
        Some(OpenOutcome::KeyVoid) => opened.phrase("crate-key-void", Values::new()),
        Some(OpenOutcome::KeyUsedUp) => {
            static LOGGED: AtomicU32 = AtomicU32::new(0);
            // Each try is in the ledger. The log only has to point there, and must not be flooded.
            if LOGGED.fetch_add(1, Ordering::Relaxed).wrapping_add(1).is_power_of_two() {
                tracing::warn!(
                    "{name} tried a copied or revoked key on the crate {}; see `history {name}`",
                    opened.id()
                );
            }
            opened.phrase("crate-key-used-up", Values::new())
        }
        Some(OpenOutcome::Stale) | None => opened.phrase("crate-failed", Values::new()),
    };
    world.entity_mut(player).remove::<Playback>();
    chat::tell(world, player, &refusal);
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
fn check(player: Player<'_>, opened: &Crate, cost: Keys) -> Result<(), Phrase> {
    check_access(player, opened)?;
    if player.world().get::<Playback>(player.entity()).is_some() {
        return Err(opened.phrase("crate-busy", Values::new()));
    }
    let held = standing::keys(player, opened);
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
        Refusal::Empty if opened.pool.can_draw() => opened.phrase("crate-nothing-left", Values::new()),
        Refusal::Empty => opened.phrase("crate-empty", Values::new()),
        Refusal::AtMost(most) => {
            opened.phrase("crate-at-most", Values::new().with("amount", u32::from(most)))
        }
        Refusal::Cooldown(wait) => {
            opened.phrase("crate-cooldown", Values::new().with("time", wait.as_secs() as usize + 1))
        }
        Refusal::TooManyKeys => opened.phrase("crate-too-many-keys", Values::new()),
    }
}
