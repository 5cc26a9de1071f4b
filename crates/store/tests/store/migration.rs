use std::fs;
use std::path::Path;

use keyfall_store::{Identity, OpenError, Reader, Store};
use rusqlite::Connection;

use crate::books::*;
use crate::history::lines;
use crate::items::*;

/// Two keys were held for Alex, who logged in and won `wave`. One key waits for Sam.
fn released() -> Books {
    let books = Books::new();
    books.store.close();
    fs::remove_file(&books.path).unwrap();
    books.edit(include_str!("../../src/sqlite/0008_books.sql"));
    books.edit(&format!(
        "PRAGMA application_id = 0x4B455946;
         PRAGMA journal_mode = WAL;
         INSERT INTO migrations VALUES (8, 1);
         INSERT INTO settings VALUES ('identity', 'online');
         INSERT INTO accounts VALUES ('{ALEX}', 'Alex', 'alex', 1, 1);
         INSERT INTO balances VALUES ('{ALEX}', 'key', 'emotes', 1), ('name:sam', 'key', 'emotes', 1);
         INSERT INTO unlocks VALUES ('{ALEX}', 'emotes', 'wave', 1);
         INSERT INTO inherited VALUES (1, '{ALEX}');
         INSERT INTO ledger (at, server_id, request_id, actor, reason, kind, scope, reward, source, target, amount)
         VALUES (1, 'hub', 'a', 'console', 'give', 'key', 'emotes', NULL, NULL, 'name:alex', 2),
                (2, 'hub', 'b', 'server', 'claim', 'key', 'emotes', NULL, 'name:alex', '{ALEX}', 2),
                (3, 'hub', 'won', 'Alex', 'open', 'key', 'emotes', NULL, '{ALEX}', NULL, 1),
                (3, 'hub', 'won', 'Alex', 'win', 'unlock', 'emotes', 'wave', NULL, '{ALEX}', 1),
                (4, 'hub', 'c', 'console', 'give', 'key', 'emotes', NULL, NULL, 'name:sam', 1);"
    ));
    books
}

fn version(path: &Path) -> i64 {
    Connection::open(path)
        .unwrap()
        .query_row("SELECT MAX(version) FROM migrations", [], |row| row.get(0))
        .unwrap()
}

#[test]
fn a_released_database_keeps_its_keys_and_history() {
    let mut books = released();
    books.restart();

    assert_eq!(lines(&books, "Alex"), ["console give 2 0", "server claim 0 0", "Alex open -1 0"]);
    assert_eq!(lines(&books, "Sam"), ["console give 1 0"]);
    books.run(give_key_items(&ALEX.to_string(), 1));
    assert_eq!((books.claim(ALEX).entries, books.keys("Alex")), (1, 1));
    books.assert_sound();
}

#[test]
fn a_database_from_before_the_first_release_is_refused_untouched() {
    let books = released();
    books.edit("UPDATE migrations SET version = 7");
    let refusal = Store::open(options(&books.path, Identity::Online));
    assert!(matches!(refusal, Err(OpenError::Unreleased { found: 7, .. })));
    assert_eq!(version(&books.path), 7);
}

#[test]
fn a_migration_is_preceded_by_one_backup() {
    let mut books = released();
    assert!(matches!(Reader::open(&books.path), Err(OpenError::Outdated { .. })));
    assert!(Store::open(options(&books.path, Identity::Offline)).is_err());
    books.restart();
    books.restart();
    let backups = fs::read_dir(books.path.with_file_name("backups")).unwrap();
    assert_eq!(backups.map(|file| version(&file.unwrap().path())).collect::<Vec<_>>(), [8]);
}

#[test]
fn nothing_is_migrated_if_the_backup_fails() {
    let books = released();
    fs::write(books.path.with_file_name("backups"), "not a folder").unwrap();
    assert!(matches!(Store::open(options(&books.path, Identity::Online)), Err(OpenError::Backup(_))));
    assert_eq!(version(&books.path), 8);
}
