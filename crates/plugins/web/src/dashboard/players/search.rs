//! `/players`: one field for a name, a UUID or a ref.

use axum::extract::{Query, State};
use axum::response::Response;
use keyfall_host::players::Player;
use keyfall_store::helpdesk::Found;
use keyfall_store::{Ref, StoreError};
use maud::{Markup, html};
use serde::Deserialize;

use super::wording::Wording;
use super::{link, node, order, require_any_node};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::{Failure, Notice, Page, Part, csv, empty, number, time};
use crate::hub::Hub;
use crate::views;

const SHOWN_MAX: usize = 50;
const EXPORTED_MAX: u32 = 1000;

#[derive(Deserialize)]
pub(super) struct Search {
    #[serde(default)]
    q: String,
}

impl Search {
    pub(super) fn text(&self) -> &str {
        self.q.trim()
    }

    /// It may be pasted from a command, with its `ref:`.
    pub(super) fn reference(&self) -> Option<Ref> {
        self.text().strip_prefix("ref:").unwrap_or(self.text()).parse().ok()
    }
}

pub(super) async fn page(
    staff: Staff,
    State(hub): State<Hub>,
    Query(search): Query<Search>,
) -> Result<Response, Failure> {
    require_any_node(&staff)?;
    let results =
        if search.text().is_empty() { online(&hub).await? } else { results(&staff, &hub, &search).await? };
    let page = Page::new("Players").within(Part::Players);
    Ok(page.lead(html! { "Find a player, or what an order paid." }).show(
        &staff,
        html! {
            form.card.player-search role="search" action="/players" {
                label {
                    "Name, UUID or ref"
                    input type="search" name="q" value=(search.text()) placeholder="Alex, or order-7" required
                        autofocus[search.text().is_empty()] autocomplete="off" autocapitalize="none" spellcheck="false";
                }
                button.primary { "Search" }
            }
            (results)
        },
    ))
}

async fn online(hub: &Hub) -> Result<Markup, Failure> {
    let read = |player: Player<'_>| (player.name().to_owned(), player.account().uuid);
    let mut players: Vec<_> = hub.on_tick(move |world| Player::all(world).map(read).collect()).await?;
    players.sort_by_cached_key(|(name, _)| name.to_ascii_lowercase());
    Ok(html! {
        section.card {
            h2 { "Online now" }
            @if players.is_empty() {
                (empty("Nobody is online", "The search finds everyone who has ever joined or been given anything."))
            }
            div.buttons {
                @for (name, uuid) in players.iter().take(SHOWN_MAX) { a.button href={ "/players/" (uuid) } { (name) } }
                @if players.len() > SHOWN_MAX {
                    span.muted { "and " (number((players.len() - SHOWN_MAX) as u64)) " more" }
                }
            }
        }
    })
}

async fn results(staff: &Staff, hub: &Hub, search: &Search) -> Result<Markup, Failure> {
    let may_see_orders = staff.may(node::HISTORY) || staff.may(node::REVOKE);
    let (text, reference) = (search.text().to_owned(), search.reference().filter(|_| may_see_orders));
    let found = hub.query(move |reader| {
        let order = match reference.map(|it| (reader.order(&it), it)) {
            Some((Err(StoreError::Invalid(why)), _)) => Some(Err(why)),
            Some((order, reference)) => order?.map(|order| Ok((reference, order))),
            None => None,
        };
        Ok((reader.find_players(&text, SHOWN_MAX as u32 + 1)?, order))
    });
    let ((players, order), wording) = tokio::try_join!(found, Wording::of(hub))?;
    Ok(html! {
        @match &order {
            Some(Ok((reference, order))) => (order::card(staff, &wording, reference, order)),
            Some(Err(why)) => (Notice::Warning(format!("Too many refs begin with this, so add more of it ({why})."))),
            None => {}
        }
        @if !players.is_empty() {
            (table(&wording, search.text(), &players))
        } @else if order.is_none() {
            (empty(
                &format!("Nothing was found for “{}”", search.text()),
                "The beginning of a name is enough. A ref has to be whole, or end before a /, and its letter case matters.",
            ))
        }
    })
}

fn table(wording: &Wording, text: &str, players: &[Found]) -> Markup {
    html! {
        section.card {
            div.heading {
                h2 { "Players found" }
                a.button.quiet href=(link("/players/-/players.csv", [("q", text)])) { "Export CSV" }
            }
            div.table { table.folding {
                thead { tr { th { "Name" } th { "UUID" } th { "Last login" } } }
                tbody { @for found in players.iter().take(SHOWN_MAX) {
                    @let id = found.uuid.map_or_else(|| found.name.clone(), |uuid| uuid.to_string());
                    tr {
                        td { a href={ "/players/" (id) } { strong { (found.name) } } }
                        td { @if found.uuid.is_some() { code { (id) } } @else { span.badge.warning { "Gifts held for the name" } } }
                        td.muted { @if let Some(at) = found.last_login_ms { (time(at, &wording.zone)) } @else { "Never joined" } }
                    }
                } }
            } }
            @if players.len() > SHOWN_MAX { p.muted { "These are the first " (SHOWN_MAX) ". Type more of the name." } }
        }
    }
}

pub(super) async fn export(
    staff: Staff,
    State(hub): State<Hub>,
    Query(search): Query<Search>,
) -> Result<Response, Failure> {
    require_any_node(&staff)?;
    let players = hub.query(move |reader| reader.find_players(search.text(), EXPORTED_MAX)).await?;
    let row = |found: Found| {
        let uuid = found.uuid.map(|uuid| uuid.to_string());
        vec![found.name, uuid.unwrap_or_default(), found.last_login_ms.map(views::time).unwrap_or_default()]
    };
    Ok(csv("players", &["name", "uuid", "last_login"], players.into_iter().map(row)))
}
