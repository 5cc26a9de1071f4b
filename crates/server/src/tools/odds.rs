//! `odds`, `simulate` and `stats`. All use the pool that the server's openings draw from.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use jiff::civil::Date;
use keyfall_config::suggest;
use keyfall_host::Hub;
use keyfall_keycrate::reports::{Fit, OddsReport, RewardOdds, Stats, long_run, percent};
use keyfall_keycrate::{Crate, Crates};
use serde_json::{Value, json};

use super::count;

const VARIES: &str = "These figures leave out limits, barred rewards and duplicates, which change some players' odds in this crate.";

pub(crate) fn odds(mut hub: Hub, crate_id: &str, json: bool) -> Result<()> {
    let (odds, mut out) = (OddsReport::of(&*find(&mut hub, crate_id)?), io::stdout().lock());
    if json {
        let row = |it: &RewardOdds| json!({ "id": it.id, "tier": it.tier, "probability": it.probability, "long_run": it.long_run });
        let rewards: Value = odds.rewards.iter().map(row).collect();
        let report = json!({ "prizes": odds.prizes, "alternatives": odds.alternatives, "rewards": rewards });
        return Ok(writeln!(out, "{report}")?);
    }
    let width = id_width(&odds);
    let with_pity = |cell: &str| if odds.has_pity { format!(" {cell:>11}") } else { String::new() };
    writeln!(
        out,
        "{:width$}  {:12} {:>11}  {:>9}{}",
        "Reward",
        "Tier",
        "Chance",
        "One in",
        with_pity("With pity")
    )?;
    for RewardOdds { id, tier, probability, long_run } in &odds.rewards {
        let one_in = if *probability > 0.0 { format!("{:.1}", probability.recip()) } else { "never".into() };
        let (chance, rate) = (percent(*probability), with_pity(&percent(*long_run)));
        writeln!(out, "{id:width$}  {tier:12} {chance:>11}  {one_in:>9}{rate}")?;
    }
    if odds.has_pity {
        writeln!(
            out,
            "\nWith pity is each reward's share of many draws by a player to whom every prize is new."
        )?;
    }
    Ok(notes(&odds, &mut out)?)
}

pub(crate) fn simulate(
    mut hub: Hub,
    crate_id: &str,
    draws: u64,
    seed: Option<u64>,
    json: bool,
) -> Result<()> {
    let (asked, mut out) = (find(&mut hub, crate_id)?, io::stdout().lock());
    let seed = seed.unwrap_or_else(|| rand::random::<u32>().into());
    let (odds, plain) = (OddsReport::of(&asked), asked.pool().simulate(draws, seed));
    let with_pity = if odds.has_pity { long_run(&asked).simulate(draws, seed) } else { plain.clone() };
    if json {
        let mut rewards = to_json(&odds, &plain);
        rewards.iter_mut().zip(with_pity).for_each(|(row, count)| row["long_run_count"] = count.into());
        return Ok(writeln!(out, "{}", json!({ "draws": draws, "seed": seed, "rewards": rewards }))?);
    }
    let verdict = compare(&odds, &plain, Against::Odds, &mut out)?;
    writeln!(out, "\n{draws} draws with seed {seed}. {verdict}")?;
    if odds.has_pity {
        writeln!(out)?;
        let verdict = compare(&odds, &with_pity, Against::LongRun, &mut out)?;
        writeln!(out, "\n{draws} draws by one player, with pity. {verdict}")?;
    }
    Ok(notes(&odds, &mut out)?)
}

pub(crate) fn stats(
    mut hub: Hub,
    crate_id: &str,
    player: Option<&str>,
    since: Option<Date>,
    json: bool,
) -> Result<()> {
    let (asked, mut out) = (find(&mut hub, crate_id)?, io::stdout().lock());
    let (reader, since) = (super::books::reader(&hub)?, keyfall_host::reports::start_of(hub.world(), since));
    let wins = match player {
        Some(player) => {
            reader.draws_of(player, asked.id(), since)?.ok_or_else(|| anyhow!("{player} has never joined"))?
        }
        None => reader.draws(asked.id(), since)?,
    };
    let stats = Stats::new(OddsReport::of(&asked), wins);
    let Stats { odds, counts, retired } = &stats;
    if json {
        let tiers = stats.tiers().into_iter();
        let tiers: Value = tiers
            .map(|it| json!({ "id": it.tier, "count": it.count, "expected": it.expected, "luck": it.luck() }))
            .collect();
        let report = json!({ "draws": stats.draws(), "retired": retired, "rewards": to_json(odds, counts), "tiers": tiers });
        return Ok(writeln!(out, "{report}")?);
    }
    let whose = player.map(|player| format!(" by {player}")).unwrap_or_default();
    if stats.draws() > 0 {
        let against = if odds.has_pity { Against::LongRun } else { Against::Odds };
        let verdict = compare(odds, counts, against, &mut out)?;
        luck(&stats, &mut out)?;
        writeln!(out, "\n{}{whose} in the ledger. {verdict}", count(stats.draws(), "draw"))?;
    } else {
        writeln!(out, "The ledger has no draw of this crate's rewards{whose}.")?;
    }
    if *retired > 0 {
        writeln!(out, "Left out: {} of rewards that the crate no longer has.", count(*retired, "draw"))?;
    }
    Ok(notes(odds, &mut out)?)
}

fn to_json(odds: &OddsReport, counts: &[u64]) -> Vec<Value> {
    let row = |(it, count): (&RewardOdds, _)| json!({ "id": it.id, "count": count, "probability": it.probability, "long_run": it.long_run });
    odds.rewards.iter().zip(counts).map(row).collect()
}

#[derive(Clone, Copy)]
enum Against {
    Odds,
    LongRun,
}

/// Prints counts beside their chances, and returns a sentence on how well they agree.
fn compare(odds: &OddsReport, counts: &[u64], against: Against, out: &mut impl Write) -> io::Result<String> {
    let (title, chance): (_, fn(&RewardOdds) -> f64) = match against {
        Against::Odds => ("Odds", |reward| reward.probability),
        Against::LongRun => ("With pity", |reward| reward.long_run),
    };
    let (width, draws) = (id_width(odds), counts.iter().sum::<u64>() as f64);
    writeln!(out, "{:width$}  {:>10} {:>11} {title:>11}", "Reward", "Count", "Drawn")?;
    for (reward, &count) in odds.rewards.iter().zip(counts) {
        let drawn = percent(count as f64 / draws);
        writeln!(out, "{:width$}  {count:>10} {drawn:>11} {:>11}", reward.id, percent(chance(reward)))?;
    }
    let Fit { chi_squared, fair } = Fit::of(odds.rewards.iter().map(chance).zip(counts.iter().copied()));
    Ok(format!("Chi-squared is {chi_squared:.1}; fair draws give about {fair}."))
}

fn luck(stats: &Stats, out: &mut impl Write) -> io::Result<()> {
    let width = id_width(&stats.odds).max(12);
    writeln!(out, "\n{:width$}  {:>10} {:>11} {:>11}", "Tier", "Count", "Expected", "Luck")?;
    for tier in stats.tiers() {
        let luck = tier.luck().map(|luck| format!("{luck:.2}")).unwrap_or_default();
        writeln!(out, "{:width$}  {:>10} {:>11.1} {luck:>11}", tier.tier, tier.count, tier.expected)?;
    }
    Ok(())
}

/// What the figures alone do not say.
fn notes(odds: &OddsReport, out: &mut impl Write) -> io::Result<()> {
    if odds.prizes > 1 {
        writeln!(out, "One opening pays {} prizes. These figures are for each draw.", odds.prizes)?;
    }
    for (reward, other) in &odds.alternatives {
        writeln!(
            out,
            "{other} stands in for {reward} when a player is barred from it or has reached their limit."
        )?;
    }
    if odds.varies_by_player { writeln!(out, "{VARIES}") } else { Ok(()) }
}

pub(super) fn find(hub: &mut Hub, id: &str) -> Result<Arc<Crate>> {
    let found = load_crate(hub, id)?;
    ensure!(found.pool().can_draw(), "nothing in the crate {id:?} can be won, so it has no odds");
    Ok(found)
}

pub(super) fn load_crate(hub: &mut Hub, id: &str) -> Result<Arc<Crate>> {
    super::load(hub)?;
    let crates = hub.world().get_resource::<Crates>();
    let found = crates.and_then(|crates| crates.get(id)).ok_or_else(|| {
        let known: Vec<&str> =
            crates.into_iter().flat_map(Crates::iter).map(|known| known.id().as_str()).collect();
        anyhow!("no crate {id:?} among {}{}", known.join(", "), suggest(id, known.iter().copied()))
    })?;
    Ok(found.clone())
}

fn id_width(odds: &OddsReport) -> usize {
    odds.rewards.iter().map(|reward| reward.id.as_str().chars().count()).fold("Reward".len(), usize::max)
}
