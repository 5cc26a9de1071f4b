//! Which databases are opened, and what happens when a connection is cut.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use keyfall_store::{Database, Identity, OpenError, Options, RequestId, Store};
use keyfall_testdb::Cluster;

use crate::books::*;

/// Once armed, it passes the next COMMIT on and hangs up on the client, while PostgreSQL notices nothing.
fn relay(to: u16, armed: Arc<AtomicBool>) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let (mut server, armed) = (TcpStream::connect(("127.0.0.1", to)).unwrap(), Arc::clone(&armed));
            let (mut replies, mut back) = (server.try_clone().unwrap(), client.try_clone().unwrap());
            thread::spawn(move || io::copy(&mut replies, &mut back));
            thread::spawn(move || {
                let mut bytes = [0; 8192];
                while let Ok(length @ 1..) = client.read(&mut bytes) {
                    if bytes[..length].ends_with(b"COMMIT\0") && armed.swap(false, Ordering::SeqCst) {
                        client.shutdown(Shutdown::Both).unwrap();
                        server.write_all(&bytes[..length]).unwrap();
                        loop {
                            thread::park();
                        }
                    }
                    drop(server.write_all(&bytes[..length]));
                }
            });
        }
    });
    port
}

#[test]
fn a_commit_whose_reply_was_lost_is_answered_as_it_turned_out() {
    let Some(cluster) = Cluster::shared() else { return };
    let (books, armed) = (Books::on(Some(cluster.database())), Arc::<AtomicBool>::default());
    books.run(login(ALEX, "Alex", 0));
    let (port, name) = (relay(cluster.port(), Arc::clone(&armed)), books.postgres.as_ref().unwrap().name());
    let far: Database = format!("postgres://keyfall@127.0.0.1:{port}/{name}").parse().unwrap();
    let store = Store::open(Options::new(far, Identity::Online, "far".into())).unwrap();
    let give_and_cut = || {
        armed.store(true, Ordering::SeqCst);
        let is_paid = store.call(RequestId::random(), give("Alex", 1)).is_ok();
        assert!(!armed.load(Ordering::SeqCst));
        u32::from(is_paid)
    };
    let paid = give_and_cut();
    assert_eq!(books.keys("Alex"), paid);

    // The old session is still committing when the new one asks.
    books.edit(
        "CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(600); RETURN NULL; END';
         CREATE CONSTRAINT TRIGGER slow AFTER INSERT ON ledger INITIALLY DEFERRED
         FOR EACH ROW EXECUTE FUNCTION dawdle()",
    );
    assert_eq!(give_and_cut(), 0);
    books.edit("DROP TRIGGER slow ON ledger");
    store.call(RequestId::random(), give("Alex", 1)).unwrap();
    assert_eq!(books.keys("Alex"), paid + 1);
}

#[test]
fn servers_that_start_together_migrate_once_and_refuse_a_foreign_or_newer_database() {
    let Some(cluster) = Cluster::shared() else { return };
    let postgres = cluster.database();
    let database: Database = postgres.url().parse().unwrap();
    let start = |id: &str| Store::open(Options::new(&database, Identity::Online, id.into()));
    postgres.query("CREATE TABLE notes (text TEXT)").unwrap();
    assert!(matches!(start("a"), Err(OpenError::NotOurs { .. })));

    postgres.query("DROP TABLE notes").unwrap();
    let starts =
        thread::scope(|scope| ["a", "b"].map(|id| scope.spawn(move || start(id))).map(|it| it.join()));
    starts.into_iter().for_each(|store| store.unwrap().unwrap().close());
    assert_eq!(postgres.query("SELECT id FROM servers ORDER BY id").unwrap(), [["a"], ["b"]]);

    postgres.query("INSERT INTO migrations VALUES (999, 0)").unwrap();
    assert!(matches!(start("a"), Err(OpenError::Newer { found: 999, .. })));
}

#[test]
fn a_bad_url_is_explained_without_its_password() {
    for (url, why) in [
        ("mysql://me:hunter2@host/db", "names no database"),
        ("postgres://me:hunter2@host", "database is missing"),
        ("postgres://me:a/hunter2@host/db", "%2F"),
        ("postgres://me:hunter2/db", "port"),
        ("postgresql://me:hunter2@host/db?sslmode=on", "sslmode must be"),
    ] {
        let said = url.parse::<Database>().unwrap_err().to_string();
        assert!(said.contains(why) && !said.contains("hunter2"), "{said}");
    }
}
