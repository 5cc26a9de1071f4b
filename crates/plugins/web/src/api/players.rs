//! Reading a player.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use keyfall_core::{CrateAccount, CrateId};
use keyfall_store::{History, LookUp, PlayerId};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::extract::{Path, Query};
use super::fields::{Cursor, Player};
use crate::hub::Hub;
use crate::problem::{Cause, Problem};
use crate::views::{Account, Entry};

/// A player's keys, unlocks and money
///
/// The same as `keyfall account <player> --json` prints.
#[utoipa::path(get, path = "/api/v1/players/{player}", tag = "players", params(Player), responses(
    (status = OK, description = "The account", body = Account),
    (status = NOT_FOUND, description = "The player has never joined", body = Problem),
))]
pub(super) async fn get_player(
    State(hub): State<Hub>,
    Path(Player(player)): Path<Player>,
) -> Result<Json<Account>, Problem> {
    let found = hub.read(LookUp { player: player.clone() }).await?;
    let Some(account) = found.accounts.first() else {
        return Err(Cause::UnknownPlayer.saying(format!("{player} has never joined")));
    };
    Ok(Json(Account::new(account, hub.crates().iter().map(|it| it.id()))))
}

/// A player's keys, by crate.
#[derive(Serialize, ToSchema)]
pub(super) struct PlayerKeys {
    /// Those on their account, for every crate of the server.
    keys: BTreeMap<String, u32>,
    /// Those that wait for whoever next logs in with the name. Only crates that have any are listed.
    held: BTreeMap<String, u32>,
}

/// A player's keys
///
/// It also knows a player who has never joined, once keys are held for their name.
#[utoipa::path(get, path = "/api/v1/players/{player}/keys", tag = "players", params(Player), responses(
    (status = OK, description = "The keys", body = PlayerKeys),
    (status = NOT_FOUND, description = "The player has never joined, and no key is held for them", body = Problem),
))]
pub(super) async fn get_keys(
    State(hub): State<Hub>,
    Path(Player(player)): Path<Player>,
) -> Result<Json<PlayerKeys>, Problem> {
    let found = hub.read(LookUp { player: player.clone() }).await?;
    let held: BTreeMap<_, _> = counts(&found.outcome.crates).collect();
    if found.accounts.is_empty() && held.is_empty() {
        return Err(
            Cause::UnknownPlayer.saying(format!("{player} has never joined, and no key is held for them"))
        );
    }
    let mut keys: BTreeMap<_, _> = hub.crates().iter().map(|it| (it.id().to_string(), 0)).collect();
    keys.extend(found.accounts.iter().flat_map(|account| counts(&account.crates)));
    Ok(Json(PlayerKeys { keys, held }))
}

fn counts(crates: &BTreeMap<CrateId, CrateAccount>) -> impl Iterator<Item = (String, u32)> {
    crates.iter().map(|(id, held)| (id.to_string(), held.keys.get())).filter(|&(_, keys)| keys > 0)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// The `next` of the page before. Leave it out for the newest entries.
    #[param(value_type = Option<String>, pattern = "^[0-9]{1,18}-[0-9]{1,9}$")]
    cursor: Option<Cursor>,
}

/// Up to ten entries of a history.
#[derive(Serialize, ToSchema)]
pub(super) struct HistoryPage {
    /// Newest first.
    entries: Vec<Entry>,
    /// The `cursor` for older entries, or null if there are none. New entries do not move it.
    #[schema(required)]
    next: Option<String>,
}

/// A player's history, newest first
///
/// The entries are those of `keyfall history <player> --json`.
#[utoipa::path(get, path = "/api/v1/players/{player}/history", tag = "players", params(Player, Paging), responses(
    (status = OK, description = "One page", body = HistoryPage),
    (status = NOT_FOUND, description = "The player has never joined, and was never given anything", body = Problem),
))]
pub(super) async fn get_history(
    State(hub): State<Hub>,
    Path(Player(player)): Path<Player>,
    Query(Paging { cursor }): Query<Paging>,
) -> Result<Json<HistoryPage>, Problem> {
    let request = History { player: player.clone(), from: cursor.map(|cursor| cursor.0), page: 0 };
    let page = hub.read(request).await?.outcome.ok_or_else(|| unknown(&player))?;
    Ok(Json(HistoryPage {
        entries: page.items.iter().map(Entry::from).collect(),
        next: page.next.map(Cursor::text),
    }))
}

pub(super) fn unknown(player: &PlayerId) -> Problem {
    Cause::UnknownPlayer.saying(format!("{player} has never joined, and nothing is held for them"))
}
