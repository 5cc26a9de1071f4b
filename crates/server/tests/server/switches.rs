//! Plugins that the owner has turned off, and the crate that they have deleted.

use std::fs;

use super::*;

const SERVER: &str = "config/server.yml";

fn restart_with(server: TestServer, settings: &str) -> TestServer {
    server.write(SERVER, settings);
    server.restart(ShippedPlugins)
}

#[test]
fn a_plugin_that_is_off_leaves_no_trace_and_keeps_its_data() {
    let mut server = server();
    let alex = server.join("Alex");
    server.console("keys give Alex charms 3");
    let labels = server.view(alex).labels.len();

    let mut server = restart_with(server, "plugins: { Charms: 'false' }");
    assert_eq!(server.warnings(), [""; 0]);
    let alex = server.join("Alex");
    assert_eq!(server.view(alex).labels.len(), labels - 1);
    assert_says(server.console("charmsadmin keys give Alex 1"), "Error: ");
    assert!(!server.console("help").contains("character"));
    assert_eq!((server.account("Alex").keys("charms"), server.audit()), (3, Vec::new()));

    let mut server = server
        .restart_after(ShippedPlugins, |folder| fs::remove_dir_all(folder.join("config/charms")).unwrap());
    assert!(!server.folder().join("config/charms").exists());
    server = restart_with(server, "plugins: { charms: true }");
    server.join("Alex");
    assert_says(server.console("keys give Alex charms 1"), "4");
}

#[test]
fn a_server_with_everything_off_still_lets_players_in_and_gives_no_start_key() {
    let off = "plugins: { emotes: false, armortrims: false, charms: false, loot: false, lobby: false }";
    let mut server = server().restart_after(ShippedPlugins, |folder| {
        fs::write(folder.join(SERVER), off).unwrap();
        fs::remove_file(folder.join("config/crates/vote.yml")).unwrap();
    });
    assert_eq!(server.warnings(), [""; 0]);
    let alex = server.join("Alex");
    assert!(server.is_lit(alex) && server.view(alex).labels.is_empty());
    assert_eq!(server.account("Alex").keys("emotes"), 0);
    assert_says(server.console("servers"), "Error: ");
}

#[test]
fn a_switch_waits_for_the_next_start_and_a_misspelt_one_is_an_error() {
    let mut server = server();
    server.write(SERVER, "plugins: { loot: false }");
    assert_says(server.console("reload"), "the change to plugins.loot takes effect at the next start");
    assert_says(server.console("help lootadmin"), "lootadmin");
    for (id, advice) in
        [("charm", "did you mean \"charms\""), ("admin", "no plugin \"admin\" can be turned off")]
    {
        server.write(SERVER, &format!("plugins: {{ {id}: false }}"));
        let reply = server.console("reload");
        assert!(reply.starts_with("Error: ") && reply.contains(advice), "{reply}");
    }
}

#[test]
fn a_first_start_writes_the_vote_crate_beside_the_owners_own() {
    let server = server_with(&[("config/crates/box.yml", "rewards: { coin: { money: 1 } }")]);
    assert!(server.folder().join("config/crates/vote.yml").exists());
}

#[test]
fn the_vote_crate_stays_deleted_and_its_keys_stay_stored() {
    let mut server = server();
    server.join("Alex");
    server.console("keys give Alex vote 2");
    fs::remove_file(server.folder().join("config/crates/vote.yml")).unwrap();
    server.console("reload");
    assert_says(server.console("keys give Alex vote 1"), "Error: ");

    let mut server = server.restart(ShippedPlugins);
    assert!(!server.folder().join("config/crates/vote.yml").exists());
    assert_says(server.console("keys give Alex vote 1"), "Error: ");
    assert_eq!((server.account("Alex").keys("vote"), server.audit()), (2, Vec::new()));
}
