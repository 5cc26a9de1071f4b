//! The running server, as a request sees it. The tick never waits for anything here.

use std::sync::Arc;
use std::time::Duration;

use jiff::tz::TimeZone;
use keyfall_config::suggest;
use keyfall_core::Currency;
use keyfall_host::files::Reloaded;
use keyfall_host::money::Currencies;
use keyfall_host::settings::Settings;
use keyfall_host::storage::{self, Handle};
use keyfall_keycrate::{Crate, Crates};
use keyfall_store::{Committed, Reader, Request, StoreError};
use tokio::sync::{Semaphore, oneshot, watch};
use tokio::time::timeout;
use valence::prelude::*;

use crate::problem::{Cause, Problem};
use crate::readers::Readers;

/// How many requests storage has from this port at once. Players' requests are never behind more than these.
const IN_STORAGE_MAX: usize = 32;
const QUERIES_MAX: usize = 4;
const TURN_TIME: Duration = Duration::from_secs(5);
/// Longer than the writer waits for a locked database, so that only a commit in doubt runs out of it.
const ANSWER_TIME: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(crate) struct Hub {
    storage: Handle,
    turns: Arc<Semaphore>,
    readers: Arc<Readers>,
    queries: Arc<Semaphore>,
    loaded: watch::Receiver<Arc<Loaded>>,
}

/// What the last load found.
struct Loaded {
    crates: Vec<Arc<Crate>>,
    currencies: Vec<Currency>,
    time_zone: TimeZone,
}

impl Loaded {
    fn read(world: &World) -> Arc<Self> {
        Arc::new(Self {
            crates: world.get_resource::<Crates>().into_iter().flat_map(Crates::iter).cloned().collect(),
            currencies: world.resource::<Currencies>().iter().cloned().collect(),
            time_zone: world.resource::<Settings>().time_zone().clone(),
        })
    }
}

#[derive(Resource)]
struct Reloads(watch::Sender<Arc<Loaded>>);

pub(crate) fn follow_reload(world: &mut World, _: &Reloaded) {
    if let Some(Reloads(reloads)) = world.get_resource() {
        reloads.send_replace(Loaded::read(world));
    }
}

impl Hub {
    pub(crate) fn connect(world: &mut World) -> Self {
        let (reloads, loaded) = watch::channel(Loaded::read(world));
        world.insert_resource(Reloads(reloads));
        Self {
            storage: Handle::new(world),
            turns: Arc::new(Semaphore::new(IN_STORAGE_MAX)),
            readers: Arc::new(Readers::new(storage::database(world))),
            queries: Arc::new(Semaphore::new(QUERIES_MAX)),
            loaded,
        }
    }

    pub(crate) fn crates(&self) -> Vec<Arc<Crate>> {
        self.loaded().crates.clone()
    }

    pub(crate) fn time_zone(&self) -> TimeZone {
        self.loaded().time_zone.clone()
    }

    pub(crate) fn find_crate(&self, id: &str) -> Result<Arc<Crate>, Problem> {
        let loaded = self.loaded();
        let found = find(&loaded.crates, |it| it.id().as_str(), id);
        found.map_err(|which| Cause::UnknownCrate.saying(format!("there is no crate {which}")))
    }

    pub(crate) fn find_currency(&self, id: &str) -> Result<Currency, Problem> {
        let found = find(&self.loaded().currencies, Currency::as_str, id);
        found.map_err(|which| Cause::UnknownCurrency.saying(format!("there is no currency {which}")))
    }

    fn loaded(&self) -> Arc<Loaded> {
        Arc::clone(&self.loaded.borrow())
    }

    /// Runs `work` on the next tick. It must be quick, since every player waits for it.
    pub(crate) async fn on_tick<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut World) -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let (done, result) = oneshot::channel();
        self.storage.on_tick(move |world| drop(done.send(work(world))));
        match timeout(ANSWER_TIME, result).await {
            Ok(Ok(result)) => Ok(result),
            _ => Err(Cause::InDoubt.saying("the server did not answer in time, or is stopping")),
        }
    }

    /// Runs `work` on a connection of its own, so that neither the writer nor the game's histories wait for it.
    pub(crate) async fn query<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Reader) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, Problem> {
        let Ok(Ok(turn)) = timeout(TURN_TIME, Arc::clone(&self.queries).acquire_owned()).await else {
            return Err(Problem::busy("pages are being read"));
        };
        let readers = Arc::clone(&self.readers);
        let answer = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            readers.with(work)
        });
        Ok(answer.await.map_err(|error| StoreError::Failed(error.to_string()))??)
    }

    pub(crate) async fn read<R: Request>(&self, request: R) -> Result<Committed<R::Outcome>, Problem> {
        self.ask(request, |_, _| {}).await
    }

    /// Commits a request, and has the tick `announce` it even if the client has left by then.
    pub(crate) async fn change<R: Request<Outcome: Clone>>(
        &self,
        request: R,
        announce: impl FnOnce(&mut World, Committed<R::Outcome>) + Send + 'static,
    ) -> Result<R::Outcome, Problem> {
        let asked = self.ask(request, |storage, committed| {
            let committed = committed.clone();
            storage.on_tick(move |world| announce(world, committed));
        });
        Ok(asked.await?.outcome)
    }

    async fn ask<R: Request>(
        &self,
        request: R,
        then: impl FnOnce(&Handle, &Committed<R::Outcome>) + Send + 'static,
    ) -> Result<Committed<R::Outcome>, Problem> {
        let Ok(Ok(turn)) = timeout(TURN_TIME, Arc::clone(&self.turns).acquire_owned()).await else {
            return Err(Problem::busy("requests are waiting for storage"));
        };
        // A task of its own keeps the turn until storage has answered, so hanging up cannot queue more.
        let storage = self.storage.clone();
        let answer = tokio::spawn(async move {
            let result = storage.ask(request).await;
            drop(turn);
            result.inspect(|committed| then(&storage, committed))
        });
        match timeout(ANSWER_TIME, answer).await {
            Ok(Ok(result)) => Ok(result?),
            _ => Err(StoreError::InDoubt.into()),
        }
    }
}

/// The one with this id in any letter case, or else the end of a sentence that says which there are.
fn find<T: Clone>(all: &[T], id_of: fn(&T) -> &str, id: &str) -> Result<T, String> {
    let wanted = id.to_lowercase();
    all.iter().find(|it| id_of(it) == wanted).cloned().ok_or_else(|| {
        let known: Vec<&str> = all.iter().map(id_of).collect();
        format!("{id:?} among {}{}", known.join(", "), suggest(id, known.iter().copied()))
    })
}
