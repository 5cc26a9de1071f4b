//! `odds --markdown`: what a buyer should know before they pay.

use std::io::{self, Write};

use anyhow::Result;
use keyfall_config::Styled;
use keyfall_core::RewardId;
use keyfall_core::loot::Percent;
use keyfall_host::Hub;
use keyfall_keycrate::Crate;
use keyfall_keycrate::reports::rules_in_words;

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
    let rules = rules_in_words(&of, text);
    if !rules.is_empty() {
        writeln!(out, "\nThese rules apply on top of the table:\n\n- {}", rules.join("\n- "))?;
    }
    Ok(())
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
