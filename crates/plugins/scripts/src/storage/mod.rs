//! A script's questions. Those that need storage wait their turn, so that no script crowds out an opening.

mod steps;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use keyfall_core::Currency;
use keyfall_host::clock::now;
use keyfall_host::players::Player;
use keyfall_host::{permissions, storage};
use keyfall_store::{
    Account, Applied, Granted, LookUp, PlayerId, ReadSharedRecord, Record, Refused, Request, StoreError,
    Transaction,
};
use serde_json::{Value as Json, json};
use valence::prelude::*;

pub(crate) use self::steps::Step;
use crate::load::Script;
use crate::protocol::Question;
use crate::{events, live};

/// 200 a second.
const PER_TICK: usize = 10;
const IN_FLIGHT_MAX: usize = 64;
const WAITING_MAX: usize = 2000;

/// By the script's name, so that a reload neither loses what waits nor lifts the limits.
#[derive(Resource, Default)]
pub(crate) struct Queues(BTreeMap<String, Queue>);

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Submit>,
    in_flight: usize,
}

type Submit = Box<dyn FnOnce(&World) + Send + Sync>;

/// Where an answer goes.
struct Asker {
    script: Arc<Script>,
    id: u64,
}

impl Asker {
    /// An error rejects the script's promise.
    fn answer(&self, world: &mut World, answer: Result<Json, String>) {
        let body = answer.map_or_else(|error| json!({ "error": error }), |value| json!({ "value": value }));
        if let Some(running) = live::running(world, &self.script) {
            running.post(&json!(["answer", self.id, body]));
        }
    }

    fn enqueue<R: Request + Sync>(
        self,
        world: &mut World,
        request: R,
        then: impl FnOnce(&mut World, Result<(R::Outcome, Vec<Account>), StoreError>) -> Result<Json, String>
        + Send
        + Sync
        + 'static,
    ) -> Result<(), String> {
        let queue = queue(world, &self.script.name);
        if queue.waiting.len() == WAITING_MAX {
            // A loop that has run away should not go on paying after it has been stopped.
            queue.waiting.clear();
            return Err(format!("has more than {WAITING_MAX} transactions and reads waiting for storage"));
        }
        queue.waiting.push_back(Box::new(move |world| {
            storage::submit(world, request, move |world, result| {
                self::queue(world, &self.script.name).in_flight -= 1;
                let answer = then(world, result.map(|committed| (committed.outcome, committed.accounts)));
                self.answer(world, answer);
            });
        }));
        Ok(())
    }

    /// An online player's account is at hand. `read` is given `None` if there is no such account.
    fn with_account(
        self,
        world: &mut World,
        player: PlayerId,
        read: impl FnOnce(&World, Option<&Account>) -> Json + Send + Sync + 'static,
    ) -> Result<(), String> {
        let online = match &player {
            PlayerId::Uuid(uuid) => Player::with_uuid(world, *uuid),
            PlayerId::Name(name) => Player::named(world, name.as_str()),
        };
        if let Some(online) = online {
            self.answer(world, Ok(read(world, Some(online.account()))));
            return Ok(());
        }
        self.enqueue(world, LookUp { player }, |world, result| match result {
            Ok((_, accounts)) => Ok(read(world, accounts.first())),
            Err(error) => Err(error.to_string()),
        })
    }
}

fn queue<'w>(world: &'w mut World, script: &str) -> &'w mut Queue {
    world.resource_mut::<Queues>().into_inner().0.entry(script.to_owned()).or_default()
}

pub(crate) fn waiting(world: &World, script: &Script) -> usize {
    world.resource::<Queues>().0.get(&script.name).map_or(0, |queue| queue.waiting.len())
}

pub(crate) fn submit_due(world: &mut World) {
    submit(world, |queue| PER_TICK.min(IN_FLIGHT_MAX.saturating_sub(queue.in_flight)));
}

/// At a stop, there is no later tick to wait for.
pub(crate) fn flush(world: &mut World) {
    submit(world, |_| usize::MAX);
}

fn submit(world: &mut World, room: fn(&Queue) -> usize) {
    let mut due = Vec::new();
    for queue in world.resource_mut::<Queues>().0.values_mut() {
        let count = room(queue).min(queue.waiting.len());
        queue.in_flight += count;
        due.extend(queue.waiting.drain(..count));
    }
    due.into_iter().for_each(|submit| submit(world));
}

/// An error says why the script has to be stopped.
pub(crate) fn ask(
    world: &mut World,
    script: &Arc<Script>,
    id: u64,
    question: Question,
) -> Result<(), String> {
    let (asker, plugin) = (Asker { script: script.clone(), id }, script.plugin_id());
    let answer = match question {
        Question::Players {} => Ok(events::everyone(world)),
        Question::Find { player } => match player.parse() {
            Ok(player) => {
                return asker.with_account(world, player, |_, found| json!(found.map(events::identity)));
            }
            Err(_) => Ok(Json::Null),
        },
        Question::Account { player } => {
            let read =
                |world: &World, found: Option<&Account>| account(world, found.unwrap_or(&Account::default()));
            return asker.with_account(world, player.into(), read);
        }
        Question::Can { player, node } => {
            return asker.with_account(world, player.into(), move |world, found| {
                json!(found.is_some_and(|it| permissions::decide(world, it, &node.to_lowercase()).allows()))
            });
        }
        Question::Record { player: Some(player), name } => {
            let read =
                move |_: &World, found: Option<&Account>| record(found.map(|it| it.record(&plugin, &name)));
            return asker.with_account(world, player.into(), read);
        }
        Question::Record { player: None, name } => {
            return asker.enqueue(world, ReadSharedRecord { plugin, name }, |_, result| {
                result.map(|(found, _)| record(Some(&found))).map_err(|error| error.to_string())
            });
        }
        Question::Commit { player, steps } => {
            let blank = match player {
                Some(player) => Transaction::new(&plugin, &plugin, player),
                None => Transaction::for_server(&plugin),
            };
            match steps.into_iter().try_fold(blank, |transaction, step| step.add_to(transaction, world)) {
                Ok(transaction) => return commit(world, asker, transaction),
                Err(mistake) => Err(mistake),
            }
        }
    };
    asker.answer(world, answer);
    Ok(())
}

fn commit(world: &mut World, asker: Asker, transaction: Transaction) -> Result<(), String> {
    let script = asker.script.clone();
    asker.enqueue(world, transaction, move |world, result| {
        let now = now(world);
        if let Some(running) = live::running(world, &script) {
            running.transactions += 1;
            // Few scripts look at why they were refused, and this reason is the owner's to mend.
            if let Err(StoreError::Invalid(why)) = &result {
                running.log(now, &format!("A transaction was refused: {why}"), true);
            }
        }
        Ok(outcome(result.map(|(outcome, _)| outcome)))
    })
}

fn outcome(result: Result<Result<Applied, Refused>, StoreError>) -> Json {
    let reason = match result {
        Ok(Ok(_)) => return json!({ "ok": true }),
        Ok(Err(Refused::Waiting { left, .. })) => {
            return json!({ "ok": false, "reason": "waiting", "secondsLeft": left.as_secs_f64().ceil() });
        }
        Ok(Err(Refused::AlreadyDone { .. })) => "already-done",
        Ok(Err(Refused::NotWaiting)) => "not-waiting",
        Ok(Err(Refused::NotEnough(_))) => "not-enough",
        Ok(Err(Refused::AlreadyOwned(_))) => "already-owned",
        Ok(Err(Refused::CountTooLow(_))) => "count-too-low",
        Ok(Err(Refused::StaleRecord(_))) => "stale-record",
        Ok(Err(Refused::UnknownPlayer)) => "unknown-player",
        Ok(Err(other)) => return json!({ "ok": false, "reason": "invalid", "message": format!("{other:?}") }),
        Err(error) => {
            let reason = if matches!(error, StoreError::Invalid(_)) { "invalid" } else { "storage-failed" };
            return json!({ "ok": false, "reason": reason, "message": error.to_string() });
        }
    };
    json!({ "ok": false, "reason": reason })
}

fn record(record: Option<&Record>) -> Json {
    json!({ "value": record.map_or("", |it| &it.value), "version": record.map_or(0, |it| it.version) })
}

/// Without its records, which belong to their plugins.
fn account(world: &World, account: &Account) -> Json {
    let crates = account.crates.iter();
    let groups = account.grants.iter().filter_map(|grant| match &grant.what {
        Granted::Group(group) => Some(group),
        Granted::Node(_) => None,
    });
    json!({
        "crates": Vec::from_iter(crates.map(|(id, it)| json!([id, { "keys": it.keys.get(), "unlocks": it.unlocked }]))),
        "balances": Vec::from_iter(account.balances.iter().map(|(id, money)| (id, events::number(*money)))),
        "currency": Currency::default(),
        "groups": Vec::from_iter(groups),
        "online": Player::with_uuid(world, account.uuid).is_some(),
    })
}
