use std::fs;

use keyfall_core::Keys;
use keyfall_store::exylia::{self, ReadError, Row};
use keyfall_store::{Import, Imported, KeyChange, RequestId, StoreError};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::books::*;

fn rows() -> Vec<Row> {
    let unlocked = vec!["wave".parse().unwrap(), "bow".parse().unwrap()];
    let alex = Row { plugin: "ExyliaEmotes".into(), uuid: ALEX, keys: 3.into(), unlocked };
    vec![alex.clone(), Row { uuid: STEVE, keys: 0.into(), unlocked: Vec::new(), ..alex }]
}

fn import(dry_run: bool) -> Import {
    Import { rows: rows().into_iter().map(|row| (emotes(), row)).collect(), dry_run }
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Row>, ReadError> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("export"), bytes).unwrap();
    exylia::read(&folder.path().join("export"))
}

#[test]
fn csv_is_read_as_people_export_it() {
    let plain = format!(
        "plugin,uuid,keys,unlocked\nExyliaEmotes,{ALEX},3,\"wave,bow\"\nExyliaEmotes,{STEVE},0,NULL\n"
    );
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{plain}").encode_utf16().flat_map(bytes).collect();
    let exports: [Vec<u8>; 7] = [
        format!("\u{feff}{}", plain.replace('\n', "\r\n")).into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        format!("sep=;\nKEYS;Unlocked;ID;UUID;Plugin\n\"3\";Wave, bow;a;{ALEX};ExyliaEmotes\n;;;;\n0,0;;b;{STEVE};ExyliaEmotes").into(),
        format!("uuid\tplugin\tkeys\tunlocked\n{}\tExyliaEmotes\t3\twave,bow\n\n{STEVE}\tExyliaEmotes\t0\t\\N\n", ALEX.simple()).into(),
        format!("Players\n\n{plain}").into(),
        plain.clone().into(),
    ];
    exports.iter().for_each(|export| assert_eq!(read(export).unwrap(), rows()));
}

#[test]
fn every_bad_row_is_reported_with_its_line() {
    let lines = [
        "plugin,uuid,keys,unlocked".to_owned(),
        format!("A,{ALEX},1,"),
        String::new(),
        "A,Alex,1,".to_owned(),
        format!("B,{ALEX},-1,"),
        format!("C,{ALEX},1.000,"),
        format!("D,{ALEX},1,wave,bow"),
        format!("A,{ALEX},2,"),
        format!("E,{ALEX},1,two words"),
        format!("F,{ALEX},1"),
    ];
    let error = read(lines.join("\r\n")).unwrap_err();
    assert!(error.to_string().contains("export:4: uuid is \"Alex\""), "{error}");
    let ReadError::BadRows { rows, .. } = error else { panic!() };
    assert_eq!(rows.iter().map(|(line, _)| *line).collect::<Vec<_>>(), [4, 5, 6, 7, 8, 9, 10]);
}

#[test]
fn a_file_without_the_columns_is_refused() {
    for bytes in [&b""[..], b"name,keys\nAlex,3\n", b"PK\x03\x04\xff", b"SQLite format 3\0 and no more"] {
        assert!(matches!(read(bytes), Err(ReadError::Unreadable { .. })));
    }
}

#[test]
fn a_sqlite_file_is_read_whatever_it_is_called() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("export.csv");
    let table = format!(
        "CREATE TABLE exylia_crate_players (id, plugin, uuid, keys, unlocked);
         INSERT INTO exylia_crate_players
         VALUES ('a', 'ExyliaEmotes', '{ALEX}', 3, 'wave,bow'), ('b', 'ExyliaEmotes', '{STEVE}', '0', NULL)"
    );
    Connection::open(&path).unwrap().execute_batch(&table).unwrap();
    assert_eq!(exylia::read(&path).unwrap(), rows());
}

#[test]
fn an_import_run_twice_doubles_nothing_and_keeps_the_owners_edits() {
    let books = Books::with_alex(1);
    books.run(grant("Alex", "bow"));
    let added = Imported { rows: 2, already: 0, keys: 3, unlocks: 1 };
    assert_eq!([books.run(import(true)), books.run(import(false))], [added; 2]);
    books.run(keys("Alex", KeyChange::Take(2.into())));

    assert_eq!(books.run(import(false)), Imported { already: 2, ..Imported::default() });
    assert_eq!((books.keys("Alex"), books.unlocked("Alex").join(",")), (2, "bow,wave".to_owned()));
    books.assert_sound();
}

#[test]
fn an_imported_player_gets_a_name_but_no_start_keys_at_first_login() {
    let books = Books::new();
    books.run(import(false));
    assert_eq!(books.reader().account(&ALEX.to_string()).unwrap().unwrap().name, ALEX.to_string());
    assert!(books.run(login(ALEX, "Alex", 9)).first);
    assert_eq!(books.keys("Alex"), 3);
}

#[test]
fn an_import_that_would_overflow_a_balance_imports_nothing() {
    let books = Books::with_alex(0);
    books.run(keys("Alex", KeyChange::Set(Keys::MAX)));
    let mut request = import(false);
    request.rows.reverse();
    assert!(matches!(books.store.call(RequestId::random(), request), Err(StoreError::Invalid(_))));
    assert_eq!(books.reader().audit().unwrap().accounts, 1);
}
