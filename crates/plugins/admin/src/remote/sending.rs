//! Starts a target's [`Lane`] whenever the delivery queue has something for it.

use std::collections::HashMap;
use std::sync::Arc;

use keyfall_host::clock::now;
use keyfall_host::health::{Condition, Health};
use keyfall_host::storage::{self, Handle};
use keyfall_store::{Due, DueTargets, Setback};
use valence::prelude::*;

use super::lane::{Attempt, Ending, Lane};
use super::targets::Targets;

const LOOK_TICKS: i64 = 5;
const NODE: &str = "keyfall.command.deliveries";

#[derive(Resource, Default)]
pub(super) struct Lanes {
    /// `None` while a thread has the lane.
    by_name: HashMap<String, Option<Lane>>,
    /// As of when each lane last gave its thread up.
    attempts: HashMap<String, Attempt>,
    is_looking: bool,
    is_closed: bool,
}

impl Lanes {
    /// Lets what is under way finish, and starts no more.
    pub(super) fn close(&mut self) {
        self.is_closed = true;
    }
}

pub(super) fn look_for_work(world: &mut World) {
    if now(world) % LOOK_TICKS != 0 || world.resource::<Lanes>().is_looking {
        return;
    }
    let known = world.resource::<Targets>().0.clone();
    let mut lanes = world.resource_mut::<Lanes>();
    let mut targets = Vec::new();
    for (name, target) in known {
        let Some(target) = target else { continue };
        let lane =
            lanes.by_name.entry(name.clone()).or_insert_with(|| Some(Lane::new(name, Arc::clone(&target))));
        if let Some(lane) = lane {
            // A reload makes every target anew.
            lane.target = target;
            targets.push(lane.next());
        }
    }
    if targets.is_empty() {
        return;
    }
    lanes.is_looking = true;
    storage::submit(world, DueTargets { targets }, |world, result| {
        world.resource_mut::<Lanes>().is_looking = false;
        result.into_iter().flat_map(|committed| committed.outcome).for_each(|due| start(world, &due));
    });
}

fn start(world: &mut World, due: &Due) {
    let mut lanes = world.resource_mut::<Lanes>();
    let is_open = !lanes.is_closed;
    let has_work = |lane: &mut Lane| is_open && (due.can_start || lane.should_ask_for_players());
    if let Some(lane) = lanes.by_name.get_mut(&due.target).and_then(|lane| lane.take_if(has_work)) {
        run(world, lane, due.can_start, due.awaits_arrival);
    }
}

fn run(world: &World, mut lane: Lane, can_start: bool, awaits_arrival: bool) {
    let storage = Handle::new(world);
    let work = move || (lane.work(&storage, can_start, awaits_arrival), lane);
    storage::off_tick(world, work, |world, (ending, mut lane)| {
        if let Some(attempt) = lane.last_attempt.take() {
            world.resource_mut::<Lanes>().attempts.insert(lane.name.clone(), attempt);
        }
        match ending {
            Ending::Unrecorded(outcome) => storage::insist(world, outcome, |world| put_back(world, lane)),
            Ending::More if !world.resource::<Lanes>().is_closed => run(world, lane, true, true),
            Ending::More | Ending::Idle => put_back(world, lane),
        }
    });
}

fn put_back(world: &mut World, lane: Lane) {
    world.resource_mut::<Lanes>().by_name.insert(lane.name.clone(), Some(lane));
}

/// A target is judged by the last prize that this server tried to send it.
pub(super) fn health(world: &World) -> Vec<Health> {
    let mut targets = Vec::new();
    for (name, target) in &world.resource::<Targets>().0 {
        let attempt = world.resource::<Lanes>().attempts.get(name);
        let (condition, detail) = match attempt.map(|attempt| &attempt.setback) {
            _ if target.is_none() => {
                (Condition::Failing, "It has no usable secret. `keyfall check` says why.".to_owned())
            }
            None => (Condition::Idle, "Nothing has been sent to it since the server started.".to_owned()),
            Some(None) => (Condition::Good, "The last prize reached it.".to_owned()),
            Some(Some((setback, cause))) => describe(*setback, cause),
        };
        let health = Health::new(format!("Target {name}"), condition, detail).permission(NODE);
        targets.push(health.event("Last tried", attempt.map(|attempt| attempt.at_ms)));
    }
    targets
}

fn describe(setback: Setback, cause: &str) -> (Condition, String) {
    let (condition, what) = match setback {
        Setback::Unreachable => (Condition::Failing, "Its prizes wait until it answers"),
        Setback::Throttled(_) => (Condition::Warning, "It has asked for a pause"),
        Setback::Deferred => (Condition::Good, "The last prize will be sent again"),
        Setback::Refused => (Condition::Warning, "It refused the last prize"),
        Setback::Unknown => (Condition::Warning, "The last prize may or may not have reached it"),
    };
    (condition, format!("{what}: {cause}"))
}
