//! Who may play what, and when.

use super::*;

#[test]
fn a_refusal_names_its_cause_and_starts_nothing() {
    let (mut server, [alex, sam]) = stage("");
    for (player, command, cause) in [
        (alex, "emote play wav", "no emote \"wav\". Did you mean \"wave\"?"),
        (alex, "emote play <red>%prefix%", "no emote \"<red>%prefix%\""),
        (alex, "emote play hug", "Hug takes two: /emote play hug <player>"),
        (alex, "emote play wave Sam", "Wave is for one player"),
        (alex, "emote play hug Nobody", "Nobody"),
        (alex, "emote cancel", "not playing"),
        (sam, "emote play wave", "You do not have Wave yet"),
        (sam, "emotesadmin play Sam wave", "permission"),
    ] {
        let answer = answer(&mut server, player, command);
        assert!(answer.starts_with("Error:"), "{command}: {answer}");
        assert_says(answer, cause);
        assert_restored(&mut server, &[alex, sam]);
    }
    assert_says(server.console("emote play wave"), "Error:");
    assert_says(server.console("emotesadmin cancel Sam"), "Sam is not playing");
}

#[test]
fn both_cooldowns_run_from_the_start() {
    let (mut server, [alex, _]) = stage("");
    server.command(alex, "emote play bow");
    assert_says(answer(&mut server, alex, "emote play wave"), "already playing");
    server.ticks(20);
    assert_says(answer(&mut server, alex, "emote play wave"), "can play Wave in 2s");
    server.ticks(34);
    assert_says(answer(&mut server, alex, "emote play bow"), "can play Bow in 57s");
    assert_says(answer(&mut server, alex, "emote play wave"), "Playing Wave");
}

#[test]
fn a_node_grants_an_emote_a_category_a_tier_or_all() {
    let (mut server, [_, sam]) = stage("");
    for (node, owned) in [
        ("emote.wave", &["wave"][..]),
        ("category.hello", &["bow", "wave", "hug"]),
        ("emote.*", &["bow", "wave", "hug", "spin"]),
        ("tier.legendary", &["spin"]),
    ] {
        assert_says(answer(&mut server, sam, "emote list"), "no emotes yet");
        server.console(&format!("perm add Sam exyliaemotes.{node}"));
        let list = answer(&mut server, sam, "emote list");
        let ids: Vec<_> = list.lines().skip(1).map(|line| line.split(['(', ')']).nth(1).unwrap()).collect();
        assert_eq!(ids, owned);
        server.console(&format!("perm remove Sam exyliaemotes.{node}"));
    }
    server.console("rank add Sam vip");
    assert_says(answer(&mut server, sam, "emote play spin"), "Playing Spin");
    assert!(server.account("Sam").unlocked("emotes").is_empty());
}

#[test]
fn an_owner_may_free_every_emote_and_an_admin_skips_ownership_only() {
    let (mut server, [_, sam]) = stage("behaviour: { require-permission: false }");
    assert_says(answer(&mut server, sam, "emote play wave"), "Playing Wave");

    let (mut server, [alex, sam]) = stage("");
    assert_says(server.console("emotesadmin force Sam wave"), "Sam is playing Wave");
    assert!(!server.sees(alex, sam));
    server.ticks(25);
    assert_says(server.console("emotesadmin play Sam wave"), "Sam can play Wave in");
}

#[test]
fn an_emote_without_moves_is_won_but_says_that_it_cannot_play() {
    let mut server = server_with(&[(EMOTES, "emotes:\n  wave: { name: Wave, effects: [] }\n")]);
    let alex = server.join("Alex");
    server.console("emotesadmin unlocks grant Alex wave");
    assert_says(answer(&mut server, alex, "emote play wave"), "Wave has no moves");
}

#[test]
fn settings_out_of_range_warn_and_are_held() {
    let config =
        "behaviour:\n  endless-limit: 0\n  move-tolerance: 99\n  cancel-on-damage: true\n  worlds: [lobby]\n";
    let (mut server, [alex, _]) = stage(config);
    let warnings = server.warnings().join("\n");
    assert_eq!(server.warnings().len(), 4, "{warnings}");
    for expected in [
        "config.yml:2:",
        "between 1 and 86400 seconds",
        "and 8 blocks",
        "nobody is hurt",
        "no emote will play",
    ] {
        assert_says(&warnings, expected);
    }
    assert_says(answer(&mut server, alex, "emote play wave"), "turned off in this world");
}
