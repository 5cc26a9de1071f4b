//! The page's tables as CSV files.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use keyfall_store::support::DailySums;

use super::audit::{self, Auditor};
use super::choice::Choice;
use super::drops::{self, Drops};
use super::failed;
use super::follower::{Follower, NotReady};
use super::sales::{self, Figures};
use crate::dashboard::door::Staff;
use crate::dashboard::ui::Failure;
use crate::hub::Hub;

const PATIENCE: Duration = Duration::from_secs(5);

pub(super) async fn download(
    staff: Staff,
    State(hub): State<Hub>,
    Extension(follower): Extension<Arc<Follower>>,
    Extension(auditor): Extension<Arc<Auditor>>,
    Path(file): Path<String>,
    choice: Choice,
) -> Result<Response, Failure> {
    let missing = |advice| Failure::new(StatusCode::NOT_FOUND, "Nothing to export", advice);
    let figures = |sums: &DailySums| Figures::of(sums, &choice);
    Ok(match file.as_str() {
        "days.csv" => {
            staff.require(sales::NODE)?;
            read(&hub, &follower, figures).await?.by_day().download("days")
        }
        "keys.csv" => {
            staff.require(sales::NODE)?;
            read(&hub, &follower, figures).await?.by_crate().download("keys")
        }
        "drops.csv" => {
            staff.require(drops::NODE)?;
            let drops = read(&hub, &follower, |sums| Drops::of(sums, &hub, &choice)).await?;
            drops.ok_or_else(|| missing("The server has no crates."))?.by_reward().download("drops")
        }
        "failed.csv" => {
            staff.require(failed::NODE)?;
            failed::table(&hub).await?.download("failed")
        }
        "audit.csv" => {
            staff.require(audit::NODE)?;
            auditor
                .problems()
                .ok_or_else(|| missing("Run the audit first, and let it end."))?
                .download("audit")
        }
        _ => return Err(missing("The files are days.csv, keys.csv, drops.csv, failed.csv and audit.csv.")),
    })
}

async fn read<T>(hub: &Hub, follower: &Follower, read: impl FnOnce(&DailySums) -> T) -> Result<T, Failure> {
    follower.ask(&hub.time_zone(), PATIENCE).read(read).await.map_err(|not_ready| {
        let advice = match not_ready {
            NotReady::Reading { .. } => {
                "The ledger is still being added up. The overview shows how far that has got."
            }
            NotReady::Failed => NotReady::ADVICE,
        };
        Failure::new(StatusCode::SERVICE_UNAVAILABLE, "The figures are not ready", advice)
    })
}
