//! Why a crate does not open, in words for the player.

use keyfall_config::Values;
use keyfall_core::{Cost, Keys, Price, Refusal};
use keyfall_host::files::Phrase;
use keyfall_host::players::Player;
use keyfall_host::{chat, money};
use valence::prelude::*;

use super::{Phase, leftover, payment, rounded};
use crate::playback::Playback;
use crate::{Crate, KeyHints, standing};

pub(super) enum Obstacle {
    Said(Phrase),
    Refused(Refusal),
}

/// What has to hold even to see the question.
pub(crate) fn check_access(player: Player<'_>, of: &Crate) -> Result<(), Phrase> {
    let refuse = |key| Err(of.phrase(key, Values::new()));
    match of.settings.season.phase(player.world()) {
        _ if !player.has_permission(&of.spec.node("crate")) => refuse("no-permission"),
        _ if !of.settings.enabled => refuse("crate-disabled"),
        Phase::Before(wait) => Err(of.phrase("crate-not-yet", Values::new().with("time", rounded(wait)))),
        Phase::Over => leftover::advice(player, of).map_or_else(|| refuse("crate-over"), Err),
        Phase::Open(_) => Ok(()),
    }
}

/// What has to hold for any opening, whatever it costs.
pub(super) fn check_ready(player: Player<'_>, of: &Crate) -> Result<(), Obstacle> {
    check_access(player, of).map_err(Obstacle::Said)?;
    if player.world().get::<Playback>(player.entity()).is_some() {
        return Err(Obstacle::Said(of.phrase("crate-busy", Values::new())));
    }
    Ok(())
}

/// Refuses at once what is plain to see. The transaction checks the keys again, against the stored row.
pub(super) fn check(
    player: Player<'_>,
    of: &Crate,
    count: u8,
    has_key_in_hand: bool,
) -> Result<(), Obstacle> {
    check_ready(player, of)?;
    if !has_key_in_hand && payment(player, of, count).is_none() {
        let (cost, held) = (of.rules.cost.times(count).keys, standing::keys(player, of));
        return Err(Obstacle::Refused(Refusal::NoKeys { cost, held }));
    }
    if of.pool.can_draw() { Ok(()) } else { Err(Obstacle::Refused(Refusal::Empty)) }
}

/// What the player would need besides what they have, to pay for `count` openings.
pub(crate) fn lack(player: Player<'_>, of: &Crate, count: u8) -> Option<Cost> {
    let Cost { keys, money } = of.rules.cost.times(count);
    let stacks = standing::key_stacks(player, of).map(|(_, held)| Keys::from(held));
    let keys = keys.saturating_sub(stacks.fold(standing::keys(player, of), Keys::max));
    let short = |price: Price| {
        let amount = price.amount.checked_sub(money::balance(player.account(), &price.currency).amount)?;
        (amount.hundredths() > 0).then_some(Price { amount, ..price })
    };
    let lack = Cost { keys, money: money.and_then(short) };
    (lack.keys > Keys::ZERO || lack.money.is_some()).then_some(lack)
}

/// `count` is how many openings they asked for.
pub(super) fn refuse(world: &mut World, player: Entity, of: &Crate, count: u8, obstacle: Obstacle) {
    let Some(refused) = Player::get(world, player) else { return };
    let refusal = match obstacle {
        Obstacle::Said(phrase) => return chat::tell(world, player, &phrase),
        Obstacle::Refused(refusal) => refusal,
    };
    let (values, items) = (Values::new(), standing::key_items(refused, of));
    let held = standing::keys(refused, of).get() + items;
    let (key, values) = match refusal {
        Refusal::NoKeys { cost, .. } if items > 0 && held >= cost.get() => ("crate-keys-apart", values),
        Refusal::NoKeys { cost, .. } => {
            let missing = cost.get().saturating_sub(held);
            ("crate-no-keys", values.with("amount", cost.get()).with("keys", held).with("missing", missing))
        }
        Refusal::NoMoney => (
            "crate-no-money",
            values.with("cost", standing::in_words(refused, of, &of.rules.cost.times(count))),
        ),
        Refusal::Empty if of.pool.can_draw() && of.rules.extra_prizes > 0 => {
            ("crate-too-few-left", values.with("amount", of.rules.prizes()))
        }
        Refusal::Empty if of.pool.can_draw() => ("crate-nothing-left", values),
        Refusal::Empty => ("crate-empty", values),
        Refusal::AtMost(most) => ("crate-at-most", values.with("amount", u32::from(most))),
        Refusal::Cooldown(wait) => ("crate-cooldown", values.with("time", wait.as_secs() as usize + 1)),
        Refusal::TooManyKeys => ("crate-too-many-keys", values),
    };
    chat::tell(world, player, &of.phrase(key, values));
    if key == "crate-no-keys" {
        KeyHints::tell(world, player, of.id());
    }
}
