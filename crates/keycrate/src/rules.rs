//! Reads the rules that any crate may have, and says how far a player has come under them.

use std::collections::HashSet;
use std::time::Duration;

use keyfall_config::{Node, Styled, Template, Values, suggest};
use keyfall_core::{Cost, Milestone, Offers, Pity, Progress, REELS_MAX, RewardId, Rules};
use keyfall_host::files::{Loader, Texts};
use keyfall_host::money::Currencies;
use keyfall_host::players::Player;

use crate::settings::{keys_of, money_of, setting};
use crate::tiers::Tiers;
use crate::{Crate, Reward, prizes, standing};

const MILESTONES_MAX: usize = 32;
/// One stack of key items can always pay.
const COST_KEYS_MAX: i64 = 64;
const REROLLS_MAX: i64 = 100;
const COUNT_MAX: i64 = 1_000_000_000;
const COOLDOWN_SECONDS_MAX: f64 = 366.0 * 86_400.0;

/// What one reward's entry says about winning it.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub(crate) weight: f64,
    player_limit: Option<u64>,
    server_limit: Option<u64>,
    pub(crate) barred_by: Vec<String>,
    /// The id that it names, which may be that of no reward.
    pub(crate) alternative: Option<String>,
    message: Option<(Template, Texts)>,
}

impl Terms {
    pub(crate) fn read(entry: &Node<'_>, loader: &Loader<'_>) -> Self {
        let (weight, limit) = (entry.get("weight"), entry.get("limit"));
        if weight.number().is_some_and(|weight| weight < 0.0) {
            weight.error("a weight cannot be below 0");
        }
        let most = |key| limit.get(key).integer_in(0..=COUNT_MAX).map(i64::unsigned_abs);
        let mut terms = Self {
            weight: weight.number().unwrap_or(1.0),
            player_limit: most("player"),
            server_limit: most("server"),
            barred_by: entry.get("barred-by").items().iter().filter_map(Node::string).collect(),
            alternative: entry.get("alternative").string().map(|id| id.trim().to_lowercase()),
            message: entry
                .get("message")
                .template()
                .map(|text| (text, loader.texts(&[entry.get("message")]))),
        };
        if terms.player_limit.is_none() && terms.barred_by.is_empty() && terms.alternative.take().is_some() {
            entry
                .get("alternative")
                .warn("this is never paid: the reward has no barred-by and no limit.player");
        }
        terms
    }

    /// Whether it has no limit and no bar. A sale would get around those, which only draws obey.
    pub(crate) fn is_open_to_all(&self) -> bool {
        self.player_limit.is_none() && self.server_limit.is_none() && self.barred_by.is_empty()
    }

    /// The reward's own words for its winner, if it has any.
    pub(crate) fn message(&self, values: &Values) -> Option<Styled> {
        let (template, texts) = self.message.as_ref()?;
        let mut drawn = texts.draw(&mut rand::rng());
        drawn.extend(values);
        Some(template.render(&drawn))
    }
}

pub(crate) fn read(layers: &[Node<'_>; 3], tiers: &Tiers, rewards: &[Reward], loader: &Loader<'_>) -> Rules {
    let (get, mut rules) = (|key| setting(layers, key), Rules::default());
    let seconds = get("cooldown").seconds().unwrap_or_default();
    if seconds > COOLDOWN_SECONDS_MAX {
        get("cooldown").error("a cooldown is 366d at most");
    }
    rules.cooldown = Duration::from_secs_f64(seconds.min(COOLDOWN_SECONDS_MAX));
    rules.skip_duplicates =
        get("duplicates").choice(&[("refund", false), ("skip", true)]).unwrap_or_default();
    rules.cost = read_cost(&get("cost"), loader);
    rules.refund_money = money_of(&get("duplicate-refund"), loader);
    rules.offers = read_offers(layers, loader);
    // Otherwise a player could keep a duplicate, take its refund, and try again until the best prize is offered.
    rules.skip_duplicates |= rules.offers.is_some();
    rules.extra_prizes = prizes::read_extra(layers, &rules);
    rules.alternatives = prizes::read_alternatives(&layers[0], rewards);
    rules.pity = read_pity(&get("pity"), tiers, rewards);

    let milestones = get("milestones").items();
    if milestones.len() > MILESTONES_MAX {
        get("milestones").error(format!("a crate has {MILESTONES_MAX} milestones at most"));
    }
    rules.milestones = milestones.iter().filter_map(|node| read_milestone(node, rewards)).collect();
    let paid_otherwise: HashSet<RewardId> =
        rules.milestones.iter().map(|it| &it.reward).chain(rules.alternatives.values()).cloned().collect();
    for Reward { id, terms, .. } in rewards {
        rules.player_limits.extend(terms.player_limit.map(|most| (id.clone(), most)));
        rules.server_limits.extend(terms.server_limit.map(|most| (id.clone(), most)));
        if terms.weight == 0.0 && !paid_otherwise.contains(id) {
            layers[0].warn(format!("\"{id}\" can never be won: its weight is 0, and no milestone pays it"));
        }
    }
    rules
}

fn read_cost(node: &Node<'_>, loader: &Loader<'_>) -> Cost {
    if !node.exists() {
        return Cost::default();
    }
    let keys = keys_of(node.clone()).integer_in(0..=COST_KEYS_MAX).unwrap_or_default();
    let cost = Cost { keys: (keys as u8).into(), money: money_of(node, loader) };
    if keys == 0 && cost.money.is_none() && !node.context().report.has_errors() {
        node.error(
            "an opening has to cost something; write it like 3, {money: 100} or {keys: 1, money: 100}",
        );
    }
    cost
}

fn read_offers(layers: &[Node<'_>; 3], loader: &Loader<'_>) -> Option<Offers> {
    let choices = setting(layers, "choices").integer_in(1..=REELS_MAX.into()).unwrap_or(1) as u8;
    let rerolls = setting(layers, "rerolls").integer_in(0..=REROLLS_MAX).unwrap_or(0) as u8;
    let price = setting(layers, "reroll-price");
    if rerolls == 0 {
        price.skip("needs \"rerolls\" beside it");
    }
    let reroll_price = Some(price).filter(|price| rerolls > 0 && price.exists());
    let reroll_price = reroll_price.and_then(|price| Currencies::read(loader).read_payout(&price));
    (choices > 1 || rerolls > 0).then_some(Offers { choices, rerolls, reroll_price })
}

fn read_pity(node: &Node<'_>, tiers: &Tiers, rewards: &[Reward]) -> Option<Pity> {
    let (tier, within) = (node.get("tier"), node.get("within"));
    if tier.exists() != within.exists() {
        node.error("pity needs a tier and a number of openings, like {tier: legendary, within: 40}");
    }
    let (id, within) = (tiers.required(&tier)?, within.integer_in(1..=COUNT_MAX)?.unsigned_abs());
    let has_chance = tiers.get(id.as_str()).is_some_and(|tier| tier.weight.weight > 0.0);
    if !has_chance || !rewards.iter().any(|reward| reward.tier == id && reward.terms.weight > 0.0) {
        tier.error(format!("nothing in the tier \"{id}\" can be won, so it cannot be guaranteed"));
    }
    Some(Pity { tier: id, within })
}

fn read_milestone(node: &Node<'_>, rewards: &[Reward]) -> Option<Milestone> {
    let (at, every, reward) = (node.get("at"), node.get("every"), node.get("reward"));
    if at.exists() == every.exists() || !reward.exists() {
        node.error("write a milestone like {at: 10, reward: gold}, or {every: 25, reward: gold}");
    }
    let written = reward.string()?.trim().to_lowercase();
    let Some(known) = rewards.iter().find(|known| known.id.as_str() == written) else {
        let hint = suggest(&written, rewards.iter().map(|known| known.id.as_str()));
        reward.error(format!("this crate has no reward {written:?}{hint}"));
        return None;
    };
    let count = at.or(every.clone()).integer_in(1..=COUNT_MAX)?.unsigned_abs();
    Some(Milestone { at: count, repeats: every.exists(), reward: known.id.clone() })
}

/// The rewards that a player's permissions keep from them. Operators hold every node, and are barred by none.
pub(crate) fn barred(player: Player<'_>, of: &Crate) -> Vec<RewardId> {
    let bars = |node: &String| !player.account().op && player.has_permission(node);
    of.rewards
        .iter()
        .filter(|reward| reward.terms.barred_by.iter().any(bars))
        .map(|reward| reward.id.clone())
        .collect()
}

/// `%progress%`: a line each for several prizes, choices, rerolls, the pity and the next milestone.
pub(crate) fn describe(player: Player<'_>, of: &Crate, progress: &Progress) -> Styled {
    let pity = of.rules.pity.iter().map(|pity| {
        let done = progress.misses / of.rules.prizes() as u64;
        let values = Values::new()
            .with("tier", of.tier_name(&pity.tier))
            .with("amount", pity.within.saturating_sub(done).max(1))
            .with("done", done)
            .with("total", pity.within);
        of.phrase("crate-pity-progress", values)
    });
    let due =
        of.rules.milestones.iter().filter_map(|it| Some((it.next_after(progress.openings)?, &it.reward)));
    let milestone = due.min().map(|(at, reward)| {
        let values =
            Values::new().with("reward", of.name_of(reward.as_str())).with("amount", at - progress.openings);
        of.phrase("crate-milestone-progress", values)
    });
    let offers = of.rules.offers.iter().flat_map(|offers| {
        let values = Values::new()
            .with("choices", u32::from(offers.choices))
            .with("rerolls", u32::from(offers.rerolls));
        let keys = [
            (offers.choices > 1).then_some("crate-choices-rule"),
            (offers.rerolls > 0).then_some("crate-rerolls-rule"),
        ];
        keys.into_iter().flatten().map(move |key| of.phrase(key, values.clone()))
    });
    let prizes = (of.rules.extra_prizes > 0)
        .then(|| of.phrase("crate-prizes-rule", Values::new().with("amount", of.rules.prizes())));
    standing::lines(player, prizes.into_iter().chain(offers).chain(pity).chain(milestone))
}
