//! The scripts that are live: how they begin, what each tick does for them, and how they end.

mod requests;
mod running;
mod timers;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use keyfall_host::clock::now;
use keyfall_host::events::{Fault, Settling, Stopping, add_hook, raise};
use keyfall_host::settings::Settings;
use keyfall_sandbox::{Cause, State};
use serde_json::json;
use valence::prelude::*;

pub(crate) use self::running::Running;
use crate::load::{Config, Script};
use crate::protocol::Request;
use crate::{commands, events, placeholders, storage};

/// How long a stop waits for all scripts together.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// How long a tick of the test kit does.
const SETTLING: Duration = Duration::from_secs(30);

/// It comes with the first script, as do the systems and the hooks. So a server without scripts pays nothing.
#[derive(Resource, Default)]
pub(crate) struct Live {
    pub(crate) scripts: Vec<Running>,
    /// The events that have their hook.
    pub(crate) hooked: HashSet<&'static str>,
}

pub(crate) fn all(world: &World) -> &[Running] {
    world.get_resource::<Live>().map_or(&[], |live| &live.scripts)
}

/// `None` once the script has been stopped, or a reload has replaced it.
pub(crate) fn running<'w>(world: &'w mut World, script: &Arc<Script>) -> Option<&'w mut Running> {
    let live = world.get_resource_mut::<Live>()?.into_inner();
    live.scripts.iter_mut().find(|it| Arc::ptr_eq(&it.script, script) && it.fault.is_none())
}

fn not_stopped(world: &World) -> Vec<Arc<Script>> {
    all(world).iter().filter(|it| it.fault.is_none()).map(|it| it.script.clone()).collect()
}

/// Puts the scripts of the latest load in place of those that ran.
pub(crate) fn begin(world: &mut World, reloaded: bool) {
    let scripts = world.resource::<Config>().scripts.clone();
    if !world.contains_resource::<Live>() {
        if scripts.is_empty() {
            return;
        }
        install(world);
    }
    not_stopped(world).iter().for_each(|script| retire(world, script));
    world.resource_mut::<Live>().scripts = scripts.iter().cloned().map(Running::new).collect();
    scripts.iter().flat_map(|script| &script.declared.events).for_each(|event| events::hook(world, event));
    commands::declare(world, &scripts);
    events::emit(world, "start", |world| {
        Some(json!({ "players": events::everyone(world), "reloaded": reloaded }))
    });
}

/// A schedule cannot be changed while it runs, and no load happens in these two.
fn install(world: &mut World) {
    world.init_resource::<Live>();
    let mut schedules = world.resource_mut::<Schedules>();
    schedules.get_mut(&First).expect("Valence has systems in it").add_systems(serve);
    schedules.get_mut(&Last).expect("Valence has systems in it").add_systems(send_batches);
    add_hook(world, placeholders::forget);
    add_hook(world, |world, _: &Settling| catch_up(world, SETTLING));
    add_hook(world, |world, _: &Stopping| {
        events::emit(world, "stop", |_| Some(json!({})));
        catch_up(world, LAST_WORDS);
        not_stopped(world).iter().for_each(|script| retire(world, script));
        world.resource_mut::<Live>().scripts.clear();
        storage::flush(world);
    });
    world.init_resource::<storage::Queues>();
}

fn serve(world: &mut World) {
    let now = now(world);
    for script in not_stopped(world) {
        // What it asked for before it failed is done first, since that may be a prize.
        let (fault, has_thrown) = match script.instance.state() {
            State::Stopped(fault) => {
                (Some(fault.to_string()), matches!(fault.cause, Cause::Threw(_) | Cause::Rejected(_)))
            }
            _ => (script.mailbox.offence().map(|offence| blame(&script, &offence)), false),
        };
        let mut due = script.mailbox.take();
        // A slip loses no commit, whereas a loop that has run away should not go on paying.
        if has_thrown {
            due.extend(script.mailbox.take_all().into_iter().filter(Request::outlasts_script));
        }
        let served = due.into_iter().try_for_each(|it| requests::apply(world, &script, it));
        if let Some(fault) = fault.or(served.err().map(|offence| blame(&script, &offence))) {
            stop(world, &script, fault);
        } else if let Some(running) = running(world, &script) {
            running.fire_timers(now);
            let overdue = running.calls.take_due(now);
            commands::give_up(world, &script, overdue);
        }
    }
    storage::submit_due(world);
}

/// Stops a script for something that only this plugin can see, and names its place as the engine would.
fn blame(script: &Script, offence: &str) -> String {
    script.instance.stop(Cause::Backlog);
    match script.instance.state() {
        State::Stopped(keyfall_sandbox::Fault { file, line: Some(line), .. }) => {
            format!("{file}:{line}: {offence}")
        }
        _ => format!("plugins/{}.ts: {offence}", script.name),
    }
}

fn stop(world: &mut World, script: &Arc<Script>, fault: String) {
    tracing::error!("Stopped the script {} until the next reload. {fault}", script.name);
    let Some(running) = running(world, script) else { return };
    let calls = running.stop(fault.clone());
    drop(script.mailbox.take_all());
    commands::give_up(world, script, calls);
    raise(world, &Fault { subject: format!("script {}", script.name), cause: fault });
}

/// Ends a script that did nothing wrong. What it has committed so far still lands, and what it has logged is shown.
fn retire(world: &mut World, script: &Arc<Script>) {
    script.instance.stop(Cause::Unavailable("it was unloaded".into()));
    let lasting = script.mailbox.take_all().into_iter().filter(Request::outlasts_script);
    if let Err(offence) = lasting.into_iter().try_for_each(|request| requests::apply(world, script, request))
    {
        tracing::error!("Dropped the last transactions of the script {}, which {offence}", script.name);
    }
    let calls = running(world, script).map(|running| running.calls.take_due(i64::MAX));
    commands::give_up(world, script, calls.unwrap_or_default());
}

fn send_batches(world: &mut World) {
    if all(world).iter().all(Running::has_no_news) {
        return;
    }
    let offset = world.resource::<Settings>().time_zone().to_offset(Timestamp::now()).seconds();
    world.resource_mut::<Live>().scripts.iter_mut().for_each(|running| running.send(offset));
}

/// Waits until every script has handled all that has happened.
fn catch_up(world: &mut World, patience: Duration) {
    send_batches(world);
    let deadline = Instant::now() + patience;
    for script in not_stopped(world) {
        script.instance.wait_until_idle(deadline.saturating_duration_since(Instant::now()));
    }
}
