//! A player's history, filtered and a page at a time.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::str::FromStr;
use std::time::{Duration, Instant};

use axum::extract::{Path, Query, State};
use axum::response::Response;
use jiff::tz::TimeZone;
use keyfall_store::helpdesk::Filter;
use keyfall_store::{Bookmark, Event, HistoryPage, PlayerId, Reader, StoreError};
use maud::{Markup, html};

use super::player::{Subject, View, start_of};
use super::{actions, cannot_export, link, never_seen, node, parse_player, search_link};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::{Failure, Notice, csv, empty, number, time};
use crate::hub::Hub;
use crate::views::{EVENT_COLUMNS, event_row};

const SHOWN_MAX: usize = 25;
/// The search for events that match ends this long after the page was asked for.
const PAGE_TIME: Duration = Duration::from_millis(200);
/// Enough to fill a page without a filter, even if the rest of it was slow.
const PATIENCE_MIN: Duration = Duration::from_millis(50);
/// An export is built in memory.
const EXPORTED_MAX: usize = 100_000;

/// Each choice of the filter: its value, its label and its reasons.
const KINDS: [(&str, &str, &str); 8] = [
    (
        "opened",
        "Openings",
        "open open-legacy cost offer reroll choose withdraw refund milestone prize win duplicate token limit",
    ),
    ("given", "Gifts and orders", "give start claim import reissue delivered blocked transfer"),
    ("earned", "Votes, rewards and loot", "vote vote-bonus daily chest mine"),
    ("traded", "Bought, sent and crafted", "purchase key-shop exchange deposit send craft"),
    ("taken", "Taken, revoked and cancelled", "take set clear revoke void cancel reset"),
    (
        "moved",
        "Dropped, picked up and destroyed",
        "drop pick-up picked-up-by-other return creative clear-inventory",
    ),
    ("bad-key", "Keys that did not work", "key-used-up key-void"),
    ("moderation", "Moderation", "ban pardon mute unmute whitelist unwhitelist op deop"),
];

/// A page, or what is wrong with the filter.
pub(super) type Events = Result<HistoryPage, String>;

fn filter(view: &View, zone: &TimeZone) -> Result<Filter, String> {
    let reasons = match KINDS.iter().find(|(kind, ..)| *kind == view.kind) {
        Some((.., reasons)) => reasons.split(' ').map(str::to_owned).collect(),
        None if view.kind.is_empty() => Vec::new(),
        None => return Err(format!("There is no kind “{}”.", view.kind)),
    };
    let (since_ms, before_ms) = (start_of(&view.from, 0, zone)?, start_of(&view.to, 1, zone)?);
    if since_ms.zip(before_ms).is_some_and(|(since, before)| since >= before) {
        return Err("The first day comes after the last.".to_owned());
    }
    let (crate_id, reference) = (optional(&view.crate_id, "crate")?, optional(&view.reference, "ref")?);
    Ok(Filter { crate_id, reasons, since_ms, before_ms, reference })
}

fn optional<T: FromStr<Err: Display>>(text: &str, what: &str) -> Result<Option<T>, String> {
    let text = Some(text.trim()).filter(|text| !text.is_empty());
    text.map(|text| text.parse().map_err(|why| format!("“{text}” is not a {what}: {why}."))).transpose()
}

pub(super) fn read(
    reader: &Reader,
    player: &PlayerId,
    view: &View,
    zone: &TimeZone,
    asked_at: Instant,
) -> Result<Events, StoreError> {
    let filter = match filter(view, zone) {
        Ok(filter) => filter,
        Err(why) => return Ok(Err(why)),
    };
    let patience = PAGE_TIME.saturating_sub(asked_at.elapsed()).max(PATIENCE_MIN);
    reader.filtered_history(player, &filter, Bookmark::parse(&view.page), SHOWN_MAX, patience).map(Ok)
}

pub(super) fn card(staff: &Staff, subject: &Subject, view: &View, events: &Events) -> Markup {
    let at = |page: String| link(&subject.path(), View { page, ..view.clone() }.query()) + "#history";
    html! {
        section.card #history {
            div.heading {
                h2 { "History " small { "newest first, in " (subject.wording.zone.iana_name().unwrap_or("the server's time")) } }
                (subject.export("history", view))
            }
            (form(subject, view))
            @match events {
                Err(why) => (Notice::Refused(why.clone())),
                Ok(HistoryPage { items, next }) => {
                    @let is_cut_short = next.is_some() && items.len() < SHOWN_MAX;
                    @if !items.is_empty() {
                        div.table { table.folding {
                            thead { tr { th { "When" } th { "What" } th { "Changes" } th { "By" } th { "Ref" } } }
                            tbody { @for event in items { (row(staff, subject, event)) } }
                        } }
                    } @else if next.is_none() {
                        (empty("No events to show", "A gift that is missing here was never given, or went to another name. Search for its ref."))
                    }
                    @if is_cut_short { p.muted { "This history is long, and its older part has not been searched yet." } }
                    @if next.is_some() || !view.page.is_empty() {
                        nav.buttons aria-label="Pages of the history" {
                            @if !view.page.is_empty() { a.button href=(at(String::new())) { "Newest" } }
                            @if let Some(next) = next {
                                a.button rel="next" href=(at(next.to_string())) data-goes-on[items.is_empty()] {
                                    @if is_cut_short { "Search further" } @else { "Older" }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn form(subject: &Subject, view: &View) -> Markup {
    let typed = [&view.crate_id, &view.kind, &view.from, &view.to, &view.reference];
    html! {
        form.filters action={ (subject.path()) "#history" } {
            label { "Crate" select name="crate" {
                option value="" { "All crates" }
                @for of in &subject.wording.crates {
                    option value=(of.id()) selected[of.id().as_str() == view.crate_id] { (of.name().plain()) }
                }
            } }
            label { "Kind" select name="kind" {
                option value="" { "All kinds" }
                @for (kind, label, _) in KINDS { option value=(kind) selected[kind == view.kind] { (label) } }
            } }
            label { "From" input type="date" name="from" value=(view.from); }
            label { "To" input type="date" name="to" value=(view.to); }
            label { "Ref" input name="ref" value=(view.reference) autocapitalize="none" spellcheck="false"; }
            div.buttons {
                button { "Filter" }
                @if typed.iter().any(|it| !it.is_empty()) { a.button.quiet href={ (subject.path()) "#history" } { "Clear" } }
            }
        }
    }
}

fn row(staff: &Staff, Subject { id, wording, .. }: &Subject, event: &Event) -> Markup {
    let can_revoke = staff.may(node::REVOKE) && !matches!(&*event.reason, "revoke" | "blocked" | "cancel");
    html! {
        tr {
            td.muted { (time(event.at_ms, &wording.zone)) }
            td {
                span.sentence { (wording.reason(event)) }
                @if let Some(id) = &event.crate_id { small { " · " (wording.crate_name(id)) } }
            }
            td { (wording.changes(event)) }
            td.muted { (event.actor) }
            td { @if let Some(reference) = &event.reference {
                a href=(search_link(reference)) { (reference) }
                @if can_revoke { " " a.button.quiet href=(actions::revoke_link(reference, &id.to_string())) { "Revoke…" } }
            } }
        }
    }
}

/// All that the filter lets through, oldest first, as `keyfall history --csv` prints it.
pub(super) async fn export(
    staff: Staff,
    State(hub): State<Hub>,
    Path(player): Path<String>,
    Query(view): Query<View>,
) -> Result<Response, Failure> {
    staff.require(node::HISTORY)?;
    let (player, filter) = (parse_player(&player)?, filter(&view, &hub.time_zone()).map_err(cannot_export)?);
    let unknown = never_seen(&player);
    let file = hub.query(move |reader| {
        let mut rows = Vec::new();
        let is_known = reader.history(&player.to_string(), |event| {
            rows.extend(filter.matches(&event).then(|| event_row(&event).to_vec()));
            if rows.len() > EXPORTED_MAX { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(is_known.then(|| (rows.len() <= EXPORTED_MAX).then(|| csv("history", &EVENT_COLUMNS, rows))))
    });
    file.await?.ok_or(unknown)?.ok_or_else(|| {
        let most = number(EXPORTED_MAX as u64);
        cannot_export(format!(
            "More than {most} events match. Choose fewer days, or run \"keyfall history PLAYER --csv\"."
        ))
    })
}
