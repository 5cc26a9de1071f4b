//! The pages that answer a ticket: finding a player or an order, all about one player, and what staff can do there.

mod actions;
mod balances;
mod history;
mod luck;
mod order;
mod player;
mod search;
mod waiting;
mod wording;

use axum::Router;
use axum::http::StatusCode;
use axum::routing::get;
use keyfall_store::PlayerId;
use serde::Serialize;

use super::Site;
use super::door::Staff;
use super::ui::Failure;

/// The nodes of the commands that show or do the same.
mod node {
    pub(super) const HISTORY: &str = "keyfall.command.history.others";
    pub(super) const KEYS: &str = "keyfall.command.keys";
    pub(super) const BALANCE: &str = "keyfall.command.balance.others";
    pub(super) const ECO: &str = "keyfall.command.eco";
    pub(super) const PERM: &str = "keyfall.command.perm";
    pub(super) const RANK: &str = "keyfall.command.rank";
    pub(super) const DELIVERIES: &str = "keyfall.command.deliveries";
    pub(super) const STATS: &str = "keyfall.command.stats";
    pub(super) const REVOKE: &str = "keyfall.command.revoke";

    pub(super) const ALL: [&str; 9] = [HISTORY, KEYS, BALANCE, ECO, PERM, RANK, DELIVERIES, STATS, REVOKE];
}

/// No player is called `-`.
pub(super) fn routes() -> Router<Site> {
    Router::new()
        .route("/players", get(search::page))
        .route("/players/-/players.csv", get(search::export))
        .route("/players/-/order.csv", get(order::export))
        .route("/players/{player}", get(player::page))
        .route("/players/{player}/balances.csv", get(balances::export))
        .route("/players/{player}/waiting.csv", get(waiting::export))
        .route("/players/{player}/luck.csv", get(luck::export))
        .route("/players/{player}/history.csv", get(history::export))
        .merge(actions::routes())
}

/// Whoever may see or do anything about players may look for them.
pub(super) fn may_search(staff: &Staff) -> bool {
    node::ALL.into_iter().any(|node| staff.may(node))
}

fn require_any_node(staff: &Staff) -> Result<(), Failure> {
    if may_search(staff) { Ok(()) } else { staff.require(node::HISTORY) }
}

fn parse_player(text: &str) -> Result<PlayerId, Failure> {
    text.parse().map_err(|why| no_such_player(format!("{text:?} is neither a name nor a UUID: {why}.")))
}

fn never_seen(player: &PlayerId) -> Failure {
    no_such_player(format!("{player} has never joined, and was never given anything."))
}

fn no_such_player(advice: String) -> Failure {
    Failure::new(StatusCode::NOT_FOUND, "No such player", advice)
}

fn cannot_export(advice: String) -> Failure {
    Failure::new(StatusCode::UNPROCESSABLE_ENTITY, "This cannot be exported", advice)
}

/// A path with a query, in which every value is escaped.
fn link(path: &str, query: impl Serialize) -> String {
    match serde_urlencoded::to_string(query).unwrap_or_default() {
        query if query.is_empty() => path.to_owned(),
        query => format!("{path}?{query}"),
    }
}

fn search_link(text: &str) -> String {
    link("/players", [("q", text)])
}
