//! The SQLite file is damaged, lost or replaced, before a start or under a running store.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use keyfall_store::{
    BackupError, DataFolder, Identity, OpenError, Reader, RequestId, Restore, Store, StoreError,
};
use tempfile::TempDir;

use crate::books::*;

fn start(path: &Path) -> Result<Store, OpenError> {
    Store::open(options(path, Identity::Online))
}

fn log_of(books: &Books) -> PathBuf {
    books.path.with_extension("db-wal")
}

fn back_up(books: &Books) -> PathBuf {
    DataFolder::new(&books.database, Path::new("")).back_up_on_schedule(1).unwrap()
}

fn restore(books: &Books, backup: &Path) {
    Restore::prepare(backup, &books.database, Path::new("")).unwrap().apply().unwrap();
}

/// Waits until the file alone, as a crash would leave it without its log, gives Alex this many keys.
fn wait_for_checkpoint(books: &Books, keys: u8) {
    let folder = TempDir::new().unwrap();
    for attempt in 0..600 {
        let copy = folder.path().join(format!("{attempt}.db"));
        fs::copy(&books.path, &copy).unwrap();
        let alex = Reader::open(&copy).ok().and_then(|reader| reader.account("Alex").ok()?);
        if alex.is_some_and(|alex| alex.crates["emotes"].keys == keys.into()) {
            return;
        }
        sleep(Duration::from_millis(100));
    }
    panic!("there was no checkpoint");
}

#[track_caller]
fn refusal(books: &Books) -> String {
    let [first, second] =
        [(); 2].map(|()| books.store.call(RequestId::random(), give("Alex", 1)).unwrap_err());
    assert!(
        matches!(first, StoreError::Unreachable(_)) && first == second && !books.store.is_healthy(),
        "{first}"
    );
    first.to_string()
}

#[test]
fn a_database_that_is_missing_or_empty_is_refused_in_a_folder_that_had_accounts() {
    for (is_cut, is_from_release) in [(false, false), (true, false), (false, true), (true, true)] {
        let books = Books::on(None);
        books.run(login(ALEX, "Alex", 3));
        let backup = is_from_release.then(|| back_up(&books));
        books.store.close();
        if is_from_release {
            fs::remove_file(books.path.with_file_name("databases.txt")).unwrap();
        }
        if is_cut { fs::write(&books.path, "") } else { fs::remove_file(&books.path) }.unwrap();

        let said = start(&books.path).err().unwrap().to_string();
        assert!(said.contains("keyfall restore") && said.contains("start afresh"), "{said}");
        assert_eq!(fs::read(&books.path).ok(), is_cut.then(Vec::new));
        if let Some(backup) = backup {
            restore(&books, &backup);
            start(&books.path).unwrap();
            assert_eq!(books.keys("Alex"), 3);
        }
    }
}

#[test]
fn a_fresh_start_works_on_purpose_and_where_nobody_had_anything() {
    let mut books = Books::on(None);
    back_up(&books);
    books.store.close();
    fs::remove_file(&books.path).unwrap();
    books.restart();
    books.run(give("Alex", 1));
    let backup = back_up(&books);
    books.store.close();

    let other = books.path.with_file_name("season-2.db");
    start(&other).unwrap();
    DataFolder::new(&other.into(), Path::new("")).back_up_on_schedule(1).unwrap();
    let spared = format!("earlier-{}", backup.file_name().unwrap().display());
    assert!(backup.with_file_name(spared).exists());

    fs::remove_file(&books.path).unwrap();
    assert!(matches!(start(&books.path), Err(OpenError::Lost { .. })));
    fs::remove_file(books.path.with_file_name("databases.txt")).unwrap();
    fs::remove_dir_all(books.path.with_file_name("backups")).unwrap();
    books.restart();
}

#[test]
fn a_log_that_is_deleted_under_a_running_store_is_noticed_and_loses_nothing() {
    for suffix in ["db-wal", "db-shm"] {
        let mut books = Books::on(None);
        books.run(login(ALEX, "Alex", 3));
        fs::remove_file(books.path.with_extension(suffix)).unwrap();
        assert!(refusal(&books).contains("Nothing is lost"));
        books.restart();
        assert_eq!((books.keys("Alex"), books.problems()), (3, Vec::new()));
    }
}

#[test]
fn a_file_that_is_replaced_or_deleted_under_a_running_store_is_noticed_and_rescued() {
    for is_replaced in [true, false] {
        let mut books = Books::on(None);
        books.run(login(ALEX, "Alex", 3));
        let backup = back_up(&books);
        books.run(give("Alex", 4));
        if is_replaced { fs::rename(backup, &books.path) } else { fs::remove_file(&books.path) }.unwrap();

        let said = refusal(&books);
        books.store.close();
        if is_replaced {
            books.restart();
            assert_eq!((books.keys("Alex"), books.problems()), (3, Vec::new()));
            books.store.close();
        }
        let rescued = said.split([' ', ',']).find(|word| word.contains("rescued-")).expect(&said);
        restore(&books, Path::new(rescued));
        assert_eq!(books.keys("Alex"), 7);
    }
}

#[test]
fn a_file_that_is_overwritten_under_a_running_store_is_noticed_and_left_whole() {
    for is_backup in [true, false] {
        let mut books = Books::on(None);
        books.run(login(ALEX, "Alex", 3));
        wait_for_checkpoint(&books, 3);
        let earlier = fs::read(if is_backup { back_up(&books) } else { books.path.clone() }).unwrap();
        books.run(give("Alex", 4));
        wait_for_checkpoint(&books, 7);
        books.run(give("Alex", 1));
        fs::write(&books.path, earlier).unwrap();

        assert!(refusal(&books).contains("overwritten"));
        books.restart();
        assert_eq!((books.keys("Alex"), books.problems()), (3, Vec::new()));
    }
}

#[test]
fn an_idle_store_notices_by_itself() {
    let books = Books::on(None);
    fs::write(&books.path, "").unwrap();
    assert!((0..600).any(|_| {
        sleep(Duration::from_millis(100));
        !books.store.is_healthy()
    }));
}

#[test]
fn another_program_may_write_and_checkpoint() {
    let books = Books::on(None);
    books.run(login(ALEX, "Alex", 0));
    let other = books.other_server();
    for mode in ["PASSIVE", "TRUNCATE", "RESTART"] {
        for _ in 0..2 {
            other.call(RequestId::random(), give("Alex", 1)).unwrap();
            books.edit(&format!("PRAGMA wal_checkpoint({mode})"));
        }
        books.run(give("Alex", 1));
    }
    assert_eq!(books.keys("Alex"), 9);
}

#[test]
fn purchases_reach_the_file_itself_within_seconds() {
    let books = Books::on(None);
    books.run(login(ALEX, "Alex", 0));
    (0..200).for_each(|_| books.store.submit(RequestId::random(), give("Alex", 1), drop).unwrap());
    wait_for_checkpoint(&books, 200);
}

#[test]
fn a_backup_that_is_copied_in_beside_an_old_log_does_not_start_until_it_is_restored() {
    for is_plain_copy in [false, true] {
        let mut books = Books::on(None);
        books.run(login(ALEX, "Alex", 3));
        let backup = back_up(&books);
        books.restart();
        if is_plain_copy {
            fs::copy(&books.path, &backup).unwrap();
        }
        books.run(give("Alex", 4));
        books.restart();
        books.run(give("Alex", 4));
        let log = fs::read(log_of(&books)).unwrap();
        books.store.close();
        fs::write(log_of(&books), log).unwrap();
        fs::copy(&backup, &books.path).unwrap();

        assert!(matches!(start(&books.path), Err(OpenError::ForeignLog { .. })));
        restore(&books, &backup);
        books.restart();
        assert_eq!((books.keys("Alex"), books.problems()), (3, Vec::new()));
    }
}

#[test]
fn a_flipped_bit_in_an_index_or_a_zeroed_page_fails_the_audit_and_the_backup() {
    for is_zeroed in [false, true] {
        let books = Books::on(None);
        books.run(login(ALEX, "Alex", 3));
        books.store.close();
        let name = if is_zeroed { "bad_keys" } else { "ledger_by_target" };
        let page =
            books.select(&format!("SELECT CAST(rootpage AS TEXT) FROM sqlite_schema WHERE name = '{name}'"));
        let mut bytes = fs::read(&books.path).unwrap();
        let page = bytes.chunks_mut(4096).nth(page[0].parse::<usize>().unwrap() - 1).unwrap();
        if is_zeroed {
            page.fill(0);
        } else {
            page[4090] ^= 1;
        }
        fs::write(&books.path, bytes).unwrap();

        assert!(matches!(books.reader().audit(), Err(StoreError::Damaged(_))));
        let backup = books.database.back_up(&books.path.with_file_name("copy.db"));
        assert!(
            matches!(backup, Err(BackupError::Storage { error: StoreError::Damaged(_), .. })),
            "{backup:?}"
        );
    }
}

#[test]
fn the_database_its_log_and_its_backups_are_for_their_owner_alone() {
    let books = Books::on(None);
    for file in [books.path.clone(), log_of(&books), books.path.with_extension("db-shm"), back_up(&books)] {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600, "{file:?}");
    }
}
