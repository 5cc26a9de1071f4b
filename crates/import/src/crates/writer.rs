//! Turns the model of a crate into Keyfall's files.

use std::collections::HashSet;

use keyfall_config::quoted;
use keyfall_core::{CrateId, REELS_MAX, RewardId};
use serde_yaml::{Mapping, Value};

use super::blocks::WORLD;
use super::ids::reward_id;
use super::model::{Cost, Crate, Milestone, Prize, Tier};
use super::notes::Notes;
use super::output::{self, File, Reward, Settings, map};
use super::{CanRun, Converted, Ids, Odds, Server};
use crate::crazycrates::text;

const COST_MAX: i64 = 64;
const DRAWS_MAX: i64 = 64;
const REROLLS_MAX: i64 = 100;
const MILESTONES_MAX: usize = 32;
const STACK_MAX: u32 = 64;
const LIMIT_MAX: i64 = 1_000_000_000;

pub(crate) struct Writer<'a> {
    /// The old plugin's name.
    pub(crate) plugin: &'static str,
    pub(crate) server: &'a Server,
    pub(crate) ids: &'a Ids<'a>,
    pub(crate) can_run: &'a CanRun<'a>,
}

impl Writer<'_> {
    pub(crate) fn write(&self, id: CrateId, mut old: Crate) -> Converted {
        let mut notes = std::mem::take(&mut old.notes);
        self.keep_sendable(&mut old, &mut notes);
        notes.about_nothing();
        if old.tiers.is_empty() {
            old.tiers.push(Tier { id: "common".to_owned(), name: "Prize".to_owned(), weight: 100.0 });
        }
        let mut taken = HashSet::new();
        let names = old.prizes.iter().map(|it| (it.id.clone(), reward_id(&it.id, &mut taken, &mut notes)));
        let names = RewardIds(names.collect());
        let chances = chances(&old.tiers, &old.prizes);

        let (mut rewards, mut odds, mut pays_goods) = (Mapping::new(), Vec::new(), false);
        for ((prize, new), (_, id)) in std::mem::take(&mut old.prizes).into_iter().zip(chances).zip(&names.0)
        {
            odds.push(Odds {
                reward: id.clone(),
                name: text::plain(&prize.name),
                old: prize.old_chance,
                new,
            });
            let reward = self.reward(prize, &old.tiers, &names, &mut notes);
            pays_goods |= !(reward.items.is_empty() && reward.money.is_empty());
            rewards.insert(id.as_str().into(), reward.to_yaml());
        }
        notes.about_nothing();
        if pays_goods && self.server.target.is_none() {
            notes.add(
                "its items and money are now the hub's; give --target NAME to pay them on another server",
            );
        }

        let (source, items) = (std::mem::take(&mut old.source), std::mem::take(&mut old.items));
        let messages = (!old.hologram.is_empty()).then(|| output::label(self.plugin, &old.hologram));
        let settings = self.settings(old, &names, &mut notes);
        let enabled = settings.enabled;
        if !enabled {
            notes.ask("the crate is closed; mend the above, then set crate.enabled to true");
        }
        let (to_do, changes) = notes.into_lines();
        let notes = [to_do.clone(), changes].concat();
        let text = File { settings, items, rewards }.to_text(self.plugin, &notes);
        Converted { id, source, text, messages, rejected: None, enabled, odds, to_do, notes }
    }

    fn reward(&self, prize: Prize, tiers: &[Tier], names: &RewardIds, notes: &mut Notes) -> Reward {
        notes.about(format_args!("prize {}", prize.id));
        if let Some(amount) = prize.icon_amount.filter(|amount| *amount > STACK_MAX) {
            notes.add(format_args!("its icon shows {STACK_MAX}, not {amount}"));
        }
        let limits = [("player", prize.player_limit), ("server", prize.server_limit)];
        let mut reward = Reward {
            name: prize.name,
            icon: prize.icon,
            icon_amount: prize.icon_amount.map(|amount| amount.min(STACK_MAX)),
            description: prize.description,
            tier: tiers.get(prize.tier).map(|tier| tier.id.clone()).unwrap_or_default(),
            weight: prize.weight,
            message: prize.message,
            limit: limits.into_iter().filter_map(|(key, it)| Some((key, it?.clamp(0, LIMIT_MAX)))).collect(),
            barred_by: prize.barred_by,
            alternative: prize.alternative.and_then(|other| names.find(&other, notes)),
            ..Reward::default()
        };
        if let Some(target) = self.server.target.as_ref().filter(|_| !reward.barred_by.is_empty()) {
            let nodes = reward.barred_by.join(", ");
            notes.ask(format_args!(
                "it is barred by {nodes} on the hub, which does not see the permissions of {target}"
            ));
        }
        self.pay_all(prize.payouts, &mut reward, notes);
        reward
    }

    fn settings(&self, mut old: Crate, names: &RewardIds, notes: &mut Notes) -> Settings {
        if old.draws > Some(1) && old.rerolls.take().is_some() {
            notes.close(
                "an opening paid several prizes and had rerolls; Keyfall has either, so the rerolls are gone",
            );
        }
        if let Some(most) = old.max_at_once.filter(|most| *most > REELS_MAX.into()) {
            notes.add(format_args!("players can watch {REELS_MAX} openings at once, not {most}"));
        }
        let mut within = |number: i64, most: i64, what: &str| {
            if number > most {
                notes.close(format_args!("an opening had {number} {what}, and Keyfall allows {most}"));
            }
            number.min(most)
        };
        let tier = |tier: Tier| {
            (tier.id.into(), map([("name", tier.name.into()), ("chance", tier.weight.into())]).into())
        };
        Settings {
            name: old.name,
            target: self.server.target.clone(),
            start_keys: old.start_keys,
            cost: old.cost.map(|cost| Cost { keys: within(cost.keys, COST_MAX, "keys as its cost"), ..cost }),
            prizes: old.draws.filter(|draws| *draws > 1).map(|draws| within(draws, DRAWS_MAX, "prizes")),
            rerolls: old.rerolls.map(|rerolls| within(rerolls, REROLLS_MAX, "rerolls")),
            max_at_once: old.max_at_once.map(|most| most.min(REELS_MAX.into())),
            cooldown: old.cooldown_seconds.map(|seconds| format!("{seconds}s")),
            opening: old.opening,
            milestones: milestones(&old.milestones, names, notes),
            blocks: old
                .blocks
                .iter()
                .map(|[x, y, z]| format!("-,{WORLD},{x}.0,{y}.0,{z}.0,0.0,0.0"))
                .collect(),
            key_item: old.key_item,
            legacy_keys: old.legacy_keys,
            tiers: old.tiers.into_iter().map(tier).collect(),
            enabled: !notes.has_losses(),
        }
    }
}

/// Each prize's old id, and its new one.
struct RewardIds(Vec<(String, RewardId)>);

impl RewardIds {
    fn find(&self, old: &str, notes: &mut Notes) -> Option<RewardId> {
        let exact = self.0.iter().find(|(id, _)| id == old);
        let found = exact.or_else(|| self.0.iter().find(|(id, _)| id.eq_ignore_ascii_case(old)));
        if found.is_none() {
            notes.add(format_args!("left out what names the prize {}, which does not exist", quoted(old)));
        }
        found.map(|(_, id)| id.clone())
    }
}

fn milestones(old: &[Milestone], names: &RewardIds, notes: &mut Notes) -> Vec<Value> {
    if old.len() > MILESTONES_MAX {
        notes.lose(format_args!("the milestones after the first {MILESTONES_MAX}"));
    }
    let write = |it: &Milestone| {
        let (when, reward) = (if it.repeats { "every" } else { "at" }, names.find(&it.prize, notes)?);
        Some(map([(when, it.openings.into()), ("reward", reward.as_str().into())]).into())
    };
    old.iter().take(MILESTONES_MAX).filter_map(write).collect()
}

/// As Keyfall draws: a tier among those with something to win, then one of its prizes.
fn chances(tiers: &[Tier], prizes: &[Prize]) -> Vec<f64> {
    let inside = |tier| prizes.iter().filter(|it| it.tier == tier).map(|it| it.weight).sum();
    let sums: Vec<f64> = (0..tiers.len()).map(inside).collect();
    let in_play: f64 = tiers.iter().zip(&sums).filter(|(_, sum)| **sum > 0.0).map(|(it, _)| it.weight).sum();
    let chance = |prize: &Prize| match tiers.get(prize.tier) {
        Some(tier) if prize.weight > 0.0 && in_play > 0.0 => {
            tier.weight / in_play * prize.weight / sums[prize.tier]
        }
        _ => 0.0,
    };
    prizes.iter().map(chance).collect()
}
