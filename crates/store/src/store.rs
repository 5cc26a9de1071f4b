//! A server's handle on its writer.

use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::{self, JoinHandle, ThreadId};
use std::time::Duration;

use crate::data_folder::DataFolder;
use crate::database::BackEnd;
use crate::postgres::{Listener, Postgres};
use crate::sql::Sql;
use crate::sqlite::{Guarded, Sqlite};
use crate::writer::{Limits, Pending, Queue, Reads, Writer};
use crate::{Changes, Committed, OpenError, Options, Request, RequestId, StoreError};

/// Takes requests from any thread, and commits them in order on a thread of its own.
///
/// ```
/// use keyfall_store::{Actor, Gift, Give, GiveOutcome, Holding, Identity, Options, Reader, RequestId, Store};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("keyfall.db");
/// let store = Store::open(Options::new(path.clone(), Identity::Online, "hub".into()))?;
/// let gift = Give {
///     player: "Alex".parse()?,
///     gift: Gift::Keys { crate_id: "vote".parse()?, amount: 3.into() },
///     reference: Some("order-1042".parse()?),
///     actor: Actor::Console,
/// };
///
/// assert_eq!(store.call(RequestId::random(), gift)?.outcome, GiveOutcome::Held(Holding::Keys(3.into())));
/// assert!(Reader::open(&path)?.audit()?.problems.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Store {
    pub(crate) queue: Arc<Queue>,
    writer: Mutex<Option<JoinHandle<()>>>,
    /// The threads on which callbacks run.
    callers: [ThreadId; 2],
    listener: Option<Listener>,
}

impl Store {
    /// Opens the database, creating or migrating its tables as needed, and starts the writer.
    ///
    /// A SQLite file and its folder are created too. A PostgreSQL database has to exist.
    pub fn open(options: Options) -> Result<Self, OpenError> {
        let failed = OpenError::at(&options.database);
        options.data_folder().iter().for_each(DataFolder::remove_leftovers);
        let start = |sql, limits| Self::start(sql, &options, limits).map_err(failed);
        match &options.database.0 {
            BackEnd::Sqlite(path) => {
                let guarded = Guarded::new(Sqlite::open(path, &options)?, path).map_err(failed)?;
                start(Box::new(guarded), Limits::DEFAULT)
            }
            BackEnd::Postgres(address) => {
                let postgres = Postgres::open(address, &options)?;
                let own_run = postgres.run();
                let mut store = start(Box::new(postgres), Limits::NETWORK)?;
                if options.recovers {
                    let queue = Arc::clone(&store.queue);
                    let listener = Listener::start(address, own_run, move |changes| queue.tell(changes));
                    store.listener = Some(listener.map_err(failed)?);
                }
                Ok(store)
            }
        }
    }

    pub(crate) fn start(sql: Box<dyn Sql>, options: &Options, limits: Limits) -> Result<Self, StoreError> {
        let queue = Arc::new(Queue::new(limits));
        let (writer, reads) =
            (Writer::new(sql, options, Arc::clone(&queue), limits), Reads::start(options, &queue)?);
        let reader_id = reads.thread_id();
        let writer = thread::Builder::new()
            .name("keyfall-store".into())
            .spawn(move || writer.run(reads))
            .map_err(|error| StoreError::Failed(format!("cannot start the writer: {error}")))?;
        Ok(Self {
            queue,
            callers: [writer.thread().id(), reader_id],
            writer: Mutex::new(Some(writer)),
            listener: None,
        })
    }

    /// Queues a request without waiting for storage.
    ///
    /// `done` runs on the writer's thread, in order of submission, after the commit, so it should only pass
    /// the answer on. An error given to it means that this submission wrote nothing. In one case it is dropped
    /// uncalled: the store closed before it could learn whether the commit landed.
    ///
    /// Lists and histories are read on another thread. They see all that was submitted before them, but may be
    /// answered after later requests.
    ///
    /// # Errors
    ///
    /// The queue is full, the database is away, or the writer has stalled or is closed. `done` is then dropped
    /// uncalled.
    pub fn submit<R: Request>(
        &self,
        id: RequestId,
        request: R,
        done: impl FnOnce(Result<Committed<R::Outcome>, StoreError>) + Send + 'static,
    ) -> Result<(), StoreError> {
        self.queue.push(Box::new(Pending::new(id, request, done)))
    }

    /// Submits a request and waits for its answer. For tests and tools: a tick must never wait for storage.
    pub fn call<R: Request>(&self, id: RequestId, request: R) -> Result<Committed<R::Outcome>, StoreError> {
        if self.is_in_callback() {
            return Err(StoreError::Failed("a callback cannot wait for the writer that runs it".into()));
        }
        let (answer, answered) = mpsc::channel();
        self.submit(id, request, move |result| drop(answer.send(result)))?;
        answered.recv().unwrap_or(Err(StoreError::InDoubt))
    }

    /// Waits until everything submitted so far has been answered, or the database cannot be reached. In a
    /// callback it returns at once.
    pub fn flush(&self) {
        if !self.is_in_callback() {
            self.queue.wait_until_answered();
        }
    }

    /// How many requests have been submitted and not yet answered.
    pub fn queue_depth(&self) -> usize {
        self.queue.depth()
    }

    /// False while the database is away or the writer is stalled or closed, and from a commit that failed until
    /// the next that writes.
    pub fn is_healthy(&self) -> bool {
        self.queue.is_healthy()
    }

    /// Why there is no database to talk to, while there is none.
    pub fn outage(&self) -> Option<StoreError> {
        self.queue.away()
    }

    /// Tells `observer` how long each group that writes took to commit, waiting for locks included.
    ///
    /// It runs on the writer's thread before the group is answered, so it should only record the figure.
    pub fn on_commit(&self, observer: impl Fn(Duration) + Send + Sync + 'static) {
        self.queue.observe(Arc::new(observer));
    }

    /// Tells `observer` what other servers and tools have committed, and never what this store has.
    ///
    /// It runs on a thread of the store's, so it should only pass the news on; follow it with a
    /// [`Refresh`](crate::Refresh). A server on SQLite hears only that its clock has jumped.
    pub fn on_change(&self, observer: impl Fn(&Changes) + Send + Sync + 'static) {
        self.queue.watch(Arc::new(observer));
    }

    /// Refuses new requests, answers those that are queued and closes the database, as dropping does.
    pub fn close(&self) {
        self.queue.close();
        self.listener.iter().for_each(Listener::stop);
        if self.is_in_callback() {
            return;
        }
        // The lock is held over the join so that a second caller waits too.
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        if writer.take().is_some_and(|writer| writer.join().is_err()) {
            tracing::error!("The storage writer had stopped after a panic");
        }
    }

    /// The writer cannot wait for itself.
    fn is_in_callback(&self) -> bool {
        self.callers.contains(&thread::current().id())
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.close();
    }
}
