//! Files that nothing reads, and settings that could never take effect.

use super::*;

#[test]
fn a_file_that_nothing_reads_is_named_with_the_one_that_is_read_instead() {
    let strays = [
        ("config/charms/rules/luck.js", "check its name"),
        ("config/crates/gold.yml.txt", "check its name"),
        ("config/crates/old/gold.yml", "check its name"),
        ("config/emotes/confg.yml", "taken by config/emotes/config.yml"),
        ("config/generators/names.text", "check its name"),
        ("config/loot/chests.yaml", "taken by config/loot/chests.yml"),
        ("config/server.properties", "taken by config/server.yml"),
        ("menus/emotes/mine.yml", "check its name"),
        ("messages/en/crates/gone.yml", "check its name"),
    ];
    let mut checker = Checker::new();
    checker.hub.write_defaults().unwrap();
    let reported = checker.check(&strays.map(|(path, _)| (path, "a: 1")));
    assert_reported(&reported, &strays.map(|(_, advice)| advice));
    for (said, (path, _)) in reported.iter().zip(strays) {
        assert_says(said, &format!("{path}: warning: nothing reads this file"));
    }
}

#[test]
fn secrets_spare_copies_and_hidden_files_are_let_be() {
    let paths = [
        "config/server.secret",
        "config/password.txt",
        "config/votifier/token.txt",
        "config/crates/vote.yml.bak",
        "config/crates/._vote.yml",
        "config/.git/config.yml",
        "menus/README.md",
        "menus/Thumbs.db",
    ];
    assert_reported(&Checker::new().check(&paths.map(|path| (path, "x"))), &[]);
}

#[test]
fn a_menu_setting_that_could_never_take_effect_warns() {
    let menu = "\
animation: center_out
parent: main
refresh: {interval: 5}
items:
  a: {slot: 1, actions: ['double: close']}
  b: {slot: 2, display-name: B}
  c: {slot: 3, glow: true, glowing: false}
pagination: {slots: 10-16, item_template: STONE, emty_template: DIRT}
sections: {extra: {slots: 20}}
";
    assert_reported(
        &Checker::new().check(&[("menus/preview.yml", menu)]),
        &[
            "warning: \"animation\" is not supported",
            "warning: no action \"main\"",
            "warning: \"interval\" needs \"mode: FULL\"",
            "warning: a double click counts as a left click",
            "warning: \"display-name\" is not supported",
            "warning: \"glowing\" gives way to line 7",
            "warning: no row of this list asks for \"emty_template\"; did you mean \"empty_template\"?",
            "warning: this menu has no list \"extra\"",
        ],
    );
}

#[test]
fn a_crate_setting_that_could_never_take_effect_warns() {
    let file = "\
crate:
  reward: ITEM
  duplicates: skip
  cooldown: 1h
  max-at-once: 3
  on-win: {boss-bar: {text: Hi, count-up: 5, time-style: clock}}
rewards: {a: {money: 1, loot-mode: pick}}
items: {gem: {material: DIAMOND, amount: 5}}
";
    assert_reported(
        &Checker::new().check(&[(BOX, file)]),
        &[
            "warning: \"reward\" is for a plugin's crate",
            "warning: \"duplicates\" has no effect",
            "warning: \"max-at-once\" is always 1",
            "warning: \"count-up\" is not supported",
            "warning: \"time-style\" is not supported",
            "warning: \"loot-mode\" needs \"loot\"",
            "warning: \"amount\" belongs in the line",
        ],
    );
}

#[test]
fn a_click_plays_the_sound_of_how_it_ended() {
    let menu = "
size: 9
sounds: {click: BLOCK_BELL_USE, denied: BLOCK_ANVIL_LAND, failed: BLOCK_GLASS_BREAK}
items:
  done: {slot: 0, actions: [refresh]}
  denied: {slot: 1, actions: ['crates:open vote 1']}
  unknown: {slot: 2, actions: ['other:thing']}
  refused: {slot: 3, commands: ['stop', 'console: eco give %player% 5']}
";
    let mut server = server_with(&[("menus/servers.yml", menu)]);
    let alex = server.join("Alex");
    server.command(alex, "servers");
    for (slot, sound) in
        (0..).zip(["block.bell.use", "block.anvil.land", "block.glass.break", "block.glass.break"])
    {
        server.ticks(4);
        let before = server.view(alex).sounds.len();
        server.click(alex, slot);
        assert_eq!(server.view(alex).sounds[before..], [sound], "slot {slot}");
    }
    assert_says(server.console("balance Alex"), " 5 coins");
}
