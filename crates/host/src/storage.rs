//! Requests to the writer, and their answers back on the tick.
//!
//! Answers are applied in the order of their commits, and each brings fresh copies of the accounts it
//! touched. So an online player's [`Account`](crate::players::Account) is never older than the last
//! answer a plugin has seen.

use std::sync::{Arc, Mutex};

use keyfall_store::{Committed, Identity, OpenError, Options, Request, RequestId, Store, StoreError};
use valence::prelude::*;

use crate::files::{CrateList, Folder};
use crate::players;
use crate::settings::{Auth, Settings};

type Answer = Box<dyn FnOnce(&mut World) + Send>;

pub(crate) struct StoragePlugin;

impl Plugin for StoragePlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(PreUpdate, apply_answers.in_set(valence::client::SpawnClientsSet));
    }
}

#[derive(Resource)]
struct Storage {
    store: Store,
    answered: flume::Sender<Answer>,
    answers: flume::Receiver<Answer>,
}

/// Queues a request, and calls `then` exactly once on a later tick: after the commit, or with an
/// error if nothing was written. The player it was for may have left by then.
pub fn submit<R: Request>(
    world: &World,
    request: R,
    then: impl FnOnce(&mut World, Result<Committed<R::Outcome>, StoreError>) + Send + 'static,
) {
    let storage = world.resource::<Storage>();
    let answered = storage.answered.clone();
    // Either the writer or this thread learns the result, and whichever does takes `then` from here.
    let then = Arc::new(Mutex::new(Some(then)));
    let finish = move |result: Result<Committed<R::Outcome>, StoreError>| {
        let Some(then) = then.lock().ok().and_then(|mut then| then.take()) else { return };
        let _ = answered.send(Box::new(move |world| {
            if let Ok(committed) = &result {
                players::update_accounts(world, &committed.accounts);
            }
            then(world, result);
        }));
    };
    if let Err(error) = storage.store.submit(RequestId::random(), request, finish.clone()) {
        finish(Err(error));
    }
}

pub(crate) fn open(world: &mut World) -> Result<(), OpenError> {
    let settings = world.resource::<Settings>();
    let identity = match settings.auth {
        Auth::Online => Identity::Online,
        Auth::Offline => Identity::Offline,
    };
    let path = world.resource::<Folder>().path().join(&settings.database);
    let mut options = Options::new(path, identity, settings.server_id.clone());
    for declared in &world.resource::<CrateList>().0 {
        options = options.with_crate(declared.id.clone(), &declared.plugin);
    }
    let (answered, answers) = flume::unbounded();
    let store = Store::open(options)?;
    world.insert_resource(Storage { store, answered, answers });
    Ok(())
}

fn apply_answers(world: &mut World) {
    let answers: Vec<Answer> = world.resource::<Storage>().answers.drain().collect();
    for answer in answers {
        answer(world);
    }
}

/// Blocks until nothing is in flight, including the requests that answers give rise to.
pub(crate) fn settle(world: &mut World) {
    while let Some(storage) = world.get_resource::<Storage>() {
        storage.store.flush();
        if storage.answers.is_empty() {
            break;
        }
        apply_answers(world);
    }
}

pub(crate) fn close(world: &mut World) {
    settle(world);
    if let Some(storage) = world.remove_resource::<Storage>() {
        storage.store.close();
    }
}
