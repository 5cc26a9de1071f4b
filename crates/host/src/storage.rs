//! Requests to the writer, and their answers back on the tick.
//!
//! Answers are applied in the order of their commits, and each brings fresh copies of the accounts it
//! touched. So an online player's [`Account`](crate::players::Account) is never older than the last
//! answer a plugin has seen. Lists and histories are the exception: they are read beside the writer,
//! may be answered after later requests, and bring no accounts.

use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use keyfall_core::CrateId;
use keyfall_store::{
    Committed, DataFolder, Database, Options, Refresh, Request, RequestId, Spool, Spooled, Store, StoreError,
};
use valence::prelude::*;

use crate::clock::now;
use crate::error::StartError;
use crate::events::Raised;
use crate::files::{CrateList, Folder};
use crate::mutex::lock;
use crate::players;
use crate::settings::Settings;

/// The pause before a request that must not be lost is submitted again.
const INSIST_TICKS: i64 = 20;
const SPOOL: &str = "data/spool.jsonl";

type Answer = Box<dyn FnOnce(&mut World) + Send>;

/// Raised when another server may have paid a reward that has a limit for the whole server.
#[non_exhaustive]
#[doc(hidden)]
pub struct LimitsChanged {
    /// The crate; `None` if it may be any.
    pub crate_id: Option<CrateId>,
}

impl Raised for LimitsChanged {}

#[derive(SystemSet, Clone, PartialEq, Eq, Hash, Debug)]
pub(crate) struct ApplyAnswers;

pub(crate) struct StoragePlugin;

impl Plugin for StoragePlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(
            PreUpdate,
            (apply_answers, repeat_postponed)
                .chain()
                .in_set(ApplyAnswers)
                .in_set(valence::client::SpawnClientsSet),
        );
    }
}

#[derive(Resource)]
struct Storage {
    spool: Spool,
    store: Arc<Store>,
    answered: flume::Sender<Answer>,
    answers: flume::Receiver<Answer>,
    /// Submissions to repeat.
    postponed: Mutex<Vec<Answer>>,
    /// Threads that will send an answer.
    workers: Mutex<Vec<JoinHandle<()>>>,
}

/// Queues a request, and calls `then` exactly once on a later tick: after the commit, or with an
/// error if nothing was written. The player it was for may have left by then.
pub fn submit<R: Request>(
    world: &World,
    request: R,
    then: impl FnOnce(&mut World, Result<Committed<R::Outcome>, StoreError>) + Send + 'static,
) {
    let storage = world.resource::<Storage>();
    send(&storage.store, request, pass_on(storage, then));
}

/// Calls `done` with the result, on the writer's thread or at once.
fn send<R: Request>(
    store: &Store,
    request: R,
    done: impl FnOnce(Result<Committed<R::Outcome>, StoreError>) + Send + 'static,
) {
    // Either the writer or this thread learns the result, and whichever does takes the callback from here.
    let done = Arc::new(Mutex::new(Some(done)));
    let finish = move |result| {
        if let Some(done) = lock(&done).take() {
            done(result);
        }
    };
    if let Err(error) = store.submit(RequestId::random(), request, finish.clone()) {
        finish(Err(error));
    }
}

/// As [`submit`], for a request that nobody will send again. If storage cannot commit it now, it is synced to a
/// file, `spooled` is called, and it is applied once when storage returns, by this run or the next.
///
/// `then` is called if that happens in this run. An error other than [`StoreError::Invalid`] means that the file
/// could not be written either.
pub fn spool<R: Request + Into<Spooled>>(
    world: &World,
    request: R,
    spooled: impl FnOnce(&mut World) + Send + 'static,
    then: impl FnOnce(&mut World, Result<Committed<R::Outcome>, StoreError>) + Send + 'static,
) {
    let (storage, handle) = (world.resource::<Storage>(), Handle::new(world));
    storage.spool.submit(request, move || handle.on_tick(spooled), pass_on(storage, then));
}

/// Takes an answer from the writer's thread to the tick.
fn pass_on<T: Send + 'static, F: FnOnce(&mut World, Result<Committed<T>, StoreError>) + Send + 'static>(
    storage: &Storage,
    then: F,
) -> impl FnOnce(Result<Committed<T>, StoreError>) + Send + use<T, F> {
    let later = Later(storage.answered.clone());
    move |result| {
        later.run(move |world| {
            if let Ok(committed) = &result {
                players::update_accounts(world, &committed.accounts);
            }
            then(world, result);
        });
    }
}

/// Submits a request again every second until it is committed or the server stops, and then calls `then`.
pub fn insist<R: Request + Clone>(world: &World, request: R, then: impl FnOnce(&mut World) + Send + 'static) {
    submit(world, request.clone(), move |world, result| match result {
        Ok(_) => then(world),
        Err(_) => postpone(world, move |world| insist(world, request, then)),
    });
}

/// Calls `again` within a second, after storage has refused something.
pub fn postpone(world: &World, again: impl FnOnce(&mut World) + Send + 'static) {
    lock(&world.resource::<Storage>().postponed).push(Box::new(again));
}

fn repeat_postponed(world: &mut World) {
    if now(world) % INSIST_TICKS == 0 {
        let postponed = std::mem::take(&mut *lock(&world.resource::<Storage>().postponed));
        postponed.into_iter().for_each(|again| again(world));
    }
}

/// Reads the accounts of everyone online again, after a request that changed more than it could name.
#[doc(hidden)]
pub fn refresh_everyone(world: &World) {
    let players = players::Player::all(world).map(|player| player.account().uuid).collect();
    submit(world, Refresh { players }, |_, _| {});
}

/// Calls `then` once everything that was submitted before has been answered.
pub fn after_commits(world: &World, then: impl FnOnce(&mut World) + Send + 'static) {
    submit(world, Refresh { players: Vec::new() }, |world, _| then(world));
}

/// A way onto the tick for code that has no `World`, in order with storage's answers.
#[derive(Clone)]
struct Later(flume::Sender<Answer>);

impl Later {
    fn run(&self, then: impl FnOnce(&mut World) + Send + 'static) {
        let _ = self.0.send(Box::new(then));
    }
}

/// Storage and the tick, for other threads. Online players' accounts follow what is committed through it.
#[derive(Clone)]
pub struct Handle {
    store: Arc<Store>,
    later: Later,
}

impl Handle {
    /// The handle of a server that has started.
    pub fn new(world: &World) -> Self {
        let storage = world.resource::<Storage>();
        Self { store: Arc::clone(&storage.store), later: Later(storage.answered.clone()) }
    }

    /// Submits a request and blocks until it is answered. The tick must never call it.
    pub fn call<R: Request>(&self, request: R) -> Result<Committed<R::Outcome>, StoreError> {
        self.send(request).recv().unwrap_or(Err(StoreError::InDoubt))
    }

    /// As [`call`](Self::call), for a task.
    pub async fn ask<R: Request>(&self, request: R) -> Result<Committed<R::Outcome>, StoreError> {
        self.send(request).into_recv_async().await.unwrap_or(Err(StoreError::InDoubt))
    }

    /// Runs `then` on the next tick, after the answers that storage has given so far. A stop may drop it.
    pub fn on_tick(&self, then: impl FnOnce(&mut World) + Send + 'static) {
        self.later.run(then);
    }

    fn send<R: Request>(&self, request: R) -> flume::Receiver<Result<Committed<R::Outcome>, StoreError>> {
        let (later, (answer, answered)) = (self.later.clone(), flume::bounded(1));
        send(&self.store, request, move |result| {
            if let Some(accounts) =
                result.as_ref().ok().map(|it| it.accounts.clone()).filter(|it| !it.is_empty())
            {
                later.run(move |world| players::update_accounts(world, &accounts));
            }
            let _ = answer.send(result);
        });
        answered
    }
}

/// Does slow work on a thread of its own, and hands the result to a later tick. A stop waits for it.
pub fn off_tick<T: Send + 'static>(
    world: &World,
    work: impl FnOnce() -> T + Send + 'static,
    then: impl FnOnce(&mut World, T) + Send + 'static,
) {
    let storage = world.resource::<Storage>();
    let answered = storage.answered.clone();
    let mut workers = lock(&storage.workers);
    workers.retain(|worker| !worker.is_finished());
    workers.push(thread::spawn(move || {
        let result = work();
        let _ = answered.send(Box::new(move |world| then(world, result)));
    }));
}

/// Where the database is, for a [`Reader`](keyfall_store::Reader) off the tick.
#[doc(hidden)]
pub fn database(world: &World) -> Database {
    let storage = &world.resource::<Settings>().storage;
    storage.locate(storage.database.clone(), world.resource::<Folder>().path())
}

pub(crate) fn data_folder(world: &World) -> DataFolder {
    DataFolder::new(&database(world), &world.resource::<Folder>().data())
}

pub(crate) fn options(world: &World) -> Options {
    let settings = world.resource::<Settings>();
    let options = Options::new(database(world), settings.identity(), settings.server_id.clone())
        .with_data_folder(world.resource::<Folder>().data());
    let crates = world.resource::<CrateList>().0.iter();
    crates.fold(options, |options, declared| options.with_crate(declared.id.clone(), &declared.plugin))
}

pub(crate) fn open(world: &mut World) -> Result<(), StartError> {
    let (answered, answers) = flume::unbounded();
    let store = Arc::new(Store::open(options(world))?);
    let (path, replayed) = (world.resource::<Folder>().path().join(SPOOL), Later(answered.clone()));
    let refresh =
        move |accounts: Vec<_>| replayed.run(move |world| players::update_accounts(world, &accounts));
    let spool = Spool::open(&path, &store, refresh).map_err(|error| StartError::Spool(path, error))?;
    world.insert_resource(Storage {
        spool,
        store,
        answered,
        answers,
        postponed: Mutex::default(),
        workers: Mutex::default(),
    });
    Ok(())
}

/// For reading its figures. Requests go through [`submit`].
pub(crate) fn store(world: &World) -> &Store {
    &world.resource::<Storage>().store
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
        storage.spool.flush();
        let workers = std::mem::take(&mut *lock(&storage.workers));
        workers.into_iter().for_each(|worker| drop(worker.join()));
        if storage.answers.is_empty() {
            break;
        }
        apply_answers(world);
    }
}

pub(crate) fn close(world: &mut World) {
    settle(world);
    if let Some(Storage { spool, store, .. }) = world.remove_resource::<Storage>() {
        drop(spool);
        store.close();
    }
}
