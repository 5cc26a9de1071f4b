//! What a buyer should know before they pay.

use std::collections::BTreeMap;

use keyfall_config::{Pattern, Styled, Values};
use keyfall_core::loot::Percent;
use keyfall_core::{Cost, Offers, RewardId, TierId};

use super::{OddsReport, RewardOdds};
use crate::{Crate, Reward};

/// A tier, with those of its rewards that can be drawn.
pub struct TierOdds<'a> {
    /// Which tier.
    pub id: TierId,
    /// In the catalogue's order.
    pub rewards: Vec<(&'a Reward, RewardOdds)>,
}

impl<'a> TierOdds<'a> {
    /// Every tier that can be drawn, in order of priority.
    pub fn of(of: &'a Crate) -> Vec<Self> {
        let mut tiers = BTreeMap::new();
        for odds in OddsReport::of(of).rewards.into_iter().filter(|odds| odds.probability > 0.0) {
            let Some(reward) = of.reward(odds.id.as_str()) else { continue };
            let tier = tiers.entry((reward.tier_rank, odds.tier.clone()));
            tier.or_insert_with(|| Self { id: odds.tier.clone(), rewards: Vec::new() })
                .rewards
                .push((reward, odds));
        }
        tiers.into_values().collect()
    }

    /// Its chance in one draw to which no rule applies.
    pub fn probability(&self) -> f64 {
        self.rewards.iter().map(|(_, odds)| odds.probability).sum()
    }
}

/// A sentence for each rule that applies on top of a crate's odds. `text` spells the names of its tiers and rewards.
pub fn rules_in_words(of: &Crate, text: fn(&Styled) -> String) -> Vec<String> {
    let name = |id: &RewardId| of.reward(id.as_str()).map(|reward| text(&reward.name)).unwrap_or_default();
    let (rules, mut lines) = (of.rules(), Vec::new());
    if rules.cost != Cost::default() {
        let keys = (rules.cost.keys.get() > 0).then(|| count(rules.cost.keys.get(), "key"));
        let parts: Vec<String> =
            keys.into_iter().chain(rules.cost.money.as_ref().map(ToString::to_string)).collect();
        lines.push(format!("One spin costs {}.", parts.join(" and ")));
    }
    if rules.extra_prizes > 0 {
        lines.push(format!("One spin pays {} prizes, each drawn by these chances.", rules.prizes()));
    }
    if let Some(Offers { choices, rerolls, .. }) = rules.offers {
        if choices > 1 {
            lines.push(format!("Each spin draws {choices} prizes, each by these chances, and you keep one."));
        }
        if rerolls > 0 {
            lines.push(format!(
                "You can have a spin drawn again {}, by the same chances.",
                count(rerolls, "time")
            ));
        }
    }
    if let Some(pity) = &rules.pity {
        let tier = text(&of.tier_name(&pity.tier));
        lines.push(format!(
            "One {tier} prize is guaranteed within {}, while one is left to win.",
            count(pity.within, "spin")
        ));
        let odds = OddsReport::of(of);
        if odds.has_pity {
            let of_tier = odds.rewards.iter().filter(|reward| reward.tier == pity.tier);
            let rate = Percent(of_tier.map(|reward| reward.long_run).sum());
            let draws = if rules.extra_prizes > 0 { "draws" } else { "spins" };
            lines.push(format!(
                "With that guarantee, {rate} % of {draws} give a {tier} prize in the long run."
            ));
        }
    }
    for milestone in &rules.milestones {
        let when = if milestone.repeats { "every" } else { "after" };
        lines.push(format!("{} is added {when} {}.", name(&milestone.reward), count(milestone.at, "spin")));
    }
    if rules.skip_duplicates {
        lines.push(
            "Prizes that you have unlocked are left out, which raises the chance of the others.".into(),
        );
    }
    if !rules.cooldown.is_zero() {
        let wait = Values::new().with("wait", rules.cooldown.as_secs() as usize);
        lines.push(Pattern::parse("There is a wait of %wait:time% between spins.").expand(&wait));
    }
    for (limits, who) in
        [(&rules.player_limits, "by one player"), (&rules.server_limits, "on the whole server")]
    {
        lines.extend(
            limits
                .iter()
                .map(|(id, most)| format!("{} can be won {} {who}.", name(id), count(*most, "time"))),
        );
    }
    for reward in &of.rewards {
        let (own, alternative) = (|| text(&reward.name), rules.alternatives.get(&reward.id).map(name));
        if !reward.terms.barred_by.is_empty() {
            let fate = alternative.as_ref().map_or("left out".into(), |other| format!("replaced by {other}"));
            lines.push(format!("{} is {fate} for players with certain ranks or permissions.", own()));
        }
        if let Some(other) = alternative.filter(|_| rules.player_limits.contains_key(&reward.id)) {
            lines.push(format!("{} is replaced by {other} for a player who has reached its limit.", own()));
        }
    }
    lines
}

fn count(number: impl Into<u64>, thing: &str) -> String {
    match number.into() {
        1 => format!("1 {thing}"),
        number => format!("{number} {thing}s"),
    }
}
