//! The server's own names for crates, rewards and reasons.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::tz::TimeZone;
use keyfall_config::Values;
use keyfall_core::{CrateId, Currency, Item, RewardId};
use keyfall_host::files::{Messages, server_messages};
use keyfall_host::money::Currencies;
use keyfall_host::{items, permissions};
use keyfall_keycrate::Crate;
use keyfall_store::{Delivery, Event};
use maud::{Markup, html};

use crate::dashboard::ui::number;
use crate::hub::Hub;
use crate::problem::Problem;

pub(super) struct Wording {
    pub(super) crates: Vec<Arc<Crate>>,
    pub(super) currencies: Vec<Currency>,
    pub(super) groups: Vec<String>,
    pub(super) zone: TimeZone,
    messages: Messages,
}

impl Wording {
    pub(super) async fn of(hub: &Hub) -> Result<Self, Problem> {
        let (crates, zone) = (hub.crates(), hub.time_zone());
        hub.on_tick(move |world| Self {
            crates,
            currencies: world.resource::<Currencies>().iter().cloned().collect(),
            groups: permissions::groups(world).names().map(str::to_owned).collect(),
            zone,
            messages: server_messages(world).clone(),
        })
        .await
    }

    fn find(&self, id: &CrateId) -> Option<&Crate> {
        self.crates.iter().find(|of| of.id() == id).map(Arc::as_ref)
    }

    /// A crate that is gone has only its id, as has a reward.
    pub(super) fn crate_name(&self, id: &CrateId) -> String {
        self.find(id).map_or_else(|| id.to_string(), |of| of.name().plain())
    }

    pub(super) fn rewards(&self, crate_id: Option<&CrateId>, ids: &[RewardId]) -> String {
        let of = crate_id.and_then(|id| self.find(id));
        let name = |id: &RewardId| {
            of.and_then(|of| of.reward(id.as_str())).map_or_else(|| id.to_string(), |it| it.name.plain())
        };
        let mut counts = BTreeMap::<String, usize>::new();
        ids.iter().for_each(|id| *counts.entry(name(id)).or_default() += 1);
        let repeated = |(name, count)| if count > 1 { format!("{name} ×{count}") } else { name };
        counts.into_iter().map(repeated).collect::<Vec<_>>().join(", ")
    }

    /// As `history` words it. The cause of somebody else's plugin has no message.
    pub(super) fn reason(&self, event: &Event) -> String {
        let phrase = self.messages.phrase(format!("history-reason-{}", event.reason), Values::new());
        if phrase.exists("en_us") { phrase.render_in("en_us").plain() } else { event.reason.clone() }
    }

    /// All that an event changed, without its ref.
    pub(super) fn changes(&self, event: &Event) -> Markup {
        html! {
            @for (change, unit) in [(event.keys, "key"), (event.key_items, "key item")] {
                @if change != 0 {
                    span.badge.good[change > 0] { @if change > 0 { "+" } (counted(change, unit)) } " "
                }
            }
            @for (verb, ids) in [("won", &event.won), ("duplicate", &event.duplicates), ("lost", &event.lost)] {
                @if !ids.is_empty() { span { (verb) " " strong { (self.rewards(event.crate_id.as_ref(), ids)) } } " " }
            }
            @if !event.note.is_empty() { span.muted { (event.note) } }
        }
    }

    /// What a delivery holds.
    pub(super) fn contents(&self, delivery: &Delivery) -> String {
        match (&delivery.command, &delivery.item) {
            (Some(line), _) if line.starts_with('@') => line.clone(),
            (Some(line), _) => format!("/{}", line.trim_start_matches('/')),
            (None, Item::Key { crate_id, .. }) => {
                format!("{} of the {}", counted(delivery.count, "key item"), self.crate_name(crate_id))
            }
            (None, item) => format!("{} × {}", number(delivery.count), items::describe(item)),
        }
    }
}

/// As in `1 key` and `1,200 keys`.
pub(super) fn counted(count: impl Into<i128>, unit: &str) -> String {
    let count = count.into();
    format!("{} {unit}{}", number(count), if count.abs() == 1 { "" } else { "s" })
}
