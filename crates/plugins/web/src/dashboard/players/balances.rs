//! What a player has: keys and where they are, money and ranks.

use std::collections::BTreeSet;

use axum::extract::{Path, State};
use axum::response::Response;
use keyfall_core::{CrateAccount, CrateId, Currency, Money};
use keyfall_store::helpdesk::{KeyItems, Place};
use maud::{Markup, html};

use super::player::{Subject, View};
use super::wording::counted;
use super::{node, parse_player, require_any_node};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::{Failure, csv, number, time};
use crate::hub::Hub;
use crate::views;

const HELD: &str = "held for the name";

pub(super) fn cards(staff: &Staff, subject: &Subject) -> Markup {
    let (sees_money, sees_ranks) = (staff.may(node::BALANCE), staff.may(node::PERM));
    html! {
        @if staff.may(node::KEYS) || sees_money || sees_ranks {
            div.holdings {
                @if staff.may(node::KEYS) { (keys(subject)) }
                @if sees_money || sees_ranks {
                    section.card {
                        @if sees_money { (money(subject)) }
                        @if sees_ranks { (ranks(subject)) }
                    }
                }
            }
        }
    }
}

fn keys(subject: &Subject) -> Markup {
    let Subject { profile, wording, .. } = subject;
    let own = |id: &CrateId| profile.account.as_ref().and_then(|account| account.crates.get(id));
    let keys = |held: Option<&CrateAccount>| held.map_or(0, |held| held.keys.get());
    let mut ids: BTreeSet<&CrateId> = wording.crates.iter().map(|of| of.id()).collect();
    ids.extend(profile.account.iter().flat_map(|it| it.crates.keys()).chain(profile.for_name.crates.keys()));
    ids.extend(profile.key_items.iter().map(|items| &items.crate_id));
    html! {
        section.card #keys {
            div.heading { h2 { "Keys" } (subject.export("balances", &View::default())) }
            div.table { table {
                thead { tr { th { "Crate" } th.number { "On account" } th { "Key items" } th.number { "Unlocks" } } }
                tbody { @for id in ids {
                    @let held = profile.for_name.crates.get(id);
                    @let items = Vec::from_iter(profile.key_items.iter().filter(|items| items.crate_id == *id));
                    tr {
                        th scope="row" { (wording.crate_name(id)) }
                        td.number { (with_held(keys(own(id)).into(), keys(held).into())) }
                        td { @if items.is_empty() { span.muted { "None" } } @for items in items { (key_items(items)) } }
                        @let [own, held] = [own(id), held].map(|it| it.map_or(0, |it| it.unlocked.len() as u64));
                        td.number { (with_held(own, held)) }
                    }
                } }
            } }
        }
    }
}

fn with_held(own: u64, held: u64) -> Markup {
    html! {
        @if own > 0 { strong { (number(own)) } } @else { span.muted { "0" } }
        @if held > 0 { " " span.badge.warning title=(HELD) { "+" (number(held)) " held" } }
    }
}

fn key_items(items: &KeyItems) -> Markup {
    html! {
        div {
            strong { (number(items.count)) } " " (place(&items.place))
            @if items.openings_left < items.count {
                " " span.badge.bad { "Good for " (counted(items.openings_left, "opening")) }
            }
            " " small { "batch " (items.batch) }
        }
    }
}

fn place(place: &Place) -> String {
    match place {
        Place::Inventory(server) => format!("in the inventory on {server}"),
        Place::Waiting => "waiting for delivery".to_owned(),
        Place::Ground => "on the ground".to_owned(),
    }
}

fn money(Subject { profile, wording, .. }: &Subject) -> Markup {
    let own = profile.account.as_ref().map(|account| &account.balances);
    let mut ids: BTreeSet<&Currency> = wording.currencies.iter().collect();
    ids.extend(own.into_iter().flatten().chain(&profile.for_name.balances).map(|(id, _)| id));
    html! {
        h2 { "Money" }
        ul.plain-list #money { @for id in ids { li {
            strong { (grouped(own.and_then(|own| own.get(id)).copied().unwrap_or_default())) } " " (id)
            @if let Some(held) = profile.for_name.balances.get(id) { " " span.badge.warning { "+" (grouped(*held)) " " (HELD) } }
        } } }
    }
}

fn grouped(money: Money) -> String {
    match (number(money.hundredths() / 100), money.hundredths() % 100) {
        (whole, 0) => whole,
        (whole, hundredths) => format!("{whole}.{hundredths:02}"),
    }
}

fn ranks(Subject { profile, wording, .. }: &Subject) -> Markup {
    let is_op = profile.account.as_ref().is_some_and(|account| account.op);
    let own = profile.account.as_ref().map_or(&[][..], |account| &account.grants);
    html! {
        h2 { "Ranks" }
        ul.plain-list #ranks {
            @if is_op { li { strong { "Operator" } } }
            @for grant in own { li {
                strong.sentence { (grant.what) } " "
                span.muted { @if let Some(until) = grant.until { "until " (time(until.as_millisecond(), &wording.zone)) } @else { "for good" } }
            } }
            @for what in &profile.for_name.grants { li { strong.sentence { (what) } " " span.badge.warning { (HELD) } } }
            @if !is_op && own.is_empty() && profile.for_name.grants.is_empty() { li.muted { "Only the default group" } }
        }
    }
}

pub(super) async fn export(
    staff: Staff,
    State(hub): State<Hub>,
    Path(player): Path<String>,
) -> Result<Response, Failure> {
    require_any_node(&staff)?;
    let Subject { profile, .. } = Subject::find(&hub, &parse_player(&player)?, 0).await?;
    let (account, held, mut rows) = (profile.account.unwrap_or_default(), profile.for_name, Vec::new());
    let mut add = |node, kind: &str, what: String, amount: String, place: &str, until: Option<i64>| {
        let until = until.map(views::time).unwrap_or_default();
        rows.extend(staff.may(node).then(|| vec![kind.to_owned(), what, amount, place.to_owned(), until]));
    };
    for (place, crates, balances) in
        [("on the account", account.crates, account.balances), (HELD, held.crates, held.balances)]
    {
        for (id, has) in crates {
            add(node::KEYS, "keys", id.to_string(), has.keys.to_string(), place, None);
            add(node::KEYS, "unlocks", id.to_string(), has.unlocked.len().to_string(), place, None);
        }
        for (id, amount) in balances {
            add(node::BALANCE, "money", id.to_string(), amount.to_string(), place, None);
        }
    }
    for it in profile.key_items {
        add(node::KEYS, "key items", it.crate_id.to_string(), it.count.to_string(), &place(&it.place), None);
    }
    for grant in account.grants {
        let until = grant.until.map(|until| until.as_millisecond());
        add(node::PERM, "rank", grant.what.to_string(), String::new(), "on the account", until);
    }
    for what in held.grants {
        add(node::PERM, "rank", what.to_string(), String::new(), HELD, None);
    }
    Ok(csv("balances", &["kind", "what", "amount", "where", "until"], rows))
}
