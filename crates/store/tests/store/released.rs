//! What plugins stored in schema 8, which had tables of their own, is theirs again after the migration.

use std::fs;

use keyfall_store::{Database, Identity, Refused, Restore, Store, Transaction, transfer};
use tempfile::TempDir;

use crate::books::*;
use crate::history::events;
use crate::stowing::ring;

const SQLITE: &[&str] =
    &[include_str!("../../src/sqlite/0008_books.sql"), "PRAGMA application_id = 0x4B455946"];
const POSTGRES: &[&str] =
    &["DROP SCHEMA public CASCADE; CREATE SCHEMA public", include_str!("../../src/postgres/0008_books.sql")];

/// Alex looted the garden and the cellar, had their wait for the cellar ended, and mined. They put a ring on, took it
/// off and put it on again. The store is closed.
fn version_8() -> Books {
    let books = Books::new();
    books.store.close();
    if books.postgres.is_none() {
        fs::remove_file(&books.path).unwrap();
    }
    books.edit(&if books.postgres.is_some() { POSTGRES } else { SQLITE }.join(";\n"));
    let worn = serde_json::to_string(&[ring()]).unwrap();
    books.edit(&format!(
        "INSERT INTO migrations VALUES (8, 1);
         INSERT INTO settings VALUES ('identity', 'online');
         INSERT INTO accounts VALUES ('{ALEX}', 'Alex', 'alex', 1, 1);
         INSERT INTO balances VALUES ('{ALEX}', 'money', 'coins', 700);
         INSERT INTO lootings VALUES ('a', '{ALEX}', 'garden', 1, 5, NULL, 2, 0), ('b', '{ALEX}', 'cellar', 1, 6, NULL, 1, 1);
         INSERT INTO ledger (at, server_id, request_id, actor, reason, kind, scope, target, amount, material, detail)
         VALUES (5, 'hub', 'a', 'Alex', 'chest', 'item', '', '{ALEX}', 3, 'coal', 'garden'),
                (5, 'hub', 'a', 'Alex', 'chest', 'money', 'coins', '{ALEX}', 500, NULL, 'garden'),
                (6, 'hub', 'b', 'Alex', 'chest', 'note', '', '{ALEX}', 0, NULL, 'cellar'),
                (7, 'hub', 'c', 'console', 'reset-chest', 'note', '', '{ALEX}', 0, NULL, 'cellar'),
                (8, 'hub', 'd', 'Alex', 'mine', 'item', '', '{ALEX}', 1, 'flint', 'quarry'),
                (8, 'hub', 'd', 'Alex', 'mine', 'money', 'coins', '{ALEX}', 200, NULL, 'quarry');
         INSERT INTO characters VALUES ('{ALEX}', 'charms', 4, 'strong', '{worn}');
         INSERT INTO ledger (at, server_id, request_id, actor, reason, kind, scope, source, target, amount, material)
         VALUES (9, 'hub', 'e', 'console', 'give', 'counted', '', NULL, '{ALEX}', 1, 'emotes:ring'),
                (9, 'hub', 'f', 'Alex', 'wear', 'counted', '', '{ALEX}', 'worn:{ALEX}', 1, 'emotes:ring'),
                (9, 'hub', 'g', 'Alex', 'take-off', 'counted', '', 'worn:{ALEX}', '{ALEX}', 1, 'emotes:ring'),
                (9, 'hub', 'h', 'Alex', 'wear', 'counted', '', '{ALEX}', 'worn:{ALEX}', 1, 'emotes:ring');"
    ));
    books
}

/// PostgreSQL is migrated only by a store that has a folder for the backup.
fn upgrade(books: &mut Books) {
    let folder = TempDir::new().unwrap();
    Store::open(options(&books.database, Identity::Online).with_data_folder(folder.path().into()))
        .unwrap()
        .close();
    books.restart();
}

fn assert_whole(books: &Books) {
    books.assert_sound();
    let told: Vec<_> = events(books, "Alex").iter().map(|it| format!("{}: {}", it.reason, it.note)).collect();
    let history = [
        "chest: garden, 3 coal, +5 coins",
        "chest: cellar",
        "reset-chest: cellar",
        "mine: quarry, 1 flint, +2 coins",
    ];
    assert_eq!(told[..4], history);
    assert_eq!(
        told[4..],
        ["give", "wear", "take-off", "wear"].map(|reason| format!("{reason}: 1 emotes:ring"))
    );
    let character = books.account("Alex").record("charms", "character").clone();
    assert_eq!((character.version, character.value, character.items), (4, "strong".into(), vec![ring()]));
    books.run(Transaction::new("charms", "take-off", ALEX).unstow("character", 0)).unwrap();
    let loot = |chest| books.run(Transaction::new("loot", "chest", ALEX).once(chest)).err();
    assert_eq!([loot("garden"), loot("cellar")], [Some(Refused::AlreadyDone { since_ms: 5 }), None]);
    books.assert_sound();
}

#[test]
fn the_tables_of_plugins_are_carried_over() {
    let mut books = version_8();
    upgrade(&mut books);
    assert_whole(&books);
}

#[test]
fn a_backup_from_before_the_migration_has_them_too() {
    let (folder, mut books) = (TempDir::new().unwrap(), Books::new());
    let backup = folder.path().join("old.db");
    Database::back_up(&version_8().database, &backup).unwrap();
    books.store.close();
    Restore::prepare(&backup, &books.database, folder.path()).unwrap().apply().unwrap();
    books.restart();
    assert_whole(&books);
}

#[test]
fn they_move_to_another_database_without_a_start_and_the_source_stays_as_it_was() {
    let (old, mut new) = (version_8(), Books::new());
    new.store.close();
    transfer(&old.database, &new.database, |_| ()).unwrap();
    new.restart();
    assert_whole(&new);
    assert_eq!(old.select("SELECT CAST(MAX(version) AS TEXT) FROM migrations"), ["8"]);
    assert_eq!(old.select("SELECT sheet FROM characters"), ["strong"]);
}

#[test]
fn the_migration_does_not_hide_a_lost_prize() {
    let mut books = version_8();
    books.edit("DELETE FROM ledger WHERE material = 'coal'");
    upgrade(&mut books);
    assert!(matches!(&books.problems()[..], [only] if only.contains("(written: 2, found: 1)")));
}
