use std::fs;

use keyfall_store::{BackupError, DataFolder, Identity, Reader, RequestId, Store};
use tempfile::TempDir;

use crate::books::*;

#[test]
fn a_backup_taken_while_the_server_writes_is_one_file_that_adds_up() {
    let (books, folder) = (Books::with_key_items(2), TempDir::new().unwrap());
    let path = folder.path().join("it's new/copy.db");
    (0..500).for_each(|_| books.store.submit(RequestId::random(), give("Alex", 1), drop).unwrap());
    books.database.back_up(&path).unwrap();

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
    assert!(matches!(books.database.back_up(&other.path), Err(BackupError::Exists { .. })));
    assert_eq!(other.keys("Alex"), 1);
}

#[test]
fn a_failed_backup_leaves_nothing_behind() {
    let (books, folder) = (Books::with_alex(1), TempDir::new().unwrap());
    books.store.close();
    if books.postgres.is_some() {
        books.edit("DROP TABLE tallies");
    } else {
        let mut bytes = fs::read(&books.path).unwrap();
        bytes[4096..].fill(0xff);
        fs::write(&books.path, bytes).unwrap();
    }

    assert!(matches!(
        books.database.back_up(&folder.path().join("a/b/copy.db")),
        Err(BackupError::Storage { .. } | BackupError::Open(_))
    ));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

fn names_in(folder: &std::path::Path) -> Vec<String> {
    let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = files.collect();
    names.sort();
    names
}

#[test]
fn the_drafts_of_killed_backups_are_removed_and_nothing_else_is() {
    let mut books = Books::on(None);
    let backups = books.path.with_file_name("backups");
    fs::create_dir(&backups).unwrap();
    let litter = || {
        [".backup-a1B2c3", ".backup-a1B2c3-journal", ".backup-notes.txt"]
            .map(|name| fs::write(backups.join(name), "x").unwrap())
    };
    litter();
    books.restart();
    assert_eq!(names_in(&backups), [".backup-notes.txt"]);
    litter();
    books.database.back_up(&backups.join("copy.db")).unwrap();
    assert_eq!(names_in(&backups), [".backup-notes.txt", "copy.db"]);
}

#[test]
fn rotation_keeps_the_latest_backups_whatever_time_their_names_show() {
    let (books, data) = (Books::with_alex(1), TempDir::new().unwrap());
    let folder = DataFolder::new(&books.database, data.path());
    let first = folder.back_up_on_schedule(2).unwrap();
    let backups = first.parent().unwrap();
    fs::rename(&first, backups.join("scheduled-29990101-000000-000.1.db")).unwrap();
    fs::write(backups.join("scheduled-29990102-000000-000.db"), "").unwrap();
    let latest = [(); 2].map(|()| folder.back_up_on_schedule(2).unwrap());
    assert_eq!(names_in(backups).iter().map(|name| backups.join(name)).collect::<Vec<_>>(), latest);
}
