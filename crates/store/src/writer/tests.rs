//! Faults that can only be caused from inside the writer's own connection, or with smaller limits.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use keyfall_core::Keys;
use tempfile::TempDir;

use super::Limits;
use crate::error::Result;
use crate::sql::{CommitError, Row, Sql, Value};
use crate::sqlite::Sqlite;
use crate::{
    Actor, Committed, Gift, Give, GiveOutcome, Identity, LookUp, Options, Reader, RequestId, Store,
    StoreError,
};

/// What happens at a commit.
enum Fault {
    LandsUnacknowledged,
    IsLostUnacknowledged,
    /// It succeeds, and then this statement is run on the writer's connection.
    IsFollowedBy(&'static str),
    /// It succeeds, but until then another server is writing, and holds the rows that are to be pruned.
    HasCompany,
}

/// A real database whose next commits go as a test says.
struct Faulty {
    sqlite: Sqlite,
    faults: Arc<Mutex<VecDeque<Fault>>>,
}

impl Faulty {
    fn be_alone(&self) -> Result<()> {
        match self.faults.lock().unwrap().front() {
            Some(Fault::HasCompany) => Err(StoreError::Locked),
            _ => Ok(()),
        }
    }
}

impl Sql for Faulty {
    fn execute(&self, statement: &'static str, params: &[Value<'_>]) -> Result<usize> {
        if statement.starts_with("DELETE FROM requests") {
            self.be_alone()?;
        }
        self.sqlite.execute(statement, params)
    }

    fn for_each(
        &self,
        query: &'static str,
        params: &[Value<'_>],
        visit: &mut dyn FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<()> {
        self.sqlite.for_each(query, params, visit)
    }

    fn begin_read(&self) -> Result<()> {
        self.sqlite.begin_read()
    }

    fn begin_write(&self) -> Result<()> {
        self.sqlite.begin_write()
    }

    fn begin_alone(&self) -> Result<()> {
        self.be_alone().and_then(|()| self.begin_write())
    }

    fn lock(&self, holder: &str) -> Result<()> {
        self.sqlite.lock(holder)
    }

    fn commit(&self) -> Result<(), CommitError> {
        let in_doubt = Err(CommitError::InDoubt(sync_failed()));
        match self.faults.lock().unwrap().pop_front() {
            None | Some(Fault::HasCompany) => self.sqlite.commit(),
            Some(Fault::LandsUnacknowledged) => self.sqlite.commit().and(in_doubt),
            Some(Fault::IsLostUnacknowledged) => in_doubt,
            Some(Fault::IsFollowedBy(pragma)) => {
                self.sqlite.commit().inspect(|()| self.for_each(pragma, &[], &mut |_| Ok(())).unwrap())
            }
        }
    }

    fn rollback(&self) {
        self.sqlite.rollback();
    }
}

fn sync_failed() -> StoreError {
    StoreError::Failed("sync failed".into())
}

struct Rig {
    store: Store,
    faults: Arc<Mutex<VecDeque<Fault>>>,
    options: Options,
    _folder: TempDir,
}

impl Rig {
    fn new(limits: Limits) -> Self {
        let folder = TempDir::new().unwrap();
        let options = Options::new(folder.path().join("keyfall.db"), Identity::Online, "hub".into());
        let faults = Arc::default();
        let sql = Faulty {
            sqlite: Sqlite::open(options.database.file().unwrap(), &options).unwrap(),
            faults: Arc::clone(&faults),
        };
        let limits = Limits { retry: Duration::ZERO, ping: Duration::MAX, ..limits };
        Self {
            store: Store::start(Box::new(sql), &options, limits).unwrap(),
            faults,
            options,
            _folder: folder,
        }
    }

    fn plan(&self, faults: impl IntoIterator<Item = Fault>) {
        self.faults.lock().unwrap().extend(faults);
    }

    fn run_on_writer(&self, pragma: &'static str) {
        self.plan([Fault::IsFollowedBy(pragma)]);
        self.store.call(RequestId::random(), look_up()).unwrap();
    }

    /// Keeps the writer busy until the result is dropped.
    fn hold_writer(&self) -> mpsc::Sender<()> {
        let (release, released) = mpsc::channel();
        let (hold, held) = mpsc::channel();
        let wait = move |_| {
            hold.send(()).unwrap();
            released.recv().unwrap_err();
        };
        self.store.submit(RequestId::random(), look_up(), wait).unwrap();
        held.recv().unwrap();
        release
    }

    fn give(&self) -> Result<Committed<GiveOutcome>> {
        self.store.call(RequestId::random(), gift())
    }

    fn submit_gift(&self) -> Result<mpsc::Receiver<Result<Committed<GiveOutcome>>>> {
        let (answer, answered) = mpsc::channel();
        self.store.submit(RequestId::random(), gift(), move |result| drop(answer.send(result)))?;
        Ok(answered)
    }

    /// The keys given so far, by books that must pass their audit.
    fn keys(&self) -> usize {
        let reader = Reader::open(&self.options.database).unwrap();
        assert_eq!(reader.audit().unwrap().problems, []);
        reader.held("Alex").unwrap().get("emotes").map_or(0, |held| held.keys.get() as usize)
    }
}

fn gift() -> Give {
    let (player, crate_id) = ("Alex".parse().unwrap(), "emotes".parse().unwrap());
    Give {
        player,
        gift: Gift::Keys { crate_id, amount: Keys::from(1) },
        reference: None,
        actor: Actor::Console,
    }
}

fn look_up() -> LookUp {
    LookUp { player: "Alex".parse().unwrap() }
}

#[test]
fn a_commit_that_landed_unacknowledged_is_answered_as_a_success() {
    let rig = Rig::new(Limits::DEFAULT);
    rig.plan([Fault::LandsUnacknowledged, Fault::IsLostUnacknowledged, Fault::IsLostUnacknowledged]);
    assert!(!rig.give().unwrap().repeated);
    assert_eq!(rig.keys(), 1);
}

#[test]
fn a_commit_that_was_lost_is_answered_as_a_failure() {
    let rig = Rig::new(Limits::DEFAULT);
    rig.plan([Fault::IsLostUnacknowledged]);
    assert_eq!(rig.give().unwrap_err(), sync_failed());
    assert_eq!(rig.keys(), 0);
    assert!(rig.give().is_ok());
}

#[test]
fn a_commit_still_in_doubt_at_closing_gets_no_answer() {
    let rig = Rig::new(Limits::DEFAULT);
    let hold = rig.hold_writer();
    rig.plan([Fault::LandsUnacknowledged, Fault::IsLostUnacknowledged]);
    let answer = rig.submit_gift().unwrap();
    rig.store.queue.close();
    drop(hold);
    assert!(answer.recv().is_err());
}

#[test]
fn a_full_disk_refuses_work_until_there_is_room() {
    let rig = Rig::new(Limits::DEFAULT);
    // SQLite raises a limit that is too low to the file's present size.
    rig.run_on_writer("PRAGMA max_page_count = 1");

    let hold = rig.hold_writer();
    let answers: Vec<_> = (0..300).map(|_| rig.submit_gift().unwrap()).collect();
    drop(hold);
    let errors: Vec<_> = answers.iter().filter_map(|answer| answer.recv().unwrap().err()).collect();
    assert!(!errors.is_empty() && errors.iter().all(|error| *error == StoreError::DiskFull), "{errors:?}");
    assert_eq!(rig.keys(), 300 - errors.len());

    rig.run_on_writer("PRAGMA max_page_count = 100000");
    assert!((0..50).all(|_| rig.give().is_ok()));
    assert_eq!(rig.keys(), 350 - errors.len());
}

#[test]
fn a_lock_refuses_writes_until_it_is_released() {
    let rig = Rig::new(Limits { lock_wait: Duration::ZERO, ..Limits::DEFAULT });
    let other = rusqlite::Connection::open(rig.options.database.file().unwrap()).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(rig.give().unwrap_err(), StoreError::Locked);
    assert!(rig.store.call(RequestId::random(), look_up()).is_ok());

    drop(other);
    assert!(rig.give().is_ok());
    assert_eq!(rig.keys(), 1);
}

#[test]
fn a_full_queue_refuses_at_once() {
    let rig = Rig::new(Limits { queue: 2, stall: Duration::MAX, ..Limits::DEFAULT });
    let hold = rig.hold_writer();
    assert!(rig.submit_gift().is_ok() && rig.submit_gift().is_ok());
    assert_eq!(rig.submit_gift().unwrap_err(), StoreError::QueueFull);

    drop(hold);
    rig.store.flush();
    assert_eq!(rig.keys(), 2);
}

#[test]
fn a_stalled_writer_refuses_new_work_until_it_moves_again() {
    let rig = Rig::new(Limits { stall: Duration::ZERO, ..Limits::DEFAULT });
    let hold = rig.hold_writer();
    assert_eq!(rig.submit_gift().unwrap_err(), StoreError::Stalled);
    assert!(!rig.store.is_healthy());

    drop(hold);
    rig.store.flush();
    assert!(rig.give().is_ok());
}

#[test]
fn the_store_is_unhealthy_from_a_failed_commit_until_it_writes_again() {
    let rig = Rig::new(Limits::DEFAULT);
    assert!(rig.store.is_healthy());
    rig.plan([Fault::IsLostUnacknowledged]);
    rig.give().unwrap_err();
    rig.store.call(RequestId::random(), look_up()).unwrap();
    assert!(!rig.store.is_healthy());

    rig.give().unwrap();
    assert!(rig.store.is_healthy());
    rig.store.close();
    assert!(!rig.store.is_healthy());
}

#[test]
fn an_observer_hears_of_each_group_that_writes() {
    let rig = Rig::new(Limits::DEFAULT);
    let (commit, commits) = mpsc::channel();
    rig.store.on_commit(move |took| commit.send(took).unwrap());
    let hold = rig.hold_writer();
    assert!(rig.submit_gift().is_ok() && rig.submit_gift().is_ok());
    assert_eq!(rig.store.queue_depth(), 3);

    drop(hold);
    rig.store.flush();
    assert_eq!((commits.try_iter().count(), rig.store.queue_depth()), (1, 0));
}

#[test]
fn a_group_does_not_wait_for_old_rows_that_another_server_is_pruning() {
    let rig = Rig::new(Limits::DEFAULT);
    rig.plan([Fault::HasCompany]);
    rig.give().unwrap();
    assert_eq!(rig.keys(), 1);
}
