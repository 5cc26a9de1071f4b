//! What an owner reaches for when a ticket comes in: history, refs, resets, backups and imports.

mod restores;

use std::fs;

use serde_json::Value;

use super::cli::{folder, keyfall};
use super::*;

fn backups(server: &TestServer) -> Vec<String> {
    let files = fs::read_dir(server.folder().join("data/backups")).into_iter().flatten();
    let mut names: Vec<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn history_follows_a_key_from_the_store_to_someone_elses_prize() {
    let mut server = server_with(&[ONLY_WAVE]);
    let [alex, sam] = ["Alex", "Sam"].map(|name| server.join(name));
    server.console("emotesadmin item key Alex ref:order-7");
    server.drop_one(alex);
    server.console("tp Sam 0 65 3");
    server.ticks(45);
    server.right_click(sam, EMOTE_BLOCK);

    let history = server.console("history alex");
    let lines: Vec<&str> = history.lines().collect();
    assert_says(lines[1], "Sam");
    assert_says(lines[2], "emotes dropped (Alex)");
    assert_says(lines[3], "emotes given (console) key items +1, ref order-7");
    assert_says(
        server.console("history Sam").lines().nth(1).unwrap(),
        "emotes opened (Sam) key items -1, won Wave",
    );
}

#[test]
fn players_see_their_own_history_and_nobody_elses() {
    let mut server = server();
    let [alex, _] = ["Alex", "Sam"].map(|name| server.join(name));
    server.command(alex, "history");
    assert_says(server.chat(alex).concat(), "keys +1");
    server.command(alex, "history Sam");
    assert_says(server.chat(alex).concat(), "Error: You do not have permission");
}

#[test]
fn the_command_line_prints_history_as_text_json_and_harmless_csv() {
    let mut server = server();
    server.join("Alex");
    server.console("keys give Alex emotes 2 ref:=cmd|x");
    let history = |flags| keyfall(server.folder(), &format!("history alex{flags}")).out;

    assert_says(history("").lines().last().unwrap(), "keys +2, ref =cmd|x");
    assert_eq!(serde_json::from_str::<Value>(&history(" --json")).unwrap()["entries"][1]["keys"], 2);
    assert_says(history(" --csv"), ",hub,console,give,emotes,2,0,,,,'=cmd|x,");
    assert_eq!(keyfall(server.folder(), "history Nobody").status, 1);
}

#[test]
fn a_ref_applies_once_and_a_revoke_takes_back_what_is_left() {
    let mut server = server_with(&[(CONFIG, "crate: { start-keys: 0, duplicate-refund: 0 }")]);
    let alex = server.join("Alex");
    server.console("keys give Alex emotes 3 ref:A1");
    assert!(!server.console("emotesadmin keys give alex 3 ref:A1").contains("Error"));
    assert_says(
        server.console("keys give Alex emotes 4 ref:A1"),
        "Error: That ref was used for a different command.",
    );
    server.open(alex, "emotes", 1);

    assert_says(server.console("revoke A1"), "took back 2 keys for \"emotes\"; 1 had been spent");
    assert_says(server.console("revoke ref:A1"), "revoked before");
    assert_says(server.console("revoke B2"), "Error: ");
    server.console("keys give Alex emotes 3 ref:A1");
    assert_eq!((server.account("Alex").keys("emotes"), server.audit().len()), (0, 0));
}

#[test]
fn giveall_reaches_those_online_once() {
    let mut server = server();
    let [alex, _, away] = ["Alex", "Sam", "Away"].map(|name| server.join(name));
    server.quit(away);
    assert_says(server.console("keys giveall armortrims 2 ref:party"), "each of 2 players");
    server.console("armortrimsadmin keys giveall 2 ref:party");
    assert_eq!(["Alex", "Sam", "Away"].map(|name| server.account(name).keys("armortrims")), [2, 2, 0]);
    assert_eq!(server.chat(alex).concat().matches("You received 2 keys").count(), 1);
}

fn confirm(server: &mut TestServer, preview: &str) -> String {
    let command = preview.split_once('/').unwrap().1.split(" within").next().unwrap();
    server.console(command)
}

#[test]
fn a_reset_previews_needs_its_code_and_backs_up_first() {
    let mut server = server();
    let [alex, _] = ["Alex", "Sam"].map(|name| server.join(name));
    server.console("emotesadmin unlocks grant Alex wave");
    server.console("reset player Alex");
    assert_says(server.console("reset confirm 1"), "Error: ");

    let preview = server.console("reset player Alex");
    assert_says(&preview, "1 key and 1 unlock from 1 account");
    assert_eq!((server.account("Alex").keys("emotes"), backups(&server).len()), (1, 0));
    assert_says(confirm(&mut server, &preview), "before-reset");
    assert_says(confirm(&mut server, &preview), "Error: ");
    assert_eq!(["Alex", "Sam"].map(|name| server.account(name).keys("emotes")), [0, 1]);
    assert_says(server.view(alex).labels.values().last().unwrap(), "0 keys");

    let config = format!(
        "storage: {{ url: 'sqlite:{}/data/backups/{}' }}",
        server.folder().display(),
        backups(&server)[0]
    );
    assert_says(
        keyfall(folder(&[("config/server.yml", &config)]).path(), "account Alex").out,
        "1 key, 1 unlock (wave)",
    );
}

#[test]
fn a_new_season_can_leave_the_keys() {
    let mut server = server();
    let alex = server.join("Alex");
    server.console("emotesadmin unlocks grant Alex wave");
    server.command(alex, "emote crate");
    let preview = server.console("reset season all keep-keys");
    confirm(&mut server, &preview);

    let counter = server.window(alex).slots[4].clone().unwrap();
    assert_eq!((counter.name.as_str(), counter.lore[0].as_str()), ("1 key", "Your emotes: 0/68"));
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn nothing_is_reset_without_its_backup() {
    let mut server = server();
    server.join("Alex");
    server.write("data/backups", "a file where the folder should be");
    let preview = server.console("reset season");
    assert_says(confirm(&mut server, &preview), "Error: Nothing was reset");
    assert_eq!(server.account("Alex").keys("emotes"), 1);
}

#[test]
fn scheduled_backups_keep_the_newest_and_spare_other_copies() {
    let old =
        ["data/backups/scheduled-20200101-000000-000.db", "data/backups/scheduled-20200102-000000-000.db"];
    let mut server =
        server_with(&[("config/server.yml", "backups: { every: 1s, keep: 2 }"), (old[0], ""), (old[1], "")]);
    assert_says(server.console("backup"), "manual-");
    for _ in 0..1000 {
        if !server.folder().join(old[0]).exists() {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
        server.tick();
    }
    server.audit();
    let names = backups(&server);
    assert_eq!(names.len(), 3, "{names:?}");
    assert!(
        names[0].starts_with("manual-") && !names[1].contains("20200101") && !names[2].contains("2020010")
    );
}

#[test]
fn a_backup_from_the_command_line_never_overwrites() {
    let mut server = server();
    server.join("Alex");
    assert_eq!([(); 2].map(|()| keyfall(server.folder(), "backup copy.db").status), [0, 1]);
}

#[test]
fn an_exylia_export_is_imported_once_and_found_at_login() {
    let notch = "b50ad385-829d-3141-a216-7e7d7539ba7f";
    let export =
        format!("plugin,uuid,keys,unlocked\nExyliaEmotes,{notch},4,\"wave,gone\"\nExyliaArrows,{notch},1,\n");
    let server = server_with(&[("export.csv", &export)]);
    assert_says(
        keyfall(server.folder(), "import exylia export.csv").err,
        "another Keyfall server is running",
    );

    let mut server = server.restart_after(ShippedPlugins, |folder| {
        let import = |flags| keyfall(folder, &format!("import exylia export.csv{flags}"));
        assert_says(import(" --dry-run").out, "Would import 1 row: 4 keys and 2 unlocks");
        assert_says(import("").err, "skipped 1 row of \"ExyliaArrows\"");
        assert_says(import("").out, "Imported 0 rows");
    });
    server.join("Notch");
    let account = server.account("Notch");
    assert_eq!((account.keys("emotes"), account.unlocked("emotes")), (4, vec!["wave", "gone"]));
}

#[test]
fn a_player_turns_the_pages_of_their_own_history_by_number() {
    let mut server = server();
    let alex = server.join("Alex");
    server.command(alex, "history 2");
    assert_says(server.chat(alex).join("\n"), "Page 2, the last");
}

#[test]
fn a_player_goes_back_a_hundred_pages_at_a_time_and_staff_go_anywhere() {
    let mut server = server();
    let alex = server.join("Alex");
    for order in 1..=1100 {
        let give = keyfall_store::Give {
            player: "Alex".parse().unwrap(),
            gift: keyfall_store::Gift::Keys { crate_id: "emotes".parse().unwrap(), amount: 1.into() },
            reference: Some(format!("order-{order}-").parse().unwrap()),
            actor: keyfall_store::Actor::Console,
        };
        keyfall_host::storage::submit(server.world(), give, |_, _| {});
    }
    assert_says(server.console("history Alex 105"), "order-60-");
    let mut ask = |line| {
        server.command(alex, line);
        server.chat(alex).join("\n")
    };
    let first_try = ask("history 105");
    assert_says(&first_try, "order-110-");
    assert_says(&first_try, "This is page 100");
    assert_says(ask("history 105"), "order-60-");
    assert_says(ask("history 106"), "order-50-");
    assert_says(ask("history 2"), "order-1090-");
}
