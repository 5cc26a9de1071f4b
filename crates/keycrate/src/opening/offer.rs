//! The screen on which a player keeps one of the rewards that were drawn for them, or has them drawn again.

use std::sync::Arc;

use keyfall_config::{Contents, Menu, Row, Styled, Values};
use keyfall_core::{Cost, Keys, REELS_MAX, Refusal, reel_columns};
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::{Joined, Player};
use keyfall_host::{HostApp, chat, inventory};
use keyfall_store::{Answer, AnswerOffer, Answered, Offer, Payment};
use valence::prelude::*;

use super::refusals::{Obstacle, refuse};
use super::{begin_playback, count_openings, request};
use crate::playback::{self, Playback};
use crate::{Crate, Crates, standing};

const MENU: &str = "menus/offer.yml";

pub(super) struct OffersPlugin;

impl Plugin for OffersPlugin {
    fn build(&self, app: &mut App) {
        app.add_default_file(MENU, include_str!("../../../../menus/offer.yml"))
            .add_config(|_, loader| OfferMenu(Arc::new(loader.menu(MENU))))
            .add_hook(remind)
            .add_action("crates:reroll", |world, player, _| answer(world, player, Answer::Reroll))
            .add_action("crates:keep", |world, player, arguments| {
                let place = arguments.first().and_then(|place| place.parse::<usize>().ok()?.checked_sub(1));
                place.is_some_and(|index| answer(world, player, Answer::Keep(index)))
            });
    }
}

#[derive(Resource)]
struct OfferMenu(Arc<Menu>);

/// It keeps the offer as it was shown, so that a click cannot take what the player has not seen.
struct Choice {
    of: Arc<Crate>,
    menu: Arc<Menu>,
    offer: Offer,
}

/// Shows the offer that waits for the player at this crate, if one does. It was paid for, so the crate may be closed.
pub(crate) fn resume(world: &mut World, player: Entity, of: &Arc<Crate>) -> bool {
    let waiting =
        Player::get(world, player).and_then(|chooser| chooser.account().offers.get(of.id()).cloned());
    let Some(offer) = waiting else { return false };
    let menu = world.resource::<OfferMenu>().0.clone();
    menus::open(world, player, Arc::new(Choice { of: of.clone(), menu, offer }));
    true
}

fn remind(world: &mut World, joined: &Joined) {
    let Some(player) = Player::get(world, joined.player) else { return };
    let crates = player.account().offers.keys().filter_map(|id| world.resource::<Crates>().get(id.as_str()));
    let line =
        |of: &Arc<Crate>| of.phrase("crate-offer-waits", Values::new().with("crate_id", of.id().as_str()));
    for line in crates.map(line).collect::<Vec<_>>() {
        chat::tell(world, joined.player, &line);
    }
}

fn answer(world: &mut World, player: Entity, answer: Answer) -> bool {
    let (Some(choice), Some(chooser)) = (menus::showing::<Choice>(world, player), Player::get(world, player))
    else {
        return false;
    };
    if world.get::<Playback>(player).is_some() {
        return false;
    }
    let (of, uuid) = (choice.of.clone(), chooser.account().uuid);
    let open = request(chooser, &of, 1, Payment::Account, of.settings.next_seed());
    let (before, request) =
        (playback::progress(chooser, of.id()), AnswerOffer { open, offer: choice.offer.clone(), answer });
    let accepted = inventory::when_settled(world, player, move |world| {
        inventory::transact(world, player, request, move |world, result| {
            match result.ok().map(|it| it.outcome) {
                Some(Answered::Won { opening, paid }) => {
                    if let Some(won) = begin_playback(world, player, &of, &opening, paid, before) {
                        close(world, player, &choice);
                        playback::reveal(world, player, &won, 1);
                    }
                    count_openings(world, uuid, &of, &[opening]);
                }
                other => go_on(world, player, &choice, other),
            }
        });
    });
    if accepted {
        playback::expect(world, player);
    }
    accepted
}

fn close(world: &mut World, player: Entity, choice: &Arc<Choice>) {
    if menus::is_showing(world, player, choice) {
        menus::close(world, player);
    }
}

/// After an answer that won nothing, says why, and shows the offer as it is now.
fn go_on(world: &mut World, player: Entity, choice: &Arc<Choice>, outcome: Option<Answered>) {
    if Player::get(world, player).is_none() {
        return;
    }
    world.entity_mut(player).remove::<Playback>();
    let of = &choice.of;
    let mut say = |key| chat::tell(world, player, &of.phrase(key, Values::new()));
    match outcome {
        Some(Answered::Replaced) => say("crate-offer-replaced"),
        Some(Answered::Withdrawn) => say("crate-offer-withdrawn"),
        Some(Answered::Refused(Refusal::NoMoney)) => say("crate-reroll-no-money"),
        None => say("crate-offer-failed"),
        Some(Answered::Refused(refusal)) => refuse(world, player, of, 1, Obstacle::Refused(refusal)),
        Some(_) => {}
    }
    if menus::is_showing(world, player, choice) && !resume(world, player, of) {
        menus::close(world, player);
    }
}

impl Screen for Choice {
    fn menu(&self) -> &Menu {
        &self.menu
    }

    fn stand_in_note(&self, _: Player<'_>) -> Styled {
        self.of.stand_in_note()
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let Self { of, offer, .. } = self;
        let columns = reel_columns(offer.rewards.len() as u8);
        let cell = |column| {
            let Some(index) = columns.iter().position(|at| *at == column) else {
                return Row::new("blank", Values::new());
            };
            let values = Values::new().with("choice", index + 1);
            match of.pool.index_of(offer.rewards[index].as_str()) {
                Some(reward) => of.row("item", reward, &values),
                None => Row::new("empty", values),
            }
        };
        let money = of.rules.offers.as_ref().and_then(|terms| terms.reroll_price.clone());
        let price = match money {
            Some(_) => standing::in_words(player, of, &Cost { keys: Keys::ZERO, money }),
            None => of.phrase("crate-free", Values::new()).render_for(player),
        };
        let reroll = Values::new().with("rerolls", offer.rerolls).with("price", price);
        Contents::new(standing::values(player, of))
            .with_rows("choices", (1..=REELS_MAX).map(cell).collect())
            .with_rows("reroll", vec![Row::new(if offer.rerolls > 0 { "item" } else { "blank" }, reroll)])
    }
}
