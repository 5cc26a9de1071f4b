//! Reads the rules that any crate may have, and says how far a player has come under them.

use std::time::Duration;

use keyfall_config::{Node, Styled, Template, Values, suggest};
use keyfall_core::{Milestone, Pity, Progress, RewardId, Rules, TierId};
use keyfall_host::files::{Loader, Texts};
use keyfall_host::players::Player;

use crate::settings::setting;
use crate::tiers::Tiers;
use crate::{Crate, Reward};

const MILESTONES_MAX: usize = 32;
const COUNT_MAX: i64 = 1_000_000_000;
const COOLDOWN_SECONDS_MAX: f64 = 366.0 * 86_400.0;

/// What one reward's entry says about winning it.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub(crate) weight: f64,
    player_limit: Option<u64>,
    server_limit: Option<u64>,
    barred_by: Vec<String>,
    message: Option<(Template, Texts)>,
}

impl Terms {
    pub(crate) fn read(entry: &Node<'_>, loader: &Loader<'_>) -> Self {
        let (weight, limit) = (entry.get("weight"), entry.get("limit"));
        if weight.number().is_some_and(|weight| weight < 0.0) {
            weight.error("a weight cannot be below 0");
        }
        let most = |key| limit.get(key).integer_in(0..=COUNT_MAX).map(i64::unsigned_abs);
        Self {
            weight: weight.number().unwrap_or(1.0),
            player_limit: most("player"),
            server_limit: most("server"),
            barred_by: entry.get("barred-by").items().iter().filter_map(Node::string).collect(),
            message: entry
                .get("message")
                .template()
                .map(|text| (text, loader.texts(&[entry.get("message")]))),
        }
    }

    /// A sale would get around a limit or a bar, which only draws obey.
    pub(crate) fn allow_sale(&self) -> bool {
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

pub(crate) fn read(layers: &[Node<'_>; 3], tiers: &Tiers, rewards: &[Reward], _: &Loader<'_>) -> Rules {
    let (get, mut rules) = (|key| setting(layers, key), Rules::default());
    let seconds = get("cooldown").seconds().unwrap_or_default();
    if seconds > COOLDOWN_SECONDS_MAX {
        get("cooldown").error("a cooldown is 366d at most");
    }
    rules.cooldown = Duration::from_secs_f64(seconds.min(COOLDOWN_SECONDS_MAX));
    rules.skip_duplicates =
        get("duplicates").choice(&[("refund", false), ("skip", true)]).unwrap_or_default();
    rules.pity = read_pity(&get("pity"), tiers, rewards);

    let milestones = get("milestones").items();
    if milestones.len() > MILESTONES_MAX {
        get("milestones").error(format!("a crate has {MILESTONES_MAX} milestones at most"));
    }
    rules.milestones = milestones.iter().filter_map(|node| read_milestone(node, rewards)).collect();
    for Reward { id, terms, .. } in rewards {
        rules.player_limits.extend(terms.player_limit.map(|most| (id.clone(), most)));
        rules.server_limits.extend(terms.server_limit.map(|most| (id.clone(), most)));
        if terms.weight == 0.0 && !rules.milestones.iter().any(|milestone| milestone.reward == *id) {
            layers[0].warn(format!("\"{id}\" can never be won: its weight is 0, and no milestone pays it"));
        }
    }
    rules
}

fn read_pity(node: &Node<'_>, tiers: &Tiers, rewards: &[Reward]) -> Option<Pity> {
    let (tier, within) = (node.get("tier"), node.get("within"));
    if tier.exists() != within.exists() {
        node.error("pity needs a tier and a number of openings, like {tier: legendary, within: 40}");
    }
    let (id, within) = (named_tier(&tier, tiers)?, within.integer_in(1..=COUNT_MAX)?.unsigned_abs());
    let has_chance = tiers.get(id.as_str()).is_some_and(|tier| tier.weight.weight > 0.0);
    if !has_chance || !rewards.iter().any(|reward| reward.tier == id && reward.terms.weight > 0.0) {
        tier.error(format!("nothing in the tier \"{id}\" can be won, so it cannot be guaranteed"));
    }
    Some(Pity { tier: id, within })
}

/// The tier that a setting names. Any other word is an error.
pub(crate) fn named_tier(node: &Node<'_>, tiers: &Tiers) -> Option<TierId> {
    let written = node.string()?.trim().to_lowercase();
    let tier = tiers.get(&written).map(|tier| tier.weight.id.clone());
    if tier.is_none() {
        let ids: Vec<TierId> = tiers.weights().map(|tier| tier.id).collect();
        node.error(format!("no tier {written:?}{}", suggest(&written, ids.iter().map(TierId::as_str))));
    }
    tier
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

/// `%progress%`: a line for the pity, and one for the next milestone.
pub(crate) fn describe(player: Player<'_>, of: &Crate, progress: &Progress) -> Styled {
    let pity = of.rules.pity.iter().map(|pity| {
        let values = Values::new()
            .with("tier", of.tier_name(&pity.tier))
            .with("amount", pity.within.saturating_sub(progress.misses).max(1))
            .with("done", progress.misses)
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
    let mut lines = Styled::default();
    for line in pity.chain(milestone) {
        lines.append(Styled::literal(if lines.is_empty() { "" } else { "\n" }));
        lines.append(line.render_for(player));
    }
    lines
}
