use std::fs;
use std::path::Path;

use keyfall_store::{
    Actor, CancelDelivery, Choose, Give, GiveOutcome, Identity, OpenError, Reader, RequestId, RevokeOutcome,
    Store, StoreError, Undone,
};
use rusqlite::Connection;

use crate::books::*;
use crate::history::lines;
use crate::items::*;
use crate::money::pay;
use crate::votes::vote;

/// Two keys were held for Alex, who logged in and won `wave` in the request `id`. One key waits for Sam.
fn version_1(id: RequestId) -> Books {
    let books = Books::new();
    books.store.close();
    fs::remove_file(&books.path).unwrap();
    books.edit(include_str!("../../src/sqlite/0001_books.sql"));
    let receipt = r#"{"outcome":{"Ok":{"prizes":[{"reward":"wave","duplicate":false,"refund":0}],"keys_after":1}},"accounts":[]}"#;
    books.edit(&format!(
        "PRAGMA application_id = 0x4B455946;
         PRAGMA journal_mode = WAL;
         INSERT INTO migrations VALUES (1, 1);
         INSERT INTO settings VALUES ('identity', 'online');
         INSERT INTO accounts VALUES ('{ALEX}', 'Alex', 'alex', 1, 1);
         INSERT INTO balances VALUES ('{ALEX}', 'key', 'emotes', 1), ('name:sam', 'key', 'emotes', 1);
         INSERT INTO unlocks VALUES ('{ALEX}', 'emotes', 'wave', 1);
         INSERT INTO requests VALUES ('{id}', unixepoch() * 1000, 'hub', 'open', '{receipt}');
         INSERT INTO ledger (at, server_id, request_id, actor, reason, kind, scope, reward, source, target, amount)
         VALUES (1, 'hub', 'a', 'console', 'give', 'key', 'emotes', NULL, NULL, 'name:alex', 2),
                (2, 'hub', 'b', 'server', 'claim', 'key', 'emotes', NULL, 'name:alex', '{ALEX}', 2),
                (3, 'hub', '{id}', 'Alex', 'open', 'key', 'emotes', NULL, '{ALEX}', NULL, 1),
                (3, 'hub', '{id}', 'Alex', 'win', 'unlock', 'emotes', 'wave', NULL, '{ALEX}', 1),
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
fn a_version_1_database_keeps_its_keys_history_and_request_ids() {
    let id = RequestId::random();
    let mut books = version_1(id);
    books.restart();

    assert_eq!(lines(&books, "Alex"), ["console give 2 0", "server claim 0 0", "Alex open -1 0"]);
    assert_eq!(lines(&books, "Sam"), ["console give 1 0"]);
    assert_eq!(books.store.call(id, open(ALEX, &["bow"], 1, 0)).err(), Some(StoreError::IdReused));
    books.run(give_key_items(&ALEX.to_string(), 1));
    assert_eq!((books.claim(ALEX).entries, books.keys("Alex")), (1, 1));
    books.assert_sound();
}

#[test]
fn a_version_2_database_keeps_its_deliveries_refs_and_request_ids() {
    let (mut books, id) = (version_1(RequestId::random()), RequestId::random());
    books.edit(include_str!("../../src/sqlite/0002_items.sql"));
    let stone = r#"{"thing":{"material":"stone","max_stack":64}}"#;
    let cancelled =
        format!(r#"{{"id":9,"owner":"Alex","item":{stone},"count":1,"on_ground":false,"at_ms":1}}"#);
    books.edit(&format!(
        r#"INSERT INTO migrations VALUES (2, 2);
           INSERT INTO deliveries VALUES (1, 1, '{ALEX}', 'item', 'waiting', 'hub', '{stone}', 0, 3);
           INSERT INTO refs VALUES ('order', 4, 'give sam emotes 1', 'emotes', NULL);
           UPDATE ledger SET reference = 'order' WHERE request_id = 'c';
           INSERT INTO requests VALUES ('{id}', unixepoch() * 1000, 'hub', 'cancel-delivery',
                                        '{{"outcome":{cancelled},"accounts":[]}}');"#
    ));
    books.restart();

    let cancel = CancelDelivery { delivery: "9".parse().unwrap(), actor: Actor::Console };
    assert_eq!(books.store.call(id, cancel).err(), Some(StoreError::IdReused));
    let order = Give { reference: Some("order".parse().unwrap()), ..give("Sam", 1) };
    assert_eq!(books.run(order), GiveOutcome::AlreadyApplied);
    assert_eq!(
        books.revoke("order"),
        RevokeOutcome::Revoked(vec![Undone::Keys { crate_id: emotes(), taken: 1, spent: 0 }])
    );

    books.run(vote(&ALEX.to_string()));
    books.run(pay(&ALEX.to_string(), "5 coins"));
    books.run(Choose { player: ALEX, crate_id: emotes(), changes: vec![("wave".into(), Some("1".into()))] });
    assert_eq!(
        (books.claim(ALEX).entries, books.keys("Alex"), books.money("Alex")),
        (1, 2, "5 coins".into())
    );
    assert_eq!((version(&books.path), books.account("Alex").choices.len()), (9, 1));
    books.assert_sound();
}

#[test]
fn a_migration_is_preceded_by_one_backup() {
    let mut books = version_1(RequestId::random());
    assert!(matches!(Reader::open(&books.path), Err(OpenError::Outdated { .. })));
    assert!(Store::open(options(&books.path, Identity::Offline)).is_err());
    books.restart();
    books.restart();
    let backups = fs::read_dir(books.path.with_file_name("backups")).unwrap();
    assert_eq!(backups.map(|file| version(&file.unwrap().path())).collect::<Vec<_>>(), [1]);
}

#[test]
fn nothing_is_migrated_if_the_backup_fails() {
    let books = version_1(RequestId::random());
    fs::write(books.path.with_file_name("backups"), "not a folder").unwrap();
    assert!(matches!(Store::open(options(&books.path, Identity::Online)), Err(OpenError::Backup(_))));
    assert_eq!(version(&books.path), 1);
}
