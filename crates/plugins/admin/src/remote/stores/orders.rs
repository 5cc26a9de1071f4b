//! Runs the commands that have been fetched from a store, with that store's rights.

use keyfall_core::command_line::{own_ref, without_addresses};
use keyfall_host::commands::{self, Answer, Exchange, Program, Targets};
use keyfall_host::{clock, storage};
use keyfall_store::{Actor, AnyOrderDue, FinishOrder, OrderFate, StartOrders, StartedOrder, split_target};
use valence::prelude::*;

use super::settings::Stores;

const LOOK_TICKS: i64 = 20;

/// Runs one batch at a time.
#[derive(Resource, Default)]
pub(super) struct Runner {
    is_busy: bool,
    unfinished: usize,
    /// Storage has failed one of this batch, so the next should not follow at once.
    should_rest: bool,
    /// Each is dropped once a look that began after it came has found nothing to run.
    waiters: Vec<flume::Sender<()>>,
}

pub(super) fn look_for_work(world: &mut World) {
    if clock::now(world) % LOOK_TICKS == 0 {
        run_due(world, None);
    }
}

pub(super) fn run_due(world: &mut World, waiter: Option<flume::Sender<()>>) {
    let mut runner = world.resource_mut::<Runner>();
    runner.waiters.extend(waiter);
    if std::mem::replace(&mut runner.is_busy, true) {
        return;
    }
    let waiters = std::mem::take(&mut runner.waiters);
    storage::submit(world, AnyOrderDue, move |world, result| {
        let mut runner = world.resource_mut::<Runner>();
        if !result.is_ok_and(|committed| committed.outcome) {
            runner.should_rest = runner.waiters.is_empty();
            return end_batch(world);
        }
        runner.waiters.extend(waiters);
        storage::submit(world, StartOrders, |world, result| {
            let started = result.map(|committed| committed.outcome).unwrap_or_default();
            let mut runner = world.resource_mut::<Runner>();
            (runner.unfinished, runner.should_rest) = (started.len(), started.is_empty());
            if started.is_empty() {
                end_batch(world);
            }
            started.into_iter().for_each(|order| run(world, order));
        });
    });
}

fn end_batch(world: &mut World) {
    let mut runner = world.resource_mut::<Runner>();
    runner.is_busy = false;
    if !runner.should_rest {
        run_due(world, None);
    }
}

pub(super) fn is_revoke(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("revoke"))
}

fn run(world: &mut World, order: StartedOrder) {
    let (line, may_only_give) = match decide(world, &order) {
        Ok(to_run) => to_run,
        Err(fate) => return finish(world, order, fate),
    };
    let program =
        Program { actor: Actor::Store(order.store.clone()), may_only_give, order: Some(order.id.clone()) };
    let handle = storage::Handle::new(world);
    Exchange::run(world, &line, program, move |answer| {
        let fate = match answer {
            Answer::Done { replies, .. } | Answer::Report(replies) => {
                tracing::info!("{} ran {:?}: {}", order.id, order.line, replies.replace('\n', " "));
                OrderFate::Done
            }
            Answer::Refused(reason) => OrderFate::Refused(reason),
            Answer::Failed(_) => OrderFate::Again,
        };
        handle.on_tick(move |world| finish(world, order, fate));
    });
}

/// The line to run now and whether it may only give, or else what becomes of the command.
fn decide(world: &World, order: &StartedOrder) -> Result<(String, bool), OrderFate> {
    let line = match &order.payment {
        Some(payment) if order.line.eq_ignore_ascii_case("revoke") => format!("revoke {payment}"),
        _ => order.line.clone(),
    };
    let is_allowed = world.resource::<Stores>().allows(&order.store, &line);
    let forbidden = || {
        let word = line.split_whitespace().next().unwrap_or_default();
        OrderFate::Refused(format!(
            "A store may only give and revoke. To let it run this, add '{word}' to stores.{}.allow",
            order.store
        ))
    };
    if split_target(&line).is_some() {
        world.resource::<Targets>().check(&line).map_err(OrderFate::Refused)?;
        return Err(if is_allowed { OrderFate::Queued(line) } else { forbidden() });
    }
    let line = match commands::nature(world, &line) {
        Some(nature) if !nature.is_for_stores && !is_allowed => return Err(forbidden()),
        // These change only what is stored, so they need nobody online, and a second run does nothing.
        Some(nature) if nature.takes_ref && !is_revoke(&line) && own_ref(&line).is_none() => {
            format!("{line} ref:{}", order.id)
        }
        Some(nature) if nature.takes_ref => line,
        Some(_) if order.needs_player => return Err(OrderFate::Queued(line)),
        Some(_) if order.may_have_run => return Err(OrderFate::Unknown),
        // Running a line that fits no form gets the refusal in the command's own words.
        _ => line,
    };
    Ok((line, !is_allowed))
}

fn finish(world: &mut World, order: StartedOrder, fate: OrderFate) {
    let StartedOrder { id, delivery, .. } = &order;
    match &fate {
        OrderFate::Refused(reason) => {
            let reason = without_addresses(reason).replace('\n', " ");
            tracing::warn!("{id} was refused, and waits for `deliveries retry {delivery}`: {reason}");
        }
        OrderFate::Unknown => {
            tracing::warn!("{id} may have run; check, then retry or cancel delivery {delivery}")
        }
        OrderFate::Again => world.resource_mut::<Runner>().should_rest = true,
        OrderFate::Done | OrderFate::Queued(_) => {}
    }
    storage::insist(world, FinishOrder { order, fate }, |world| {
        let mut runner = world.resource_mut::<Runner>();
        runner.unfinished -= 1;
        if runner.unfinished == 0 {
            end_batch(world);
        }
    });
}
