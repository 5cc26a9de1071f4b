//! The books move between the back ends.

use keyfall_store::{Database, Identity, OpenError, Refused, Store, TransferError, TransferStep, transfer};
use keyfall_testdb::Cluster;

use crate::books::*;
use crate::items::give_item;
use crate::transactions::{quest, reward};

#[test]
fn the_books_move_there_and_back_with_every_table_and_counter() {
    let Some(cluster) = Cluster::shared() else { return };
    let (first, mut there, mut back) =
        (Books::on(None), Books::on(Some(cluster.database())), Books::on(None));
    first.run(login(ALEX, "Alex", 3));
    first.run(give_item("Alex", "stone", 1));
    first.claim(ALEX);
    first.run(quest().add("opened", 5)).unwrap();
    first.run(reward()).unwrap();
    first.edit("UPDATE ledger SET detail = char(0, 1, 9, 10, 92)");
    let carry = |from: &Books, to: &Database, tables: &mut Vec<&str>| {
        transfer(&from.database, to, |step| {
            if let TransferStep::Copying { table, .. } = step {
                tables.push(table);
            }
        })
    };
    let mut carried = vec!["migrations"];
    for (from, to) in [(&first, &there), (&there, &back)] {
        if from.postgres.is_some() {
            let _server = Store::open(options(&from.database, Identity::Online)).unwrap();
            assert!(matches!(
                carry(from, &to.database, &mut carried),
                Err(TransferError::Open(OpenError::InUse { .. }))
            ));
        }
        to.store.close();
        if from.postgres.is_none() {
            assert!(matches!(
                carry(from, &to.database, &mut carried),
                Err(TransferError::Open(OpenError::InUse { .. }))
            ));
        }
        from.store.close();
        assert_eq!(carry(from, &to.database, &mut carried).unwrap().copy.problems, []);
        assert!(matches!(carry(from, &to.database, &mut carried), Err(TransferError::NotEmpty(_))));
    }

    let tables = first
        .select("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY 1");
    assert_eq!(
        tables,
        there.select("SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1")
    );
    for table in &tables {
        assert!(carried.contains(&table.as_str()), "{table} is not carried");
        assert_eq!(first.columns(table), there.columns(table), "{table}");
    }
    assert_eq!(back.select("SELECT DISTINCT detail FROM ledger"), ["\0\u{1}\t\n\\"]);
    for books in [&mut there, &mut back] {
        books.restart();
        assert_eq!(books.account("Alex"), first.account("Alex"));
        assert!(matches!(books.run(reward()), Err(Refused::AlreadyDone { .. })));
        books.run(give_item("Alex", "stone", 1));
        assert_eq!(books.select("SELECT CAST(id AS TEXT) FROM deliveries"), ["2"]);
    }
}
