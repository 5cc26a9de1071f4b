//! Requests that nobody sends again, through outages and crashes.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use keyfall_store::{Actor, Give, Request, Revoke, Spool, Spooled, StoreError};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::books::*;
use crate::votes::vote;

#[derive(Debug, PartialEq)]
enum Heard {
    Spooled,
    Committed,
    Refused,
    Failed,
}

struct Rig {
    spool: Spool,
    books: Books,
    path: PathBuf,
    _folder: TempDir,
}

impl Rig {
    fn new() -> Self {
        let (books, folder) = (Books::on(None), TempDir::new().unwrap());
        books.run(login(ALEX, "Alex", 0));
        let path = folder.path().join("spool.jsonl");
        Self { spool: open_spool(&path, &books), books, path, _folder: folder }
    }

    fn submit<R: Request + Into<Spooled>>(&self, request: R) -> impl Fn() -> Heard + use<R> {
        let (tell, heard): (_, Receiver<Heard>) = mpsc::channel();
        let spooled = tell.clone();
        self.spool.submit(
            request,
            move || drop(spooled.send(Heard::Spooled)),
            move |result| {
                let _ = tell.send(match result {
                    Ok(_) => Heard::Committed,
                    Err(StoreError::Invalid(_)) => Heard::Refused,
                    Err(_) => Heard::Failed,
                });
            },
        );
        move || heard.recv_timeout(Duration::from_secs(60)).unwrap()
    }

    fn lock(&self) -> Connection {
        let other = Connection::open(&self.books.path).unwrap();
        other.execute_batch("BEGIN IMMEDIATE").unwrap();
        other
    }
}

fn open_spool(path: &Path, books: &Books) -> Spool {
    Spool::open(path, &books.store, drop).unwrap()
}

#[test]
fn while_storage_works_nothing_is_written() {
    let rig = Rig::new();
    assert_eq!(
        [rig.submit(give("Alex", 2))(), rig.submit(give("Alex", 0))()],
        [Heard::Committed, Heard::Refused]
    );
    assert_eq!((rig.books.keys("Alex"), rig.path.exists()), (2, false));
}

#[test]
fn during_a_lock_requests_are_acknowledged_and_then_applied_in_order() {
    let rig = Rig::new();
    let lock = rig.lock();
    let reference = "order".parse().ok();
    let bought = rig.submit(Give { reference: reference.clone(), ..give("Alex", 5) });
    assert_eq!(bought(), Heard::Spooled);
    let revoked = rig.submit(Revoke { reference: reference.unwrap(), actor: Actor::Rcon, command: None });
    let voted = rig.submit(vote("Alex"));
    assert_eq!([revoked(), voted()], [Heard::Spooled, Heard::Spooled]);
    assert_eq!(fs::read_to_string(&rig.path).unwrap().lines().count(), 3);

    drop(lock);
    assert_eq!([bought(), revoked(), voted()], [Heard::Committed, Heard::Committed, Heard::Committed]);
    drop(rig.spool);
    assert_eq!((rig.books.keys("Alex"), rig.path.exists()), (1, false));
    rig.books.assert_sound();
}

#[test]
fn what_a_crash_leaves_is_applied_once_however_often_it_is_found() {
    let rig = Rig::new();
    rig.books.store.close();
    assert_eq!(
        [rig.submit(give("Alex", 2))(), rig.submit(give("Alex", 3))()],
        [Heard::Spooled, Heard::Spooled]
    );
    let Rig { spool, mut books, path, _folder } = rig;
    drop(spool);
    let cut_off = [fs::read(&path).unwrap(), br#"{"id":"0199"#.to_vec()].concat();

    for _ in 0..2 {
        fs::write(&path, &cut_off).unwrap();
        books.restart();
        drop(open_spool(&path, &books));
        assert_eq!((books.keys("Alex"), path.exists()), (5, false));
    }
}

#[test]
fn a_request_that_cannot_be_kept_either_fails_and_is_never_applied() {
    let rig = Rig::new();
    fs::create_dir(&rig.path).unwrap();
    let lock = rig.lock();
    assert_eq!(rig.submit(give("Alex", 2))(), Heard::Failed);
    drop(lock);
    assert_eq!(rig.submit(give("Alex", 1))(), Heard::Committed);
    assert_eq!(rig.books.keys("Alex"), 1);
}

#[test]
fn a_request_that_fails_by_itself_is_kept_and_holds_up_no_other() {
    let rig = Rig::new();
    rig.books.edit(
        "CREATE TRIGGER broken BEFORE INSERT ON ledger WHEN NEW.amount = 7 BEGIN SELECT RAISE(ABORT, 'no ink'); END",
    );
    assert_eq!(
        [rig.submit(give("Alex", 7))(), rig.submit(give("Alex", 1))()],
        [Heard::Spooled, Heard::Committed]
    );

    rig.books.edit("DROP TRIGGER broken");
    drop(rig.spool);
    drop(open_spool(&rig.path, &rig.books));
    assert_eq!(rig.books.keys("Alex"), 8);
}

#[test]
fn a_damaged_file_is_refused_with_its_line_and_left_alone() {
    let rig = Rig::new();
    fs::write(&rig.path, "\n{\"id\": 5}\n").unwrap();
    let error = Spool::open(&rig.path, &rig.books.store, drop).err().unwrap();
    assert!(error.to_string().contains("line 2"), "{error}");
    assert!(rig.path.exists());
}

#[test]
fn a_revoke_cannot_overtake_a_give_that_the_lock_has_outlasted() {
    let rig = Rig::new();
    let (lock, reference) = (rig.lock(), "order".parse().ok());
    let bought = rig.submit(Give { reference: reference.clone(), ..give("Alex", 5) });
    std::thread::sleep(Duration::from_millis(800));
    let revoked = rig.submit(Revoke { reference: reference.unwrap(), actor: Actor::Rcon, command: None });
    // The give waits for three seconds, so the revoke has time left when the give fails.
    while rig.books.store.is_healthy() {
        std::thread::sleep(Duration::from_millis(5));
    }
    drop(lock);
    for hear in [&bought as &dyn Fn() -> Heard, &revoked] {
        while hear() != Heard::Committed {}
    }
    assert_eq!(rig.books.keys("Alex"), 0);
}
