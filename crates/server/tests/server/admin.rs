//! Commands.

use super::*;

#[test]
fn keys_change_for_a_player_who_is_offline() {
    let mut server = server();
    let alex = server.join("Alex");
    server.quit(alex);

    assert_says(server.console("emotesadmin keys give ALEX 5"), "now has 6 keys");
    assert_says(server.console("keys take alex emotes 2"), "now has 4 keys");
    assert_says(server.console("/armortrimsadmin keys set Alex 9"), "now has 9 keys");
    assert_says(server.console("emotesadmin keys check Alex"), "has 4 keys");
    assert_eq!(server.console("keys check Alex").lines().count(), 4);
}

#[test]
fn gifts_wait_for_a_name_and_start_keys_come_on_top() {
    let mut server = server();
    assert_says(server.console("emotesadmin keys give newcomer 2"), "Held");
    assert_says(server.console("armortrimsadmin unlocks grant newcomer pattern:tide"), "Held");

    let player = server.join("NewComer");
    assert_says(server.chat(player).concat(), "You received 2 keys");
    let account = server.account("newcomer");
    assert_eq!((account.keys("emotes"), account.unlocked("armortrims")), (3, vec!["pattern:tide"]));
}

#[test]
fn a_bad_amount_or_name_is_refused_and_changes_nothing() {
    let mut server = server();
    server.join("Alex");
    for line in [
        "keys give Alex emotes 0",
        "keys give Alex emotes -1",
        "keys give Alex emotes 1.5",
        "keys give Alex emotes 99999999999",
        "keys give Alex hats 1",
        "keys give Al*x emotes 1",
        "keys take Alex emotes 2",
        "keys take Nobody emotes 1",
        "emotesadmin keys give",
        "emotesadmin unlocks grant Alex nothing",
        "emote crate",
    ] {
        assert!(server.console(line).starts_with("Error: "), "{line}");
    }
    assert_eq!(server.account("Alex").keys("emotes"), 1);
}

#[test]
fn unlocks_are_granted_revoked_and_cleared() {
    let mut server = server();
    server.join("Alex");
    for emote in ["wave", "BOW", "nod"] {
        assert_says(server.console(&format!("emotesadmin unlocks grant Alex {emote}")), "unlocked");
    }
    server.console("emotesadmin unlocks revoke Alex bow");
    assert_eq!(server.account("Alex").unlocked("emotes"), ["wave", "nod"]);
    assert_says(server.console("emotesadmin unlocks clear Alex"), "Cleared 2 unlocks");
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn an_unlock_outlives_its_place_in_the_catalogue() {
    let mut server = server();
    server.join("Alex");
    server.console("emotesadmin unlocks grant Alex bow");
    server.write(ONLY_WAVE.0, ONLY_WAVE.1);

    let mut server = server.restart(ShippedPlugins);
    server.join("Alex");
    assert_eq!(server.account("Alex").unlocked("emotes"), ["bow"]);
    assert_says(server.console("emotesadmin unlocks revoke Alex bow"), "no longer has bow");
}

#[test]
fn admin_commands_are_for_ops_and_hidden_from_the_rest() {
    let mut server = server();
    let alex = server.join("Alex");
    server.command(alex, "emotesadmin keys give Alex 5");
    server.command(alex, "help");
    let said = server.chat(alex).join("\n");
    assert_says(&said, "Error: You do not have permission");
    assert!(said.contains("/emote crate") && !said.contains("emotesadmin"));

    server.console("op Alex");
    server.command(alex, "emotesadmin keys give Alex 5");
    server.console("deop Alex");
    server.command(alex, "emotesadmin keys give Alex 5");
    assert_eq!(server.account("Alex").keys("emotes"), 6);
}

#[test]
fn each_player_reads_their_own_language() {
    let mut server = server_with(&[("config/server.yml", "language: es")]);
    for (name, locale, greeting) in
        [("Ana", "es_mx", "¡Hola"), ("Ann", "en_gb", "Welcome"), ("Anke", "de_de", "¡Hola")]
    {
        let player = server.join_speaking(name, locale);
        assert_says(server.chat(player).concat(), greeting);
    }
    assert_says(server.console("list"), "Hay 3");
}

#[test]
fn a_second_login_replaces_the_first() {
    let mut server = server();
    let first = server.join("Alex");
    let second = server.join("Alex");
    assert_says(server.view(first).kicked.as_ref().unwrap(), "another place");
    assert_eq!(server.view(second).kicked, None);
    assert_says(server.console("list"), "There are 1 of");
}
