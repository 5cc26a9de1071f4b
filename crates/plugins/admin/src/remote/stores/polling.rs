//! Polls each store when the database says that it is this server's turn.

use std::collections::{HashMap, HashSet};
use std::thread;
use std::time::{Duration, Instant};

use keyfall_config::Values;
use keyfall_core::BedrockPrefix;
use keyfall_core::command_line::{own_ref, without_addresses};
use keyfall_host::commands::{Call, Outcome, Status};
use keyfall_host::events::{Fault, raise};
use keyfall_host::files::{Phrase, server_phrase};
use keyfall_host::players::Player;
use keyfall_host::settings::Settings;
use keyfall_host::storage::{self, Handle};
use keyfall_host::{clock, metrics};
use keyfall_remote::store::{Command, Hub, Polled};
use keyfall_store::{BeginPoll, PlayerId, Polls, ReadPolls, SchedulePoll, StoreCommand, TakeOrders};
use valence::prelude::*;

use super::orders;
use super::settings::{Client, Stores};

const LOOK_TICKS: i64 = 10;
/// How long an acknowledgement waits for its commands to run. They are safe without, but the store then shows as
/// delivered only what has been.
const RUN_TIME: Duration = Duration::from_secs(5);

/// What this server knows of each store's polls.
#[derive(Resource, Default)]
pub(super) struct Watches(HashMap<&'static str, Watch>);

impl Watches {
    pub(super) fn polls(&self, store: &str) -> Option<&Polls> {
        self.0.get(store)?.polls.as_ref()
    }
}

#[derive(Default)]
struct Watch {
    is_busy: bool,
    /// As the database last told it.
    polls: Option<Polls>,
    /// The end of a pause that the database could not be told of.
    not_before: Option<Instant>,
    logged_failure: Option<String>,
}

fn watch<'w>(world: &'w mut World, name: &'static str) -> &'w mut Watch {
    world.resource_mut::<Watches>().into_inner().0.entry(name).or_default()
}

fn clients(world: &World) -> Vec<(&'static str, Result<Client, String>)> {
    world.resource::<Stores>().enabled().map(|(name, client)| (name, client.clone())).collect()
}

pub(super) fn look_for_work(world: &mut World) {
    if clock::now(world) % LOOK_TICKS != 0 {
        return;
    }
    for (name, client) in clients(world) {
        let Ok(client) = client else {
            metrics::report_store(world, name, 0, true);
            continue;
        };
        if std::mem::replace(&mut watch(world, name).is_busy, true) {
            continue;
        }
        storage::submit(world, ReadPolls(client.polled.clone()), move |world, result| {
            watch(world, name).is_busy = false;
            let Ok((polls, is_due)) = result.map(|committed| committed.outcome) else { return };
            if let Some(polls) = &polls {
                metrics::report_store(world, name, polls.polled_at_ms.unwrap_or(0), polls.failure.is_some());
            }
            let watch = watch(world, name);
            watch.polls = polls;
            if is_due && watch.not_before.is_none_or(|time| time <= Instant::now()) {
                begin(world, name, client, false);
            }
        });
    }
}

fn begin(world: &mut World, name: &'static str, client: Client, is_forced: bool) {
    watch(world, name).is_busy = true;
    let settings = world.resource::<Settings>();
    let mut poller = Poller {
        name,
        client,
        storage: Handle::new(world),
        began_at_ms: 0,
        online: Player::all(world).map(|player| player.name().to_lowercase()).collect(),
        is_in_online_mode: settings.is_in_online_mode(),
        bedrock_prefix: settings.bedrock_prefix().clone(),
    };
    // A stop does not wait for it: a poll may end at any point, as in a crash.
    thread::spawn(move || {
        let ending = poller.run(is_forced);
        poller.storage.on_tick(move |world| end(world, name, ending));
    });
}

fn end(world: &mut World, name: &'static str, ending: Option<(Polled, bool)>) {
    let watch = watch(world, name);
    watch.is_busy = false;
    let Some((Polled { pause, result }, is_stored)) = ending else { return };
    watch.not_before = (!is_stored).then(|| Instant::now() + pause);
    let failure = result.err().map(|cause| without_addresses(&cause));
    match (&failure, &watch.logged_failure) {
        (Some(cause), logged) if logged.as_ref() != Some(cause) => {
            tracing::warn!("The poll of {name} failed: {cause}")
        }
        (None, Some(_)) => tracing::info!("The polls of {name} work again"),
        _ => {}
    }
    // One poll may fail by chance.
    let failed_before = std::mem::replace(&mut watch.logged_failure, failure.clone()).is_some();
    if let Some(cause) = failure.filter(|_| failed_before) {
        raise(world, &Fault { subject: name.to_owned(), cause });
    }
}

/// One poll, on a thread of its own.
struct Poller {
    name: &'static str,
    client: Client,
    storage: Handle,
    began_at_ms: i64,
    online: HashSet<String>,
    is_in_online_mode: bool,
    bedrock_prefix: BedrockPrefix,
}

impl Poller {
    /// Returns how it ended, and whether the database knows that. `None` if it was not this server's turn after all.
    fn run(&mut self, is_forced: bool) -> Option<(Polled, bool)> {
        let Client { store, polled } = self.client.clone();
        self.began_at_ms = self.storage.call(BeginPoll { polled: polled.clone(), is_forced }).ok()?.outcome?;
        let ending = store.poll(self);
        let stored = self.storage.call(SchedulePoll {
            polled,
            pause: ending.pause,
            result: Some(ending.result.clone()),
        });
        Some((ending, stored.is_ok()))
    }
}

impl Hub for Poller {
    fn take(&mut self, commands: Vec<Command>) -> Result<(), String> {
        for Command { id, refusal, .. } in &commands {
            if let Some(refusal) = refusal {
                tracing::warn!("{id} cannot run, and waits in `deliveries failed`: {refusal}");
            }
        }
        let commands = commands.into_iter().map(for_storage).collect::<Result<_, _>>()?;
        let request = TakeOrders { store: self.name.to_owned(), seen_at_ms: self.began_at_ms, commands };
        for id in self.storage.call(request).map_err(|error| error.to_string())?.outcome {
            tracing::warn!("{} has listed {id} again with another text, which was not run", self.name);
        }
        let (waiter, ran) = flume::bounded(0);
        self.storage.on_tick(move |world| orders::run_due(world, Some(waiter)));
        let _ = ran.recv_timeout(RUN_TIME);
        Ok(())
    }

    fn pause(&mut self, pause: Duration) {
        // If this fails, the end of the poll tries again.
        let _ = self.storage.call(SchedulePoll { polled: self.client.polled.clone(), pause, result: None });
    }

    fn is_online(&self, name: &str) -> bool {
        self.online.contains(&name.to_lowercase())
    }

    fn is_in_online_mode(&self) -> bool {
        self.is_in_online_mode
    }

    fn bedrock_prefix(&self) -> &BedrockPrefix {
        &self.bedrock_prefix
    }
}

fn for_storage(command: Command) -> Result<StoreCommand, String> {
    let Command { id, payment, name, uuid, line, delay, needs_player, refusal } = command;
    Ok(StoreCommand {
        id: id.parse().map_err(|error| format!("{id} cannot be a ref: {error}"))?,
        payment: payment.and_then(|payment| payment.parse().ok()),
        player: name.map(PlayerId::Name).or(uuid.map(PlayerId::Uuid)),
        // In a revoke, `ref:` names what is taken back.
        reference: own_ref(&line).filter(|_| !orders::is_revoke(&line)).and_then(|it| it.parse().ok()),
        line,
        delay,
        needs_player,
        refusal,
    })
}

/// `store status`.
pub(crate) fn status(world: &mut World, call: &Call) -> Outcome {
    let clients = clients(world);
    if clients.is_empty() {
        call.reply(world, "store-none", Values::new());
    }
    for (name, client) in clients {
        let polls = watch(world, name).polls.clone();
        for line in describe(world, Values::new().with("store", name), client.map(|_| polls)) {
            call.sender().reply(world, &line);
        }
    }
    Ok(Status::Done)
}

fn describe(world: &World, values: Values, polls: Result<Option<Polls>, String>) -> Vec<Phrase> {
    let phrase = |key, values| server_phrase(world, key, values);
    let polls = match polls {
        Ok(Some(polls)) => polls,
        Ok(None) => return vec![phrase("store-starting", values)],
        Err(cause) => return vec![phrase("store-unusable", values.with("cause", cause))],
    };
    let values = values.with("server", polls.server_id).with("next", clock::readable(polls.due_at_ms));
    let last = match polls.polled_at_ms {
        Some(time) => phrase("store-polled", values.clone().with("time", clock::readable(time))),
        None => phrase("store-never-polled", values.clone()),
    };
    [last]
        .into_iter()
        .chain(polls.failure.map(|cause| phrase("store-failed", values.with("cause", cause))))
        .collect()
}

/// `store poll`.
pub(crate) fn poll_now(world: &mut World, call: &Call) -> Outcome {
    let usable: Vec<_> =
        clients(world).into_iter().filter_map(|(name, client)| Some((name, client.ok()?))).collect();
    if usable.is_empty() {
        return Err(call.refusal("store-none", Values::new()));
    }
    for (name, client) in usable {
        call.reply(world, "store-polling", Values::new().with("store", name));
        force(world, name, client);
    }
    Ok(Status::Done)
}

fn force(world: &mut World, name: &'static str, client: Client) {
    if watch(world, name).is_busy {
        return storage::postpone(world, move |world| force(world, name, client));
    }
    begin(world, name, client, true);
}
