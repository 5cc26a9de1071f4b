//! `odds --markdown`: what a buyer should know before they pay.

use std::io::{self, Write};

use anyhow::Result;
use keyfall_config::{Pattern, Styled, Values};
use keyfall_core::loot::Percent;
use keyfall_core::{Cost, Offers, RewardId};
use keyfall_host::Hub;
use keyfall_keycrate::Crate;
use keyfall_keycrate::reports::OddsReport;

use super::count;

pub(crate) fn store_page(mut hub: Hub, crate_id: &str) -> Result<()> {
    let (of, mut out) = (super::odds::find(&mut hub, crate_id)?, io::stdout().lock());
    let pool = of.pool();
    writeln!(out, "# {}\n\n| Prize | Tier | Chance |\n|---|---|---:|", text(of.name()))?;
    for index in (0..pool.len()).filter(|&index| pool.probability(index) > 0.0) {
        let Some((id, tier)) = pool.reward(index).zip(pool.tier_of(index)) else { continue };
        let (tier, chance) = (text(&of.tier_name(tier)), Percent(pool.probability(index)));
        writeln!(out, "| {} | {tier} | {chance} % |", name(&of, id))?;
    }
    let (spins, keys) = of.cost_of_collection();
    write!(out, "\nWinning every prize at least once takes {spins:.0} spins on average")?;
    if keys > 0.0 {
        writeln!(out, ", and {keys:.0} keys after refunds.")?;
    } else if of.rules().cost.keys.get() == 0 {
        writeln!(out, ".")?;
    } else {
        writeln!(out, ", and refunds pay for all of them.")?;
    }
    let rules = rules(&of);
    if !rules.is_empty() {
        writeln!(out, "\nThese rules apply on top of the table:\n\n- {}", rules.join("\n- "))?;
    }
    Ok(())
}

fn rules(of: &Crate) -> Vec<String> {
    let (rules, mut lines) = (of.rules(), Vec::new());
    if rules.cost != Cost::default() {
        let keys = (rules.cost.keys.get() > 0).then(|| count(rules.cost.keys.get(), "key"));
        let parts: Vec<String> =
            keys.into_iter().chain(rules.cost.money.as_ref().map(ToString::to_string)).collect();
        lines.push(format!("One spin costs {}.", parts.join(" and ")));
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
            lines
                .push(format!("With that guarantee, {rate} % of spins give a {tier} prize in the long run."));
        }
    }
    for milestone in &rules.milestones {
        let when = if milestone.repeats { "every" } else { "after" };
        lines.push(format!(
            "{} is added {when} {}.",
            name(of, &milestone.reward),
            count(milestone.at, "spin")
        ));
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
                .map(|(id, most)| format!("{} can be won {} {who}.", name(of, id), count(*most, "time"))),
        );
    }
    lines
}

fn name(of: &Crate, id: &RewardId) -> String {
    of.reward(id.as_str()).map(|reward| text(&reward.name)).unwrap_or_default()
}

/// Text that Markdown shows as it is, on one line.
fn text(styled: &Styled) -> String {
    let escape = |c: char| match c {
        '\n' => " ".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '#' | '&' | '~' | '$' => format!("\\{c}"),
        _ => c.to_string(),
    };
    styled.plain().chars().map(escape).collect()
}
