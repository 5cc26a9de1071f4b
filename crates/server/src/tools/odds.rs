//! `odds`, `simulate` and `stats`. All use the pool that the server's openings draw from.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use keyfall_config::suggest;
use keyfall_core::{Pool, Rules};
use keyfall_host::Hub;
use keyfall_keycrate::{Crate, Crates};
use serde_json::json;

struct Line<'a> {
    id: &'a str,
    tier: &'a str,
    probability: f64,
}

pub(crate) fn odds(mut hub: Hub, crate_id: &str, json: bool) -> Result<()> {
    let (asked, mut out) = (find(&mut hub, crate_id)?, io::stdout().lock());
    let lines = lines(asked.pool());
    if json {
        let rewards = lines
            .iter()
            .map(|line| json!({ "id": line.id, "tier": line.tier, "probability": line.probability }));
        return Ok(writeln!(out, "{}", json!({ "rewards": rewards.collect::<Vec<_>>() }))?);
    }
    let width = id_width(&lines);
    writeln!(out, "{:width$}  {:12} {:>11}  {:>9}", "Reward", "Tier", "Chance", "One in")?;
    for line in lines {
        let one_in =
            if line.probability > 0.0 { format!("{:.1}", line.probability.recip()) } else { "never".into() };
        writeln!(out, "{:width$}  {:12} {:>11}  {one_in:>9}", line.id, line.tier, percent(line.probability))?;
    }
    Ok(())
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
    let (lines, counts) = (lines(asked.pool()), asked.pool().simulate(draws, seed));
    if json {
        return Ok(writeln!(
            out,
            "{}",
            json!({ "draws": draws, "seed": seed, "rewards": to_json(&lines, &counts) })
        )?);
    }
    let verdict = compare(&lines, &counts, &mut out)?;
    Ok(writeln!(out, "\n{draws} draws with seed {seed}. {verdict}")?)
}

pub(crate) fn stats(mut hub: Hub, crate_id: &str, since: Option<Date>, json: bool) -> Result<()> {
    let (asked, mut out) = (find(&mut hub, crate_id)?, io::stdout().lock());
    let since = since.map(|day| day.to_zoned_datetime(TimeZone::UTC)).transpose()?;
    let since = since.map_or(0, |start| start.timestamp().as_millisecond());
    let mut wins = super::books::reader(&hub)?.draws(asked.id(), since)?;
    let lines = lines(asked.pool());
    let counts: Vec<u64> = lines.iter().map(|line| wins.remove(line.id).unwrap_or(0)).collect();
    let (draws, retired) = (counts.iter().sum::<u64>(), wins.values().sum::<u64>());
    if json {
        let rewards = to_json(&lines, &counts);
        return Ok(writeln!(out, "{}", json!({ "draws": draws, "retired": retired, "rewards": rewards }))?);
    }
    if draws > 0 {
        let verdict = compare(&lines, &counts, &mut out)?;
        writeln!(out, "\n{} in the ledger. {verdict}", super::count(draws, "draw"))?;
    } else {
        writeln!(out, "The ledger has no draw of this crate's rewards.")?;
    }
    if retired > 0 {
        writeln!(
            out,
            "Left out: {} of rewards that the crate no longer has.",
            super::count(retired, "draw")
        )?;
    }
    let Rules { pity, skip_duplicates, player_limits, server_limits, .. } = asked.rules();
    if pity.is_some() || *skip_duplicates || !player_limits.is_empty() || !server_limits.is_empty() {
        writeln!(
            out,
            "This crate has pity, limits or skipped duplicates, so its wins are meant to differ from these odds."
        )?;
    }
    Ok(())
}

fn to_json(lines: &[Line<'_>], counts: &[u64]) -> Vec<serde_json::Value> {
    let row = |(line, count): (&Line<'_>, _)| json!({ "id": line.id, "count": count, "probability": line.probability });
    lines.iter().zip(counts).map(row).collect()
}

/// Prints counts beside the odds, and returns a sentence on how well they agree.
fn compare(lines: &[Line<'_>], counts: &[u64], out: &mut impl Write) -> Result<String> {
    let (width, draws) = (id_width(lines), counts.iter().sum::<u64>() as f64);
    writeln!(out, "{:width$}  {:>10} {:>11} {:>11}", "Reward", "Count", "Drawn", "Odds")?;
    for (line, &count) in lines.iter().zip(counts) {
        let drawn = percent(count as f64 / draws);
        writeln!(out, "{:width$}  {count:>10} {drawn:>11} {:>11}", line.id, percent(line.probability))?;
    }
    let due = lines.iter().zip(counts).map(|(line, &count)| (line.probability * draws, count as f64));
    let terms: Vec<f64> =
        due.filter(|(due, _)| *due > 0.0).map(|(due, count)| (count - due).powi(2) / due).collect();
    Ok(format!("Chi-squared is {:.1}; fair draws give about {}.", terms.iter().sum::<f64>(), terms.len() - 1))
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

fn lines(pool: &Pool) -> Vec<Line<'_>> {
    let line = |index| {
        Some(Line {
            id: pool.reward(index)?.as_str(),
            tier: pool.tier_of(index)?.as_str(),
            probability: pool.probability(index),
        })
    };
    (0..pool.len()).filter_map(line).collect()
}

fn id_width(lines: &[Line<'_>]) -> usize {
    lines.iter().map(|line| line.id.chars().count()).fold("Reward".len(), usize::max)
}

/// A chance that is not zero never reads as zero.
pub(super) fn percent(probability: f64) -> String {
    match probability * 100.0 {
        tiny if tiny > 0.0 && tiny < 0.001 => format!("{tiny:.2e} %"),
        percent => format!("{percent:.4} %"),
    }
}
