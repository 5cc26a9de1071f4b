//! Every reward with its chance for one player, taken from the request that their next opening would send.

use std::collections::HashMap;
use std::sync::Arc;

use keyfall_config::{Contents, Menu, Styled, Values};
use keyfall_core::loot::Percent;
use keyfall_core::{CrateId, Wins};
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use keyfall_host::storage::{self, LimitsChanged};
use keyfall_store::{CountWins, Payment};
use valence::prelude::*;

use crate::{Crate, opening, question, standing};

pub(crate) const MENU: &str = "menus/preview.yml";

/// The wins that count against each crate's limits for the server, as of its last opening or preview.
#[derive(Resource, Default)]
pub(crate) struct ServerWins(HashMap<CrateId, Wins>);

/// Opens the preview, or tells the player why not. It needs no key. Returns whether it will open.
pub(crate) fn show(world: &mut World, player: Entity, id: &CrateId) -> bool {
    let Some(of) = question::admit(world, player, id) else { return false };
    if of.rules.server_limits.is_empty() {
        menus::open(world, player, Arc::new(Preview(of)));
    } else {
        recount(world, id, move |world| {
            if of.is_current(world) {
                menus::open(world, player, Arc::new(Preview(of)));
            }
        });
    }
    true
}

/// Reads the wins again, redraws the menus that they may have changed, and calls `then`.
pub(crate) fn recount(world: &World, id: &CrateId, then: impl FnOnce(&mut World) + Send + 'static) {
    let id = id.clone();
    storage::submit(world, CountWins { crate_id: id.clone() }, move |world, result| {
        let Ok(wins) = result.map(|committed| committed.outcome) else { return };
        if world.resource_mut::<ServerWins>().0.insert(id, wins.clone()) != Some(wins) {
            let everyone: Vec<Entity> = Player::all(world).map(Player::entity).collect();
            everyone.into_iter().for_each(|player| menus::refresh(world, player));
        }
        then(world);
    });
}

/// Keeps open previews true when another server pays a limited reward.
pub(crate) fn follow_limits(world: &mut World, changed: &LimitsChanged) {
    let counted = world.resource::<ServerWins>().0.keys();
    for id in counted.filter(|&id| changed.crate_id.as_ref().is_none_or(|changed| changed == id)) {
        recount(world, id, |_| {});
    }
}

struct Preview(Arc<Crate>);

impl Screen for Preview {
    fn menu(&self) -> &Menu {
        &self.0.preview
    }

    fn stand_in_note(&self, _: Player<'_>) -> Styled {
        self.0.stand_in_note()
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let of = &*self.0;
        let wins = player.world().resource::<ServerWins>().0.get(of.id()).cloned().unwrap_or_default();
        let odds = opening::request(player, of, 1, Payment::Account, 0).odds(player.account(), wins.clone());

        let mut listed: Vec<usize> = (0..of.rewards.len()).collect();
        listed.sort_by_key(|&index| of.rewards[index].tier_rank);
        let rows = listed.into_iter().map(|index| {
            let chance = odds.probability(index);
            let values = Values::new()
                .with("chance", Percent(chance).to_string())
                .with("reward_description", describe(player, of, index, chance, &wins));
            of.row(if chance > 0.0 { "item" } else { "empty" }, index, &values)
        });
        Contents::new(standing::values(player, of)).with_rows("main", rows.collect())
    }
}

/// A reward's description, with how many of it are left, its alternative, and what choices and rerolls do to its chance.
fn describe(player: Player<'_>, of: &Crate, index: usize, chance: f64, server_wins: &Wins) -> Styled {
    let reward = &of.rewards[index];
    let own_wins = player.account().progress.get(of.id()).map(|progress| &progress.wins);
    let left = |key, limits: &Wins, wins: Option<&Wins>| {
        let won = wins.and_then(|wins| wins.get(&reward.id)).copied().unwrap_or(0);
        Some(of.phrase(key, Values::new().with("amount", limits.get(&reward.id)?.saturating_sub(won))))
    };
    let offered = of.rules.offers.as_ref().filter(|_| chance > 0.0).map(|offers| {
        of.phrase(
            "crate-offered-chance",
            Values::new().with("chance", Percent(offers.chance_to_see(chance)).to_string()),
        )
    });
    let alternative = of.rules.alternatives.get(&reward.id).map(|other| {
        of.phrase("crate-alternative", Values::new().with("reward", of.name_of(other.as_str())))
    });
    let notes = [
        left("crate-left", &of.rules.server_limits, Some(server_wins)),
        left("crate-left-for-you", &of.rules.player_limits, own_wins),
        alternative,
        offered,
    ];
    let (mut text, notes) =
        (reward.description.clone(), standing::lines(player, notes.into_iter().flatten()));
    text.append(Styled::literal(if text.is_empty() || notes.is_empty() { "" } else { "\n" }));
    text.append(notes);
    text
}
