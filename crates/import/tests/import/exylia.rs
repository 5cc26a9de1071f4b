//! Exylia's table, as a SQLite file and as people export it.

use std::fs;

use keyfall_import::exylia::{self, ReadError, Row};
use rusqlite::Connection;
use tempfile::TempDir;
use uuid::Uuid;

const ALEX: Uuid = Uuid::from_u128(1);
const STEVE: Uuid = Uuid::from_u128(2);

fn rows() -> Vec<Row> {
    let unlocked = vec!["wave".parse().unwrap(), "bow".parse().unwrap()];
    let alex = Row { plugin: "ExyliaEmotes".into(), uuid: ALEX, keys: 3.into(), unlocked };
    vec![alex.clone(), Row { uuid: STEVE, keys: 0.into(), unlocked: Vec::new(), ..alex }]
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
fn joined_exports_are_read_as_one() {
    let header = "\u{feff}plugin,uuid,keys,unlocked";
    let joined = format!("{header}\nExyliaEmotes,{ALEX},3,\"wave,bow\"\n{header}\nExyliaEmotes,{STEVE},0,\n");
    assert_eq!(read(joined).unwrap(), rows());
}

#[test]
fn an_export_in_another_encoding_is_refused() {
    let plain = format!("plugin,uuid,keys,unlocked,name\nExyliaEmotes,{ALEX},3,,Zoé\n");
    let western: Vec<_> = plain.chars().map(|letter| letter as u8).collect();
    let unmarked = plain.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (export, line) in [(western, 2), (unmarked, 1)] {
        let error = read(export).unwrap_err().to_string();
        let expected = format!("export: line {line} is not valid UTF-8 text; save the file as UTF-8");
        assert!(error.ends_with(&expected), "{error}");
    }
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
fn a_sqlite_file_is_read_with_its_log_and_its_folder_stays_as_it_is() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("players.db");
    let files = || fs::read_dir(&folder).unwrap().count();
    let plugin = Connection::open(&path).unwrap();
    let table = format!(
        "PRAGMA journal_mode = WAL;
         CREATE TABLE exylia_crate_players (plugin, uuid, keys, unlocked);
         INSERT INTO exylia_crate_players VALUES ('ExyliaEmotes', '{ALEX}', 3, 'wave,bow')"
    );
    plugin.execute_batch(&table).unwrap();
    assert_eq!((&exylia::read(&path).unwrap()[..], files()), (&rows()[..1], 3));
    drop(plugin);
    assert_eq!((&exylia::read(&path).unwrap()[..], files()), (&rows()[..1], 1));
}

#[test]
fn an_h2_file_is_named_with_the_way_to_export_it() {
    for header in ["H:2,block:3,blockSize:1000,format:3\n", "H2encrypt\n", "-- H2 0.5/B -- \n"] {
        let message = read([header.as_bytes(), &[0; 64]].concat()).unwrap_err().to_string();
        assert!(message.contains("an H2 database") && message.contains("CALL CSVWRITE("), "{message}");
    }
    let export = format!(
        "\"ID\",\"PLUGIN\",\"UUID\",\"KEYS\",\"UNLOCKED\"\n\"a\",\"ExyliaEmotes\",\"{ALEX}\",\"3\",\"wave,bow\"\n\
         \"b\",\"ExyliaEmotes\",\"{STEVE}\",\"0\",\n"
    );
    assert_eq!(read(export).unwrap(), rows());
}
