//! `account transfer` and `account erase`, as an admin meets them.

use std::fs;

use keyfall::ShippedPlugins;
use keyfall_testkit::TestServer;

use super::edit_database;
use crate::{assert_says, count, server, server_with};

fn code(preview: &str) -> &str {
    &preview.split_once("/account confirm ").unwrap_or_else(|| panic!("{preview}")).1[..6]
}

pub(crate) fn confirmed(server: &mut TestServer, command: &str) -> String {
    let preview = server.console(command);
    server.console(&format!("account confirm {}", code(&preview)))
}

fn is_in_the_file(server: &TestServer, word: &str) -> bool {
    // Read by another process, since closing the file here would drop the server's locks on it.
    let mut grep = std::process::Command::new("grep");
    grep.args(["-qia", word, "keyfall.db", "keyfall.db-wal"]).current_dir(server.folder().join("data"));
    grep.status().unwrap().success()
}

#[test]
fn a_transfer_is_previewed_backed_up_and_handed_to_the_player_who_is_online() {
    let mut server = server();
    let (_, sam) = (server.join("Alex"), server.join("Sam"));
    server.console("give Alex diamond 5");
    server.console("keys give Alex emotes 3");
    let preview = server.console("account transfer Alex Sam");
    assert_says(&preview, "has played too");
    assert_eq!(server.account("Sam").keys("emotes"), 1);

    let done = server.console(&format!("account confirm {}", code(&preview)));
    assert!(fs::exists(done.split_once("The backup is ").unwrap().1).unwrap());
    server.ticks(20);
    assert_eq!((count(&server, sam, "diamond"), server.account("Sam").keys("emotes")), (5, 5));
    assert!(!server.console("list").contains("Alex"));
    assert_says(server.console("history Sam"), "from Alex (");
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn nothing_happens_without_the_code_or_without_the_backup() {
    let mut server = server_with(&[("config/server.yml", "auth: offline")]);
    server.join("Alex");
    server.join("Sam");
    let preview = server.console("account erase Alex");
    assert_says(server.console("account confirm 1"), "Error: That is not the code");
    assert_says(
        server.console(&format!("account confirm {}", code(&preview))),
        "Error: That is not the code",
    );
    server.write("data/backups", "a file where the folder should be");
    assert_says(confirmed(&mut server, "account transfer Alex Sam"), "Error: Nothing was moved");
    assert_says(server.console("account transfer Alex Nobody"), "Error: Nobody has joined as Nobody");
    let mojangs = "069a79f4-44e9-4726-a5be-fca90e38aaf5";
    assert_says(server.console(&format!("account transfer Alex {mojangs}")), "offline-mode");
    assert_eq!(server.account("Alex").keys("emotes"), 1);
}

#[test]
fn the_node_alone_does_not_let_a_player_take_over_an_operator() {
    let mut server = server();
    let (_, sam) = (server.join("Alex"), server.join("Sam"));
    let ask = |server: &mut TestServer, command: &str| {
        server.chat(sam);
        server.command(sam, command);
        server.ticks(3);
        server.chat(sam).join("\n")
    };
    assert_says(ask(&mut server, "account transfer Alex Sam"), "Error: ");
    server.console("perm add Sam keyfall.command.account");
    server.console("op Alex");
    assert_says(ask(&mut server, "account transfer Alex Sam"), "only an operator");
    server.console("deop Alex");
    let preview = ask(&mut server, "account transfer Alex Sam");
    assert_says(ask(&mut server, &format!("account confirm {}", code(&preview))), "Moved everything");
}

#[test]
fn an_erasure_makes_no_backup_and_names_those_that_hold_the_player() {
    let mut server = server();
    server.join("Sam");
    server.console("backup");
    server.join("Zelda");
    server.console("backup");
    assert!(is_in_the_file(&server, "zelda"));
    let done = confirmed(&mut server, "account erase zelda");

    let mut backups: Vec<_> = fs::read_dir(server.folder().join("data/backups"))
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    backups.sort();
    let named: Vec<_> = backups.iter().map(|file| done.contains(file.to_str().unwrap())).collect();
    assert_eq!(named, [false, true], "{done}");
    assert!(!is_in_the_file(&server, "zelda") && !server.console("list").contains("Zelda"));
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_start_finishes_the_wipe_that_a_crash_cut_short() {
    let mut server = server();
    server.join("Sam");
    edit_database(
        &server,
        "INSERT INTO settings VALUES ('wipe-due', 'x'), ('a', printf('%.*c', 9000, '.') || 'zelda');
         DELETE FROM settings WHERE name = 'a'",
    );
    assert!(is_in_the_file(&server, "zelda"));
    let mut server = server.restart(ShippedPlugins);
    server.ticks(3);
    assert!(!is_in_the_file(&server, "zelda"));
}
