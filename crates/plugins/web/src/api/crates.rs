//! Reading crates and their odds.

use axum::Json;
use axum::extract::State;
use keyfall_keycrate::Crate;
use serde::Serialize;
use utoipa::ToSchema;

use super::extract::Path;
use crate::hub::Hub;
use crate::problem::Problem;

/// The crates of the server.
#[derive(Serialize, ToSchema)]
pub(super) struct CrateList {
    /// In order of id.
    crates: Vec<CrateSummary>,
}

/// One crate.
#[derive(Serialize, ToSchema)]
struct CrateSummary {
    /// What the other routes call it.
    id: String,
    /// What players read, without its colours.
    name: String,
}

/// Every crate
#[utoipa::path(get, path = "/api/v1/crates", tag = "crates", responses(
    (status = OK, description = "The crates", body = CrateList),
))]
pub(super) async fn list_crates(State(hub): State<Hub>) -> Json<CrateList> {
    let summary = |it: &Crate| CrateSummary { id: it.id().to_string(), name: it.name().plain() };
    Json(CrateList { crates: hub.crates().iter().map(|it| summary(it)).collect() })
}

/// The odds of one draw.
#[derive(Serialize, ToSchema)]
pub(super) struct Odds {
    /// Every reward of the crate.
    rewards: Vec<Chance>,
}

/// One reward's odds.
#[derive(Serialize, ToSchema)]
struct Chance {
    /// What history calls it.
    id: String,
    /// What players read, without its colours.
    name: String,
    /// The id of its tier.
    tier: String,
    /// From 0 to 1.
    probability: f64,
}

/// The odds of a crate
///
/// They come from the pool that openings draw from. Pity, limits and skipped duplicates change them for one player.
#[utoipa::path(get, path = "/api/v1/crates/{crate}/odds", tag = "crates",
    params(("crate" = String, Path, description = "The crate's id.", example = "emotes")),
    responses(
        (status = OK, description = "The odds", body = Odds),
        (status = NOT_FOUND, description = "There is no such crate", body = Problem),
    ),
)]
pub(super) async fn get_odds(State(hub): State<Hub>, Path(id): Path<String>) -> Result<Json<Odds>, Problem> {
    let asked = hub.find_crate(&id)?;
    let pool = asked.pool();
    let chance = |index| {
        let reward = asked.reward(pool.reward(index)?.as_str())?;
        Some(Chance {
            id: reward.id.to_string(),
            name: reward.name.plain(),
            tier: pool.tier_of(index)?.to_string(),
            probability: pool.probability(index),
        })
    };
    Ok(Json(Odds { rewards: (0..pool.len()).filter_map(chance).collect() }))
}
