//! Tells Discord of what needs the owner. The messages themselves are never among that, so none can cause another.

use std::collections::HashMap;

use keyfall_config::Values;
use keyfall_core::command_line::without_addresses;
use keyfall_host::clock::now;
use keyfall_host::events::Fault;
use keyfall_host::{HostApp, storage};
use keyfall_store::{CountFailed, Failed, ListSharedRecords, RecordKey, StoreError, Transaction};
use valence::prelude::*;

use super::{escape, post};
use crate::{PLUGIN, config, decode, encode};

/// The failed deliveries that have been reported, by any hub.
const RECORD: &str = "failed";
const LOOK_TICKS: i64 = 200;
/// How long a hub keeps quiet about something that it has just reported.
const QUIET_TICKS: i64 = 15 * 60 * 20;
const STORAGE: &str = "storage";

pub(crate) struct DiscordPlugin;

impl Plugin for DiscordPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Watch>().add_systems(Update, look).add_hook(|world, fault: &Fault| {
            let values =
                Values::new().with("subject", escape(&fault.subject)).with("cause", cause(&fault.cause));
            report(world, &fault.subject, "discord-fault", values);
        });
    }
}

#[derive(Resource, Default)]
struct Watch {
    /// When each subject was last reported.
    reported: HashMap<String, i64>,
    /// Since when storage has been failing, and why.
    outage: Option<(i64, String)>,
    is_busy: bool,
}

fn cause(text: &str) -> String {
    escape(&without_addresses(text))
}

fn message(world: &World, key: &'static str, values: Values) -> Option<String> {
    post(world, config(world).discord.faults.as_ref()?, key, values)
}

fn report(world: &mut World, subject: &str, key: &'static str, values: Values) {
    let Some(message) = message(world, key, values) else { return };
    let (now, mut watch) = (now(world), world.resource_mut::<Watch>());
    if watch.reported.get(subject).is_none_or(|then| now - then >= QUIET_TICKS) {
        watch.reported.insert(subject.to_owned(), now);
        storage::insist(world, Transaction::for_server(PLUGIN).run([message]), |_| {});
    }
}

fn look(world: &mut World) {
    if now(world) % LOOK_TICKS != 0 || config(world).discord.faults.is_none() {
        return;
    }
    if std::mem::replace(&mut world.resource_mut::<Watch>().is_busy, true) {
        return;
    }
    // The record is read first: if another hub reports meanwhile, its version refuses this one's older count.
    storage::submit(world, ListSharedRecords { plugin: PLUGIN.to_owned() }, |world, result| {
        let record = match result {
            Ok(mut read) => read.outcome.remove(RECORD).unwrap_or_default(),
            Err(error) => return finish(world, Some(error)),
        };
        storage::submit(world, CountFailed, move |world, result| match result {
            Ok(counted) => compare(world, decode(&record), record.version, counted.outcome),
            Err(error) => finish(world, Some(error)),
        });
    });
}

/// Commits even if nothing has changed, since only a write shows that storage still works.
fn compare(world: &World, known: Failed, version: i64, failed: Failed) {
    let mut transaction = Transaction::for_server(PLUGIN);
    if failed != known {
        let is_news = failed.count > known.count || failed.newest > known.newest;
        let values = Values::new().with("amount", failed.count);
        transaction = transaction
            .require_version(RecordKey::shared(RECORD), version)
            .put(RecordKey::shared(RECORD), encode(&failed))
            .run(message(world, "discord-deliveries", values).filter(|_| is_news));
    }
    storage::submit(world, transaction, |world, result| finish(world, result.err()));
}

/// The queue is in the database, so an outage can be reported only once it is over.
fn finish(world: &mut World, error: Option<StoreError>) {
    let (now, mut watch) = (now(world), world.resource_mut::<Watch>());
    watch.is_busy = false;
    if let Some(error) = error {
        watch.outage.get_or_insert_with(|| (now, error.to_string()));
    } else if let Some((since, why)) = watch.outage.take() {
        let values = Values::new().with("time", (now - since) / 20).with("cause", cause(&why));
        report(world, STORAGE, "discord-storage", values);
    }
}
