//! The figures behind `/metrics` and `/healthz`.

use std::time::Duration;

use keyfall_core::CrateId;
use keyfall_remote::{Metrics, metrics};
use keyfall_store::CountDeliveries;
use valence::prelude::*;

use crate::app::HostApp;
use crate::clock::now;
use crate::error::StartError;
use crate::players::Player;
use crate::scene::Scenes;
use crate::settings::Settings;
use crate::{port, storage};

/// Counting deliveries is a query, so it is not done at every tick.
const COUNT_TICKS: i64 = 40;

pub(crate) struct MetricsPlugin;

impl Plugin for MetricsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Meter>()
            .add_port(listen)
            .add_systems(Last, take_readings.run_if(|settings: Res<Settings>| settings.metrics.is_some()));
    }
}

#[derive(Resource, Default)]
struct Meter(Metrics);

/// Adds committed openings of a crate to `keyfall_openings_total`.
pub fn count_openings(world: &World, crate_id: &CrateId, reels: usize) {
    world.resource::<Meter>().0.count_openings(crate_id.as_str(), reels as u64);
}

/// Publishes when a store was last polled without a failure, and whether its polls fail now.
pub fn report_store(world: &World, store: &str, polled_at_ms: i64, is_failing: bool) {
    world.resource::<Meter>().0.set_store(store, polled_at_ms / 1000, is_failing);
}

pub(crate) fn observe_tick(world: &World, time: Duration) {
    world.resource::<Meter>().0.observe_tick(time);
}

fn listen(world: &mut World) -> Result<(), StartError> {
    let Some(bind) = world.resource::<Settings>().metrics else { return Ok(()) };
    let (listener, address) = port::listen("metrics.bind", bind)?;
    let figures = world.resource::<Meter>().0.clone();
    tokio::spawn(metrics::serve(listener, figures.clone()));
    storage::store(world).on_commit(move |time| figures.observe_commit(time));
    tracing::info!("Metrics are on http://{address}/metrics");
    Ok(())
}

fn take_readings(world: &mut World) {
    let (figures, store) = (&world.resource::<Meter>().0, storage::store(world));
    figures.set_players(Player::all(world).count());
    figures.set_queue_depth(store.queue_depth());
    figures.set_storage_healthy(store.is_healthy());
    if now(world) % COUNT_TICKS == 0 {
        figures.set_entities(world.entities().len() as usize + world.resource::<Scenes>().parts());
        storage::submit(world, CountDeliveries, |world, result| {
            if let Ok(counted) = result {
                world.resource::<Meter>().0.set_waiting_deliveries(counted.outcome);
            }
        });
    }
}
