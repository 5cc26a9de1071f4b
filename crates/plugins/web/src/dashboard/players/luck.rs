//! A player's draws against the odds, in the figures of `stats` and in words that can be passed on.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::response::Response;
use jiff::tz::TimeZone;
use keyfall_keycrate::Crate;
use keyfall_keycrate::reports::{OddsReport, Stats, TierLuck};
use keyfall_store::helpdesk::Draws;
use keyfall_store::{PlayerId, Reader, StoreError};
use maud::{Markup, html};

use super::player::{Subject, View, start_of};
use super::wording::counted;
use super::{cannot_export, link, node, parse_player};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::{Failure, Notice, csv, number, percent, time};
use crate::hub::Hub;

/// How many of a player's ledger entries are counted, unless the viewer asks for all.
const ENTRIES_MAX: u32 = 10_000;

/// The draws, or what is wrong with the day.
pub(super) type Counted = Result<Draws, String>;

pub(super) fn read(
    reader: &Reader,
    player: &PlayerId,
    view: &View,
    zone: &TimeZone,
) -> Result<Counted, StoreError> {
    let since_ms = match start_of(&view.since, 0, zone) {
        Ok(since_ms) => since_ms.unwrap_or(0),
        Err(why) => return Ok(Err(why)),
    };
    reader.latest_draws(player, since_ms, if view.draws == "all" { u32::MAX } else { ENTRIES_MAX }).map(Ok)
}

/// The crates that the player has drawn from.
fn by_crate<'a>(crates: &'a [Arc<Crate>], draws: &Draws) -> Vec<(&'a Crate, Stats)> {
    let stats = |of: &Crate| Some(Stats::new(OddsReport::of(of), draws.wins.get(of.id())?.clone()));
    let drawable = crates.iter().filter(|of| of.pool().can_draw());
    drawable.filter_map(|of| Some((&**of, stats(of)?))).filter(|(_, stats)| stats.draws() > 0).collect()
}

pub(super) fn card(subject: &Subject, view: &View, draws: &Counted) -> Markup {
    let all = link(&subject.path(), View { draws: "all".into(), ..view.clone() }.query());
    html! {
        section.card #luck {
            div.heading { h2 { "Luck" } (subject.export("luck", view)) }
            @if !view.since.is_empty() || draws.as_ref().is_ok_and(|draws| !draws.wins.is_empty()) {
                form.filters action={ (subject.path()) "#luck" } {
                    label { "Draws since" input type="date" name="since" value=(view.since); }
                    div.buttons { button { "Count" } }
                }
            }
            @match draws {
                Err(why) => (Notice::Refused(why.clone())),
                Ok(draws) => {
                    @if let Some(at) = draws.cut_at_ms {
                        p.notice.warning {
                            "They have played so much that only the draws since " (time(at, &subject.wording.zone)) " are counted. "
                            a href={ (all) "#luck" } { "Count them all" }
                        }
                    }
                    @let crates = by_crate(&subject.wording.crates, draws);
                    @for (of, stats) in &crates { (in_crate(subject, of, stats)) }
                    @if crates.is_empty() {
                        p.muted { "There are no draws to set against the odds." }
                    } @else {
                        small { "Luck is what they drew divided by the average, so 1 is average. Draws are set against today's odds: if you have changed those, count since that day." }
                    }
                }
            }
        }
    }
}

fn in_crate(subject: &Subject, of: &Crate, stats: &Stats) -> Markup {
    let progress = subject.profile.account.as_ref().and_then(|account| account.progress.get(of.id()));
    html! {
        div.luck {
            div.stack {
                h3 { (of.name().plain()) }
                blockquote { (explain(&subject.profile.name, of, stats, progress.map_or(0, |it| it.misses))) }
                @if stats.retired > 0 { small { "Left out: " (counted(stats.retired, "draw")) " of rewards that the crate no longer has." } }
                @if stats.odds.varies_by_player {
                    small { "These figures leave out choices, limits and duplicates, which change some players' odds in this crate." }
                }
            }
            div.table { table {
                thead { tr { th { "Tier" } th.number { "Drawn" } th.number { "On average" } th.number { "Luck" } } }
                tbody { @for tier in stats.tiers() { @if let Some(luck) = tier.luck() { tr {
                    th scope="row" { (of.tier_name(&tier.tier).plain()) }
                    td.number { (number(tier.count)) }
                    td.number { (format!("{:.1}", tier.expected)) }
                    td.number { (format!("{luck:.2}")) }
                } } } }
            } }
        }
    }
}

/// A ticket is about the rarest tier.
fn explain(name: &str, of: &Crate, stats: &Stats, misses: u64) -> String {
    let mut words =
        format!("{name} has had {} from the {}.", counted(stats.draws(), "draw"), of.name().plain());
    let tiers = Vec::from_iter(stats.tiers().into_iter().filter(|tier| tier.luck().is_some()));
    if let [_, .., rarest] = &tiers[..] {
        words += &format!(
            " Its rarest tier, {}, makes up {} of all draws, so the average is {:.1}, and {name} got {}. {}",
            of.tier_name(&rarest.tier).plain(),
            percent(rarest.expected / stats.draws() as f64),
            rarest.expected,
            number(rarest.count),
            verdict(rarest, stats.share_like(rarest)),
        );
    }
    if let Some(pity) = &of.rules().pity {
        words += &format!(
            " While one is left to win, {} is guaranteed within {}, and the next is at most {} away.",
            of.tier_name(&pity.tier).plain(),
            counted(pity.within, "opening"),
            counted(pity.within.saturating_sub(misses).max(1), "opening"),
        );
    }
    words
}

/// `share` is that of the players who fare as well, or as badly.
fn verdict(tier: &TierLuck, share: Option<f64>) -> String {
    let (side, so) = if tier.count as f64 > tier.expected { ("above", "many") } else { ("below", "few") };
    match share {
        _ if tier.count == 0 && tier.expected < 1.0 => "It is normal to have none yet.".to_owned(),
        _ if (tier.count as f64 - tier.expected).abs() < 1.0 => "That is about average.".to_owned(),
        None => format!("That is {side} average."),
        Some(share) if share < 1e-6 => {
            format!("That is far {side} average: fewer than one player in a million gets so {so}.")
        }
        Some(share) => {
            let but = if share >= 0.05 { ", but ordinary" } else { "" };
            format!(
                "That is {side} average{but}: about 1 player in {} gets so {so}.",
                number(share.recip().round().max(2.0) as u64)
            )
        }
    }
}

pub(super) async fn export(
    staff: Staff,
    State(hub): State<Hub>,
    Path(player): Path<String>,
    Query(view): Query<View>,
) -> Result<Response, Failure> {
    staff.require(node::STATS)?;
    let (player, view, zone) =
        (parse_player(&player)?, View { draws: "all".into(), ..view }, hub.time_zone());
    let draws = hub.query(move |reader| read(reader, &player, &view, &zone)).await?.map_err(cannot_export)?;
    let (crates, mut rows) = (hub.crates(), Vec::new());
    for (of, stats) in by_crate(&crates, &draws) {
        rows.extend(stats.tiers().iter().map(|it| {
            let luck = it.luck().map(|luck| format!("{luck:.2}")).unwrap_or_default();
            vec![
                of.id().to_string(),
                it.tier.to_string(),
                it.count.to_string(),
                format!("{:.2}", it.expected),
                luck,
            ]
        }));
    }
    Ok(csv("luck", &["crate", "tier", "drawn", "expected", "luck"], rows))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bad_luck_is_called_ordinary_only_when_it_is() {
        let say = |count, expected, share| {
            verdict(&TierLuck { tier: "epic".parse().unwrap(), count, expected }, share)
        };
        assert_eq!(say(0, 0.4, Some(0.67)), "It is normal to have none yet.");
        assert_eq!(say(7, 7.6, None), "That is about average.");
        assert_eq!(say(5, 7.6, None), "That is below average.");
        assert_eq!(
            say(5, 7.6, Some(0.22)),
            "That is below average, but ordinary: about 1 player in 5 gets so few."
        );
        assert_eq!(
            say(20, 7.6, Some(0.0001)),
            "That is above average: about 1 player in 10,000 gets so many."
        );
        assert!(say(0, 50.0, Some(0.0)).contains("fewer than one player in a million"));
    }
}
