//! `odds` and `simulate`. Both use the pool that the server's openings draw from.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use keyfall_config::suggest;
use keyfall_core::Pool;
use keyfall_host::Hub;
use keyfall_keycrate::{Crate, Crates};
use serde_json::json;

struct Line<'a> {
    id: &'a str,
    tier: &'a str,
    probability: f64,
}

pub(crate) fn odds(hub: Hub, crate_id: &str, json: bool) -> Result<()> {
    let (asked, mut out) = (find(hub, crate_id)?, io::stdout().lock());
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

pub(crate) fn simulate(hub: Hub, crate_id: &str, draws: u64, seed: Option<u64>, json: bool) -> Result<()> {
    let (asked, mut out) = (find(hub, crate_id)?, io::stdout().lock());
    let seed = seed.unwrap_or_else(|| rand::random::<u32>().into());
    let (lines, counts) = (lines(asked.pool()), asked.pool().simulate(draws, seed));
    let rows = || lines.iter().zip(counts.iter().copied());
    if json {
        let rewards = rows()
            .map(|(line, count)| json!({ "id": line.id, "count": count, "probability": line.probability }));
        return Ok(writeln!(
            out,
            "{}",
            json!({ "draws": draws, "seed": seed, "rewards": rewards.collect::<Vec<_>>() })
        )?);
    }
    let width = id_width(&lines);
    writeln!(out, "{:width$}  {:>10} {:>11} {:>11}", "Reward", "Count", "Drawn", "Odds")?;
    for (line, count) in rows() {
        let drawn = percent(count as f64 / draws as f64);
        writeln!(out, "{:width$}  {count:>10} {drawn:>11} {:>11}", line.id, percent(line.probability))?;
    }
    let possible = rows()
        .map(|(line, count)| (line.probability * draws as f64, count as f64))
        .filter(|(due, _)| *due > 0.0);
    let terms: Vec<f64> = possible.map(|(due, count)| (count - due).powi(2) / due).collect();
    let (statistic, freedom) = (terms.iter().sum::<f64>(), terms.len() - 1);
    writeln!(
        out,
        "\n{draws} draws with seed {seed}. Chi-squared is {statistic:.1}; fair draws give about {freedom}."
    )?;
    Ok(())
}

fn find(hub: Hub, id: &str) -> Result<Arc<Crate>> {
    let found = load_crate(hub, id)?;
    ensure!(found.pool().can_draw(), "nothing in the crate {id:?} can be won, so it has no odds");
    Ok(found)
}

pub(super) fn load_crate(mut hub: Hub, id: &str) -> Result<Arc<Crate>> {
    super::load(&mut hub)?;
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
fn percent(probability: f64) -> String {
    match probability * 100.0 {
        tiny if tiny > 0.0 && tiny < 0.001 => format!("{tiny:.2e} %"),
        percent => format!("{percent:.4} %"),
    }
}
