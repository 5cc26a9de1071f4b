use std::fs;

use keyfall_store::{BackupError, Identity, Reader, RequestId, Store};
use tempfile::TempDir;

use crate::books::*;

#[test]
fn a_backup_taken_while_the_server_writes_is_one_file_that_adds_up() {
    let (books, folder) = (Books::with_key_items(2), TempDir::new().unwrap());
    let path = folder.path().join("it's new/copy.db");
    (0..500).for_each(|_| books.store.submit(RequestId::random(), give("Alex", 1), drop).unwrap());
    books.reader().backup(&path).unwrap();

    assert_eq!(Reader::open(&path).unwrap().audit().unwrap().problems, []);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    let restored = Store::open(options(&path, Identity::Online)).unwrap();
    let inventory = restored.call(RequestId::random(), login(ALEX, "Alex", 0)).unwrap().inventory;
    assert_eq!(inventory, Some(books.inventory(ALEX)));
}

#[test]
fn a_backup_never_overwrites_a_file() {
    let (books, other) = (Books::new(), Books::on(None));
    other.run(login(ALEX, "Alex", 1));
    assert!(matches!(books.reader().backup(&other.path), Err(BackupError::Exists { .. })));
    assert_eq!(other.keys("Alex"), 1);
}

#[test]
fn a_failed_backup_leaves_nothing_behind() {
    let (books, folder) = (Books::with_alex(1), TempDir::new().unwrap());
    books.store.close();
    let reader = books.reader();
    if books.postgres.is_some() {
        books.edit("DROP TABLE tallies");
    } else {
        let mut bytes = fs::read(&books.path).unwrap();
        bytes[4096..].fill(0xff);
        fs::write(&books.path, bytes).unwrap();
    }

    assert!(matches!(reader.backup(&folder.path().join("a/b/copy.db")), Err(BackupError::Storage { .. })));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
