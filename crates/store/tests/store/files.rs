use std::fs;
use std::path::Path;

use keyfall_store::{Identity, OpenError, Reader, Store};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::books::*;

/// The name and bytes of everything in the file's folder.
fn folder_of(path: &Path) -> Vec<(String, Vec<u8>)> {
    let files = fs::read_dir(path.parent().unwrap()).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files.map(|file| (file.display().to_string(), fs::read(file).unwrap())).collect();
    files.sort();
    files
}

fn refusal(path: &Path, identity: Identity) -> OpenError {
    let before = folder_of(path);
    let refusal = Store::open(options(path, identity)).err().unwrap();
    assert!(before == folder_of(path), "the folder changed");
    refusal
}

#[test]
fn a_file_that_is_not_ours_is_refused_untouched() {
    let folder = TempDir::new().unwrap();
    let [text, plain, logged] = ["text", "plain", "logged"].map(|name| folder.path().join(name));
    fs::write(&text, "These are my notes, and they are not a database.").unwrap();
    Connection::open(&plain).unwrap().execute_batch("CREATE TABLE notes (text)").unwrap();
    Connection::open(&logged)
        .unwrap()
        .execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
        .unwrap();

    for path in [text, plain, logged] {
        assert!(matches!(refusal(&path, Identity::Online), OpenError::NotOurs { .. }));
        assert!(matches!(Reader::open(&path), Err(OpenError::NotOurs { .. })));
    }
}

#[test]
fn a_database_from_a_newer_keyfall_is_refused_untouched() {
    let books = Books::with_alex(1);
    books.store.close();
    books.edit("INSERT INTO migrations VALUES (999, 0)");
    assert!(matches!(refusal(&books.path, Identity::Online), OpenError::Newer { found: 999, .. }));
    assert!(matches!(Reader::open(&books.path), Err(OpenError::Newer { .. })));
}

#[test]
fn switching_identity_is_refused_once_there_are_accounts() {
    let books = Books::with_alex(1);
    books.store.close();
    assert!(refusal(&books.path, Identity::Offline).to_string().contains("Set auth back to online"));
}

#[test]
fn switching_identity_before_the_first_login_keeps_held_gifts() {
    let mut books = Books::new();
    books.run(give("Alex", 2));
    books.store.close();
    books.store = Store::open(options(&books.path, Identity::Offline)).unwrap();
    books.run(login(ALEX, "Alex", 0));
    assert_eq!(books.keys("Alex"), 2);

    books.store.close();
    assert!(matches!(refusal(&books.path, Identity::Online), OpenError::IdentityChanged { .. }));
}

#[test]
fn a_reader_never_creates_or_migrates_a_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("keyfall.db");
    assert!(matches!(Reader::open(&path), Err(OpenError::Missing)));
    assert!(folder_of(&path).is_empty());

    fs::write(&path, "").unwrap();
    assert!(matches!(Reader::open(&path), Err(OpenError::Missing)));
    assert!(fs::read(&path).unwrap().is_empty());
}

#[test]
fn reading_a_stopped_server_leaves_its_folder_as_it_was() {
    let books = Books::with_alex(1);
    books.store.close();
    let before = folder_of(&books.path);
    assert_eq!(books.keys("alex"), 1);
    assert_eq!(books.reader().account("no such player").unwrap(), None);
    assert!(before == folder_of(&books.path));
}

#[test]
fn files_left_by_a_crash_hold_everything_that_was_answered() {
    let books = Books::with_alex(3);
    let crashed = TempDir::new().unwrap();
    for file in ["keyfall.db", "keyfall.db-wal"] {
        fs::copy(books.path.with_file_name(file), crashed.path().join(file)).unwrap();
    }
    let path = crashed.path().join("keyfall.db");
    let alex = || Reader::open(&path).unwrap().account("Alex").unwrap().unwrap();

    assert_eq!(alex().crates["emotes"].keys, 3.into());
    Store::open(options(&path, Identity::Online)).unwrap().close();
    assert_eq!(alex().crates["emotes"].keys, 3.into());
}
