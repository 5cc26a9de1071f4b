//! `odds` and `stats`, for an owner who has a console and no shell.

use std::sync::Arc;

use keyfall_config::Values;
use keyfall_host::commands::{Call, Command, Outcome, Refusal, Status};
use keyfall_host::files::{Messages, Phrase};
use keyfall_host::{HostApp, reports};
use valence::prelude::*;

use super::{OddsReport, Stats, percent};
use crate::{Crate, Crates};

/// A form's syntax, the key of its help text, and its handler.
const FORMS: [(&str, &str, fn(&mut World, &Call) -> Outcome); 4] = [
    ("odds <crate>", "help-odds", odds),
    ("stats <crate>", "help-stats", stats),
    ("stats <crate> since <day>", "help-stats-since", stats),
    ("stats <crate> <player> [day]", "help-stats-player", stats),
];

pub(crate) struct ReportsPlugin;

impl Plugin for ReportsPlugin {
    fn build(&self, app: &mut App) {
        app.add_default_file("messages/en/odds.yml", include_str!("../../../../messages/en/odds.yml"))
            .add_default_file("messages/es/odds.yml", include_str!("../../../../messages/es/odds.yml"))
            .add_config(|_, loader| OddsMessages(loader.messages(&["odds"], &[])));
        for (syntax, about, run) in FORMS {
            let name = syntax.split(' ').next().unwrap_or_default();
            app.add_command(
                Command::new(syntax, run)
                    .reports()
                    .about(move |world| phrase(world, about, Values::new()))
                    .suggest("crate", |world| {
                        world.resource::<Crates>().iter().map(|of| of.id().to_string()).collect()
                    })
                    .permission(&format!("keyfall.command.{name}")),
            );
        }
    }
}

#[derive(Resource)]
struct OddsMessages(Messages);

fn phrase(world: &World, key: &'static str, values: Values) -> Phrase {
    world.resource::<OddsMessages>().0.phrase(key, values)
}

fn find(world: &World, call: &Call) -> Result<Arc<Crate>, Refusal> {
    let (crates, id) = (world.resource::<Crates>(), call.get("crate").unwrap_or_default());
    let Some(found) = crates.get(id) else {
        let known: Vec<&str> = crates.iter().map(|of| of.id().as_str()).collect();
        let values = Values::new().with("id", id).with("crates", known.join(", "));
        return Err(crates.messages.phrase("unknown-crate", values).into());
    };
    if !found.pool().can_draw() {
        return Err(phrase(world, "odds-none", Values::new().with("id", id)).into());
    }
    Ok(Arc::clone(found))
}

fn odds(world: &mut World, call: &Call) -> Outcome {
    let of = find(world, call)?;
    let report = OddsReport::of(&of);
    let mut lines = vec![phrase(world, "odds-header", Values::new().with("crate", of.name().clone()))];
    for reward in &report.rewards {
        let values = Values::new()
            .with("reward", reward.id.as_str())
            .with("tier", reward.tier.as_str())
            .with("chance", percent(reward.probability))
            .with("rate", percent(reward.long_run));
        lines.push(phrase(world, if report.has_pity { "odds-with-pity" } else { "odds-reward" }, values));
    }
    lines.extend(notes(world, &report));
    lines.iter().for_each(|line| call.sender().reply(world, line));
    Ok(Status::Done)
}

fn stats(world: &mut World, call: &Call) -> Outcome {
    let (of, since) = (find(world, call)?, reports::day(call, "day")?);
    let player = call.get("player").map(|_| call.player_id("player")).transpose()?.map(String::from);
    let (id, since_ms) = (of.id().clone(), reports::start_of(world, since));
    let (asked, refusal) = (player.clone(), call.refusal("unknown-player", named(player.as_deref())));
    reports::read(
        world,
        call,
        move |reader| match asked {
            Some(player) => reader.draws_of(&player, &id, since_ms),
            None => reader.draws(&id, since_ms).map(Some),
        },
        move |world, wins| {
            let stats = Stats::new(OddsReport::of(&of), wins.ok_or(refusal)?);
            Ok(describe(world, &of, &stats, player.as_deref()))
        },
    )
}

fn named(player: Option<&str>) -> Values {
    Values::new().with("player", player.unwrap_or_default())
}

/// Everyone's draws come reward by reward. One player has too few for that to say anything.
fn describe(world: &World, of: &Crate, stats: &Stats, player: Option<&str>) -> Vec<Phrase> {
    let values = named(player).with("crate", of.name().clone()).with("draws", stats.draws());
    let mut lines =
        vec![phrase(world, if player.is_some() { "stats-header-player" } else { "stats-header" }, values)];
    if stats.draws() > 0 && player.is_none() {
        for (reward, count) in stats.rewards() {
            let values = Values::new()
                .with("reward", reward.id.as_str())
                .with("count", count)
                .with("drawn", percent(count as f64 / stats.draws() as f64))
                .with("rate", percent(reward.long_run));
            lines.push(phrase(world, "stats-reward", values));
        }
        let fit = stats.fit();
        let values = Values::new().with("value", format!("{:.1}", fit.chi_squared)).with("fair", fit.fair);
        lines.push(phrase(world, "stats-fit", values));
    }
    for tier in stats.tiers() {
        let Some(luck) = tier.luck() else { continue };
        let values = Values::new()
            .with("tier", tier.tier.as_str())
            .with("count", tier.count)
            .with("expected", format!("{:.1}", tier.expected))
            .with("luck", format!("{luck:.2}"));
        lines.push(phrase(world, "stats-tier", values));
    }
    if stats.retired > 0 {
        lines.push(phrase(world, "stats-retired", Values::new().with("draws", stats.retired)));
    }
    lines.extend(notes(world, &stats.odds));
    lines
}

/// What the figures alone do not say.
fn notes(world: &World, odds: &OddsReport) -> Vec<Phrase> {
    let prizes =
        (odds.prizes > 1).then(|| phrase(world, "odds-prizes", Values::new().with("amount", odds.prizes)));
    let alternatives = odds.alternatives.iter().map(|(reward, other)| {
        let values = Values::new().with("reward", reward.as_str()).with("alternative", other.as_str());
        phrase(world, "odds-alternative", values)
    });
    let varies = odds.varies_by_player.then(|| phrase(world, "odds-varies", Values::new()));
    prizes.into_iter().chain(alternatives).chain(varies).collect()
}
