//! Databases that are older than this Keyfall, emptied, or set up for other programs.

use std::fs;

use keyfall_store::{Database, Identity, OpenError, Reader, Restore, Store};
use keyfall_testdb::Cluster;
use rusqlite::Connection;
use tempfile::TempDir;

use crate::books::*;

#[test]
fn an_old_schema_is_copied_before_it_is_migrated_and_can_be_backed_up_and_restored() {
    let Some(cluster) = Cluster::shared() else { return };
    let (postgres, data) = (cluster.database(), TempDir::new().unwrap());
    let database: Database = postgres.url().parse().unwrap();
    postgres.query(include_str!("../../../src/postgres/0008_books.sql")).unwrap();
    let rows = format!(
        "INSERT INTO migrations VALUES (8, 1); INSERT INTO accounts VALUES ('{ALEX}', 'Alex', 'alex', 1, 1)"
    );
    postgres.query(&rows).unwrap();
    let start = || Store::open(options(&database, Identity::Online).with_data_folder(data.path().into()));
    let by_hand = data.path().join("by-hand.db");
    database.back_up(&by_hand).unwrap();

    let backups = data.path().join("backups");
    fs::write(&backups, "not a folder").unwrap();
    assert!(matches!(start(), Err(OpenError::Backup(_))));
    assert_eq!(postgres.query("SELECT MAX(version) FROM migrations").unwrap(), [["8"]]);
    fs::remove_file(&backups).unwrap();
    start().unwrap();
    start().unwrap();
    let copies: Vec<_> = fs::read_dir(backups).unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!(copies.len(), 1);
    for copy in [&copies[0], &by_hand] {
        let query = "SELECT MAX(version), (SELECT name FROM accounts) FROM migrations";
        let found =
            Connection::open(copy).unwrap().query_row(query, [], |row| Ok((row.get(0)?, row.get(1)?)));
        assert_eq!(found, Ok((8, "Alex".to_owned())));
    }

    postgres.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public").unwrap();
    assert!(matches!(start(), Err(OpenError::Lost { .. })));
    Restore::prepare(&by_hand, &database, data.path()).unwrap().apply().unwrap();
    start().unwrap();
    assert!(Reader::open(&database).unwrap().account("Alex").unwrap().is_some());
}

#[test]
fn a_schema_from_before_the_first_release_is_refused() {
    let Some(cluster) = Cluster::shared() else { return };
    let postgres = cluster.database();
    postgres.query(include_str!("../../../src/postgres/0008_books.sql")).unwrap();
    postgres.query("INSERT INTO migrations VALUES (7, 1)").unwrap();
    let database: Database = postgres.url().parse().unwrap();
    let refusal = Store::open(options(&database, Identity::Online));
    assert!(matches!(refusal, Err(OpenError::Unreleased { found: 7, .. })));
}

/// Before version 17 there is no such setting, and nothing to reset.
#[test]
fn a_limit_on_transactions_does_not_end_a_long_read() {
    let Some(cluster) = Cluster::shared() else { return };
    let books = Books::on(Some(cluster.database()));
    books.run(login(ALEX, "Alex", 1));
    let name = books.postgres.as_ref().unwrap().name();
    for setting in books.select("SELECT name FROM pg_settings WHERE name IN ('transaction_timeout', 'idle_in_transaction_session_timeout')") {
        cluster.administer(&format!("ALTER DATABASE {name} SET {setting} = '1s'"));
    }
    let dawdle = |_| {
        std::thread::sleep(std::time::Duration::from_millis(1500));
        std::ops::ControlFlow::Continue(())
    };
    let reader = books.reader();
    books.run(give("Alex", 1));
    assert_eq!(reader.history("Alex", dawdle), Ok(true));
}
