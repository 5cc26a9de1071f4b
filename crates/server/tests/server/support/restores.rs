//! A lost database, and the way back.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::cli::{folder, keyfall};
use crate::*;

#[test]
fn a_lost_database_is_refused_and_then_restored() {
    let mut server = server();
    server.join("Alex");
    server.console("keys give Alex emotes 4");
    assert_eq!(keyfall(server.folder(), "backup copy.db").status, 0);
    server.console("keys give Alex emotes 100");
    assert_says(keyfall(server.folder(), "restore copy.db").err, "another Keyfall server is running");

    let mut server = server.restart_after(ShippedPlugins, |folder| {
        assert_says(keyfall(folder, "restore data/keyfall.db").err, "it is the database itself");
        assert_says(keyfall(folder, "restore copy.db").out, "backups/before-restore-");
        fs::write(folder.join("data/keyfall.db"), "").unwrap();
        assert_says(keyfall(folder, "run").err, "keyfall restore");
        assert_says(keyfall(folder, "restore copy.db").out, "The backup adds up: 1 account");
    });
    assert_eq!(server.account("Alex").keys("emotes"), 5);
}

#[test]
fn the_file_for_passwords_is_written_for_its_owner_alone() {
    let folder = folder(&[]);
    keyfall(folder.path(), "init");
    let mode = folder.path().join("config/server.yml").metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);
}
