use std::fs;
use std::path::{Path, PathBuf};

use keyfall_store::{OpenError, Reader, Restore, RestoreError, Restored};
use tempfile::TempDir;

use crate::books::*;
use crate::items::give_item;

/// Alex had 3 keys at the backup, and has 7 now.
fn backed_up() -> (Books, TempDir, PathBuf) {
    let (books, data) = (Books::with_alex(3), TempDir::new().unwrap());
    let backup = data.path().join("copy.db");
    books.database.back_up(&backup).unwrap();
    books.run(give("Alex", 4));
    (books, data, backup)
}

fn restore(books: &Books, backup: &Path, data: &TempDir) -> Result<Restored, RestoreError> {
    Restore::prepare(backup, &books.database, data.path())?.apply()
}

#[test]
fn a_restore_puts_the_backup_in_place_and_keeps_what_it_replaces() {
    let (mut books, data, backup) = backed_up();
    books.store.close();
    let before = fs::read(&backup).unwrap();
    let kept = restore(&books, &backup, &data).unwrap().kept.unwrap();
    books.restart();
    books.run(give_item("Alex", "stone", 1));
    assert_eq!((books.keys("Alex"), books.problems()), (3, Vec::new()));
    assert!(before == fs::read(&backup).unwrap());
    assert_eq!(
        Reader::open(&kept).unwrap().account("Alex").unwrap().unwrap().crates["emotes"].keys,
        7.into()
    );

    books.store.close();
    restore(&books, &kept, &data).unwrap();
    assert_eq!(books.keys("Alex"), 7);
}

#[test]
fn nothing_is_restored_while_a_server_has_the_database_open() {
    let (books, data, backup) = backed_up();
    assert!(matches!(restore(&books, &backup, &data), Err(RestoreError::Open(OpenError::InUse { .. }))));
    books.run(give("Alex", 1));
    assert_eq!(books.keys("Alex"), 8);
}

#[test]
fn a_backup_that_cannot_be_trusted_changes_nothing() {
    let (books, data, backup) = backed_up();
    books.store.close();
    let whole = fs::read(&backup).unwrap();
    let mut zeroed = whole.clone();
    zeroed[8 * 4096..9 * 4096].fill(0);
    for (bytes, why) in [
        (&b""[..], "it is empty"),
        (b"These are my notes, and they are not a database.", "not a Keyfall database"),
        (&whole[..whole.len() / 2], "damaged"),
        (&zeroed, "damaged"),
    ] {
        fs::write(&backup, bytes).unwrap();
        let said = restore(&books, &backup, &data).unwrap_err().to_string();
        assert!(said.contains(why) && said.contains("Nothing was changed"), "{said}");
    }
    assert!(restore(&books, &data.path().join("no such file"), &data).is_err());
    assert_eq!(books.keys("Alex"), 7);
}
