//! Refuses prices and prizes with which players could make money or keys out of nothing.
//!
//! A plugin's crate pays neither money nor another crate's keys, so only its refunds can be part of that.

use std::collections::HashMap;

use keyfall_config::Node;
use keyfall_core::loot::{Loot, LootEntry};
use keyfall_core::{Cost, Deal, Keys, Luck, Payoff, Pity, RewardId, Tender, Worth, profitable};
use keyfall_host::commands::{self, Step};
use keyfall_host::files::Loader;
use keyfall_store::Gift;
use valence::prelude::*;

use super::Own;
use super::pay::Pay;
use crate::{Crate, Crates, Reward};

const NOTHING: Payoff = Payoff::All(Vec::new());

type Prizes<'a> = HashMap<&'a RewardId, Payoff>;

/// The purchase of a reward, or an opening if it has none.
struct Offer<'a> {
    of: &'a Crate,
    reward: Option<&'a Reward>,
}

/// A profit that no bad luck can undo is an error. One that needs average luck is a warning.
pub(super) fn check(world: &World, loader: &Loader<'_>) {
    for luck in [Luck::Worst, Luck::Average] {
        let (offers, deals): (Vec<_>, Vec<_>) =
            world.resource::<Crates>().iter().flat_map(|of| deals(world, of, luck)).unzip();
        let found = profitable(&deals, luck);
        for &(index, back) in &found {
            let file = loader.document(&offers[index].of.spec.config_path());
            offers[index].report(&file.root().get("rewards"), &deals[index], back, luck);
        }
        if !found.is_empty() {
            return;
        }
    }
}

/// All that players can do in crates for ever, for a plugin that sells keys to hold its prices against.
pub fn endless_deals(world: &World, luck: Luck) -> Vec<Deal> {
    let crates = world.get_resource::<Crates>().into_iter().flat_map(Crates::iter);
    crates.flat_map(|of| deals(world, of, luck)).map(|(_, deal)| deal).collect()
}

impl Offer<'_> {
    fn report(&self, rewards: &Node<'_>, deal: &Deal, back: Worth, luck: Luck) {
        let (cost, amount) = (deal.cost, (back.amount * 100.0).round() / 100.0);
        let extra = if back.has_extra { " and other prizes" } else { "" };
        let (node, what, advice) = match (self.reward, &deal.tender) {
            (Some(reward), Tender::Money(currency)) => (
                rewards.get(reward.id.as_str()),
                format!(
                    "\"{}\" is sold for {cost} {currency}, which it turns into {amount} {currency}{extra}",
                    reward.id
                ),
                "raise its price, or write price: none",
            ),
            (_, tender) => (
                rewards.clone(),
                match tender {
                    Tender::Money(currency) => {
                        format!("an opening turns {cost} {currency} into {amount}{extra}")
                    }
                    Tender::Keys(_) if cost > 1.0 => {
                        format!("an opening turns {cost} keys of this crate into {amount}{extra}")
                    }
                    Tender::Keys(_) => format!("an opening turns one key of this crate into {amount}{extra}"),
                },
                "pay less, or set a limit or a cooldown",
            ),
        };
        match luck {
            Luck::Worst => {
                node.error(format!("{what} at the least, so players can profit without end; {advice}"))
            }
            Luck::Average => node.warn(format!("{what} on average, so players may never run out; {advice}")),
        }
    }
}

/// What a player can do in a crate for ever.
fn deals<'a>(world: &World, of: &'a Crate, luck: Luck) -> Vec<(Offer<'a>, Deal)> {
    let pays = of.catalogue::<Own>().into_iter().flat_map(|own| &own.pays.0);
    let prizes = &pays.map(|(id, pay)| (id, payoff(world, pay))).collect();
    let mut deals = Vec::new();
    for reward in of.rewards.iter().filter(|reward| !of.has_duplicates(&reward.id)) {
        let Some((tender, cost)) = reward.price.as_ref().map(Tender::of) else { continue };
        deals
            .push((Offer { of, reward: Some(reward) }, Deal { tender, cost, payoff: prize(prizes, reward) }));
    }
    // A deal has one tender, so an opening that costs both keys and money is not followed.
    let cost = match &of.rules.cost {
        Cost { keys, money: None } => Some((Tender::Keys(of.id().clone()), keys.get().into())),
        Cost { keys: Keys::ZERO, money: Some(price) } => Some(Tender::of(price)),
        _ => None,
    };
    if let Some((tender, cost)) = cost.filter(|_| of.settings.enabled && of.rules.cooldown.is_zero()) {
        let bar_pays =
            |it: &Reward| !it.terms.barred_by.is_empty() && of.rules.alternatives.contains_key(&it.id);
        for is_barred in [false].into_iter().chain(of.rewards.iter().any(bar_pays).then_some(true)) {
            let payoff = opening(of, prizes, luck, is_barred);
            deals.push((Offer { of, reward: None }, Deal { tender: tender.clone(), cost, payoff }));
        }
    }
    deals
}

/// An opening by a player who has reached every limit and won every unlock. With `is_barred`, they are also barred
/// from every reward that has an alternative.
fn opening(of: &Crate, prizes: &Prizes<'_>, luck: Luck, is_barred: bool) -> Payoff {
    let rules = &of.rules;
    // A refunded duplicate is a free spin. What a larger refund gains is the owner's choice, and has its own warning.
    let are_duplicates_free =
        rules.skip_duplicates || (rules.cost.money.is_none() && of.settings.refund >= rules.cost.keys);
    let lasts = |reward: &Reward| {
        let is_limited =
            rules.player_limits.contains_key(&reward.id) || rules.server_limits.contains_key(&reward.id);
        !(is_limited || are_duplicates_free && of.has_duplicates(&reward.id))
    };
    let paid_for = |index: usize| {
        let drawn = &of.rewards[index];
        let is_kept_away =
            rules.player_limits.contains_key(&drawn.id) || (is_barred && !drawn.terms.barred_by.is_empty());
        let alternative = rules.alternatives.get(&drawn.id).filter(|_| is_kept_away);
        alternative.and_then(|id| of.reward(id.as_str())).unwrap_or(drawn)
    };
    let odds = of.pool.odds().among(|index| lasts(paid_for(index)));
    let outcomes_among = |keep: &dyn Fn(usize) -> bool| -> Vec<(f64, &Reward)> {
        let kept = (0..of.rewards.len()).filter(|&index| keep(index) && odds.probability(index) > 0.0);
        kept.map(|index| (odds.probability(index), paid_for(index))).collect()
    };
    let outcomes = outcomes_among(&|_| true);
    if outcomes.is_empty() {
        return NOTHING;
    }

    let draws = rules.prizes() as f64;
    let mut parts = vec![(draws, draw(of, prizes, &outcomes, luck))];
    if let Some(pity) = &rules.pity_in_draws() {
        let is_guaranteed = |reward: &Reward| reward.tier == pity.tier && !of.has_duplicates(&reward.id);
        let guaranteed =
            outcomes_among(&|index| of.rewards[index].tier == pity.tier && is_guaranteed(paid_for(index)));
        let share = draws * forced_share(pity, guaranteed.iter().map(|(chance, _)| chance).sum(), luck);
        parts[0].0 -= share;
        parts.push((share, draw(of, prizes, &guaranteed, luck)));
    }
    for milestone in rules.milestones.iter().filter(|milestone| milestone.repeats) {
        let reward = of.reward(milestone.reward.as_str());
        parts.extend(reward.map(|reward| (1.0 / milestone.at as f64, prize(prizes, reward))));
    }
    Payoff::All(parts)
}

/// One of `outcomes`, whose chances need not add up to 1.
fn draw(of: &Crate, prizes: &Prizes<'_>, outcomes: &[(f64, &Reward)], luck: Luck) -> Payoff {
    let total: f64 = outcomes.iter().map(|(chance, _)| chance).sum();
    let pays =
        |reward: &Reward| if of.has_duplicates(&reward.id) { refund(of) } else { prize(prizes, reward) };
    let mut drawn: Vec<_> = outcomes.iter().map(|(chance, reward)| (chance / total, pays(reward))).collect();
    // Bad luck cannot go on giving the key back, and nothing else, for ever.
    let keys_per_draw = f64::from(of.rules.cost.keys.get()) / of.rules.prizes() as f64;
    let free_spin = Payoff::All(vec![(1.0, Payoff::Tender(Tender::Keys(of.id().clone()), keys_per_draw))]);
    if luck == Luck::Worst && drawn.iter().any(|(_, prize)| *prize != free_spin) {
        drawn.retain(|(_, prize)| *prize != free_spin);
    }
    let Some(offers) = &of.rules.offers else { return Payoff::Draw(drawn) };
    let free_rerolls = if offers.reroll_price.is_none() { offers.rerolls } else { 0 };
    Payoff::BestOf(u32::from(offers.choices) * (1 + u32::from(free_rerolls)), drawn)
}

fn refund(of: &Crate) -> Payoff {
    let keys = (Tender::Keys(of.id().clone()), of.settings.refund.get().into());
    let parts = [keys].into_iter().chain(of.rules.refund_money.as_ref().map(Tender::of));
    Payoff::All(parts.map(|(tender, amount)| (amount, Payoff::Tender(tender, 1.0))).collect())
}

/// The share of all draws that the pity decides, where an ordinary one has this `chance` of its tier.
fn forced_share(pity: &Pity, chance: f64, luck: Luck) -> f64 {
    if chance <= 0.0 {
        return 0.0;
    }
    if luck == Luck::Worst {
        return 1.0 / pity.within as f64;
    }
    let miss = (1.0 - chance).max(0.0);
    let run = (1.0 - miss.powf(pity.within as f64)) / chance;
    miss.powf(pity.within as f64 - 1.0) / run.max(1.0)
}

fn prize(prizes: &Prizes<'_>, reward: &Reward) -> Payoff {
    prizes.get(&reward.id).cloned().unwrap_or(NOTHING)
}

fn payoff(world: &World, pay: &Pay) -> Payoff {
    let items = pay.first_item().map(|_| Payoff::Goods);
    let parts = pay.steps().map(|it| step(world, it)).chain(items).chain([loot(world, pay)]);
    Payoff::All(parts.filter(|part| *part != NOTHING).map(|part| (1.0, part)).collect())
}

fn loot(world: &World, pay: &Pay) -> Payoff {
    let lines = pay.loot_chances().into_iter().map(|(entry, chance)| (chance, line(world, pay, entry)));
    let lines: Vec<(f64, Payoff)> = lines.collect();
    if !lines.is_empty() && lines.iter().all(|(chance, _)| *chance < 1.0) {
        return Payoff::Draw(lines);
    }
    // Beside a line that always pays, each of the others may miss.
    let alone = |(chance, line)| (1.0, Payoff::Draw(vec![(chance, line), (1.0 - chance, NOTHING)]));
    Payoff::All(lines.into_iter().map(alone).collect())
}

fn line(world: &World, pay: &Pay, entry: &LootEntry) -> Payoff {
    match &entry.loot {
        Loot::Item(_) => Payoff::Goods,
        Loot::Money(_) if pay.target.is_some() => Payoff::Goods,
        Loot::Command(written) => step(world, pay.loot.command(written).step()),
        Loot::Money(currency) => {
            let end = |amount: u32| (0.5, Payoff::Tender(Tender::Money(currency.clone()), amount.into()));
            Payoff::Draw(vec![end(entry.min), end(entry.max)])
        }
    }
}

fn step(world: &World, step: Step) -> Payoff {
    match as_give(world, &step).unwrap_or(step) {
        Step::Give(Gift::Keys { crate_id, amount }) => {
            Payoff::Tender(Tender::Keys(crate_id), amount.get().into())
        }
        Step::Give(Gift::KeyItems { crate_id, count }) => {
            Payoff::Tender(Tender::Keys(crate_id), count.into())
        }
        Step::Give(Gift::Money(price)) => {
            let (tender, amount) = Tender::of(&price);
            Payoff::Tender(tender, amount)
        }
        // These are worth something only the first time.
        Step::Give(Gift::Unlock { .. } | Gift::Grant { duration: None, .. }) => NOTHING,
        _ => Payoff::Goods,
    }
}

/// A give to everyone reaches the winner too, and a balance that is set may have been empty.
fn as_give(world: &World, step: &Step) -> Option<Step> {
    let Step::Queue(line) = step else { return None };
    let (line, _) = line.rsplit_once(" ref:")?;
    commands::plan(
        world,
        &line.replace(" giveall", " give %player%").replace(" set %player%", " give %player%"),
    )
    .ok()
}
