//! Opens all of a player's keys without reels, and then shows one summary.
//!
//! It goes in short requests, one after the other, so that other players' requests pass between them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use keyfall_config::{Contents, Menu, Styled, Values};
use keyfall_core::{CrateId, Keys, Opening, Prize, Refusal};
use keyfall_host::commands::Targets;
use keyfall_host::events::raise;
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use keyfall_host::{HostApp, chat, inventory};
use keyfall_store::{OpenAll, OpenedAll, Paid, Payment, Stop};
use valence::prelude::*;

use super::refusals::{self, Obstacle, refuse};
use super::{count_openings, offer, request};
use crate::playback::{self, Playback};
use crate::{Crate, PrizeRevealed, bound, crates, key_item, show, standing};

const MENU: &str = "menus/summary.yml";
/// Refunds can keep a few keys going for very long, and every prize is a line of the ledger.
const DRAWS_MAX: usize = 10_000;

pub(super) struct OpenAllPlugin;

impl Plugin for OpenAllPlugin {
    fn build(&self, app: &mut App) {
        app.add_default_file(MENU, include_str!("../../../../menus/summary.yml"))
            .add_config(|_, loader| SummaryMenu(Arc::new(loader.menu(MENU))))
            .add_action("crates:open_all", |world, player, arguments| {
                let id = arguments.first().and_then(|id| id.parse().ok());
                id.is_some_and(|id| begin_all(world, player, &id))
            });
    }
}

#[derive(Resource)]
struct SummaryMenu(Arc<Menu>);

/// What has been won so far.
struct Summary {
    of: Arc<Crate>,
    menu: Arc<Menu>,
    openings: usize,
    /// Milestones included.
    prizes: Vec<Prize>,
    targets: BTreeSet<String>,
}

/// Returns whether it was accepted. If not, the player is told why.
pub(crate) fn begin_all(world: &mut World, player: Entity, id: &CrateId) -> bool {
    let Some(of) = crates::find(world, id) else { return false };
    if offer::resume(world, player, &of) {
        return true;
    }
    let Some(opener) = Player::get(world, player) else { return false };
    let one_by_one = || Obstacle::Said(of.phrase("crate-one-by-one", Values::new()));
    if let Err(obstacle) =
        refusals::check_ready(opener, &of).and(of.opens_all().then_some(()).ok_or_else(one_by_one))
    {
        refuse(world, player, &of, 1, obstacle);
        return false;
    }
    let summary = Summary::new(world, of);
    let accepted = inventory::when_settled(world, player, move |world| open_more(world, player, summary));
    if accepted {
        playback::expect(world, player);
    }
    accepted
}

/// Shows an opening that has more prizes than an animation can.
pub(super) fn summarise(
    world: &mut World,
    player: Entity,
    of: Arc<Crate>,
    opening: Opening,
    paid: Vec<Paid>,
) {
    let mut summary = Summary::new(world, of);
    summary.add(opening, paid);
    finish(world, player, summary, None);
}

impl Crate {
    /// Whether all keys can be opened at once. A crate without keys would take all of a player's money, and a
    /// node that one prize grants would not bar the next.
    pub(crate) fn opens_all(&self) -> bool {
        self.rules.offers.is_none()
            && self.rules.cooldown.is_zero()
            && self.rules.cost.keys > Keys::ZERO
            && self.rewards.iter().all(|reward| reward.terms.barred_by.is_empty())
    }
}

fn open_more(world: &mut World, player: Entity, mut summary: Summary) {
    let (Some(opener), Some((uuid, inventory))) =
        (Player::get(world, player), inventory::snapshot(world, player))
    else {
        return;
    };
    let of = summary.of.clone();
    let request = OpenAll {
        open: request(opener, &of, 1, Payment::Account, of.settings.next_seed()),
        slots: key_item::slots(&inventory, &of),
        inventory,
        most: (OpenAll::MOST_MAX / of.rules.prizes()).max(1),
    };
    inventory::transact(world, player, request, move |world, result| {
        let Ok(OpenedAll { openings, stop }) = result.map(|committed| committed.outcome) else {
            return finish(world, player, summary, Some(Stop::Stale));
        };
        let (openings, paid): (Vec<_>, Vec<_>) = openings.into_iter().unzip();
        if !openings.is_empty() {
            of.settings.skip_seeds(openings.len() - 1);
            count_openings(world, uuid, &of, &openings);
        }
        openings.into_iter().zip(paid).for_each(|(opening, paid)| summary.add(opening, paid));
        // A reload or the end of a season may have closed the crate.
        let may_go_on = |opener| of.is_current(world) && refusals::check_access(opener, &of).is_ok();
        if stop == Stop::Most
            && summary.openings * of.rules.prizes() < DRAWS_MAX
            && Player::get(world, player).is_some_and(may_go_on)
        {
            open_more(world, player, summary);
        } else {
            finish(world, player, summary, Some(stop));
        }
    });
}

/// `stop` is why opening all has ended.
fn finish(world: &mut World, player: Entity, summary: Summary, stop: Option<Stop>) {
    let Some(opener) = Player::get(world, player) else { return };
    let (of, values) = (summary.of.clone(), summary.values(opener));
    world.entity_mut(player).remove::<Playback>();
    let say = |world: &mut World, key| chat::tell(world, player, &of.phrase(key, values.clone()));
    if summary.openings > 0 {
        say(world, "crate-all-opened");
        Targets::tell_of(world, player, &summary.targets);
    }
    match stop {
        None => {}
        Some(Stop::Refused(Refusal::NoKeys { .. })) if summary.openings > 0 => {}
        Some(Stop::Refused(Refusal::Empty)) if of.pool.can_draw() => say(world, "crate-all-nothing-new"),
        Some(Stop::Refused(refusal)) => refuse(world, player, &of, 1, Obstacle::Refused(refusal)),
        Some(Stop::Most) => say(world, "crate-all-paused"),
        Some(Stop::Stale) => say(world, "crate-failed"),
    }
    let rank = |prize: &&Prize| of.reward(prize.reward.as_str()).map(|reward| reward.tier_rank);
    if let Some(best) = summary.prizes.iter().filter(|prize| !prize.duplicate).max_by_key(rank) {
        show::celebrate(world, player, &of, best);
    }
    for prize in &summary.prizes {
        raise(world, &PrizeRevealed { player, of: of.clone(), prize: prize.clone() });
    }
    if summary.openings > 0 {
        bound::show_labels(world, player);
        menus::open(world, player, Arc::new(summary));
    }
}

impl Summary {
    fn new(world: &World, of: Arc<Crate>) -> Self {
        let menu = world.resource::<SummaryMenu>().0.clone();
        Self { of, menu, openings: 0, prizes: Vec::new(), targets: BTreeSet::new() }
    }

    fn add(&mut self, opening: Opening, paid: Vec<Paid>) {
        self.openings += opening.prizes.len() / self.of.rules.prizes();
        self.prizes.extend(opening.prizes.into_iter().chain(opening.milestones));
        self.targets.extend(paid.into_iter().flat_map(|paid| paid.targets));
    }

    fn values(&self, player: Player<'_>) -> Values {
        let duplicates = self.prizes.iter().filter(|prize| prize.duplicate).count();
        standing::values(player, &self.of)
            .with("openings", self.openings)
            .with("prizes", self.prizes.len() - duplicates)
            .with("duplicates", duplicates)
    }
}

impl Screen for Summary {
    fn menu(&self) -> &Menu {
        &self.menu
    }

    fn stand_in_note(&self, _: Player<'_>) -> Styled {
        self.of.stand_in_note()
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let (of, mut counts) = (&self.of, BTreeMap::<_, usize>::new());
        for prize in self.prizes.iter().filter(|prize| !prize.duplicate) {
            let Some(index) = of.pool.index_of(prize.reward.as_str()) else { continue };
            *counts.entry((Reverse(of.rewards[index].tier_rank), index)).or_default() += 1;
        }
        let rows = counts
            .into_iter()
            .map(|((_, index), count)| of.row("item", index, &Values::new().with("count", count)));
        Contents::new(self.values(player)).with_rows("main", rows.collect())
    }
}
