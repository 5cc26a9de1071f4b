//! Keys, openings and players, by day and by crate.

use std::collections::BTreeMap;

use jiff::civil::Date;
use keyfall_core::CrateId;
use keyfall_store::support::{DailySums, KeyFlow, Sales};
use maud::{Markup, html};

use super::chart::{Series, chart};
use super::choice::Choice;
use super::table::{Cell, Table, export};
use crate::dashboard::ui::{empty, number};

pub(super) const NODE: &str = "keyfall.command.sales";

const ROWS_MAX: usize = 366;

/// In the order of [`KeyFlow::columns`]. The first five are where keys come from.
const FLOWS: [&str; 9] =
    ["Bought", "Voted", "Won", "Refunded", "Given", "Revoked", "Removed", "Opened", "Unspent"];
const SOURCES: usize = 5;

pub(super) struct Figures {
    sales: Sales,
    openings: BTreeMap<CrateId, u64>,
    /// Every day of the period, even one on which nothing happened.
    days: BTreeMap<Date, Day>,
}

/// All crates together.
#[derive(Default)]
struct Day {
    keys: KeyFlow,
    openings: i64,
    players: i64,
}

impl Figures {
    pub(super) fn of(sums: &DailySums, choice: &Choice) -> Self {
        let (since, mut openings) = (choice.since(), BTreeMap::<CrateId, u64>::new());
        let sales = sums.sales(since);
        let firsts = [sales.days.first().map(|it| it.day), sums.activity(since).next().map(|(day, _)| day)];
        let first = firsts.into_iter().flatten().min();
        let mut days: BTreeMap<_, _> = choice.each_day(first).map(|day| (day, Day::default())).collect();
        for sold in &sales.days {
            days.entry(sold.day).and_modify(|day| day.keys += sold.keys);
        }
        for (date, activity) in sums.activity(since) {
            for (crate_id, count) in &activity.openings {
                *openings.entry(crate_id.clone()).or_default() += count;
            }
            days.entry(date).and_modify(|day| {
                day.openings = activity.openings.values().sum::<u64>().cast_signed();
                day.players = activity.players.cast_signed();
            });
        }
        Self { sales, openings, days }
    }

    /// Newest first.
    pub(super) fn by_day(&self) -> Table {
        let row = |(date, day): (&Date, &Day)| {
            let sources = flows(&day.keys).take(SOURCES);
            [Cell::text(date)]
                .into_iter()
                .chain(sources)
                .chain([day.openings, day.players].map(Cell::count))
                .collect()
        };
        Table {
            columns: [&["Day"], &FLOWS[..SOURCES], &["Openings", "Players"]].concat(),
            rows: self.days.iter().rev().map(row).collect(),
        }
    }

    pub(super) fn by_crate(&self) -> Table {
        let row = |(id, keys)| [Cell::text(id)].into_iter().chain(flows(keys)).collect();
        Table {
            columns: [&["Crate"], &FLOWS[..]].concat(),
            rows: self.sales.totals.iter().map(row).collect(),
        }
    }

    pub(super) fn show(&self, choice: &Choice) -> Markup {
        if self.sales.totals.is_empty() && self.openings.is_empty() {
            let advice = html! {
                "Charts appear here once players get keys. Try " code { "keys give <player> <crate> 1" } " on the console."
            };
            return html! { section.card { (empty("No keys yet", advice)) } };
        }
        let dates: Vec<Date> = self.days.keys().copied().collect();
        let series = |name, value: &dyn Fn(&Day) -> i64| Series {
            name,
            values: self.days.values().map(value).collect(),
        };
        let sources: Vec<_> =
            (0..SOURCES).map(|it| series(FLOWS[it], &|day| day.keys.columns()[it].1)).collect();
        let query = choice.query();
        html! {
            (self.headlines())
            section.card {
                div.heading { h2 { "Keys by source" } (export("days", &query, "the days")) }
                (chart("Keys by source", &dates, &sources))
                details { summary { "Each day's keys, openings and players" } (self.by_day().show("Days", ROWS_MAX)) }
            }
            div.columns {
                section.card {
                    h2 { "Openings" }
                    (chart("Openings", &dates, &[series("Openings", &|day| day.openings)]))
                }
                section.card.players-by-day {
                    h2 { "Players who opened a crate" }
                    (chart("Players", &dates, &[series("Players", &|day| day.players)]))
                }
            }
            section.card {
                div.heading { h2 { "Keys by crate" } (export("keys", &query, "the keys by crate")) }
                (self.by_crate().show("Keys by crate", ROWS_MAX))
            }
        }
    }

    fn headlines(&self) -> Markup {
        let mut keys = KeyFlow::default();
        self.sales.totals.values().for_each(|total| keys += *total);
        let figures = [
            ("Keys bought", keys.bought),
            ("Keys for votes", keys.voted),
            ("Openings", self.openings.values().sum::<u64>().cast_signed()),
            ("Most players in a day", self.days.values().map(|day| day.players).max().unwrap_or(0)),
            ("Keys unspent now", keys.unspent),
        ];
        html! { dl.figures { @for (name, figure) in figures { div { dt { (name) } dd { (number(figure)) } } } } }
    }
}

fn flows(keys: &KeyFlow) -> impl Iterator<Item = Cell> + use<> {
    keys.columns().into_iter().map(|(_, count)| Cell::count(count))
}
