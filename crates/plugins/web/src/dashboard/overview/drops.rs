//! What a crate has dropped, beside what its odds expect.

use std::sync::Arc;

use keyfall_keycrate::Crate;
use keyfall_keycrate::reports::{OddsReport, RewardOdds, Stats};
use keyfall_store::support::DailySums;
use maud::{Markup, html};

use super::choice::{Choice, query};
use super::table::{Cell, Table, export, tenths};
use crate::dashboard::ui::{bar, empty, number};
use crate::hub::Hub;

pub(super) const NODE: &str = "keyfall.command.stats";

const ROWS_MAX: usize = 200;

pub(super) struct Drops {
    of: Arc<Crate>,
    stats: Stats,
}

impl Drops {
    /// Of the chosen crate, or else of the one that was opened most. `None` on a server without crates.
    pub(super) fn of(sums: &DailySums, hub: &Hub, choice: &Choice) -> Option<Self> {
        let openings = |of: &Arc<Crate>| {
            sums.activity(choice.since()).filter_map(|(_, day)| day.openings.get(of.id())).sum::<u64>()
        };
        let of = choice.of.clone().or_else(|| hub.crates().into_iter().rev().max_by_key(openings))?;
        Some(Self { stats: Stats::new(OddsReport::of(&of), sums.draws(of.id(), choice.since())), of })
    }

    pub(super) fn by_reward(&self) -> Table {
        let draws = self.stats.draws() as f64;
        let row = |(odds, count): (&RewardOdds, u64)| {
            vec![
                Cell::text(&odds.id),
                Cell::text(self.of.reward(odds.id.as_str()).map(|it| it.name.plain()).unwrap_or_default()),
                Cell::text(&odds.tier),
                Cell::count(count),
                Cell::Average(odds.long_run * draws),
                Cell::Share(count as f64 / draws.max(1.0)),
                Cell::Share(odds.long_run),
            ]
        };
        Table {
            columns: vec![
                "Reward",
                "Name",
                "Tier",
                "Observed",
                "Expected",
                "Observed share",
                "Expected share",
            ],
            rows: self.stats.rewards().map(row).collect(),
        }
    }

    pub(super) fn show(&self, hub: &Hub, choice: &Choice) -> Markup {
        let link = |of: &Crate| query(&choice.days(), Some(of));
        html! {
            section.card #drops {
                div.heading { h2 { "Drops against the odds" } (export("drops", &link(&self.of), "the drops")) }
                nav.segments aria-label="Crate" {
                    @for of in hub.crates() {
                        a href={ "/?" (link(&of)) "#drops" } aria-current=[(of.id() == self.of.id()).then_some("true")] { (of.name().plain()) }
                    }
                }
                @if self.stats.draws() == 0 {
                    (empty("No drops in this period", "Choose another crate, or a longer period."))
                } @else {
                    (self.tiers())
                    (self.verdict())
                    details { summary { "Each reward" } (self.by_reward().show("Rewards", ROWS_MAX)) }
                }
                @if self.stats.retired > 0 {
                    small { "Left out: " (number(self.stats.retired)) " of rewards that the crate no longer has." }
                }
            }
        }
    }

    fn tiers(&self) -> Markup {
        let tiers = self.stats.tiers();
        let longest = tiers.iter().map(|tier| tier.expected.max(tier.count as f64)).fold(1.0, f64::max);
        html! {
            ul.tier-drops {
                @for tier in tiers {
                    li {
                        div {
                            strong { (self.of.tier_name(&tier.tier).plain()) }
                            @if let Some(luck) = tier.luck() { small { "Luck " (format!("{luck:.2}")) } }
                        }
                        div.observed { (bar(tier.count as f64 / longest)) span { (number(tier.count)) " observed" } }
                        div.expected { (bar(tier.expected / longest)) span { (tenths(tier.expected)) " expected" } }
                    }
                }
            }
        }
    }

    fn verdict(&self) -> Markup {
        let fit = self.stats.fit();
        html! {
            p.muted {
                "Draws: " (number(self.stats.draws())) ", set against today's odds"
                @if self.stats.odds.has_pity { " with pity" }
                ". Chi-squared is " (format!("{:.1}", fit.chi_squared)) "; fair draws give about " (fit.fair) "."
                @if self.stats.odds.varies_by_player {
                    " The expected figures leave out choices, limits and duplicates, which change some players' odds."
                }
            }
        }
    }
}
